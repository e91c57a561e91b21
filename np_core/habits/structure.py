"""The constructs, library calls and literals that a file favours."""

from collections.abc import Iterator

from np_core.cpp.tree import LOOPS, Category, Kind, Node, Origin, Role
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, FixRequest, Habit, Key, Mark, Patch, Remedy, mark
from np_core.habits.other_builds import (
    has_settled_type,
)
from np_core.habits.subject import Subject
from np_core.rewrite.edits.renaming import MEMBER_ACCESS
from np_core.rewrite.queries.context import is_discarded
from np_core.rewrite.queries.library_names import C_READERS, C_WRITERS, WRITTEN_BY_REWRITES
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import symbol_of

_STEPS = ("++", "--")
_KEYWORDS = {
    "auto": "Types left to auto",
    "class": "Classes",
    "const": "const",
    "constexpr": "constexpr",
    "continue": "Skipping ahead with continue",
    "do": "do-while loops",
    "goto": "goto",
    "inline": "Functions marked inline",
    "register": "Variables marked register",
    "signed": "The word signed",
    "static": "static",
    "static_cast": "Casts with static_cast",
    "struct": "Structs",
    "switch": "switch statements",
    "template": "Templates",
    "unsigned": "Unsigned types",
}
_NODES = {
    Kind.CAST: "C-style casts",
    Kind.CONDITIONAL: "The ?: operator",
    Kind.LAMBDA: "Lambdas",
    Kind.RANGE_FOR: "Range-based for loops",
}
_SHAPES = {
    "braceless": "Bodies without braces",
    "comma": "Statements joined by commas",
    "countdown": "Loops that count down in their condition",
    "global": "Global variables",
    "inclusive": "Loops that run up to and including their bound",
    "joined": "Several variables in one declaration",
    "main-parameters": "main with parameters",
    "pragma": "Pragmas",
    "std-prefix": "Names written with std::",
    "using-std": "using namespace std",
}
_HAVE_OWN_HABITS = frozenset(
    (*C_READERS, *C_WRITERS, *WRITTEN_BY_REWRITES, "endl", "sync_with_stdio", "tie", "stderr")
) - {"vector", "string"}
_OPERATOR_WORDS = ("and", "or", "not")


def _own_tokens(node: Node) -> list[Node]:
    return [item for item in node.items if item.text]


def _marked(node: Node, variant: str) -> Mark:
    own = _own_tokens(node) or node.tokens()[:1]
    return mark(own[0], own, variant)


def _spot_constructs(subject: Subject) -> Iterator[Mark]:
    program = subject.program
    yield from (mark(token, (), token.text) for token in subject.tokens if token.text in _KEYWORDS)
    yield from (_marked(node, node.kind.name.lower()) for node in subject.tree.find(*_NODES))
    for site in program.find("std"):
        is_using = site.neighbour(-1) == "namespace"
        around = site.parent.node.tokens() if is_using else []
        yield mark(site.node, around, "using-std" if is_using else "std-prefix")
    for node in subject.tree.find(Kind.IF, *LOOPS):
        yield from _control_shapes(node)
    for site in program.find(Kind.DECLARATION):
        yield from _declaration_shapes(site)
    for site in program.find(","):
        if site.parent.node.kind is Kind.BINARY and site.parent.parent.node.kind is Kind.STATEMENT:
            yield mark(site.node, (), "comma")
    for parameter in program.main.children(Kind.PARAMETER)[:1] if program.main else []:
        tokens = [
            token for found in parameter.parent.node.children(Kind.PARAMETER) for token in found.tokens()
        ]
        yield mark(tokens[0], tokens, "main-parameters")
    for line in subject.directives:
        if line.name == "pragma" and line.operand != "once":
            yield mark(line.line[1], line.line, "pragma")


def _control_shapes(node: Node) -> Iterator[Mark]:
    if node.kind is not Kind.DO and node.body.kind not in (Kind.BLOCK, Kind.IF):
        yield _marked(node, "braceless")
    head = node.child(Kind.HEAD)
    if node.kind is Kind.WHILE and (test := node.condition) and test.bare.operator == "--":
        yield mark(node.first, _own_tokens(test.bare), "countdown")
    if node.kind is Kind.FOR and head and len(head.items) > 2:
        yield from (mark(token, (), "inclusive") for token in head.test.find("<="))


def _declaration_shapes(site: Site) -> Iterator[Mark]:
    declarators = site.node.children(Kind.DECLARATOR)
    symbol = symbol_of(declarators[0]) if declarators else None
    if not (symbol and symbol.role is Role.VARIABLE and (name := declarators[0].name_token)):
        return
    if len(declarators) > 1:
        yield mark(name, _own_tokens(site.node)[:-1], "joined")
    if site.parent.is_root and not site.node.specifiers.has("const", "constexpr"):
        yield mark(name, (), "global")


