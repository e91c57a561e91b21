"""What a scan's reader must look at, the gravest first, with equal causes together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from np_core.analysis.analyser import Status
from np_core.model.commits.committers import LEAST_LINES
from np_core.reporting import attack_words, claim_words, disclosure_words, history_words, words
from np_core.reporting.gates import concerns, mismatch_count
from np_core.scanning.claims import Check, Claim
from np_core.scanning.report import Command, Concern, Report
from np_core.scanning.results import Copy, FileResult, only_together
from np_core.system.text import counted, listed

_STATES = {
    Check.MISMATCH: "with a mismatch",
    Check.INCONCLUSIVE: "inconclusive",
    Check.CONSISTENT: "consistent",
    None: claim_words.NOT_CHECKED,
}
_MOST_ITEMS = 25
_MOST_CAUSES = 8
_MOST_SMALL_COMMITS = 2  # that are listed one by one
_PLACE_AND_REST = re.compile(r"^(?:line \d+|.*?:\d+): | \(and \d+ more errors?\)$")
_FOR_HEADERS = "Name the compile database with -p, or the header's folder with --extra-arg=-I."


@dataclass(frozen=True)
class Section:
    title: str
    meaning: str
    items: Sequence[str]
    is_flag: bool = True


def summary(report: Report) -> str:
    return " ".join(summary_lines(report))


def summary_lines(report: Report) -> list[str]:
    if report.command is Command.ROBUSTNESS and report.entries:
        return [attack_words.summary(report)]
    files = [entry.result for entry in report.entries]
    if not files and not report.commits and not report.claims:
        return ["There is no file to check."]
    return [
        *filter(None, [disclosure_words.summary(report), _flags(report), _checks(report), _statuses(files)])
    ]


def useless_model(report: Report) -> str | None:
    """To be said before anything else."""
    model = report.commit_model or report.model
    if model is None or not model.names_no_one:
        return report.weakness
    if report.commit_model:
        return f"{words.USELESS_MODEL} Code that is foreign to the project still shows."
    if report.command is Command.ROBUSTNESS and all(entry.new_lines is None for entry in report.entries):
        return f"{words.NO_NAMES} With --since or --staged, a change's link to its committer is attacked."
    return words.NO_NAMES


def _flags(report: Report) -> str:
    files = [entry.result for entry in report.entries]
    mismatches = mismatch_count(report, with_known=True)
    pairs = len(_outside_groups(report))
    passages = sum(bool(file.passages) for file in files)
    disguised = len(_disguised(report))
    exposed = sum(Concern.EXPOSED in concerns(report, entry) for entry in report.entries)
    together = len(only_together(report.commits, report.claims))
    mismatches = mismatches - together
    doubted = sum(commit.is_doubted for commit in report.commits)
    flags = {
        counted(mismatches, "mismatch", "mismatches"): mismatches,
        f"{counted(together, 'author')} whose commits together are a mismatch": together,
        f"{counted(doubted, 'change')} in doubt": doubted,
        f"{counted(passages, 'file')} with an unlike passage": passages,
        f"{counted(len(report.groups), 'group')} of copies": report.groups,
        counted(pairs, "copy", "copies"): pairs,
        f"{disguised:,} possibly disguised": disguised,
        f"{counted(exposed, 'file')} too exposed": exposed,
    }
    if found := ", ".join(flag for flag, applies in flags.items() if applies):
        return f"To look at: {found}."
    is_sure = (
        report.is_class
        and not report.shared_files
        and sum(file.status is not Status.SKIPPED for file in files) > 1
    )
    return "No copy was found." if report.seeks_copies and is_sure else ""


def _checks(report: Report) -> str:
    if report.commit_model:
        states = [commit.check if commit.is_tested else None for commit in report.commits]
        start = f"{counted(len(states), 'change')} adding code"
        return _tally(start, states) if states else "No commit adds code."
    if report.is_class:
        loose = sum(
            entry.result.claimed is None and entry.result.status is not Status.SKIPPED
            for entry in report.entries
        )
        tally = _tally(counted(len(report.claims), "student"), [*map(claim_words.state, report.claims)])
        return f"{tally} No student was found for {counted(loose, 'file')}." if loose else tally
    files = [entry.result for entry in report.entries if entry.result.check]
    states = [file.check if file.claimed_probability is not None else None for file in files]
    return _tally("Against their owners by blame", states) if any(states) else ""


def _tally(start: str, states: Sequence[Check | None]) -> str:
    counts = Counter(states)
    tally = ", ".join(f"{counts[state]:,} {name}" for state, name in _STATES.items() if counts[state])
    return f"{start}: {tally}."


def _statuses(files: Sequence[FileResult]) -> str:
    counts = Counter(file.status for file in files)
    names = {
        Status.OK: "analysed in full",
        Status.PARTIAL: "analysed in part",
        Status.SKIPPED: "skipped",
    }
    tally = ", ".join(f"{counts[status]:,} {name}" for status, name in names.items() if counts[status])
    return f"{counted(len(files), 'file')}: {tally}." if files else ""


def sections(report: Report) -> list[Section]:
    files = [entry.result for entry in report.by_urgency()]
    most = None if report.lists_all else _MOST_ITEMS
    passages = [
        f"{claim_words.subject(file)}: {claim_words.lines_of(file.passages)}"
        for file in files
        if file.passages
    ]
    copies = [*map(claim_words.group, report.groups), *map(claim_words.copy, _outside_groups(report))]
    unflagged = [claim_words.copy(copy) for copy in report.copies if not copy.is_flagged]
    mismatch = claim_words.ADDED_MISMATCH if report.commit_model else claim_words.MISMATCH
    found = [
        *_of_history(report),
        Section("Mismatches", mismatch, _mismatches(report)),
        Section("Unlike passages", claim_words.PASSAGE, passages),
        Section("Copies", claim_words.COPY, _cut(copies, most)),
        Section("Handed in by many", claim_words.SHARED, report.shared_files),
        Section(
            "In doubt", "", [claim_words.commit(commit) for commit in report.commits if commit.is_doubted]
        ),
        Section("Possibly disguised", claim_words.DISGUISED, _cut(_disguised(report), most)),
        Section("Also alike", claim_words.UNFLAGGED, _cut(unflagged, most), is_flag=False),
        *(
            _of_commits(report)
            if report.commit_model
            else _of_students(report.claims)
            if report.is_class
            else ()
        ),
        _not_analysed(_with_gaps(report, files), None if report.lists_all else _MOST_CAUSES),
    ]
    return [section for section in found if section.items]


def _of_history(report: Report) -> list[Section]:
    if report.history is None:
        return []
    most = None if report.lists_all else _MOST_CAUSES
    regulars = report.history.regulars
    shown = [regular for rank, regular in enumerate(regulars) if not most or rank < most or regular.is_user]
    lines = [history_words.regular(regular) for regular in shown]
    if len(shown) < len(regulars):
        lines.append(words.more_with_all(len(regulars) - len(shown)))
    foreign = [history_words.foreign(commit) for commit in report.history.foreign]
    return [
        Section("Who can be told apart", history_words.REGULARS, lines, is_flag=False),
        Section("Foreign code", history_words.FOREIGN, _cut(foreign, most), is_flag=False),
        Section("Your exposure", history_words.OWN, history_words.own_exposure(report), is_flag=False),
    ]


def _outside_groups(report: Report) -> list[Copy]:
    grouped = {path for group in report.groups for path in group.paths}
    return [copy for copy in report.flagged_copies if not grouped.issuperset(copy.paths)]


def _cut(items: Sequence[str], most: int | None) -> list[str]:
    more = len(items) - len(items[:most])
    return [*items[:most], words.more_with_all(more)] if more else [*items]


def _once_each(report: Report, concern: Concern) -> Iterable[FileResult]:
    """One file stands for its program."""
    units: dict[object, FileResult] = {}
    for entry in report.by_urgency():
        if concern in concerns(report, entry):
            units.setdefault(entry.judged_as if entry.result.judged_with else id(entry), entry.result)
    return units.values()


def _disguised(report: Report) -> list[str]:
    return [*map(claim_words.subject, _once_each(report, Concern.DISGUISED))]


def _mismatches(report: Report) -> list[str]:
    if report.commit_model:
        together = sorted(only_together(report.commits, report.claims))
        commits = [claim_words.commit(commit) for commit in report.commits if commit.check is Check.MISMATCH]
        return [*commits, *(f"{person}: their commits taken together" for person in together)]
    return [
        f"#{file.rank} {claim_words.subject(file)}: {claim_words.misfit(file)}"
        for file in _once_each(report, Concern.MISMATCH)
    ]


def _of_students(claims: Sequence[Claim]) -> list[Section]:
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    by_state: defaultdict[Check | None, list[str]] = defaultdict(list)
    for claim in claims:
        (by_reason[claim.reason] if claim.reason else by_state[claim_words.state(claim)]).append(
            claim.claimed
        )
    unchecked = [f"{listed(sorted(names), len(names))}: {reason}" for reason, names in by_reason.items()]
    meanings = {Check.INCONCLUSIVE: claim_words.INCONCLUSIVE, Check.CONSISTENT: claim_words.CONSISTENT}
    return [
        Section("Not checked", "Nothing is known of their style.", unchecked, is_flag=False),
        *(
            Section(
                check.capitalize(), meaning, [listed(sorted(by_state[check]), len(claims))], is_flag=False
            )
            for check, meaning in meanings.items()
            if by_state[check]
        ),
    ]


def _of_commits(report: Report) -> list[Section]:
    calm = [
        commit for commit in report.commits if commit.check is not Check.MISMATCH and not commit.is_doubted
    ]
    small = [commit for commit in calm if commit.lines < LEAST_LINES and not commit.passed_over]
    if report.lists_all or len(small) <= _MOST_SMALL_COMMITS:
        small = []
    others = [claim_words.commit(commit) for commit in calm if commit not in small]
    others = _cut(others, None if report.lists_all else _MOST_ITEMS)
    if small:
        others.append(
            f"{len(small):,} changes add fewer than {LEAST_LINES} new lines each, and are not checked"
        )
    people = Counter(commit.claimed for commit in report.commits)
    authors = [
        f"{claim.claimed}: {f'not checked, since {claim.reason}' if claim.reason else claim.check}"
        for claim in report.claims
        if people[claim.claimed] > 1 and not claim.mismatch  # which is listed above, and is not outweighed
    ]
    return [
        Section("Each author's commits together", "", authors, is_flag=False),
        Section("Other changes" if len(calm) < len(report.commits) else "Changes", "", others, is_flag=False),
    ]


def _with_gaps(report: Report, files: Sequence[FileResult]) -> Sequence[FileResult]:
    """The check of a commit goes by the text, so a file that parses only in part costs it nothing."""
    if report.commit_model and report.checks_others:
        return [file for file in files if file.status is Status.SKIPPED]
    return files


def _not_analysed(files: Sequence[FileResult], most: int | None) -> Section:
    by_cause = defaultdict(list)
    for file in files:
        if file.reason:
            by_cause[file.status, _PLACE_AND_REST.sub("", file.reason)].append(file)
    items = [
        f"{counted(len(same), 'file')} {'are' if len(same) > 1 else 'is'} {status}: {cause} "
        f"({listed([result.path for result in same], 2 if most else len(same))})"
        if len(same) > 1
        else words.problem(same[0])
        for (status, cause), same in sorted(
            by_cause.items(), key=lambda group: (group[0][0] is Status.PARTIAL, -len(group[1]))
        )
    ]
    lacks_headers = any("file not found" in cause for status, cause in by_cause if status is Status.PARTIAL)
    cure = _FOR_HEADERS if lacks_headers else ""
    return Section("Not analysed in full", cure, _cut(items, most), is_flag=False)
