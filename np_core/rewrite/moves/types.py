"""Other types for variables, and other spellings of truth values."""

from np_core.cpp.tree import Category, Kind, Node, Role, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.array_declarations import read_array, rows_used, with_container_type
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.retyping import respell
from np_core.rewrite.edits.variable_types import retyped, with_types
from np_core.rewrite.moves.move import ONLY_CPP, Move, MoveContext, at_one_site
from np_core.rewrite.queries.context import (
    argument_position,
    is_indexed,
    is_tested,
    parameter_type,
    return_type,
)
from np_core.rewrite.queries.program import Program, is_local, scope_of
from np_core.rewrite.queries.sites import HOLD_STATEMENTS, Refused, Site
from np_core.rewrite.queries.syntax import method_name, symbol_of
from np_core.rewrite.queries.usage import Usage
from np_core.rewrite.rules.rule import Example
from np_core.rewrite.rules.types import arrays, booleans, char_arrays, integers
from np_core.rewrite.rules.types.containers import one_for_each

_BUFFER = Type(Category.ARRAY, "char[100001]", build.CHAR, 100_001)


def _to_vector(site: Site, context: MoveContext) -> Edit | None:
    edit = arrays.RULE.rewrite(site, context.program)
    return edit and with_container_type(site, edit)


def _to_string(site: Site, context: MoveContext) -> Edit | None:
    """Only where the array holds text: a string that is used as a buffer is a char array still."""
    edit = char_arrays.RULE.rewrite(site, context.program)
    if edit is None:
        return None
    array = read_array(site, context.program)
    rows = rows_used(array, context.program)
    is_filled = array.value is not None and char_arrays.initial_text(array)
    if not (is_filled or any(row.around.is_binary(">>") for row in rows)):
        raise Refused("used-as-a-buffer")
    if any(char_arrays.text_use(row, context.program) is None for row in rows):
        raise Refused("used-as-a-buffer")
    return with_container_type(site, edit)


