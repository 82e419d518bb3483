"""Newton's method as `fit` and `simulate` use it: where to start, when to give up, and the covariance."""

import math

import numpy as np

from logreg.estimate.arguments import Task
from logreg.model.basis import Basis, whiten
from logreg.model.sample import Sample
from logreg.model.softmax import probabilities
from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, Progress, advance, finish
from logreg.optimize.status import Status

_MAX_ROUNDS = 20
_WARM_START_ROWS = 1500


def newton(objective: SummedLoss, starts: Array, steps: int = 25) -> Progress:
    """The polishing step squares the tolerance, which leaves about ten correct digits."""
    ends = finish(advance(objective, starts, Plan("damped-newton", steps, tolerance=2e-5)))
    ends.beta = ends.refined
    return ends


def descend_squares(objective: SummedLoss, starts: Array) -> Progress:
    return newton(objective, starts, steps=100)


def likelihood_start(task: Task, basis: Basis, objective: SummedLoss) -> Array:
    zero = np.zeros(objective.size)
    if task.start is not None:
        given = basis.from_user(task.start).ravel()
        # The likelihood has one optimum, so a start that is worse than none can be dropped.
        return given if objective.value(given) <= objective.value(zero) else zero
    if task.firth:
        return zero
    guess = _discriminant(objective.sample, task.link) if len(task.classes) == 2 else zero
    stride = objective.sample.rows // (_WARM_START_ROWS + 50 * objective.size)
    if stride < 16:
        return guess
    # On many rows, the first steps need only a few of them.
    some = objective.sample.take(np.arange(0, objective.sample.rows, stride))
    weights = some.weigh(np.full(some.rows, float(stride)))
    rough = newton(objective.on(Sample(some.design, some.labels, weights)), guess[None], steps=10)
    return rough.beta[0] if rough.status[0] == Status.CONVERGED else zero


def _discriminant(sample: Sample, link: str) -> Array:
    """Fisher's linear discriminant of whitened features. It saves Newton about three steps of seven."""
    beta = sample.along(sample.labels) / sample.mass
    balance = min(max(float(beta[0]), -0.999), 0.999)
    variance, covariance = 1 - balance**2, float(beta[1:] @ beta[1:])
    steepness = 2 / max(variance - covariance, variance / 4)
    beta *= steepness
    beta[0] = math.log((1 + balance) / (1 - balance)) + steepness * covariance * balance / variance
    return beta if link == "logit" else beta / 1.7 if link == "probit" else 0 * beta


def persist(task: Task, basis: Basis, beta: Array) -> tuple[Basis, Array, Status]:
    """Reach an optimum that exists, but that far outliers or a thin overlap make hard to see.

    Each round fits the basis to the points still in doubt, until a whole round moves no score.
    """
    scores = beta.reshape(task.shape) @ basis.design
    for _ in range(_MAX_ROUNDS):
        doubt = np.sort(probabilities(scores), axis=0)[-2] + 1e-60
        focused = whiten(task.features, doubt if task.weights is None else doubt * task.weights, task.l2)
        if isinstance(focused, Basis):
            basis, beta = focused, focused.from_user(beta.reshape(task.shape) @ basis.to_user.T).ravel()
        ends = newton(task.objective(basis), beta[None])
        before, beta = scores, ends.beta[0]
        scores = beta.reshape(task.shape) @ basis.design
        if ends.status[0] == Status.CONVERGED and np.allclose(scores, before, rtol=1e-4, atol=1e-4):
            return basis, beta, Status.CONVERGED
    return basis, beta, Status.MAX_STEPS
