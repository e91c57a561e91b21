"""Gives variables and functions other names, where every use is in sight."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from np_core.cpp.blind_spots import MENTIONED
from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node, Origin, Role, Symbol
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, Patch, Refusal
from np_core.habits.name_words import in_style, style_of
from np_core.rewrite.edits.renaming import MEMBER_ACCESS
from np_core.rewrite.moves.free_names import is_free
from np_core.rewrite.queries.library_names import FOUND_BY_ARGUMENT
from np_core.rewrite.queries.program import Program, is_local
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import VARIABLES, grouped

Choices = Callable[[Symbol, Site], Sequence[str]]
_ScopedName = tuple[tuple[int, ...], str]

_NOT_CHOSEN = KEYWORDS | {"main", "~"}
_DIGITS = "0123456789"
_DATA = (*VARIABLES, Role.FIELD)


def declarations(program: Program) -> dict[Symbol, Site]:
    found: dict[Symbol, Site] = {}
    for site in program.find(Kind.DECLARED):
        symbol = site.node.symbol
        if symbol and symbol.origin is Origin.FILE and site.node.text not in _NOT_CHOSEN:
            found.setdefault(symbol, site)
    return found


def is_own(symbol: Symbol, site: Site) -> bool:
    """Whether nothing outside one function can name it."""
    is_inside = symbol.role is Role.PARAMETER or (symbol.role is Role.VARIABLE and is_local(site))
    return is_inside and not symbol.external_linkage


def sort_of(symbol: Symbol, site: Site) -> str | None:
    if symbol.role in (Role.FUNCTION, Role.METHOD):
        return "function"
    if symbol.role is Role.VARIABLE and site.parent.parent.node.specifiers.has("const", "constexpr"):
        return "constant"
    return "variable" if symbol.role in _DATA else None


def _new_names(_: Program) -> dict[_ScopedName, _ScopedName]:
    """With the name that each is promised to. All the fixes to one version of a file share them."""
    return {}


@dataclass(frozen=True)
class _Group:
    """The namesakes of one function, or of the file's scope. They get one name, so each keeps its binding."""

    scope: Site
    name: str
    members: list[tuple[Symbol, Site]]


