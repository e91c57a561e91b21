"""The order of hiding: what costs a reader least comes first, so that `--until` can spare the rest."""

from dataclasses import replace
from functools import partial

from np_core.exposure.hiding import comments, includes, layout, names, spellings, statements, unused_code
from np_core.exposure.hiding.plan import STEPS, Hiding
from np_core.exposure.steps import Stage, Step
from np_core.habits.habit import FixRequest, Key


def hiding_stages(hiding: Hiding) -> list[Stage]:
    def fix(rule: str, variant: str = "", *toward: str) -> Step:
        return Step.of(FixRequest(Key(rule, variant), toward))

    renaming = [Step("name", "Telling names", "Rename them", partial(names.renamings, hiding))]
    if hiding.only_name:
        return [renaming]
    (other_step,) = set(STEPS) - {hiding.choice(STEPS)}
    macros = [
        replace(fix("macro", it), edits_comments=True) for it in ("unused", "loop", "shorthand", "function")
    ]
    formatting = [
        Step("indent", "Layout", "Format with clang-format", partial(layout.formatted, hiding), None, True)
    ]
    stages: list[Stage] = [
        [
            Step(
                "identity",
                "Names and addresses",
                "Delete the comments that hold them",
                partial(comments.signed, hiding),
                None,
                True,
            )
        ],
        macros,
        [Step("unused-code", "Unused code", "Delete it", unused_code.deletions, None, True)],
        [fix("type-alias")],
        macros,
        [
            fix(*other_step),
            fix("operator-word"),
            fix("main-return"),
            Step("construct", "Spellings", "Write them the usual way", partial(spellings.usual, hiding)),
            Step("construct", "Statements", "Give them the usual shape", partial(statements.usual, hiding)),
        ],
        [
            Step(
                "include",
                "The list of includes",
                "Keep those that are needed, in order",
                partial(includes.tidied, hiding),
            )
        ],
        formatting if hiding.until is not None else [],
        renaming,
        [
            Step(
                "comment",
                "Comments",
                "Delete all but licences and notes to tools",
                comments.deletions,
                None,
                True,
            )
        ],
        formatting if hiding.until is None else [],
    ]
    kept = ([step for step in stage if step.rule not in hiding.ignore] for stage in stages)
    return [stage for stage in kept if stage]
