"""Questions about a whole tree. A rewrite makes a new tree, and with it a new `Program`."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import count
from typing import Any, TypeVar, cast

from np_core.cpp.tree import ROOTS, Kind, Node, Origin, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import declared_names, name_of, symbol_of

_Fact = TypeVar("_Fact")

_SEARCHES_BEFORE_INDEX = 12


class Program:
    def __init__(self, tree: Node) -> None:
        self.tree = tree
        self.root = Site(tree)
        self._facts: dict[Callable[[Program], Any], Any] = {}
        self._found: dict[tuple[Kind | str, ...], list[Site]] = {}
        self._given_names: set[str] = set()
        self._searches: Counter[Site] = Counter()
        self._indexes: dict[Site, dict[str, list[Site]]] = {}
        self._namesakes: dict[tuple[str, Site], dict[Symbol | None, list[tuple[int, Site]]]] = {}
        self._answers: dict[tuple[Any, ...], Any] = {}

    def find(self, *wanted: Kind | str) -> list[Site]:
        """As `root.find`, but searched once; the list must not be changed."""
        if wanted not in self._found:
            self._found[wanted] = self.root.find(*wanted)
        return self._found[wanted]

    def mentions(self, name: str, scope: Site | None = None) -> list[Site]:
        """As `find`, for one name. A scope that is asked for many is indexed, or long files would crawl."""
        scope = scope or self.root
        self._searches[scope] += 1
        if self._searches[scope] <= _SEARCHES_BEFORE_INDEX:
            return scope.find(name)
        if scope not in self._indexes:
            self._indexes[scope] = {}
            for site in scope.find(Kind.WORD, Kind.DECLARED):
                self._indexes[scope].setdefault(site.node.text, []).append(site)
        return self._indexes[scope].get(name, [])

    def once(self, question: Callable[..., _Fact], node: Node, *arguments: Hashable) -> _Fact:
        """The answer to a question about a subtree that many sites within it would ask."""
        key = (question, node, *arguments)
        if key not in self._answers:
            self._answers[key] = question(node, *arguments)
        return cast(_Fact, self._answers[key])

    def contains(self, *wanted: Kind | str) -> bool:
        return self.once(Node.contains, self.tree, *wanted)

    def fresh_name(self, wish: str) -> str:
        """A name that is neither in the tree nor given out before: `wish`, if need be with a number."""
        names = (f"{wish}{number}" if number > 1 else wish for number in count(1))
        return next(name for name in names if not self.contains(name) and self.claim(name))

    def claim(self, name: str) -> bool:
        """Whether no other edit to this tree has brought in this name."""
        is_new = name not in self._given_names
        self._given_names.add(name)
        return is_new

    def forget_names(self) -> None:
        self._given_names.clear()

    def fact(self, question: Callable[["Program"], _Fact]) -> _Fact:
        """The answer to a rule's own question about the whole tree, worked out once."""
        if question not in self._facts:
            self._facts[question] = question(self)
        return cast(_Fact, self._facts[question])

    @property
    def functions(self) -> list[Site]:
        return self.find(Kind.FUNCTION)

    def functions_named(self, name: str) -> list[Site]:
        return self._functions_by_name.get(name, [])

    @cached_property
    def _functions_by_name(self) -> dict[str, list[Site]]:
        named: dict[str, list[Site]] = {}
        for site in self.functions:
            named.setdefault(name_of(site.node), []).append(site)
        return named

    def declarators_of(self, symbol: Symbol) -> list[Site]:
        """More than one where a rewrite has copied the declaration."""
        names = (site for site in self.mentions(symbol.name) if site.node.kind is Kind.DECLARED)
        return [
            site.parent
            for site in names
            if site.node.symbol is symbol and site.parent.node.kind is Kind.DECLARATOR
        ]

    @cached_property
    def main(self) -> Site | None:
        candidates = self.root.children(Kind.FUNCTION)
        return next(
            (site for site in candidates if name_of(site.node) == "main" and site.node.child(Kind.BLOCK)),
            None,
        )

    @property
    def is_whole(self) -> bool:
        """Whether this file is a program, rather than a part of one that other files can refer to."""
        return self.tree.kind is Kind.SOURCE and self.main is not None

    @property
    def can_read_into_pointer(self) -> bool:
        """C++20 took `>>` for a `char *` away, and kept it only for arrays."""
        return "++2" not in self.tree.type.spelling

    def is_exported(self, site: Site, symbol: Symbol) -> bool:
        """Whether code that is not in the tree may refer to what is declared at this site."""
        if symbol.origin is not Origin.FILE or symbol.used_out_of_sight:
            return True
        if is_local(site) or symbol.role is Role.PARAMETER:
            return False
        return self.tree.kind is Kind.HEADER or (symbol.external_linkage and not self.is_whole)

    def uses(self, declarator: Site) -> list[Site]:
        """Each name in scope that does or may refer to what is declared here.

        The site is the name or member access if there is one, and otherwise the bare token.
        """
        symbol = symbol_of(declarator.node)
        by_symbol = self._mentions_by_symbol(name_of(declarator.node), scope_of(declarator))
        found = []
        for _, site in sorted(entry for meant in {symbol, None} for entry in by_symbol.get(meant, ())):
            token = site.node
            is_member = site.neighbour(-1) in (".", "->")
            may_be = token.symbol is None and symbol and (symbol.role is not Role.VARIABLE or not is_member)
            if token.kind is Kind.WORD and (token.symbol is symbol or may_be):
                named = site.parent.node.kind in (Kind.NAME, Kind.MEMBER) and not site.neighbour(1)
                found.append(site.parent if named and symbol and symbol.role is not Role.ALIAS else site)
        return found

    def _mentions_by_symbol(self, name: str, scope: Site) -> dict[Symbol | None, list[tuple[int, Site]]]:
        """Each with its place in their order. Many classes may have a member of one name."""
        if (name, scope) not in self._namesakes:
            found = self._namesakes[name, scope] = {}
            for place, site in enumerate(self.mentions(name, scope)):
                found.setdefault(site.node.symbol, []).append((place, site))
        return self._namesakes[name, scope]

    def reachable_tokens(self, node: Node) -> list[Node]:
        """The names in a node and in every function of this file that it may call."""
        found: list[Node] = []
        pending, seen = [node], set()
        while pending:
            for token in pending.pop().find(Kind.WORD):
                found.append(token)
                if token.text not in seen:
                    seen.add(token.text)
                    pending += self._bodies.get(token.text, [])
        return found

    @cached_property
    def _bodies(self) -> dict[str, list[Node]]:
        bodies = {name: [site.node for site in sites] for name, sites in self._functions_by_name.items()}
        for site in self.root.find(Kind.LAMBDA):
            bodies.setdefault(name_of(site.parent.node), []).append(site.node)
        return bodies

    def overloads(self, name: str) -> set[Symbol]:
        return self._overloads.get(name, set())

    @cached_property
    def _overloads(self) -> dict[str, set[Symbol]]:
        overloads: dict[str, set[Symbol]] = {}
        for site in self.functions:
            if symbol := symbol_of(site.node):
                overloads.setdefault(symbol.name, set()).add(symbol)
        return overloads

    def std(self, name: str, site: Site) -> tuple[Node, ...]:
        """The tokens that name a part of the standard library at a site."""
        visible = self.is_in_std(site) and not self.declares(name)
        return (*(() if visible else build.tokens("std::")), build.library_token(name, in_std=True))

    def is_in_std(self, site: Site) -> bool:
        """Whether `using namespace std` is in force at a site."""
        return self._using_std is not None and self._using_std < site.top.index

    def std_name(self, name: str, site: Site) -> Node:
        return Node(Kind.NAME, self.std(name, site), build.OBJECT)

    @property
    def opens_std(self) -> bool:
        return self._using_std is not None

    @cached_property
    def _using_std(self) -> int | None:
        texts = ([token.text for token in item.items[:4]] for item in self.tree.items)
        return next(
            (index for index, found in enumerate(texts) if found == ["using", "namespace", "std", ";"]), None
        )

    def declares(self, name: str) -> bool:
        return name in self._declared

    @cached_property
    def _declared(self) -> set[str]:
        return declared_names(self.tree)


def scope_of(declaration: Site) -> Site:
    """The smallest subtree that holds every use of what is declared here."""
    scope = declaration.enclosing(Kind.BLOCK, Kind.HEAD, Kind.LAMBDA, Kind.FUNCTION) or declaration.top.parent
    return scope.parent if scope.node.kind is Kind.HEAD else scope


def is_local(site: Site) -> bool:
    return site.enclosing(Kind.BLOCK) is not None


def is_at_namespace_scope(declaration: Site) -> bool:
    scope = declaration.parent
    return scope.node.kind in ROOTS or scope.parent.node.kind is Kind.NAMESPACE
