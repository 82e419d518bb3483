"""The Lab's settings, apart from its data."""

from dataclasses import dataclass

from logreg.limits import choice, flag, number, place, setting, window
from logreg.model.links import LINKS
from logreg.model.losses import LIKELIHOOD, LOSSES, SQUARES
from logreg.optimize.methods import METHODS

MAX_STEPS = 1000
PRESETS = ("stranded", "two_minima", "wrong_start", "agree", "separable")
CHALLENGES = ("free", "separate", "bend", "beat", "six")
RIVALS = tuple(name for name in LOSSES if name != LIKELIHOOD)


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
    rival: str = choice(SQUARES, *RIVALS)  # the right-hand loss, and the far end of the blend
    blend: float = number(1.0, 0, 1, 0.01)
    map: str = choice("loss", "loss", "surface", "curvature", "basins")
    across: int = choice(0, *range(3))  # the coefficient that the maps slice across
    map_zoom: tuple[float, ...] = setting((), window)
    data_zoom: tuple[float, ...] = setting((), window)
    camera: tuple[float, ...] = place(1.6, 0.55, 0.9, 0.0, 0.0, -0.12)  # the eye, then what it looks at
    playback: Playback = Playback()
    predicts_left: bool = flag()  # whose prediction the data show
    numbers: bool = flag(before=True)
    digits: bool = flag(before=True)  # more than three, in the estimates


@dataclass(frozen=True)
class Guide:
    step: str = choice("race", "race", "bend", "own", "challenges", "closed", before="closed")
    challenge: str = choice("", "", *CHALLENGES)
