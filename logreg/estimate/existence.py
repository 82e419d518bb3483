"""Why a run on these points cannot end in a unique minimum."""

import numpy as np

from logreg.estimate.separation import find_separation
from logreg.model.basis import Redundancy, whiten
from logreg.model.sample import Sample
from logreg.numerics.checks import Array
from logreg.optimize.status import Status


def obstacle(sample: Sample, codes: Array, classes: int, ridge: bool, intercept: bool) -> Status | None:
    counted = slice(None) if sample.weights is None else sample.weights > 0
    design, codes = sample.design[:, counted], codes[counted]
    if ridge:  # it holds the slopes back, but not the intercept
        return Status.SEPARATED if intercept and len(np.unique(codes)) < classes else None
    if separation := find_separation(design, codes, classes, centre=intercept):
        return separation.status
    # Without an intercept, mirror the points: that puts their centre at the origin.
    features = design[1:] if intercept else np.hstack([design, -design])
    return Status.RANK_DEFICIENT if isinstance(whiten(features), Redundancy) else None
