"""Questions about a whole tree. A rewrite makes a new tree, and with it a new `Program`."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, TypeVar, cast

from np_core.cpp.tree import ROOTS, Kind, Node, Origin, Role, Symbol, Targets, search_for
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import declared_names, grouped, symbol_of, words_in
from np_core.system.languages import Language

_Fact = TypeVar("_Fact")
_Method = TypeVar("_Method", bound=Callable[..., Any])
Answers = dict[tuple[Callable[..., Any], tuple[Hashable, ...]], Any]  # by question and arguments

CALLABLE = (Role.FUNCTION, Role.METHOD)
_SEARCHES_BEFORE_INDEX = 24


def _remembered(method: _Method) -> _Method:
    return cast(_Method, wraps(method)(lambda program, *arguments: program.fact(method, *arguments)))


class Program:
    """Every answer goes through `fact`, so `asked` holds all that a rule has seen beyond its own site's item.

    An answer that holds a site equals none about another tree.
    """

    def __init__(self, tree: Node) -> None:
        self.kind = tree.kind
        self.language = tree.language
        self.is_c = self.language is Language.C
        self.is_c89 = tree.type.spelling.endswith(("89", "90"))
        self.can_read_into_pointer = "++2" not in tree.type.spelling  # C++20 kept `>>` only for arrays
        self.asked: Answers = {}
        self._root = Site(tree)
        self._facts: Answers = {}
        self._given_names: set[str] = set()
        self._found: dict[tuple[int, Targets], list[Site]] = {}
        self._searches: dict[Site, int] = {}
        self._indexes: dict[Site, dict[str, list[Site]]] = {}

    def fact(self, question: Callable[..., _Fact], *arguments: Hashable) -> _Fact:
        """`question(self, *arguments)`, worked out once. The answer must not be changed."""
        key = question, arguments
        answer: _Fact = self._facts.get(key, self)
        if answer is self:
            asked = self.asked
            self.asked = {}
            try:
                answer = self._facts[key] = question(self, *arguments)
            finally:
                self.asked = asked
        self.asked[key] = answer
        return answer

    def agrees_with(self, answers: Answers) -> bool:
        for key, answer in answers.items():
            if self._facts.get(key, self) is not answer:
                if self.fact(key[0], *key[1]) != answer:
                    return False
                self._facts[key] = answer  # the next item that was told the same need not compare it
        return True

    @property
    def root(self) -> Site:
        self.asked[_root, ()] = self._root
        return self._root

    @property
    def tree(self) -> Node:
        return self.root.node

    def gather(self, question: Callable[[Node], Iterable[_Fact]], *wanted: Kind | str) -> list[_Fact]:
        """The answers, in order, about each item of the root that may hold something wanted."""
        search = search_for(wanted)
        answers: list[_Fact] = []
        for item in self.tree.items:
            if search.may_find_in(item):
                answers += item.fact(question)
        return answers

    @_remembered
    def find(self, *wanted: Kind | str) -> list[Site]:
        return [site for place in self.places(wanted) for site in self.find_in(place, wanted)]

    def places(self, wanted: Targets) -> list[int]:
        """The items of the root that may hold something wanted."""
        search = search_for(wanted)
        tree = self.tree
        if not search.may_find_in(tree):
            return []
        return [place for place, item in enumerate(tree.items) if search.may_find_in(item)]

    def find_in(self, place: int, wanted: Targets) -> list[Site]:
        """The part of `find` that lies in one item of the root."""
        if (found := self._found.get((place, wanted))) is None:
            found = self._found[place, wanted] = self._root.item(place).find(*wanted)
        return found

    @_remembered
    def contains(self, *wanted: Kind | str) -> bool:
        return self.tree.contains(*wanted)

    def mentions(self, name: str, scope: Site | None = None) -> list[Site]:
        """As `find`, for one name. A scope that is asked for many is indexed, or long files would crawl."""
        scope = self.root if scope is None or scope.is_root else scope
        searches = self._searches[scope] = self._searches.get(scope, 0) + 1
        if searches <= _SEARCHES_BEFORE_INDEX:
            return scope.find(name)
        if scope not in self._indexes:
            self._indexes[scope] = grouped(
                (site.node.text, site) for site in scope.find(Kind.WORD, Kind.DECLARED)
            )
        return self._indexes[scope].get(name, [])

    def fresh_name(self, wish: str) -> str:
        """A name that is neither in the tree nor given out before: `wish`, if need be with a number."""
        name = wish
        number = 1
        while self.contains(name) or not self.claim(name):
            number += 1
            name = f"{wish}{number}"
        return name

    def claim(self, name: str) -> bool:
        """Whether no other edit to this tree has brought in this name."""
        is_new = name not in self._given_names
        self._given_names.add(name)
        return is_new

    def forget_names(self) -> None:
        self._given_names.clear()

    @property
    def functions(self) -> list[tuple[Symbol, Node]]:
        return self.gather(_functions_in, Kind.FUNCTION)

    def functions_named(self, name: str) -> list[Site]:
        return self.fact(_functions_by_name).get(name, [])

    @property
    @_remembered
    def main(self) -> Site | None:
        functions = (
            site for site in map(self.root.item, self.places(("main",))) if site.node.kind is Kind.FUNCTION
        )
        return next(
            (
                function
                for function in functions
                if function.node.name == "main" and function.node.child(Kind.BLOCK)
            ),
            None,
        )

    @property
    @_remembered
    def is_whole(self) -> bool:
        """Whether this file is a program, rather than a part of one that other files can refer to."""
        if self.kind is not Kind.SOURCE or self.main is None:
            return False
        # Beside a `main` that does nothing, the functions are there for a grader's tests to call.
        return not (_does_nothing(self.main.node) and len(self.functions) > 1)

    def is_exported(self, site: Site, symbol: Symbol) -> bool:
        """Whether code that is not in the tree may refer to what is declared at this site."""
        if symbol.origin is not Origin.FILE or symbol.used_out_of_sight:
            return True
        if is_local(site) or symbol.role is Role.PARAMETER:
            return False
        return self.kind is Kind.HEADER or (symbol.external_linkage and not self.is_whole)

    def reachable_tokens(self, node: Node) -> list[Node]:
        """The names in a node and in every function of this file that it may call."""
        found: list[Node] = []
        bodies = self.fact(_bodies)
        pending = [node]
        seen = set()
        while pending:
            for token in pending.pop().fact(words_in):
                found.append(token)
                if token.text not in seen:
                    seen.add(token.text)
                    pending += bodies.get(token.text, [])
        return found

    def overloads(self, name: str) -> set[Symbol]:
        """The file's functions of this name, if it is the name of more than one."""
        return self.fact(_overloads_of, name) if name in self.fact(_shared_names) else set()

    def is_in_std(self, site: Site) -> bool:
        """Whether `using namespace std` is in force at a site."""
        return self.fact(_is_in_std, site.top.node)

    @property
    def opens_std(self) -> bool:
        return self.fact(_before_using_std) is not None

    @_remembered
    def declares(self, name: str) -> bool:
        return any(name in self.tree.items[place].fact(declared_names) for place in self.places((name,)))


