"""Moves between a program's own files and the standard streams. The rules in `file_streams` undo them."""

from functools import partial

from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.placing import at_start_of_main
from np_core.rewrite.engine import changed_by
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import (
    ONLY_CPP,
    Move,
    MoveContext,
    as_the_rule_does,
    at_all_sites,
    at_one_site,
)
from np_core.rewrite.queries.library_names import C_READERS, C_WRITERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import library_name
from np_core.rewrite.rules.io import stream_sync
from np_core.rewrite.rules.io.file_streams import INPUT, INPUT_RULE, OUTPUT, OUTPUT_RULE, Direction
from np_core.rewrite.rules.rule import Example, Rule

_FILE_NAMES = {INPUT: ("input.txt", "in.txt", "A-large.in"), OUTPUT: ("output.txt", "out.txt", "A-large.out")}
_VARIABLES = {INPUT: ("fin", "in", "input", "infile"), OUTPUT: ("fout", "out", "output", "outfile")}
_C_NAMES = {INPUT: C_READERS, OUTPUT: C_WRITERS}


def _file_name(direction: Direction, context: MoveContext) -> Node:
    """Refuses a program that has a file in this direction already."""
    program = context.program
    reopened = (site.parent.around for site in program.find("freopen"))
    if any(call.contains(direction.c_stream) for call in reopened) or program.contains("rdbuf"):
        raise Refused("has-a-file")
    modes = (site.parent.around.find(Kind.STRING) for site in program.find("fopen"))
    has_c_file = any(mode.text[1:2] in direction.modes for found in modes for mode in list(found)[-1:])
    if has_c_file or program.contains(direction.file_class, "fstream"):
        raise Refused("has-a-file")
    return build.literal(f'"{context.random.choice(_FILE_NAMES[direction])}"')


def _add_freopen(direction: Direction, context: MoveContext) -> Node | None:
    given = _file_name(direction, context), build.literal(f'"{direction.modes[0]}"')
    call = build.call(build.library_name("freopen"), *given, build.library_name(direction.c_stream))
    return at_start_of_main(context.program, lambda _: call)


def _add_file_stream(direction: Direction, context: MoveContext) -> Node | None:
    program = context.program
    file_name = _file_name(direction, context)
    uses = [site.parent for site in program.find(direction.stream) if library_name(site.around)]
    if not uses or program.main is None:
        return None
    if program.contains(*_C_NAMES[direction]) or not all(use.enclosing(Kind.BLOCK) for use in uses):
        raise Refused("console-also-used")
    if direction is OUTPUT and program.contains("_exit", "_Exit", "quick_exit"):
        raise Refused("may-not-be-flushed")
    name = free_name(_VARIABLES[direction], program.root, context.random)
    symbol = build.variable(name, Type(Category.OTHER, f"std::basic_{direction.file_class}<char>"))
    first = min(uses[0].top, program.main, key=lambda site: site.index)
    declaration = build.declaration(
        build.std(direction.file_class, first, program), [build.declarator(symbol)]
    )
    edit: Edit = {use: [build.name(symbol)] for use in uses}
    tree = edited(program.tree, edit | {first: lambda node: [declaration, node]})
    return at_start_of_main(Program(tree), lambda _: build.method(build.name(symbol), "open", file_name))


def _drop_file_stream(rule: Rule, context: MoveContext) -> Node | None:
    tree = at_one_site([Kind.DECLARATOR], as_the_rule_does(rule))(context)
    # A stream that was apart from C's output may now share it.
    return tree and (changed_by(tree, stream_sync.RULE) or tree)


def _drop_freopen(rule: Rule, context: MoveContext) -> Node | None:
    def is_redirection(site: Site) -> bool:
        return context.program.contains("freopen") and site.node.kind is Kind.WORD

    return at_all_sites(["freopen", "fclose"], as_the_rule_does(rule, is_redirection))(context)


MOVES = (
    Move(
        "cin-to-ifstream",
        "Read from a file stream instead of cin",
        partial(_add_file_stream, INPUT),
        Example(
            "int main() { int n; cin >> n; }",
            'ifstream fin; int main() { fin.open("in.txt"); int n; fin >> n; }',
        ),
        lossy=True,
        languages=ONLY_CPP,
    ),
    Move(
        "ifstream-to-cin",
        "Read from standard input instead of a file",
        partial(_drop_file_stream, INPUT_RULE),
        Example('int main() { ifstream in("a"); int n; in >> n; }', "int main() { int n; cin >> n; }"),
        lossy=True,
        languages=ONLY_CPP,
    ),
    Move(
        "cout-to-ofstream",
        "Write to a file stream instead of cout",
        partial(_add_file_stream, OUTPUT),
        Example("int main() { cout << 1; }", 'ofstream out; int main() { out.open("out.txt"); out << 1; }'),
        lossy=True,
        languages=ONLY_CPP,
    ),
    Move(
        "ofstream-to-cout",
        "Write to standard output instead of a file",
        partial(_drop_file_stream, OUTPUT_RULE),
        Example('int main() { ofstream out("a"); out << 1; }', "int main() { cout << 1; }"),
        lossy=True,
        languages=ONLY_CPP,
    ),
    Move(
        "add-input-freopen",
        "Redirect standard input to a file",
        partial(_add_freopen, INPUT),
        Example("int main() {}", 'int main() { freopen("in.txt", "r", stdin); }'),
        lossy=True,
    ),
    Move(
        "drop-input-freopen",
        "Stop redirecting standard input",
        partial(_drop_freopen, INPUT_RULE),
        Example('int main() { freopen("in.txt", "r", stdin); }', "int main() {}"),
        lossy=True,
    ),
    Move(
        "add-output-freopen",
        "Redirect standard output to a file",
        partial(_add_freopen, OUTPUT),
        Example("int main() {}", 'int main() { freopen("out.txt", "w", stdout); }'),
        lossy=True,
    ),
    Move(
        "drop-output-freopen",
        "Stop redirecting standard output",
        partial(_drop_freopen, OUTPUT_RULE),
        Example('int main() { freopen("out.txt", "w", stdout); fclose(stdout); }', "int main() {}"),
        lossy=True,
    ),
)
