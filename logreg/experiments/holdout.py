"""Both fits, judged on points that they have not seen."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from logreg.data.dataset import load
from logreg.data.settings import Data
from logreg.data.unseen import Split, split
from logreg.experiments.calibration import Calibration, calibration_of
from logreg.experiments.runs import searching
from logreg.experiments.study import Study, prepare
from logreg.experiments.work import Work
from logreg.model.links import link_named
from logreg.model.losses import LIKELIHOOD, SQUARES
from logreg.numerics.checks import Array
from logreg.scene.lab import Model

STAND_IN_RIDGE = 1.0  # where the points have no best fit
NOTABLE_GAP = 0.02  # between the accuracy on seen and on unseen points
_NOTABLE_SHARE = 0.01  # of the better score, by which it must lead
_ROWS_PER_PAUSE = 100_000


class Lead(StrEnum):
    LEFT = auto()
    RIGHT = auto()
    NEITHER = auto()


@dataclass(frozen=True, eq=False)
class Scores:
    """Of one model on one set of points. A point with even odds is given to class 0."""

    accuracy: float
    recall: float  # the share of class 1 that it finds
    log_loss: float  # the mean over the points
    brier: float  # the mean squared error of the probabilities
    calibration: Calibration


@dataclass(frozen=True, eq=False)
class ScoredFit:
    beta: Array  # (β₀, β₁, β₂)
    runs_away: bool  # no minimum was found, so `beta` is where the search gave up
    seen: Scores
    unseen: Scores

    @property
    def flattered(self) -> bool:
        """Whether it is notably more accurate on its own points than on new ones."""
        return round(self.seen.accuracy - self.unseen.accuracy, 9) >= NOTABLE_GAP


@dataclass(frozen=True, eq=False)
class Evaluation:
    seen: Study
    unseen: Study
    fits: tuple[ScoredFit, ScoredFit]  # MLE and its rival
    took_ridge: bool
    log_loss_lead: Lead  # on the unseen points
    brier_lead: Lead

    @property
    def majority(self) -> float:
        """The accuracy on the unseen points of always naming the commoner class."""
        share = float(self.unseen.y.mean())
        return max(share, 1 - share)


def evaluating(split: Split, model: Model, rival: str) -> Work[Evaluation]:
    """Each loss is represented by the lowest minimum that a search finds on the seen points."""
    yield 0
    seen = prepare(split.seen, model)
    took_ridge = seen.obstacle is not None
    if took_ridge:
        seen = prepare(split.seen, replace(model, ridge=STAND_IN_RIDGE))
    unseen, fits, errors = prepare(split.unseen, seen.model), [], []
    for loss in (LIKELIHOOD, rival):
        search = yield from searching(seen, loss, hurried=True)
        furthest = min(search.limits, key=lambda limit: limit.value).direction
        beta = seen.complete(search.minima[0].beta if search.minima else furthest)
        on_seen, on_unseen = (yield from _judging(seen, beta)), (yield from _judging(unseen, beta))
        fits.append(ScoredFit(beta, not search.minima, _scores(seen, on_seen), _scores(unseen, on_unseen)))
        errors.append(on_unseen[1:])
    log_loss_lead, brier_lead = (lead_of(left, right) for left, right in zip(*errors, strict=True))
    return Evaluation(seen, unseen, (fits[0], fits[1]), took_ridge, log_loss_lead, brier_lead)


def evaluating_example(data: Data) -> Work[Evaluation]:
    """Least squares against the MLE, on generated points of both classes."""
    parts = split(data, load(data, None), seed=1)
    assert parts
    return (yield from evaluating(parts, Model(), SQUARES))


def lead_of(left: Array, right: Array) -> Lead:
    """Whose errors on the same points are smaller: by a hundredth, and by two standard errors of the gap."""
    scale = max(left.max(), right.max(), 1e-300)  # a sure mistake can cost too much to be squared
    gaps = (right - left) / scale
    enough = max(_NOTABLE_SHARE * min(left.mean(), right.mean()) / scale, 2 * gaps.std() / len(gaps) ** 0.5)
    if abs(gaps.mean()) <= enough:
        return Lead.NEITHER
    return Lead.LEFT if gaps.mean() > 0 else Lead.RIGHT


def _judging(study: Study, beta: Array) -> Work[Array]:
    """(3, n): each point's probability of class 1, its log loss and its squared error."""
    judged = np.empty((3, len(study.y)))
    for first in range(0, len(study.y), _ROWS_PER_PAUSE):
        yield first / len(study.y)
        rows = slice(first, first + _ROWS_PER_PAUSE)
        signs = 2.0 * study.y[rows] - 1
        point = link_named(study.model.link)(-signs * study.row_scores(beta, rows), signs)
        judged[:, rows] = np.where(signs > 0, point.s, point.r), point.log_loss(), point.r**2
    return judged


def _scores(study: Study, judged: Array) -> Scores:
    (chance, log_loss, squared_error), ones = judged, study.y == 1
    right = (chance > 0.5) == ones
    return Scores(
        accuracy=float(right.mean()),
        recall=float(right[ones].mean()),
        log_loss=float(log_loss.mean()),
        brier=float(squared_error.mean()),
        calibration=calibration_of(chance, ones),
    )
