"""What a project gives away, in words: whom it names, what it shares, and its style."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from np_core.publishing.results import (
    GIT_DATA,
    Disclosure,
    Identity,
    IdentityKind,
    ProjectStyle,
    SharedCode,
    Sharing,
)
from np_core.reporting.words import more_with_all
from np_core.scanning.report import Report
from np_core.system.text import and_more, counted, listed

_LABELS = {
    IdentityKind.GIT_AUTHOR: "Git's author",
    IdentityKind.GIT_REMOTE: "Git's remote",
    IdentityKind.NAME: "Name",
    IdentityKind.ADDRESS: "Address",
    IdentityKind.HANDLE: "Handle",
    IdentityKind.HOME: "Home folder",
    IdentityKind.LINK: "Link",
    IdentityKind.FILE_NAME: "File name",
}
# The kinds that share a line, where they are not the owner's.
_OF_OTHERS = {
    "In git": (IdentityKind.GIT_REMOTE, IdentityKind.GIT_AUTHOR),
    "Home folders and handles": (IdentityKind.HOME, IdentityKind.HANDLE),
    "Names, addresses and profiles": (IdentityKind.NAME, IdentityKind.ADDRESS, IdentityKind.LINK),
}
_VERDICTS = {
    "same": "Its style points to you.",
    "different": "Its style, as it is written, does not match your other code.",
    "inconclusive": "Its style neither points to you nor rules you out.",
}
_MOST_SHARED = 3
_MOST_EXAMPLES = 2
_NO_EVIDENCE = 0.3  # of the ratio's logarithm


@dataclass(frozen=True)
class Part:
    title: str
    meaning: str = ""
    items: Sequence[str] = ()
    is_flag: bool = False


def parts(report: Report) -> list[Part]:
    """Gives what a scan against the user's other projects leads with."""
    found = report.disclosure
    shared = _shared_parts(found, report.lists_all)
    if not found.leads:
        return shared if found.shared_code else []
    style = _style_parts(found) if len(report.entries) > 1 else ()  # a lone file's own answer follows
    return [*_identity_parts(found, report.lists_all), *shared, *style]


def summary(report: Report) -> str:
    """Says in one sentence what was found, or nothing."""
    found = report.disclosure
    own = [identity for identity in found.identities if identity.is_owner]
    if not found.leads and not found.shared_code:
        # Whose a repository's commits are is no news to one who did not ask.
        if report.seeks_copies or all(identity.path == GIT_DATA for identity in own):
            return ""
        return f"{found.owner or 'Its owner'} is named in {_places(own)}; --format json says where."
    ways = []
    if own:
        ways.append(f"names {'you' if found.is_user else 'its owner'} in {_places(own)}")
    elif found.identities:
        ways.append("names people, and one may be you")
    if found.shared_code:
        ways.append(f"has {counted(len(found.shared_code), 'file')} with code from your other projects")
    if found.style and found.style.conclusion == "same":
        ways.append("is in your style")
    return f"Before you publish: it {'; it '.join(ways)}." if ways else ""


def _places(identities: Sequence[Identity]) -> str:
    paths = {identity.path for identity in identities}
    files = len(paths - {GIT_DATA})
    places = [counted(files, "file")] if files else []
    if GIT_DATA in paths:
        places.append("git's data")
    return " and ".join(places)


def _identity_parts(found: Disclosure, lists_all: bool) -> Iterator[Part]:
    own = [identity for identity in found.identities if identity.is_owner]
    others = [identity for identity in found.identities if not identity.is_owner]
    if own:
        whom = "you" if found.is_user else "its owner"
        name = f", {found.owner}" if found.owner else ""
        kinds = {identity.kind for identity in own}
        hint = " --all lists each." if len(own) > len(kinds) and not lists_all else ""
        items = map(_each, own) if lists_all else _by_kind(own)
        yield Part(f"It names {whom}{name}.", f"Anyone can read these.{hint}", [*items], is_flag=True)
    if others:
        title = "It also names others." if own else "It names people."
        meaning = "Nothing ties these to you, but check them."
        yield Part(title, meaning, [*(map(_each, others) if lists_all else _of_others(others))])
    if found.files_read and not found.identities:
        read = counted(found.files_read, "file")
        yield Part(f"No name was found in {read}.", "An unusual spelling can be missed.")
    if found.files_read and found.files_unread:
        yield Part("", f"Not searched: {counted(found.files_unread, 'binary, huge or unreadable file')}.")


