"""Turns a `char` array into a `string`, and an array of them into a `vector` of strings.

An array that is read from a stream and then only printed, measured and indexed becomes a plain string; this
takes its subscripts to stay within the text that was read. Any other becomes a string of the array's own
length, which can still be used as a buffer.
"""

from np_core.cpp.literals import characters, has_numeric_escape, is_plain_string, string_literal
from np_core.cpp.tree import Category, Kind, Node, Role, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.array_declarations import (
    Array,
    is_array,
    is_taken_whole,
    nested_vector,
    read_array,
    rows_used,
    with_container_type,
)
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.move import Move, MoveContext, at_one_site
from np_core.rewrite.queries.context import argument_position, assigned_value, is_indexed, parameter_type
from np_core.rewrite.queries.program import Program, is_local, scope_of
from np_core.rewrite.queries.refusal import Refused
from np_core.rewrite.queries.sites import HOLD_STATEMENTS, Site
from np_core.rewrite.queries.syntax import (
    arguments,
    bare,
    chain,
    is_binary,
    is_prefix,
    library_call,
    literal_text,
    method_name,
    modifies,
    name_of,
    symbol_of,
)
from np_core.rewrite.queries.variables import with_types
from np_core.rewrite.rules.rule import Example, Rule
from np_core.rewrite.rules.types.containers import one_for_each

_BUFFER = Type(Category.ARRAY, "char[100001]", build.CHAR, 100_001)
_NUL = ("0", "'\\0'", "NULL")


def _rewrite(site: Site, program: Program) -> Edit | None:
    symbol = symbol_of(site.node) if is_array(site) else None
    if symbol is None or symbol.type.innermost.spelling != "char":
        return None
    array = read_array(site, program)
    rows = rows_used(array, program)
    string = list(program.std("string", site))
    *outer, length = array.bounds
    text = _initial_text(array)
    as_text = [_text_use(row, program) for row in rows]
    is_read = any(is_binary(row.parent.node, ">>") for row in rows)
    if all(edit is not None for edit in as_text) and (text or is_read):
        changes, given = [edit or {} for edit in as_text], []
    elif is_read and not program.can_read_into_pointer:
        raise Refused("needs-a-plain-array")
    elif length and not text:
        changes, given = [_buffer_use(row) for row in rows], [length, build.literal("'\\0'")]
    else:
        raise Refused("initializer")
    if text:
        edit = array.redeclared(string, build.token("="), build.literal(text))
    elif outer:
        fill = [build.call(Node(Kind.TYPE, tuple(string)), *given)] if given else []
        spelled, constructor = nested_vector(string, [bound for bound in outer if bound], fill, site, program)
        edit = array.redeclared(spelled, *constructor)
    else:
        constructor = [build.token("("), *build.separated(given), build.token(")")] if given else []
        edit = array.redeclared(string, *constructor)
    for change in changes:
        edit |= change
    return edit


def _initial_text(array: Array) -> str | None:
    """The literal that fills the array, or None if it starts out empty."""
    if array.value is None:
        return None
    given = [
        literal_text(item)
        for item in (arguments(array.value) if array.value.kind is Kind.BRACES else [array.value])
    ]
    if all(array.bounds) and all(text in (*_NUL, '""') for text in given):
        return None
    if len(array.bounds) == 1 and all(
        (is_plain_string(text) or text[:1] == "'") and not has_numeric_escape(text) for text in given
    ):
        spelled = [character for text in given for character in characters(text)]
        if (array.type.length or 0) <= len(spelled) + 1:
            return string_literal(spelled)
    raise Refused("initializer")


def _text_use(row: Site, program: Program) -> Edit | None:
    """The edit for a use that means the same on a string that is only as long as its text."""
    around = row.parent.node
    if is_indexed(row):
        return {} if _stays_in_text(row.parent, program) else None
    if library_call(around) == "strlen":
        return {row.parent: lambda call: [build.method(arguments(call)[0], "size", type_=call.type)]}
    if is_binary(around, ">>", "<<") and row.index == 2:
        return (
            None
            if around.contains("setw") and is_binary(around, ">>")
            else {row: lambda node: [Node(node.kind, node.items, build.STRING)]}
        )
    receiver = symbol_of(around) if around.kind is Kind.DECLARATOR else None
    is_copied = is_binary(around, "=", "+=") or (
        around.kind is Kind.CALL and around.items[0].kind is Kind.TYPE and len(arguments(around)) == 1
    )
    if (receiver.type if receiver else around.type).category is Category.STRING and (
        is_copied or (receiver and not around.has(","))
    ):
        return {}
    expected = parameter_type(row)
    if (expected and expected.spelling == "const char *") or (
        library_call(around).endswith("printf") and not expected
    ):
        return {row: lambda node: [build.method(node, "c_str", type_=build.C_STRING)]}
    return None