def _to_chars(site: Site, context: MoveContext) -> Edit | None:
    symbol = symbol_of(site.node)
    declaration = site.parent
    if symbol is None or symbol.role is not Role.VARIABLE or symbol.type.category is not Category.STRING:
        return None
    if len(site.node.items) != 1 or not is_local(site) or declaration.around.kind not in HOLD_STATEMENTS:
        return None
    uses = Usage(site, context.program).uses
    if not any(use.around.is_binary(">>") for use in uses) or declaration.node.specifiers.has("static"):
        raise Refused("may-be-empty")
    edit: Edit = {}
    for use in uses:
        edit |= _as_chars(use, context.program)
    declarator = site.node.with_items([*site.node.items, *build.bound(_BUFFER.length)])

    def redeclared(node: Node) -> list[Node]:
        parts = one_for_each(node)
        parts[site.index // 2] = build.declaration(build.tokens("char"), [declarator])
        return parts

    return edit | {
        declaration: redeclared,
        scope_of(site): lambda scope: [with_types(scope, {symbol: _BUFFER})],
    }


def _as_chars(use: Site, program: Program) -> Edit:
    around = use.around
    call = use.parent.parent
    if is_indexed(use) and char_arrays.stays_in_text(use.parent, program):
        return {}
    if around.is_binary(">>", "<<") and use.is_right and "stream<" in around.type.spelling:
        return {}
    if around.kind is Kind.MEMBER and method_name(call.node) in ("size", "length"):
        return {call: [build.call(build.library_name("strlen"), use.node, type_=call.node.type)]}
    if (
        around.kind is Kind.MEMBER
        and method_name(call.node) == "c_str"
        and argument_position(call) is not None
    ):
        return {call: [use.node]}
    raise Refused("needs-a-string")


def _bool_to_int(site: Site, context: MoveContext) -> Edit | None:
    return retyped(site, booleans.RULE.rewrite(site, context.program) or {}, build.INT, context.program)


def _digit_to_word(site: Site, context: MoveContext) -> Edit | None:
    value = site.parent.with_parentheses()
    around = value.around
    target = parameter_type(value)
    if around.kind is Kind.RETURN:
        target = return_type(value)
    elif around.is_binary("="):
        target = around.type
    elif around.kind is Kind.DECLARATOR and value.neighbour(-1) == "=" and (symbol := symbol_of(around)):
        target = symbol.type
    if site.around.kind is not Kind.LITERAL or not (
        is_tested(value) or (target and target.category is Category.BOOL)
    ):
        return None
    booleans.require_type_unseen(value, context.program)
    return {site.parent: [build.literal("true" if site.node.text == "1" else "false")]}


def _word_to_digit(site: Site, context: MoveContext) -> Edit | None:
    is_literal = site.around.kind is Kind.LITERAL and booleans.RULE.rewrite(site, context.program)
    return {site.parent: [build.literal(booleans.DIGITS[site.node.text])]} if is_literal else None


def _widen_integer(site: Site, context: MoveContext) -> Edit | None:
    run = integers.type_words(site)
    words = [word.node.text for word in run]
    if not run or not {"int", "short", "long", "signed"}.issuperset(words) or words.count("long") > 1:
        return None
    return retyped(site, respell(run, build.tokens("long long")), build.INTEGER, context.program)


def _widen_float(site: Site, context: MoveContext) -> Edit:
    return retyped(site, {site: [build.token("double")]}, Type(Category.FLOATING, "double"), context.program)


MOVES = (
    Move(
        "array-to-vector",
        "Turn an array into a vector",
        at_one_site([Kind.DECLARATOR], _to_vector),
        Example("int f() { int a[9]; return a[0] = 1; }", "int f() { vector<int> a(9); return a[0] = 1; }"),
        languages=ONLY_CPP,
    ),
    Move(
        "chars-to-string",
        "Turn a char array into a string",
        at_one_site([Kind.DECLARATOR], _to_string),
        Example(
            "int f() { char s[9]; cin >> s; return strlen(s); }",
            "int f() { string s; cin >> s; return s.size(); }",
        ),
        languages=ONLY_CPP,
    ),
    Move(
        "string-to-chars",
        "Turn a string into a char array",
        at_one_site([Kind.DECLARATOR], _to_chars),
        Example(
            "int f() { string s, t; cin >> s; return s.length(); }",
            "int f() { char s[100001]; string t; cin >> s; return strlen(s); }",
        ),
        lossy=True,
        languages=ONLY_CPP,
    ),
    Move(
        "bool-to-int",
        "Declare bool variables as int",
        at_one_site(["bool"], _bool_to_int),
        Example("bool f(int n) { bool b = n > 2; return b; }", "bool f(int n) { int b = n > 2; return b; }"),
    ),
    Move(
        "bool-literal-to-digit",
        "Write 1 or 0 for true or false",
        at_one_site(list(booleans.DIGITS), _word_to_digit),
        Example("bool f() { return true; }", "bool f() { return 1; }"),
    ),
    Move(
        "digit-to-bool-literal",
        "Write true or false for a 1 or 0 that stands for it",
        at_one_site(list(booleans.DIGITS.values()), _digit_to_word),
        Example("void f(int &n) { while (1) n = 0; }", "void f(int &n) { while (true) n = 0; }"),
        languages=ONLY_CPP,
    ),
    Move(
        "widen-integer",
        "Widen integer variables to long long",
        at_one_site(integers.WORDS, _widen_integer),
        Example(
            'void f() { int n; scanf("%d", &n); printf("%d", n + 1); }',
            'void f() { long long n; scanf("%lld", &n); printf("%lld", n + 1); }',
        ),
        lossy=True,
    ),
    Move(
        "float-to-double",
        "Widen float variables to double",
        at_one_site(["float"], _widen_float),
        Example('void f() { float x; scanf("%f", &x); }', 'void f() { double x; scanf("%lf", &x); }'),
        lossy=True,
    ),
)
