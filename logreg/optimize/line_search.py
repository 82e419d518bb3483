"""Shorten a step until it is safe to take. A step leads from β to β − step."""

import numpy as np

from logreg.model.loss_properties import higher_value_at
from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.optimize.quadratic import Quadratic, expand

_ARMIJO = 0.1  # the loss must fall by this share of what its slope promises
_ROUNDING = 1e-13  # near a minimum, the fall is lost in this share of the loss
_MAX_HALVINGS = 59
_WALL = 1e4  # a loss this many times that at β = 0 is high on an exponential wall


def limit_length(objective: SummedLoss, beta: Array, step: Array) -> Array:
    """Shorten steps that would move the scores by much more than their present size."""
    length = np.abs(step * objective.scale).max(axis=1, keepdims=True)
    if length.max() < 3:
        return step
    limit = 3 + np.abs(beta * objective.scale).max(axis=1, keepdims=True)
    return step * (limit / np.maximum(length, limit))


def backtrack(
    objective: SummedLoss, beta: Array, value: Array, gradient: Array, step: Array, runs: Array
) -> Array:
    """The (places, k) steps, each halved until the loss falls enough (Armijo's rule), or else zero."""
    step, waiting = np.array(limit_length(objective, beta, step)), np.arange(len(beta))
    if not objective.curvature_is_bounded:
        # On a wall like e^z a step gains a few units of z at best, and the slope may have overflowed.
        # Going halfway to β = 0 is sure to help, because the wall is convex.
        high = _is_high_on_a_wall(objective, value)
        step[high], waiting = beta[high] / 2, waiting[~high]
    promise = _ARMIJO * np.vecdot(gradient, step)
    for halvings in range(_MAX_HALVINGS):
        (trial,) = objective.measure((beta - step)[waiting], ("value",), runs[waiting])
        waiting = waiting[~_falls_by(promise[waiting] / 2**halvings, value[waiting], trial)]
        if not waiting.size:
            return step
        step[waiting] /= 2
    step[waiting] = 0
    return step


def line_search(objective: SummedLoss, here: Quadratic, step: Array, runs: Array) -> Quadratic:
    """The expansion after a backtracked step. The whole step usually serves, so it is expanded at once."""
    step = limit_length(objective, here.beta, step)
    there = expand(objective, here.beta - step, runs)
    refused = is_refused(objective, here.value, here.gradient, step, there.value)
    if refused.any():
        beta, value, gradient = here.beta[refused], here.value[refused], here.gradient[refused]
        shorter = backtrack(objective, beta, value, gradient, step[refused] / 2, runs[refused])
        for field, rows in zip(there, expand(objective, beta - shorter, runs[refused]), strict=True):
            field[refused] = rows
        # Where rounding hides every way down, the ground is as good as flat, and trying again is no use.
        stuck = np.flatnonzero(refused)[(np.abs(shorter) <= _ROUNDING * np.abs(beta)).all(axis=1)]
        there.newton_step[stuck] = there.downhill_step[stuck] = there.curvature_sign[stuck] = 0
    return there


def is_refused(objective: SummedLoss, value: Array, gradient: Array, step: Array, reached: Array) -> Array:
    """Which steps need `backtrack`, given the loss that each has `reached`."""
    refused = ~_falls_by(_ARMIJO * np.vecdot(gradient, step), value, reached)
    return refused if objective.curvature_is_bounded else refused | _is_high_on_a_wall(objective, value)


def _is_high_on_a_wall(objective: SummedLoss, value: Array) -> Array:
    most_at_zero = max(higher_value_at(objective.intercept or 0, objective.loss, objective.link), 1)
    return value > _WALL * most_at_zero * objective.sample.mass


def _falls_by(fall: Array, value: Array, new_value: Array) -> Array:
    return new_value <= value + _ROUNDING * np.abs(value) - fall
