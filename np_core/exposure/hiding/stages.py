"""The order of hiding: what costs a reader least comes first, so that `--until` can spare the rest."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from np_core.exposure.hiding import comments, includes, layout, names, spellings, statements, unused_code
from np_core.exposure.hiding.plan import STEPS, Hiding
from np_core.exposure.steps import Stage, Step
from np_core.habits.draft import Draft
from np_core.habits.habit import FixRequest, Key, Patch, Refusal

_Patches = Callable[[Hiding, Draft], Iterable[Patch | Refusal]]


def hiding_stages(hiding: Hiding) -> list[Stage]:
    def own(rule: str, habit: str, description: str, patches: _Patches) -> list[Step]:
        return [Step(rule, habit, description, partial(patches, hiding), edits_comments=True)]

    renaming = own("name", "Telling names", "Rename them", names.renamings)
    if hiding.only_name:
        return [renaming]
    (other_step,) = set(STEPS) - {hiding.choice(STEPS)}
    macros = [_fix("macro", variant) for variant in ("unused", "loop", "shorthand", "function")]
    formatting = own("indent", "Layout", "Format with clang-format", layout.formatted)
    stages = [
        own("identity", "Names and addresses", "Delete the comments that hold them", comments.signed),
        macros,
        own("unused-code", "Unused code", "Delete it", lambda _, draft: unused_code.deletions(draft)),
        [_fix("type-alias")],
        macros,
        [
            replace(_fix(*other_step), description="Write them the other way"),
            _fix("operator-word"),
            _fix("main-return"),
            *own("construct", "Spellings", "Write them the usual way", spellings.usual),
            *own("construct", "Statements", "Give them the usual shape", statements.usual),
        ],
        own("include", "The list of includes", "Keep those that are needed, in order", includes.tidied),
        formatting if hiding.until is not None else [],
        renaming,
        own(
            "comment",
            "Comments",
            "Delete all but licences and notes to tools",
            lambda _, draft: comments.deletions(draft),
        ),
        formatting if hiding.until is None else [],
    ]
    kept = ([step for step in stage if step.rule not in hiding.ignore] for stage in stages)
    return [stage for stage in kept if stage]


def _fix(rule: str, variant: str = "") -> Step:
    return replace(Step.of(FixRequest(Key(rule, variant))), edits_comments=True)
