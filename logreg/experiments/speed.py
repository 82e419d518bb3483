"""How many steps each loss needs from a wrong start."""

from collections.abc import Iterator

import numpy as np

from logreg.experiments.slices import ARRIVED
from logreg.experiments.study import Study
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, Progress, advance
from logreg.optimize.methods import METHODS
from logreg.optimize.minima import Stationary
from logreg.optimize.status import Status

PATIENCE = 2000  # steps
WRONGNESS = np.arange(0, 16.1, 0.5)
LOSSES = ("mle", "ols")
_RATE_FACTORS = 2.0 ** np.r_[0, -3:0, 1:11]  # the fair step first


def wrong_start(best: Stationary, wrongness: Array | float) -> Array:
    """The best fit turned round, at a distance of `wrongness` from zero."""
    return np.multiply.outer(wrongness, -best.beta / max(np.linalg.norm(best.beta), 1e-12))


def steps_by_wrongness(study: Study, best: Stationary) -> Iterator[tuple[float, dict[str, Array]]]:
    """Gradient descent with the fair step. Infinity stands for a run that has not arrived."""
    steps = {loss: np.full(len(WRONGNESS), np.inf) for loss in LOSSES}
    for number, loss in enumerate(LOSSES):
        for ends in advance(
            study.objective(loss), wrong_start(best, WRONGNESS), Plan("gd", PATIENCE, tolerance=ARRIVED)
        ):
            steps[loss] = _arrivals(ends)
            yield (number + ends.steps.max() / PATIENCE) / len(LOSSES), steps


def steps_by_method(
    study: Study, best: Stationary, wrongness: float
) -> Iterator[tuple[float, dict[tuple[str, str], tuple[float, float]]]]:
    """(method, loss) -> steps under the fair rate, and under the best of 14 rates, run as one batch."""
    table: dict[tuple[str, str], tuple[float, float]] = {}
    for name, method in METHODS.items():
        for loss in LOSSES:
            objective = study.objective(loss)
            rates = np.ones(1) if method.second_order else _RATE_FACTORS * method.default_rate(objective)
            starts = wrong_start(best, np.full(len(rates), wrongness))
            for ends in advance(objective, starts, Plan(method, PATIENCE, rates, tolerance=ARRIVED)):
                yield len(table) / (len(METHODS) * len(LOSSES)), table
                if ends.status[0] == Status.CONVERGED:  # any rate that beats the fair one has arrived too
                    break
            steps = _arrivals(ends)
            table[name, loss] = steps[0], steps.min()


def _arrivals(ends: Progress) -> Array:
    return np.where(ends.status == Status.CONVERGED, ends.steps, np.inf)
