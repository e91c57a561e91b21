"""Finds the steps of a project's scripts that may do more with a file than compile, move or run it.

No list of the tools that read text can be complete. This goes the other way: it knows the commands of a plain
build, and any other may read whatever it is given.
"""

import re
from collections.abc import Iterator
from pathlib import Path

_PLAIN_COMMAND = re.compile(
    r"""[\w.-]*(?:g?cc|[gc]\+\+|clang(?:\+\+)?|make|ar|ranlib|strip|ld|as)(?:-[\d.]+|\.exe)?
    | \$\W?\w*(?i:cc|cxx|cpp|compile\w*|link\w*|ld|as|ar|ranlib|strip|make)\W?
    | \$\W?\w*(?i:rm|mv|cp|install\w*|mkdir\w*|echo)\W?
    | ctest|cpack|ninja|meson|xmake|premake\d|bazel|msbuild|cl|xcodebuild|auto(?:reconf|conf|header)|aclocal
    | libtool\w*|pkg-config|sdl2-config|ldconfig|objcopy|size|windres|valgrind|gdb|clang-format|clang-tidy
    | apt(?:-get)?|add-apt-repository|dnf|yum|apk|pacman|brew|choco|pip3?|conan|vcpkg|wget|curl
    | update-alternatives|dpkg|doxygen|diff
    | rm|del|rmdir|mkdir|mv|cp|ln|install|touch|chmod|chown|ls|zip|unzip|mktemp|dirname|basename|realpath
    | cd|pushd|popd|pwd|echo|printf|set|unset|export|local|shift|exit|return|trap|true|false|test|\[\[?|:
    | function|break|continue|for|case|esac|done|fi|sleep|wait|kill|which|command|uname|nproc|date|clear
    | tput|source|\.|sh|bash|git""",
    re.VERBOSE,
)
_BUILT_PROGRAM = re.compile(r"(?:\.?/|\$|\w+/)\S*")
_SOURCE_ARGUMENT = re.compile(r"\$[<^]|\$\W?\w*(?i:src|source|file|header|hdr)|\*|\.(?:c|cc|cpp|h|hpp)\b")
_SEPARATOR = re.compile(r"&&|\|\||[;`]|\$\(shell\b|\$\$?\((?=\w+\s)")
_BEFORE_A_COMMAND = re.compile(
    r"(?:[\s@+({!)}-]|\$[({][QV]\w*[)}]|\w+=\S*|(?:if|then|else|elif|do|while|sudo|time|exec|env)\b|[\w*|]+\)\s)*"
)
_FUNCTION = re.compile(r"^(?:function )?(\w+) ?(?:\(\))? ?\{", re.MULTILINE)
_QUOTED = re.compile(r""""[^"$`]*"|'[^']*'""")
_REMARK = re.compile(r"(?:^|\s)#.*", re.MULTILINE)
_SHELL_LINE = re.compile(r"#!.*\b(?:ba|z|da|k)?sh\b")
_MAKEFILE = re.compile(r"\w*[Mm]akefile(?:\..*)?|.*\.mk|justfile|mkfile")
_MAKE_STEP = re.compile(r"^(?:\t|\w+ *!=)(.*)|(\$\((?:shell|file)\s.*)", re.MULTILINE)
_MAKE_FUNCTION = re.compile(r"\$\((?!shell\b|file\b)[a-z-]+\s")
_CMAKE_READING = re.compile(r"\b(?:(?i:file)\s*\(\s*(?:READ|STRINGS|MD5|SHA\d+)|gtest_add_tests)[^)]*")
_CMAKE_COMMAND = re.compile(r"(?:add_custom_\w+|execute_process)\s*\([^)]*?\bCOMMAND\s+([^\n)]*)", re.I)
_MESON_READING = re.compile(r"\b(?:run_command|custom_target|generator|fs\.read|fs\.hash)\(.*")
_CI_STEP = re.compile(r"^( *)(?:- )?(?:run|script):\s*[|>]?-?(.*(?:\n\1 +(?!\w+:\s).*)*)", re.MULTILINE)
_PACKAGE_SCRIPTS = re.compile(r'"scripts"\s*:\s*\{((?:"(?:\\.|[^"\\])*"|[^"}])*)')
_PACKAGE_STEP = re.compile(r':\s*"((?:\\.|[^"\\])*)"')
_CI_VALUE = re.compile(r"\$\{\{.*?\}\}")
_SHELL_SUFFIXES = (".sh", ".bash", ".zsh")
_TEXT_LANGUAGES = (".pl", ".awk", ".sed", ".pyz")
_GENERAL_LANGUAGES = (".py", ".rb", ".tcl", ".mjs", ".ps1")
_TAKES_INPUT = re.compile(
    r"\b(?:open|[Rr]ead\w*|get_data|copytree)\b\s?\(|getline|stdin|fileinput|File\.|awk|perl"
)
_PYTHON_SETTINGS = ("conanfile.py", ".ycm_extra_conf.py")


