"""The forms of least squares that are linear, and therefore convex."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.basis import Redundancy, whiten
from logreg.model.links import Outcome
from logreg.model.losses import LIKELIHOOD, LOSSES
from logreg.model.objective import Objective
from logreg.numerics.checks import Array, as_column, as_count, as_features, as_parameters
from logreg.numerics.observations import read_observations, require_same_order, require_two_classes


@dataclass(frozen=True, eq=False)
class Regression:
    """One weighted linear regression: what went in, and what came out."""

    response: Array
    weights: Array
    coef: Array


def regress(features: Array, response: Array, weights: Array | None = None) -> Regression:
    """Weighted least squares of an (n,) or (m, n) response on (p, n) features and an intercept."""
    basis = whiten(features, weights)
    if isinstance(basis, Redundancy):
        raise ValueError(f"Column {basis.columns[0]} of X is a combination of the intercept and the others.")
    weights = np.ones(features.shape[1]) if weights is None else weights
    weighted = basis.design * weights
    beta = np.linalg.solve(weighted @ basis.design.T, weighted @ response.T)
    return Regression(response, weights, (basis.to_user @ beta).T)


def linear_probability(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Regression:
    """Least squares on 0/1 labels with no link. With K > 2 classes, `coef` has a row for each indicator."""
    data = read_observations(X, y, weights)
    classes, codes = data.classes, data.codes
    require_two_classes(classes)
    response = codes if len(classes) == 2 else codes == np.arange(len(classes))[:, None]
    return regress(data.features, response.astype(float), data.weights)


def irls(
    X: ArrayLike,
    y: ArrayLike,
    steps: int = 25,
    link: str = "logit",
    weights: ArrayLike | None = None,
    start: ArrayLike | None = None,
) -> list[Regression]:
    """Iteratively reweighted least squares, step by step, until it settles or the weights vanish.

    Each step regresses z + (y − ŷ)/w on X with the weights w. It has no safeguards; `fit` has them.
    """
    model = Objective(X, y, LIKELIHOOD, link, weights=weights)
    sample = model.sample
    beta = np.zeros(model.size) if start is None else as_parameters(start, model.size, "start")
    regressions: list[Regression] = []
    for _ in range(as_count(steps, "steps")):
        w, response = working_values(model.outcome(beta), beta @ sample.design, sample.labels)
        if regressions and (w.max() < 1e-10 or isinstance(whiten(sample.design[1:], w), Redundancy)):
            break
        regressions.append(regress(sample.design[1:], response, sample.weigh(w)))
        moved = np.abs((regressions[-1].coef - beta) @ sample.design).max()
        beta = regressions[-1].coef
        if not 1e-9 < moved < 1e12:
            break
    return regressions


def working_values(points: Outcome, z: Array, signs: Array) -> tuple[Array, Array]:
    """The weights and the working response of one IRLS step."""
    w = np.maximum(LOSSES[LIKELIHOOD].information(points), 1e-150)
    return w, z + signs * LOSSES[LIKELIHOOD].slope(points) / w


def berkson(X: ArrayLike, successes: ArrayLike, trials: ArrayLike) -> Regression:
    """Minimum logit chi-square: regress the groups' empirical logits with the weights n·p̂(1 − p̂)."""
    features = as_features(X)
    rows = features.shape[1]
    hits, total = as_column(successes, rows, "successes"), as_column(trials, rows, "trials")
    require_same_order(X=X, successes=successes, trials=trials)
    misses = total - hits
    if rows == 0:
        raise ValueError("X has no rows.")
    if (undefined := (hits <= 0) | (misses <= 0)).any():
        row = undefined.argmax()
        raise ValueError(
            f"Row {row} has {hits[row]:g} successes in {total[row]:g} trials, so no finite logit."
        )
    return regress(features, np.log(hits / misses), hits * misses / total)
