"""A report with aliases in place of people's names."""

import hmac
import re
import secrets
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import overload

from np_core.attacks.rivals import CROWD
from np_core.exposure.findings import Finding, reworded
from np_core.habits.habit import Line
from np_core.model.verdicts import Candidate, Verdict
from np_core.reporting.names import NameFinder, moved, replaced
from np_core.scanning.claims import Claim, most_doubtful_first
from np_core.scanning.exhibits import Clue, CopyExhibit, Exhibit
from np_core.scanning.function_verdicts import FunctionResult
from np_core.scanning.past_habits import Contrast, HabitExample
from np_core.scanning.report import HeldOutAccuracy, Report, ScannedFile
from np_core.scanning.results import CommitResult, Copy, FileResult, ViewOutcome
from np_core.system.text import encode


def everyone_in(report: Report) -> set[str]:
    return {*report.people, *(report.held_out.authors if report.held_out else ())}


def new_aliases(report: Report, kept: Mapping[str, str], taken: Collection[str]) -> dict[str, str]:
    """For those who have none. The same model gives the same order, which a class list does not give away."""
    secret = report.secret or secrets.token_bytes()

    def shuffled(names: set[str]) -> list[str]:
        return sorted(names - kept.keys(), key=lambda name: hmac.digest(secret, encode(name), "sha256"))

    authors = set(report.held_out.authors if report.held_out else ())
    last = max(
        (int(found[1]) for alias in taken if (found := re.fullmatch(r"person-(\d{1,9})", alias))), default=0
    )
    names, digits = (
        [*shuffled(authors), *shuffled(set(report.people) - authors)],
        max(len(str(len(authors))), 2),
    )
    return {name: f"person-{number:0{digits}}" for number, name in enumerate(names, last + 1)}


def pseudonymized(report: Report, aliases: dict[str, str]) -> Report:
    paths = [*(entry.result.path for entry in report.entries), *(it.paths[1] for it in report.copies)]
    disguise = _Disguise(aliases, NameFinder(aliases, report.spellings, paths))
    copies = [
        *zip_longest(map(disguise.copy, report.copies), map(disguise.copy_exhibit, report.copy_exhibits))
    ]
    copies.sort(key=lambda it: (not it[0].is_identical, -it[0].share, it[0].paths))
    # Everything is sorted anew, since the order of the real names would tell them too.
    entries = sorted(map(disguise.entry, report.entries), key=lambda it: (it.result.path, it.content))
    return replace(
        report,
        held_out=report.held_out and disguise.held_out(report.held_out),
        entries=tuple(entries),
        claims=tuple(sorted(map(disguise.claim, report.claims), key=most_doubtful_first)),
        warnings=tuple(map(disguise.sentence, report.warnings)),
        people=tuple(sorted(map(disguise.name, report.people))),
        copies=tuple(copy for copy, _ in copies),
        copy_exhibits=tuple(exhibit for _, exhibit in copies if exhibit),
        shared_files=tuple(map(disguise.sentence, report.shared_files)),
        commits=tuple(map(disguise.commit, report.commits)),
        matching=report.matching and disguise.sentence(report.matching),
        spellings={},
        is_pseudonymized=True,
    )


