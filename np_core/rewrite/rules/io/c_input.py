"""The rule `c-input`."""

from np_core.cpp.literals import characters
from np_core.cpp.tree import UNKNOWN, Category, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.context import called, has_whole_arguments, is_discarded, is_tested
from np_core.rewrite.queries.formats import Conversion, format_pieces
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import library_call, library_name, method_name
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Turns `scanf`, `getchar` and their `stdin` variants into operations on `cin`.

A result that is compared with the number of conversions or with `EOF` becomes a test of the stream. Formats
that match literal text or character sets have no stream equivalent, and stay. Lossy: a stream that has
failed reads no more, and stores other values than `scanf` does.
"""
_ON_STDIN = ("fscanf", "getc", "fgetc")
_READ_CHARACTERS = (
    "getchar", "getc", "fgetc", "gets", "fgets", "getline", "get", "peek", "ignore", "eof", "feof", "fread",
)  # fmt: skip
_SPACE = frozenset({" ", "\\n", "\\t", "\\r"})
_CATEGORIES = {"d": Category.INTEGER, "u": Category.INTEGER, "c": Category.CHAR} | dict.fromkeys(
    "feg", Category.FLOATING
)
_KNOWN_LETTERS = (*_CATEGORIES, "s")


def _rewrite(site: Site, program: Program) -> Edit | None:
    call = called(site)
    name = library_call(call.node) if call else ""
    if call is None or not name:
        return None
    given = call.node.arguments
    if name in _ON_STDIN and (not given or library_name(given.pop(0)) != "stdin"):
        return None
    stream = build.std_name("cin", site, program)
    if not name.endswith("scanf"):
        return {call: [build.method(stream, "get", type_=build.INTEGER)]}
    pieces = format_pieces(given[0]) if given and has_whole_arguments(call.node) else None
    if pieces is None:
        raise Refused("format-is-not-literal")
    reading = _read(stream, pieces, given[1:], call, program)
    return {call: [reading]} if is_discarded(call) else _as_test(call, reading, len(given) - 1)


def _read(
    stream: Node, pieces: list[str | Conversion], pointers: list[Node], site: Site, program: Program
) -> Node:
    skipping = False
    for piece in pieces:
        if isinstance(piece, str):
            if not _SPACE.issuperset(characters(f'"{piece}"')):
                raise Refused("no-stream-equivalent")
            skipping = True
            continue
        if str(piece) == "%*c" and not skipping:
            stream = build.method(stream, "ignore")
        elif (
            piece.flags
            or piece.letter not in _KNOWN_LETTERS
            or (piece.width and not (piece.letter == "s" and piece.width.isdigit()))
        ):
            raise Refused("no-stream-equivalent")
        elif not pointers:
            raise Refused("arguments-do-not-match")
        elif piece.letter == "c" and not skipping:
            stream = build.method(stream, "get", _target(piece, pointers.pop(0)))
        else:
            if piece.width:
                limit = build.literal(str(int(piece.width) + 1))
                stream = build.binary(stream, ">>", build.call(build.std_name("setw", site, program), limit))
            target = _target(piece, pointers.pop(0))
            if target.type.category is Category.POINTER and not program.can_read_into_pointer:
                raise Refused("no-stream-equivalent")
            stream = build.binary(stream, ">>", target)
        skipping = False
    if pointers:
        raise Refused("arguments-do-not-match")
    # Every `>>` skips white space by itself, so only a program that reads characters can tell.
    if skipping and program.fact(_reads_characters):
        stream = build.binary(stream, ">>", build.std_name("ws", site, program))
    return stream


def _target(conversion: Conversion, pointer: Node) -> Node:
    pointer = pointer.bare
    pointed = pointer.operand.bare if pointer.is_prefix("&") else None
    if conversion.letter == "s":
        text = pointed if pointed and pointed.type.category is Category.ARRAY else pointer
        if not text.type.is_c_string or text.type.spelling.startswith("const") or text.contains("c_str"):
            raise Refused("arguments-do-not-match")
        return text
    element = pointer.type.element or UNKNOWN
    if pointed is None and pointer.is_binary("+") and pointer.left.type.element:
        pointed = build.index(_container(pointer.left), pointer.right, element)
    target = pointed or build.prefix("*", pointer, element)
    if target.type.category not in (_CATEGORIES[conversion.letter], Category.UNKNOWN):
        raise Refused("arguments-do-not-match")
    return target


def _container(pointer: Node) -> Node:
    """The `v` of `v.data()`, which is indexed as the pointer is."""
    is_vector = method_name(pointer) == "data" and "vector<" in pointer.callee.base.type.spelling
    return pointer.callee.base if is_vector and pointer.callee.has(".") else pointer


def _as_test(call: Site, reading: Node, count: int) -> Edit:
    site = call.with_parentheses()
    test = site.parent
    succeeded = True if test.node.is_prefix("~") else None
    if test.node.kind is Kind.BINARY:
        other = site.other_operand
        value = other.literal_text or library_name(other)
        meanings = {
            ("==", str(count)): True,
            ("!=", str(count)): False,
            ("!=", "EOF"): True,
            ("==", "EOF"): False,
        }
        if site.is_first and count == 1:
            meanings[">", "0"] = True
        succeeded = meanings.get((test.node.operator, value))
    if succeeded is None or not is_tested(test):
        raise Refused("result-is-used")
    return {test: [reading if succeeded else build.prefix("!", reading, test.node.type)]}


def _reads_characters(program: Program) -> bool:
    for call in filter(None, map(called, program.root.find("scanf", "fscanf"))):
        formats = [pieces for argument in call.node.arguments[:2] if (pieces := format_pieces(argument))]
        pieces = formats[0] if formats else [""]
        if not formats or (isinstance(pieces[0], Conversion) and pieces[0].letter in "c["):
            return True
        if isinstance(pieces[0], str) and pieces[0][0] not in " \\":
            return True
    return program.contains(*_READ_CHARACTERS)


RULE = Rule(
    id="c-input",
    habit="C-style input with scanf or getchar",
    explanation=_EXPLANATION,
    triggers=("scanf", "getchar", *_ON_STDIN),
    rewrite=_rewrite,
    lossy=True,
    languages=(Language.CPP,),
    examples=(
        Example(
            'void f(int n, double *a) { scanf("%d %lf\\n", &n, a + 1); }',
            "void f(int n, double *a) { cin >> n >> a[1]; }",
        ),
        Example(
            'void f(char a, char b) { scanf("%c %c", &a, &b); }',
            "void f(char a, char b) { cin.get(a) >> b; }",
        ),
        Example(
            'void f(int n) { while (scanf("%d", &n) == 1) getchar(); }',
            "void f(int n) { while (cin >> n) cin.get(); }",
        ),
        Example('void f(int h, int m) { scanf("%d:%d", &h, &m); }', refusal="no-stream-equivalent"),
        Example('int f(int n) { return scanf("%d", &n); }', refusal="result-is-used"),
        Example("void f(const char *format, int n) { scanf(format, &n); }", refusal="format-is-not-literal"),
        Example('void f(char c) { scanf("%d", &c); }', refusal="arguments-do-not-match"),
        Example("namespace own { int getchar(); int f() { return getchar(); } }"),
    ),
)
