"""A report with aliases in place of people's names."""

import re
import secrets
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import overload

from np_core.attacks.report_parts import CROWD
from np_core.exposure.findings import Finding, reworded, without_quotes
from np_core.model.verdicts import Candidate, Verdict
from np_core.publishing.results import GIT_DATA, Disclosure
from np_core.reporting.named_people import everyone_in, name_finder
from np_core.reporting.names import HIDDEN, moved, replaced
from np_core.reporting.neutral_paths import NeutralPaths, shuffled
from np_core.scanning.claims import Claim, most_doubtful_first
from np_core.scanning.exhibits import Clue, CopyExhibit, Exhibit
from np_core.scanning.function_verdicts import FunctionResult
from np_core.scanning.report import Edit, HeldOutAccuracy, Report, ScannedFile
from np_core.scanning.results import CommitResult, Copy, FileResult, Group, HistoryOverview, ViewOutcome

_ALIAS = re.compile(r"person-(\d{1,9})")
_LIST_OF_ALIASES = re.compile(r"person-\d+(?:([,;] )person-\d+(?![\w/.~-]\w))+")


def new_aliases(report: Report, kept: Mapping[str, str], taken: Collection[str]) -> dict[str, str]:
    """For those who have none. The same model gives the same order, which a class list does not give away."""
    secret = _secret_of(report)
    authors = set(report.held_out.authors if report.held_out else ())
    others = everyone_in(report) - authors
    names = [*shuffled(authors - kept.keys(), secret), *shuffled(others - kept.keys(), secret)]
    last = max((int(found[1]) for alias in taken if (found := _ALIAS.fullmatch(alias))), default=0)
    digits = max(len(str(len(authors))), 2)
    return {name: f"person-{number:0{digits}}" for number, name in enumerate(names, last + 1)}


def pseudonymized(report: Report, aliases: dict[str, str]) -> Report:
    disguise = _Disguise(report, aliases)
    # Everything is sorted anew, since the order of the real names would tell them too.
    copies = [
        disguise.copy(copy, exhibit) for copy, exhibit in zip_longest(report.copies, report.copy_exhibits)
    ]
    copies.sort(key=lambda pair: _most_alike_first(pair[0]))
    groups = sorted(map(disguise.group, report.groups), key=lambda group: (-len(group.paths), group.paths))
    entries = sorted(
        map(disguise.entry, report.entries), key=lambda entry: (entry.result.path, entry.content)
    )
    return replace(
        report,
        held_out=report.held_out and disguise.held_out(report.held_out),
        entries=tuple(entries),
        claims=tuple(sorted(map(disguise.claim, report.claims), key=most_doubtful_first)),
        warnings=tuple(map(disguise.sentence, report.warnings)),
        people=tuple(sorted(aliases.values())),
        copies=tuple(copy for copy, _ in copies),
        groups=tuple(groups),
        copy_exhibits=tuple(exhibit for _, exhibit in copies if exhibit),
        shared_files=tuple(map(disguise.sentence, report.shared_files)),
        commits=tuple(map(disguise.commit, report.commits)),
        history=report.history and disguise.history(report.history),
        matching=report.matching and disguise.sentence(report.matching),
        disclosure=disguise.disclosure(report.disclosure),
        spellings={},
        is_pseudonymized=True,
    )


def _secret_of(report: Report) -> bytes:
    return report.secret or secrets.token_bytes()


def _most_alike_first(copy: Copy) -> tuple[object, ...]:
    return not copy.is_flagged, not copy.is_identical, -copy.share, copy.paths


def _turned(exhibit: CopyExhibit) -> CopyExhibit:
    """With its two files the other way round."""
    return replace(
        exhibit,
        texts=exhibit.texts[::-1],
        stretches=tuple(sorted(stretch[::-1] for stretch in exhibit.stretches)),
        alike=exhibit.alike[::-1],
        starter_lines=exhibit.starter_lines[::-1],
    )


def _in_order(aliases: re.Match[str]) -> str:
    joint = aliases[1]
    return joint.join(sorted(aliases[0].split(joint)))