class _Disguise:
    def __init__(self, aliases: dict[str, str], finder: NameFinder) -> None:
        self._aliases, self._finder = {CROWD: CROWD} | aliases, finder

    @overload
    def name(self, name: str) -> str: ...
    @overload
    def name(self, name: str | None) -> str | None: ...
    def name(self, name: str | None) -> str | None:
        return None if name is None else self._aliases[name]

    def sentence(self, text: str) -> str:
        return self._finder.in_sentence(text)

    def held_out(self, held_out: HeldOutAccuracy) -> HeldOutAccuracy:
        authors = sorted(map(self.name, held_out.authors))
        places = [authors.index(self.name(author)) for author in held_out.authors]
        confusion = sorted(
            (places[writer], places[best], count) for writer, best, count in held_out.confusion
        )
        return replace(held_out, authors=tuple(authors), confusion=tuple(confusion))

    def claim(self, claim: Claim) -> Claim:
        claimed, author = self.name(claim.claimed), self.name(claim.author)
        candidates, shortlist = self._candidates(claim.candidates), self._shortlist(claim.shortlist)
        reason = claim.reason and self.sentence(claim.reason)
        return replace(
            claim, claimed=claimed, author=author, candidates=candidates, shortlist=shortlist, reason=reason
        )

    def copy(self, copy: Copy) -> Copy:
        paths, claimed = [*map(self._finder.in_path, copy.paths)], [self.name(it) for it in copy.claimed]
        return replace(copy, paths=(paths[0], paths[1]), claimed=(claimed[0], claimed[1]))

    def copy_exhibit(self, exhibit: CopyExhibit) -> CopyExhibit:
        first, second = (text and self._code(text) for text in exhibit.texts)
        return replace(exhibit, texts=(first, second))

    def commit(self, commit: CommitResult) -> CommitResult:
        return replace(
            commit,
            claimed=self.name(commit.claimed),
            subject=self.sentence(commit.subject),
            paths=tuple(map(self._finder.in_path, commit.paths)),
            passed_over=tuple(map(self._finder.in_path, commit.passed_over)),
            reason=commit.reason and self.sentence(commit.reason),
            author=self.name(commit.author),
            best_candidate=self.name(commit.best_candidate),
            co_authors=tuple(sorted(map(self.name, commit.co_authors))),
        )

    def entry(self, entry: ScannedFile) -> ScannedFile:
        result = self._result(entry.result)
        return ScannedFile(
            result,
            Path(result.path),
            self._finder.in_path(entry.location),
            entry.content,
            known=entry.known,
            judged_as=entry.judged_as and self._aliases.get(entry.judged_as, entry.judged_as),
            attacks={form: self._attack(attack) for form, attack in entry.attacks.items()},
            exhibit=entry.exhibit and self._exhibit(entry.exhibit, entry.result),
        )

    def _candidates(self, candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
        renamed = (replace(it, author=self.name(it.author)) for it in candidates)
        return tuple(sorted(renamed, key=lambda it: (-it.probability, it.author)))

    def _shortlist(self, names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return names and tuple(map(self.name, names))

    def _result(self, file: FileResult) -> FileResult:
        exposure = file.exposure
        return replace(
            file,
            path=self._finder.in_path(file.path),
            reason=file.reason and self.sentence(file.reason),
            author=self.name(file.author),
            candidates=self._candidates(file.candidates),
            views={
                form: Verdict(self.name(view.author), self._candidates(view.candidates))
                for form, view in file.views.items()
            },
            claimed=self.name(file.claimed),
            shortlist=self._shortlist(file.shortlist),
            judged_with=tuple(map(self._finder.in_path, file.judged_with)),
            functions=tuple(map(self._function, file.functions)),
            findings=tuple(self._finding(it, exposure.author if exposure else None) for it in file.findings),
            exposure=exposure
            and replace(
                exposure,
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
        return reworded(finding, self._code, (toward, self.name(toward)) if toward else None)

    def _attack(self, attack: ViewOutcome) -> ViewOutcome:
        return replace(
            attack,
            reason=attack.reason and self.sentence(attack.reason),
            after=self.name(attack.after),
            named=self.name(attack.named),
            answer=self.name(attack.answer),
            best=attack.best and self._candidates((attack.best,))[0],
            steps=tuple(replace(step, template=self.name(step.template)) for step in attack.steps),
        )

    def _code(self, text: str) -> str:
        return replaced(text, self._finder.in_code(text))

    def _exhibit(self, exhibit: Exhibit, file: FileResult) -> Exhibit:
        changes, best = (
            self._finder.in_code(exhibit.text),
            file.candidates[0].author if file.candidates else None,
        )
        clues = (
            Clue(self._finding(clue.finding, best), tuple(moved(span, changes) for span in clue.spans))
            for clue in exhibit.clues
        )
        attacked = {form: (self._code(old), self._code(new)) for form, (old, new) in exhibit.attacked.items()}
        contrast = exhibit.contrast and self._contrast(exhibit.contrast)
        return Exhibit(
            replaced(exhibit.text, changes), tuple(clues), self._code(exhibit.normal_form), attacked, contrast
        )

    def _contrast(self, contrast: Contrast) -> Contrast:
        def line(shown: Line) -> Line:
            # It may come from the middle of a comment.
            text = self._code(f"//{shown.text}")[2:]
            return Line(self._finder.in_path(shown.path), shown.line, text)

        def example(it: HabitExample) -> HabitExample:
            instead, here = it.instead and self._code(it.instead), it.here and line(it.here)
            return HabitExample(self._code(it.habit), it.past_files, line(it.past), here, instead)

        groups = (contrast.unusual, contrast.missing, contrast.usual)
        return Contrast(contrast.past_files, *(tuple(map(example, group)) for group in groups))
