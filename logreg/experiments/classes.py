"""Three ways to fit several classes, and the regions that each one predicts."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from logreg.data.brush import with_drawing
from logreg.data.dataset import Window
from logreg.data.generators import generate_classes
from logreg.data.points import Points
from logreg.data.summary import summarise
from logreg.estimate.least_squares import linear_probability
from logreg.experiments.study import DRAFT_CELLS
from logreg.model.basis import Redundancy, whiten
from logreg.model.sample import with_ones
from logreg.model.softmax import Softmax
from logreg.numerics.checks import Array
from logreg.optimize.descent import descend
from logreg.optimize.status import Status
from logreg.scene.lessons import Classes

STEPS = 120


@dataclass(frozen=True, eq=False)
class Classifier:
    coef: Array  # (steps + 1, K, 3): the class with the highest score wins
    recall: Array  # (steps + 1, K): the share of each class that it gets right
    min_eigenvalue: Array | None = None  # of the Hessian, at each step; 0 where rounding hides its sign
    status: Status | None = None


def points_of(settings: Classes) -> Points:
    points = with_drawing(generate_classes(settings), settings.drawing)
    return replace(points, X=points.X.clip(-1000, 1000).round(3))  # only an edited link goes beyond


def compare(settings: Classes, rough: bool) -> dict[str, Classifier]:
    """Nothing if there are fewer than two classes, or the points lie on a line."""
    points = points_of(settings)
    present, codes = np.unique(points.y, return_inverse=True)
    if len(present) < 2 or isinstance(whiten(points.X.T), Redundancy):
        return {}
    linear = linear_probability(points.X, codes).coef
    if len(present) == 2:
        linear = np.array([np.eye(3)[0] - linear, linear])
    # Start from the linear fit turned round, so that the runs have something to put right.
    contrasts = linear[1:] - linear[0]
    start = -settings.wrongness * contrasts / max(np.abs(contrasts).max(), 1e-9)
    X, y, weights = (
        summarise(points.X, codes, DRAFT_CELLS // 2)
        if rough and len(codes) > DRAFT_CELLS
        else (points.X, codes, None)
    )

    def recall(coef: Array) -> Array:
        right = (coef @ with_ones(points.X.T)).argmax(axis=1) == codes
        return right @ (codes[:, None] == np.arange(len(present))).astype(float) / np.bincount(codes)

    classifiers = {}
    for loss in ("mle", "ols"):
        softmax = Softmax(X, y, loss, weights=weights)
        path = descend(softmax, start.ravel(), "adam", STEPS)
        coef = np.pad(path.beta.reshape(-1, *start.shape), [(0, 0), (1, 0), (0, 0)])
        eigenvalues = np.linalg.eigvalsh(softmax.hessian(path.beta)) / len(codes)
        resolved = np.abs(eigenvalues[:, 0]) > 1e-12 * np.abs(eigenvalues).max(axis=1)
        classifiers[loss] = Classifier(coef, recall(coef), eigenvalues[:, 0] * resolved, path.status)
    return classifiers | {"linear": Classifier(linear[None], recall(linear[None]))}


def region(coef: Array, winner: int, window: Window) -> Array:
    """The polygon in which `winner` scores highest, as (2, steps, corners), padded with NaN."""
    left, right, bottom, top = window
    walls = np.array([[-left, 1, 0], [right, -1, 0], [-bottom, 0, 1], [top, 0, -1]])
    rivals = coef[:, [winner]] - np.delete(coef, winner, axis=1)
    sides = np.concatenate([rivals, np.broadcast_to(walls, (len(coef), 4, 3))], axis=1)  # side·(1, x, y) ≥ 0
    first, second = np.array(list(combinations(range(sides.shape[1]), 2))).T
    with np.errstate(all="ignore"):  # parallel sides never cross
        crossings = np.cross(sides[:, first], sides[:, second])
        crossings /= crossings[..., :1]
        inside = (crossings @ sides.mT >= -1e-9).all(axis=2) & np.isfinite(crossings).all(axis=2)
        inside &= np.abs(rivals).any(axis=2).all(axis=1, keepdims=True)  # a tie everywhere wins nowhere
        corners = np.where(inside[..., None], crossings[..., 1:], np.nan)
        offsets = corners - np.nansum(corners, axis=1, keepdims=True) / inside.sum(axis=1)[:, None, None]
    order = np.argsort(np.arctan2(offsets[..., 1], offsets[..., 0]), axis=1)[
        :, : max(inside.sum(axis=1).max(), 1)
    ]
    return np.moveaxis(np.take_along_axis(corners, order[..., None], axis=1), 2, 0)
