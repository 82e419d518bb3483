"""The first stage of `fit`: the maximum of the likelihood, or the separation that leaves it without one."""

import math
from dataclasses import replace
from itertools import chain

import numpy as np

from logreg.estimate.ill_conditioned import persist
from logreg.estimate.plain_newton import come_near, plain_newton
from logreg.estimate.solver import NEWTON, Solutions, newton, solve
from logreg.estimate.specification import Specification
from logreg.model.basis import Basis
from logreg.model.sample import Sample, with_ones
from logreg.model.separation import Separation, SeparationSearch
from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.optimize.descent import advance, finish
from logreg.optimize.status import Status

_ROUGH_ROWS = 1500
_WIDE = 8  # with more parameters, a Hessian on all rows costs as much as several gradients
_PROBIT_PER_LOGIT = 1 / 1.7  # the two links nearly agree at scores in this ratio


def maximise_likelihood(spec: Specification, basis: Basis) -> tuple[Solutions, Separation | None]:
    """Arriving proves that the maximum exists, so only a failure needs a search for separation."""
    found = _first_attempt(spec, basis)
    if found.converged[0]:
        return found, None
    if not spec.l2:
        search = SeparationSearch(with_ones(spec.data.features), spec.data.codes, spec.classes)
        for _ in range(4):
            if search.learn_from(found.coef.reshape(spec.shape)):
                break
            found = solve(found.objective, found.to_user, found.beta)
            if found.converged[0]:
                return found, None
        if separation := search.finish():
            return found, separation
    return persist(spec, found), None


def _first_attempt(spec: Specification, basis: Basis) -> Solutions:
    objective, to_user = spec.likelihood(basis), basis.to_user_for(spec.classes)
    start = _guess(objective) if spec.start is None else basis.from_user(spec.start).ravel()
    beta, arrived = plain_newton(objective, start[None])
    if arrived[0]:
        return Solutions(objective, to_user, beta, np.array([Status.CONVERGED.value]))
    reports = advance(objective, beta, NEWTON)
    ends = next(reports)
    # The first report is about the start, on all rows. One that is worse than even odds for every point is
    # dropped, which loses nothing, as there is only one optimum.
    if not ends.value[0] <= objective.sample.mass * math.log(spec.classes):
        return solve(objective, to_user, np.zeros((1, objective.size)))
    ends = finish(chain([ends], reports))
    return Solutions(objective, to_user, ends.refined, ends.status)


def _guess(objective: SummedLoss) -> Array:
    """A start that saves steps. On many rows, it is the fit to a few of them."""
    sample, zero = objective.sample, np.zeros(objective.size)
    guess = _linear_discriminant(sample, objective.link) if objective.classes == 2 else zero
    stride = sample.rows // (_ROUGH_ROWS + 50 * objective.size)
    if stride < 16:
        return guess
    some = sample.take(np.arange(0, sample.rows, stride))
    some = replace(some, weights=some.weigh(np.full(some.rows, float(stride))))
    sketch = objective.on(some)
    rough = newton(sketch, guess[None])
    if rough.status[0] != Status.CONVERGED:
        return zero
    return come_near(objective, rough.refined[0], sketch) if objective.size > _WIDE else rough.refined[0]


def _linear_discriminant(sample: Sample, link: str) -> Array:
    """The coefficients that would be exact if the classes were two normal clouds of the same shape.

    This saves Newton's method about three steps of seven. The features are whitened and the labels t are ±1,
    so regressing t on x gives the intercept b = mean(t) and the slopes c = mean(t·x), and leaves the variance
    v = 1 − b² − ‖c‖². Fisher's discriminant has the slopes 2c/v, and the log odds of the classes' sizes
    midway between their means.
    """
    if link == "cloglog":  # it is not symmetric, and a wrong guess costs exponentially
        return np.zeros(len(sample.design))
    regression = sample.along(sample.labels) / sample.mass
    balance, slopes = min(max(float(regression[0]), -0.999), 0.999), regression[1:]
    variance, explained = 1 - balance**2, float(slopes @ slopes)
    steepness = 2 / max(variance - explained, variance / 4)  # capped for classes that hardly overlap
    beta = steepness * regression
    beta[0] = math.log((1 + balance) / (1 - balance)) + steepness * explained * balance / variance
    return beta if link == "logit" else beta * _PROBIT_PER_LOGIT
