"""The lowest minimum of Firth's loss.

A point far from the rest adds much information while the slope is gentle enough to leave it in doubt. So
the loss can have a minimum for each choice of far points to keep in doubt, and one start is not enough.
"""

from dataclasses import replace

import numpy as np

from logreg.estimate.firth import FirthLoss
from logreg.estimate.ill_conditioned import ROUND, focused, in_rounds
from logreg.estimate.solver import PATIENT_NEWTON, Solutions, newton, solve
from logreg.estimate.specification import Specification
from logreg.model.basis import Basis, robust_units
from logreg.model.sample import with_ones
from logreg.optimize.minima import scattered_starts
from logreg.optimize.status import Status

_SHRINKAGE = np.append(0, 2.0 ** np.arange(-12, 1))
_VERY_FAR = 1e4  # times the typical distance from the median
_WORK = 1_000_000  # scattered starts × rows × k²; many rows leave the correction little say


def minimise_firth(spec: Specification, basis: Basis, likelihood: Solutions) -> Solutions:
    """Search along the way to where the likelihood led, and around."""
    plain = Solutions(
        spec.likelihood(basis), basis.to_user, basis.from_user(likelihood.coef), likelihood.status
    )
    squared_size = plain.objective.size**2
    scattered = min(3 * squared_size, _WORK // (len(spec.data.codes) * squared_size))
    found = _search(_corrected(plain), scattered)
    was_easy = likelihood.converged[0] and likelihood.to_user is basis.to_user
    if not was_easy and np.abs(robust_units(with_ones(spec.data.features)).design).max() > _VERY_FAR:
        # In the basis of all points, such a point squeezes the others together, and hides their minimum.
        guide = focused(spec, solve(likelihood.objective, likelihood.to_user, likelihood.beta, ROUND))
        if _value(other := _search(_corrected(guide), 0)) < _value(found) - 1e-6:
            found = replace(other, status=np.array([Status.MAX_STEPS]))  # its basis suits the guide
    return found if found.converged[0] else in_rounds(found, lambda last: _corrected(focused(spec, last)))


def _value(found: Solutions) -> float:
    return float(found.objective.value(found.beta[0]))


def _corrected(found: Solutions) -> Solutions:
    old, log_volume = found.objective, np.linalg.slogdet(found.to_user)[1]
    return replace(
        found, objective=FirthLoss(old.sample, old.loss, old.scale, old.penalty, log_volume=log_volume)
    )


def _search(guide: Solutions, scattered: int) -> Solutions:
    """The lowest end of runs from the dips on the way from zero to the guide, and from scattered starts."""
    objective = guide.objective
    way = _SHRINKAGE[:, None] * guide.beta
    heights = np.r_[np.inf, objective.value(way), np.inf]
    starts = way[(heights[1:-1] <= heights[:-2]) & (heights[1:-1] <= heights[2:])][-3:]
    if scattered:
        starts = np.vstack([starts, scattered_starts(objective, scattered)])
    ends = newton(objective, starts, PATIENT_NEWTON)
    best = [np.nanargmin(ends.value)]
    return replace(guide, beta=ends.refined[best], status=ends.status[best])