def _stays_in_text(element: Site, program: Program) -> bool:
    if is_prefix(element.parent.node, "&"):
        return False
    value = assigned_value(element)
    if value is None:
        return True
    position = bare(element.node.items[2])
    lengths = program.fact(_length_variables)
    is_end = modifies(position) or any(
        library_call(term) == "strlen" or name_of(term) in lengths for term in chain(position, "+")
    )
    return not is_end and (literal_text(value) or name_of(value)) not in _NUL


def _length_variables(program: Program) -> set[str]:
    holders = (site.parent.parent.parent.node for site in program.root.find("strlen"))
    return {
        name_of(node.items[0] if node.kind is Kind.BINARY else node)
        for node in holders
        if node.kind is Kind.DECLARATOR or is_binary(node, "=")
    } - {""}


def _buffer_use(row: Site) -> Edit:
    if is_indexed(row) or is_taken_whole(row):
        return {}
    if is_prefix(row.parent.node, "sizeof"):
        return {row.parent: lambda node: [build.method(bare(node.items[1]), "size", type_=node.type)]}
    return {
        row: lambda node: [build.prefix("&", build.index(node, build.literal("0"), build.CHAR), node.type)]
    }


RULE = Rule(
    id="char-array",
    habit="Text kept in a char array",
    explanation=__doc__,
    triggers=(Kind.DECLARATOR,),
    needs=("[",),
    rewrite=_rewrite,
    examples=(
        Example(
            "int f() { char s[99]; cin >> s; s[0] = 'x'; cout << s; return strlen(s) + atoi(s); }",
            "int f() { string s; cin >> s; s[0] = 'x'; cout << s; return s.size() + atoi(s.c_str()); }",
        ),
        Example(
            "void f() { static char s[9]; cin >> s; int n = strlen(s); s[n + 0] = 'a'; }",
            """void f() { static string s(9, '\\0'); cin >> &s[0];
            int n = strlen(&s[0]); s[n + 0] = 'a'; }""",
        ),
        Example(
            "void f() { char s[9]; s[0] = 'a'; s[1] = 0; cout << s; }",
            "void f() { string s(9, '\\0'); s[0] = 'a'; s[1] = 0; cout << &s[0]; }",
        ),
        Example(
            "void f() { char rows[3][9]; cin >> rows[1]; }",
            "void f() { vector<string> rows(3); cin >> rows[1]; }",
        ),
        Example('void f() { char s[9] = "ab"; strcat(s, "c"); }', refusal="initializer"),
        Example("struct Card { char name[9]; };", refusal="class-member"),
    ),
)


def _to_string(site: Site, turn: MoveContext) -> Edit | None:
    """Only where the array holds text: a string that is used as a buffer is a char array still."""
    edit = _rewrite(site, turn.program)
    if edit is None:
        return None
    array = read_array(site, turn.program)
    rows = rows_used(array, turn.program)
    is_filled = array.value is not None and _initial_text(array)
    if not (is_filled or any(is_binary(row.parent.node, ">>") for row in rows)):
        raise Refused("used-as-a-buffer")
    if any(_text_use(row, turn.program) is None for row in rows):
        raise Refused("used-as-a-buffer")
    return with_container_type(site, edit)


def _to_chars(site: Site, turn: MoveContext) -> Edit | None:
    symbol, declaration = symbol_of(site.node), site.parent
    if symbol is None or symbol.role is not Role.VARIABLE or symbol.type.category is not Category.STRING:
        return None
    if len(site.node.items) != 1 or not is_local(site) or declaration.parent.node.kind not in HOLD_STATEMENTS:
        return None
    uses = turn.program.uses(site)
    if not any(is_binary(use.parent.node, ">>") for use in uses) or declaration.node.items[0].has("static"):
        raise Refused("may-be-empty")
    edit: Edit = {}
    for use in uses:
        edit |= _as_chars(use, turn.program)
    bound = (build.token("["), build.literal(str(_BUFFER.length)), build.token("]"))

    def redeclared(node: Node) -> list[Node]:
        parts = one_for_each(node)
        parts[site.index // 2] = build.declaration(
            build.tokens("char"), [site.node.with_items([*site.node.items, *bound])]
        )
        return parts

    return edit | {
        declaration: redeclared,
        scope_of(site): lambda scope: [with_types(scope, {symbol: _BUFFER})],
    }


def _as_chars(use: Site, program: Program) -> Edit:
    around, call = use.parent.node, use.parent.parent
    if is_indexed(use) and _stays_in_text(use.parent, program):
        return {}
    if is_binary(around, ">>", "<<") and use.index == 2 and "stream<" in around.type.spelling:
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


MOVES = (
    Move(
        "chars-to-string",
        "Turn a char array into a string",
        at_one_site([Kind.DECLARATOR], _to_string),
        Example(
            "int f() { char s[9]; cin >> s; return strlen(s); }",
            "int f() { string s; cin >> s; return s.size(); }",
        ),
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
    ),
)