def may_open_any_file(file: Path, text: str) -> bool:
    """Says whether it is a script in a general language that takes input, from wherever that is."""
    if file.name in _PYTHON_SETTINGS:
        return False
    if file.suffix in _TEXT_LANGUAGES:
        return True
    has_interpreter = text.startswith("#!") and not _SHELL_LINE.match(text)
    return (has_interpreter or file.suffix in _GENERAL_LANGUAGES) and bool(_TAKES_INPUT.search(text))


def unknown_steps(file: Path, text: str) -> list[str] | None:
    """Lists the steps that a plain build does not have. Gives None for a file that is no build or script."""
    script = _REMARK.sub("", text).replace("\\\n", " ")
    if file.name == "CMakeLists.txt" or file.suffix == ".cmake":
        commands = (line for line in _CMAKE_COMMAND.findall(script) if "CMAKE_COMMAND" not in line)
        return [*_CMAKE_READING.findall(script), *_unknown_in("\n".join(commands))]
    if file.name == "meson.build":
        return _MESON_READING.findall(script)
    if _MAKEFILE.fullmatch(file.name):
        steps = (recipe or call for recipe, call in _MAKE_STEP.findall(script))
        return list(_unknown_in(_MAKE_FUNCTION.sub("$", "\n".join(steps))))
    if file.name == "package.json":
        lines = _PACKAGE_STEP.findall("".join(_PACKAGE_SCRIPTS.findall(text)))
        return list(_unknown_in("\n".join(lines)))
    if file.suffix in (".yml", ".yaml"):
        return list(_unknown_in(_CI_VALUE.sub("x", "\n".join(step for _, step in _CI_STEP.findall(script)))))
    if file.suffix in _SHELL_SUFFIXES or _SHELL_LINE.match(text):
        return list(_unknown_in(script))
    return None


def _unknown_in(script: str) -> Iterator[str]:
    """What follows a plain command in a pipe reads only that command's output."""
    functions = set(_FUNCTION.findall(script))  # whose own steps are looked at where they stand
    for line in script.split("\n"):
        for step in _SEPARATOR.split(_QUOTED.sub(_without_separators, line)):
            command = step[_BEFORE_A_COMMAND.match(step).end() :]  # type: ignore[union-attr]
            words = command.partition("|")[0].split()
            if words and words[0].removesuffix("()") not in functions and not _is_plain(words):
                yield command


def _without_separators(quoted: re.Match[str]) -> str:
    return re.sub(r"[;&|]", " ", quoted[0])


def _is_plain(words: list[str]) -> bool:
    name, *arguments = words
    name = name.strip("\"')")
    if name == "git":
        return not {"grep", "apply", "am", "show", "ls-files"} & set(arguments)
    if _PLAIN_COMMAND.fullmatch(name.rpartition("/")[2]):
        return True
    # A program of the project's own is being tested, unless it is handed a file of the build.
    is_handed_a_file = any(map(_SOURCE_ARGUMENT.search, arguments))
    return bool(_BUILT_PROGRAM.fullmatch(name)) and not is_handed_a_file
