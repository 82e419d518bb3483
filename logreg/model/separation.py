"""Decide whether a finite estimate exists (Albert and Anderson, 1984).

Each point has a margin a·β over each rival class. No estimate exists exactly when some direction makes no
margin negative and at least one positive. Either such a direction makes them all positive, or the origin is
a weighted mean of some of the a. Those are tied: they lie on every separating boundary, so the search goes
on in the directions that leave them there.
"""

from dataclasses import dataclass

import numpy as np

from logreg.model.basis import Basis, robust_units
from logreg.model.margins import Margins
from logreg.model.softmax_losses import probabilities, with_reference
from logreg.numerics import randomness
from logreg.numerics.checks import Array
from logreg.numerics.hull import widest_margin

_TIE = 1e-11  # a point this near a boundary, as a share of the typical spread, lies on it
_FEW_DIRECTIONS = 12  # Wolfe's search is exact, but its time grows with about the fourth power of these


@dataclass(frozen=True, eq=False)
class Separation:
    direction: Array  # (K − 1, k), of unit length in the user's units: the loss falls for ever along it
    tied: Array  # (K − 1, n) booleans, as in `rivals_of`: the point is on its boundary with that rival
    basis: Basis
    free: Array  # in that basis, orthonormal columns: the directions that change no tied margin


def find_separation(design: Array, codes: Array, classes: int = 2, centre: bool = True) -> Separation | None:
    """How a (k, n) design separates its classes, if it does. `centre` needs a leading row of ones."""
    return SeparationSearch(design, codes, classes, centre).finish()


class SeparationSearch:
    """Narrows down the directions that might separate."""

    def __init__(self, design: Array, codes: Array, classes: int, centre: bool = True) -> None:
        self.basis = robust_units(design, centre)
        lengths = np.maximum(np.linalg.norm(self.basis.design, axis=0), 1e-300)
        self.margins = Margins(self.basis.design / lengths, codes, classes)
        self.lengths = lengths[self.margins.order]
        self.free = np.eye(self.margins.size)
        self.found: Separation | None = None

    def learn_from(self, coef: Array) -> bool:
        """Take a short cut from (K − 1, k) coefficients that nearly maximise the likelihood.

        Such coefficients have run far along a separating direction, and leave only tied points in doubt. Both
        are verified, so a poor guess does no harm. The answer is whether `finish` will now be quick.
        """
        if self.free.shape[1] <= _FEW_DIRECTIONS:
            return True
        beta = self.basis.from_user(coef).ravel()
        doubt = probabilities(with_reference(-self.margins.at(beta) * self.lengths))[1:]
        self._rule_out(np.where((doubt > 1e-4) & (self.lengths < 1e4), doubt * self.lengths, 0))
        direction, tied = self.free @ (beta @ self.free), self._tied()
        clear = self.margins.at(direction) > 10 * _TIE * np.linalg.norm(direction)
        if (clear | tied).all() and not tied.all():
            self.found = self._separation(direction, tied)
        return self.found is not None or self.free.shape[1] <= _FEW_DIRECTIONS

    def finish(self) -> Separation | None:
        while self.found is None and not (tied := self._tied()).all():
            direction, surrounding = self._widest_margin(tied)
            if direction is not None:
                self.found = self._separation(self.free @ direction, tied)
            else:  # the origin is a mean of m points that span m − 1 dimensions
                self.free = self.free @ np.linalg.svd(surrounding)[2][max(len(surrounding) - 1, 1) :].T
        return self.found

    def _tied(self) -> Array:
        """The pairs that no free direction moves. A few random ones stand for them all."""
        count = self.free.shape[1]
        probes = np.eye(count) if count <= 4 else randomness.normal(0, 0, 2 * count).reshape(4, count) / 2
        squares = np.zeros((self.margins.classes - 1, len(self.lengths)))
        for probe in probes:
            squares += self.margins.at(self.free @ probe) ** 2
        return squares <= (10 * _TIE) ** 2

    def _widest_margin(self, tied: Array) -> tuple[Array | None, Array]:
        def lowest(direction: Array) -> Array:
            margins = self.margins.at(self.free @ direction)
            margins[tied] = np.inf
            return self.margins.vector(int(margins.argmin())) @ self.free

        return widest_margin(lowest, self.free.shape[1], _TIE)

    def _rule_out(self, weights: Array) -> None:
        """Prove pairs tied, given weights w ≥ 0 for which Σ w·a is nearly zero.

        If u solves (Σ w·aa′)·u = Σ w·a, then the weights w·(1 − a·u) make the sum exactly zero. That is the
        proof if they are all positive. If not, try again without the pairs that u moves most.
        """
        for _ in range(10):
            if not weights.any():
                return
            spread, axes = np.linalg.eigh(self.margins.gram(1.0 * (weights > 0)))
            spanned = axes[:, spread > 1e-13 * spread[-1]]
            gram, total = (
                spanned.T @ self.margins.gram(weights) @ spanned,
                self.margins.total(weights) @ spanned,
            )
            moved = np.where(weights > 0, self.margins.at(spanned @ np.linalg.lstsq(gram, total, 0)[0]), 0)
            if moved.max() < 0.5:
                # A direction that few pairs span is not known to the digits of a tie, so it stays free.
                self.free = min(self.free, axes[:, spread < 1e-5 * spread[-1]], key=np.size)
                return
            weights = np.where(moved < 0.25, weights, 0)

    def _separation(self, direction: Array, tied: Array) -> Separation:
        """In the user's units, with exact zeros where only rounding is left."""
        direction, to_user = direction.reshape(len(tied), -1), self.basis.to_user
        size = np.abs(direction) @ np.abs(to_user).T
        direction = np.where(np.abs(direction) > _TIE * np.abs(direction).max(), direction, 0) @ to_user.T
        direction[np.abs(direction) <= _TIE * size] = 0
        unit = direction / np.linalg.norm(direction)
        return Separation(unit, self.margins.unsorted(tied), self.basis, self.free)
