"""The spellings of one person, and the test of whether a trace is theirs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from np_core.corpus.spellings import folded, words_of
from np_core.habits.signatures import own_name
from np_core.publishing import account_links
from np_core.publishing.results import IdentityKind
from np_core.publishing.traces import Trace, lines_with

_SHORTEST_HANDLE = 3
_SHORTEST_WORD = 6  # letters, of a handle that counts wherever it stands: a shorter one is often a plain word
_NO_ONES = re.compile(
    r"unknown|root|admin|administrator|user|ubuntu|yourname|noauthor|test|anon|anonymous|nobody|none|noreply|you"
    r"|e?mail|info|contact|hello|git|github|dev|developer|code|author|owner|support|example"
)
_SHARED_HOSTS = re.compile(
    r".*\b(?:edu|ac|gov|local|localhost|localdomain|invalid|example|github|gitlab|gmail|googlemail|google"
    r"|outlook|hotmail|live|microsoft|yahoo|icloud|apple|proton|protonmail|gmx|web|mail|yandex|qq|163)\b.*"
)


@lru_cache(maxsize=1 << 14)
def joined(name: str) -> str:
    return "".join(words_of(name))


@dataclass(frozen=True)
class Owner:
    names: tuple[str, ...] = ()  # and handles; the one to call them by comes first
    addresses: tuple[str, ...] = ()
    accounts: tuple[str, ...] = ()  # that hold their projects, and may be an organisation's

    def __bool__(self) -> bool:
        return bool(self.names or self.addresses or self.accounts)

    def __or__(self, other: "Owner") -> "Owner":
        return Owner(
            _distinct(self.names, other.names),
            _distinct(self.addresses, other.addresses),
            _distinct(self.accounts, other.accounts),
        )

    @classmethod
    def of(cls, name: str, address: str = "") -> "Owner":
        """Leaves out the defaults that many people have."""
        names = [name]
        mailbox, _, domain = address.lower().rpartition("@")
        if domain == "users.noreply.github.com":
            names.append(mailbox.rpartition("+")[2])
        is_default = _SHARED_HOSTS.match(domain) and _NO_ONES.fullmatch(joined(mailbox))
        addresses = (address.lower(),) if "." in domain and not is_default else ()
        return cls(tuple(filter(_is_someones, names)), addresses, _handles_in(name, mailbox, domain))

    @property
    def has_full_name(self) -> bool:
        return any(" " in name for name in self.names)

    @cached_property
    def _full_names(self) -> list[list[str]]:
        return [words for words in map(words_of, self.names) if len(words) > 1]

    @cached_property
    def _handles(self) -> set[str]:
        """These are what they might be called in a link, and few other people would be."""
        handles = {joined(name) for name in (*self.names, *self.accounts)}
        for given, *_, family in self._full_names:
            handles |= {given + family, family + given}
            if len(family) > _SHORTEST_HANDLE:
                handles.add(given[0] + family)
        return handles

    @cached_property
    def _short_names(self) -> set[str]:
        """These do for a note or a home folder, where it is among few people that they must be told apart."""
        mailboxes = (joined(re.split("[+@]", address)[0]) for address in self.addresses)
        words = (word for name in self.names for word in words_of(name))
        return self._handles.union(filter(_is_someones, (*mailboxes, *words)))

    def is_called(self, name: str) -> bool:
        """Says whether this is one of their full names or handles, with or without initials between."""
        words = words_of(name)
        return bool(words) and not self._handles.isdisjoint(["".join(words), *_joined_ends(words)])

    def has_address(self, address: str) -> bool:
        if address.lower() in self.addresses:
            return True
        mailbox, _, domain = address.rpartition("@")
        return any(map(self._is_handle, mailbox.split("+"))) or self._has_domain(domain.lower())

    def has_link(self, link: str) -> bool:
        if account := account_links.account_of(link):
            return joined(account) in self._handles
        # Badges and build services repeat the account's name somewhere in the path.
        parts = re.split("[/:]", account_links.place_of(link))[1:]
        return any(map(self._is_handle, parts)) or self._has_domain(account_links.host_of(link))

    def may_have_site(self, link: str) -> bool:
        """A domain that they write from may be their own, or an employer's."""
        host = account_links.host_of(link)
        return not _SHARED_HOSTS.match(host) and any(
            address.endswith(f"@{host}") for address in self.addresses
        )

    def _is_handle(self, word: str) -> bool:
        return joined(word) in self._handles and word.lower() not in self._given_names

    @cached_property
    def _given_names(self) -> set[str]:
        """Many people have each, so none tells alone."""
        alone = {name.lower() for name in self.names if name.isalpha() and name.istitle()}
        alone -= {account.lower() for account in self.accounts}
        return alone | {words[0] for words in self._full_names}

    def _has_domain(self, host: str) -> bool:
        labels = [label for label in host.split(".")[:-1] if len(label) >= _SHORTEST_WORD]
        return any(map(self._is_handle, labels))

    def has(self, trace: Trace) -> bool:
        if trace.kind is IdentityKind.ADDRESS:
            return self.has_address(trace.text)
        if trace.kind is IdentityKind.LINK:
            return self.has_link(trace.text)
        if trace.kind is IdentityKind.HANDLE and not trace.is_sure:
            return joined(trace.who) in self._handles
        return joined(trace.who) in self._short_names or self.is_called(trace.who)

    @cached_property
    def _spellings(self) -> list[str]:
        """These are safe to look for in any text."""
        spellings = []
        for name in (*self.names, *self.accounts):
            given, *others = name.split()
            if others:
                spellings += [name, f"{given} {others[-1]}", f"{others[-1]}, {given}"]
            elif (
                len(name) >= _SHORTEST_WORD and name.lower() not in self._given_names
            ) or not name.isascii():
                spellings.append(name)
        return [*_distinct(spellings, map(folded, spellings))]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return own_name(sorted(self._spellings, key=len, reverse=True))

    def mentions_in(self, text: str) -> Iterator[Trace]:
        """Finds their name where nothing announces it, such as in a sentence or a namespace."""
        clues = {max(spelling.lower().replace(",", "").split(), key=len) for spelling in self._spellings}
        for number, line in lines_with(text, clues):
            for found in self._pattern.finditer(account_links.LINK.sub(" ", line)):
                kind = IdentityKind.NAME if " " in found[0] else IdentityKind.HANDLE
                yield Trace(number, kind, found[0], found[0])
        for name in self.names:
            if name not in self._spellings and name.lower() not in self._given_names:
                yield from _credits_of(name, text)

    def is_in_file_name(self, name: str) -> bool:
        return bool(self._pattern.search(name))


