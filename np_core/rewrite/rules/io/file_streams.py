"""Turns a program's own input and output files into the standard streams."""

from dataclasses import dataclass
from functools import partial

from np_core.cpp.tree import Kind, Node, Role
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import removal, without_declarator
from np_core.rewrite.queries.context import called, parameter_type
from np_core.rewrite.queries.effects import modifies
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import is_library, library_call, library_name, method_name, symbol_of
from np_core.rewrite.queries.usage import Usage, assigned_value
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """Makes a program {verb} `{stream}` instead of a file that it opens with `freopen`,
`fopen` or `{file_class}`.

The file must be the program's only {what}. A file without `main` is left alone, since a library's files are
its business rather than a habit. Lossy: the program no longer touches the file.
"""


@dataclass(frozen=True)
class Direction:
    file_class: str
    open_flag: str
    modes: tuple[str, ...]
    stream: str
    c_stream: str
    console_words: tuple[str, ...]

    @property
    def types(self) -> tuple[str, ...]:
        return self.file_class, "fstream", "FILE"


INPUT = Direction("ifstream", "in", ("r",), "cin", "stdin", ("cin", "scanf", "getchar", "gets"))
OUTPUT = Direction("ofstream", "out", ("w", "a"), "cout", "stdout", ("cout", "printf", "puts", "putchar"))


def _rewrite(direction: Direction, site: Site, program: Program) -> Edit | None:
    if site.node.kind is Kind.DECLARATOR:
        return _replace_variable(direction, site, program)
    call = called(site) if is_library(site.node) else None
    given = call.node.arguments if call else []
    if call is None or not given or library_name(given[-1]) != direction.c_stream:
        return None
    _require_program(program)
    if modifies(call.node):
        raise Refused("opening-has-effects")
    return removal(_check_around(call)) or {call: [given[-1].bare]}


def _require_program(program: Program) -> None:
    if not program.is_whole:
        raise Refused("not-a-program")


def _check_around(call: Site) -> Site:
    """The `assert` or empty test that wraps a call, or else the call."""
    site = call.with_parentheses()
    if site.around.is_binary("!=", "==") or site.around.is_prefix("!"):
        site = site.parent.with_parentheses()
    return site.parent if library_call(site.around) == "assert" else call


def _opens(direction: Direction, value: Node) -> bool:
    value = value.bare
    given = value.arguments if value.kind is Kind.CALL else []
    if library_call(value) == "fopen" and len(given) == 2:
        return given[1].literal_text[1:2] in direction.modes
    return (
        library_name(given[-1] if library_call(value) == "freopen" and given else value) == direction.c_stream
    )


def _is_file(direction: Direction, declarator: Site, program: Program) -> bool:
    symbol = symbol_of(declarator.node)
    if symbol is None or symbol.role is not Role.VARIABLE:
        return False
    specifiers = declarator.around.specifiers
    if specifiers.has(direction.file_class):
        return specifiers.last.text == direction.file_class and not declarator.node.has("*", "&", "[")
    if specifiers.last.text == "fstream":
        calls = (use.parent.around for use in Usage(declarator, program).uses)
        openings = (*declarator.node.initial_value, *(call for call in calls if method_name(call) == "open"))
        flags = {token.text for node in openings for token in node.find("in", "out") if is_library(token)}
        return flags == {direction.open_flag}
    if not specifiers.has("FILE"):
        return False
    stored = [*declarator.node.initial_value, *Usage(declarator, program).assigned_values]
    stored = [
        node for node in stored if library_name(node) != "NULL" and node.literal_text not in ("0", "nullptr")
    ]
    return bool(stored) and all(_opens(direction, value) for value in stored)


def _file_count(direction: Direction, program: Program) -> int:
    sites = (
        site for at in program.places(direction.types) for site in program.find_in(at, (Kind.DECLARATOR,))
    )
    return sum(_is_file(direction, site, program) for site in sites)


