"""How often class 1 turns up among the points that a model gives about the same probability."""

from dataclasses import dataclass

import numpy as np

from logreg.numerics.checks import Array

BINS = 10  # of predicted probability, all equally wide


@dataclass(frozen=True, eq=False)
class Calibration:
    counts: Array  # (BINS,): the points in each bin
    predicted: Array  # their mean probability of class 1; NaN in an empty bin
    observed: Array  # the share of them that are of class 1

    @property
    def error(self) -> float:
        """By how much a point's bin is off, on average: the expected calibration error."""
        return float(np.nansum(self.counts * np.abs(self.predicted - self.observed)) / self.counts.sum())


def calibration_of(chance: Array, y: Array) -> Calibration:
    """`chance` is each point's predicted probability of class 1."""
    bins = np.minimum((chance * BINS).astype(int), BINS - 1)
    counts = np.bincount(bins, minlength=BINS)
    sizes = np.where(counts > 0, counts, np.nan)
    return Calibration(counts, np.bincount(bins, chance, BINS) / sizes, np.bincount(bins, y, BINS) / sizes)
