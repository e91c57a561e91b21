"""The rule `real-format`."""

from functools import partial

from np_core.cpp.tree import Category, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.placing import removal
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.streams import (
    NOTATION,
    PRECISION,
    RealFormats,
    chain_top,
    is_manipulator,
    may_print_reals,
    setting_of,
)
from np_core.rewrite.queries.syntax import chain, library_name
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
Writes the notation and precision before each real number that `cout` prints, and nowhere else.

A program may set them once for all, which `printf` cannot do. The format must be known at each number: all
the settings agree, and one has certainly run.
"""
_Formats = dict[int, list[Node]]  # the manipulators to put before an operand, by its place in the chain


def _reals(operands: list[Node]) -> dict[int, list[Node]]:
    """Each real number's place, with the settings in the run of manipulators before it."""
    found: dict[int, list[Node]] = {}
    run: list[Node] = []
    for place, operand in enumerate(operands):
        if not is_manipulator(operand):
            if operand.type.category is Category.FLOATING or (may_print_reals(operand) and _is_whole(run)):
                found[place] = run
            run = []
        elif setting_of(operand):
            run.append(operand)
    return found


def _is_whole(run: list[Node]) -> bool:
    parts = [setting.part for setting in map(setting_of, run) if setting]
    return parts == [NOTATION, PRECISION] and bool(library_name(run[0]))


def _is_settled(top: Site) -> bool:
    operands = chain(top.node, "<<")[1:]
    runs = _reals(operands).values()
    return all(map(_is_whole, runs)) and 2 * len(runs) == sum(map(bool, map(setting_of, operands)))


def _formats(top: Site, state: RealFormats) -> _Formats:
    operands = chain(top.node, "<<")[1:]
    formats: _Formats = {}
    for place, run in _reals(operands).items():
        earlier = {setting.part: setting.value for setting in map(setting_of, operands[:place]) if setting}
        if _is_whole(run):
            formats[place] = run
            continue
        notation, digits = (
            earlier[part] if part in earlier else state.value_at(top, part) for part in (NOTATION, PRECISION)
        )
        if notation is None or digits is None:
            raise Refused("format-is-unknown")
        std = partial(build.std_name, site=top, program=state.program)
        formats[place] = [std(notation), build.call(std("setprecision"), build.literal(digits))]
    return formats


def _plan(program: Program) -> dict[tuple[int, ...], _Formats] | str:
    """For each chain that is not settled, its formats; or why one is unknown, which holds up all."""
    state = program.fact(RealFormats.of)
    try:
        plan = {top.path: _formats(top, state) for top in state.chains if not _is_settled(top)}
    except Refused as refusal:
        return str(refusal)
    if not state.settings or not (plan or state.setters):
        return plan
    chains = (chain(top.node, "<<")[1:] for top in state.chains)
    is_opaque = any(
        may_print_reals(operand) and place not in _reals(operands)
        for operands in chains
        for place, operand in enumerate(operands)
    )
    has_points = program.contains("showpoint") and any(
        library_name(run[0]) != "fixed" for formats in plan.values() for run in formats.values()
    )
    return "stream-escapes" if state.escapes or is_opaque else "format-is-unknown" if has_points else plan


def _rewrite(site: Site, program: Program) -> Edit | None:
    top = chain_top(site, "<<")
    setter = site.parent.parent.parent
    setters = [] if top else program.fact(RealFormats.of).setters
    if _is_settled(top) if top else all(call.node is not setter.node for call in setters):
        return None
    plan = program.fact(_plan)
    if isinstance(plan, str):
        raise Refused(plan)
    if top and not all(map(setting_of, chain(top.node, "<<")[1:])):
        return {top: partial(_with_formats, plan[top.path])}
    # A removal may be put off by an overlap, but a number must not lose its setting before it has its own.
    return None if any(plan.values()) else removal(top or setter) or {top or setter: [site.around]}


def _with_formats(formats: _Formats, top: Node) -> list[Node]:
    stream, *operands = chain(top, "<<")
    result: list[Node] = []
    run_start = 0
    for place, operand in enumerate(operands):
        result[run_start:run_start] = formats.get(place, [])
        if not setting_of(operand):
            result.append(operand)
        if not is_manipulator(operand) or library_name(operand) in ("endl", "flush"):
            run_start = len(result)
    return [build.joined(stream, "<<", result)]


def _unsettled(program: Program) -> int:
    state = program.fact(RealFormats.of)
    return len(state.setters) + sum(not _is_settled(top) for top in state.chains)


RULE = Rule(
    id="real-format",
    habit="The format of real numbers is set apart from them",
    explanation=_EXPLANATION,
    triggers=("cout",),
    rewrite=_rewrite,
    measure=_unsettled,
    languages=(Language.CPP,),
    examples=(
        Example(
            'void f(double x) { cout << fixed; cout.precision(9); cout << "x=" << x; }',
            'void f(double x) { cout << "x=" << fixed << setprecision(9) << x; }',
        ),
        Example(
            "void f() { cout << 0.5; } int main() { cout << setprecision(3); f(); }",
            "void f() { cout << defaultfloat << setprecision(3) << 0.5; } int main() { f(); }",
        ),
        Example("void f(double x) { if (x) cout << fixed; cout << x; }", refusal="format-is-unknown"),
        Example("void g(ostream &); void f() { cout << fixed; g(cout); }", refusal="stream-escapes"),
    ),
)
