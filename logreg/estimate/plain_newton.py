"""Newton's method with no safeguards: the first try at a likelihood, and nearly always the only one.

The log loss is convex, so wherever the steps come to rest is its minimum, however they got there. That needs
no values, line search or eigenvectors, which take two thirds of the time of a safeguarded step.
"""

import numpy as np

from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.numerics.eigen import extreme_eigenvalues

_MAX_STEPS = 8
_AT_REST = 1e-4  # in score. A step leaves an error below its square, so some nine digits are right
_SHRINKAGE = 0.8  # near a minimum each step is far shorter than the last, but not on the way to infinity
_SOFT = 1e-7  # of the largest curvature, or of the number of points: rounding could mislead such a step


def plain_newton(
    likelihood: SummedLoss, starts: Array, sketch: SummedLoss | None = None
) -> tuple[Array, Array]:
    """Where each of (runs, k) starts leads, and which have arrived. The others may be anywhere.

    A `sketch` of the likelihood, on fewer rows, gives cheaper Hessians. The steps then only come near.
    """
    ends, arrived = starts.copy(), np.zeros(len(starts), bool)
    runs, beta, longest = np.arange(len(starts)), starts, np.full(len(starts), np.inf)
    for _ in range(_MAX_STEPS):
        if sketch is None:
            gradient, hessian = likelihood.measure(beta, ("gradient", "hessian"), runs)
        else:
            (gradient,), (hessian,) = (
                likelihood.measure(beta, ("gradient",)),
                sketch.measure(beta, ("hessian",)),
            )
        try:
            step = np.linalg.solve(hessian, gradient[..., None])[..., 0]
        except np.linalg.LinAlgError:
            break
        move = (sketch or likelihood).largest_move(step)
        going = (move >= _AT_REST) & (move < longest)
        if not going.all():
            resting = move < _AT_REST
            ends[runs] = np.where(resting[:, None], beta - step, beta)
            arrived[runs[resting]] = _is_firm(likelihood, hessian[resting])
            if not going.any():
                return ends, arrived
            runs, beta, step, move = runs[going], beta[going], step[going], move[going]
        beta, longest = beta - step, _SHRINKAGE * move
    ends[runs] = beta
    return ends, arrived


def _is_firm(likelihood: SummedLoss, hessian: Array) -> Array:
    if not np.isfinite(hessian).all():
        return np.zeros(len(hessian), bool)
    lowest, highest = extreme_eigenvalues(hessian)
    return lowest > _SOFT * np.maximum(highest, likelihood.sample.mass)
