"""The HTML report's cases: all that concerns one person, with every mention of another marked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase

from np_cli.formats.copy_views import CopyView, CopyViews
from np_cli.formats.listings import Run, prose_runs
from np_core.reporting import attack_words, claim_words
from np_core.reporting.named_people import name_finder
from np_core.reporting.names import NameFinder
from np_core.scanning.claims import Check, Claim
from np_core.scanning.exhibits import Span
from np_core.scanning.report import Command, Report, ScannedFile
from np_core.scanning.results import CommitResult

_MOST_SIDE_BY_SIDE = 6  # in a case


class NeutralNames:
    """What one case calls other people and their files on paper. They are numbered as they come up."""

    def __init__(self) -> None:
        self._people: dict[str, int] = {}
        self._files: defaultdict[tuple[str, str | None], dict[str, int]] = defaultdict(dict)

    def person(self, name: str) -> str:
        number = self._people.setdefault(name, len(self._people))
        return f"another student ({ascii_uppercase[number % len(ascii_uppercase)]})"

    def file(self, kind: str, path: str, owner: str | None) -> str:
        files = self._files[kind, owner]
        name = f"{kind} {files.setdefault(path, len(files) + 1)}"
        return name if owner is None else f"{name} of {self.person(owner)}"


@dataclass(frozen=True)
class Case:
    number: int
    claim: Claim | None  # None for a file that no one claims
    files: Sequence[tuple[int, ScannedFile]]  # each with its number in the overview
    copies: Sequence[CopyView]  # the flagged ones
    commits: Sequence[CommitResult]
    neutral: NeutralNames = field(default_factory=NeutralNames)

    @property
    def person(self) -> str | None:
        return self.claim.claimed if self.claim else None

    @property
    def state(self) -> Check | None:
        return claim_words.state(self.claim) if self.claim else None

    @property
    def has_passages(self) -> bool:
        return any(entry.result.passages for _, entry in self.files)

    @property
    def has_contrast(self) -> bool:
        return any(entry.exhibit and entry.exhibit.contrast for _, entry in self.files)

    @property
    def is_disguised(self) -> bool:
        return any(entry.result.possibly_disguised for _, entry in self.files)

    @property
    def is_flagged(self) -> bool:
        return self.state is Check.MISMATCH or self.has_passages or bool(self.copies) or self.is_disguised

    @property
    def shown_copies(self) -> list[CopyView]:
        with_texts = [view for view in self.copies if view.own.text is not None]
        return sorted(with_texts, key=lambda view: -view.copy.share)[:_MOST_SIDE_BY_SIDE]


class Cases:
    def __init__(self, report: Report, copies: CopyViews) -> None:
        self._report = report
        files = defaultdict(list)
        for number, entry in enumerate(report.by_urgency(), 1):
            files[entry.result.claimed or number].append((number, entry))
        claims: dict[str | int, Claim] = {claim.claimed: claim for claim in report.claims}
        found = [
            Case(
                number,
                claims.get(key),
                files[key],
                [view for _, entry in files[key] for view in copies.of_path[entry.result.path]],
                [commit for commit in report.commits if commit.claimed == key],
            )
            for number, key in enumerate([*dict.fromkeys([*files, *claims])], 1)
        ]
        self.all = sorted(found, key=lambda case: (case.state is not Check.MISMATCH, not case.is_flagged))
        self.of_path = {entry.result.path: case for case in found for _, entry in case.files}

    @property
    def results(self) -> list[str]:
        """All that some case has, to filter by."""
        return list(dict.fromkeys(result for case in self.all for result in self.results_of(case)))

    def results_of(self, case: Case) -> list[str]:
        results = []
        if case.claim:
            results.append(case.state or claim_words.NOT_CHECKED)
        elif self._report.command is Command.ROBUSTNESS:
            attacks = (self._report.verdict_attack(entry) for _, entry in case.files)
            results += [attack_words.status(attack.outcome) for attack in attacks if attack]
        elif self._report.model:
            results += ["author named" if entry.result.author else "unknown" for _, entry in case.files]
        if case.has_passages:
            results.append("unlike passage")
        if case.copies:
            results.append("copy")
        if case.is_disguised:
            results.append("possibly disguised")
        return list(dict.fromkeys(results))

    def ids(self, paths: Sequence[str]) -> str:
        """Of the cases that these files belong to, by which a row is filtered."""
        return " ".join(f"case-{self.of_path[path].number}" for path in paths if path in self.of_path)

    def mentions(self, text: str, person: str | None, is_theirs: bool = True) -> list[Span]:
        """Of anyone else, in a source. In another's file, any signature or number is one."""
        return self._finder.others_in(text, person, with_traces=not is_theirs) if person else []

    def prose(self, text: str, person: str | None) -> list[Run]:
        """A path or a sentence."""
        spans = self._finder.others_in_line(text, person) if person else []
        return prose_runs(text, spans)

    @cached_property
    def _finder(self) -> NameFinder:
        return name_finder(self._report)
