"""What the standard library's functions and methods do besides giving a value."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


PURE = _names(
    """__builtin_clz __builtin_clzll __builtin_ctz __builtin_ctzll __builtin_popcount __builtin_popcountll
    __gcd abs accumulate acos acosl all_of any_of asin atan atan2 atanl atof atoi atoll begin binary_search
    cbrt ceil ceill cos count count_if distance end equal exp fabs fabsl find find_if floor floorl fmax fmin
    fmod gcd get hypot is_sorted isalnum isalpha isdigit islower isspace isupper labs lcm llabs llround log
    log10 log2 lower_bound lround make_pair make_tuple max max_element memcmp min min_element next none_of pow
    powl prev round setfill setprecision setw sin size sqrt sqrtl stod stoi stol stoll stoull strcmp strlen
    strncmp tan to_string tolower toupper upper_bound"""
)
CHANGING = _names(  # only what they are given
    """advance copy fill fill_n iota memcpy memmove memset next_permutation nth_element partial_sum
    prev_permutation reverse rotate snprintf sort sprintf sscanf stable_sort strcat strcpy swap transform
    unique"""
)
PRINTING = _names("assert fflush fprintf fputc fputs printf putc putchar puts")
READING = _names("fgets fscanf getchar getline gets scanf")

READING_METHODS = _names(
    """any at back begin c_str cbegin cend compare count data empty end find front length lower_bound none
    rbegin rend rfind size substr test top upper_bound"""
)
FILLING_METHODS = _names("copy get getline merge read splice swap")  # these change an argument too

# Making or ending one of these has an effect.
ACTIVE_CLASSES = tuple(
    f"std::{name}"
    for name in _names(
        """basic_fstream basic_ifstream basic_ofstream future jthread lock_guard scoped_lock shared_lock
        shared_ptr thread unique_lock unique_ptr"""
    )
)
