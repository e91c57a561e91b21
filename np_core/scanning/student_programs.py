"""Which of a student's files make one program."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from np_core.analysis.analyser import Source
from np_core.corpus.class_list import is_task
from np_core.cpp.bodies import has_main
from np_core.system.languages import is_header
from np_core.system.text import decode

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)


def programs(sources: Sequence[Source]) -> list[list[int]]:
    """Each file with `main` starts one. Any other joins the one that uses it, or else the nearest."""
    by_task = defaultdict(list)
    for number, source in enumerate(sources):
        by_task[tuple(filter(is_task, source.shown.parts[:-1]))].append(number)
    found = []
    for numbers in by_task.values():
        mains = [number for number in numbers if has_main(sources[number].content or b"")]
        if len(mains) < 2:
            found.append(numbers)
            continue
        used = {
            main: _used_by(main, [other for other in numbers if other not in mains], sources)
            for main in mains
        }
        groups = {main: [main] for main in mains}
        for number in (other for other in numbers if other not in mains):
            nearness = {
                main: (number in used[main], _shared(sources[main].shown, sources[number].shown))
                for main in mains
            }
            groups[max(mains, key=nearness.__getitem__)].append(number)
        found += map(sorted, groups.values())
    return found


def _used_by(main: int, others: Sequence[int], sources: Sequence[Source]) -> set[int]:
    """The files that it includes, and the sources that share a header's name."""
    used = set[int]()
    waiting = [main]
    while waiting:
        source = sources[waiting.pop()]
        stems = {Path(name).stem for name in _INCLUDE.findall(decode(source.content or b""))}
        stems |= {source.path.stem} if is_header(source.path) else set()
        new = {number for number in others if sources[number].path.stem in stems} - used
        used = used | new
        waiting = [*waiting, *new]
    return used


def _shared(path: Path, other: Path) -> int:
    return sum(path.is_relative_to(folder) for folder in other.parents)
