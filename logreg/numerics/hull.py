"""Wolfe's search for the point of a convex hull that is nearest to the origin."""

from collections.abc import Callable

import numpy as np

from logreg.numerics.checks import Array


def widest_margin(
    lowest: Callable[[Array], Array], size: int, tolerance: float
) -> tuple[Array | None, Array]:
    """A direction in which all points have a positive margin, or else None and points around the origin.

    The points have `size` coordinates. `lowest(direction)` gives the one with the smallest margin.
    """
    corners, weights = lowest(np.zeros(size))[None], np.ones(1)
    for _ in range(200 * size):
        if np.linalg.norm(weights @ corners) <= tolerance:
            break
        direction = np.linalg.lstsq(corners, np.ones(len(corners)))[0]  # gives each corner the margin 1
        worst = lowest(direction)
        if worst @ direction > 0.999:
            return direction, corners
        corners, weights = _nearest_face(np.vstack([corners, worst]), np.append(weights, 0))
    return None, corners[weights > tolerance]


def _nearest_face(corners: Array, weights: Array) -> tuple[Array, Array]:
    """Move the weights toward the origin, dropping each corner whose weight reaches zero on the way."""
    while True:
        others = np.linalg.lstsq((corners[1:] - corners[0]).T, -corners[0])[0]
        target = np.append(1 - others.sum(), others)
        leaving = np.flatnonzero(target < 0)
        if not leaving.size:
            return corners, target
        room = weights[leaving] / (weights[leaving] - target[leaving])
        weights = np.maximum(weights + room.min() * (target - weights), 0)
        first = leaving[room.argmin()]
        corners, weights = np.delete(corners, first, axis=0), np.delete(weights, first)
