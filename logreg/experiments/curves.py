"""Logistic regression on powers and products of the two features."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from logreg.data.dataset import Dataset
from logreg.data.generators import generate
from logreg.data.settings import Data
from logreg.data.unseen import Split
from logreg.experiments.holdout import NOTABLE_GAP
from logreg.experiments.work import Work
from logreg.model.basis import Basis, whiten
from logreg.model.losses import LIKELIHOOD, SQUARES
from logreg.model.objective import Objective
from logreg.model.sample import with_ones
from logreg.model.separation import find_separation
from logreg.numerics.checks import Array
from logreg.numerics.eigen import resolved_lowest
from logreg.optimize.descent import Plan, advance, descend
from logreg.optimize.status import Status
from logreg.scene.further import HIGHEST_DEGREE, Terms

Powers = tuple[tuple[int, int], ...]  # of x₁ and x₂ in each term

STRAIGHT: Powers = ((1, 0), (0, 1))
MOST_FITTED = 2000  # rows of large data; the others stand for new points
_NEWTON = Plan("damped-newton", 60)
_NEXT_TO_NOTHING = 1e-3  # a loss this small has every point right, and more steps only make the curve steeper
_ROWS_PER_PAUSE = 20_000
_WALK = np.sinh(np.linspace(-3, 3, 101)) / np.sinh(3)  # its steps are short near zero, where the bend changes
_FOUR_CLOUDS = Data("xor", seed=3, size=120, separation=1.6, noise=0.45)


def powers_of(terms: Terms) -> Powers:
    optional = {(2, 0): terms.first_square, (0, 2): terms.second_square, (1, 1): terms.product}
    optional |= dict.fromkeys(_of_degree(3), terms.cubes)
    return (*STRAIGHT, *(term for term, used in optional.items() if used))


def powers_up_to(degree: int) -> Powers:
    return tuple(term for each in range(1, degree + 1) for term in _of_degree(each))


def _of_degree(degree: int) -> Powers:
    return tuple((degree - second, second) for second in range(degree + 1))


def features(X: Array, powers: Powers) -> Array:
    """From (n, 2) points to (terms, n)."""
    first, second = (np.vander(column, np.max(powers, initial=0) + 1, increasing=True).T for column in X.T)
    return np.array([first[i] * second[j] for i, j in powers]).reshape(len(powers), len(X))


@dataclass(frozen=True, eq=False)
class Curve:
    powers: Powers
    coef: Array  # the intercept, and then one for each term

    def scores(self, X: Array) -> Array:
        return self.coef[0] + self.coef[1:] @ features(X, self.powers)

    def is_right(self, X: Array, y: Array) -> Array:
        """A point with even odds is given to class 0."""
        return (self.scores(X) > 0) == y


class Ending(StrEnum):
    SETTLED = auto()  # in a minimum
    SEPARATED = auto()  # a curve has no point on its wrong side, so neither loss has a best fit
    UNSETTLED = auto()  # the search found neither


@dataclass(frozen=True, eq=False)
class Fitted:
    curve: Curve  # without a minimum, where the search stopped
    ending: Ending
    accuracy: float
    beta: Array  # the coefficients of the whitened terms


@dataclass(frozen=True, eq=False)
class Problem:
    """Powers are all but collinear, so the fits work on uncorrelated mixtures of them."""

    X: Array
    y: Array
    powers: Powers  # without those that the others determine at these points
    basis: Basis
    redundant: int  # how many were left out

    def objective(self, loss: str) -> Objective:
        return Objective(self.basis.design[1:].T, self.y, loss)


def problem_of(dataset: Dataset, powers: Powers) -> Problem | None:
    """None unless there are both classes, at more than one place."""
    X, y, kept = dataset.standardised, dataset.points.y, powers
    if len(np.unique(y)) < 2:
        return None
    while kept:
        basis = whiten(features(X, kept))
        if isinstance(basis, Basis):
            return Problem(X, y, kept, basis, len(powers) - len(kept))
        kept = tuple(term for column, term in enumerate(kept) if column not in basis.columns)
    return None


def fitting(problem: Problem) -> Work[dict[str, Fitted]]:
    """Least squares descends from the MLE, as it does in `fit`. It has no minimum where the MLE has none."""
    mle = yield from _maximise_likelihood(problem)
    if mle.ending == Ending.SEPARATED:
        ols = yield from _descend(problem, SQUARES, np.zeros(len(mle.beta)))
        return {LIKELIHOOD: mle, SQUARES: replace(ols, ending=Ending.SEPARATED)}
    return {LIKELIHOOD: mle, SQUARES: (yield from _descend(problem, SQUARES, mle.beta))}


def _maximise_likelihood(problem: Problem) -> Work[Fitted]:
    fitted = yield from _descend(problem, LIKELIHOOD, np.zeros(len(problem.basis.design)))
    if fitted.ending == Ending.SETTLED:
        return fitted
    separated = fitted.accuracy == 1 or _is_separable(problem)
    return replace(fitted, ending=Ending.SEPARATED) if separated else fitted


def _is_separable(problem: Problem) -> bool:
    """From the powers themselves, because whitening squeezes the bulk of a long tail into the last digits."""
    X, terms = problem.X, {(0, 0), *problem.powers}
    # If each term's lower powers are terms too, any origin gives the same curves. The median is safest.
    if all({(max(i - 1, 0), j), (i, max(j - 1, 0))} <= terms for i, j in terms):
        X = X - np.median(X, axis=0)
    return find_separation(with_ones(features(X, problem.powers)), problem.y) is not None


def _descend(problem: Problem, loss: str, start: Array) -> Work[Fitted]:
    for ends in advance(problem.objective(loss), start[None], _NEWTON):
        yield ends.steps[0] / _NEWTON.steps
        if ends.value[0] < _NEXT_TO_NOTHING:
            break
    curve = Curve(problem.powers, problem.basis.to_user @ ends.refined[0])
    ending = Ending.SETTLED if ends.status[0] == Status.CONVERGED else Ending.UNSETTLED
    return Fitted(curve, ending, float(curve.is_right(problem.X, problem.y).mean()), ends.refined[0])


@dataclass(frozen=True, eq=False)
class Walk:
    """A straight line through all the coefficients at once, which passes through zero and the MLE."""

    distance: Array  # from zero, as the root mean square of the scores
    mle: float  # its distance, or infinity if there is none
    value: dict[str, Array]  # the mean over the points
    min_eigenvalue: dict[str, Array]  # of the Hessian over the number of points; 0 if lost in rounding

    def bends_down(self, loss: str) -> bool:
        return bool(self.min_eigenvalue[loss].min() < 0)


def walk_through(problem: Problem, mle: Fitted) -> Walk:
    length = np.linalg.norm(mle.beta)  # of whitened terms, so it is the root mean square of the scores
    direction = mle.beta / length if length > 1e-9 else np.eye(len(mle.beta))[1]
    distance = _WALK * np.clip(2 * length, 5, 30)
    along, value, lowest = np.outer(distance, direction), {}, {}
    for loss in (LIKELIHOOD, SQUARES):
        objective = problem.objective(loss)
        value[loss] = objective.value(along) / len(problem.y)
        lowest[loss] = resolved_lowest(objective.hessian(along)) / len(problem.y)
    return Walk(distance, float(length) if mle.ending == Ending.SETTLED else np.inf, value, lowest)


class Suitability(StrEnum):
    TOO_STIFF = auto()  # a higher degree does notably better on the unseen points
    SUITABLE = auto()
    OVERFITS = auto()  # a lower degree does
    UNCLEAR = auto()  # another does, but by less than two standard errors


@dataclass(frozen=True, eq=False)
class Degrees:
    """The MLE with every term up to each degree, from 1."""

    fits: tuple[Fitted, ...]
    agreement: Array  # (degrees, degrees): how many unseen points both get right
    count: int  # of unseen points

    @property
    def unseen(self) -> Array:
        """The accuracy of each degree."""
        return self.agreement.diagonal() / self.count

    @property
    def best(self) -> int:
        return int(self.unseen.argmax()) + 1

    def suitability(self, degree: int) -> Suitability:
        if round(self.unseen.max() - self.unseen[degree - 1], 9) < NOTABLE_GAP:
            return Suitability.SUITABLE
        best, this = self.best - 1, degree - 1
        only_best, only_this = self.agreement.diagonal()[[best, this]] - self.agreement[best, this]
        if only_best - only_this <= 2 * np.sqrt(only_best + only_this):  # McNemar's test
            return Suitability.UNCLEAR
        return Suitability.OVERFITS if degree > self.best else Suitability.TOO_STIFF


def fitting_every_degree(split: Split) -> Work[Degrees]:
    """The seen points must have both classes, at more than one place."""
    fits = []
    for degree in range(1, HIGHEST_DEGREE + 1):
        problem = problem_of(split.seen, powers_up_to(degree))
        assert problem
        fits.append((yield from _maximise_likelihood(problem)))
    X, y, agreement = split.unseen.standardised, split.unseen.points.y, np.zeros((len(fits), len(fits)))
    for first in range(0, len(y), _ROWS_PER_PAUSE):
        yield first / len(y)
        rows = slice(first, first + _ROWS_PER_PAUSE)
        right = np.array([fitted.curve.is_right(X[rows], y[rows]) for fitted in fits], float)
        agreement += right @ right.T
    return Degrees(tuple(fits), agreement, len(y))


@dataclass(frozen=True, eq=False)
class Lift:
    """Four clouds, and the straight MLE on x₁ and a height that passes from x₂ to x₁x₂."""

    X: Array
    y: Array
    height: Array
    straight: Curve  # in x₁ and the height
    bent: Curve  # the same model, in x₁ and x₂

    @property
    def accuracy(self) -> float:
        return float(self.bent.is_right(self.X, self.y).mean())


def lifted(share: float) -> Lift:
    points = generate(_FOUR_CLOUDS)
    first, second = points.X.T
    height = (1 - share) * second + share * first * second
    objective = Objective(np.column_stack([first, height]), points.y)
    coef = descend(objective, np.zeros(3), "damped-newton", 20).beta[-1]
    bent = Curve((*STRAIGHT, (1, 1)), np.append(coef[:2], coef[2] * np.array([1 - share, share])))
    return Lift(points.X, points.y, height, Curve(STRAIGHT, coef), bent)
