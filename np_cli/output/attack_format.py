"""An attack as tables and sentences."""

from rich.console import RenderableType

from np_cli.output.terminal import diff_lines, plain, table
from np_core.attacks.attacking import Attack
from np_core.attacks.report_parts import NOT_NEEDED, AnswerStatus, Ending
from np_core.reporting import attack_words, words
from np_core.system.diffs import unified_diff
from np_core.system.text import counted

_STOPPED = {
    Ending.BUDGET: "the budget ran out",
    Ending.TIME: "the time ran out",
    Ending.CANCELLED: "it was cancelled",
    Ending.NO_MOVES: "no move was left",
}


def attack_report(attack: Attack) -> list[RenderableType]:
    parts: list[RenderableType] = []
    if attack.ending != NOT_NEEDED:
        diff = unified_diff(plain(attack.path).plain, attack.original, attack.text, "attacked")
        parts += diff_lines(diff.split("\n"))
    if attack.steps:
        steps = table("Step", "Move", "What it does")
        for number, step in enumerate(attack.steps, 1):
            (description,) = attack_words.moves([step])
            steps.add_row(str(number), step.move, plain(description))
        parts += [steps, ""]
    views = table("View", "Before", "After")
    if attack.joint:
        views.add_row(
            "verdict (attacked)",
            *(
                plain(words.best_few(candidates))
                for candidates in (attack.candidates_before, attack.candidates_after)
            ),
        )
    for form, before in attack.views_before.items():
        name = f"{form} (attacked)" if form is attack.form and not attack.joint else form
        views.add_row(
            name,
            *(plain(words.best_few(verdict.candidates)) for verdict in (before, attack.views_after[form])),
        )
    return [*parts, views, "", *(plain(line) for line in _conclusions(attack))]


def _conclusions(attack: Attack) -> list[str]:
    spent = f"{attack.queries:,} of {attack.budget:,} queries in {attack.mode} mode"
    aim = "the verdict" if attack.joint else f"the {attack.form} view"
    if attack.ending == NOT_NEEDED:
        lines = [f"There is nothing to attack: {aim} points to {attack.before} already."]
    elif attack.success:
        change = f"In {aim}, {attack.after} is now first, ahead of {attack.before},"
        lines = [_answer(attack), f"{change} after {attack_words.edit_size(attack.steps)}. It took {spent}."]
    else:
        was_named = attack.answer_before is not None and attack.answer_before.author is not None
        is_lost = was_named and attack.outcome is AnswerStatus.UNKNOWN
        nearest = " The steps are those that came nearest." if attack.steps and not is_lost else ""
        result = f"{attack.target} is not first" if attack.target else f"{attack.author} is still first"
        stop = f"after {spent}; {_STOPPED[Ending(attack.ending)]}"
        lines = [
            _answer(attack),
            f"In {aim}, {result} {stop}.{nearest}",
            attack_words.UPPER_BOUND,
        ]
    if attack.rejected:
        lines.append(f"The real front end and model turned down {counted(attack.rejected, 'candidate')}.")
    if attack.seen_in_training:
        lines.append(words.SEEN)
    if attack.run:
        lines.append(attack.run.detail)
    elif attack.ending != NOT_NEEDED:
        lines.append("Nothing was run; --run-with INPUT compares the two programs' output.")
    return lines


def _answer(attack: Attack) -> str:
    name = attack.answer_after.author if attack.answer_after else None
    answer = f"{'still' if name == attack.author else 'now'} name {name}" if name else 'answer "unknown"'
    mark = ", and mark the file as possibly disguised" if attack.possibly_disguised else ""
    return f"A scan would {answer}{mark}."
