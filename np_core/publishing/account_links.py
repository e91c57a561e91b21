"""Links and remotes: whose account they name, and how they are shown without a password."""

import re

# The sites whose paths start with an account's name, each with what comes before that name.
_SITES = (
    r"(?:(?:gist\.|raw\.)?github|raw\.githubusercontent|gitlab|gitee|twitter|x|patreon|ko-fi|instagram"
    r"|facebook|buymeacoffee)\.com|(?:bitbucket|codeberg|keybase)\.(?:org|io)|(?:git\.)?sr\.ht|paypal\.me"
    r"|github\.com/sponsors|linkedin\.com/in|codeforces\.com/profile|youtube\.com/(?:c|user)"
    r"|reddit\.com/u(?:ser)?"
)
_ACCOUNT_IN_PATH = re.compile(rf"(?i)(?:www\.)?(?:{_SITES})(?::\d+(?=/))?[/:][~@]?(?!sponsors/)([\w.-]+)")
_ACCOUNT_IN_HOST = re.compile(r"(?i)([\w-]+)\.(?:github\.io|gitlab\.io|itch\.io|wordpress\.com)\b")
_HOME_PAGE = re.compile(r"/~([\w.-]+)")
_SCHEME = r"[A-Za-z][A-Za-z0-9+]{1,12}://"
_REST = r"[^\s<>\"'`()\[\]{}|\\]*"

LINK = re.compile(
    rf"(?<![\w.@/-])(?:{_SCHEME}(?:[^\s/<>\"]*@)?|git@(?=[\w.-]+:)|www\.|(?=(?:{_SITES})/)"
    rf"|(?=[\w-]+\.github\.io\b))[\w[]{_REST}"
)


def without_secrets(link: str) -> str:
    """Drops the query and all before the host: a token may stand in the place of the user's name."""
    scheme, separator, rest = link.partition("://")
    if not separator:
        login, at, place = link.rpartition("@")
        is_plain = login == "git" or re.fullmatch(r"[a-z][a-z.-]{0,15}", login)
        return _without_query(link if is_plain or not at else place)
    if re.match(r"[^/@]*@|[^/:]*:.*@", rest):  # a password may hold any sign
        rest = rest.rpartition("@")[2]
    return scheme + separator + _without_query(rest)


def _without_query(link: str) -> str:
    return re.split("[?#]", link)[0]


def place_of(link: str) -> str:
    """Gives a link that has no secrets from its host on."""
    return link.rpartition("://")[2].removeprefix("git@").removeprefix("www.")


def host_of(link: str) -> str:
    return re.split("[/:]", place_of(link))[0].lower()


def account_of(link: str) -> str | None:
    place = place_of(link)
    found = _ACCOUNT_IN_PATH.match(place) or _ACCOUNT_IN_HOST.match(place) or _HOME_PAGE.search(place)
    return found[1] if found else None


def is_profile(link: str) -> bool:
    """Says whether it leads to an account itself, rather than to something that the account holds."""
    return bool(_ACCOUNT_IN_PATH.fullmatch(place_of(link).rstrip("/")))