def _paths_in(report: Report) -> Iterator[str]:
    for entry in report.entries:
        yield entry.result.path
        if entry.exhibit and (contrast := entry.exhibit.contrast):
            yield from contrast.past_paths
            yield from contrast.resemblance.past_paths if contrast.resemblance else ()
    for copy in report.copies:
        yield from copy.paths
    for commit in (*report.commits, *(report.history.foreign if report.history else ())):
        yield from (*commit.paths, *commit.passed_over)


def _owners_in(report: Report) -> dict[str, str] | None:
    """None for a project, whose paths should still lead to its files."""
    if not report.is_class and not any(copy.is_of_known for copy in report.copies):
        return None
    return {entry.result.path: entry.result.claimed or entry.result.path for entry in report.entries}


class _Disguise:
    def __init__(self, report: Report, aliases: dict[str, str]) -> None:
        self._aliases = {CROWD: CROWD} | aliases
        self._finder = name_finder(report, aliases)
        self._paths = NeutralPaths(
            self._finder, aliases.values(), _paths_in(report), _owners_in(report), _secret_of(report)
        )
        self._path = self._paths.of
        self._scanned = {entry.result.path for entry in report.entries}
        # A file is shown in its own case and in each of its copies, and many files have the same reason.
        self._changes = cache(self._finder.in_code)
        self._sentence = cache(self._paths.in_sentence)

    @overload
    def name(self, name: str) -> str: ...
    @overload
    def name(self, name: str | None) -> str | None: ...
    def name(self, name: str | None) -> str | None:
        return None if name is None else self._aliases[name]

    def sentence(self, text: str) -> str:
        return _LIST_OF_ALIASES.sub(_in_order, self._sentence(text))

    def held_out(self, held_out: HeldOutAccuracy) -> HeldOutAccuracy:
        authors = sorted(map(self.name, held_out.authors))
        places = [authors.index(self.name(author)) for author in held_out.authors]
        confusion = sorted(
            (places[writer], places[best], count) for writer, best, count in held_out.confusion
        )
        return replace(held_out, authors=tuple(authors), confusion=tuple(confusion))

    def claim(self, claim: Claim) -> Claim:
        claimed = self.name(claim.claimed)
        author = self.name(claim.author)
        candidates = self._candidates(claim.candidates)
        shortlist = self._shortlist(claim.shortlist)
        reason = claim.reason and self.sentence(claim.reason)
        return replace(
            claim, claimed=claimed, author=author, candidates=candidates, shortlist=shortlist, reason=reason
        )

    def copy(self, copy: Copy, exhibit: CopyExhibit | None) -> tuple[Copy, CopyExhibit | None]:
        first, second = map(self._path, copy.paths)
        claimed = self.name(copy.claimed[0]), self.name(copy.claimed[1])
        exhibit = exhibit and exhibit.masked(self._code, self._path, self.name)
        if copy.handed_in == copy.paths and second < first:
            return replace(copy, paths=(second, first), claimed=claimed[::-1]), exhibit and _turned(exhibit)
        return replace(copy, paths=(first, second), claimed=claimed), exhibit

    def group(self, group: Group) -> Group:
        claimed = {
            self._path(path): self.name(name) for path, name in zip(group.paths, group.claimed, strict=True)
        }
        paths = tuple(sorted(claimed))
        return Group(paths, tuple(claimed[path] for path in paths))

    def commit(self, commit: CommitResult) -> CommitResult:
        return replace(
            commit,
            claimed=self.name(commit.claimed),
            subject=self._finder.in_prose(commit.subject),
            paths=tuple(sorted(map(self._path, commit.paths))),
            passed_over=tuple(sorted(map(self._path, commit.passed_over))),
            fitting=tuple(sorted(map(self._path, commit.fitting))),
            reason=commit.reason and self.sentence(commit.reason),
            author=self.name(commit.author),
            best_candidate=self.name(commit.best_candidate),
            co_authors=tuple(sorted(map(self.name, commit.co_authors))),
        )

    def disclosure(self, found: Disclosure) -> Disclosure:
        """Only the kinds and places stay. A path that the report has nowhere else becomes a number."""
        paths = {GIT_DATA: GIT_DATA} | {path: self._path(path) for path in self._scanned}
        others: dict[str, str] = {}

        def neutral(path: str) -> str:
            return paths.get(path) or others.setdefault(path, f"other-file~{len(others) + 1}")

        identities = (
            replace(identity, path=neutral(identity.path), text=HIDDEN) for identity in found.identities
        )
        shared = (
            replace(code, path=neutral(code.path), other_path=neutral(code.other_path))
            for code in found.shared_code
        )
        return replace(
            found, identities=tuple(identities), shared_code=tuple(shared), owner=None, owner_spellings=()
        )

    def history(self, overview: HistoryOverview) -> HistoryOverview:
        # Whoever ran the check must not be told from the others either.
        regulars = (
            replace(person, name=self.name(person.name), is_user=False) for person in overview.regulars
        )
        ranked = sorted(regulars, key=lambda person: (-person.tested, person.name))
        return replace(overview, regulars=tuple(ranked), foreign=tuple(map(self.commit, overview.foreign)))

    def entry(self, entry: ScannedFile) -> ScannedFile:
        result = self._result(entry.result)
        return ScannedFile(
            result,
            Path(result.path),
            self._path(entry.location),
            entry.content,
            known=entry.known,
            judged_as=self._unit(entry),
            attacks={form: self._attack(attack) for form, attack in entry.attacks.items()},
            edits={aim: Edit(*map(self._code, edit)) for aim, edit in entry.edits.items()},
            exhibit=entry.exhibit and self._exhibit(entry.exhibit, entry.result),
            starter_lines=entry.starter_lines,
            new_lines=entry.new_lines,
        )

    def _unit(self, entry: ScannedFile) -> str | None:
        """What its check is of: a program's path, a person's commits together, or a commit."""
        unit = entry.judged_as
        if unit and unit in (entry.result.path, *entry.result.judged_with):
            return self._path(unit)
        return unit and self._aliases.get(unit, unit)

    def _candidates(self, candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
        renamed = (replace(candidate, author=self.name(candidate.author)) for candidate in candidates)
        return tuple(sorted(renamed, key=lambda candidate: (-candidate.probability, candidate.author)))

    def _shortlist(self, names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return names and tuple(map(self.name, names))

    def _result(self, file: FileResult) -> FileResult:
        exposure = file.exposure
        toward = exposure.author if exposure else None
        return replace(
            file,
            path=self._path(file.path),
            reason=file.reason and self.sentence(file.reason),
            author=self.name(file.author),
            candidates=self._candidates(file.candidates),
            views={
                form: Verdict(self.name(view.author), self._candidates(view.candidates))
                for form, view in file.views.items()
            },
            claimed=self.name(file.claimed),
            shortlist=self._shortlist(file.shortlist),
            judged_with=tuple(sorted(map(self._path, file.judged_with))),
            functions=tuple(map(self._function, file.functions)),
            findings=tuple(self._finding(finding, toward) for finding in file.findings),
            exposure=exposure
            and replace(
                without_quotes(exposure),
                author=self.name(exposure.author),
                note=exposure.note and self.sentence(exposure.note),
            ),
        )

    def _function(self, function: FunctionResult) -> FunctionResult:
        return replace(
            function,
            name=self._code(function.name),
            author=self.name(function.author),
            candidates=self._candidates(function.candidates),
            claimed=self.name(function.claimed),
        )

    def _finding(self, finding: Finding, toward: str | None) -> Finding:
        return reworded(finding, self._finder.in_title, (toward, self.name(toward)) if toward else None)

    def _attack(self, attack: ViewOutcome) -> ViewOutcome:
        return replace(
            attack,
            reason=attack.reason and self.sentence(attack.reason),
            after=self.name(attack.after),
            named=self.name(attack.named),
            answer=self.name(attack.answer),
            linked_to=self.name(attack.linked_to),
            best=attack.best and self._candidates((attack.best,))[0],
            steps=tuple(replace(step, template=self.name(step.template)) for step in attack.steps),
        )

    def _code(self, text: str) -> str:
        return replaced(text, self._changes(text))

    def _exhibit(self, exhibit: Exhibit, file: FileResult) -> Exhibit:
        changes = self._changes(exhibit.text)
        best = file.candidates[0].author if file.candidates else None
        clues = (
            Clue(self._finding(clue.finding, best), tuple(moved(span, changes) for span in clue.spans))
            for clue in exhibit.clues
        )
        return replace(exhibit.masked(self._code, self._path, self.name), clues=tuple(clues))
