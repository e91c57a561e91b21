"""The names that each standard header is included for. A header that is not listed never counts as unused."""

import re
from functools import cache

_MATH = """(abs|a?(cos|sin|tan)h?|atan2|cbrt|ceil|copysign|erfc?|exp|exp2|expm1|fabs|fdim|floor|fma|fmax|fmin
    |fmod|frexp|hypot|ilogb|ldexp|lerp|[lt]gamma|l*rint|l*round|log|log10|log1p|log2|logb|modf|nan|nearbyint
    |next(after|toward)|pow|remainder|remquo|scalbl?n|sincos|sqrt|trunc|[jy][01n])[fl]?|fpclassify|signbit
    |is(finite|inf|nan|normal|greater|less|unordered)|M_[A-Z0-9_]+|FP_\\w+|HUGE_VAL\\w*|INFINITY|NAN"""
_C_HEADERS = {
    "assert": "assert|static_assert",
    "ctype": "is(alnum|alpha|ascii|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)|to(lower|upper)",
    "errno": "errno|E[A-Z0-9]+",
    "float": r"(FLT|DBL|LDBL|DECIMAL)_\w+",
    "limits": r"\w+_(MAX|MIN|BIT)",
    "math": _MATH,
    "stdarg": r"va_\w+",
    "stddef": "size_t|ptrdiff_t|nullptr_t|max_align_t|byte|offsetof|NULL",
    "stdint": r"u?int\w*_t|\w+_(MAX|MIN|C)",
    "stdio": r"""\w*(printf|scanf)\w*|f?(get|put)(c|s|char)(_unlocked)?|ungetc|getline|FILE|EOF|BUFSIZ
        |std(in|out|err)|[fp](open|close)|f(reopen|dopen|flush|read|write|seek|tell|eof|error|ileno|[gs]etpos)
        |setv?buf|rewind|perror|remove|rename|clearerr|tmp(file|nam)|SEEK_\w+""",
    "stdlib": r"""l*(abs|div)|abort|\w*exit|_Exit|ato(f|i|ll?)|strto\w+|\w*alloc|free|bsearch|qsort|s?random
        |\w*rand(48|_r)?|(get|set|put|unset)env|system|mk[sd]temp|realpath|RAND_MAX|EXIT_\w+|size_t|NULL|itoa""",
    "string": r"mem(chr|cmp|cpy|move|set)|str(?!ing)[a-z_]+|bzero|ffs\w*|size_t|NULL",
    "time": r"\w*time(_[rst]|spec)?|clock\w*|CLOCK\w+|tm|nanosleep",
}
_HEADERS = {
    **{f"c{name}": names for name, names in _C_HEADERS.items()},
    **{f"{name}.h": names for name, names in _C_HEADERS.items()},
    "algorithm": r"""\w*(sort|partition|_permutation|_heap|_element|_bound|shuffle|merge|search|find|copy)\w*
        |(all|any|none)_of|(count|equal|fill|for_each|generate|move|remove|replace|rotate|swap|unique)(_\w+)?
        |clamp|includes|iter_swap|lexicographical\w+|max|min|minmax|mismatch|reverse|sample|set_\w+|transform
        |__gcd|__lg|ranges""",
    "array": "array|to_array",
    "bitset": "bitset",
    "chrono": r"chrono\w*",
    "complex": "complex|abs",
    "deque": "deque",
    "forward_list": "forward_list",
    "fstream": r"\w*fstream|\w*filebuf",
    "functional": r"""\w*function\w*|bind\w*|c?ref|reference_wrapper|hash|invoke|mem_f\w+|not(_fn|1|2)|ptr_fun
        |(greater|less)(_equal)?|(not_)?equal_to|plus|minus|multiplies|divides|modulus|negate|(bit|logical)_\w+
        |placeholders|identity""",
    "iomanip": "(re)?set(w|precision|fill|base|iosflags)|quoted|(get|put)_(time|money)",
    "iostream": r"w?c(in|out|err|log)|endl|flush|ios\w*|w?(i|o|io)stream",
    "iterator": r"\w*iterator\w*|\w*inserter|advance|distance|next|prev|c?r?(begin|end)",
    "limits": "numeric_limits",
    "list": "list",
    "map": "(multi)?map",
    "memory": r"""\w+_ptr|make_(unique|shared)\w*|alloc\w+|\w+_pointer_cast|addressof|uninitialized_\w+
        |enable_\w+|align|(construct|destroy)\w*""",
    "numeric": r"""accumulate|adjacent_difference|gcd|lcm|inner_product|iota|midpoint|partial_sum|\w*reduce
        |\w+_scan""",
    "optional": r"\w*optional\w*|nullopt\w*",
    "queue": "(priority_)?queue",
    "random": r"""\w+_(distribution|engine)|mt19937\w*|random_device|minstd_\w+|ranlux\w+|seed_seq|knuth_b
        |generate_canonical""",
    "regex": r"\w*regex\w*|w?[cs](sub_)?match",
    "set": "(multi)?set",
    "sstream": r"\w*string(stream|buf)",
    "stack": "stack",
    "stdexcept": r"\w+_error|invalid_argument|out_of_range|exception",
    "string": r"\w*string\w*|sto(i|u?ll?|f|l?d)|getline|char_traits",
    "tuple": r"\w*tuple\w*|tie|get|ignore|apply",
    "unordered_map": "unordered_(multi)?map",
    "unordered_set": "unordered_(multi)?set",
    "utility": r"""\w*pair|swap|move\w*|forward\w*|exchange|declval|as_const|\w+_sequence\w*|rel_ops|cmp_\w+
        |in_(place|range)\w*""",
    "valarray": r"valarray|g?slice\w*|abs",
    "vector": "vector",
}


def is_listed(header: str) -> bool:
    return header in _HEADERS


@cache
def names_in(header: str) -> re.Pattern[str]:
    """Matches a whole line that is one of its names."""
    return re.compile(f"^(?:{_HEADERS[header]})$", re.VERBOSE | re.MULTILINE)


def home_of(name: str) -> str | None:
    """The header that is usually included for a name."""
    usual = sorted(_HEADERS, key=lambda header: (header != name, header not in ("string", "iostream")))
    return next((header for header in usual if names_in(header).match(name)), None)
