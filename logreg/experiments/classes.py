"""Three ways to fit several classes, and the regions that each one predicts."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import combinations

import numpy as np

from logreg.data.brush import with_drawing
from logreg.data.dataset import Window
from logreg.data.generators import generate_classes
from logreg.data.points import Points
from logreg.data.settings import Clouds
from logreg.estimate.least_squares import linear_probability
from logreg.model.basis import Redundancy, whiten
from logreg.model.sample import with_ones
from logreg.model.softmax import Softmax
from logreg.model.softmax_losses import probabilities
from logreg.numerics.checks import Array
from logreg.numerics.eigen import resolved_lowest
from logreg.optimize.descent import Path, descend
from logreg.optimize.status import Status

STEPS = 120


def points_of(settings: Clouds) -> Points:
    points = with_drawing(generate_classes(settings), settings.drawing)
    return replace(points, X=points.X.clip(-1000, 1000).round(3))  # only an edited link goes beyond


@dataclass(frozen=True, eq=False)
class Classifier:
    coef: Array  # (steps + 1, K, 3): the class with the highest score wins
    recall: Array  # (steps + 1, K): the share of each class that it gets right

    @property
    def end(self) -> "Classifier":
        return Classifier(self.coef[-1:], self.recall[-1:])


@dataclass(frozen=True, eq=False)
class Groups:
    """The points, with the K classes that have any."""

    X: Array
    labels: Array
    present: Array
    codes: Array  # each point's place in `present`

    @property
    def fittable(self) -> bool:
        return len(self.present) >= 2 and not isinstance(whiten(self.X.T), Redundancy)

    @cached_property
    def linear(self) -> Classifier:
        """Least squares on each class's 0/1 indicator."""
        coef = linear_probability(self.X, self.codes).coef
        if len(self.present) == 2:  # it gives only the second class, and the two indicators add up to 1
            coef = np.array([np.array([1, 0, 0]) - coef, coef])
        return self.classifier(coef[None])

    @cached_property
    def mle(self) -> Classifier:
        """The softmax MLE. Where classes are separated, a place far along the way to it."""
        softmax = Softmax(self.X, self.codes)
        return self.from_softmax(descend(softmax, np.zeros(softmax.size), "damped-newton", 20).beta[-1:])

    def from_softmax(self, beta: Array) -> Classifier:
        """The first class has the score 0."""
        return self.classifier(np.pad(beta.reshape(len(beta), -1, 3), [(0, 0), (1, 0), (0, 0)]))

    def classifier(self, coef: Array) -> Classifier:
        right = (coef @ with_ones(self.X.T)).argmax(axis=1) == self.codes
        members = self.codes[:, None] == np.arange(len(self.present))
        return Classifier(coef, right @ members.astype(float) / members.sum(axis=0))


def groups_of(settings: Clouds) -> Groups:
    points = points_of(settings)
    return Groups(points.X, points.y, *np.unique(points.y, return_inverse=True))


class Shortfall(StrEnum):
    LARGE = auto()  # 20 percentage points or more
    SMALL = auto()  # 10 or more
    NONE = auto()


@dataclass(frozen=True)
class Masking:
    """The class on which linear least squares is furthest behind the softmax MLE, and both recalls."""

    label: int
    linear: float
    softmax: float

    @property
    def shortfall(self) -> Shortfall:
        gap = round(self.softmax - self.linear, 9)
        return Shortfall.LARGE if gap >= 0.2 else Shortfall.SMALL if gap >= 0.1 else Shortfall.NONE


def masking(groups: Groups) -> Masking:
    linear, softmax = groups.linear.recall[-1], groups.mle.recall[-1]
    worst = (softmax - linear).argmax()
    return Masking(int(groups.present[worst]), float(linear[worst]), float(softmax[worst]))


@dataclass(frozen=True, eq=False)
class Walk:
    """Through the centre of the points, along their longest direction."""

    distance: Array
    linear: Array  # (K, places): each class's fitted indicator
    softmax: Array  # (K, places): its probability
    points: Array  # where each point lies along the walk

    @property
    def on_top(self) -> Array:
        """The share of the walk on which each class has the highest linear score."""
        return np.bincount(self.linear.argmax(axis=0), minlength=len(self.linear)) / len(self.distance)


def walk_along(groups: Groups) -> Walk:
    centre = groups.X.mean(axis=0)
    direction = np.linalg.eigh(np.cov(groups.X.T))[1][:, -1]
    direction *= np.copysign(1, direction[0])
    along = (groups.X - centre) @ direction
    distance = np.linspace(along.min(), along.max(), 200)
    design = with_ones((centre + np.outer(distance, direction)).T)
    chances = probabilities(groups.mle.coef[-1] @ design)
    return Walk(distance, groups.linear.coef[-1] @ design, chances, along)


@dataclass(frozen=True, eq=False)
class Descent:
    objective: Softmax
    path: Path
    classifier: Classifier

    @cached_property
    def min_eigenvalue(self) -> Array:
        """Of the Hessian over the number of points, at each step; 0 if it is lost in rounding."""
        return resolved_lowest(self.objective.hessian(self.path.beta)) / self.objective.sample.rows

    @property
    def separated(self) -> bool:
        return self.path.status in (Status.SEPARATED, Status.QUASI_SEPARATED)

    @property
    def bends_down(self) -> bool:
        return bool(self.min_eigenvalue.min() < 0)


def train(groups: Groups, loss: str, wrongness: float) -> Descent:
    """Adam, from the opposite of the linear fit, so that it has something to put right."""
    linear = groups.linear.coef[-1]
    contrasts = linear[1:] - linear[0]
    start = -wrongness * contrasts / max(np.abs(contrasts).max(), 1e-9)
    softmax = Softmax(groups.X, groups.codes, loss)
    path = descend(softmax, start.ravel(), "adam", STEPS)
    return Descent(softmax, path, groups.from_softmax(path.beta))


def region(coef: Array, winner: int, window: Window) -> Array:
    """The polygon in which `winner` scores highest, as (2, steps, corners), padded with NaN."""
    left, right, bottom, top = window
    walls = np.array([[-left, 1, 0], [right, -1, 0], [-bottom, 0, 1], [top, 0, -1]])
    rivals = coef[:, [winner]] - np.delete(coef, winner, axis=1)
    sides = np.concatenate([rivals, np.broadcast_to(walls, (len(coef), 4, 3))], axis=1)  # side·(1, x, y) ≥ 0
    # A corner is where two sides cross, which their cross product gives, if that lies inside all the others.
    first, second = np.array(list(combinations(range(sides.shape[1]), 2))).T
    with np.errstate(all="ignore"):  # parallel sides never cross
        crossings = np.cross(sides[:, first], sides[:, second])
        crossings /= crossings[..., :1]
        inside = (crossings @ sides.mT >= -1e-9).all(axis=2) & np.isfinite(crossings).all(axis=2)
        inside &= np.abs(rivals).any(axis=2).all(axis=1, keepdims=True)  # a tie everywhere wins nowhere
        corners = np.where(inside[..., None], crossings[..., 1:], np.nan)
        offsets = corners - np.nansum(corners, axis=1, keepdims=True) / inside.sum(axis=1)[:, None, None]
    angles, most_corners = np.arctan2(offsets[..., 1], offsets[..., 0]), max(inside.sum(axis=1).max(), 1)
    order = np.argsort(angles, axis=1)[:, :most_corners]  # around the polygon, with NaN last
    return np.moveaxis(np.take_along_axis(corners, order[..., None], axis=1), 2, 0)
