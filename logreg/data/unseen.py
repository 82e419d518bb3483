"""Points that a fit has not seen: fresh draws from a generator, or else rows that are held back."""

from dataclasses import dataclass, replace

import numpy as np

from logreg.data.dataset import Dataset
from logreg.data.generators import GENERATORS, generate
from logreg.data.points import Points
from logreg.data.settings import Data, Drawing
from logreg.numerics import randomness
from logreg.numerics.checks import Array

FRESH_POINTS = 20_000
HELD_BACK = 0.3  # of each class
_SEEDS = 10_000  # a reader's seed is less, so fresh draws never repeat the points of any scene


@dataclass(frozen=True, eq=False)
class Split:
    """Both parts keep the units of the whole."""

    seen: Dataset
    unseen: Dataset
    fresh: bool  # the unseen points were drawn afresh, so every point of the data is seen


def split(data: Data, dataset: Dataset, seed: int, most_seen: int | None = None) -> Split | None:
    """None if a class is too small to be in both parts. After an edit, no generator stands for the points."""
    counts = np.bincount(dataset.points.y, minlength=2)
    if data.source in GENERATORS and data.drawing == Drawing():
        return Split(dataset, _with_points(dataset, _fresh(data, seed)), True) if counts.min() else None
    if counts.min() < 2:
        return None
    share = min(1 - HELD_BACK, (most_seen or counts.sum()) / counts.sum())
    draws, seen = randomness.uniform(seed, 0, counts.sum()), np.zeros(counts.sum(), bool)
    for label, count in enumerate(counts):
        rows, wanted = np.flatnonzero(dataset.points.y == label), np.clip(round(share * count), 1, count - 1)
        seen[rows[np.argpartition(draws[rows], wanted)[:wanted]]] = True
    return Split(_rows(dataset, seen), _rows(dataset, ~seen), False)


def _fresh(data: Data, seed: int) -> Points:
    """A larger sample of the same kind, with the same share of far points."""
    larger = replace(data, size=FRESH_POINTS, far_count=round(FRESH_POINTS * data.far_count / data.size))
    return generate(replace(larger, seed=data.seed + _SEEDS * seed))


def _rows(dataset: Dataset, rows: Array) -> Dataset:
    points = dataset.points
    return _with_points(dataset, replace(points, X=points.X[rows], y=points.y[rows], dropped=0))


def _with_points(dataset: Dataset, points: Points) -> Dataset:
    return Dataset(points, points, dataset.units)
