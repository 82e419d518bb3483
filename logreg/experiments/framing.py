"""Which part of the coefficients' space the Lab's maps show."""

from collections.abc import Sequence

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.race import Side
from logreg.experiments.slices import Plane, window_around
from logreg.experiments.study import Study
from logreg.numerics.checks import Array
from logreg.scene.lab import Run

_FARTHEST_END = 39  # a window that followed a run any further would show the valleys as specks


def window_of(study: Study, sides: Sequence[Side], run: Run, axes: Sequence[int]) -> Window:
    """Room for the start, the MLE, and the end of each run that is not on its way to infinity."""
    return window_around(place[list(axes)] for place in [np.array(run.start), *_places(study, sides)])


def level_of(study: Study, sides: Sequence[Side], side: Side, plane: Plane, step: int) -> float:
    """The third coefficient of a slice. It follows the run, but not out to where all is flat."""
    if len(study.free) < 3:
        return 0.0
    (across,) = {0, 1, 2} - set(plane.axes)
    walked = side.trace.beta[: step + 1]
    room = np.abs([*plane.window, *window_around([walked[0], *_places(study, sides)])]).max()
    return float(walked[np.abs(walked).max(axis=1) <= max(room, np.abs(walked[0]).max())][-1, across])


def _places(study: Study, sides: Sequence[Side]) -> list[Array]:
    best = [study.complete(minimum.beta) for side in sides if side.key == "mle" for minimum in side.minima]
    ends = [side.trace.beta[-1].clip(-_FARTHEST_END, _FARTHEST_END) for side in sides if not side.runs_away]
    return [*best, *ends]
