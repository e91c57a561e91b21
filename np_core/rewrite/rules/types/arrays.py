"""The rule `c-array`."""

from np_core.cpp.literals import Number, number_in
from np_core.cpp.tree import Category, Kind, Node, Role, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.array_declarations import (
    Array,
    is_array,
    is_taken_whole,
    nested_vector,
    read_array,
    rows_used,
    vector_of,
)
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import removal
from np_core.rewrite.queries.context import argument_position, is_discarded, is_indexed, parameter_type
from np_core.rewrite.queries.program import Program, is_local
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import chain, library_call, symbol_of
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Turns an array, fixed or from `new[]`, into a `vector`, nested once for each further dimension.

Where the array stood for a pointer it becomes `.data()`, or `.begin()` in a library algorithm. An array stays
if code counts on its rows being adjacent, as `memset` over two dimensions does, if it is a class member or
visible to other files, or if it is so large that filling it would cost. Lossy: a vector copies its first row,
and a global one is empty until its turn to be constructed.
"""
_MAX_PADDING = 64
_TAKE_THREE_ITERATORS = ("nth_element", "rotate", "partial_sort", "inplace_merge")
_NOT_RANGE_CALLS = ("", *_TAKE_THREE_ITERATORS)


def _rewrite(site: Site, program: Program) -> Edit | None:
    bound = _allocated_length(site)
    symbol = symbol_of(site.node) if bound or is_array(site) else None
    if symbol is None or symbol.type.innermost.spelling == "char":
        return None
    array = read_array(site, program, [bound] if bound else None)
    if any(map(_is_bool, array.element)) and len(array.element) == 1:
        raise Refused("vector-of-bool")
    edit = _declare(array, program)
    for row in rows_used(array, program):
        edit |= _adapt_allocated(row) if bound else _adapt(row)
    return edit


def _is_bool(token: Node) -> bool:
    return token.text == "bool" or (token.symbol is not None and token.symbol.type.category is Category.BOOL)


def _allocated_length(site: Site) -> Node | None:
    """The `n` of a local `T *name = new T[n]`."""
    symbol = symbol_of(site.node) if site.node.contains("new") else None
    if symbol is None or symbol.role is not Role.VARIABLE or not is_local(site) or not site.node.has("*"):
        return None
    items = site.node.initial_value[0].items if site.node.initial_value else ()
    is_allocation = len(items) > 4 and items[0].text == "new" and items[-1].text == "]"
    has_one_bound = is_allocation and [item.text for item in items].count("[") == 1 and items[-3].text == "["
    return items[-2] if has_one_bound else None


def _declare(array: Array, program: Program) -> Edit:
    bounds = [bound for bound in array.bounds if bound]
    if len(bounds) == len(array.bounds) and (array.value is None or _is_zeros(array.value)):
        spelled, given = nested_vector(array.element, bounds, [], array.site, program)
        return array.redeclared(spelled, *given)
    if array.value is None:
        raise Refused("initializer")
    spelled = array.element
    for _ in array.bounds:
        spelled = vector_of(spelled, array.site, program)
    return array.redeclared(spelled, build.token("="), _filled(array.value, array.type))


def _is_zeros(value: Node) -> bool:
    return value.kind is Kind.BRACES and all(
        number_in(item.literal_text) == Number(0) or _is_zeros(item) for item in value.arguments
    )


def _filled(value: Node, type_: Type) -> Node:
    """The initializer with every element written out, since a vector is only as long as its list."""
    if type_.category is not Category.ARRAY or type_.element is None:
        is_whole = value.is_expression and (
            type_.category is not Category.OTHER or value.kind in (Kind.BRACES, Kind.CALL)
        )
        if not is_whole:
            raise Refused("initializer")
        return value
    given = value.arguments if value.kind is Kind.BRACES else []
    missing = (type_.length or 0) - len(given)
    if not given or not 0 <= missing <= _MAX_PADDING * type_.element.is_arithmetic:
        raise Refused("initializer")
    if type_.element.category is Category.ARRAY and not type_.innermost.is_arithmetic:
        raise Refused("initializer")
    elements = [_filled(item, type_.element) for item in given] + [build.literal("0")] * missing
    return value.with_items([value.first, *build.separated(elements), value.last])


def _adapt_allocated(row: Site) -> Edit:
    around = row.around
    if around.first.text == "delete" and (edit := removal(row.parent)):
        return edit
    call = row.parent.around if around.is_binary("+") else around
    if not is_indexed(row) and not library_call(call):
        raise Refused("pointer-escapes")
    return _adapt(row)


def _adapt(row: Site) -> Edit:
    if is_indexed(row) or is_taken_whole(row):
        return {}
    if row.around.is_prefix("sizeof"):
        return {row.parent: lambda node: [_size_in_bytes(node, row.parent)]}
    accessor = "begin" if _starts_algorithm(row) else "data"
    return {row: lambda node: [build.method(node, accessor, type_=node.type)]}


def _size_in_bytes(sizeof: Node, site: Site) -> Node:
    row = sizeof.operand.inner if sizeof.operand.kind is Kind.PAREN else sizeof.operand
    each = build.prefix("sizeof", build.paren(build.index(row, build.literal("0"))), sizeof.type)
    size = build.binary(build.method(row, "size", type_=sizeof.type), "*", each, sizeof.type)
    return size if site.around.kind is Kind.CALL else build.paren(size)


def _starts_algorithm(row: Site) -> bool:
    """Whether this is one end of the range in a statement such as `sort(a, a + n)`."""
    argument = row
    while argument.is_first and argument.around.is_binary("+"):
        argument = argument.parent
    call = argument.parent
    expected = parameter_type(argument)
    is_generic = expected is not None and "type-parameter" in expected.spelling
    if not is_generic or argument_position(argument) not in (0, 1):
        return False
    ends = [repr(chain(end, "+")[0]) for end in call.node.arguments[:2]]
    is_range_call = library_call(call.node) not in _NOT_RANGE_CALLS
    return is_range_call and is_discarded(call) and ends == [repr(row.node)] * 2


RULE = Rule(
    id="c-array",
    habit="A C array",
    explanation=_EXPLANATION,
    triggers=(Kind.DECLARATOR,),
    needs=lambda _: ("[",),
    rewrite=_rewrite,
    lossy=True,
    languages=(Language.CPP,),
    examples=(
        Example(
            "int f(int n) { int k, a[9] = {0}; sort(a, a + n); memset(a, 0, sizeof a); return a[k = 1]; }",
            """int f(int n) { int k; vector<int> a(9); sort(a.begin(), a.begin() + n);
            memset(a.data(), 0, a.size() * sizeof(a[0])); return a[k = 1]; }""",
        ),
        Example(
            "int f() { int grid[2][3]; const int d[3] = {1, 2}; return grid[1][2] = d[2]; }",
            """int f() { vector<vector<int>> grid(2, vector<int>(3)); const vector<int> d = {1, 2, 0};
            return grid[1][2] = d[2]; }""",
        ),
        Example(
            "void f(int n) { int *a = new int[n]; a[0] = 1; delete[] a; }",
            "void f(int n) { vector<int> a(n); a[0] = 1; }",
        ),
        Example(
            "void f() { int grid[2][3]; memset(grid, 0, sizeof grid); }", refusal="rows-must-be-adjacent"
        ),
        Example("void f() { int grid[2][3]; fill(grid[0], grid[2], 1); }", refusal="rows-must-be-adjacent"),
        Example("int *f(int n) { int *a = new int[n]; return a; }", refusal="pointer-escapes"),
        Example("struct Row { int cells[3]; };", refusal="class-member"),
        Example("int table[3];", refusal="exported"),
        Example("static int huge[1 << 28];", refusal="too-large"),
        Example("void f() { int a[2], b[2]; swap(a, b); }", refusal="needs-a-plain-array"),
        Example(
            "template <int N> void g(const int (&)[N]) {} void f() { int a[2]; g(a); }",
            refusal="needs-a-plain-array",
        ),
        Example("void f() { int a[2][2] = {1, 2, 3, 4}; }", refusal="initializer"),
        Example("void f() { goto end; int a[2]; end: a[0] = 1; }", refusal="jumped-over"),
        Example("void f() { bool a[2]; a[0] |= 1; }", refusal="vector-of-bool"),
    ),
)
