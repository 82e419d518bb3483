"""Which of a loss's minima are false. Headlines, maps and challenges all go by this one judgement."""

from collections.abc import Sequence
from enum import StrEnum

from logreg.optimize.minima import Stationary

_SAME_LOSS = 1e-9  # as a share of the loss


class Rank(StrEnum):
    ALONE = "minimum"  # the only one found
    LOWEST = "lowest"  # of several; others may be as low
    FALSE = "local"  # the loss is lower elsewhere


def ranks_of(minima: Sequence[Stationary], beaten: bool = False) -> list[Rank]:
    """For minima in rising order. They are `beaten` if the loss is lower still on the way to infinity."""
    best = Rank.ALONE if len(minima) == 1 else Rank.LOWEST
    return [Rank.FALSE if beaten or below(minima[0].value, each.value) else best for each in minima]


def below(value: float, other: float) -> bool:
    """Whether one loss is lower than another by more than rounding."""
    return bool(value < other * (1 - _SAME_LOSS))
