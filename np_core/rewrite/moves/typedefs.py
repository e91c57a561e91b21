"""Gives a written type an alias, and uses it."""

from np_core.cpp.headers import ALL_STANDARD
from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.preamble import included_headers, with_declarations
from np_core.rewrite.moves.free_names import free_name, is_free
from np_core.rewrite.moves.move import Move, MoveContext, at_one_site
from np_core.rewrite.queries.library_names import CONTAINER_HEADERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import is_library, symbol_of
from np_core.rewrite.queries.usage import Usage
from np_core.rewrite.rules.rule import Example
from np_core.rewrite.rules.types import aliases

_NUMBER_WORDS = ("bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double", "__int128")
_QUALIFIERS = ("const", "static", "inline", "constexpr", "extern", "register", "volatile")
_TYPE_STARTS = (*_NUMBER_WORDS, "std")
_TYPE_PARTS = (*_NUMBER_WORDS, "::", "struct")


def _add_typedef(site: Site, context: MoveContext) -> Edit | None:
    program = context.program
    written = [item for item in site.node.items if item.text not in _QUALIFIERS]
    if not _is_library_type(written) or not (places := _places(written, program)):
        return None
    words = [item.text for item in written if item.kind is Kind.WORD and item.text != "std"]
    name = free_name(["".join(word[0] for word in words)], program.root, context.random)
    typedef, edit = _alias(name, written, places)
    return edit | {places[0][0].top: lambda first_user: [typedef, first_user]}


def _import_typedefs(context: MoveContext) -> Node | None:
    program = context.program
    headers = included_headers(program.tree)
    offered = {typedef.split()[-1]: typedef.split()[:-1] for typedef in context.template.typedefs}
    missing = [
        name
        for name, words in offered.items()
        if is_free(name, program.root) and all(_is_declared(word, headers, program) for word in words)
    ]
    for name in context.random.sample(missing, -(-len(missing) // 2)):
        opening = Program(with_declarations(program, [build.EMPTY_STATEMENT]))
        place = opening.root.item(opening.tree.items.index(build.EMPTY_STATEMENT))
        written = [
            token
            for word in offered[name]
            for token in (
                build.std(word, place, opening) if word in CONTAINER_HEADERS else build.tokens(word)
            )
        ]
        typedef, edit = _alias(name, written, _places(written, program))
        program = Program(with_declarations(Program(edited(program.tree, edit)), [typedef]))
    return program.tree if missing else None


def _is_declared(word: str, headers: set[str], program: Program) -> bool:
    """Whether a container's header is among those that open the file."""
    if word not in CONTAINER_HEADERS or program.is_c:
        return word not in CONTAINER_HEADERS and not (program.is_c and word == "bool")
    items = program.tree.items
    first_code = next((index for index, item in enumerate(items) if item.kind is not Kind.DIRECTIVE), 0)
    opening = included_headers(program.tree.with_items(items[:first_code]))
    providers = {CONTAINER_HEADERS[word], ALL_STANDARD} | (
        {"iostream"} if word in ("pair", "string") else set()
    )
    return bool(providers & opening & headers)


def _is_library_type(written: list[Node]) -> bool:
    def is_part(item: Node) -> bool:
        if item.kind is not Kind.WORD:
            return item.text in ("<", ">", ",", "::")
        is_class = item.text not in KEYWORDS and item.symbol is not None and is_library(item)
        return is_class or item.text in _TYPE_STARTS

    return bool(written) and all(map(is_part, written)) and written[-1].text != "::"


def _places(written: list[Node], program: Program) -> list[list[Site]]:
    """Each run of tokens that spells just this type in a declaration or a cast."""
    wanted = [item.text for item in written]
    places = []
    for first in program.find(wanted[0]):
        holder = first.parent
        end = first.index + len(wanted)
        if holder.node.kind not in (Kind.SPECIFIERS, Kind.TYPE) or holder.node.has("template", "typename"):
            continue
        # A qualifier may stand within a type, as in `unsigned const char`.
        sides = (reversed(holder.node.items[: first.index]), holder.node.items[end:])
        beyond = [next((node.text for node in side if node.text not in _QUALIFIERS), "") for side in sides]
        is_split = any(text in _NUMBER_WORDS for text in beyond)
        around = (first.neighbour(-1), first.neighbour(len(wanted)))
        is_whole = not any(text in _TYPE_PARTS for text in around) and around[1] != "<"
        run = holder.node.items[first.index : end]
        if is_whole and not is_split and [item.text for item in run] == wanted and all(map(is_library, run)):
            places.append([holder.item(index) for index in range(first.index, end)])
    return places


def _alias(name: str, written: list[Node], places: list[list[Site]]) -> tuple[Node, Edit]:
    is_bool = [item.text for item in written] == ["bool"]
    symbol = Symbol(name, Role.ALIAS, Origin.FILE, build.BOOL if is_bool else Type(Category.OTHER))
    word = build.name(symbol).first
    edit: Edit = {site: [word] if site is run[0] else [] for run in places for site in run}
    return build.declaration([build.token("typedef"), *written], [build.declarator(symbol)]), edit


def _aliases(program: Program) -> list[Site]:
    sites = program.find(Kind.DECLARATOR)
    return [site for site in sites if (symbol := symbol_of(site.node)) and symbol.role is Role.ALIAS]


def _expand_leaf(site: Site, context: MoveContext) -> Edit | None:
    program = context.program
    others = context.program.fact(_aliases)
    if site not in others:
        return None
    is_leaf = not any(use.is_within(other.parent) for use in Usage(site, program).uses for other in others)
    return aliases.RULE.rewrite(site, program) if is_leaf else None


def _expand_last(site: Site, context: MoveContext) -> Edit | None:
    is_last = site in context.program.fact(_aliases)[-1:]
    return aliases.RULE.rewrite(site, context.program) if is_last else None


MOVES = (
    Move(
        "add-typedef",
        "Alias a type by its initials",
        at_one_site([Kind.SPECIFIERS], _add_typedef),
        Example("long long n;", "typedef long long ll; ll n;"),
    ),
    Move(
        "expand-leaf-typedef",
        "Write out a typedef that no other uses",
        at_one_site([Kind.DECLARATOR], _expand_leaf),
        Example("typedef int id; typedef vector<id> ids; ids all;", "typedef int id; vector<id> all;"),
    ),
    Move(
        "expand-last-typedef",
        "Write out the last typedef",
        at_one_site([Kind.DECLARATOR], _expand_last),
        Example("typedef int id; typedef char c; id a; c b;", "typedef int id; id a; char b;"),
    ),
    Move(
        "import-typedefs",
        "Add and use half of another author's typedefs",
        _import_typedefs,
        Example("vector<int> all;", "typedef vector<int> vi; vi all;"),
        uses_template=True,
    ),
)
