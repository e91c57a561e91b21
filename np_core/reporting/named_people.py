"""Whom a report names, and the finder of their names that every kind of masking uses."""

from collections.abc import Iterator, Mapping

from np_core.analysis.settings import Labels
from np_core.reporting.letters import words_of
from np_core.reporting.names import HIDDEN, NameFinder
from np_core.reporting.plain_words import LABEL_WORDS, PLAIN_WORDS
from np_core.scanning.report import Report

_SHORTEST_NAME = 3  # letters, of a name in a known solution's path


def everyone_in(report: Report) -> set[str]:
    """Those who get an alias. Outside a project, git's user only ran the check, and is not among them."""
    everyone = _known_people(report)
    if report.commit_model or (report.model and report.model.labels is Labels.GIT):
        return everyone
    judged = {*_authors(report), *report.spellings, *(claim.claimed for claim in report.claims)}
    if report.is_class:
        return judged
    # Where no claim is checked, students show only in the paths, below the folder that all share.
    finder = NameFinder({name: name for name in everyone})
    paths = [entry.result.path.split("/") for entry in report.entries]
    while paths and all(len(parts) > 2 and parts[0] == paths[0][0] for parts in paths):
        paths = [parts[1:] for parts in paths]
    return judged.union(*(finder.people_in("/".join(parts)) for parts in paths))


def name_finder(report: Report, aliases: Mapping[str, str] | None = None) -> NameFinder:
    """Whoever has no alias is only hidden. Without `aliases`, each person stands for themselves."""
    everyone = _known_people(report)
    if aliases is None:
        aliases = {name: name for name in everyone}
    named = dict.fromkeys(sorted(everyone), HIDDEN) | dict(aliases)
    known = NameFinder(named, report.spellings)
    strangers = {name for text in _texts(report) for name in known.strangers_in(text)}
    strangers |= _names_in_known_paths(report)
    strangers.update(report.disclosure.owner_spellings)
    paths = [entry.result.path for entry in report.entries]
    paths += (copy.paths[1] for copy in report.copies)
    return NameFinder(dict.fromkeys(sorted(strangers), HIDDEN) | named, report.spellings, paths)


def _texts(report: Report) -> set[str]:
    handed_in = {entry.exhibit.text for entry in report.entries if entry.exhibit}
    return handed_in | {text for exhibit in report.copy_exhibits for text in exhibit.texts if text}


def _authors(report: Report) -> tuple[str, ...]:
    return report.held_out.authors if report.held_out else ()


def _known_people(report: Report) -> set[str]:
    return {*report.people, *_authors(report)}


def _names_in_known_paths(report: Report) -> set[str]:
    """A known solution may be a former student's. A word that the rest of the class uses is no such name."""
    copies = [copy for copy in report.copies if copy.is_of_known]
    if not copies:
        return set()
    usual = {*PLAIN_WORDS, *LABEL_WORDS, *_words_of_class(report, {copy.paths[0] for copy in copies})}
    names = set()
    for copy in copies:
        for part in copy.paths[1].rpartition(".")[0].replace(".zip/", "/").split("/"):
            names.add(" ".join(word for word in words_of(part) if word.isalpha() and word not in usual))
    return {name for name in names if len(name) >= _SHORTEST_NAME}


def _words_of_class(report: Report, without: set[str]) -> Iterator[str]:
    for entry in report.entries:
        if entry.result.path not in without:
            yield from words_of(entry.result.path)
            yield from words_of(entry.exhibit.text if entry.exhibit else "")
