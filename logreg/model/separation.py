"""Decide whether a finite estimate exists (Albert and Anderson, 1984).

Each point gives a constraint a = ±x, and its margin is a·β. No estimate exists exactly when some
direction makes no margin negative and at least one positive. Either such a direction makes them all
positive, or the origin is a weighted mean of a few constraints; those few then lie on every
separating boundary, so the search goes on in the directions that leave them there.
"""

from dataclasses import dataclass

import numpy as np

from logreg.numerics.checks import Array

_TIE = 1e-11  # a point this near a boundary, as a share of the typical spread, lies on it


@dataclass(frozen=True, eq=False)
class Separation:
    direction: Array  # of unit length: the loss falls for ever along it
    tied: Array  # a boolean for each constraint: it lies on the boundary


def find_separation(design: Array, codes: Array, classes: int = 2, centre: bool = True) -> Separation | None:
    """How a (k, n) design separates its classes, if it does. `centre` needs a leading row of ones."""
    rescaled, to_user = _robust_units(design, centre)
    found = _separate(_constraints(rescaled.T, codes, classes))
    if found is None:
        return None
    direction = found.direction.reshape(classes - 1, -1)
    size = np.abs(direction) @ np.abs(to_user).T
    noise = _TIE * np.abs(direction).max()
    direction = np.where(np.abs(direction) > noise, direction, 0) @ to_user.T
    direction[np.abs(direction) <= _TIE * size] = 0
    return Separation(direction.ravel() / np.linalg.norm(direction), found.tied)


def _robust_units(design: Array, centre: bool) -> tuple[Array, Array]:
    """Medians, because one far point would squeeze all others into a tie if means set the scale."""
    middle = np.median(design, axis=1) * centre
    middle[0] = 0
    shifted = design - middle[:, None]
    spread = np.array([np.median(np.abs(row[row != 0])) if row.any() else 1 for row in shifted])
    to_user = np.diag(1 / spread)
    to_user[0] -= middle / spread
    return shifted / spread[:, None], to_user


def _constraints(points: Array, codes: Array, classes: int) -> Array:
    """One unit row for each point and rival class: the true class must score at least as high."""
    scores = np.eye(classes)[:, 1:]
    rivals = (codes[:, None] + np.arange(1, classes)) % classes
    contrasts = scores[codes][:, None] - scores[rivals]
    rows = (contrasts[..., None] * points[:, None, None, :]).reshape(rivals.size, -1)
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300)


def _separate(constraints: Array) -> Separation | None:
    free = np.eye(constraints.shape[1])  # the directions that move no tied point
    while True:
        projected = constraints @ free
        tied = np.linalg.norm(projected, axis=1) <= 10 * _TIE
        if tied.all():
            return None
        direction, surrounding = _widest_margin(projected[~tied])
        if direction is not None:
            return Separation(free @ direction, tied)
        # The origin is a mean of m points that span m − 1 dimensions.
        free = free @ np.linalg.svd(surrounding)[2][max(len(surrounding) - 1, 1) :].T


def _widest_margin(points: Array) -> tuple[Array | None, Array]:
    """Wolfe's search for the point of a convex hull that is nearest to the origin.

    Gives a direction in which all points have a positive margin, or else points around the origin.
    """
    corners, weights = points[:1], np.ones(1)
    for _ in range(200 * points.shape[1]):
        if np.linalg.norm(weights @ corners) <= _TIE:
            break
        direction = np.linalg.lstsq(corners, np.ones(len(corners)))[0]
        margins = points @ direction
        worst = margins.argmin()
        if margins[worst] > 0.999:
            return direction, corners
        corners, weights = _nearest_face(np.vstack([corners, points[worst]]), np.append(weights, 0))
    return None, corners[weights > _TIE]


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
