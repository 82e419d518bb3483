"""Newton's view of a place: its curvature, the step to the nearest level point, and how far to trust it."""

import numpy as np

from logreg.model.problem import Problem
from logreg.numerics.checks import Array
from logreg.numerics.eigen import FEW, extreme_eigenvalues

State = dict[str, Array]

_FLAT = 1e-12  # an eigenvalue below this share of the largest is rounding noise
_UNDERFLOW = 1e-280


def examine(problem: Problem, state: State, beta: Array) -> State:
    """`state` moved to `beta`, with the value, the gradient and all that `newton_step` gives."""
    value, gradient, hessian = problem.measure(beta, ("value", "gradient", "hessian"), state["run"])
    here = {"beta": beta, "value": value, "gradient": gradient, "hessian": hessian}
    return state | here | newton_step(hessian, gradient, problem.reach)


def newton_step(hessian: Array, gradient: Array, reach: Array) -> State:
    """Newton's step H⁻¹g as "to_level", and as "downhill" the same with all curvature counted upward.

    "bend" is the sign of the smallest eigenvalue, and 0 where rounding hides it.
    """
    hessian, gradient = hessian / (reach * reach[:, None]), gradient / reach
    if not np.isfinite(hessian).all():
        hessian = np.where(np.isfinite(hessian), hessian, 0)
    if len(hessian) < FEW:
        steps, bend = _by_axes(hessian, gradient)
    else:  # most of many are plain bowls, which need no eigenvectors
        lowest, highest = extreme_eigenvalues(hessian)
        bowl = lowest > _FLAT * highest + _UNDERFLOW
        steps, bend = np.empty((2, *gradient.shape)), np.ones(len(hessian))
        steps[:, bowl] = np.linalg.solve(hessian[bowl], gradient[bowl, :, None])[..., 0]
        steps[:, ~bowl], bend[~bowl] = _by_axes(hessian[~bowl], gradient[~bowl])
    steps /= reach
    return {"to_level": steps[0], "downhill": steps[1], "bend": bend}


def _by_axes(hessian: Array, gradient: Array) -> tuple[Array, Array]:
    curvature, axes = np.linalg.eigh(hessian)
    slope, size = np.vecmat(gradient, axes), np.abs(curvature)
    noise = _FLAT * size.max(axis=1, keepdims=True) + _UNDERFLOW
    flat, bend = size <= noise, np.sign(curvature[:, 0])
    if flat.any():
        slope[flat & (np.abs(slope) <= noise)] = 0  # noise over noise is no direction
        curvature, size, bend = np.where(flat, noise, curvature), np.maximum(size, noise), bend * ~flat[:, 0]
    return np.matvec(axes, slope / np.array([curvature, size])), bend


def within_reason(problem: Problem, beta: Array, step: Array) -> Array:
    """Shorten steps that would move the scores by much more than their present size."""
    length = np.abs(step * problem.reach).max(axis=1, keepdims=True)
    if len(step) == 1 and length.item() < 3:  # the usual step of a single fit
        return step.copy()
    limit = 3 + np.abs(beta * problem.reach).max(axis=1, keepdims=True)
    return step * (limit / np.maximum(length, limit))


def line_search(problem: Problem, state: State, step: Array) -> State:
    """Take `−step`, halved until the loss falls by a fair share of what its slope promises."""
    beta, value = state["beta"], state["value"]
    step = within_reason(problem, beta, step)
    promise = 0.1 * np.vecdot(state["gradient"], step)
    ceiling = value + 1e-13 * np.abs(value)  # near a minimum, the fall is lost in rounding
    moved = examine(problem, state, beta - step)
    accepted = moved["value"] <= ceiling - promise
    if accepted.all():
        return moved
    refused = waiting = np.flatnonzero(~accepted)
    for halvings in range(1, 60):
        step[waiting] /= 2
        (trial,) = problem.measure(beta[waiting] - step[waiting], ("value",), state["run"][waiting])
        waiting = waiting[~(trial <= ceiling[waiting] - promise[waiting] / 2**halvings)]
        if not waiting.size:
            break
    step[waiting] = 0
    for name, rows in examine(problem, {"run": state["run"][refused]}, (beta - step)[refused]).items():
        moved[name][refused] = rows
    return moved
