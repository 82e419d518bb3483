"""The scene: one frozen value that holds everything a reader has set.

A new setting needs no migration: see `limits.setting`. Renaming or narrowing one does: see `codec`.
"""

from dataclasses import dataclass
from typing import Any

from logreg.data.points import Points
from logreg.data.settings import Data
from logreg.limits import choice, setting
from logreg.scene.further import Curves, Holdout, Losses, Networks
from logreg.scene.lab import PRESETS, Display, Guide, Model, Run
from logreg.scene.lessons import (
    Answer,
    Classes,
    Convexity,
    Lesson,
    Likelihood,
    Sigmoid,
    Speed,
    Squares,
    Statistics,
)
from logreg.text import LANGUAGES


def _page_name(value: Any) -> str:
    if not (isinstance(value, str) and value.isidentifier() and len(value) <= 40):
        raise ValueError
    return value


@dataclass(frozen=True)
class Scene:
    page: str = setting("lab", _page_name)
    language: str = choice("en", *LANGUAGES)
    preset: str = choice("two_minima", *PRESETS)
    upload: Points | None = None
    # The Lab.
    data: Data = Data()
    model: Model = Model()
    run: Run = Run()
    display: Display = Display()
    guide: Guide = Guide()
    # The lessons, each named as its page.
    likelihood: Likelihood = Likelihood()
    sigmoid: Sigmoid = Sigmoid()
    convexity: Convexity = Convexity()
    speed: Speed = Speed()
    statistics: Statistics = Statistics()
    squares: Squares = Squares()
    classes: Classes = Classes()
    losses: Losses = Losses()
    curves: Curves = Curves()
    holdout: Holdout = Holdout()
    networks: Networks = Networks()
    answer: Answer = Answer()

    @property
    def shows_lab_data(self) -> bool:
        return self.page == "lab" or getattr(getattr(self, self.page, None), "own_data", False)

    def page_of(self, path: str) -> str | None:
        """The page to which a setting belongs. The language and the current page belong to none."""
        part = path.partition(".")[0]
        if part in ("page", "language"):
            return None
        return part if isinstance(getattr(self, part), Lesson) else "lab"