class Renamer:
    """With `is_thorough`, it also renames what is declared outside functions."""

    def __init__(self, draft: Draft, is_thorough: bool = False) -> None:
        self._draft = draft
        self._is_thorough = is_thorough
        self._declared = draft.program.fact(declarations)
        self._scopes: dict[tuple[int, ...], Site] = {}
        keyed = (
            ((self._scope_of(*declared), declared[0].name), declared) for declared in self._declared.items()
        )
        self._groups = [_Group(self._scopes[path], name, its) for (path, name), its in grouped(keyed).items()]
        self._outer_names = {group.name for group in self._groups if group.scope.is_root}
        self._outer_names |= {line.operand for line in draft.directives if line.name == "define"}
        self._given = draft.program.fact(_new_names)

    def each(self, choices: Choices) -> Iterator[Patch | Refusal]:
        for group in self._groups:
            if not (candidates := [new for member in group.members for new in choices(*member)]):
                continue
            if reason := self._why_it_stays(group) or self._why_not_alone(group):
                yield Refusal(group.name, reason)
            elif new := next((new for new in candidates if self._claim(new, group)), None):
                name = f"{group.name} in {group.scope.node.name}"
                yield Patch(name, self._changes(group, new), shown=f"{group.name} to {new}")

    def restyled(self, sort: str, old_style: str, new_style: str) -> Iterator[Patch | Refusal]:
        """All of them or none, since a file with half its names restyled is worse than either."""
        groups = [
            group
            for group in self._groups
            if group.name != "_"
            and style_of(group.name) == old_style
            and any(sort_of(*member) == sort for member in group.members)
        ]
        foreign = (symbol for symbol in self._draft.tokens_by_symbol if symbol.origin is Origin.PROJECT)
        kept = [
            symbol.name for symbol in foreign if style_of(symbol.name) == old_style and symbol.role in _DATA
        ]
        if groups and self._draft.blind_spots.may_bring_macros:
            yield Refusal("", "a header of another build may have a macro with the new name")
            return
        changes = []
        shown = dict[str, None]()
        for group in groups:
            new = in_style(group.name, new_style)
            if new and not self._why_it_stays(group) and self._claim(new, group):
                changes += self._changes(group, new)
                shown[f"{group.name} to {new}"] = None
            elif len(group.name) > 1:  # `N` beside `n` is no mixture of styles
                kept.append(group.name)
        if groups and kept:
            yield Refusal("", f"{kept[0]} must keep its name, and the others stay like it")
        elif changes:
            yield Patch(old_style, changes, shown=", ".join(shown))

    def _scope_of(self, symbol: Symbol, site: Site) -> tuple[int, ...]:
        functions = [outer for outer in site.lineage() if outer.node.kind in (Kind.FUNCTION, Kind.LAMBDA)]
        scope = functions[-1] if functions and is_own(symbol, site) else self._draft.program.root
        self._scopes.setdefault(scope.path, scope)
        return scope.path

    def _uses(self, group: _Group) -> list[Site]:
        symbols = {symbol for symbol, _ in group.members}
        sites = self._draft.program.mentions(group.name, group.scope)
        return [site for site in sites if site.node.symbol in symbols]

    def _changes(self, group: _Group, new: str) -> list[Change]:
        return [Change(*site.node.span, new) for site in self._uses(group) if site.node.span]

    def _span(self, scope: Site) -> tuple[int, int]:
        return (0, len(self._draft.text)) if scope.is_root else scope.node.fact(Node.source_span) or (0, 0)

    def _pinned(self, scope: Site) -> frozenset[str]:
        blind = self._draft.blind_spots
        return blind.words if scope.is_root else blind.words_within(self._span(scope))

    def _why_it_stays(self, group: _Group) -> str | None:
        draft = self._draft
        (start, end) = self._span(group.scope)
        if reason := self._why_shared(group) if group.scope.is_root else self._why_seen_outside(group):
            return reason
        if draft.place.reader:
            return f"{draft.place.reader} may read this file as text"
        if group.name in self._pinned(group.scope):
            return MENTIONED
        sites = draft.program.mentions(group.name, group.scope)
        is_out_of_sight = (
            any(symbol.used_out_of_sight for symbol, _ in group.members)
            or any(site.node.symbol is None and site.neighbour(-1) not in MEMBER_ACCESS for site in sites)
            or not all(draft.is_written(site.node) for site in self._uses(group))
            or any(start <= token.start < end for token in draft.unseen_mentions(group.name))
        )
        if is_out_of_sight:
            return "a macro or a template may use it"
        word = re.compile(rf"\b{re.escape(group.name)}\b")
        earlier = max((token.end for token in draft.code if token.end <= start), default=0)
        comments = (comment.text for comment in draft.comments if earlier <= comment.start < end)
        return "a comment mentions it" if any(map(word.search, comments)) else None

    def _why_shared(self, group: _Group) -> str | None:
        draft = self._draft
        for symbol, site in group.members:
            if symbol.role not in (Role.VARIABLE, Role.FUNCTION) or site.enclosing(
                Kind.RECORD, Kind.FUNCTION
            ) not in (None, site.parent):
                return "the names of types and members are not changed"
            if not self._is_thorough or (symbol.external_linkage and draft.may_be_linked(symbol.name)):
                return "another file may link to it"
        others = (mention.node.symbol for mention in draft.program.mentions(group.name))
        is_the_librarys = any(
            other and other.origin is not Origin.FILE and other.role is Role.FUNCTION for other in others
        )
        if is_the_librarys or group.name in FOUND_BY_ARGUMENT:
            return "the library has this name too"
        return draft.blind_spots.fixes_file_scope

    def _why_seen_outside(self, group: _Group) -> str | None:
        function = group.scope.node
        draft = self._draft
        # Documentation and bindings go by a parameter's name, and a static variable has a symbol.
        if draft.blind_spots.is_shared and any(
            symbol.role is Role.PARAMETER or site.parent.around.specifiers.has("static")
            for symbol, site in group.members
        ):
            return draft.blind_spots.is_shared
        if self._is_thorough or all(symbol.role is not Role.PARAMETER for symbol, _ in group.members):
            return None
        namesakes = draft.program.functions_named(function.name)
        is_declared = any(not namesake.node.child(Kind.BLOCK) for namesake in namesakes)
        is_in_header = {group.name, function.name} <= draft.place.headers.words
        return "its function is declared twice" if is_declared or is_in_header else None

    def _why_not_alone(self, group: _Group) -> str | None:
        stem = group.name.rstrip(_DIGITS)
        family = {
            other.name
            for other in self._groups
            if other.scope is group.scope and other.name.rstrip(_DIGITS) == stem
        }
        return "it is one of a numbered family" if len(family) > 1 and stem != group.name else None

    def _claim(self, new: str, group: _Group) -> bool:
        """A local may not shadow what lies further out, and no name may be one that is out of sight."""
        scope = group.scope
        draft = self._draft
        own = (group.scope.path, group.name)
        if scope.is_root:
            is_external = any(symbol.external_linkage for symbol, _ in group.members)
            is_taken = new in draft.mentions or any(
                name == new and owner != own for (_, name), owner in self._given.items()
            )
            is_taken |= is_external and draft.may_be_linked(new)
        else:
            start, end = self._span(scope)
            is_taken = new in self._outer_names or any(
                self._given.get((path, new), own) != own for path in ((), scope.path)
            )
            is_taken |= any(start <= token.start < end for token in draft.unseen_mentions(new))
        if is_taken or new in self._pinned(scope) or not is_free(new, scope):
            return False
        self._given[scope.path, new] = own
        return True
