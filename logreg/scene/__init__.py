"""The scene: one frozen value that holds everything a reader has set.

Links and files spell out every setting, so adding, renaming or narrowing one needs a migration in `codec`.
"""

from dataclasses import dataclass
from typing import Any

from logreg.data.points import Points
from logreg.links import LINKS
from logreg.optimizers import METHODS
from logreg.scene.limits import Range, Several, choice, flag, number, place, setting, window
from logreg.text import LANGUAGES

MAX_STEPS = 1000
MAX_DRAWN = 2000
MAX_EDITABLE = 2500  # larger data are summarised, and the brush is off
GENERATED = ("clouds", "logistic", "separable", "moons", "xor")
REAL = ("iris", "penguins")
PRESETS = ("two_minima", "wrong_start", "agree", "separable")
SKIPPED = 4  # the answer of a reader who asked to see the verdict without predicting

Dot = tuple[float, float, int]


def _dot(value: Any) -> Dot:
    x, y, label = value
    coordinate = Range(-1e100, 1e100)
    return coordinate(x), coordinate(y), int(Range(0, 4, 1)(label))


@dataclass(frozen=True)
class Drawing:
    """What the brush has done to the points below it."""

    dots: tuple[Dot, ...] = setting((), Several(_dot, 0, MAX_DRAWN))
    erased: tuple[int, ...] = setting((), Several(Range(0, MAX_EDITABLE, 1), 0, MAX_EDITABLE))


@dataclass(frozen=True)
class Data:
    source: str = choice("clouds", *GENERATED, *REAL, "blank", "upload")
    seed: int = number(1, 0, 9999, 1)
    size: int = number(100, 10, 2000, 10)
    separation: float = number(2.0, 0, 6, 0.1)
    noise: float = number(1.0, 0.1, 2.5, 0.05)
    balance: float = number(0.5, 0.1, 0.9, 0.01)
    flipped: float = number(0.0, 0, 0.5, 0.01)
    far_count: int = number(0, 0, 40, 1)
    far_distance: float = number(7.0, 3, 12, 0.1)
    first_column: int = choice(0, *range(4))
    second_column: int = choice(1, *range(4))
    positive: int = choice(1, *range(3))
    negative: int = choice(0, *range(4))  # 3 is all the others
    drawing: Drawing = Drawing()


@dataclass(frozen=True)
class Model:
    mode: str = choice("learned", "learned", "held", "single")
    intercept: float = number(0.0, -6, 6, 0.1)
    link: str = choice("logit", *LINKS)
    ridge: float = choice(0.0, 0.0, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
    firth: bool = flag()


@dataclass(frozen=True)
class Run:
    method: str = choice("gd", *METHODS)
    steps: int = number(300, 10, MAX_STEPS, 10)
    shared_rate: bool = flag()
    rate: float = choice(0.01, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)
    start: tuple[float, ...] = place(0.0, -2.0, -2.0)


@dataclass(frozen=True)
class Playback:
    step: int = number(MAX_STEPS, 0, MAX_STEPS, 1)  # past the end of a run means its last step
    speed: float = choice(1.0, 0.25, 0.5, 1.0, 2.0, 4.0)


@dataclass(frozen=True)
class Display:
    blend: float = number(1.0, 0, 1, 0.01)
    map: str = choice("loss", "loss", "surface", "curvature", "basins")
    across: int = choice(0, *range(3))  # the coefficient that the maps slice across
    map_zoom: tuple[float, ...] = setting((), window)
    data_zoom: tuple[float, ...] = setting((), window)
    camera: tuple[float, ...] = place(1.45, 0.75, 1.15, 0.0, 0.0, -0.22)  # the eye, then what it looks at
    playback: Playback = Playback()


@dataclass(frozen=True)
class Lesson:
    prediction: int = choice(0, 0, 1, 2, 3, SKIPPED)


@dataclass(frozen=True)
class Sigmoid(Lesson):
    threshold: float = number(0.7, 0.02, 0.98, 0.01)
    steepness: float = choice(1.0, 0.25, 0.35, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 8.0, 15.0, 30.0)
    link: str = choice("logit", *LINKS)
    probe: tuple[float, ...] = place(1.2, -0.5)


@dataclass(frozen=True)
class Convexity(Lesson):
    blend: float = number(1.0, 0, 1, 0.01)
    margin: float = number(-1.5, -6, 6, 0.05)
    map: str = choice("curvature", "curvature", "loss", "basins")
    probe: tuple[float, ...] = place(-2.2, 2.6)
    chord_from: tuple[float, ...] = place(-4.1, -3.6)
    chord_to: tuple[float, ...] = place(0.0, 0.0)


@dataclass(frozen=True)
class Speed(Lesson):
    wrongness: float = number(8.0, 0, 16, 0.5)
    newton_start: tuple[float, ...] = place(0.6, -0.2)


@dataclass(frozen=True)
class Statistics(Lesson):
    slope: float = number(2.0, 0.5, 4, 0.1)
    size: int = choice(400, 25, 50, 100, 200, 400, 800, 1600)
    replicates: int = choice(1000, 200, 500, 1000, 2000)
    contamination: float = number(0.03, 0, 0.15, 0.005)
    line_slope: float = number(1.3, -0.5, 2, 0.01)
    seed: int = number(1, 0, 9999, 1)


@dataclass(frozen=True)
class Squares(Lesson):
    group_size: int = choice(40, 5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560)
    far: float = number(16.0, 3, 25, 0.5)
    playback: Playback = Playback()


@dataclass(frozen=True)
class Classes(Lesson):
    count: int = number(3, 3, 5, 1)
    bend: float = number(0.0, 0, 1, 0.02)
    noise: float = number(0.9, 0.2, 1.5, 0.05)
    wrongness: float = number(1.0, 0, 4, 0.1)
    seed: int = number(1, 0, 9999, 1)
    source: str = choice("clouds", "clouds", "blank")
    drawing: Drawing = Drawing()
    playback: Playback = Playback()


def _page_name(value: Any) -> str:
    if not (isinstance(value, str) and value.isidentifier() and len(value) <= 40):
        raise ValueError
    return value


@dataclass(frozen=True)
class Scene:
    page: str = setting("lab", _page_name)
    language: str = choice("en", *LANGUAGES)
    preset: str = choice("two_minima", *PRESETS)
    own_data: bool = flag()  # the lessons use the Lab's data, not their examples
    upload: Points | None = None
    # The Lab.
    data: Data = Data()
    model: Model = Model()
    run: Run = Run()
    display: Display = Display()
    # The lessons, each named as its page.
    sigmoid: Sigmoid = Sigmoid()
    convexity: Convexity = Convexity()
    speed: Speed = Speed()
    statistics: Statistics = Statistics()
    squares: Squares = Squares()
    classes: Classes = Classes()
    answer: Lesson = Lesson()