def _handles_in(name: str, mailbox: str, domain: str) -> tuple[str, ...]:
    """Finds what an address shows them to go by: a domain that is their family name, or a made-up mailbox."""
    words = words_of(name)
    handles = [label for label in domain.split(".")[:-1] if len(words) > 1 and label == words[-1]]
    if _SHARED_HOSTS.match(domain) and mailbox.isalnum() and mailbox not in words:
        handles.append(mailbox)
    return tuple(handle for handle in handles if len(handle) >= _SHORTEST_WORD and _is_someones(handle))


def _credits_of(handle: str, text: str) -> Iterator[Trace]:
    """A short handle may be a plain word, so it counts only after "by" or "user:", or before a year."""
    word = rf"\b{re.escape(handle)}\b"
    credit = re.compile(rf"(?i)(?:\bby |\buser:\s*|\b(?={word}[ ,-]+(?:19|20)\d\d\b))(?P<who>{word})")
    for number, line in lines_with(text, [handle.lower()]):
        for found in credit.finditer(line):
            yield Trace(number, IdentityKind.HANDLE, found["who"], found["who"])


def _joined_ends(words: list[str]) -> list[str]:
    """A middle name is left out."""
    return [words[0] + words[-1]] if len(words) > 2 else []


def _is_someones(name: str) -> bool:
    spelling = joined(name)
    is_long_enough = len(spelling) >= _SHORTEST_HANDLE or not spelling.isascii()
    return is_long_enough and not _NO_ONES.fullmatch(spelling)


def _distinct(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for group in groups for text in group))
