"""The rule `c-output`."""

from np_core.cpp.tree import Category, Kind, Node, Origin, Role
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.context import called, has_whole_arguments, is_discarded
from np_core.rewrite.queries.effects import modifies
from np_core.rewrite.queries.formats import Conversion, format_pieces
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.streams import NOTATIONS
from np_core.rewrite.queries.syntax import (
    chain,
    is_library,
    library_call,
    library_name,
    method_name,
    symbol_of,
)
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Turns `printf`, `puts`, `putchar` and their `stdout` and `stderr` variants into `cout` and `cerr`.

Widths, padding, signs, bases and precision become manipulators. A call stays if its result is used, if an
argument itself prints or changes another argument, or if the manipulators would disturb, or be disturbed by,
the program's own use of the stream. Lossy: a stream keeps its format for later output, also in other files,
and prints a value by its type rather than by its conversion.
"""
_STREAMS = {"stdout": "cout", "stderr": "cerr"}
_STREAM_ARGUMENT = {"fprintf": 0, "fflush": 0, "fputs": -1, "fputc": -1, "putc": -1}
_PRINTERS = ("printf", "puts", "putchar", *_STREAM_ARGUMENT)
_BASES = {"x": "hex", "o": "oct"}
_LASTING_STATE = (
    "hex", "oct", "setbase", "setfill", "left", "internal", "showpos", "showpoint", "boolalpha", "uppercase",
    "imbue", "fill", "width",
)  # fmt: skip
_KNOWN_LETTERS = ("d", "i", "u", "c", "s", *_BASES, *NOTATIONS)


def _rewrite(site: Site, program: Program) -> Edit | None:
    call = called(site)
    name = library_call(call.node) if call else ""
    if call is None or not name:
        return None
    given = call.node.arguments
    stream = "cout"
    if name in _STREAM_ARGUMENT:
        stream = _STREAMS.get(library_name(given.pop(_STREAM_ARGUMENT[name])) if given else "", "")
        if not stream:
            return None
    if not is_discarded(call):
        raise Refused("result-is-used")
    if not has_whole_arguments(call.node) or not (given or name == "fflush"):
        raise Refused("arguments-do-not-match")
    require_independent(given, stream, program)
    result = build.std_name(stream, site, program)
    for piece in _Formatter(site, program, stream).pieces(name, given):
        result = build.binary(result, "<<", piece)
    return {call: [result]}


def require_independent(given: list[Node], stream: str, program: Program) -> None:
    """`printf` evaluates all its arguments before it prints; a chain of `<<` prints as it goes."""
    printers = ("cout", "stdout", "printf", "puts", "putchar") if stream == "cout" else ("cerr", "stderr")
    for argument in given[1:]:
        callees = (symbol_of(call.callee) for call in argument.find(Kind.CALL))
        if not modifies(argument) and not any(callee and callee.origin is Origin.FILE for callee in callees):
            continue
        reached = program.reachable_tokens(argument)
        passed = set() if modifies(argument) else {id(token) for token in argument.tokens()}
        touched = {token.symbol for token in reached if id(token) not in passed}
        others = (other for other in given if other is not argument)
        shared = touched & {token.symbol for other in others for token in program.reachable_tokens(other)}
        is_shared = any(symbol and symbol.role is Role.VARIABLE for symbol in shared)
        if is_shared or any(token.text in printers for token in reached):
            raise Refused("argument-has-effects")


class _Formatter:
    def __init__(self, site: Site, program: Program, stream: str) -> None:
        self._site = site
        self._program = program
        self._stream = stream

    def _names(self, *names: str) -> list[Node]:
        return [build.std_name(name, self._site, self._program) for name in names]

    def _set(self, name: str, value: Node) -> Node:
        return build.call(self._names(name)[0], value)

    def pieces(self, function: str, given: list[Node]) -> list[Node]:
        if function == "fflush":
            return self._names("flush")
        if function.endswith("puts"):
            line_end = [build.literal('"\\n"')] if function == "puts" else []
            return [_text(given[0]), *line_end]
        if not function.endswith("printf"):
            return [_character(given[0])]
        parts = format_pieces(given[0])
        values = given[1:]
        if parts is None:
            if values or not _is_choice_of_texts(given[0]):
                raise Refused("format-is-not-literal")
            return given
        result: list[Node] = []
        for part in parts:
            if isinstance(part, Conversion):
                result += self._convert(part, values)
            else:
                result.append(build.literal('"%"' if part == "%%" else f'"{part}"'))
        if values:
            raise Refused("arguments-do-not-match")
        return result or [build.literal('""')]

    def _convert(self, conversion: Conversion, values: list[Node]) -> list[Node]:
        letter = conversion.letter
        flags = conversion.flags
        is_real = letter in NOTATIONS
        if letter not in _KNOWN_LETTERS or set(flags) - set("-+0"):
            raise Refused("no-stream-equivalent")
        is_cut_short = "h" in conversion.length or (conversion.precision is not None and not is_real)
        if is_cut_short or conversion.width == "*":
            raise Refused("no-stream-equivalent")
        if len(values) < 1 + (conversion.precision == "*"):
            raise Refused("arguments-do-not-match")
        if self._program.fact(has_lasting_state) or (
            is_real and self._stream in self._program.fact(_own_reals)
        ):
            raise Refused("stream-state")
        before = []
        after = []
        if is_real:
            digits = {None: "6", "": "0"}.get(conversion.precision, conversion.precision)
            precision = values.pop(0) if digits == "*" else build.literal(str(int(digits or 0)))
            before += [*self._names(NOTATIONS[letter]), self._set("setprecision", precision)]
        if letter in _BASES:
            before = self._names(_BASES[letter])
            after = self._names("dec")
        if "+" in flags:
            before = before + self._names("showpos")
            after = after + self._names("noshowpos")
        if conversion.width:
            if "-" in flags:
                before = before + self._names("left")
                after = after + self._names("right")
            elif "0" in flags:
                before += [*self._names("internal"), self._set("setfill", build.literal("'0'"))]
                after += [*self._names("right"), self._set("setfill", build.literal("' '"))]
            before.append(self._set("setw", build.literal(conversion.width)))
        return [*before, _value(conversion, values.pop(0)), *after]


def _value(conversion: Conversion, value: Node) -> Node:
    category = value.type.category
    if conversion.letter == "s":
        return _text(value)
    if conversion.letter == "c":
        return _character(value)
    if conversion.letter in NOTATIONS:
        is_long = value.type.spelling == "long double"
        if category is Category.UNKNOWN or (
            category is Category.FLOATING and is_long == (conversion.length in ("L", "ll"))
        ):
            return value
        raise Refused("arguments-do-not-match")
    if category in (Category.FLOATING, Category.POINTER, Category.ARRAY, Category.STRING):
        raise Refused("arguments-do-not-match")
    if conversion.letter == "u" and not value.type.is_unsigned:
        return build.cast("unsigned long long" if conversion.length else "unsigned", value)
    if category in (Category.INTEGER, Category.BOOL):
        return value
    return build.cast("long long", value)


def _text(value: Node) -> Node:
    if method_name(value.bare) in ("c_str", "data") and value.bare.callee.has("."):
        owner = value.bare.callee.base
        if owner.type.category is Category.STRING:
            return owner
    if not value.type.is_c_string and value.type.category is not Category.UNKNOWN:
        raise Refused("arguments-do-not-match")
    return value


def _character(value: Node) -> Node:
    return value if value.type.category is Category.CHAR else build.cast("char", value, build.CHAR)


def _is_choice_of_texts(value: Node) -> bool:
    value = value.bare
    if value.kind is Kind.CONDITIONAL:
        return all(map(_is_choice_of_texts, value.operands[1:]))
    pieces = format_pieces(value)
    return pieces is not None and not any("%" in str(piece) for piece in pieces)


def has_lasting_state(program: Program) -> bool:
    """Whether the program leaves a manipulator switched on. Ours are switched off in the same statement."""
    for site in program.root.find(*_LASTING_STATE):
        if site.node.text in ("fill", "width") and library_name(site.around.base) not in _STREAMS.values():
            continue
        statement = site.enclosing(Kind.STATEMENT)
        restored = statement is not None and statement.node.contains("dec", "right", "noshowpos")
        if is_library(site.node) and site.node.symbol and not restored:
            return True
    return False


def _own_reals(program: Program) -> set[str]:
    """The streams on which the program may print a real number without setting its format in that chain."""
    streams = set()
    for site in program.root.find(Kind.BINARY):
        if not site.node.is_binary("<<") or (site.is_first and site.around.is_binary("<<")):
            continue
        stream, *operands = chain(site.node, "<<")
        name = library_name(stream)
        if not name and "basic_ostream" not in stream.type.spelling:
            continue
        has_notation = has_precision = False
        for operand in operands:
            has_notation |= library_name(operand) in NOTATIONS.values()
            has_precision |= library_call(operand) == "setprecision"
            is_unknown = name and operand.type.category is Category.UNKNOWN and not library_name(operand)
            if (operand.type.category is Category.FLOATING or is_unknown) and not (
                has_notation and has_precision
            ):
                streams |= {name} if name else set(_STREAMS.values())
    return streams


RULE = Rule(
    id="c-output",
    habit="C-style output with printf, puts or putchar",
    explanation=_EXPLANATION,
    triggers=_PRINTERS,
    rewrite=_rewrite,
    lossy=True,
    languages=(Language.CPP,),
    examples=(
        Example(
            'void f(int n, double x) { printf("%3d: %.2f\\n", n, x); }',
            """void f(int n, double x) {
            cout << setw(3) << n << ": " << fixed << setprecision(2) << x << "\\n"; }""",
        ),
        Example(
            'void f(string s, char c) { puts(s.c_str()); printf("%d%c", c, c + 1); }',
            'void f(string s, char c) { cout << s << "\\n"; cout << (long long)c << (char)(c + 1); }',
        ),
        Example('int f() { return printf("a"); }', refusal="result-is-used"),
        Example(
            'int g() { cout << 1; return 2; } void f() { printf("a%d", g()); }',
            refusal="argument-has-effects",
        ),
        Example(
            'int g() { static int n; return ++n; } void f() { printf("%d%d", g(), g()); }',
            refusal="argument-has-effects",
        ),
        Example('void f(double x) { printf("%.1f", x); cout << x; }', refusal="stream-state"),
        Example('void f(ostream &out) { printf("%.1f", 1.0); out << 2.5; }', refusal="stream-state"),
        Example("""void f(int n) { cout.fill('*'); printf("%3d", n); }""", refusal="stream-state"),
        Example('void f(char *s) { printf("%.3s", s); }', refusal="no-stream-equivalent"),
        Example("void f(char *s) { printf(s); }", refusal="format-is-not-literal"),
        Example('void f(double x) { printf("%d", x); }', refusal="arguments-do-not-match"),
    ),
)
