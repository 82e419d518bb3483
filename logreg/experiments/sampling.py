"""Both estimators on many samples from a known model."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import NormalDist

import numpy as np

from logreg.estimate.covariance import value_and_covariance
from logreg.estimate.simulate import Draws, draw_labels, fit_each, join
from logreg.experiments.calibration import Calibration, calibration_of
from logreg.model.links import class_one
from logreg.model.losses import BOTH_LOSSES, LOSSES
from logreg.model.objective import Objective
from logreg.model.sample import with_ones
from logreg.numerics import randomness
from logreg.numerics.checks import Array

SIZES = (50, 100, 200, 400, 800, 1600)
SLOPES = np.linspace(0, 4, 21)
_LABELS_PER_REPORT = 25_000  # few enough for the first report to keep up with a drag
_TRAINING, _HELD_OUT, _TRIALS = 200, 2000, 60
WILD = 4.0  # an estimate is off the chart if it misses by more of OLS's theoretical standard deviations


def truth(slope: float) -> Array:
    return np.array([0, slope, 0])


def _population(slope: float, size: int, seed: int, stream: int = 1) -> tuple[Array, Array]:
    """Standard normal (2, n) features, and the true probabilities."""
    features = randomness.normal(seed, stream, size).T.copy()
    return features, class_one(truth(slope) @ with_ones(features)).s


def theory(slope: float, size: int, seed: int) -> dict[str, Array]:
    """Each estimator's large-sample covariance. It depends on the features alone."""
    features, chance = _population(slope, size, seed)
    models = {loss: Objective(features.T, chance > 0.5, loss) for loss in BOTH_LOSSES}
    at = truth(slope)[None]
    return {loss: value_and_covariance(model, at, np.eye(3))[1][0] for loss, model in models.items()}


