"""Repeated sampling: many sets of labels for the same X, fitted as one batch."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.fit import fit
from logreg.estimate.plain_newton import plain_newton
from logreg.estimate.solver import (
    NEWTON,
    Solutions,
    at_zero,
    covariance_of,
    descend_to,
    needs_likelihood,
    require_solvable,
    solve,
)
from logreg.model.basis import Basis, Redundancy, whiten
from logreg.model.links import class_one
from logreg.model.losses import LIKELIHOOD, AnyLoss
from logreg.model.objective import BinaryLoss
from logreg.model.sample import Sample, with_ones
from logreg.numerics import randomness
from logreg.numerics.checks import Array, as_count, as_features, as_parameters
from logreg.optimize.status import STATUS_TEXT, Status

_LABELS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Draws:
    coef: Array  # (replicates, k), NaN where there is no estimate
    stderr: Array
    status: Array  # (replicates,) strings

    @property
    def converged(self) -> Array:
        return self.status == Status.CONVERGED

    @property
    def counts(self) -> dict[str, int]:
        """How many replicates ended in each status."""
        return dict(Counter(self.status.tolist()))

    def __repr__(self) -> str:
        return f"Draws({self.counts})"


def simulate(
    X: ArrayLike,
    beta: ArrayLike,
    replicates: int = 2000,
    loss: AnyLoss = "mle",
    seed: int = 0,
    link: str = "logit",
) -> Draws:
    """Draw new labels from the model `beta` and fit them, many times. One seed gives every loss the same."""
    features = as_features(X)
    if not features.shape[1]:
        raise ValueError("X has no rows.")
    truth = as_parameters(beta, len(features) + 1).reshape(len(features) + 1)
    chance = class_one(truth @ with_ones(features), link).s
    replicates, seed = as_count(replicates, "replicates", 1), as_count(seed, "seed")
    size = max(_LABELS_AT_ONCE // len(chance), 1)
    batches = (range(first, min(first + size, replicates)) for first in range(0, replicates, size))
    return join([fit_each(features, draw_labels(chance, seed, some), loss, link) for some in batches])


def draw_labels(chance: Array, seed: int, replicates: range) -> Array:
    rows = len(chance)
    draws = randomness.uniform(seed, 0, len(replicates) * rows, skip=replicates.start * rows)
    return draws.reshape(-1, rows) < chance


def join(batches: list[Draws]) -> Draws:
    return Draws(*map(np.concatenate, zip(*((d.coef, d.stderr, d.status) for d in batches), strict=True)))


def fit_each(features: Array, labels: Array, loss: AnyLoss, link: str = "logit") -> Draws:
    """What `fit` gives for (p, n) features and each row of the (replicates, n) boolean `labels`."""
    require_solvable(loss)
    shape = (len(labels), len(features) + 1)
    coef, stderr = np.full(shape, np.nan), np.full(shape, np.nan)
    basis = whiten(features)
    if isinstance(basis, Redundancy):
        return Draws(coef, stderr, np.full(len(labels), Status.RANK_DEFICIENT, STATUS_TEXT))
    with np.errstate(all="ignore"):
        each = BinaryLoss(Sample(basis.design, 2.0 * labels - 1), LIKELIHOOD, np.ones(shape[1]), link=link)
        if needs_likelihood(loss, link):
            likelihood = _maximise_likelihoods(each, basis)
        else:
            likelihood = at_zero(each, basis.to_user, len(labels))
        status, exists = likelihood.status.copy(), likelihood.converged
        found = descend_to(loss, _only(likelihood, exists))
        variances = covariance_of(found)[0].diagonal(axis1=1, axis2=2)
        coef[exists], stderr[exists], status[exists] = found.coef, np.sqrt(variances), found.status
    for run in np.flatnonzero(~exists):  # the few that need a closer look
        if (likelihood.beta[run] @ basis.design * (2 * labels[run] - 1) > 1e-6).all():
            status[run] = Status.SEPARATED
        else:
            result = fit(features.T, labels[run], loss, link)
            coef[run], stderr[run], status[run] = result.coef, result.stderr, result.status
    coef[status != Status.CONVERGED] = stderr[status != Status.CONVERGED] = np.nan
    return Draws(coef, stderr, status)


def _maximise_likelihoods(each: BinaryLoss, basis: Basis) -> Solutions:
    starts = _near_starts(each)
    beta, arrived = plain_newton(each, starts)
    found = Solutions(each, basis.to_user, beta, np.full(len(beta), Status.CONVERGED, STATUS_TEXT))
    if not arrived.all():  # further steps of a batch cost less than a closer look at each of its stragglers
        rest = solve(
            _only(found, ~arrived).objective, basis.to_user, starts[~arrived], replace(NEWTON, steps=25)
        )
        found.beta[~arrived], found.status[~arrived] = rest.beta, rest.status
    return found


def _near_starts(each: BinaryLoss) -> Array:
    """The replicates differ only by chance, so each starts one step from the fit to all of them together.

    That step costs next to nothing: they share its Hessian, and the gradient is linear in the labels.
    """
    design, signs = each.sample.design, each.sample.labels
    mean_sign, both = signs.mean(axis=0), np.array([[1.0], [-1.0]])
    shares = (1 + both * mean_sign) / 2
    pooled = each.on(Sample(np.tile(design, 2), both.repeat(len(mean_sign)), shares.ravel()))
    centre, exists = plain_newton(pooled, np.zeros((1, each.size)))
    if not exists[0]:
        return np.zeros((len(signs), each.size))
    pull = pooled.outcome(centre[0]).log_loss_slope.reshape(2, -1).mean(axis=0)  # per unit of sign
    response = np.linalg.solve(pooled.hessian(centre[0]), design * pull).T  # (n, k)
    return centre + np.vecmat(signs, response) - mean_sign @ response  # `@` would wake the BLAS threads


def _only(found: Solutions, runs: Array) -> Solutions:
    if runs.all():
        return found
    sample = found.objective.sample
    objective = found.objective.on(replace(sample, labels=sample.labels[runs]))
    return Solutions(objective, found.to_user, found.beta[runs], found.status[runs])
