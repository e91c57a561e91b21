"""Takes on another author's template, macros, comments and layout, from that author's own files."""

from collections.abc import Callable
from dataclasses import replace

from np_core.cpp.headers import ALL_STANDARD, is_standard_include
from np_core.cpp.tree import Kind, Node, Origin, Role, Symbol
from np_core.rewrite.edits.preamble import include_line, included_headers, with_declarations
from np_core.rewrite.moves.costume import Costume, costume_of, dressed
from np_core.rewrite.moves.free_names import is_free
from np_core.rewrite.moves.includes import fitting_includes, require_no_clash
from np_core.rewrite.moves.move import Family, Move, MoveContext, Play
from np_core.rewrite.moves.specimen import Specimen
from np_core.rewrite.queries.accesses import accesses
from np_core.rewrite.queries.sites import Refused
from np_core.rewrite.queries.syntax import declared_symbols, symbol_of, words_in
from np_core.rewrite.rules.rule import Example


def _specimen(context: MoveContext) -> Specimen:
    if not isinstance(context.template, Specimen):
        raise Refused("no-files-to-imitate")
    return context.template


def _take_includes(context: MoveContext) -> Node | None:
    _specimen(context)
    theirs = [include_line(include) for include in fitting_includes(context)]
    tree = context.program.tree
    lines = [item.text for item in tree.items if is_standard_include(item.text)]
    has_all = ALL_STANDARD in fitting_includes(context)
    wanted = list(dict.fromkeys([*(file.text for file in theirs), *([] if has_all else lines)]))
    if not theirs or wanted == lines or any(item.text.startswith("#define") for item in tree.items):
        return None
    require_no_clash(tree)
    rest = [item for item in tree.items if not is_standard_include(item.text)]
    return tree.with_items([*(Node(Kind.DIRECTIVE, text=line) for line in wanted), *rest])


def _take_template(context: MoveContext) -> Node | None:
    """What does nothing until it is used, and needs nothing that is missing here."""
    program = context.program
    taken = list[Node]()
    known = set[Symbol]()
    headers = included_headers(program.tree)
    is_alike = _specimen(context).languages == (program.language,) and (program.is_c or program.opens_std)
    if not is_alike or not (ALL_STANDARD in headers or _has_includes(context)):
        return None
    for item in _specimen(context).items:
        own = set(declared_symbols(item))
        names = _outer_names(item)
        needs = {
            word.symbol for word in words_in(item) if word.symbol and word.symbol.origin is not Origin.SYSTEM
        }
        is_new = all(is_free(name, program.root) for name in names) and known.isdisjoint(own)
        if names and is_new and needs <= own | known and not any(node.contains(*names) for node in taken):
            taken.append(item)
            known |= own
    return with_declarations(program, taken) if taken else None


def _has_includes(context: MoveContext) -> bool:
    return all(context.program.contains(include_line(include).text) for include in context.template.includes)


def _outer_names(item: Node) -> list[str]:
    """Nothing for an item that might change what the program does."""
    if item.kind is Kind.FUNCTION:
        symbol = symbol_of(item)
        is_plain = symbol and symbol.role is Role.FUNCTION and not item.contains("__attribute__")
        return [item.name] if is_plain and item.name not in ("main", "operator") else []
    if item.kind is Kind.DECLARATION and not item.specifiers.contains(Kind.RECORD, Kind.ENUM):
        names = [declarator.name for declarator in item.declarators]
        is_small = item.specifiers.has("const", "constexpr", "typedef", "using") or not item.contains("[")
        return names if is_small and accesses(item).writes <= set(names) else []
    record = item.child(Kind.RECORD) if item.kind is Kind.STATEMENT and not item.contains("friend") else None
    return [name.text] if record and (name := record.child(Kind.DECLARED)) else []


def _wearing(change: Callable[[Costume, Specimen, MoveContext], Costume]) -> Play:
    def play(context: MoveContext) -> Node | None:
        tree = context.program.tree
        return dressed(tree, change(costume_of(tree), _specimen(context), context))

    return play


def _forging(name: str, description: str, play: Play) -> Move:
    return Move(f"forge-{name}", description, play, Example(""), Family.FORGE, uses_template=True)


MOVES = (
    _forging("includes", "Take the other author's includes, in their order", _take_includes),
    _forging("template", "Add the functions, types and constants that recur in their files", _take_template),
    _forging(
        "macros",
        "Define their macros, and use them where they fit",
        _wearing(lambda costume, theirs, _: replace(costume, macros=theirs.macros)),
    ),
    _forging(
        "comments",
        "Add the comments that recur in their files",
        _wearing(lambda costume, theirs, _: replace(costume, comments=theirs.comments)),
    ),
    _forging(
        "layout",
        "Space, break and indent as they do",
        _wearing(lambda costume, theirs, _: replace(costume, gaps=theirs.gaps, indent=theirs.indent)),
    ),
    _forging(
        "dead-text",
        "Paste one of their files under #if 0",
        _wearing(
            lambda costume, theirs, context: replace(costume, dead_text=context.random.choice(theirs.texts))
        ),
    ),
)
