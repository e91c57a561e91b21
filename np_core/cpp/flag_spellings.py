"""Other spellings of compile flags, turned into GCC's short ones. What is unknown stays as it is."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

_LONG_OPTIONS = {
    "--std": "-std=",
    "--include-directory": "-I",
    "--include-directory-after": "-idirafter",
    "--include": "-include",
    "--imacros": "-imacros",
    "--include-prefix": "-iprefix",
    "--include-with-prefix": "-iwithprefix",
    "--include-with-prefix-after": "-iwithprefix",
    "--include-with-prefix-before": "-iwithprefixbefore",
    "--define-macro": "-D",
    "--undefine-macro": "-U",
    "--language": "-x",
}
_PASSED_ON = ("-Xclang", "-Xpreprocessor")
_WITH_A_VALUE = ("-include", "-imacros", "-isystem", "-iquote", "-idirafter", "-I", "-D", "-U")
_NAMING_A_PLUGIN = ("-load", "-plugin", "-add-plugin")
_PREFIXED = re.compile(r"(-iprefix|-iwithprefixbefore|-iwithprefix)(.*)", re.DOTALL)
_MSVC_WITH_A_VALUE = {
    "external:I": "-isystem", "imsvc": "-isystem", "FI": "-include", "I": "-I", "D": "-D", "U": "-U",
}  # fmt: skip
_MSVC_SWITCHES = {
    "std:c++latest": "-std=c++23", "std:c++23preview": "-std=c++23", "std:clatest": "-std=c23",
    "J": "-funsigned-char", "GR-": "-fno-rtti", "Zc:char8_t-": "-fno-char8_t", "TP": "-xc++", "TC": "-xc",
}  # fmt: skip
_MSVC_DRIVER = re.compile(r"(?:.*[/\\])?(?:cl|clang-cl(?:-\d+)?|icl|icx-cl)(?:\.exe)?", re.IGNORECASE)


def in_short_spelling(arguments: Iterable[str]) -> list[str]:
    short: list[str] = []
    waiting = list(arguments)[::-1]
    while waiting:
        argument = waiting.pop()
        name, has_value, value = argument.partition("=")
        if name in _LONG_OPTIONS and (has_value or waiting):
            value = value if has_value else waiting.pop()
            short += [_LONG_OPTIONS[name] + value] if name == "--std" else [_LONG_OPTIONS[name], value]
        elif argument in _PASSED_ON and len(waiting) > 2 and waiting[-1] in _NAMING_A_PLUGIN:
            short += [argument, *(waiting.pop() for _ in range(3))]  # its value is no flag, however it looks
        elif argument in _PASSED_ON and len(waiting) > 2 and waiting[-1] in _WITH_A_VALUE:
            is_pair = waiting[-2] == argument  # as CMake writes a precompiled header's source for Clang
            short += [waiting[-1], waiting[-3]] if is_pair else [argument, waiting[-1]]
            del waiting[-3 if is_pair else -1 :]
        elif argument in _PASSED_ON and waiting and _is_joined_to_its_value(waiting[-1]):
            short.append(waiting.pop())
        elif argument.startswith("-Wp,") and argument.removeprefix("-Wp,").startswith(_WITH_A_VALUE):
            waiting += reversed(argument.split(",")[1:])
        elif argument.startswith("-imsvc"):
            short.append(argument.replace("-imsvc", "-isystem", 1))
        else:
            short += [argument, waiting.pop()] if argument in _PASSED_ON and waiting else [argument]
    return list(_with_prefixes_joined(short))


def _is_joined_to_its_value(argument: str) -> bool:
    return argument.startswith(_WITH_A_VALUE) and argument not in (*_WITH_A_VALUE, "-include-pch")


def _with_prefixes_joined(arguments: Iterable[str]) -> Iterator[str]:
    """`-iprefix` gives the start of the folders that later flags name."""
    prefix = ""
    remaining = iter(arguments)
    for argument in remaining:
        found = _PREFIXED.fullmatch(argument)
        if argument in _PASSED_ON:
            yield argument
            yield from islice(remaining, 1)
        elif not found:
            yield argument
        elif found[1] == "-iprefix":
            prefix = found[2] or next(remaining, "")
        else:
            yield "-idirafter" if found[1] == "-iwithprefix" else "-I"
            yield prefix + (found[2] or next(remaining, ""))


def is_msvc(command: list[str]) -> bool:
    """The driver may follow a launcher such as sccache."""
    return any(map(_MSVC_DRIVER.fullmatch, command[:2])) or "--driver-mode=cl" in command


def from_msvc(arguments: Iterable[str]) -> Iterator[str]:
    yield "-fms-extensions"
    remaining = iter(arguments)
    for argument in remaining:
        option = argument[1:] if argument.startswith(("/", "-")) else ""
        prefix = next((known for known in _MSVC_WITH_A_VALUE if option.startswith(known)), None)
        if argument == "--":  # only files follow
            return
        if option in _MSVC_SWITCHES:
            yield _MSVC_SWITCHES[option]
        elif option.startswith("std:"):
            yield f"-std={option[4:]}"
        elif option.startswith("clang:"):
            yield option[6:]
        elif prefix:
            value = option.removeprefix(prefix) or next(remaining, "")
            yield _MSVC_WITH_A_VALUE[prefix]
            yield re.sub(r"^(\w+)#", r"\1=", value) if prefix == "D" else value.replace("\\", "/")
        else:
            yield argument
