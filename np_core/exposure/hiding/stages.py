"""The order of hiding: what costs a reader least comes first, so that `--until` can spare the rest."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from np_core.exposure.hiding import comments, includes, layout, names, spellings, statements, unused_code
from np_core.exposure.hiding.plan import STEPS, Hiding
from np_core.exposure.steps import FixStep, Stage
from np_core.habits.draft import Draft
from np_core.habits.habit import FixRequest, Key, Patch, Refusal

_Patches = Callable[[Hiding, Draft], Iterable[Patch | Refusal]]


def hiding_stages(hiding: Hiding) -> list[Stage]:
    def own(rule: str, habit: str, description: str, patches: _Patches) -> FixStep:
        return FixStep(rule, habit, description, partial(patches, hiding))

    renaming = own("name", "Telling names", "Rename them", names.renamings)
    if hiding.only_name:
        return [[renaming]]
    signatures = own("identity", "Names and addresses", "Delete the comments that hold them", comments.signed)
    prose = FixStep("comment", "Comments", "Delete those that are plainly prose", comments.deletions)
    constants = FixStep("name", "Telling names", "Rename them", names.constants, must_gain=hiding.is_library)
    formatting = own("indent", "Layout", "Format with clang-format", layout.formatted)
    macros = [_fix("macro", variant) for variant in ("unused", "loop", "shorthand", "function")]
    (other_step,) = set(STEPS) - {hiding.choice(STEPS)}
    code: list[Stage] = [
        macros,
        [FixStep("unused-code", "Unused code", "Delete it", unused_code.deletions)],
        [_fix("type-alias")],
        macros,
        [
            replace(_fix(*other_step), description="Write them the other way"),
            _fix("operator-word"),
            _fix("main-return"),
            own("construct", "Spellings", "Write them the usual way", spellings.usual),
            own("construct", "Statements", "Give them the usual shape", statements.usual),
        ],
        [own("include", "The list of includes", "Keep those that are needed, in order", includes.tidied)],
    ]
    first, deletion = ([replace(step, edits_comments=True)] for step in (signatures, prose))
    naming = [[renaming], [constants]] if hiding.knows_the_author else []
    if hiding.until is None:
        # No other step may cost a comment, so those that will go are cleared out of their way.
        stages = [first, deletion, *code, *naming, [formatting]]
    else:
        stages = [first, *code, [formatting], deletion, *naming]
    kept = ([step for step in stage if step.rule not in hiding.ignore] for stage in stages)
    return [stage for stage in kept if stage]


def _fix(rule: str, variant: str = "") -> FixStep:
    return FixStep.of(FixRequest(Key(rule, variant)))
