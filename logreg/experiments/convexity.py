"""Evidence about convexity: one point's curve, the loss along a chord, and the Hessian at one place."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from logreg.experiments.slices import Plane
from logreg.experiments.study import Study
from logreg.experiments.work import Work
from logreg.model.landscape import Definiteness, LossMap, survey
from logreg.model.links import class_one
from logreg.model.loss_properties import convex_blend_limit
from logreg.model.losses import AnyLoss, is_likelihood, loss_named
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, advance
from logreg.optimize.minima import Stationary, saddles
from logreg.optimize.status import Status

_ROUNDING = 1e-9
_SHARES = np.linspace(0, 1, 121)  # of the way from one end of a chord to the other
_PAIRS_PER_PAUSE = 2_000_000  # places on the chord times rows


def bends_down(loss: AnyLoss, margins: Array) -> Array:
    """Which points, taken alone, bend the loss down."""
    points = class_one(margins)
    return loss_named(loss).curvature(points) < -_ROUNDING * points.log_loss_curvature


@dataclass(frozen=True, eq=False)
class Probe:
    hessian: Array
    eigenvalues: Array
    eigenvectors: Array  # in columns
    kind: Definiteness
    culprits: float  # the share of all rows that bend the loss down here


def probe(study: Study, loss: float, beta: tuple[float, ...]) -> Probe:
    objective = study.objective(loss)
    hessian = objective.hessian(beta)
    kind = Definiteness(survey(objective, beta, [loss])[loss].definiteness.item())
    margins = study.row_scores(study.complete(np.array(beta))) * (2 * study.y - 1)
    return Probe(hessian, *np.linalg.eigh(hessian), kind, float(bends_down(loss, margins).mean()))


@dataclass(frozen=True, eq=False)
class Chord:
    share: Array
    loss: Array

    @property
    def straight(self) -> Array:
        return self.loss[0] + self.share * (self.loss[-1] - self.loss[0])

    @property
    def rise(self) -> float:
        """How far the loss gets above the chord: zero for a convex loss."""
        gap = float((self.loss - self.straight).max())
        return gap if gap > _ROUNDING * self.straight.max() else 0.0


def sketch_chord(study: Study, loss: float, start: tuple[float, ...], end: tuple[float, ...]) -> Chord:
    """A rough chord from a summary of the rows, to show until `chord` is done."""
    return Chord(_SHARES, study.summary_objective(loss).value(np.linspace(start, end, len(_SHARES))))


def chord(study: Study, loss: float, start: tuple[float, ...], end: tuple[float, ...]) -> Work[Chord]:
    objective, places = study.objective(loss), np.linspace(start, end, len(_SHARES))
    values, stride = [], max(_PAIRS_PER_PAUSE // len(study.y), 1)
    for first in range(0, len(places), stride):
        yield first / len(places)
        values.append(objective.value(places[first : first + stride]))
    return Chord(_SHARES, np.concatenate(values))


class Convexity(StrEnum):
    ALWAYS = auto()  # no point can bend this blend down, so it is convex on any data
    BROKEN = auto()  # the rows bend it down somewhere on the map
    NOT_FOUND = auto()


def judge_convexity(study: Study, loss: float, plane: Plane, found: LossMap) -> Convexity:
    """The map may come from a summary, so its cells of least curvature are checked on every row."""
    if loss <= convex_blend_limit(study.model.link):
        return Convexity.ALWAYS
    lowest = np.argsort(found.min_eigenvalue, axis=None)[:4]
    places = plane.grid(study).reshape(-1, len(study.free))[lowest]
    on_rows = survey(study.objective(loss), places, [loss])[loss]
    return Convexity.BROKEN if (on_rows.min_eigenvalue < 0).any() else Convexity.NOT_FOUND


def find_chord(plane: Plane, found: LossMap) -> Array | None:
    """The ends of a chord on the map whose midpoint the loss exceeds the most, if it exceeds any."""
    value, side = found.value, plane.side
    best, ends = _ROUNDING * value.max(), None
    for reach in (1, side // 16, side // 8, side // 5):
        for down, along in reach * np.array([(0, 1), (1, 0), (1, 1), (1, -1)]):
            inner = np.arange(reach + 2, side - reach - 2)
            rows, columns = np.ix_(inner, inner)
            rise = (
                value[rows, columns]
                - (value[rows - down, columns - along] + value[rows + down, columns + along]) / 2
            )
            if rise.max() > best:
                row, column = inner[list(np.unravel_index(rise.argmax(), rise.shape))]
                best = rise.max()
                ends = np.column_stack(
                    [plane.x[[column - along, column + along]], plane.y[[row - down, row + down]]]
                )
    return ends


def find_saddles(study: Study, loss: float, minima: tuple[Stationary, ...]) -> Work[list[Array]]:
    """Saddles proper, as (β₀, β₁, β₂); maxima are left out. A summary proposes them, and the rows confirm."""
    if is_likelihood(loss):
        return []
    objective, confirmed = study.objective(loss), []
    proposed = saddles(study.summary_objective(loss), list(minima))[:4]
    for number, saddle in enumerate(proposed):
        for ends in advance(objective, saddle.beta[None], Plan("newton", 10)):
            yield (number + ends.steps[0] / 10) / len(proposed)
        if ends.status[0] == Status.SADDLE and np.linalg.eigvalsh(objective.hessian(ends.beta[0]))[-1] > 0:
            confirmed.append(study.complete(ends.beta[0]))
    return confirmed
