"""The points that a scene's data settings stand for."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logreg.data.brush import with_drawing, without_erased
from logreg.data.generators import GENERATORS, generate
from logreg.data.points import PLAIN_UNITS, Points, Units, standard_units
from logreg.data.real import real_points
from logreg.data.settings import MAX_EDITABLE, REAL, Data
from logreg.numerics.checks import SMALLEST, Array

SHOWN_POINTS = 2000

Window = tuple[float, ...]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Dataset:
    base: Points  # before the brush
    points: Points
    units: Units
    drawn: int = 0  # how many of `points` come from the brush

    @property
    def erased(self) -> int:
        return len(self.base.y) + self.drawn - len(self.points.y)

    @property
    def edits_measurements(self) -> bool:
        """Whether the brush has changed real or uploaded data. Only those are standardised."""
        return not self.units.plain and bool(self.drawn or self.erased)

    @property
    def large(self) -> bool:
        return len(self.base.y) > MAX_EDITABLE

    @cached_property
    def shown(self) -> Array:
        """The rows that a chart draws: all of them, or an even spread from each class."""
        y = self.points.y
        if not self.large:
            return np.arange(len(y))
        rows = (np.flatnonzero(y == label) for label in (0, 1))
        return np.concatenate(
            [some[:: min(-(-len(y) // SHOWN_POINTS), len(some) // 50 + 1)] for some in rows]
        )

    @cached_property
    def repeats(self) -> Array | None:
        """For each row that is shown, how many such rows of its class lie at that place, if any share one.

        Generated points share a place only by a rare chance, so they are spared the count.
        """
        if self.units.plain or not len(self.points.y):
            return None
        X, y = self.points.X[self.shown], self.points.y[self.shown]
        _, place, counts = np.unique(np.column_stack([X, y]), axis=0, return_inverse=True, return_counts=True)
        return counts[place] if counts.max() > 1 else None

    @cached_property
    def window(self) -> Window:
        """A square around every point, in standardised units. It moves in whole steps, so it seldom jumps."""
        low, high = (
            np.full(2, -4.0 if self.units.plain else -3.0),
            np.full(2, 4.0 if self.units.plain else 3.0),
        )
        if len(self.points.y):
            X = self.standardised
            low[: X.shape[1]] = np.minimum(low[: X.shape[1]], np.floor(X.min(axis=0)))
            high[: X.shape[1]] = np.maximum(high[: X.shape[1]], np.ceil(X.max(axis=0)))
        room = 0.3 + ((high - low).max() - (high - low)) / 2 * (self.points.X.shape[1] == 2)
        low, high = low - room, high + room
        return low[0], high[0], low[1], high[1]

    @property
    def standardised(self) -> Array:
        count = self.points.X.shape[1]
        X = (self.points.X - self.units.centre[:count]) / self.units.scale[:count]
        return np.where(np.abs(X) < SMALLEST, 0, X.clip(-1e6, 1e6))  # only an edited link reaches these ends


def load(data: Data, upload: Points | None) -> Dataset:
    if data.source in GENERATORS:
        base, units = generate(data), PLAIN_UNITS
    elif data.source in REAL:
        base = real_points(data)
        units = standard_units(base.X)
    elif data.source == "upload" and upload:
        # Erased rows are not shared, so nothing may depend on them if a link is to show the same numbers.
        base = upload
        units = standard_units((base if data.erased_in_units else without_erased(base, data.drawing)).X)
    else:
        base, units = Points(np.empty((0, 2)), np.empty(0, np.int8)), PLAIN_UNITS
    points = with_drawing(base, data.drawing)
    drawn = 0 if points is base else len(data.drawing.dots)  # large data take no drawing
    return Dataset(base, replace(points, y=np.minimum(points.y, 1)), units, drawn)
