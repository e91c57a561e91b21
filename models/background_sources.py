"""Reads the people of the background: contestants, students, lone programmers and projects' teams."""

import csv
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks import ai_soco
from benchmarks.course_files import honest_files
from benchmarks.personal_projects import listed_files
from benchmarks.repositories import sampled_corpus
from np_core import Settings
from np_core.analysis.analyser import Analysis, Source, Wanted, analyse
from np_core.corpus.samples import Sample
from np_core.features.fingerprints import fingerprint
from np_core.features.ngrams import MIN_SHINGLES
from np_core.model.background.experience import Strangers
from np_core.rewrite.forms import Form
from np_core.system import git
from np_core.system.files import find_sources
from np_core.system.languages import Language, is_header

FILES_EACH = 10  # so that no one's habits become the crowd's

_COURSES = ("A2017", "B2017")
_PEOPLE = Path(__file__).with_name("background_people.csv")
_REPOSITORIES = Path(__file__).with_name("background_repositories.csv")


@dataclass(frozen=True)
class Listed:
    """A file that is not analysed yet."""

    source: Source
    author: str
    subject: str  # its homework or personal project; any other file is a subject by itself
    task: str = ""  # which others solved too


@dataclass(frozen=True)
class File:
    analysis: Analysis
    subject: str
    task: str


@dataclass(frozen=True)
class Community:
    """A contest site, a course, a project's team, or programmers who have nothing to do with each other."""

    name: str
    strangers: Strangers  # what its people are to each other
    people: dict[str, list[File]]

    @property
    def files(self) -> list[File]:
        return [file for files in self.people.values() for file in files]


def in_language(communities: Sequence[Community], language: Language) -> list[Community]:
    found = []
    for community in communities:
        everyone = community.people.items()
        people = {name: [it for it in files if it.analysis.language is language] for name, files in everyone}
        found.append(replace(community, people={name: files for name, files in people.items() if files}))
    return [community for community in found if community.people]


def read_communities(soco: Path, courses: Path, clones: Path) -> Iterator[Community]:
    for course in _COURSES:
        yield _community(course, Strangers.CLASSMATES, _coursework(courses / course))
    yield _community("AI-SOCO", Strangers.CONTESTANTS, _contest_programs(soco))
    with _REPOSITORIES.open(newline="") as table:
        for row in csv.DictReader(table):
            yield _repository(clones / row["repository"], row)
    yield _community("personal projects", Strangers.OTHER_PROJECTS, _personal_projects(clones))


def _coursework(course: Path) -> list[Listed]:
    return [
        Listed(Source(path.resolve(), content), f"{course.name} {path.stem}", path.parts[-3], path.parts[-2])
        for path, content in honest_files(course).items()
    ]


def _contest_programs(soco: Path) -> list[Listed]:
    in_cpp = ai_soco.corpus_of(soco, ai_soco.IN_BACKGROUND, FILES_EACH)
    in_c = ai_soco.corpus_in_c(soco, ai_soco.IN_BACKGROUND, FILES_EACH)
    return [_listed(sample) for sample in (*in_cpp.samples, *in_c.samples)]


def _personal_projects(clones: Path) -> list[Listed]:
    files = listed_files(_PEOPLE, clones)
    return [Listed(Source(file.path, file.content), file.owner, file.project) for file in files]


def _repository(root: Path, row: dict[str, str]) -> Community:
    if git.head_commit(root) != row["commit"]:
        raise SystemExit(f"Check out {row['commit']} in {root}.")
    strangers, language = Strangers(row["use"]), Language.C if row["language"] == "c" else Language.CPP
    programs = None
    if strangers is Strangers.CONTESTANTS:
        sources = find_sources([root.resolve()])
        programs = {path for path in sources if Language.of_name(path) is language and not is_header(path)}
    corpus, settings = sampled_corpus(root, programs)
    by_author = defaultdict(list)
    for sample in random.Random(0).sample(corpus.samples, len(corpus.samples)):
        by_author[sample.author].append(_listed(sample))
    listed = [file for files in by_author.values() for file in files[:FILES_EACH]]
    return _community(row["repository"], strangers, listed, settings)


def _listed(sample: Sample) -> Listed:
    return Listed(Source(sample.path, sample.content), sample.author, sample.name)


def _community(
    name: str, strangers: Strangers, listed: Sequence[Listed], settings: Settings | None = None
) -> Community:
    """Keeps one of a person's copies, and in a course none that a classmate has too, whoever wrote it."""
    sources = [file.source for file in listed]
    analyses = analyse(sources, Wanted(tuple(Form), habits=True), settings or Settings())
    usable = [pair for pair in zip(listed, analyses, strict=True) if _is_usable(pair[1], strangers)]
    shingles = [analysis.shingles for _, analysis in usable]
    _, groups = fingerprint(shingles, [file.author for file, _ in usable])
    first_copies: dict[tuple[str, int], File] = {}
    for group, (file, analysis) in zip(groups.tolist(), usable, strict=True):
        first_copies.setdefault((file.author, group), File(analysis, file.subject, file.task))
    holders = Counter(group for _, group in first_copies)
    people = defaultdict(list)
    for (author, group), kept in first_copies.items():
        if holders[group] == 1 or strangers is not Strangers.CLASSMATES:
            people[author].append(kept)
    print(f"{name}: {len(people)} authors, {sum(map(len, people.values()))} files", flush=True)
    return Community(name, strangers, dict(people))


def _is_usable(analysis: Analysis, strangers: Strangers) -> bool:
    if len(analysis.features) < len(Form) or len(analysis.shingles) < MIN_SHINGLES:
        return False
    # A contest's program that has errors as C is C++.
    is_guessed = strangers is Strangers.CONTESTANTS and analysis.language is Language.C
    return not (is_guessed and analysis.reason)
