"""Newton's method as `fit` and `simulate` use it: where to start, when to give up, and the covariance."""

import math

import numpy as np

from logreg.estimate.arguments import Task
from logreg.model.basis import Basis, whiten
from logreg.model.problem import Part, Problem
from logreg.model.sample import Sample
from logreg.model.softmax import probabilities
from logreg.numerics.checks import Array
from logreg.optimize.loop import Ends, advance, finish
from logreg.optimize.status import Status

_MAX_ROUNDS = 20
_WARM_START_ROWS = 1500


def newton(problem: Problem, starts: Array, steps: int = 25) -> Ends:
    """The polishing step squares the tolerance, which leaves about ten correct digits."""
    return finish(advance(problem, starts, "damped-newton", steps, tolerance=2e-5, polish=True))


def descend_squares(problem: Problem, starts: Array) -> Ends:
    """Newton on a loss that can fall for ever although the MLE exists."""
    ends = newton(problem, starts, steps=100)
    lost = np.flatnonzero(~np.isin(ends.status, [Status.CONVERGED, Status.SADDLE]))
    grew = np.linalg.norm(ends.beta[lost], axis=1) > np.linalg.norm(starts[lost], axis=1) + 3
    ends.status[lost[grew]] = Status.DIVERGED
    return ends


def likelihood_start(task: Task, basis: Basis, problem: Problem) -> Array:
    zero = np.zeros(problem.size)
    if task.start is not None:
        given = basis.from_user(task.start).ravel()
        # The likelihood has one optimum, so a start that is worse than none can be dropped.
        return given if problem.value(given) <= problem.value(zero) else zero
    if task.firth:
        return zero
    guess = _discriminant(problem.sample, task.link) if len(task.classes) == 2 else zero
    stride = problem.sample.rows // (_WARM_START_ROWS + 50 * problem.size)
    if stride < 16:
        return guess
    # On many rows, the first steps need only a few of them.
    some = problem.sample.take(np.arange(0, problem.sample.rows, stride))
    weights = some.weigh(np.full(some.rows, float(stride)))
    rough = newton(problem.on(Sample(some.design, some.labels, weights)), guess[None], steps=10)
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
        ends = newton(task.problem(basis), beta[None])
        before, beta = scores, ends.beta[0]
        scores = beta.reshape(task.shape) @ basis.design
        if ends.status[0] == Status.CONVERGED and np.allclose(scores, before, rtol=1e-4, atol=1e-4):
            return basis, beta, Status.CONVERGED
    return basis, beta, Status.MAX_STEPS


def value_and_covariance(
    problem: Problem, beta: Array, to_user: Array, likelihood: bool, runs: Array | None = None
) -> tuple[Array, Array]:
    """At (batch, k) minima: the inverse information for a likelihood, and the sandwich for other losses."""
    parts: tuple[Part, ...] = ("value", "information") if likelihood else ("value", "information", "noise")
    value, information, *noise = problem.measure(beta, parts, runs)
    inverse = np.linalg.inv(information)
    if problem.size > len(to_user):
        to_user = np.kron(np.eye(problem.size // len(to_user)), to_user)
    return value, to_user @ (inverse @ noise[0] @ inverse if noise else inverse) @ to_user.T
