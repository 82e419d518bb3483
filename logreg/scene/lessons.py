"""Each lesson's settings."""

from dataclasses import dataclass

from logreg.data.settings import Clouds
from logreg.limits import choice, flag, number, place
from logreg.model.links import LINKS
from logreg.scene.lab import Playback

SKIPPED = 4  # the answer of a reader who asked to be shown without predicting


@dataclass(frozen=True)
class Lesson:
    prediction: int = choice(0, 0, 1, 2, 3, SKIPPED)


@dataclass(frozen=True)
class DataLesson(Lesson):
    own_data: bool = flag()  # the Lab's data stand in for the lesson's example


@dataclass(frozen=True)
class Likelihood(Lesson):
    hours: float = number(7.0, 0, 12, 0.1)
    middle: tuple[float, ...] = place(7.0)
    steepness: float = number(0.5, 0, 4, 0.05)
    valley_slope: float = number(2.0, -1, 6, 0.05)
    line_slope: float = number(0.2, -0.5, 2, 0.01)


@dataclass(frozen=True)
class Sigmoid(DataLesson):
    score: float = number(1.1, -4, 4, 0.1)
    threshold: float = number(0.5, 0.02, 0.98, 0.01)
    steepness: float = choice(1.0, 0.25, 0.35, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 8.0, 15.0, 30.0)
    link: str = choice("logit", *LINKS)
    probe: tuple[float, ...] = place(1.2, -0.5)


@dataclass(frozen=True)
class Convexity(DataLesson):
    blend: float = number(1.0, 0, 1, 0.01)
    margin: float = number(1.5, -6, 6, 0.05)
    map: str = choice("curvature", "curvature", "loss", "basins")
    probe: tuple[float, ...] = place(-2.2, 2.6)
    chord_from: tuple[float, ...] = place(-4.1, -3.6)
    chord_to: tuple[float, ...] = place(0.0, 0.0)


@dataclass(frozen=True)
class Speed(DataLesson):
    wrongness: float = number(8.0, 0, 16, 0.5)
    every_optimiser: bool = flag()  # their table is much the longest work on the page
    newton_start: tuple[float, ...] = place(0.6, -0.2)
    playback: Playback = Playback(step=0)


@dataclass(frozen=True)
class Statistics(Lesson):
    slope: float = number(3.0, 0.5, 4, 0.1)
    size: int = choice(200, 25, 50, 100, 200, 400, 800, 1600)
    replicates: int = choice(1000, 200, 500, 1000, 2000)
    contamination: float = number(0.03, 0, 0.15, 0.005)
    seed: int = number(1, 0, 9999, 1)


@dataclass(frozen=True)
class Squares(DataLesson):
    group_size: int = choice(40, 5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560)
    far: float = number(16.0, 3, 25, 0.5)
    chance: float = number(0.9, 0.03, 0.97, 0.01)
    playback: Playback = Playback(step=0)


@dataclass(frozen=True)
class Classes(Lesson, Clouds):
    bend: float = number(1.0, 0, 1, 0.02)  # it opens as a ring, so that the reader discovers masking
    wrongness: float = number(1.0, 0, 4, 0.1)
    playback: Playback = Playback()


def _vote() -> int:
    """0 before the vote, and then 1 for true, 2 for true on conditions, and 3 for overstated."""
    return choice(0, 0, 1, 2, 3)


@dataclass(frozen=True)
class Votes:
    convex: int = _vote()
    traps: int = _vote()
    efficient: int = _vote()
    fades: int = _vote()
    biased: int = _vote()
    exists: int = _vote()
    irls: int = _vote()
    worse: int = _vote()
    proper: int = _vote()
    curved: int = _vote()
    accurate: int = _vote()
    networks: int = _vote()


@dataclass(frozen=True)
class Answer(Lesson):
    """Any `prediction` shows every verdict at once."""

    votes: Votes = Votes()