def _replace_variable(direction: Direction, site: Site, program: Program) -> Edit | None:
    if not site.around.specifiers.has(*direction.types) or not _is_file(direction, site, program):
        return None
    _require_program(program)
    if _file_count(direction, program) > 1:
        raise Refused("several-files")
    if modifies(*site.node.initial_value):
        raise Refused("opening-has-effects")
    is_c = site.around.specifiers.has("FILE")
    is_redirected = program.contains("rdbuf") or (is_c and not program.tree.contains("fopen"))
    mentions = (found for found in program.find(*direction.console_words) if not found.around.has("using"))
    if not is_redirected and any(is_library(found.node) for found in mentions):
        raise Refused("console-also-used")
    edit = without_declarator(site)
    for use in Usage(site, program).uses:
        if not use.node.is_expression:
            raise Refused("needs-a-file")
        edit |= _c_use(direction, use) if is_c else _stream_use(direction, use, program)
    return edit


def _c_use(direction: Direction, use: Site) -> Edit:
    standard = Node(Kind.NAME, (build.library_token(direction.c_stream),), use.node.type)
    if assigned_value(use) or library_call(use.around) == "fclose":
        return removal(_check_around(use.parent)) or {use.parent: [standard]}
    return {use: [standard]}


def _stream_use(direction: Direction, use: Site, program: Program) -> Edit:
    standard = build.std_name(direction.stream, use, program)
    call = use.parent.parent
    name = method_name(call.node) if use.around.kind is Kind.MEMBER and use.parent.is_first else ""
    if name == "is_open":
        return {call: [build.method(standard, "good", type_=call.node.type)]}
    if name == "rdbuf" and method_name(call.around) == "rdbuf":
        return removal(call.parent) or {use: [standard]}
    if name in ("open", "close") and not modifies(call.node) and (edit := removal(call)):
        return edit
    expected = parameter_type(use)
    if name in ("open", "close") or assigned_value(use) or (expected and "fstream" in expected.spelling):
        raise Refused("needs-a-file")
    return {use: [standard]}


def _rule(direction: Direction, what: str, verb: str, examples: tuple[Example, ...]) -> Rule:
    def opening_tokens(program: Program) -> int:
        """Counting sites will not do: `fclose(file)` may become a site when the variable goes."""
        calls = sum(1 for _ in program.tree.find("freopen", "fclose"))
        return calls + _file_count(direction, program)

    return Rule(
        id=f"file-{what}",
        habit=f"The program opens its own {what} file",
        explanation=_EXPLANATION.format(
            verb=verb, what=what, stream=direction.stream, file_class=direction.file_class
        ),
        triggers=("freopen", "fclose", Kind.DECLARATOR),
        needs=lambda _: ("freopen", "fclose", *direction.types),
        rewrite=partial(_rewrite, direction),
        lossy=True,
        measure=opening_tokens,
        examples=examples,
    )


INPUT_RULE = _rule(
    INPUT,
    "input",
    "read",
    (
        Example(
            'int main() { freopen("a.in", "r", stdin); return getchar(); }',
            "int main() { return getchar(); }",
        ),
        Example(
            'int main() { ifstream in("a.in"); int n; in >> n; in.close(); }',
            "int main() { int n; cin >> n; }",
        ),
        Example(
            'int main() { FILE *f = fopen("a.in", "r"); return fgetc(f); }',
            "int main() { return fgetc(stdin); }",
        ),
        Example('int main() { ifstream a("a"), b("b"); int n; a >> n; b >> n; }', refusal="several-files"),
        Example('int main() { ifstream in("a"); int n; in >> n; cin >> n; }', refusal="console-also-used"),
        Example('void f(ifstream &); int main() { ifstream in("a"); f(in); }', refusal="needs-a-file"),
        Example('int load() { ifstream in("a"); return in.get(); }', refusal="not-a-program"),
        Example('int main(int, char **v) { freopen(*++v, "r", stdin); }', refusal="opening-has-effects"),
    ),
)
OUTPUT_RULE = _rule(
    OUTPUT,
    "output",
    "write to",
    (
        Example(
            'int main() { assert(freopen("a.out", "w", stdout)); puts("a"); fclose(stdout); }',
            'int main() { puts("a"); }',
        ),
        Example('ofstream out; int main() { out.open("a.out"); out << 1; }', "int main() { cout << 1; }"),
        Example('int main() { ofstream log("a.log"); log << 1; cout << 2; }', refusal="console-also-used"),
        Example('int main() { freopen("a.log", "w", stderr); }'),
    ),
)
