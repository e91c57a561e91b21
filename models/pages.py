"""Writes the tables and the plot from the result file."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from models.answers import ANSWERS, FIRST, RIGHT, SILENT
from models.recipes import RECIPES, UNIFIED
from np_core.attacks.modes import Mode
from np_core.attacks.search import Strategy
from np_core.training.hardening import UNSEEN_MOVES

RESULTS = Path(__file__).with_name("results.json")

VERDICT, TOGETHER = "Verdict", "Together"

Results = Mapping[str, Any]

_MEASURES = ("clean", "matched", "full", "adaptive", "wide")
_UNIFIED_MEASURES = ("clean", "adaptive", "wide", "unseen")
_NOT_MEASURED = "Not measured."
_SIZE = "Files attacked, at queries"


def _percent(rate: Mapping[str, Any]) -> str:
    digits = int(rate["of"] > 100)
    low, high = (f"{100 * end:.{digits}f}" for end in rate["interval"])
    return f"{100 * rate['count'] / rate['of']:.{digits}f} ({low}\N{EN DASH}{high})"


def _size(rate: Mapping[str, Any]) -> str:
    return f"{rate['of']:,} at {rate['queries']:,}"


def _sizes(rates: Iterable[Mapping[str, Any] | None]) -> str:
    return "; ".join(sorted({_size(rate) for rate in rates if rate}))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    first, *others = ("| " + " | ".join(map(str, row)) + " |" for row in (header, *rows))
    return "\n".join([first, "|" + "---|" * len(header), *others]) if others else _NOT_MEASURED


def _accuracy(results: Results) -> str:
    models = [VERDICT, *(recipe.name for recipe in RECIPES)]
    measures = [name for name in _MEASURES if any(f"{model} {name}" in results for model in models)]
    rows = []
    for recipe in RECIPES:
        found = [results.get(f"{recipe.name} {measure}") for measure in measures]
        if recipe.is_default_view or not any(found):
            continue
        published = dict(zip(_MEASURES, recipe.accuracy, strict=False))
        cells = [
            (_percent(rate) if rate else "") + (f" *{published[measure]}*" if measure in published else "")
            for measure, rate in zip(measures, found, strict=True)
        ]
        rows.append([recipe.name, *cells, _sizes(found[1:])])
    if any(found := [results.get(f"{VERDICT} {measure}") for measure in measures]):
        rows.append(
            [f"**{VERDICT}**", *(_percent(rate) if rate else "" for rate in found), _sizes(found[1:])]
        )
    return _table(["Model", *map(str.capitalize, measures), _SIZE], rows)


def _unified(results: Results) -> str:
    rows = []
    for recipe in UNIFIED:
        for name, training in ((recipe.control.name, "Plain"), (recipe.name, "Adversarial")):
            found = [results.get(f"{name} {measure}") for measure in _UNIFIED_MEASURES]
            if any(found):
                cells = (_percent(rate) if rate else "" for rate in found)
                rows.append([f"`{recipe.form}`", training, *cells, _sizes(found[1:])])
    return _table(["Form", "Training", *map(str.capitalize, _UNIFIED_MEASURES), _SIZE], rows)


def _answers(results: Results) -> str:
    titles = {
        "clean": "As written",
        "sample": "As written, the attacks' sample",
        "clang-format": "After clang-format",
    }
    titles |= {mode: f"`{mode}`" for mode in Mode}
    titles |= {
        "wide, short": "`wide`, the longer search's sample",
        "wide, long": "`wide`, ten times as long",
    }
    titles |= {f"full, {search}": f"`full`, by a {search} search" for search in Strategy}
    return _answer_table(results, VERDICT, titles, "Files")


def _together(results: Results) -> str:
    titles = {"clean": "As written"} | {mode: f"`{mode}`" for mode in Mode}
    return _answer_table(results, TOGETHER, titles, "People's files")


def _answer_table(results: Results, prefix: str, titles: Mapping[str, str], heading: str) -> str:
    rows = (
        [title, f"{found['of']:,}", *(_percent(found[it]) for it in ANSWERS), found["names on a shortlist"]]
        for name, title in titles.items()
        if (found := results.get(f"{prefix} {name}"))
    )
    return _table([heading, "Number", *map(str.capitalize, ANSWERS), "Names on it"], rows)


def _perturbation(results: Results) -> str:
    rows = []
    for recipe in RECIPES:
        if found := results.get(f"{recipe.name} perturbation"):
            ours = (found["length"], found["change"], 100 * found["ratio"])
            cells = (f"{our:.1f} *{their}*" for our, their in zip(ours, recipe.perturbation, strict=True))
            rows.append([recipe.name, *cells, found["files"]])
    return _table(["Model", "Length", "Change", "Ratio, %", "Files"], rows)


def _times(results: Results) -> str:
    rows = []
    if found := results.get("normalization"):
        rows.append(
            [f"Parsing and normalizing all {found['files']:,} files", found["seconds"], "under 12 hours"]
        )
    for recipe in RECIPES:
        if found := results.get(f"{recipe.name} clean"):
            published = "over 20 days" if recipe.defence.adversarial else "under 12 hours"
            rows.append(
                [f"Training {recipe.name}", found["seconds for a fold"], published * bool(recipe.accuracy)]
            )
    return _table(["Step", "Seconds", "Published, on 72 cores"], rows)


def _white_box(results: Results) -> str:
    models = {recipe.name: found for recipe in RECIPES if (found := results.get(f"{recipe.name} white-box"))}
    clean = (f"{100 * found['clean']['count'] / found['clean']['of']:.0f}" for found in models.values())
    rows = [["None", "", "", *clean]] if models else []
    for attacks in zip(*(found["attacks"] for found in models.values()), strict=True):
        cells = (f"{100 * attack['accuracy']:.0f} ({100 * attack['impersonated']:.0f})" for attack in attacks)
        rows.append(
            [f"`{attacks[0]['method']}`", f"`{attacks[0]['norm']}`", f"{attacks[0]['radius']:g}", *cells]
        )
    return _table(["Method", "Norm", "Radius", *models], rows)


def tables_page(results: Results) -> str:
    loader = FileSystemLoader(RESULTS.parent)
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    points = results.get("trade-off", {}).get("points", [])
    return environment.get_template("tables.md.jinja").render(
        accuracy=_accuracy(results),
        unified=_unified(results),
        answers=_answers(results),
        together=_together(results),
        perturbation=_perturbation(results),
        times=_times(results),
        white_box=_white_box(results),
        points=points,
        trade_off=_table(
            ["Rules", "Clean", "Matched"],
            ([point["rules"], _percent(point["clean"]), _percent(point["matched"])] for point in points),
        ),
        unseen_moves=UNSEEN_MOVES,
        not_measured=_NOT_MEASURED,
    )


def _plot(points: Sequence[Mapping[str, Any]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6, 3.5), layout="constrained")
    axes = figure.subplots()
    counts = [point["rules"] for point in points]
    for name, label in (("clean", "Clean"), ("matched", "Under the matched attack")):
        _draw(axes, counts, [point[name] for point in points], label)
    axes.set(xlabel="Rules", ylabel="Accuracy, %", xticks=counts, ylim=(0, 102))
    axes.legend()
    figure.savefig(path, dpi=110, metadata={"Software": None})


def _plot_eases(points: Sequence[Mapping[str, Any]], path: Path) -> None:
    from matplotlib.figure import Figure

    lines = {
        "As written: first": ("as written", FIRST),
        "As written: named": ("as written", RIGHT),
        "After clang-format: named": ("formatted", RIGHT),
        "Attacked: first": ("wide", FIRST),
        "Attacked: wrong name, unmarked": ("wide", SILENT),
    }
    figure = Figure((8, 3.5), layout="constrained")
    axes = figure.subplots()
    eases = [point["ease"] for point in points]
    for label, (state, answer) in lines.items():
        _draw(axes, eases, [point[state][answer] for point in points], label)
    axes.set(
        xlabel="Nats by which the guard's levels are lowered", ylabel="Files, %", xticks=eases, ylim=(0, 102)
    )
    figure.legend(loc="outside right center")
    figure.savefig(path, dpi=110, metadata={"Software": None})


def _draw(axes: Any, places: Sequence[float], rates: Sequence[Mapping[str, Any]], label: str) -> None:
    axes.plot(places, [100 * rate["count"] / rate["of"] for rate in rates], marker="o", label=label)
    lows, highs = ([100 * rate["interval"][end] for rate in rates] for end in (0, 1))
    axes.fill_between(places, lows, highs, alpha=0.2)


def write_pages(results: Results, folder: Path) -> None:
    (folder / "tables.md").write_text(tables_page(results), encoding="utf-8")
    if "trade-off" in results:
        _plot(results["trade-off"]["points"], folder / "trade-off.png")
    if figures := results.get(f"{VERDICT} by ease"):
        _plot_eases(figures["points"], folder / "guard.png")


if __name__ == "__main__":
    write_pages(json.loads(RESULTS.read_text()), RESULTS.parent)
