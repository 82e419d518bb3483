"""Why no run on these points can end in a unique minimum."""

import numpy as np

from logreg.model.basis import Redundancy, whiten
from logreg.model.loss_properties import Tail
from logreg.model.separation import Separation, find_separation
from logreg.model.summed_loss import SummedLoss
from logreg.optimize.status import Status


def obstacle(objective: SummedLoss) -> Status | None:
    """Redundant columns, or separation if it leaves this loss without a single lowest place."""
    sample = objective.sample
    counted = slice(None) if sample.weights is None else sample.weights > 0
    design, codes = sample.design[:, counted], objective.codes[counted]
    learns_intercept = objective.intercept is None
    minds_separation = objective.tail != Tail.RISES
    if objective.penalty is not None:  # a ridge holds the slopes back, but not the intercept
        lacks_a_class = len(np.unique(codes)) < objective.classes
        return Status.SEPARATED if minds_separation and learns_intercept and lacks_a_class else None
    if minds_separation and (
        separation := find_separation(design, codes, objective.classes, learns_intercept)
    ):
        return status_of(separation)
    # Without an intercept, mirror the points: that puts their centre at the origin.
    features = design[1:] if learns_intercept else np.hstack([design, -design])
    return Status.RANK_DEFICIENT if isinstance(whiten(features), Redundancy) else None


def hidden_obstacle(objective: SummedLoss) -> Status | None:
    """An obstacle that a run can miss although it arrives.

    A loss that levels off is lowest on a whole region. From outside, a corner of that looks like a bowl.
    """
    return obstacle(objective) if objective.tail == Tail.LEVELS_OFF else None


def status_of(separation: Separation) -> Status:
    return Status.QUASI_SEPARATED if separation.tied.any() else Status.SEPARATED
