"""Coordinates in which the features are centred, uncorrelated and of unit size.

Fitting in them makes the answer independent of a column's units and offset. Finding them also finds
the redundant columns.
"""

from dataclasses import dataclass

import numpy as np

from logreg.model.sample import TILE
from logreg.numerics.checks import Array

_COLLINEAR = 1e-10  # a column is redundant if the others explain all but this share of its spread
_ROUNDING = 4 * np.finfo(float).eps


@dataclass(frozen=True, eq=False)
class Basis:
    design: Array  # (k, n), with its row of ones
    to_user: Array  # (k, k): the user's coefficients are `to_user @ beta`

    def to_user_for(self, classes: int) -> Array:
        """`to_user` for the flattened (K − 1, k) coefficients."""
        return self.to_user if classes == 2 else np.kron(np.eye(classes - 1), self.to_user)

    def penalty(self, l2: float) -> Array:
        """The ridge matrix that penalises the user's slopes."""
        return l2 * self.to_user[1:].T @ self.to_user[1:]

    def from_user(self, coef: Array) -> Array:
        return np.linalg.solve(self.to_user, coef.T).T


@dataclass(frozen=True, eq=False)
class Redundancy:
    columns: tuple[int, ...]  # each is a combination of the intercept and the columns before it
    involved: Array  # (k,) booleans: the coefficients that the data therefore cannot tell apart


def whiten(features: Array, weights: Array | None = None, l2: float = 0.0) -> Basis | Redundancy:
    """The basis of (p, n) features. A ridge makes every column count, so then there always is one."""
    count, rows = features.shape
    mass = rows if weights is None else weights.sum()
    centre = (features.sum(axis=1) if weights is None else features @ weights) / mass
    design = np.empty((count + 1, rows))
    design[0] = 1
    centred = np.subtract(features, centre[:, None], out=design[1:])
    weighted = centred if weights is None else centred * np.sqrt(weights)
    scatter = weighted @ weighted.T
    inverse = _inverse_root((scatter + l2 * np.eye(count) if l2 else scatter) / mass, centre)
    if inverse is None:
        # Squaring lost the digits that decide the matter, so factor the columns themselves. The
        # leading column of ones takes up what rounding left of the means.
        tall = np.vstack([np.ones(rows) if weights is None else np.sqrt(weights), weighted]).T / np.sqrt(mass)
        ridge = np.sqrt(l2 / mass) * np.diag(np.arange(count + 1) > 0)
        root = np.asarray(np.linalg.qr(np.vstack([tall, ridge]), mode="r"))[1:, 1:]
        if not l2 and (redundancy := _redundancy(root, centre)).columns:
            return redundancy
        inverse = np.linalg.inv(root)
    to_user = np.eye(count + 1)
    to_user[1:, 1:] = inverse
    to_user[0, 1:] = -centre @ inverse
    width = max(TILE // (count + 1), 1)
    # In place, since fresh memory for all rows costs more than the product.
    for first in range(0, rows, width):
        some = centred[:, first : first + width]
        some[:] = inverse.T @ some
    return Basis(design, to_user)


def robust_units(design: Array, centre: bool = True) -> Basis:
    """A (k, n) design with each row in units of its median distance from its median.

    One far point would squeeze all others together if means set the scale. `centre` needs a row of ones.
    """
    middle = np.median(design, axis=1) if centre else np.zeros(len(design))
    middle[0] = 0
    shifted = design - middle[:, None]
    spread = np.array([np.median(np.abs(row[row != 0])) if row.any() else 1 for row in shifted])
    to_user = np.diag(1 / spread)
    to_user[0] -= middle / spread
    return Basis(shifted / spread[:, None], to_user)


def _inverse_root(covariance: Array, centre: Array) -> Array | None:
    """The matrix that whitens, if no column is nearly constant or nearly explained by the others."""
    try:
        inverse = np.linalg.inv(np.linalg.cholesky(covariance).T)
    except np.linalg.LinAlgError:
        return None
    # The sum of the variance inflation factors, 1 / (1 − R²). A large mean costs digits too.
    inflation = (covariance.diagonal() + 1e-8 * centre**2) @ np.vecdot(inverse, inverse)
    return inverse if inflation < 1e8 else None


def _redundancy(root: Array, centre: Array) -> Redundancy:
    spread = np.linalg.norm(root, axis=0)
    size = spread + np.abs(centre)
    kept: list[int] = []
    redundant, involved = [], np.zeros(len(centre) + 1, bool)
    for column, values in enumerate(root.T):
        mix = np.linalg.lstsq(root[:, kept] / spread[kept], values)[0] / spread[kept]
        rounding = _COLLINEAR * spread[column] + _ROUNDING * (size[column] + np.abs(mix) @ size[kept])
        if np.linalg.norm(values - root[:, kept] @ mix) > rounding:
            kept.append(column)
            continue
        redundant.append(column)
        involved[column + 1] = True
        involved[1:][kept] |= np.abs(mix) * spread[kept] > 10 * rounding
        involved[0] |= abs(centre[column] - mix @ centre[kept]) > 10 * rounding
    return Redundancy(tuple(redundant), involved)
