"""Lays a file out with clang-format: in its project's style, or else in a widely used one."""

import json
import subprocess
from collections.abc import Iterator

from np_core.cpp.tree import Kind
from np_core.exposure.hiding.plan import INDENTS, Hiding
from np_core.exposure.hiding.white_space import respaced
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch, Refusal
from np_core.system.languages import Language
from np_core.system.text import decode, encode

_STYLE_FILES = (".clang-format", "_clang-format")
# Only the white space of the result is taken. That fits best if the tokens stay as they are.
_SAME_TOKENS = {
    "BreakStringLiterals": False,
    "EnumTrailingComma": "Leave",
    "FixNamespaceComments": False,
    "InsertBraces": False,
    "LineEnding": "LF",
    "QualifierAlignment": "Leave",
    "ReflowComments": False,
    "RemoveBracesLLVM": False,
    "RemoveParentheses": "Leave",
    "RemoveSemicolon": False,
    "SortIncludes": False,
    "SortUsingDeclarations": False,
}
_PLAIN = {
    "BasedOnStyle": "Google",
    "AllowShortFunctionsOnASingleLine": "Empty",
    "AllowShortIfStatementsOnASingleLine": "Never",
    "AllowShortLoopsOnASingleLine": False,
    "DerivePointerAlignment": False,
    "SeparateDefinitionBlocks": "Always",
}
_INDENTS: dict[str, dict[str, object]] = {
    "4": {"IndentWidth": 4, "ColumnLimit": 120},
    "2": {},
    "tabs": {"IndentWidth": 4, "TabWidth": 4, "UseTab": "ForIndentation", "ColumnLimit": 120},
}


def formatted(hiding: Hiding, draft: Draft) -> Iterator[Patch | Refusal]:
    from clang_format import get_executable

    path = draft.place.path.absolute()
    has_style = any((folder / name).is_file() for folder in path.parents for name in _STYLE_FILES)
    style = json.dumps(_style(hiding, draft, has_style))
    # A project's style, or ours, may have an option that only a later clang-format knows.
    options = ["--Wno-error=unknown", f"--style={style}", f"--assume-filename={path}"]
    command = [get_executable("clang-format"), *options]
    is_library_code = draft.place.project is not None and hiding.is_library  # which needs its paragraphs
    text = draft.text if has_style or is_library_code else _with_usual_blank_lines(draft)
    result = subprocess.run(command, input=encode(text), capture_output=True, check=False)
    if result.returncode:
        first_line = decode(result.stderr, "replace").partition("\n")[0]
        yield Refusal("", f"clang-format failed: {first_line}")
    elif (new := respaced(draft, decode(result.stdout))) != draft.text:
        yield Patch("layout", [Change(0, len(draft.text), new)])


def _style(hiding: Hiding, draft: Draft, has_style: bool) -> dict[str, object]:
    style: dict[str, object] = {"BasedOnStyle": "InheritParentConfig"}
    if not has_style:
        style = _PLAIN | _INDENTS[_indent(hiding, draft)] | {"Standard": "Latest"}
        if draft.place.flags.language is Language.C:
            style["PointerAlignment"] = "Right"
    if draft.place.may_be_old:
        style["Standard"] = "c++03"
    if printing := sorted(draft.blind_spots.printing):
        style["WhitespaceSensitiveMacros"] = printing
    return style | _SAME_TOKENS


def _indent(hiding: Hiding, draft: Draft) -> str:
    """Where the lines outside functions stay as they are, those inside must match them."""
    indents = (token.gap.rpartition("\n")[2] for token in draft.code if "\n" in token.gap)
    first = next(filter(None, indents), None)
    if first is None or not draft.place.reader:
        return hiding.choice(INDENTS).variant
    if "\t" in first:
        return "tabs"
    return "2" if len(first) < 4 else "4"


def _with_usual_blank_lines(draft: Draft) -> str:
    """clang-format keeps the author's. Here they only set off directives, `using` lines and comments."""
    parts = list[str]()
    depth = 0
    last = None
    lines = [line.span for line in draft.directives]
    starts = {start for start, _ in lines}
    ends = {end for _, end in lines}
    ends |= {
        draft.code[at + 2].end
        for at in draft.mentions.get("namespace", [])
        if at + 2 < len(draft.code) and draft.code[at + 2].text == ";"
    }
    for token in draft.written:
        gap = token.gap if last else ""
        if last and "\n" in gap and "\\" not in gap:
            is_boundary = (last.end in ends) != (token.start in starts) or (
                last.end in ends and last.text == ";"
            )
            is_by_a_comment = gap.count("\n") > 1 and Kind.COMMENT in (token.kind, last.kind)
            gap = "\n" * (1 + (is_by_a_comment or (depth == 0 and is_boundary))) + gap.rpartition("\n")[2]
        parts += [gap, draft.text[token.start : token.end]]
        depth = depth + (token.text == "{") - (token.text == "}")
        last = token
    return "".join(parts) + "\n"
