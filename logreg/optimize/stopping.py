"""Whether a run is over, and why. `fit`, `descend` and `minima` all judge by these rules."""

import numpy as np

from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.optimize.quadratic import Quadratic, relative_change
from logreg.optimize.status import STATUS_TEXT, Status

_INFINITE = 1e13  # scores this large have no digits left
_OVERFLOW = 1e250  # a loss this large has been capped, so its derivatives mean nothing
_CURVATURE_CHANGE = 0.4  # Newton's step in an exponential tail changes the curvature by 1 − 1/e = 0.63
_SHORT_MOVE = 5e-4  # in no link's tail does that step move a score by less than 1/700


def seems_over(objective: SummedLoss, here: Quadratic, tolerance: float) -> Array:
    """Which runs have left the numbers behind, or have a Newton step below `tolerance` of each coefficient.

    A small gradient would prove nothing, because on a plateau the curvature is just as small.
    """
    size = np.abs(here.beta) * objective.scale
    near = (np.abs(here.newton_step) * objective.scale <= tolerance * (1 + size)).all(axis=1)
    return (near & (here.value < _OVERFLOW)) | _blown_up(size, here.value)


def has_blown_up(objective: SummedLoss, here: Quadratic) -> Array:
    return _blown_up(np.abs(here.beta) * objective.scale, here.value)


def status_when_over(objective: SummedLoss, here: Quadratic, runs: Array) -> Array:
    """The status of runs that seem over, which is "max-steps" for those that must go on after all."""
    level, blown_up = _is_level_nearby(objective, here, runs), has_blown_up(objective, here)
    status = np.full(len(runs), Status.CONVERGED.value, STATUS_TEXT)
    if (level & ~blown_up & (here.curvature_sign > 0)).all():
        return status
    status[here.curvature_sign < 0] = Status.SADDLE
    status[~level] = Status.MAX_STEPS
    if (flat := here.curvature_sign == 0).any():
        away = _runs_away(objective, here.take(flat), runs[flat])
        status[flat] = np.where(away, Status.DIVERGED, Status.PLATEAU)
    status[blown_up] = Status.DIVERGED
    return status


def status_when_out_of_steps(objective: SummedLoss, here: Quadratic, runs: Array) -> Array:
    """A run has stalled if its slope and curvature are a sliver of what its points can give."""
    most, scale = objective.peak_curvature * objective.sample.mass, objective.scale
    level = np.abs(here.gradient / scale).max(axis=1) < 0.005 * most
    flat = np.abs(here.hessian.diagonal(axis1=1, axis2=2) / scale**2).max(axis=1) < 0.05 * most
    # Inside a bowl a run is only slow, unless the bottom is far and no step would change the loss.
    far = np.abs(here.newton_step * scale).max(axis=1) > 0.2
    stalled = level & flat & ((here.curvature_sign <= 0) | (far & _is_frozen(objective, here)))
    status = np.full(len(runs), Status.MAX_STEPS, STATUS_TEXT)
    status[stalled] = Status.PLATEAU
    status[_runs_away(objective, here, runs)] = Status.DIVERGED
    return status


def _blown_up(size: Array, value: Array) -> Array:
    return ~((size.max(axis=1) < _INFINITE) & np.isfinite(value))


def _is_level_nearby(objective: SummedLoss, here: Quadratic, runs: Array) -> Array:
    """Far out, a step can be small beside the coefficients although no level point is near.

    One is near if the Hessian hardly changes over Newton's step (Kantorovich's theorem), whatever the
    tolerance and the units. A step that hardly moves any score cannot change it, so most runs need no look.
    """
    level = objective.largest_move(here.newton_step) < _SHORT_MOVE
    if (unsure := ~level & (here.curvature_sign != 0)).any():
        (there,) = objective.measure((here.beta - here.newton_step)[unsure], ("hessian",), runs[unsure])
        level[unsure] = relative_change(here.hessian[unsure], there, objective.scale) < _CURVATURE_CHANGE
    return level


def _is_frozen(objective: SummedLoss, here: Quadratic) -> Array:
    return objective.fair_step * (here.gradient**2).sum(axis=1) < 1e-9 * np.abs(here.value)


def _runs_away(objective: SummedLoss, here: Quadratic, runs: Array) -> Array:
    """Which runs follow a loss that falls for ever.

    Such a run has all but reached a bounded loss's limit, and yet is at no minimum. On a plateau that is
    so too, but there a less confident model, somewhere on the way back to β = 0, has a lower loss.
    """
    if not objective.is_bounded:
        return np.zeros(len(runs), bool)
    size = np.abs(here.beta * objective.scale).max(axis=1)
    gain = np.vecdot(here.gradient, here.downhill_step)  # twice the fall that Newton's method still expects
    far = (np.abs(here.newton_step * objective.scale).max(axis=1) > 1e-3) | (here.curvature_sign == 0)
    away = (size > 1) & far & (gain <= 1e-8 * np.abs(here.value))
    clearly_lower = here.value - 1e-9 * np.abs(here.value)
    for power in np.linspace(0.1, 1, 10):
        if not away.any():
            break
        shrunk = here.beta[away] / (4 * size[away, None]) ** power
        away[away] = objective.measure(shrunk, ("value",), runs[away])[0] >= clearly_lower[away]
    return away