def repeat(slope: float, size: int, replicates: int, seed: int) -> Iterator[tuple[float, dict[str, Draws]]]:
    """Both estimators get the same labels."""
    features, chance = _population(slope, size, seed)
    batches: dict[str, list[Draws]] = {loss: [] for loss in BOTH_LOSSES}
    stride = min(_LABELS_PER_REPORT // size, 100)
    for first in range(0, replicates, stride):
        some = range(first, min(first + stride, replicates))
        labels = draw_labels(chance, seed, some)
        for loss in BOTH_LOSSES:
            batches[loss].append(fit_each(features, labels, loss))
        yield some.stop / replicates, {loss: join(batches[loss]) for loss in BOTH_LOSSES}


@dataclass(frozen=True)
class Scatter:
    """One estimator's first slope, over the samples in which it has an estimate. NaN if there are none."""

    low: float  # nine in ten estimates lie between `low` and `high`
    median: float
    high: float
    deviation: float
    coverage: float  # the share of 95% intervals that hold the truth
    missing: int

    @property
    def width(self) -> float:
        return self.high - self.low


def scatter_of(draws: Draws, slope: float) -> Scatter:
    found, stderr = draws.coef[draws.converged, 1], draws.stderr[draws.converged, 1]
    missing = len(draws.status) - len(found)
    if not len(found):
        return Scatter(np.nan, np.nan, np.nan, np.nan, np.nan, missing)
    low, median, high = np.quantile(found, [0.05, 0.5, 0.95]).tolist()
    covered = np.abs(found - slope) <= NormalDist().inv_cdf(0.975) * stderr
    return Scatter(low, median, high, float(found.std()), float(covered.mean()), missing)


class Tighter(StrEnum):
    MLE = auto()
    OLS = auto()
    NEITHER = auto()  # the widths are within 2% of each other
    UNKNOWN = auto()  # over a tenth of the samples lack an estimate, and they are the extreme ones


def tighter(mle: Scatter, ols: Scatter, samples: int) -> Tighter:
    if max(mle.missing, ols.missing) > samples / 10:
        return Tighter.UNKNOWN
    if ols.width > 1.02 * mle.width:
        return Tighter.MLE
    return Tighter.OLS if mle.width > 1.02 * ols.width else Tighter.NEITHER


@dataclass(frozen=True)
class Efficiency:
    """The variance of MLE's first slope over that of OLS, in the samples that have both estimates."""

    samples: int
    measured: float
    theory: float
    wild: int  # how many samples have an estimate off the chart, which can swamp a variance
    wildest: float  # the estimate that is furthest off
    without_wild: float  # the ratio in the other samples


def efficiency(draws: dict[str, Draws], expected: dict[str, Array], slope: float) -> Efficiency:
    both = draws["mle"].converged & draws["ols"].converged
    found = np.array([draws[loss].coef[both, 1] for loss in BOTH_LOSSES])
    errors = np.abs(found - slope)
    wild = (errors > WILD * np.sqrt(expected["ols"][1, 1])).any(axis=0)
    wildest = float(found.flat[errors.argmax()]) if wild.any() else np.nan
    in_theory = float(expected["mle"][1, 1] / expected["ols"][1, 1])
    measured, without_wild = _variance_ratio(*found), _variance_ratio(*found[:, ~wild])
    return Efficiency(int(both.sum()), measured, in_theory, int(wild.sum()), wildest, without_wild)


def efficiency_by_slope(size: int, seed: int) -> Array:
    """The efficiency of OLS in theory, at each of SLOPES."""
    expected = [theory(slope, size, seed) for slope in SLOPES]
    return np.array([each["mle"][1, 1] / each["ols"][1, 1] for each in expected])


def _variance_ratio(first: Array, second: Array) -> float:
    return float(first.var() / second.var()) if len(first) > 1 else np.nan


def error_by_size(slope: float, seed: int) -> Iterator[tuple[float, dict[str, Array]]]:
    """The median error of the slope. A replicate without an estimate counts as infinitely wrong."""
    errors = {loss: np.full(len(SIZES), np.nan) for loss in BOTH_LOSSES}
    for number, size in enumerate(SIZES):
        for done, draws in repeat(slope, size, 500, seed):
            for loss, drawn in draws.items():
                errors[loss][number] = np.median(
                    np.where(drawn.converged, np.abs(drawn.coef[:, 1] - slope), np.inf)
                )
            yield (number + done) / len(SIZES), errors


class Winner(StrEnum):
    MLE = auto()
    OLS = auto()
    NEITHER = auto()
    BOTH_FAIL = auto()  # neither beats a coin toss


@dataclass(frozen=True, eq=False)
class HeldOut:
    example: tuple[Array, Array]  # the features and labels of the first training set
    mislabels: int  # how many of its first points are mislabelled
    example_fits: dict[str, Array]
    scores: dict[str, dict[str, float]]  # estimator -> score -> mean over the trials
    calibration: dict[str, Calibration]  # over all the trials
    trials: int
    used: int  # trials in which both estimates exist

    @property
    def winner(self) -> Winner:
        """By the log loss on new data."""
        mle, ols = (self.scores[loss]["log_loss"] for loss in BOTH_LOSSES)
        if min(mle, ols) >= np.log(2):
            return Winner.BOTH_FAIL
        if abs(mle - ols) < 0.005:
            return Winner.NEITHER
        return Winner.OLS if ols < mle else Winner.MLE


def contaminated(slope: float, share: float, seed: int) -> HeldOut:
    """Train with far, mislabelled points among the rest, and score on clean data."""
    features, chance = _population(slope, _TRAINING, seed)
    bad = round(share * _TRAINING)
    features[0, :bad], chance[:bad] = 5 + 0.4 * features[0, :bad], 0
    labels = draw_labels(chance, seed, range(_TRIALS))
    draws = {loss: fit_each(features, labels, loss) for loss in BOTH_LOSSES}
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
        calibration[loss] = calibration_of(predicted, np.tile(answers, both.sum()))
    first = both.argmax()
    fits = {loss: drawn.coef[first] for loss, drawn in draws.items()}
    return HeldOut((features, labels[first]), bad, fits, scores, calibration, _TRIALS, int(both.sum()))
