"""Repeated sampling: many sets of labels for the same X, fitted as one batch."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.covariance import value_and_covariance
from logreg.estimate.fit import fit
from logreg.estimate.policy import descend_squares, newton
from logreg.model.basis import Basis, Redundancy, whiten
from logreg.model.links import class_one
from logreg.model.losses import is_likelihood
from logreg.model.objective import Objective
from logreg.model.sample import with_ones
from logreg.numerics import randomness
from logreg.numerics.checks import Array, as_count, as_features, as_parameters
from logreg.optimize.status import Status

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
    loss: str | float = "mle",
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


def fit_each(features: Array, labels: Array, loss: str | float, link: str = "logit") -> Draws:
    """What `fit` gives for (p, n) features and each row of the (replicates, n) boolean `labels`."""
    likelihood = is_likelihood(loss)
    shape = (len(labels), len(features) + 1)
    draws = Draws(np.full(shape, np.nan), np.full(shape, np.nan), np.full(len(labels), "", "U15"))
    basis = whiten(features)
    if isinstance(basis, Redundancy):
        draws.status[:] = Status.RANK_DEFICIENT
        return draws
    with np.errstate(all="ignore"):
        _fit_batch(draws, basis, labels, loss, link, likelihood)
    for run in np.flatnonzero(draws.status == ""):  # the few that need a closer look
        result = fit(features.T, labels[run], loss, link)
        draws.status[run] = result.status
        if result.status == Status.CONVERGED:
            draws.coef[run], draws.stderr[run] = result.coef, result.stderr
    return draws


def _fit_batch(
    draws: Draws, basis: Basis, labels: Array, loss: str | float, link: str, likelihood: bool
) -> None:
    def model(name: str | float, runs: Array | slice) -> Objective:
        return Objective.in_basis(basis, labels[runs], None, name, link, 0)

    objective = model("mle", slice(None))
    # The replicates differ only by chance, so the fit to all of them together is a good start for each.
    share = labels.mean(axis=0)
    both = Basis(np.hstack([basis.design] * 2), basis.to_user)
    pooled = Objective.in_basis(both, np.repeat([1, 0], len(share)), np.r_[share, 1 - share], "mle", link, 0)
    start = newton(pooled, np.zeros((1, objective.size)), steps=8).beta
    ends = newton(objective, np.repeat(start, len(labels), axis=0))
    failed = np.flatnonzero(ends.status != Status.CONVERGED)
    perfect = (ends.beta[failed] @ basis.design * objective.sample.labels[failed] > 1e-6).all(axis=1)
    draws.status[failed[perfect]] = Status.SEPARATED
    runs = np.arange(len(labels))
    if not likelihood:
        runs = runs[ends.status == Status.CONVERGED]
        objective = model(loss, runs)
        ends = descend_squares(objective, ends.beta[runs])
        draws.status[runs] = ends.status
    done = np.flatnonzero(ends.status == Status.CONVERGED)
    _, covariance = value_and_covariance(objective, ends.beta[done], basis.to_user, likelihood, done)
    variances = covariance.diagonal(axis1=1, axis2=2)
    draws.coef[runs[done]], draws.stderr[runs[done]] = ends.beta[done] @ basis.to_user.T, np.sqrt(variances)
    draws.status[runs[done]] = Status.CONVERGED
