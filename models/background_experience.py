"""Fits what turns scores into a likelihood ratio, from the trials on the background's people."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from models.background_trials import ClassTrial, Table, Trials
from np_core.features.channels import CHANNELS, Channel, Lexical
from np_core.model.background.experience import Drift, Experience, TrialFindings
from np_core.model.common.odds import Odds, against_outsiders, bent, log_odds, posterior
from np_core.model.evidence.cohorts import Cohort, CrowdNorm
from np_core.model.evidence.combination import ByChannel, Combination, Condition, pooled
from np_core.model.evidence.thresholds import FALSE_MISMATCHES, threshold_or_lowest
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats

# How likely a file is to be reformatted, or rewritten; and what then shows its writer.
_FALLBACKS: tuple[tuple[float, tuple[Channel, ...]], ...] = (
    (0.05, (Form.STANDARD, Form.STRICT, Lexical.COMMENTS, Lexical.NAMES)),
    (0.01, (Form.STRICT,)),
)
_TOTAL_WEIGHT = 0.4  # so that odds bend only beyond five standard deviations
_STRANGERS_FOR_ONE = 10  # the odds at which a fit should be best
_MOST_STRANGERS = 50_000
_GRID = np.linspace(0, 1, 21)


@dataclass(frozen=True)
class _Pairs:
    """Has a value in each channel for each pair of a file and a known person."""

    own: ByChannel
    strangers: ByChannel

    @classmethod
    def of(cls, tables: Sequence[Table]) -> "_Pairs":
        is_own = np.concatenate([_is_own(table).ravel() for table in tables])
        values = {name: np.concatenate([it.scores[name].ravel() for it in tables]) for name in CHANNELS}
        is_scored = np.isfinite(values[Form.RAW])
        others = np.random.default_rng(0).permutation(np.flatnonzero(~is_own & is_scored))[:_MOST_STRANGERS]
        return cls(*({name: row[places] for name, row in values.items()} for places in (is_own, others)))


def fit_experience(trials: Trials, drifts: bool) -> Experience:
    """`drifts` says whether new work is further from the known files than those are from each other."""
    pairs = _Pairs.of(trials.alone)
    odds = {str(name): _fit_odds(pairs.own[name], pairs.strangers[name]) for name in CHANNELS}
    norms = {str(name): _norm_of(bent(pairs.strangers[name])) for name in CHANNELS}
    crowd = Combination((Condition(1, {}, Odds(1, 0)),), norms)
    alone = [_normalized(table, crowd) for table in trials.alone]
    each = [(trial, _later(trial, crowd)) for trial in trials.among_many]
    next_work = [tables[number] for trial, tables in each for number in trial.next_work]
    among_many = _fit_outcome(next_work)
    held_out = [_normalized(it.held_out, _with_cohort(crowd, it.held_out)) for it in trials.among_many]
    earlier, later = _Pairs.of(held_out).own, _Pairs.of(next_work).own
    changes = [_drift(it, earlier, later) if drifts else Drift(1, 0) for it in among_many.conditions]
    return Experience(odds, norms, _fit_outcome(alone), among_many, tuple(changes))


def _is_own(table: Table) -> NDArray[np.bool_]:
    is_own: NDArray[np.bool_] = table.writers[:, None] == np.arange(table.scores[Form.RAW].shape[1])
    return is_own


def _norm_of(values: Floats) -> CrowdNorm:
    return CrowdNorm(round(float(np.median(values)), 4), round(float(values.std()), 4))


def _plain(conditions: Sequence[Condition]) -> Combination:
    """For scores that are normalized already."""
    return Combination(tuple(conditions))


def _normalized(table: Table, combination: Combination) -> Table:
    return Table(combination.normalized(table.scores), table.writers, table.people)


def _with_cohort(combination: Combination, table: Table) -> Combination:
    is_theirs = table.people[:, None] == np.arange(table.scores[Form.RAW].shape[1])
    others = {name: np.where(is_theirs, -np.inf, scores) for name, scores in table.scores.items()}
    return combination.with_cohort(others, Cohort.TASK)


def _later(trial: ClassTrial, crowd: Combination) -> list[Table]:
    corpus = _with_cohort(crowd, trial.held_out)
    return [
        _normalized(table, _with_cohort(corpus, table) if trial.has_tasks else corpus)
        for table in trial.later
    ]


def _fit_outcome(tables: Sequence[Table]) -> TrialFindings:
    pairs = _Pairs.of(tables)
    fallbacks = [_fit_condition(share, channels, pairs) for share, channels in _FALLBACKS]
    as_written = _fit_condition(1 - sum(it.share for it in fallbacks), CHANNELS, pairs, beside=fallbacks)
    conditions = (as_written, *fallbacks)
    combination = _plain(conditions)
    most = _most_supported(combination.log_ratios(pairs.own), combination.log_ratios(pairs.strangers))
    honest = np.concatenate([_honest_log_odds(table, combination) for table in tables])
    return TrialFindings(
        conditions,
        most,
        _fit_correlation(tables, combination),
        round(threshold_or_lowest(honest, FALSE_MISMATCHES), 2),
    )


def _honest_log_odds(table: Table, combination: Combination) -> Floats:
    return log_odds(against_outsiders(posterior(combination.log_ratios(table.scores)))[_is_own(table)])


def _cost(own: Floats, strangers: Floats) -> float:
    """Gives the cross-entropy of log-ratios, which is least where they are calibrated."""
    prior = np.log(_STRANGERS_FOR_ONE)
    of_strangers = _STRANGERS_FOR_ONE * np.logaddexp(0, strangers - prior).mean()
    return float(np.logaddexp(0, prior - own).mean() + of_strangers)


def _fit_odds(own: Floats, strangers: Floats) -> Odds:
    def cost(values: Floats) -> float:
        odds = Odds(*values)
        return _cost(odds.log_ratios(own), odds.log_ratios(strangers))

    fitted = minimize(cost, [1, 0], bounds=[(0.1, 100), (-50, 50)]).x
    return Odds(*fitted.round(4).tolist())


def _fit_condition(
    share: float, channels: Sequence[Channel], pairs: _Pairs, beside: Sequence[Condition] = ()
) -> Condition:
    def condition(values: Floats) -> Condition:
        weights = (_TOTAL_WEIGHT * values[2:] / values[2:].sum()).tolist()
        return Condition(
            share, dict(zip(map(str, channels), weights, strict=True)), Odds(*values[:2].tolist())
        )

    def cost(values: Floats) -> float:
        combination = _plain([condition(values), *beside])
        return _cost(combination.log_ratios(pairs.own), combination.log_ratios(pairs.strangers))

    bounds = [(0.1, 30), (-50, 50)] + [(1e-4, 1)] * len(channels)
    fitted = condition(minimize(cost, [8, -2] + [0.3] * len(channels), bounds=bounds).x)
    weights = {name: round(weight, 3) for name, weight in fitted.weights.items()}
    return Condition(share, weights, Odds(round(fitted.odds.slope, 4), round(fitted.odds.offset, 4)))


def _most_supported(own: Floats, strangers: Floats) -> float:
    """Gives the largest log-ratio that the trials bear out, had one more stranger reached it."""
    levels = np.arange(1, 15, 0.05)
    of_own = (own >= levels[:, None]).mean(axis=1)
    of_strangers = ((strangers >= levels[:, None]).sum(axis=1) + 1) / (len(strangers) + 1)
    return round(float(levels[of_own >= np.exp(levels) * of_strangers].max(initial=levels[0])), 2)


def _fit_correlation(tables: Sequence[Table], combination: Combination) -> float:
    groups = []
    for table in tables:
        log_ratios, is_own = combination.log_ratios(table.scores), _is_own(table)
        each = (np.flatnonzero(table.people == person) for person in np.unique(table.people))
        groups += [(log_ratios[rows], is_own[rows[0]]) for rows in each if len(rows) > 1]
    if not groups:
        return 1
    is_own = np.concatenate([truth for _, truth in groups])

    def cost(correlation: float) -> float:
        together = np.concatenate([pooled([*log_ratios], correlation) for log_ratios, _ in groups])
        return _cost(together[is_own], together[~is_own])

    return round(float(min(_GRID[1:], key=cost)), 2)


def _drift(condition: Condition, held_out: ByChannel, new: ByChannel) -> Drift:
    earlier, later = condition.score(held_out), condition.score(new)
    assert earlier is not None and later is not None
    factor = later.std() / earlier.std()
    return Drift(round(float(factor), 4), round(float(later.mean() - factor * earlier.mean()), 4))
