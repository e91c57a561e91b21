"""The rule `char-array`."""

from np_core.cpp.literals import characters, has_numeric_escape, is_plain_string, string_literal
from np_core.cpp.tree import Category, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.array_declarations import (
    Array,
    is_array,
    is_taken_whole,
    nested_vector,
    read_array,
    rows_used,
)
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.context import is_indexed, parameter_type
from np_core.rewrite.queries.effects import modifies
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import chain, library_call, symbol_of
from np_core.rewrite.queries.usage import assigned_value
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Turns a `char` array into a `string`, and an array of them into a `vector` of strings.

An array that is read from a stream and then only printed, measured and indexed becomes a plain string; this
takes its subscripts to stay within the text that was read. Any other becomes a string of the array's own
length, which can still be used as a buffer. Lossy: a null in its text does not end a string.
"""
_NUL = ("0", "'\\0'", "NULL")
_EMPTY_VALUES = (*_NUL, '""')


def _rewrite(site: Site, program: Program) -> Edit | None:
    symbol = symbol_of(site.node) if is_array(site) else None
    if symbol is None or symbol.type.innermost.spelling != "char":
        return None
    array = read_array(site, program)
    rows = rows_used(array, program)
    string = list(build.std("string", site, program))
    *outer, length = array.bounds
    text = initial_text(array)
    as_text = [text_use(row, program) for row in rows]
    is_read = any(row.around.is_binary(">>") for row in rows)
    if all(edit is not None for edit in as_text) and (text or is_read):
        changes = [edit or {} for edit in as_text]
        given = []
    elif is_read and not program.can_read_into_pointer:
        raise Refused("needs-a-plain-array")
    elif length and not text:
        changes = [_buffer_use(row) for row in rows]
        given = [length, build.literal("'\\0'")]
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


def initial_text(array: Array) -> str | None:
    """The literal that fills the array, or None if it starts out empty."""
    if array.value is None:
        return None
    values = array.value.arguments if array.value.kind is Kind.BRACES else [array.value]
    given = [value.literal_text for value in values]
    if all(array.bounds) and all(text in _EMPTY_VALUES for text in given):
        return None
    if len(array.bounds) == 1 and all(
        (is_plain_string(text) or text[:1] == "'") and not has_numeric_escape(text) for text in given
    ):
        spelled = [character for text in given for character in characters(text)]
        if (array.type.length or 0) <= len(spelled) + 1:
            return string_literal(spelled)
    raise Refused("initializer")


def text_use(row: Site, program: Program) -> Edit | None:
    """The edit for a use that means the same on a string that is only as long as its text."""
    around = row.around
    if is_indexed(row):
        return {} if stays_in_text(row.parent, program) else None
    if library_call(around) == "strlen":
        return {row.parent: lambda call: [build.method(call.arguments[0], "size", type_=call.type)]}
    if around.is_binary(">>", "<<") and row.is_right:
        is_limited = around.is_binary(">>") and around.contains("setw")
        return None if is_limited else {row: lambda node: [Node(node.kind, node.items, build.STRING)]}
    receiver = symbol_of(around) if around.kind is Kind.DECLARATOR else None
    is_copied = around.is_binary("=", "+=") or (
        around.kind is Kind.CALL and around.callee.kind is Kind.TYPE and len(around.arguments) == 1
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


def stays_in_text(element: Site, program: Program) -> bool:
    if element.around.is_prefix("&"):
        return False
    value = assigned_value(element)
    if value is None:
        return True
    position = element.node.subscript.bare
    lengths = program.fact(_length_variables)
    is_end = modifies(position) or any(
        library_call(term) == "strlen" or term.name in lengths for term in chain(position, "+")
    )
    return not is_end and (value.literal_text or value.name) not in _NUL


def _length_variables(program: Program) -> set[str]:
    holders = (site.parent.parent.around for site in program.root.find("strlen"))
    return {
        (node.left if node.kind is Kind.BINARY else node).name
        for node in holders
        if node.kind is Kind.DECLARATOR or node.is_binary("=")
    } - {""}


def _buffer_use(row: Site) -> Edit:
    if is_indexed(row) or is_taken_whole(row):
        return {}
    if row.around.is_prefix("sizeof"):
        return {row.parent: lambda node: [build.method(node.operand.bare, "size", type_=node.type)]}
    return {
        row: lambda node: [build.prefix("&", build.index(node, build.literal("0"), build.CHAR), node.type)]
    }


RULE = Rule(
    id="char-array",
    habit="Text kept in a char array",
    explanation=_EXPLANATION,
    triggers=(Kind.DECLARATOR,),
    needs=lambda _: ("[",),
    rewrite=_rewrite,
    lossy=True,
    languages=(Language.CPP,),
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
