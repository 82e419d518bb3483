"""Why no run on these points can end in a unique minimum."""

import numpy as np

from logreg.model.basis import Redundancy, whiten
from logreg.model.separation import Separation, find_separation
from logreg.model.summed_loss import SummedLoss
from logreg.optimize.status import Status


def obstacle(objective: SummedLoss) -> Status | None:
    """Separation or redundant columns, if the objective's points have either."""
    sample = objective.sample
    counted = slice(None) if sample.weights is None else sample.weights > 0
    design, codes = sample.design[:, counted], objective.codes[counted]
    learns_intercept = objective.intercept is None
    if objective.penalty is not None:  # a ridge holds the slopes back, but not the intercept
        return Status.SEPARATED if learns_intercept and len(np.unique(codes)) < objective.classes else None
    if separation := find_separation(design, codes, objective.classes, centre=learns_intercept):
        return status_of(separation)
    # Without an intercept, mirror the points: that puts their centre at the origin.
    features = design[1:] if learns_intercept else np.hstack([design, -design])
    return Status.RANK_DEFICIENT if isinstance(whiten(features), Redundancy) else None


def status_of(separation: Separation) -> Status:
    return Status.QUASI_SEPARATED if separation.tied.any() else Status.SEPARATED
