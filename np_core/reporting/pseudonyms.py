"""A report with aliases in place of people's names."""

import hmac
from dataclasses import replace
from pathlib import Path
from typing import overload

from np_core.attacks.rivals import CROWD
from np_core.exposure.findings import Finding, reworded
from np_core.model.verdicts import Candidate, Verdict
from np_core.reporting.names import NameFinder, moved, replaced
from np_core.scanning.claims import Claim, most_doubtful_first
from np_core.scanning.function_verdicts import FunctionResult
from np_core.scanning.report import Clue, Exhibit, HeldOutAccuracy, Report, ScannedFile
from np_core.scanning.results import FileResult, ViewOutcome
from np_core.system.text import encode


def aliases_for(report: Report) -> dict[str, str]:
    """The same for every report of one model, in an order that a class list does not give away."""

    def shuffled(names: set[str]) -> list[str]:
        return sorted(names, key=lambda name: hmac.digest(report.secret, encode(name), "sha256"))

    authors = set(report.held_out.authors if report.held_out else ())
    names = [*shuffled(authors), *shuffled(set(report.people) - authors)]
    digits = max(len(str(len(authors))), 2)
    return {name: f"person-{number:0{digits}}" for number, name in enumerate(names, 1)}


def pseudonymized(report: Report) -> Report:
    disguise = _Disguise(aliases_for(report))
    # Everything is sorted anew, since the order of the real names would tell them too.
    entries = sorted(map(disguise.entry, report.entries), key=lambda it: (it.result.path, it.content))
    return replace(
        report,
        held_out=report.held_out and disguise.held_out(report.held_out),
        entries=tuple(entries),
        claims=tuple(sorted(map(disguise.claim, report.claims), key=most_doubtful_first)),
        warnings=tuple(map(disguise.sentence, report.warnings)),
        people=tuple(sorted(map(disguise.name, report.people))),
        is_pseudonymized=True,
    )


class _Disguise:
    def __init__(self, aliases: dict[str, str]) -> None:
        self._aliases, self._finder = {CROWD: CROWD} | aliases, NameFinder(aliases)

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
        return replace(claim, claimed=claimed, author=author, candidates=candidates, shortlist=shortlist)

    def entry(self, entry: ScannedFile) -> ScannedFile:
        result = self._result(entry.result)
        return ScannedFile(
            result,
            Path(result.path),
            self._finder.in_path(entry.location),
            entry.content,
            known=entry.known,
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
        return Exhibit(
            replaced(exhibit.text, changes), tuple(clues), self._code(exhibit.normal_form), attacked
        )
