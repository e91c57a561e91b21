"""Moves between C and C++ input and output. The rules in `c_input` and `c_output` undo them.

Each converts every statement that it can, after switching stream synchronization back on.
"""

from functools import partial
from random import Random

from np_core.cpp.tree import Category, Kind, Node, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import at_start_of_main, fitted
from np_core.rewrite.engine import changed_by
from np_core.rewrite.moves.move import ONLY_CPP, Move, MoveContext, SiteMove, at_all_sites
from np_core.rewrite.queries.context import is_discarded, is_tested
from np_core.rewrite.queries.effects import has_effects, modifies
from np_core.rewrite.queries.library_names import C_READERS, C_WRITERS
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.streams import NOTATIONS, chain_top, fixed_text, setting_of
from np_core.rewrite.queries.syntax import PRECEDENCE, chain, library_call
from np_core.rewrite.rules.io import c_input, c_output, real_format, stream_sync
from np_core.rewrite.rules.rule import Example, Rule

_INTEGERS = {
    "int": "d", "long": "ld", "long long": "lld", "short": "hd", "unsigned int": "u", "unsigned long": "lu",
    "unsigned long long": "llu", "unsigned short": "hu",
}  # fmt: skip
_READ = _INTEGERS | {"float": "f", "double": "lf", "long double": "Lf"}
_PRINTED = _INTEGERS | {"short": "d", "unsigned short": "d", "bool": "d", "char": "c"}
_LETTERS = {name: letter for letter, name in NOTATIONS.items()}
_READING_STATE = ("noskipws", "hex", "oct", "fail", "eof", "good", "clear", "exceptions")
_C_SIDES = {"cin": C_READERS, "cout": C_WRITERS}


def _to_streams(rule: Rule, context: MoveContext) -> Node | None:
    if not context.program.contains(*rule.triggers) or context.program.tree.contains("rdbuf"):
        return None
    return changed_by(_synchronized(context.program.tree), rule)


def _to_c(stream: str, convert: SiteMove, context: MoveContext) -> Node | None:
    tree = context.program.tree
    if not tree.contains(stream) or tree.contains("rdbuf"):
        return None
    tree = _synchronized(tree)
    if stream == "cout":
        tree = changed_by(tree, real_format.RULE) or tree
    return at_all_sites([stream], convert)(MoveContext(Program(tree), Random(0), context.template))


def _as_printf(site: Site, context: MoveContext) -> Edit | None:
    program = context.program
    top = chain_top(site, "<<")
    if top is None or not is_discarded(top):
        return None
    if program.fact(c_output.has_lasting_state) or program.contains("showpoint", "width"):
        raise Refused("stream-state")
    text = ""
    values: list[Node] = []
    settings: list[str | None] = []
    for operand in chain(top.node, "<<")[1:]:
        if setting := setting_of(operand):
            settings.append(setting.value)
        elif (piece := fixed_text(operand)) is not None:
            text += piece.replace("%", "%%")
        else:
            conversion, value = _conversion(operand.bare, settings)
            text = text + conversion
            values = [*values, build.operand(value, PRECEDENCE["="])]
            settings = []
    if settings or not text or (len(values) > 0 and program.fact(_keeps_format)):
        raise Refused("stream-state")
    given = [build.literal(f'"{text}"'), *values]
    c_output.require_independent(given, "cout", program)
    if sum(map(modifies, values)) > 1:
        raise Refused("argument-has-effects")
    return {top: [build.call(build.library_name("printf"), *given, type_=build.INT)]}


def _keeps_format(program: Program) -> bool:
    """Whether a setting in one statement may still govern a number in another."""
    return any(isinstance(outcome, str) for _, outcome in real_format.RULE.survey(program))


def _conversion(value: Node, settings: list[str | None]) -> tuple[str, Node]:
    type_ = value.type
    if type_.category is Category.FLOATING and len(settings) == 2 and settings[0] and settings[1]:
        length = "L" if type_.spelling == "long double" else ""
        return f"%.{settings[1]}{length}{_LETTERS[settings[0]]}", value
    if type_.category is Category.STRING and not settings:
        return "%s", build.method(value, "c_str", type_=build.C_STRING)
    if type_.is_c_string and not settings:
        return "%s", value
    if settings or type_.spelling not in _PRINTED:
        raise Refused("no-c-equivalent")
    return f"%{_PRINTED[type_.spelling]}", value


