"""The names of the standard headers, and the stand-in that includes them all."""

import re

ALL_STANDARD = "bits/stdc++.h"

_C_HEADERS = """assert ctype errno fenv float inttypes limits locale math setjmp signal stdarg stddef stdint
    stdio stdlib string time uchar wchar wctype""".split()  # noqa: SIM905
_CPP_HEADERS_SINCE = {
    199711: """algorithm bitset complex deque exception fstream functional iomanip ios iosfwd iostream istream
        iterator limits list locale map memory new numeric ostream queue set sstream stack stdexcept streambuf
        string typeinfo utility valarray vector""",
    201103: """array atomic chrono codecvt condition_variable forward_list future initializer_list mutex
        random ratio regex scoped_allocator system_error thread tuple type_traits typeindex unordered_map
        unordered_set""",
    201402: "shared_mutex",
    201703: "any charconv filesystem memory_resource optional string_view variant",
    202002: """barrier bit compare concepts latch numbers ranges semaphore source_location span stop_token
        syncstream version""",
}
_STANDARD = frozenset(
    [ALL_STANDARD, *(f"c{name}" for name in _C_HEADERS), *(f"{name}.h" for name in _C_HEADERS)]
    + [name for names in _CPP_HEADERS_SINCE.values() for name in names.split()]
)
USUAL_C_HEADERS = frozenset(f"{name}.h" for name in _C_HEADERS if name not in ("fenv", "uchar"))
# Those that come with a compiler or its C library, ask for no flag, and know no name of the user's.
_WITH_THE_COMPILER = ("bits/", "ext/", "sys/", "tr1/", "unistd.h", "memory.h", "malloc.h", "ciso646")
_INCLUDE = re.compile(r'#include\s*[<"](.+)[>"]')


def included_name(directive: str) -> str | None:
    match = _INCLUDE.fullmatch(directive)
    return match[1] if match else None


def is_standard_header(name: str) -> bool:
    return name in _STANDARD


def comes_with_the_compiler(name: str) -> bool:
    return name in _STANDARD or name.startswith(_WITH_THE_COMPILER)


def is_standard_include(directive: str) -> bool:
    return directive.endswith(">") and included_name(directive) in _STANDARD


def all_standard_headers() -> str:
    """A header that includes the whole standard library, whoever made it."""
    sections = {since: names.split() for since, names in _CPP_HEADERS_SINCE.items()}
    sections[199711] += [
        f"c{name}" for name in _C_HEADERS if name not in ("fenv", "inttypes", "stdint", "uchar")
    ]
    sections[201103] += ["cfenv", "cinttypes", "cstdint", "cuchar"]
    # These forms also put the overloads into the global namespace, and are slow to parse again.
    sections[201103] += ["math.h", "stdlib.h"]
    return "".join(
        f"#if __cplusplus >= {since}L && __has_include(<{name}>)\n#include <{name}>\n#endif\n"
        for since, names in sections.items()
        for name in names
    )
