"""What lets libclang 18 read newer standard libraries, and libc++ serve code that was written for GCC."""

from collections.abc import Sequence
from pathlib import Path

from np_core.system.files import on_disk

_WIDE = "(unsigned long long)(x)"
# Libraries use these without asking whether the compiler has them. All came with Clang 19.
_BUILT_INS = (
    f"__builtin_popcountg(x)=__builtin_popcountll({_WIDE})",
    f"__builtin_ctzg(x,...)=((x) ? __builtin_ctzll({_WIDE}) : (int)sizeof(x) * 8)",
    f"__builtin_clzg(x,...)=((x) ? __builtin_clzll({_WIDE}) + (int)sizeof(x) * 8 - 64 : (int)sizeof(x) * 8)",
    "__is_nothrow_convertible(a,b)=(__is_convertible(a, b) && __is_nothrow_constructible(b, a))",
    "__GCC_DESTRUCTIVE_SIZE=64",
    "__GCC_CONSTRUCTIVE_SIZE=64",
)
_FIRST_WITH_BUILT_INS = 19
# By header: the text that Clang 18 refuses, and one that means the same.
_REWORDED = {
    # libstdc++ 16: a friend's signature uses the class before it is complete
    "bits/stl_iterator.h": (
        b"decltype(__lhs.base() - __rhs.base())\n#else\n\tfriend",
        b"decltype(std::declval<const _Iterator&>() - __rhs.base())\n#else\n\tfriend",
    ),
    # libc++ 22: arguments are deduced for an alias template
    "any": (b"std::__exception_guard __guard([&]", b"auto __guard = std::__make_exception_guard([&]"),
}


def bridging_flags(release: int) -> list[str]:
    """`__has_builtin` does not see a macro, so a library that asks still takes its own way round."""
    return [f"-D{macro}" for macro in _BUILT_INS] if release < _FIRST_WITH_BUILT_INS else []


def reworded_headers(folders: Sequence[str]) -> dict[str, bytes]:
    """Copies to be found before the system's. Few libraries need any."""
    found = {}
    for name, (refused, accepted) in _REWORDED.items():
        content = next(filter(None, (on_disk(Path(folder, name)) for folder in folders)), b"")
        if refused in content:
            found[name] = content.replace(refused, accepted)
    return found


def gnu_stand_ins() -> dict[str, bytes]:
    """To be found after the system's."""
    trees = b"#include <ext/pb_ds/assoc_container.hpp>\n"
    return {
        **{
            f"ext/{header}": f"#include <{header}>\nnamespace __gnu_cxx {{}}\n".encode()
            for header in ("algorithm", "numeric")
        },
        "ext/pb_ds/assoc_container.hpp": Path(__file__).with_name("policy_trees.hpp").read_bytes(),
        **{
            f"ext/pb_ds/{name}.hpp": trees
            for name in ("tree_policy", "hash_policy", "detail/standard_policies")
        },
    }
