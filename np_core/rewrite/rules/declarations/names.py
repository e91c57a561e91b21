"""Names everything that a file declares by its role and its place in the order: `global1`, `local2`.

A name stays if the language, the library or a header's macro looks it up.
"""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node, Origin, Role, Symbol
from np_core.rewrite.edits.renaming import MEMBER_ACCESS, map_names, named_as
from np_core.rewrite.queries.library_names import COMMON_MEMBERS, TAKEN_BY_HEADERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import VARIABLES, symbol_of
from np_core.rewrite.rules.declarations.unused import CALLED_IMPLICITLY, words_in_directives

_STEMS = {Role.FIELD: "field", Role.FUNCTION: "function", Role.METHOD: "method", Role.TYPE: "Type"}
_MEMBERS = (Role.FIELD, Role.METHOD, Role.FUNCTION)
_OTHERS = (Role.TYPE, Role.FUNCTION, Role.METHOD, Role.FIELD, Role.OTHER)


def canonical_names(tree: Node) -> Node:
    return _Namer(tree, is_final=True).named()


def distinct_names(tree: Node) -> Node:
    """No two variables or functions alike, so that no rule's work depends on what they were called.

    Types keep their names for now, since the types in the tree spell them.
    """
    return _Namer(tree, is_final=False).named()


class _Namer:
    def __init__(self, tree: Node, is_final: bool) -> None:
        self._tree = tree
        self._is_final = is_final
        self._counts: Counter[str] = Counter()
        self._symbols: dict[Symbol, Symbol] = {}
        self._variables: dict[str, Symbol] = {}  # by old name, the latest
        # Overloads, overriders and constructors must go on sharing a name, so these go by spelling.
        self._shared: dict[tuple[Role, str], str] = {}
        program = Program(tree)
        self._keywords = frozenset() if program.is_c else KEYWORDS  # C may call a variable `new`
        declared = [
            token for token in tree.find(Kind.DECLARED) if token.symbol and token.text not in self._keywords
        ]
        self._roles = {
            (token.symbol.role, token.text) for token in declared if token.symbol and _is_own(token.symbol)
        }
        self._labels = {token.neighbour(1) for token in program.find("goto")} - {"*", ""}
        self._globals = {
            symbol_of(declarator)
            for scope in (tree, *tree.find(Kind.MEMBERS))
            for declaration in scope.children(Kind.DECLARATION)
            for declarator in declaration.items
        }
        self._kept = looked_up(program) | _shared_with_headers(tree, declared)
        # In C++, `using Entry = struct Entry` makes one name of both.
        self._kept |= {
            (Role.TYPE, name) for role, name in self._roles if role is Role.ALIAS and not program.is_c
        }
        self._qualifiers = {at.around.items[at.index - 1] for at in program.find("::") if at.index}

    def named(self) -> Node:
        items = []
        for item in self._tree.items:
            if self._is_final:
                self._counts["local"] = self._counts["parameter"] = 0
            items.append(map_names(item, self._rename) if item.items else item)
        return self._tree.with_items(items)

    def _next(self, stem: str) -> str:
        self._counts[stem] += 1
        return f"{stem}{self._counts[stem]}" if self._is_final else f"{stem}_{self._counts[stem]}"

    def _rename(self, token: Node, before: str) -> Node:
        symbol = token.symbol
        if symbol is None:
            return token if token.text in KEYWORDS else self._rename_unresolved(token, before)
        if not _is_own(symbol) or token.text in self._keywords or token.text == "~":
            return token
        if symbol.role not in VARIABLES:
            if token.kind is Kind.DECLARED and symbol.role is Role.FIELD:
                self._variables.pop(token.text, None)  # `GUARDED_BY(mutex)` now means the field
            name = self._shared_name(symbol.role, token.text)
            if name and symbol not in self._symbols:
                self._symbols[symbol] = _renamed(symbol, name)
            return named_as(token, self._symbols[symbol]) if name else token
        is_global = symbol in self._globals
        if is_global and (Role.VARIABLE, token.text) in self._kept:
            return token
        # A rule may have copied a local's declaration, and each copy is a variable of its own.
        if symbol not in self._symbols or (token.kind is Kind.DECLARED and not is_global):
            stem = "global" if is_global else "local" if symbol.role is Role.VARIABLE else "parameter"
            self._symbols[symbol] = _renamed(symbol, self._next(stem))
        self._variables[token.text] = self._symbols[symbol]
        return named_as(token, self._symbols[symbol])

    def _rename_unresolved(self, token: Node, before: str) -> Node:
        is_member = before in MEMBER_ACCESS
        name = None
        if token.text in self._labels and before in ("goto", ""):
            if not self._is_final:
                return token
            name = self._shared.get((Role.MACRO, token.text)) or self._next("label")
            self._shared[Role.MACRO, token.text] = name
        elif token in self._qualifiers or before == "namespace":
            roles = (role for role in (Role.TYPE, Role.OTHER) if (role, token.text) in self._roles)
            name = next((self._shared_name(role, token.text) for role in roles), None)
        elif token.text in self._variables and not is_member and before not in ("::", "goto", "~"):
            name = self._variables[token.text].name
        else:
            roles = (
                role for role in (_MEMBERS if is_member else _OTHERS) if (role, token.text) in self._roles
            )
            name = next((self._shared_name(role, token.text) for role in roles), None)
        return Node(token.kind, text=name, span=token.span) if name else token

    def _shared_name(self, role: Role, text: str) -> str | None:
        if role in (Role.METHOD, Role.FUNCTION) and (Role.TYPE, text) in self._roles:
            role = Role.TYPE
        is_wanted = (
            role is not Role.ALIAS or text in TAKEN_BY_HEADERS if self._is_final else role is Role.FUNCTION
        )
        if not is_wanted or (role, text) in self._kept:
            return None
        if (role, text) not in self._shared:
            self._shared[role, text] = self._next(_STEMS.get(role, "name"))
        return self._shared[role, text]


