"""A small weighted stand-in for a large data set."""

import numpy as np

from logreg.numerics.checks import Array


def summarise(X: Array, y: Array, cells: int, weights: Array | None = None) -> tuple[Array, Array, Array]:
    """At most `cells` centroids, each of one class in one cell of a grid, with their classes and counts.

    A centroid has the exact mean of its points, so the error in any loss is of second order in the
    size of a cell. A random sample of the same size is far worse.
    """
    # Cells widen away from the bulk, so that a few far points cannot use up the grid.
    some = X[:: len(X) // 5000 + 1]
    low, middle, high = np.quantile(some, [0.05, 0.5, 0.95], axis=0)
    spread = np.where(high > low, high - low, np.ptp(some, axis=0) + 1e-300) / 2
    warped = np.arcsinh((X - middle) / spread).T.copy()
    warped -= warped.min(axis=1, keepdims=True)
    warped /= warped.max(axis=1, keepdims=True) * (1 + 1e-9) + 1e-300
    side = int(3 * cells ** (1 / len(warped)))
    while True:
        cell = y.astype(np.int64)
        for feature in warped:
            cell = cell * side + (feature * side).astype(np.int64)
        counts = np.bincount(cell, weights)
        used = np.flatnonzero(counts)
        if len(used) <= cells:
            break
        side = int(side * 0.97 * (cells / len(used)) ** (1 / len(warped)))
    sums = [np.bincount(cell, column if weights is None else column * weights)[used] for column in X.T]
    return np.column_stack(sums) / counts[used, None], used // side ** len(warped), counts[used]
