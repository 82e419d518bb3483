"""The fits of the Lab's table of estimates."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Dataset
from logreg.estimate.firth import Firth, firth_applies
from logreg.estimate.result import Fit
from logreg.experiments.runs import STEEP
from logreg.experiments.study import estimate, on_map
from logreg.experiments.work import Work
from logreg.model.objective import Objective
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, advance
from logreg.optimize.status import Status

_APPROACH = Plan("damped-newton", 100)


@dataclass(frozen=True, eq=False)
class Estimates:
    fits: dict[str, Fit]  # "mle", "ols" and perhaps "firth"


def estimating(dataset: Dataset, features: int, link: str, ridge: float, firth: bool) -> Work[Estimates]:
    """`fit` cannot pause, so on large data the long descents are made here, and it only finishes them."""
    yield 0
    X, y = dataset.standardised[:, :features], dataset.points.y
    mle = estimate(dataset, features, link, ridge, "mle")
    yield 0.3
    start = None
    if dataset.large and mle.status == Status.CONVERGED:
        from_mle = on_map(dataset, mle.coef)[: features + 1]
        start = yield from _approach(Objective(X, y, "ols", link, ridge), from_mle, 0.3)
    fits = {"mle": mle, "ols": estimate(dataset, features, link, ridge, "ols", start=start)}
    yield 0.6
    if firth and firth_applies(link=link):
        start = None
        if dataset.large and mle.status != Status.RANK_DEFICIENT:
            start = yield from _approach(Firth(X, y, "mle", link, ridge), np.zeros(features + 1), 0.6)
        fits["firth"] = estimate(dataset, features, link, ridge, "mle", firth=True, start=start)
        yield 1
    return Estimates(fits)


def _approach(objective: Objective, start: Array, done: float) -> Work[Array]:
    """Where Newton's method leads. A runaway is sent far ahead, which spares `fit` following it again."""
    for ends in advance(objective, start[None], _APPROACH):
        yield done + 0.3 * ends.steps[0] / _APPROACH.steps
    return ends.refined[0] * (STEEP if ends.status[0] == Status.DIVERGED else 1)