def _root(program: Program) -> Site:
    return program.root


def _does_nothing(function: Node) -> bool:
    statements = function.body.statements
    return all(
        [token.text for token in statement.tokens()] in ([";"], ["return", "0", ";"])
        for statement in statements
    )


def _functions_in(item: Node) -> list[tuple[Symbol, Node]]:
    return [(symbol, function) for function in item.find(Kind.FUNCTION) if (symbol := symbol_of(function))]


def _functions_by_name(program: Program) -> dict[str, list[Site]]:
    return grouped((site.node.name, site) for site in program.find(Kind.FUNCTION))


def _bodies(program: Program) -> dict[str, list[Node]]:
    lambdas = [(site.around.name, site.node) for site in program.find(Kind.LAMBDA)]
    return grouped([(function.name, function) for _, function in program.functions] + lambdas)


def _overloads(program: Program) -> dict[str, list[Symbol]]:
    return grouped((symbol.name, symbol) for symbol, _ in program.functions)


def _overloads_of(program: Program, name: str) -> set[Symbol]:
    return set(program.fact(_overloads).get(name, ()))


def _shared_names(program: Program) -> set[str]:
    counts = Counter([symbol.name for symbol in set(program.gather(_callables_in, Kind.WORD, Kind.DECLARED))])
    return {name for name, count in counts.items() if count > 1}


def _callables_in(item: Node) -> set[Symbol]:
    symbols = {token.symbol for token in item.fact(words_in)}
    mentioned = {
        symbol for symbol in symbols if symbol and symbol.role in CALLABLE and symbol.origin is Origin.FILE
    }
    return mentioned.union(symbol for symbol, _ in item.fact(_functions_in))


def _before_using_std(program: Program) -> set[Node] | None:
    items = program.tree.items
    for index, item in enumerate(items):
        if [token.text for token in item.items[:4]] == ["using", "namespace", "std", ";"]:
            return set(items[: index + 1])
    return None


def _is_in_std(program: Program, item: Node) -> bool:
    before = program.fact(_before_using_std)
    return before is not None and item not in before


def scope_of(declaration: Site) -> Site:
    """The smallest subtree that holds every use of what is declared here."""
    scope = declaration.enclosing(Kind.BLOCK, Kind.HEAD, Kind.LAMBDA, Kind.FUNCTION) or declaration.top.parent
    return scope.parent if scope.node.kind is Kind.HEAD else scope


def is_local(site: Site) -> bool:
    return site.enclosing(Kind.BLOCK) is not None


def is_at_namespace_scope(declaration: Site) -> bool:
    scope = declaration.parent
    return scope.node.kind in ROOTS or scope.around.kind is Kind.NAMESPACE


def stands_alone(tree: Node) -> bool:
    """Whether no other file of the project is read with this one."""
    has_own_headers = any(line.text.startswith('#include "') for line in tree.children(Kind.DIRECTIVE))
    return tree.kind is Kind.SOURCE and not has_own_headers
