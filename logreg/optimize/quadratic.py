"""The quadratic that matches a loss at a place: its value, gradient and Hessian, and Newton's step."""

from typing import NamedTuple

import numpy as np

from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.numerics.eigen import FEW, extreme_eigenvalues

_FLAT = 1e-12  # an eigenvalue below this share of the largest is rounding error
_UNDERFLOW = 1e-280


class Quadratic(NamedTuple):
    """Every field has one row for each place."""

    beta: Array  # (places, k)
    value: Array  # (places,)
    gradient: Array  # (places, k)
    hessian: Array  # (places, k, k)
    newton_step: Array  # H⁻¹g: the quadratic is level at `beta − newton_step`
    downhill_step: Array  # the same with all curvature counted as upward, so that it never climbs
    curvature_sign: Array  # of the smallest eigenvalue, and 0 where rounding hides it

    def take(self, rows: Array) -> "Quadratic":
        return Quadratic(*(field[rows] for field in self))


def expand(objective: SummedLoss, beta: Array, runs: Array) -> Quadratic:
    """The Taylor expansion at (places, k) parameters, which belong to the runs numbered `runs`."""
    value, gradient, hessian = objective.measure(beta, ("value", "gradient", "hessian"), runs)
    return Quadratic(beta, value, gradient, hessian, *solve_newton(hessian, gradient, objective.scale))


def solve_newton(hessian: Array, gradient: Array, scale: Array) -> tuple[Array, Array, Array]:
    """Newton's step, the downhill step and the curvature's sign, as `Quadratic` describes them."""
    hessian, gradient = _in_score_units(hessian, scale), gradient / scale
    if len(hessian) < FEW:
        steps, sign = _solve_by_eigenvectors(hessian, gradient)
    else:  # most of many are positive definite, and a plain solve is several times faster
        bowl = _is_bowl(*extreme_eigenvalues(hessian))
        steps, sign = np.empty((2, *gradient.shape)), np.ones(len(hessian))
        steps[:, bowl] = np.linalg.solve(hessian[bowl], gradient[bowl, :, None])[..., 0]
        steps[:, ~bowl], sign[~bowl] = _solve_by_eigenvectors(hessian[~bowl], gradient[~bowl])
    steps /= scale
    return steps[0], steps[1], sign


def relative_change(hessian: Array, other: Array, scale: Array) -> Array:
    """‖H^(−½)·(other − H)·H^(−½)‖, which is 0.1 if the curvature in any one direction differs by a tenth."""
    curvature, axes = np.linalg.eigh(_in_score_units(hessian, scale))
    size = np.abs(curvature)
    unit_axes = axes / np.sqrt(np.maximum(size, _rounding_error(size)))[:, None] / scale[:, None]
    change = unit_axes.mT @ (other - hessian) @ unit_axes
    return np.sqrt((change * change).sum(axis=(1, 2)))


def _in_score_units(hessian: Array, scale: Array) -> Array:
    """Rescaled so that the columns' units do not decide what counts as flat. An overflow counts as flat."""
    hessian = hessian / (scale * scale[:, None])
    return hessian if np.isfinite(hessian).all() else np.where(np.isfinite(hessian), hessian, 0)


def _is_bowl(lowest: Array, highest: Array) -> Array:
    return lowest > _FLAT * highest + _UNDERFLOW


def _rounding_error(size: Array) -> Array:
    return _FLAT * size.max(axis=1, keepdims=True) + _UNDERFLOW


def _solve_by_eigenvectors(hessian: Array, gradient: Array) -> tuple[Array, Array]:
    """Along each eigenvector, Newton's step is the slope divided by the curvature."""
    curvature, axes = np.linalg.eigh(hessian)
    slope, size, sign = np.vecmat(gradient, axes), np.abs(curvature), np.sign(curvature[:, 0])
    if not _is_bowl(curvature[:, 0], curvature[:, -1]).all():
        error = _rounding_error(size)
        flat = size <= error
        slope[flat & (np.abs(slope) <= error)] = 0  # one rounding error over another is no direction
        curvature, size = np.where(flat, error, curvature), np.maximum(size, error)
        sign[flat[:, 0]] = 0
    return np.matvec(axes, slope / np.array([curvature, size])), sign
