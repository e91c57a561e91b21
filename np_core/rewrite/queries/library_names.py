"""What rewrites need to know of the standard library's names."""

_OWN_HEADERS = ("deque", "list", "map", "queue", "set", "stack", "string", "vector")
CONTAINER_HEADERS = {name: name for name in _OWN_HEADERS} | {"pair": "utility", "priority_queue": "queue"}

# The names that rules and moves write, with their headers.
WRITTEN_BY_REWRITES = {
    name: header
    for header, names in {
        "cstdio": "printf scanf freopen",
        "cstring": "strlen",
        "fstream": "ifstream ofstream",
        "iomanip": "setprecision setw setfill",
        "iostream": "cin cout cerr ios_base fixed scientific defaultfloat",
        "string": "string",
        "vector": "vector",
    }.items()
    for name in names.split()
}

C_READERS = ("stdin", "scanf", "getchar", "getchar_unlocked", "gets")
C_WRITERS = ("stdout", "printf", "vprintf", "puts", "putchar", "putchar_unlocked")

# Names in `std` that programs also like for their own globals.
POPULAR_IN_STD = frozenset(
    """accumulate advance apply begin binary_search clamp copy count data dec distance divides empty end endl
    ends equal exchange fill find fixed flush forward gcd generate get greater hash hex ignore internal iota
    lcm left less lower_bound max merge min minus modulus move negate next oct partition plus prev rank reduce
    ref remove replace reverse right rotate sample search size sort swap transform unique upper_bound visit
    ws""".split()  # noqa: SIM905
)

# A global with one of these names may clash with a header that the program does not include yet.
TAKEN_BY_HEADERS = POPULAR_IN_STD | frozenset(
    """abs access alarm any arg array bind byte clock close complex conj div drem dup exit exp floor free
    function gamma imag index j0 j1 jn kill link log log2 nice norm pause pipe pow proj raise rand random
    ratio read real remainder rename round select signal sleep sqrt sync system tie time trunc tuple wait
    write y0 y1 yn""".split()  # noqa: SIM905
).union(CONTAINER_HEADERS)

COMMON_MEMBERS = tuple(
    """at back clear count data empty erase find first front insert length pop pop_back push push_back resize
    second size top""".split()  # noqa: SIM905
)

# No declaration may take these: they are macros, or rewrites write them.
NEVER_FREE = frozenset(
    """BUFSIZ EOF FILE I INFINITY NAN NULL assert errno linux main stderr stdin stdout std unix""".split()  # noqa: SIM905
).union(WRITTEN_BY_REWRITES)

# Functions of the user's that the language or the library calls without being told to.
FOUND_BY_ARGUMENT = frozenset(
    """abs begin data end get hash_value iter_move iter_swap make_error_code make_error_condition rbegin rend
    size swap""".split()  # noqa: SIM905
)

# Functions and constructors whose only effect is their value.
PURE_CALLS = frozenset(
    """acos acosl asin atan atanl atan2 cos exp log log2 max min infinity epsilon pow sin sqrt clock time now
    count time_since_epoch array basic_string bitset deque list map multimap multiset pair priority_queue
    queue set stack string unordered_map unordered_set vector mersenne_twister_engine mt19937 mt19937_64
    """.split()  # noqa: SIM905
)
