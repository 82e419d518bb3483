"""Small made-up classes of students, on which a likelihood can be worked out by hand."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from logreg.estimate.fit import fit
from logreg.estimate.least_squares import linear_probability, regress
from logreg.model.links import Outcome, class_one
from logreg.model.losses import LOSSES
from logreg.numerics.checks import Array

MIDDLE = 5.0  # hours: where a curve or a line turns when only its slope is free
SLOPES = np.linspace(-1, 6, 701)
LINE_SLOPES = np.linspace(-0.5, 2, 251)


@dataclass(frozen=True, eq=False)
class Students:
    hours: Array
    passed: Array

    def outcomes(self, middle: float, slope: Array | float) -> Outcome:
        """How each student fares under the sigmoid of each slope."""
        return class_one(np.multiply.outer(slope, (self.hours - middle) * (2 * self.passed - 1)))


TEN = Students(np.array([1, 2, 3, 4, 4.5, 5.5, 6, 7, 8, 9]), np.array([0, 0, 0, 1, 0, 1, 0, 1, 1, 1]))
# Two big surprises favour a gentle curve, and four students near the middle a steep one.
UNTIDY = Students(
    np.array([0.5, 1, 1.5, 3, 4.5, 4.75, 5.25, 5.5, 6.5, 8.5, 9, 9.5]),
    np.array([0, 0, 1, 0, 0, 1, 1, 1, 1, 0, 1, 1]),
)


def straight_chance(hours: Array | float) -> Array:
    """What the least squares line through the ten labels predicts."""
    intercept, slope = linear_probability(TEN.hours, TEN.passed).coef
    return intercept + slope * hours


def sigmoid_chance(hours: Array | float, middle: float, slope: float) -> Array:
    return class_one(slope * (np.asarray(hours) - middle)).s


@dataclass(frozen=True, eq=False)
class Curve:
    """A sigmoid, judged on the ten students."""

    middle: float
    slope: float
    chances: Array  # that it gives to what happened to each student
    costs: Array  # minus their logarithms

    @property
    def likelihood(self) -> float:
        return float(self.chances.prod())

    @property
    def share_of_best(self) -> float:
        return min(self.likelihood / best_curve().likelihood, 1.0)

    @property
    def is_best(self) -> bool:
        """As near as a hand on a slider can come."""
        return self.share_of_best >= 0.99


def judge_curve(middle: float, slope: float) -> Curve:
    outcomes = TEN.outcomes(middle, slope)
    return Curve(middle, slope, outcomes.s, outcomes.log_loss())


@cache
def best_curve() -> Curve:
    intercept, slope = fit(TEN.hours, TEN.passed).coef.tolist()
    return judge_curve(-intercept / slope, slope)


@dataclass(frozen=True, eq=False)
class Valleys:
    """One loss of the untidy class along SLOPES, and where the reader stands on it."""

    values: Array
    bottoms: Array  # positions in SLOPES, lowest first
    here: float
    downhill: int  # which of the bottoms lies below the reader's slope


def valleys(loss: str, slope: float) -> Valleys:
    totals = LOSSES[loss].value(UNTIDY.outcomes(MIDDLE, np.append(SLOPES, slope))).sum(axis=1)
    values = totals[:-1]
    turns = np.diff(np.sign(np.diff(values)))
    bottoms, ridges = np.flatnonzero(turns > 0) + 1, np.flatnonzero(turns < 0) + 1
    reached = bottoms[np.searchsorted(SLOPES[ridges], slope)]
    ranked = bottoms[np.argsort(values[bottoms])]
    return Valleys(values, ranked, float(totals[-1]), ranked.tolist().index(reached))


# Six students with a mark out of ten, in place of pass or fail.
MARK_HOURS, MARKS = np.array([1, 2.5, 4, 6, 7.5, 9]), np.array([2.8, 2.2, 5.2, 4.8, 7.9, 7.1])


def line_at(hours: Array, slope: Array | float) -> Array:
    """The line of each slope through the average student."""
    return MARKS.mean() + np.multiply.outer(slope, hours - MARK_HOURS.mean())


def bell(miss: Array) -> Array:
    """The density of Gaussian noise with a standard deviation of 1."""
    return class_one(miss, "probit").density


def line_losses(slope: Array | float) -> dict[str, Array]:
    """Minus the log-likelihood, and half the sum of squares, each by its own definition."""
    misses = MARKS - line_at(MARK_HOURS, slope)
    return {"mle": -np.log(bell(misses)).sum(axis=-1), "ols": 0.5 * (misses**2).sum(axis=-1)}


def best_line_slope() -> float:
    return float(regress(MARK_HOURS[None], MARKS).coef[1])
