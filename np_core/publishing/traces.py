"""The names, addresses, handles, links and home folders in a text of any kind, whoever's they are."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from np_core.habits.signatures import TRACES
from np_core.publishing import account_links
from np_core.publishing.name_traces import signatures_in_file, without_label
from np_core.publishing.results import IdentityKind

# Only the lines that hold one of these are looked at, which is what keeps a large project quick.
_OF_LINKS = ("://", "www.", ".com/", ".org/", ".io", ".me/", ".ht/", "git@")
_OF_HOMES = ("/home/", "users/", "users\\", "and settings")
_OF_NOTES = ("todo", "fixme", "note(", "xxx(", "hack(", "bug(")
_OF_SIGNATURES = ("author", "autor", "auteur", "maintainer", "coder", "name:", "copyright", "©", "(c)")
_OF_MAKERS = ("created by", "written by", "coded by")
_CLUES = ("@", *_OF_LINKS, *_OF_HOMES, *_OF_NOTES, *_OF_SIGNATURES, *_OF_MAKERS)

_NOTE = re.compile(
    r"\b(?:TODO|FIXME|NOTE|XXX|HACK|BUG|[Tt]odo|[Ff]ixme) ?\(@?(?P<who>[^\W\d][\w.-]+(?: [A-Z][\w.-]+)?)\)"
)
_PATH_ON_HOST = re.compile(r"/\w|:[\w/~]")
_MENTION = re.compile(r"(?<![\w@./])@(?P<who>[A-Za-z][\w-]+)")
# The forms that the habit's pattern leaves out: no year, or only the sign.
_HOLDER = re.compile(
    r"(?:(?i:copyright(?:text)?\b:?(?: ?(?:\(c\)|©))?)|©|\([cC]\)(?= ?\d{4}))"
    r"(?P<years>(?:[ \t,-]|\d{2,4}\b|present\b)*)(?:by )?(?P<who>[^\W\d].*)"
)
_FIELD = re.compile(r"""(?i)^\W*(?:authors?|maintainers?)["']?\s*[:=]\s*\[?["'](?P<who>[^"']+)""")
_END_OF_NAMES = re.compile(
    r"(?i)[<(\[|;:\"*]|\\n| -+ |(?<=\w\w)\.(?: |$)|,? \d|\S+@"
    r"| https?\b| (?:on|in|at|for|under)\b|\ball rights"
)
_BETWEEN_NAMES = re.compile(r",| and | & ")
_PARTICLES = frozenset({"van", "von", "de", "der", "den", "da", "di", "del", "la", "le", "dos", "bin"})
_MOST_WORDS = 4
_NO_PERSON = re.compile(
    r"(?i)\b(?:the|this|authors?|contributors|developers|team|project|foundation|university|inc|llc|ltd|gmbh"
    r"|corp|corporation|company|limited|group|software|institute|others?|notices?|holders?|owners?|your|name"
    r"|licen[cs]e|year|unknown|todo|(?:john|jane) doe|ty coon|sam hocevar|and|or|of|is|copyright)\b"
)
_NO_USER = re.compile(
    r"(?i)(?:my|your|some)?[_-]?(?:user|name|user_?name|login)\d*|me|you|foo|bar|test|shared|public|default"
    r"|all|runner|travis|vagrant|ubuntu|linuxbrew|appveyor|docker|root|admin|pi|build|example|web_user|x*|\W.*"
)
_NO_MAILBOX = re.compile(
    r"(?i)(?:no-?reply|git|actions?|user|you|email|name|foo)@.*"
    r"|.*\.(?:png|jpe?g|gif|svg|json|service|[ch]|cpp)"
)


class Trace(NamedTuple):
    line: int
    kind: IdentityKind
    text: str
    who: str  # the part of the text that stands for a person
    is_sure: bool = True  # or else it counts only if it is the owner's


class NumberedLine(NamedTuple):
    number: int
    text: str


def lines_with(text: str, clues: Collection[str]) -> list[NumberedLine]:
    """Finds the lines that hold one of these texts, in any case. They must be given in lower case."""
    lowered = text.lower()
    starts = set()
    for clue in clues:
        place = lowered.find(clue)
        while place >= 0:
            starts.add(lowered.rfind("\n", 0, place) + 1)
            end = lowered.find("\n", place)
            place = lowered.find(clue, end) if end >= 0 else -1
    lines = text.split("\n") if starts else []
    found = []
    number = 0
    previous = 0
    for start in sorted(starts):
        number += lowered.count("\n", previous, start)
        previous = start
        found.append(NumberedLine(number + 1, lines[number]))
    return found


def traces_in(text: str) -> list[Trace]:
    return [trace for line in lines_with(text, _CLUES) for trace in _on_line(line)]


def _on_line(line: NumberedLine) -> Iterator[Trace]:
    number, text = line
    lowered = text.lower()
    if any(clue in lowered for clue in _OF_LINKS):
        for found in account_links.LINK.finditer(text):
            link = account_links.without_secrets(found[0]).rstrip(".,;:!*")
            yield Trace(
                number,
                IdentityKind.LINK,
                link,
                account_links.account_of(link) or "",
                account_links.is_profile(link),
            )
        # A password and its host would pass for an address, and a site's /home/ for a user's.
        text = account_links.LINK.sub(lambda found: found[0] if found[0].startswith("file:") else " ", text)
    if "@" in text:
        yield from _addresses(number, text)
    if any(clue in lowered for clue in _OF_HOMES):
        for found in TRACES["home"].finditer(text):
            user = re.split(r"[/\\]", found[0])[-1].rstrip(".")
            is_rooted = not text[: found.start()][-1:].isalnum()
            yield Trace(number, IdentityKind.HOME, found[0], user, is_rooted and not _NO_USER.fullmatch(user))
    if any(clue in lowered for clue in _OF_NOTES):
        for found in _NOTE.finditer(text):
            yield Trace(number, IdentityKind.HANDLE, found[0], found["who"])
    if any(clue in lowered for clue in (*_OF_SIGNATURES, *_OF_MAKERS)):
        for name in signers_of(text):
            yield Trace(number, IdentityKind.NAME, name, name, is_personal(name))


def _addresses(number: int, text: str) -> Iterator[Trace]:
    for found in TRACES["address"].finditer(text):
        is_login = _PATH_ON_HOST.match(text, found.end())  # which may be a password or a token
        if not is_login and not _NO_MAILBOX.fullmatch(found[0]):
            yield Trace(number, IdentityKind.ADDRESS, found[0], found[0])
    for found in _MENTION.finditer(text):
        yield Trace(number, IdentityKind.HANDLE, found[0], found["who"], is_sure=False)


def signers_of(line: str) -> list[str]:
    """Gives those whom a line calls authors or holders of the copyright, be they people or firms."""
    spans = [without_label(line, found.span("trace")) for found in TRACES["signature"].finditer(line)]
    if "name:" not in line:  # which in a settings file is the name of a thing
        spans += signatures_in_file(line)
    phrases = [line[start:end] for start, end in spans]
    phrases += [found["who"] for found in _FIELD.finditer(line)]
    for found in _HOLDER.finditer(line):
        is_dated = any(map(str.isdigit, found["years"]))
        if is_dated or re.match(r"[^\W\da-z][a-z.]+ [^\W\da-z]", found["who"]):
            phrases.append(found["who"])
    names = []
    for phrase in phrases:
        start = re.sub(r"(?i)^(?:[\d\s,©-]|\(c\)|present\b|by\b)+", "", phrase)
        whole = _END_OF_NAMES.split(start, 1)[0]
        is_firm = re.search(r"(?i), (?:inc|llc|ltd)\b", whole)
        names += [whole] if is_firm else _BETWEEN_NAMES.split(whole)
    return list(dict.fromkeys(filter(None, (name.strip(" \t.,/#'-") for name in names))))


def is_personal(name: str) -> bool:
    """Says whether this reads as a person's name or handle, and not as a firm or a part of a sentence."""
    words = [word for word in name.split() if word not in _PARTICLES]
    if _NO_PERSON.search(name) or not re.fullmatch(r"[\w .'-]{3,}", name):
        return False
    return len(words) == 1 or (len(words) <= _MOST_WORDS and not any(word[0].islower() for word in words))
