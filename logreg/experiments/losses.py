"""What kind of loss each named one is, and which probability it makes a model report."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from logreg.model.links import class_one
from logreg.model.loss_properties import is_bounded, is_convex, is_proper, pull_is_bounded
from logreg.model.losses import LOSSES
from logreg.numerics.checks import Array

REPORTS = np.linspace(0, 1, 1001)  # the probabilities that a model might report
CHANCES = np.linspace(0.01, 0.99, 99)
_SURE = 40  # this score stands for a probability of 1, whose own score is infinite


@dataclass(frozen=True)
class Properties:
    convex: bool
    proper: bool
    bounded_pull: bool
    bounded: bool

    @property
    def has_it_all(self) -> bool:
        """Being bounded is not asked for, since no bounded loss is convex."""
        return self.convex and self.proper and self.bounded_pull


def properties_of(loss: str) -> Properties:
    return Properties(is_convex(loss), is_proper(loss), pull_is_bounded(loss), is_bounded(loss))


def expected_loss(loss: str, chance: float) -> Array:
    """The mean cost of each of `REPORTS`, over points that are of class 1 with this chance."""
    cost = _cost_to_class_one(loss)
    return chance * cost + (1 - chance) * cost[::-1]


def best_report(loss: str, chance: float) -> float:
    """The report that costs least, or NaN if all cost the same."""
    expected = expected_loss(loss, chance)
    return float(REPORTS[expected.argmin()]) if np.ptp(expected) > 1e-9 else np.nan


@cache
def best_reports(loss: str) -> Array:
    """For each of `CHANCES`."""
    return np.array([best_report(loss, chance) for chance in CHANCES])


@cache
def _cost_to_class_one(loss: str) -> Array:
    inner = REPORTS[1:-1]
    return LOSSES[loss].value(class_one(np.r_[-_SURE, np.log(inner / (1 - inner)), _SURE]))
