"""Loss and curvature at many parameter vectors, for several losses at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.loss_properties import is_convex
from logreg.model.losses import LIKELIHOOD, SQUARES, AnyLoss, PureLoss, loss_named, mix, shares_of
from logreg.model.objective import Objective
from logreg.model.sample import Sample, sum_in_tiles
from logreg.model.summed_loss import ridge
from logreg.numerics.checks import Array, as_parameters
from logreg.numerics.eigen import extreme_eigenvalues

_ROUNDING = 1e-13  # what summing can leave behind, as a share of the summed sizes, with room to spare
_UNDERFLOW = 1e-280
_HESSIAN_ENTRIES = 40_000  # how many are held at a time


class Definiteness(IntEnum):
    POSITIVE = 0
    INDEFINITE = 1  # some curvature is negative, but not all
    NEGATIVE = 2
    FLAT = 3  # the smallest curvature is lost in rounding


@dataclass(frozen=True, eq=False)
class LossMap:
    value: Array
    min_eigenvalue: Array  # exactly 0 where rounding hides its sign
    max_eigenvalue: Array

    @property
    def definiteness(self) -> Array:
        return np.select(
            [self.max_eigenvalue < 0, self.min_eigenvalue < 0, self.min_eigenvalue > 0],
            [Definiteness.NEGATIVE, Definiteness.INDEFINITE, Definiteness.POSITIVE],
            Definiteness.FLAT,
        )

    def shares(self) -> dict[Definiteness, float]:
        kinds = self.definiteness
        return {kind: float(np.mean(kinds == kind)) for kind in Definiteness}


def landscape(
    X: ArrayLike,
    y: ArrayLike,
    betas: ArrayLike,
    losses: Iterable[AnyLoss] | AnyLoss = (LIKELIHOOD, SQUARES),
    link: str = "logit",
    l2: float = 0.0,
    weights: ArrayLike | None = None,
    intercept: float | None = None,
) -> dict[AnyLoss, LossMap]:
    """Each loss's value and extreme Hessian eigenvalues at (..., k) parameters. Keywords as `Objective`."""
    losses = losses if isinstance(losses, Iterable) and not isinstance(losses, str) else [losses]
    return survey(Objective(X, y, LIKELIHOOD, link, l2, weights, intercept), betas, losses)


def survey(model: Objective, betas: ArrayLike, losses: Iterable[AnyLoss]) -> dict[AnyLoss, LossMap]:
    """`landscape` for the points, link and ridge of `model`."""
    grid = as_parameters(betas, model.size, "betas")
    cells = grid.reshape(-1, model.size)
    losses = list(losses)
    ends = list(dict.fromkeys(pure for loss in losses for pure in shares_of(loss)))
    results = {loss: np.empty((3, len(cells))) for loss in losses}
    chunk = max(_HESSIAN_ENTRIES // model.size**2, 1)
    for first in range(0, len(cells), chunk):
        some = slice(first, first + chunk)
        sums = sums_at(model, cells[some], ends)
        for loss in losses:
            results[loss][:, some] = value_and_extremes(sums, loss, cells[some], model.penalty)
    return {loss: LossMap(*rows.reshape(3, *grid.shape[:-1])) for loss, rows in results.items()}


@np.errstate(over="ignore", under="ignore", invalid="ignore")
def sums_at(model: Objective, beta: Array, ends: list[PureLoss]) -> dict[PureLoss, list[Array]]:
    """Value, Hessian and the summed size of its terms. The losses share the link's exponentials."""

    def tile(block: Sample, some: slice) -> list[Array]:
        points = model.outcome(beta[some], block)
        sums = []
        for pure in ends:
            loss, convex = loss_named(pure), is_convex(pure, model.link)
            value = block.total(loss.value(points))
            curvature = loss.curvature(points)
            hessian = block.outer(curvature)
            size = np.einsum("bii->b", hessian) if convex else block.trace(np.abs(curvature, curvature))
            sums += [value, hessian, size]
        return sums

    sums = sum_in_tiles(model.sample, len(beta), tile)
    return {pure: sums[3 * i : 3 * i + 3] for i, pure in enumerate(ends)}


@np.errstate(over="ignore", under="ignore", invalid="ignore")
def value_and_extremes(
    sums: dict[PureLoss, list[Array]], loss: AnyLoss, beta: Array, penalty: Array | None
) -> list[Array]:
    """The value, and the Hessian's smallest and largest eigenvalue, which are 0 where rounding hides them."""
    shares = shares_of(loss)
    value = mix(shares, lambda pure: sums[pure][0])
    hessian = mix(shares, lambda pure: sums[pure][1])
    size = mix(shares, lambda pure: sums[pure][2])
    if penalty is not None:
        value, hessian, size = value + ridge(penalty, beta, "value"), hessian + penalty, size + penalty.max()
    rounding = _ROUNDING * size + _UNDERFLOW
    if not np.isfinite(size).all():
        hessian = np.where(np.isfinite(size)[:, None, None], hessian, 0)
    return [value, *(np.where(np.abs(end) > rounding, end, 0) for end in extreme_eigenvalues(hessian))]
