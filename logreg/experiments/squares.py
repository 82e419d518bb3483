"""Least squares that works: IRLS beside Newton, Berkson's estimator, and the linear probability model."""

from dataclasses import dataclass

import numpy as np

from logreg.estimate.fit import fit
from logreg.estimate.least_squares import berkson, irls, linear_probability, working_values
from logreg.experiments.study import Study
from logreg.model.links import class_one
from logreg.numerics import randomness
from logreg.numerics.checks import Array
from logreg.optimize.descent import descend

DOSES = np.linspace(-2, 2, 8)
_DOSE_SLOPE = 1.0
_MOST_STEPS = 12


@dataclass(frozen=True, eq=False)
class Reweighting:
    """Row i describes the regression that starts from the coefficients of step i."""

    beta: Array  # (steps + 1, 3)
    newton: Array
    scores: Array  # (steps + 1, points on screen)
    weights: Array
    response: Array


def reweighting(study: Study) -> Reweighting:
    objective = study.objective("mle")
    newton = descend(objective, np.zeros(objective.size), "newton", _MOST_STEPS).beta
    regressions = irls(study.X, study.y, len(newton) - 1)
    beta = study.complete(np.array([newton[0], *(each.coef for each in regressions)]))
    scores, signs = study.scores(beta), 2.0 * study.shown_y - 1
    weights, response = working_values(class_one(scores * signs), scores, signs)
    return Reweighting(beta, study.complete(newton[: len(beta)]), scores, weights, response)


@dataclass(frozen=True, eq=False)
class Groups:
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
    return Groups(logits, line, mle.coef)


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


def straight_line(far: float) -> StraightLine:
    """Ordinary points, and a few that lie `far` out on their own side."""
    x = np.r_[np.linspace(-3, 3, 50), far + np.linspace(-0.6, 0.6, 6)]
    y = (randomness.uniform(2, 6, len(x)) < class_one(2 * x).s) | (np.arange(len(x)) >= 50)
    return StraightLine(x, y.astype(int), linear_probability(x, y).coef, fit(x, y).coef)