def _as_scanf(site: Site, context: MoveContext) -> Edit | None:
    top = chain_top(site, ">>")
    if top is None or not (is_discarded(top) or is_tested(top)):
        return None
    if context.program.contains(*_READING_STATE):
        raise Refused("stream-state")
    targets = chain(top.node, ">>")[1:]
    for place, target in enumerate(targets[1:], 1):
        # `scanf` is given every address before it reads.
        inner = {token.text for part in target.items[1:] for token in part.find(Kind.WORD)}
        earlier = {token.text for found in targets[:place] for token in found.tokens()[:1]}
        if inner & earlier or has_effects(target):
            raise Refused("depends-on-an-earlier-target")
    text = "".join(" %c" if found.type.spelling == "char" else _scanned(found.type) for found in targets)
    pointers = (found if found.type.is_c_string else _address(found) for found in targets)
    call = build.call(build.library_name("scanf"), build.literal(f'"{text}"'), *pointers, type_=build.INT)
    if is_discarded(top):
        return {top: [call]}
    return {top: [fitted(build.binary(call, "==", build.literal(str(len(targets))), build.BOOL), top)]}


def _scanned(type_: Type) -> str:
    if not type_.is_c_string and type_.spelling not in _READ:
        raise Refused("no-c-equivalent")
    return "%s" if type_.is_c_string else f"%{_READ[type_.spelling]}"


def _address(target: Node) -> Node:
    return build.prefix("&", target, Type(Category.POINTER, f"{target.type.spelling} *", target.type))


def _synchronized(tree: Node) -> Node:
    """The program with C and C++ streams in step, as they must be before it may use both."""
    tree = changed_by(tree, stream_sync.RULE) or tree
    if tree.contains("sync_with_stdio"):
        raise Refused("may-be-out-of-step")
    return tree


def _toggle(context: MoveContext) -> Node | None:
    program = context.program
    if program.contains("sync_with_stdio"):
        return changed_by(program.tree, stream_sync.RULE)
    for stream, c_names in _C_SIDES.items():
        others = (site for site in program.find(*c_names) if library_call(site.parent.around) != "freopen")
        if program.contains(stream) and any(others):
            raise Refused("mixes-c-and-c++")

    def call(site: Site) -> Node:
        member = build.token("::"), build.library_token("sync_with_stdio")
        callee = Node(Kind.NAME, (*build.std("ios_base", site, program), *member))
        return build.call(callee, build.literal("false"))

    return at_start_of_main(program, call) if program.contains(*_C_SIDES) else None


MOVES = (
    Move(
        "cout-to-printf",
        "Print with printf instead of cout",
        partial(_to_c, "cout", _as_printf),
        Example(
            "void f(string s, double x) { cout << fixed << setprecision(2); "
            'cout << s << "% " << x << endl; }',
            'void f(string s, double x) { printf("%s%% %.2f\\n", s.c_str(), x); }',
        ),
        languages=ONLY_CPP,
    ),
    Move(
        "printf-to-cout",
        "Print with cout instead of printf",
        partial(_to_streams, c_output.RULE),
        Example('void f(int n) { printf("n=%d", n); }', 'void f(int n) { cout << "n=" << n; }'),
        languages=ONLY_CPP,
    ),
    Move(
        "cin-to-scanf",
        "Read with scanf instead of cin",
        partial(_to_c, "cin", _as_scanf),
        Example(
            "void f(long n, char c) { while (cin >> n >> c) n++; }",
            'void f(long n, char c) { while (scanf("%ld %c", &n, &c) == 2) n++; }',
        ),
        languages=ONLY_CPP,
    ),
    Move(
        "scanf-to-cin",
        "Read with cin instead of scanf",
        partial(_to_streams, c_input.RULE),
        Example('void f(int n) { scanf("%d", &n); }', "void f(int n) { cin >> n; }"),
        languages=ONLY_CPP,
    ),
)
SYNC_MOVES = (
    Move(
        "toggle-sync",
        "Switch stream synchronization off, or back on",
        _toggle,
        Example("int main() { cout << 1; }", "int main() { ios_base::sync_with_stdio(false); cout << 1; }"),
        languages=ONLY_CPP,
    ),
)
