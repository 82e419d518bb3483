"""Least squares that works: IRLS beside Newton, Berkson's estimator, and the linear probability model."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from logreg.estimate.fit import fit
from logreg.estimate.least_squares import berkson, irls, linear_probability, working_values
from logreg.experiments.study import Study
from logreg.experiments.work import Work
from logreg.model.basis import Redundancy, whiten
from logreg.model.links import class_one
from logreg.numerics import randomness
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, descend_in_slices
from logreg.optimize.status import Status

DOSES = np.linspace(-2, 2, 8)
_DOSE_SLOPE = 1.0
_MOST_STEPS = 25


class Ending(StrEnum):
    SETTLED = auto()  # at the MLE
    SEPARATED = auto()  # there is no MLE to settle at
    UNSETTLED = auto()


@dataclass(frozen=True, eq=False)
class Reweighting:
    """Row i describes the regression that starts from the coefficients of step i."""

    beta: Array  # (steps + 1, 3)
    result: Array  # of that regression, which is the next step's `beta`
    newton: Array  # Newton's method on the log loss, from the same start
    scores: Array  # (steps + 1, points on screen)
    weights: Array
    response: Array
    ending: Ending

    @property
    def gap(self) -> float:
        """The largest difference from Newton's method, as a share of the largest coefficient."""
        return float(np.abs(self.beta - self.newton).max() / max(np.abs(self.newton).max(), 1e-300))

    @property
    def digits(self) -> int:
        """To how many digits the two methods agree, at most the 15 that a float holds."""
        return int(-np.log10(np.clip(self.gap, 1e-15, 1)))


def reweighting(study: Study) -> Work[Reweighting]:
    """The features must not be collinear."""
    objective = study.objective("mle")
    for newton in descend_in_slices(objective, np.zeros(objective.size), Plan("newton", _MOST_STEPS)):
        yield 0.3 * (len(newton.beta) - 1) / _MOST_STEPS
    iterates = [newton.beta[0]]
    while len(iterates) <= len(newton.beta):
        try:
            iterates.append(irls(study.X, study.y, 1, start=iterates[-1])[0].coef)
        except ValueError:  # too few points have any weight left, or the coefficients have overflowed
            break
        yield 0.3 + 0.7 * (len(iterates) - 1) / len(newton.beta)
    beta, result = study.complete(np.array(iterates[:-1])), study.complete(np.array(iterates[1:]))
    scores, signs = study.scores(beta), 2.0 * study.shown_y - 1
    weights, response = working_values(class_one(scores * signs), scores, signs)
    ending = Ending.UNSETTLED
    if newton.status == Status.CONVERGED and len(beta) == len(newton.beta):
        ending = Ending.SETTLED
    elif newton.status in (Status.SEPARATED, Status.QUASI_SEPARATED):
        ending = Ending.SEPARATED
    return Reweighting(
        beta, result, study.complete(newton.beta[: len(beta)]), scores, weights, response, ending
    )


def is_collinear(study: Study) -> bool:
    return isinstance(whiten(study.X.T), Redundancy)


@dataclass(frozen=True, eq=False)
class Groups:
    rates: Array  # the share of each group that responded
    logits: Array  # NaN for a group in which all or none responded
    berkson: Array  # NaN if fewer than two groups have a logit
    mle: Array

    @property
    def gap(self) -> float:
        return float(abs(self.berkson[1] - self.mle[1]))


def dose_groups(size: int, seed: int = 0) -> Groups:
    chance = class_one(_DOSE_SLOPE * DOSES).s
    hits = (randomness.uniform(seed, 5, size * len(DOSES)).reshape(size, -1) < chance).sum(axis=0)
    usable = (hits > 0) & (hits < size)
    logits, line = np.full(len(DOSES), np.nan), np.full(2, np.nan)
    if usable.sum() >= 2:
        regression = berkson(DOSES[usable], hits[usable], np.full(usable.sum(), size))
        logits[usable], line = regression.response, regression.coef
    mle = fit(np.tile(DOSES, 2), np.repeat([1, 0], len(DOSES)), weights=np.r_[hits, size - hits])
    return Groups(hits / size, logits, line, mle.coef)


def typical_gaps(sizes: tuple[int, ...]) -> Array:
    """The median distance between the two slopes over several experiments."""
    return np.array([np.nanmedian([dose_groups(size, seed).gap for seed in range(7)]) for size in sizes])


@dataclass(frozen=True, eq=False)
class StraightLine:
    x: Array
    y: Array
    line: Array
    mle: Array

    @property
    def outside(self) -> float:
        """The share of points whose predicted probability is impossible."""
        return float(np.mean(np.abs(self.line[0] + self.line[1] * self.x - 0.5) > 0.5))

    @property
    def crossings(self) -> tuple[float, float]:
        """Where the line predicts one half, and where the sigmoid does."""
        return float((0.5 - self.line[0]) / self.line[1]), float(-self.mle[0] / self.mle[1])


def straight_line(far: float) -> StraightLine:
    """Ordinary points, and a few that lie `far` out on their own side."""
    x = np.r_[np.linspace(-3, 3, 50), far + np.linspace(-0.6, 0.6, 6)]
    y = (randomness.uniform(2, 6, len(x)) < class_one(2 * x).s) | (np.arange(len(x)) >= 50)
    return StraightLine(x, y.astype(int), linear_probability(x, y).coef, fit(x, y).coef)