def _steps(subject: Subject) -> Iterator[tuple[str, Site, Site]]:
    """Each `++` and `--` whose value is not used, with its expression."""
    for site in subject.program.find(*_STEPS):
        if site.parent.node.kind in (Kind.PREFIX, Kind.POSTFIX) and is_discarded(site.parent):
            yield site.parent.node.kind.name.lower(), site, site.parent


def _spot_steps(subject: Subject) -> Iterator[Mark]:
    for variant, step, expression in _steps(subject):
        yield mark(step.node, (), variant, "".join(token.text for token in expression.node.tokens()))


def move_steps(subject: Draft, request: FixRequest) -> Iterator[Patch]:
    for variant, step, expression in _steps(subject):
        operand = expression.node.operand if variant == "prefix" else expression.node.base
        is_plain = operand.kind in (Kind.NAME, Kind.INDEX, Kind.MEMBER) and (
            operand.type.category in (Category.INTEGER, Category.CHAR, Category.POINTER)
        )
        span = expression.node.source_span()
        is_plain = is_plain and has_settled_type(subject, operand)
        if variant == request.key.variant and is_plain and span and subject.is_written(step.node):
            written = subject.text[slice(*span)]
            if variant == "prefix":
                text = written[2:].lstrip() + step.node.text
            else:
                text = step.node.text + written[:-2].rstrip()
            yield Patch(written, [Change(*span, text)], shown=f"{written} to {text}")


def _spot_words(subject: Subject) -> Iterator[Mark]:
    places = (index for word in _OPERATOR_WORDS for index in subject.mentions.get(word, []))
    messages = (line for line in subject.directives if line.name in ("error", "warning", "pragma"))
    prose = {token.start for message in messages for token in message.line}
    return (mark(subject.code[index]) for index in places if subject.code[index].start not in prose)


def respell_words(subject: Subject, _: FixRequest) -> Iterator[Patch]:
    for token in subject.tree.find("&&", "||", "!"):
        if token.span and subject.text[slice(*token.span)] in _OPERATOR_WORDS:
            start, end = token.span
            before = subject.text[start - 1]
            after = subject.text[end]
            if token.text == "!":
                yield Patch("!", [Change(start, end + (after == " "), "!")])
            else:
                left = "" if before.isspace() else " "
                right = "" if after.isspace() else " "
                spaced = left + token.text + right
                yield Patch(token.text, [Change(start, end, spaced)])


def _spot_library(subject: Subject) -> Iterator[Mark]:
    system = Origin.SYSTEM
    tokens = subject.tokens
    for number, token in enumerate(tokens):
        if token.symbol and token.symbol.origin is system and token.text not in _HAVE_OWN_HABITS:
            is_member = number > 0 and tokens[number - 1].text in MEMBER_ACCESS
            is_called = number + 1 < len(tokens) and tokens[number + 1].text == "("
            dot = "." if is_member else ""
            brackets = "()" if is_called else ""
            yield mark(token, (), token.text, dot + token.text + brackets)


def _spot_literals(subject: Subject) -> Iterator[Mark]:
    kinds = (Kind.NUMBER, Kind.STRING)
    return (
        mark(token, (), token.text) for token in subject.tokens if token.kind in kinds and len(token.text) > 1
    )


_BY_HAND = "People reach for what they know of the library. Only writing the code another way removes this."

HABITS = (
    Habit(
        "construct",
        {**_KEYWORDS, **{kind.name.lower(): title for kind, title in _NODES.items()}, **_SHAPES},
        "People build programs from the constructs that they know best.",
        _spot_constructs,
        "void f(int n) { while (n--) {} }",
        may_be_deep=True,
    ),
    Habit(
        "increment",
        {"prefix": "++ or -- before the variable", "postfix": "++ or -- after the variable"},
        "Where the value is not used, ++i and i++ mean the same, so the choice is pure habit.",
        _spot_steps,
        "void f(int n) { ++n; }",
        may_be_deep=True,
        remedy=Remedy(
            "Write them the more common way",
            move_steps,
            "void f(int n) { n++; }",
            alternatives=(Key("increment", "prefix"), Key("increment", "postfix")),
        ),
    ),
    Habit(
        "operator-word",
        "and, or and not in place of &&, || and !",
        "Few people write these words, and those who do always write them.",
        _spot_words,
        "bool f(bool a) { return a or not a; }",
        remedy=Remedy("Write the operators as signs", respell_words, "bool f(bool a) { return a || !a; }"),
    ),
    Habit(
        "library-name",
        "Using {} from the library",
        _BY_HAND,
        _spot_library,
        "int a = abs(1);",
        may_be_deep=True,
    ),
    Habit(
        "literal",
        "The value {}",
        "Array sizes, stand-ins for infinity and messages are typed the same way each time.",
        _spot_literals,
        "int limit = 100005;",
        may_be_deep=True,
    ),
)