@lru_cache(maxsize=1 << 12)
def _renamed(symbol: Symbol, name: str) -> Symbol:
    return replace(symbol, name=name)


def _is_own(symbol: Symbol) -> bool:
    return symbol.origin is Origin.FILE and not symbol.used_out_of_sight


def _shared_with_headers(tree: Node, declared: list[Node]) -> set[tuple[Role, str]]:
    """The constructors of a class that a header declares, and namespaces, which any header may open too."""
    symbols = (token.symbol for token in declared if token.symbol)
    classes = {symbol.name for symbol in symbols if symbol.role is Role.TYPE and not _is_own(symbol)}
    kept = {(role, name) for name in classes for role in (Role.METHOD, Role.FUNCTION)}
    if any(line.text.startswith('#include "') for line in tree.children(Kind.DIRECTIVE)):
        kept |= {(Role.OTHER, token.text) for scope in tree.find(Kind.NAMESPACE) for token in scope.items}
    return kept


def looked_up(program: Program) -> set[tuple[Role, str]]:
    """The names that code outside the file may depend on, by role."""
    defines = (line for line in program.tree.children(Kind.DIRECTIVE) if line.text.startswith("#define"))
    fixed = words_in_directives(Program(program.tree.with_items(defines)))
    for namespace in program.tree.children(Kind.NAMESPACE):
        if namespace.has("std"):
            fixed |= {token.text for token in namespace.find(Kind.DECLARED)}
    kept = {(role, name) for name in fixed for role in Role}
    kept |= {(role, name) for name in CALLED_IMPLICITLY for role in (Role.FUNCTION, Role.METHOD)}
    if program.contains("template", "auto"):
        # In a template, `x.size()` may mean the file's own method in one use and the library's in another.
        shared = (site for site in program.find(*COMMON_MEMBERS) if site.node.symbol is None)
        kept |= {(role, site.node.text) for site in shared for role in (Role.FIELD, Role.METHOD)}
    return kept
