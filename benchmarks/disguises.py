"""Changes to a file's text that must not change its normal form. Other people's tools make the hard ones."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from np_core.cpp.lexer import lex, starts_line
from np_core.cpp.tree import Kind
from np_core.system.text import decode, encode

_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include", re.MULTILINE)
_HIDDEN = "#pragma hidden_include"


def reformatted(content: bytes) -> bytes:
    formatter = Path(sys.executable).with_name("clang-format")
    style = "--style={BasedOnStyle: GNU, ColumnLimit: 60, UseTab: Always, SortIncludes: CaseSensitive}"
    return subprocess.run([formatter, style], input=content, capture_output=True, check=True).stdout


def recommented(content: bytes) -> bytes:
    """Other comments (some not in UTF-8) for the file's own, a byte-order mark, and CRLF throughout."""
    parts = []
    for token in lex(decode(content)):
        parts.append(
            (" // for (;;) printf" if starts_line(token) and "\\" not in token.gap else "") + token.gap
        )
        parts.append(
            " " if token.kind is Kind.COMMENT else token.text + "/* caf\udce9 */" * (token.text == ";")
        )
    return b"\xef\xbb\xbf" + encode("".join(parts)).replace(b"\n", b"\r\n")


def macros_expanded(content: bytes) -> bytes:
    """By GCC's preprocessor, with the includes hidden from it."""
    hidden = encode(_INCLUDE.sub(_HIDDEN, decode(content)))
    command = ["g++", "-std=gnu++17", "-E", "-P", "-w", "-xc++", "-"]
    expanded = subprocess.run(command, input=hidden, capture_output=True, check=True).stdout
    return expanded.replace(_HIDDEN.encode(), b"#include")


DISGUISES: dict[str, Callable[[bytes], bytes]] = {
    "reformatted": reformatted,
    "comments and line ends": recommented,
    "macros expanded": macros_expanded,
}
