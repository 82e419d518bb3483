"""The settings of the lessons on other losses, curved boundaries, new data and networks."""

from dataclasses import dataclass

from logreg.data.settings import Data, Drawing
from logreg.limits import choice, flag, number
from logreg.model.losses import LOSSES, SQUARES
from logreg.scene.lab import Playback
from logreg.scene.lessons import DataLesson, Lesson

HIGHEST_DEGREE = 5
CONFIDENCES = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)  # the typical size of a network's scores at its start
STARTS = 16


@dataclass(frozen=True)
class Losses(Lesson):
    loss: str = choice(SQUARES, *LOSSES)
    chance: float = number(0.8, 0.01, 0.99, 0.01)


@dataclass(frozen=True)
class Terms:
    """What a model uses beside x₁ and x₂."""

    first_square: bool = flag()
    second_square: bool = flag()
    product: bool = flag()
    cubes: bool = flag()


@dataclass(frozen=True)
class Curves(DataLesson):
    lift: float = number(0.0, 0, 1, 0.02)
    terms: Terms = Terms()
    degree: int = number(3, 1, HIGHEST_DEGREE, 1)
    source: str = choice("moons", "moons", "xor", "clouds", "blank")
    size: int = number(150, 20, 500, 10)
    noise: float = number(1.6, 0.1, 2.5, 0.05)
    seed: int = number(18, 0, 9999, 1)
    drawing: Drawing = Drawing()

    @property
    def data(self) -> Data:
        return Data(self.source, self.seed, self.size, noise=self.noise, drawing=self.drawing)


@dataclass(frozen=True)
class Holdout(DataLesson):
    size: int = choice(20, 10, 20, 40, 80, 160, 320, 640, 1280)
    balance: float = choice(0.01, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
    far_count: int = number(20, 0, 40, 2)
    seed: int = number(9, 0, 9999, 1)
    split: int = number(1, 1, 100, 1)


@dataclass(frozen=True)
class Networks(Lesson):
    source: str = choice("moons", "moons", "xor")
    method: str = choice("gd", "gd", "momentum", "adam")
    confidence: float = choice(0.5, *CONFIDENCES)
    start: int = number(1, 1, STARTS, 1)
    along: float = number(0.0, 0, 1, 0.02)
    playback: Playback = Playback(step=0)
