"""The fits of the Lab's table of estimates."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Dataset
from logreg.estimate.firth import firth_applies
from logreg.estimate.fit import fit
from logreg.estimate.result import Fit
from logreg.experiments.runs import STEEP
from logreg.experiments.study import estimate, on_map
from logreg.experiments.work import Work
from logreg.model.losses import SQUARES
from logreg.model.objective import Objective
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, advance
from logreg.optimize.status import Status

_APPROACH = Plan("damped-newton", 100)
_NEAR_ROWS = 20_000
_CERTAIN = 60  # a row with this margin adds less than 1e-26 to any sum


@dataclass(frozen=True, eq=False)
class Estimates:
    fits: dict[str, Fit]  # "mle", the rival loss and perhaps "firth"


def estimating(
    dataset: Dataset, features: int, link: str, ridge: float, firth: bool, rival: str = SQUARES
) -> Work[Estimates]:
    """`fit` cannot pause, so on large data the rival's long descent is made here."""
    yield 0
    X, y = dataset.standardised[:, :features], dataset.points.y
    mle = estimate(dataset, features, link, ridge, "mle")
    yield 0.3
    start = None
    if dataset.large and mle.status == Status.CONVERGED:
        from_mle = on_map(dataset, mle.coef)[: features + 1]
        start = yield from _approach(Objective(X, y, rival, link, ridge), from_mle)
    fits = {"mle": mle, rival: estimate(dataset, features, link, ridge, rival, start=start)}
    yield 0.6
    if firth and firth_applies(link=link):
        fits["firth"] = _firth(dataset, features, ridge, mle)
        yield 1
    return Estimates(fits)


def _firth(dataset: Dataset, features: int, ridge: float, mle: Fit) -> Fit:
    X, y = dataset.points.X[:, :features], dataset.points.y
    if mle.direction is not None and len(y) > _NEAR_ROWS:
        # On many separated rows the fit is so steep that only those near the boundary count.
        order = np.argsort(np.abs(mle.direction[0] + X @ mle.direction[1:]))
        near, far = order[:_NEAR_ROWS], order[_NEAR_ROWS:]
        if y[near].min() < y[near].max():
            found = fit(X[near], y[near], firth=True)
            margins = (found.coef[0] + X[far] @ found.coef[1:]) * (2 * y[far] - 1)
            if found.status == Status.CONVERGED and margins.min() > _CERTAIN:
                return found
    return estimate(dataset, features, "logit", ridge, "mle", firth=True)


def _approach(objective: Objective, start: Array) -> Work[Array]:
    """Where Newton's method leads. A runaway is sent far ahead, which spares `fit` following it again."""
    for ends in advance(objective, start[None], _APPROACH):
        yield 0.3 + 0.3 * ends.steps[0] / _APPROACH.steps
    return ends.refined[0] * (STEEP if ends.status[0] == Status.DIVERGED else 1)
