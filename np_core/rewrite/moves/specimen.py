"""All that a forger can copy from another author's files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from np_core.cpp.lexer import KEYWORDS, Token, starts_line
from np_core.cpp.parsed import Parsed
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.moves.template import Template
from np_core.system.languages import Language

_Part = TypeVar("_Part")
Place = tuple[str, str, bool]  # the classes of the tokens around a gap, and whether it is in parentheses

_CONDITIONALS = {"if": 1, "ifdef": 1, "ifndef": 1, "endif": -1}


class Specimen(Template, frozen=True):
    texts: tuple[str, ...] = ()
    items: tuple[Node, ...] = ()  # of the root, which recur
    macros: tuple[str, ...] = ()  # whole `#define` lines
    comments: tuple[str, ...] = ()
    gaps: tuple[tuple[Place, str], ...] = ()  # the usual one at each place, without indentation
    indent: str = "    "
    languages: tuple[Language, ...] = (Language.CPP,)


def specimen_of(files: Sequence[Parsed]) -> Specimen:
    shared = Template.shared_by([Template.of(file.tree) for file in files])
    items = {print_tree(item): item for file in files for item in file.tree.items if item.items}
    recurring = _recurring([print_tree(item) for item in file.tree.items if item.items] for file in files)
    comments = _recurring(
        [token.text for token in file.written if token.kind is Kind.COMMENT] for file in files
    )
    gaps = Counter(pair for file in files for pair in _gaps(_code(file.written)))
    indents = Counter(_first_indent(file.written) for file in files)
    return Specimen(
        **{part: getattr(shared, part) for part in Template.__struct_fields__},
        texts=tuple(file.text for file in files),
        items=tuple(items[text] for text in recurring),
        macros=tuple(_recurring(_definitions(file.written) for file in files)),
        comments=tuple(
            comment for comment in comments if comment.endswith("*/") or not comment.endswith(("\\", "??/"))
        ),
        gaps=tuple(dict(pair for pair, _ in reversed(gaps.most_common())).items()),
        indent=indents.most_common(1)[0][0],
        languages=tuple(sorted({file.tree.language for file in files})),
    )


def _recurring(files: Iterable[Iterable[_Part]]) -> list[_Part]:
    """In the order of their first files. With one file, all its parts."""
    each = [dict.fromkeys(parts) for parts in files]
    counts = Counter(part for parts in each for part in parts)
    return [part for part, count in counts.items() if count >= min(2, len(each))]


def lines_of(tokens: Sequence[Token]) -> list[list[Token]]:
    lines: list[list[Token]] = []
    for token in tokens:
        if not lines or starts_line(token):
            lines.append([])
        lines[-1].append(token)
    return lines


def _code(tokens: Sequence[Token]) -> list[Token]:
    lines = (line for line in lines_of(tokens) if line[0].text != "#")
    return [token for line in lines for token in line if token.kind is not Kind.COMMENT]


def _definitions(tokens: Sequence[Token]) -> Iterator[str]:
    """Those outside `#if`."""
    depth = 0
    for line in lines_of(tokens):
        words = [token.text for token in line[:2]]
        depth += _CONDITIONALS.get(words[-1], 0) if words[0] == "#" else 0
        if words == ["#", "define"] and len(line) > 2 and not depth:
            yield "".join(token.gap + token.text for token in line if token.kind is not Kind.COMMENT).strip()


def places(tokens: Sequence[Token]) -> Iterator[Place]:
    """Of the gap before each token but the first."""
    depth = 0
    for before, token in pairwise(tokens):
        depth += (before.text == "(") - (before.text == ")")
        yield _class_of(before), _class_of(token), depth > 0


def _class_of(token: Token) -> str:
    return token.text if token.kind is Kind.PUNCTUATION or token.text in KEYWORDS else "name"


def _gaps(tokens: Sequence[Token]) -> Iterator[tuple[Place, str]]:
    for place, token in zip(places(tokens), tokens[1:], strict=True):
        breaks = "\n" * min(token.gap.count("\n"), 2)
        yield place, breaks or (" " if token.gap else "")


def _first_indent(tokens: Sequence[Token]) -> str:
    gaps = (after.gap for token, after in pairwise(tokens) if token.text == "{" and starts_line(after))
    return next(filter(None, (gap.rpartition("\n")[2] for gap in gaps)), "    ")
