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
_NEARLY_AT_REST = 5 * _AT_REST  # with a sketch's Hessian, each step is about a tenth of the last
_SHRINKAGE = 0.8  # near a minimum each step is far shorter than the last, but not on the way to infinity
_SOFT = 1e-7  # of the largest curvature, or of the number of points: rounding could mislead such a step


def plain_newton(likelihood: SummedLoss, starts: Array) -> tuple[Array, Array]:
    """Where each of (runs, k) starts leads, and which have arrived. The others may be anywhere."""
    ends, arrived = starts.copy(), np.zeros(len(starts), bool)
    runs, beta, longest = np.arange(len(starts)), starts, np.full(len(starts), np.inf)
    for _ in range(_MAX_STEPS):
        gradient, hessian = likelihood.measure(beta, ("gradient", "hessian"), runs)
        try:
            step = np.linalg.solve(hessian, gradient[..., None])[..., 0]
        except np.linalg.LinAlgError:
            break
        move = likelihood.largest_move(step)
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


def come_near(likelihood: SummedLoss, beta: Array, sketch: SummedLoss) -> Array:
    """A place from which one Newton step should arrive, found without a Hessian on all rows.

    The Hessian of a `sketch`, on fewer rows, stands in. Each change of the gradient corrects it (BFGS).
    """
    hessian, gradient, last_move = sketch.hessian(beta), likelihood.gradient(beta), np.inf
    for _ in range(_MAX_STEPS):
        step = np.linalg.solve(hessian, gradient)
        (move,) = sketch.largest_move(step[None])
        if not move < _SHRINKAGE * last_move:
            break
        beta = beta - step
        if move < _NEARLY_AT_REST:
            break
        before, gradient, last_move = gradient, likelihood.gradient(beta), move
        seen, assumed = before - gradient, hessian @ step
        hessian += np.outer(seen, seen) / (seen @ step) - np.outer(assumed, assumed) / (assumed @ step)
    return beta


def _is_firm(likelihood: SummedLoss, hessian: Array) -> Array:
    if not np.isfinite(hessian).all():
        return np.zeros(len(hessian), bool)
    lowest, highest = extreme_eigenvalues(hessian)
    return lowest > _SOFT * np.maximum(highest, likelihood.sample.mass)
