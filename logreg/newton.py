"""Newton's view of a place: its curvature, the step to the nearest level point, and how far to trust it."""

import numpy as np

from logreg.arrays import Array
from logreg.eigen import extreme_eigenvalues
from logreg.problem import Problem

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
    lowest, highest = extreme_eigenvalues(hessian)
    noise = _FLAT * np.maximum(highest, -lowest) + _UNDERFLOW
    bowl = lowest > noise
    if bowl.all():
        step = _solve(hessian, gradient) / reach
        return {"to_level": step, "downhill": step.copy(), "bend": np.ones(len(step))}
    steps = np.empty((2, *gradient.shape))
    steps[:, bowl] = _solve(hessian[bowl], gradient[bowl])
    steps[:, ~bowl] = _solve_by_axes(hessian[~bowl], gradient[~bowl], noise[~bowl, None])
    to_level, downhill = steps / reach
    return {"to_level": to_level, "downhill": downhill, "bend": np.sign(lowest) * (np.abs(lowest) > noise)}


def _solve(hessian: Array, gradient: Array) -> Array:
    return np.linalg.solve(hessian, gradient[..., None])[..., 0]


def _solve_by_axes(hessian: Array, gradient: Array, noise: Array) -> Array:
    curvature, axes = np.linalg.eigh(hessian)
    slope = np.vecmat(gradient, axes)
    flat = np.abs(curvature) <= noise
    slope[flat & (np.abs(slope) <= noise)] = 0  # noise over noise is no direction
    curvature = np.where(flat, noise, curvature)
    return np.matvec(axes, slope / np.stack([curvature, np.abs(curvature)]))


def within_reason(problem: Problem, beta: Array, step: Array) -> Array:
    """Shorten steps that would move the scores by much more than their present size."""
    length = np.abs(step * problem.reach).max(axis=1, keepdims=True)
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
