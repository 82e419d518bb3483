"""One optimiser's run, with the numbers that the Lab shows at each step."""

from dataclasses import dataclass

import numpy as np

from logreg.experiments.study import DRAFT_CELLS, SUMMARY_CELLS, Study
from logreg.model.landscape import survey
from logreg.model.links import Outcome
from logreg.model.losses import LOSSES, is_likelihood
from logreg.model.sample import Sample
from logreg.numerics.checks import Array
from logreg.optimize.descent import Path, descend
from logreg.optimize.minima import Stationary, minima, minima_below, same_place
from logreg.optimize.status import Status
from logreg.scene.lab import Run


@dataclass(frozen=True, eq=False)
class Trace:
    path: Path
    beta: Array  # (steps + 1, 3)
    gradient_norm: Array
    min_eigenvalue: Array
    brier: Array  # one score for both losses, since their own values cannot be compared
    accuracy: Array

    def at(self, step: int) -> Array:
        return self.beta[min(step, len(self.beta) - 1)]


def trace(study: Study, loss: str | float, run: Run) -> Trace:
    objective = study.objective(loss)
    start = np.array(run.start)[study.free]
    path = descend(objective, start, run.method, run.steps, run.rate if run.shared_rate else None)
    sample, points = objective.sample, objective.outcome(path.beta)
    with np.errstate(over="ignore"):
        gradient_norm = np.linalg.norm(objective.gradient(path.beta), axis=1)
    return Trace(
        path,
        study.complete(path.beta),
        gradient_norm,
        survey(objective, path.beta, [loss])[loss].min_eigenvalue,
        2 * sample.total(LOSSES["ols"].value(points)) / sample.mass,
        accuracy(sample, points),
    )


def accuracy(sample: Sample, points: Outcome) -> Array:
    """The share of points on their own side. A tie is half right."""
    return sample.total(0.5 + 0.5 * np.sign(points.s - points.r)) / sample.mass


def find_minima(study: Study, loss: str | float, hurried: bool = False) -> list[Stationary]:
    """The minima of the rows' loss, lowest first. A summary proposes places, and the rows confirm them."""
    starts, steps = (1, 60) if is_likelihood(loss) else (20, 14) if hurried else (48, 30)
    cells = DRAFT_CELLS if hurried else SUMMARY_CELLS
    proposed = minima(study.summary_objective(loss, cells), starts, steps)
    if len(study.y) <= cells:
        return proposed
    objective = study.objective(loss)
    places = np.array([minimum.beta for minimum in proposed] or [np.zeros(objective.size)])
    return minima_below(objective, places, 60)


def rank_of_end(study: Study, loss: str | float, path: Path, found: list[Stationary]) -> tuple[int, int]:
    """The place of a converged run's minimum among those known, lowest first, and how many are known."""
    assert path.status == Status.CONVERGED
    objective = study.objective(loss)
    others = [m for m in found if not same_place(objective, path.beta[-1], m.beta)]
    return 1 + sum(m.value < path.value[-1] * (1 - 1e-9) for m in others), 1 + len(others)
