"""A small weighted stand-in for a large data set."""

import numpy as np

from logreg.numerics.checks import Array

_ONE_PLACE = 1e-16  # a cell with less variance than this, in whitened units, is not worth splitting


def summarise(X: Array, y: Array, cells: int) -> tuple[Array, Array, Array]:
    """At most `cells` centroids of one or two features, with their classes and counts.

    Each class begins as one cell. Crowded, wide cells are then cut in two, across their longest axis, until
    there are enough. A centroid has the exact mean of its points, so the error in any loss is of second
    order in the size of a cell. A random sample of the same size is far worse.
    """
    classes, cell = np.unique(y, return_inverse=True)
    u, v = _whitened(X)
    while len(classes) < cells:
        count = np.bincount(cell)
        u, v = u - _means(u, cell, count)[cell], v - _means(v, cell, count)[cell]
        uu, uv, vv = (_means(product, cell, count) for product in (u * u, u * v, v * v))
        # Width counts for less than crowding, so that a long tail cannot use up the cells.
        need = np.where(uu + vv > _ONE_PLACE, count * (uu + vv) ** 0.25, 0)
        neediest = np.argsort(-need)[: cells - len(classes)]
        split = neediest[need[neediest] > need.sum() / cells]
        if not len(split):
            break
        other_half = np.arange(len(classes))
        other_half[split] = len(classes) + np.arange(len(split))
        angle = np.arctan2(2 * uv, uu - vv) / 2  # of each cell's longest axis
        cell = np.where(u * np.cos(angle)[cell] + v * np.sin(angle)[cell] > 0, other_half[cell], cell)
        classes = np.append(classes, classes[split])
    count = np.bincount(cell)
    return np.column_stack([_means(column, cell, count) for column in X.T]), classes, count.astype(float)


def _means(values: Array, cell: Array, count: Array) -> Array:
    return np.bincount(cell, values) / count


def _whitened(X: Array) -> Array:
    """(2, n) uncorrelated coordinates of unit variance, in which a thin cloud is as wide as it is long."""
    centred = np.zeros((2, len(X)))
    centred[: X.shape[1]] = (X - X.mean(axis=0)).T
    variance, axes = np.linalg.eigh(centred @ centred.T / len(X))
    return (axes / np.sqrt(np.maximum(variance, 1e-12 * variance[-1] + 1e-300))).T @ centred
