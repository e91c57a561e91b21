"""Other spellings of numbers, characters and strings."""

from random import Random

from np_core.cpp.literals import character_code, characters, is_plain_string, number_in
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import library_call
from np_core.rewrite.rules.rule import Example

_NAME_FILES = ("fopen", "freopen")


def _integer(token: Site) -> tuple[int, str] | None:
    """The value and the suffix, where every spelling has the same type."""
    found = number_in(token.node.text) if token.around.kind is Kind.LITERAL else None
    if found is None or not isinstance(found.value, int) or "U" in found.suffix:
        return None
    suffix = token.node.text[len(token.node.text.rstrip("lL")) :]
    return (found.value, suffix) if found.value < 1 << (61 if suffix else 30) else None


def _as_arithmetic(token: Site, context: MoveContext) -> Edit | None:
    found = _integer(token)
    literal = token.parent
    is_among_numbers = literal.around.kind is Kind.BINARY and literal.other_operand.type.is_arithmetic
    if found is None or not (found[0] or is_among_numbers or literal.around.kind is Kind.INDEX):
        return None  # a 0 may be a null pointer
    left, sign, right = context.random.choice(_sums(found[0], context.random))
    first = Node(Kind.LITERAL, (build.token(f"{left}{found[1]}"),), literal.node.type)
    return {literal: [build.paren(build.binary(first, sign, build.literal(str(right)), literal.node.type))]}


def _sums(value: int, random: Random) -> list[tuple[int, str, int]]:
    small = random.randint(1, 9)
    part = min(small, value)
    shapes = [(value - part, "+", part), (value + small, "-", small), (value ^ small, "^", small)]
    shapes += [(value // factor, "*", factor) for factor in (2, 5, 10) if value and not value % factor]
    return [*shapes, (value * 2, "/", 2), (value * 2, ">>", 1)]


def _in_another_base(token: Site, context: MoveContext) -> Edit | None:
    if (found := _integer(token)) is None:
        return None
    value, suffix = found
    spellings = [f"{digits}{suffix}" for digits in (f"0x{value:x}", f"0x{value:02X}", f"0{value:o}", value)]
    return {
        token: [
            build.token(
                context.random.choice([spelling for spelling in spellings if spelling != token.node.text])
            )
        ]
    }


def _with_escapes(token: Site, context: MoveContext) -> Edit | None:
    text = token.node.text
    is_plain = is_plain_string(text) or text[0] == text[-1] == "'"
    if (
        token.around.kind is not Kind.LITERAL
        or not is_plain
        or library_call(token.parent.around) in _NAME_FILES
    ):
        return None
    codes = [character_code(character) for character in characters(text)]
    if None in codes or not codes or (text[0] == "'" and len(codes) > 1):
        return None
    # A hexadecimal escape would swallow a digit after it, so all characters get one.
    spelling = context.random.choice(("\\x{:02x}", "\\{:03o}"))
    escaped = text[0] + "".join(map(spelling.format, codes)) + text[0]
    return {token: [build.token(escaped)]} if escaped != text else None


def _as_code(token: Site, _: MoveContext) -> Edit | None:
    literal = token.parent
    spelled = characters(token.node.text)
    if not literal.around.is_binary("==", "!=", "<", ">", "<=", ">=", "+", "-") or token.node.text[0] != "'":
        return None
    code = character_code(spelled[0]) if len(spelled) == 1 else None
    return (
        {literal: [build.literal(str(code))]} if code and literal.other_operand.type.is_arithmetic else None
    )


MOVES = (
    Move(
        "number-as-arithmetic",
        "Write a number as a sum, a product or the like",
        at_one_site([Kind.NUMBER], _as_arithmetic),
        Example("int f(int n) { return n % 10; }", "int f(int n) { return n % (5 * 2); }"),
        Family.WIDE,
    ),
    Move(
        "number-as-hex",
        "Write a number in another base",
        at_one_site([Kind.NUMBER], _in_another_base),
        Example("int f(int n) { return n % 10; }", "int f(int n) { return n % 0xa; }"),
        Family.WIDE,
    ),
    Move(
        "string-as-escapes",
        "Write a string or a character as escapes",
        at_one_site([Kind.STRING, Kind.CHARACTER], _with_escapes),
        Example('void f(int n) { printf("%d", n); }', r'void f(int n) { printf("\x25\x64", n); }'),
        Family.WIDE,
    ),
    Move(
        "character-as-code",
        "Write a character's code in its place",
        at_one_site([Kind.CHARACTER], _as_code),
        Example("int f(char c) { return c - '0'; }", "int f(char c) { return c - 48; }"),
        Family.WIDE,
    ),
)