def _where(identity: Identity) -> str:
    return f"{identity.path}:{identity.line}" if identity.line else identity.path


def _each(identity: Identity) -> str:
    where = "" if identity.path == GIT_DATA else f" ({_where(identity)})"
    return f"{_LABELS[identity.kind]}: {identity.text}{where}"


def _by_kind(identities: Sequence[Identity]) -> Iterator[str]:
    """Each kind has one line, with its commonest text."""
    for kind, label in _LABELS.items():
        same = [identity for identity in identities if identity.kind is kind]
        if not same:
            continue
        texts = _commonest_first(same)
        if same[0].path == GIT_DATA:
            yield f"{label}: {listed(texts, 1)}"
        else:
            example = next(identity for identity in same if identity.text == texts[0])
            more = f", {and_more(len(same) - 1)}" if len(same) > 1 else ""
            yield _each(example) + more


def _of_others(identities: Sequence[Identity]) -> Iterator[str]:
    for label, kinds in _OF_OTHERS.items():
        of_kinds = ([identity for identity in identities if identity.kind is kind] for kind in kinds)
        if texts := [text for same in of_kinds for text in _commonest_first(same)]:
            yield f"{label}: {listed(texts, _MOST_EXAMPLES)}"


def _commonest_first(identities: Iterable[Identity]) -> list[str]:
    return [text for text, _ in Counter(identity.text for identity in identities).most_common()]


def _shared_parts(found: Disclosure, lists_all: bool) -> list[Part]:
    if not found.shared_code:
        if not found.other_files:
            return [
                Part("It was compared with nothing.", "--mine holds no sources besides the scanned ones.")
            ]
        others = counted(found.other_files, "other source file")
        return [Part("", f"No file or long passage of it is in your {others}.")]
    shown = found.shared_code if lists_all else found.shared_code[:_MOST_SHARED]
    items = [*map(_shared, shown)]
    if more := len(found.shared_code) - len(shown):
        items.append(more_with_all(more))
    is_own = not all(shared.is_third_party for shared in found.shared_code)
    meaning = "A search for it finds both." if is_own else "That says little if many projects carry it."
    return [Part("It shares code with your other projects.", meaning, items, is_own)]


def _shared(shared: SharedCode) -> str:
    whose = " (it seems to be someone else's)" if shared.is_third_party else ""
    if shared.kind is Sharing.PASSAGE or shared.line > 1:
        lines = f"{shared.line}-{shared.end_line}"
        return f"{shared.path}:{lines} is also at {shared.other_path}:{shared.other_line}{whose}"
    relation = "is identical to" if shared.kind is Sharing.IDENTICAL else "is a copy, whole or in part, of"
    return f"{shared.path} {relation} {shared.other_path}{whose}"


def _style_parts(found: Disclosure) -> Iterator[Part]:
    style = found.style
    if style is None:
        if found.other_files:
            yield Part("Its style could not be judged.", "There is too little code that is not shared.")
        return
    sentences = [_odds(style), *style.notes]
    is_linked = any(identity.is_owner for identity in found.identities) or bool(found.shared_code)
    if style.conclusion != "same" and is_linked:
        sentences.append("That does not undo what is listed above.")
    yield Part(_verdict(style), " ".join(sentences), is_flag=style.conclusion == "same")


def _verdict(style: ProjectStyle) -> str:
    if style.conclusion == "inconclusive" and style.log10_ratio >= _NO_EVIDENCE:
        return "Its style leans toward you."
    return _VERDICTS[style.conclusion]


def _odds(style: ProjectStyle) -> str:
    log10_ratio = style.log10_ratio
    basis = f"Going by {counted(style.files, 'file')} against {style.known_files:,} of yours"
    if abs(log10_ratio) < _NO_EVIDENCE:
        return f"{basis}, the evidence is about even."
    odds = float(f"{10 ** abs(log10_ratio):.2g}")
    side = "for" if log10_ratio > 0 else "against"
    return f"{basis}, the evidence is {odds:,.0f} to 1 {side} you as its author."
