"""The rule `type-alias`."""

from np_core.cpp.tree import UNKNOWN, Kind, Node, Origin, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.edits.retyping import respell
from np_core.rewrite.queries.program import Program, is_local
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import grouped
from np_core.rewrite.queries.usage import Usage
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Writes out each `typedef` and `using` alias where it is used, and deletes it.

Aliases that other code may name stay: those of a header, and the members of a class. So do alias templates
in use, and aliases of arrays and functions, which cannot be written where the name stands.
"""
_SHADOWING = (Role.VARIABLE, Role.PARAMETER, Role.FIELD, Role.ALIAS, Role.TYPE, Role.OTHER)
_POINTER = ("*", "&", "&&")


def _rewrite(site: Site, program: Program) -> Edit | None:
    name = site.node.name_token
    if name is None or name.symbol is None or name.symbol.role is not Role.ALIAS:
        return None
    specifiers = site.around.specifiers
    if site.parent.parent.around.kind is Kind.RECORD:
        raise Refused("class-member")
    if name.symbol.used_out_of_sight or (program.kind is Kind.HEADER and not is_local(site)):
        raise Refused("exported")
    uses = Usage(site, program).uses
    if specifiers.contains(Kind.RECORD, Kind.ENUM):
        return _name_the_type(site, name, uses, program)
    edit = without_declarator(site)
    if specifiers.has("template") and len(program.mentions(name.text)) > 1:
        raise Refused("alias-template")
    if not uses:
        return edit
    base, pointer = _target(site, name)
    words = {token.text: token.symbol for part in base for token in part.find(Kind.WORD)}
    namesakes = (found for word in words for found in program.fact(_shadowing_names).get(word, ()))
    if any(found is not words.get(found.name) for found in namesakes):
        raise Refused("name-is-shadowed")
    for use in uses:
        if use.neighbour(-1) in ("::", "~", ".", "->"):
            raise Refused("used-from-another-namespace")
        if _is_macro_argument(use):
            raise Refused("exported")
        edit |= _spell_pointer(use, base, pointer) if pointer else respell([use], base)
    return edit


def _is_macro_argument(use: Site) -> bool:
    """A header's macro such as `TEST_P(Fixture, name)` may paste the alias into other names."""
    if use.around.kind not in (Kind.FUNCTION, Kind.STATEMENT, Kind.CALL):
        return False
    first = use.around.first.tokens()[0]
    return first.kind is Kind.WORD and first.symbol is None and first.text.isupper()


def _shadowing_names(program: Program) -> dict[str, list[Symbol]]:
    declared = (token for token in program.tree.find(Kind.DECLARED))
    return grouped(
        (node.text, node.symbol) for node in declared if node.symbol and node.symbol.role in _SHADOWING
    )


def _target(site: Site, name: Node) -> tuple[list[Node], list[Node]]:
    """The type that an alias names, and the `*` or `&` at its end."""
    specifiers = site.around.specifiers
    declarator = site.node
    if specifiers.has("using"):
        written = list(declarator.items[2:])
    elif declarator.last is name:
        written = [item for item in specifiers.items if item.text != "typedef"] + list(declarator.items[:-1])
    else:
        raise Refused("array-or-function")
    depth = 0
    for item in written:
        depth += (item.text == "<") - (item.text == ">")
        if depth == 0 and item.text in ("(", "[") and written[0].text != "decltype":
            raise Refused("array-or-function")
    end = len(written)
    while written[end - 1].text in _POINTER:
        end -= 1
    return written[:end], written[end:]


def _spell_pointer(use: Site, base: list[Node], pointer: list[Node]) -> Edit:
    """In `P a, b` the star belongs to each declarator."""
    is_qualified = use.around.kind is Kind.SPECIFIERS and use.around.has("const", "volatile")
    if (
        is_qualified
        or "const" in (use.neighbour(-1), use.neighbour(1))
        or use.parent.around.kind is Kind.CALL
    ):
        raise Refused("const-or-constructed-pointer")
    declarators = use.parent.parent.children(Kind.DECLARATOR)
    if use.around.kind is not Kind.SPECIFIERS or use.neighbour(1) or not declarators:
        return {use: [*base, *pointer]}
    starred: Edit = {site: lambda node: [node.with_items([*pointer, *node.items])] for site in declarators}
    return {use: base} | starred


def _name_the_type(site: Site, name: Node, uses: list[Site], program: Program) -> Edit:
    """`typedef struct {...} T;` becomes `struct T {...};`. C then needs `struct` at each use."""
    declaration = site.parent
    *before, definition = declaration.node.specifiers.items
    is_one_name = len(declaration.node.items) == 3 and len(site.node.items) == 1
    if len(before) != 1 or not is_one_name or not definition.items:
        raise Refused("array-or-function")
    keyword, tag, *_ = definition.items
    if any(map(_is_macro_argument, uses)) and program.is_c:
        raise Refused("exported")
    if tag.kind is not Kind.DECLARED:
        namesakes = program.fact(_shadowing_names).get(name.text, ())
        if any(namesake.role is Role.TYPE for namesake in namesakes):
            raise Refused("name-is-shadowed")
        tag = build.declared(
            Symbol(name.text, Role.TYPE, Origin.FILE, name.symbol.type if name.symbol else UNKNOWN)
        )
        definition = definition.with_items([keyword, tag, *definition.items[1:]])
    tag_word = Node(Kind.WORD, text=tag.text, symbol=tag.symbol)
    reference = [keyword, tag_word] if program.is_c else [tag_word]
    renamed: Edit = dict.fromkeys(uses, reference)
    return renamed | {declaration: [build.statement(definition)]}


RULE = Rule(
    id="type-alias",
    habit="A typedef or using alias",
    explanation=_EXPLANATION,
    triggers=(Kind.DECLARATOR,),
    needs=lambda _: ("typedef", "using"),
    rewrite=_rewrite,
    examples=(
        Example(
            "typedef long long ll; using vl = vector<ll>; ll f(vl v) { return ll(v.size()); }",
            "long long f(vector<long long> v) { return (long long)v.size(); }",
        ),
        Example("typedef int id; typedef vector<id> ids; ids all;", "vector<int> all;"),
        Example("typedef char *text; text a, b;", "char *a, *b;"),
        Example("typedef struct { int x; } Point; Point p;", "struct Point { int x; }; Point p;"),
        Example("typedef enum { RED } Hue; Hue h;", "enum Hue { RED }; Hue h;"),
        Example("struct Bag { typedef int value_type; };", refusal="class-member"),
        Example("typedef int Row[3]; Row r;", refusal="array-or-function"),
        Example("template <class T> using V = vector<T>; V<int> v;", refusal="alias-template"),
        Example("typedef char *text; const text t = 0;", refusal="const-or-constructed-pointer"),
        Example("typedef string text; void f(int string) { text t; }", refusal="name-is-shadowed"),
        Example(
            "enum { N = 3 }; typedef bitset<N> Row; template <int N> Row f();", refusal="name-is-shadowed"
        ),
        Example("namespace n { typedef int id; } n::id x;", refusal="used-from-another-namespace"),
    ),
)
