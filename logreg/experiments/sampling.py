"""Both estimators on many samples from a known model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logreg.estimate.covariance import value_and_covariance
from logreg.estimate.simulate import Draws, draw_labels, fit_each, join
from logreg.model.links import class_one
from logreg.model.losses import LOSSES
from logreg.model.objective import Objective
from logreg.model.sample import with_ones
from logreg.numerics import randomness
from logreg.numerics.checks import Array

ESTIMATORS = ("mle", "ols")
SIZES = (50, 100, 200, 400, 800, 1600)
_LABELS_PER_REPORT = 50_000
_TRAINING, _HELD_OUT, _TRIALS = 200, 2000, 60


def truth(slope: float) -> Array:
    return np.array([0, slope, 0])


def _population(slope: float, size: int, seed: int, stream: int = 1) -> tuple[Array, Array]:
    """Standard normal (2, n) features, and the true probabilities."""
    features = randomness.normal(seed, stream, size).T.copy()
    return features, class_one(truth(slope) @ with_ones(features)).s


def theory(slope: float, size: int, seed: int) -> dict[str, Array]:
    """Each estimator's large-sample covariance. It depends on the features alone."""
    features, chance = _population(slope, size, seed)
    models = {loss: Objective(features.T, chance > 0.5, loss) for loss in ESTIMATORS}
    at = truth(slope)[None]
    return {
        loss: value_and_covariance(model, at, np.eye(3), loss == "mle")[1][0]
        for loss, model in models.items()
    }


def repeat(slope: float, size: int, replicates: int, seed: int) -> Iterator[tuple[float, dict[str, Draws]]]:
    """Both estimators get the same labels."""
    features, chance = _population(slope, size, seed)
    batches: dict[str, list[Draws]] = {loss: [] for loss in ESTIMATORS}
    stride = min(_LABELS_PER_REPORT // size, 125)
    for first in range(0, replicates, stride):
        some = range(first, min(first + stride, replicates))
        labels = draw_labels(chance, seed, some)
        for loss in ESTIMATORS:
            batches[loss].append(fit_each(features, labels, loss))
        yield some.stop / replicates, {loss: join(batches[loss]) for loss in ESTIMATORS}


def error_by_size(slope: float, seed: int) -> Iterator[tuple[float, dict[str, Array]]]:
    """The median error of the slope. A replicate without an estimate counts as infinitely wrong."""
    errors = {loss: np.full(len(SIZES), np.nan) for loss in ESTIMATORS}
    for number, size in enumerate(SIZES):
        for done, draws in repeat(slope, size, 250, seed):
            for loss, drawn in draws.items():
                errors[loss][number] = np.median(
                    np.where(drawn.converged, np.abs(drawn.coef[:, 1] - slope), np.inf)
                )
            yield (number + done) / len(SIZES), errors


@dataclass(frozen=True, eq=False)
class HeldOut:
    example: tuple[Array, Array]  # the features and labels of the first training set
    example_fits: dict[str, Array]
    scores: dict[str, dict[str, float]]  # estimator -> score -> mean over the trials
    calibration: dict[str, tuple[Array, Array]]  # mean prediction and observed rate, in ten bins
    trials: int
    used: int  # trials in which both estimates exist


def contaminated(slope: float, share: float, seed: int) -> HeldOut:
    """Train with far, mislabelled points among the rest, and score on clean data."""
    features, chance = _population(slope, _TRAINING, seed)
    bad = round(share * _TRAINING)
    features[0, :bad], chance[:bad] = 5 + 0.4 * features[0, :bad], 0
    labels = draw_labels(chance, seed, range(_TRIALS))
    draws = {loss: fit_each(features, labels, loss) for loss in ESTIMATORS}
    both = draws["mle"].converged & draws["ols"].converged
    fresh, fresh_chance = _population(slope, _HELD_OUT, seed, stream=2)
    answers = randomness.uniform(seed, 3, _HELD_OUT) < fresh_chance
    judge = Objective(fresh.T, answers)
    scores, calibration = {}, {}
    for loss, drawn in draws.items():
        points = judge.outcome(drawn.coef[both])
        terms = {
            "log_loss": points.log_loss(),
            "brier": 2 * LOSSES["ols"].value(points),
            "accuracy": points.s > 0.5,
        }
        scores[loss] = {name: float(term.mean()) for name, term in terms.items()}
        predicted = np.where(answers, points.s, points.r).ravel()
        bins = np.minimum(10 * predicted, 9).astype(int)
        counts = np.bincount(bins)
        mean, rate = (
            np.bincount(bins, v)[counts > 0] / counts[counts > 0]
            for v in (predicted, np.tile(answers, both.sum()))
        )
        calibration[loss] = mean, rate
    first = both.argmax()
    fits = {loss: drawn.coef[first] for loss, drawn in draws.items()}
    return HeldOut((features, labels[first]), fits, scores, calibration, _TRIALS, int(both.sum()))


def gaussian_line(seed: int, slopes: Array) -> tuple[Array, Array, Array, Array]:
    """Points about a line through the origin; at each slope, ½·Σ residual² and minus the log-likelihood."""
    x, noise = randomness.normal(seed, 4, 20).T
    y = 0.7 * x + noise
    residuals = y - slopes[:, None] * x
    density = class_one(residuals, "probit").density
    return x, y, 0.5 * (residuals**2).sum(axis=1), -np.log(density).sum(axis=1)
