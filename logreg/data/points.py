"""Labelled points in the reader's units."""

from dataclasses import dataclass

import numpy as np

from logreg.numerics.checks import Array

MAX_NAME = 200
MAX_ROWS = 1_000_000  # of an upload, and so of a scene file


@dataclass(frozen=True, eq=False)
class Points:
    X: Array  # (n, 1) or (n, 2)
    y: Array  # class numbers from 0
    features: tuple[str, ...] = ()  # the names in an uploaded file
    classes: tuple[str, ...] = ()
    dropped: int = 0  # rows left out for missing values


@dataclass(frozen=True, eq=False)
class Units:
    """Standardised = (x − centre) / scale."""

    centre: Array
    scale: Array

    @property
    def plain(self) -> bool:
        return not self.centre.any() and bool((self.scale == 1).all())

    def to_user(self, count: int) -> Array:
        """The matrix that turns coefficients for `count` standardised features into the reader's units."""
        matrix = np.diag(np.append(1, 1 / self.scale[:count]))
        matrix[0, 1:] = -(self.centre / self.scale)[:count]
        return matrix


def standard_units(X: Array) -> Units:
    """Mean and standard deviation, padded to two features."""
    centre, scale = np.zeros(2), np.ones(2)
    if len(X):
        mean, spread = X.mean(axis=0), X.std(axis=0)
        varies = spread > 1e-14 * np.abs(mean) + 1e-100
        centre[: len(mean)], scale[: len(mean)] = mean, np.where(varies, spread, np.maximum(np.abs(mean), 1))
    return Units(centre, scale)


PLAIN_UNITS = Units(np.zeros(2), np.ones(2))
