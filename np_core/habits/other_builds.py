"""What the code that only another build compiles asks of a file's includes and types."""

from np_core.cpp.headers import ALL_STANDARD
from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node, Origin, Symbol
from np_core.habits.draft import Draft
from np_core.habits.header_names import is_listed, names_in
from np_core.rewrite.queries.library_names import COMMON_MEMBERS
from np_core.rewrite.queries.syntax import VARIABLES, symbol_of

_PLAIN_IO = frozenset(
    {"freopen", "fclose", "stdin", "stdout", "stderr", "printf", "fprintf", "cerr", "cout", "endl"}
)
_CHOOSE_A_TYPE = frozenset({"typedef", "using", "auto", "float", "double"})
_NEED_NO_HEADER = frozenset({"std", "begin", "end", "main", "defined", *COMMON_MEMBERS})


def why_includes_stay(draft: Draft, kept: set[str]) -> str | None:
    """That code may get a name by way of any header but those `kept`."""
    if kept - set(draft.standard_headers) and (reason := why_no_name_may_come(draft)):
        return reason
    own = {symbol.name for symbol in draft.tokens_by_symbol if symbol.origin is not Origin.SYSTEM}
    listed = [names_in(header) for header in kept if is_listed(header)]
    for word in sorted(_unseen_names(draft) - own) if ALL_STANDARD not in kept else ():
        if not any(names.match(word) for names in listed):
            return f"code that another build compiles has {word}, which may come from one of them"
    dropped = [names_in(header) for header in set(draft.standard_headers) - kept if is_listed(header)]
    for word in sorted(draft.blind_spots.noted_words - own) if ALL_STANDARD not in kept else ():
        if any(names.match(word) for names in dropped) and not any(names.match(word) for names in listed):
            return f"a comment that a tool may read has {word}, which may come from one of them"
    return None


def why_no_name_may_come(draft: Draft) -> str | None:
    """A library's name could clash with that code, or give one of its calls another overload."""
    own = {
        symbol.name
        for symbol in draft.tokens_by_symbol
        if symbol.origin is Origin.FILE and symbol.role in VARIABLES
    }
    doubtful = (_unseen_names(draft) - own - _PLAIN_IO) | (draft.blind_spots.code_words & _CHOOSE_A_TYPE)
    if not doubtful:
        return None
    return f"code that another build compiles has {min(doubtful)}, whose meaning could change"


def plain_io_names(draft: Draft) -> set[str]:
    return _unseen_names(draft) & _PLAIN_IO


def _unseen_names(draft: Draft) -> set[str]:
    blind = draft.blind_spots
    words = blind.code_words - KEYWORDS - _NEED_NO_HEADER - blind.macros - blind.defined
    return {word for word in words if word.isidentifier() and not word.startswith("__")}


def has_settled_type(draft: Draft, expression: Node) -> bool:
    """Whether no build can give the names in it other types."""
    symbols = (token.symbol for token in expression.find(Kind.WORD))
    return not draft.blind_spots.spots or draft.tree.fact(_settled, draft).issuperset(symbols)


def _settled(tree: Node, draft: Draft) -> set[Symbol | None]:
    found = set[Symbol | None]()
    for declaration in tree.find(Kind.DECLARATION, Kind.PARAMETER):
        specifiers = declaration.child(Kind.SPECIFIERS)
        is_plain = all(map(_is_settled, specifiers.find(Kind.WORD) if specifiers else ()))
        if is_plain and not draft.blind_spots.touching(declaration.source_span() or (0, 0)):
            found.update(filter(None, map(symbol_of, declaration.children(Kind.DECLARATOR))))
    return found


def _is_settled(word: Node) -> bool:
    is_the_librarys = word.text == "std" or (word.symbol is not None and word.symbol.origin is Origin.SYSTEM)
    return is_the_librarys or (word.text in KEYWORDS and word.text not in ("auto", "decltype"))
