"""The settings from which the points are rebuilt: their source, and the reader's edits on top."""

from dataclasses import dataclass
from typing import Any

from logreg.limits import Range, Several, choice, flag, number, setting

MAX_DRAWN = 2000
MAX_EDITABLE = 2500  # larger data are summarised, and the brush is off
GENERATED = ("clouds", "logistic", "separable", "moons", "xor")
REAL = ("iris", "penguins")

Dot = tuple[float, float | None, int]  # x₁, x₂ and class; drawn on a chart of one feature, it has no x₂


def _dot(value: Any) -> Dot:
    x, y, label = value
    coordinate = Range(-1e100, 1e100)
    return coordinate(x), None if y is None else coordinate(y), int(Range(0, 4, 1)(label))


@dataclass(frozen=True)
class Drawing:
    """What the brush has done to the points below it."""

    dots: tuple[Dot, ...] = setting((), Several(_dot, 0, MAX_DRAWN))
    erased: tuple[int, ...] = setting((), Several(Range(0, MAX_EDITABLE, 1), 0, MAX_EDITABLE))  # rows


@dataclass(frozen=True)
class Data:
    source: str = choice("clouds", *GENERATED, *REAL, "blank", "upload")
    seed: int = number(1, 0, 9999, 1)
    size: int = number(100, 10, 2000, 10)
    separation: float = number(2.0, 0, 6, 0.1)
    noise: float = number(1.0, 0.1, 2.5, 0.05)
    balance: float = number(0.5, 0.01, 0.99, 0.01)
    flipped: float = number(0.0, 0, 0.5, 0.01)
    far_count: int = number(0, 0, 40, 1)
    far_distance: float = number(7.0, 3, 12, 0.1)
    far_turn: int = number(0, -180, 180, 5)  # degrees, anticlockwise
    first_column: int = choice(0, *range(4))
    second_column: int = choice(1, *range(4))
    positive: int = choice(1, *range(3))
    negative: int = choice(0, *range(4))  # 3 is all the others
    drawing: Drawing = Drawing()
    erased_in_units: bool = flag()  # format version 1 standardised an upload with its erased rows in it


@dataclass(frozen=True)
class Clouds:
    """Three to five classes."""

    source: str = choice("clouds", "clouds", "blank")
    count: int = number(3, 3, 5, 1)
    bend: float = number(0.0, 0, 1, 0.02)
    noise: float = number(0.9, 0.2, 1.5, 0.05)
    seed: int = number(1, 0, 9999, 1)
    drawing: Drawing = Drawing()

    @property
    def size(self) -> int:
        return 40 * self.count if self.source == "clouds" else 0
