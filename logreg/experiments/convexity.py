"""Evidence about convexity: the Hessian at one place, and the loss along a chord."""

from dataclasses import dataclass

import numpy as np

from logreg.experiments.slices import Plane
from logreg.experiments.study import Study
from logreg.model.landscape import Definiteness, LossMap, survey
from logreg.model.links import class_one
from logreg.model.losses import is_likelihood, loss_named
from logreg.numerics.checks import Array
from logreg.optimize.minima import Stationary, saddles

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Probe:
    hessian: Array
    eigenvalues: Array
    eigenvectors: Array  # in columns
    kind: Definiteness
    bends_down: Array  # for each point on screen


@dataclass(frozen=True, eq=False)
class Chord:
    share: Array  # of the way from one end to the other
    loss: Array
    straight: Array

    @property
    def rise(self) -> float:
        """How far the loss gets above the chord: zero for a convex loss."""
        gap = float((self.loss - self.straight).max())
        return gap if gap > _ROUNDING * self.straight.max() else 0.0


def probe(study: Study, loss: str | float, beta: Array) -> Probe:
    objective = study.objective(loss)
    hessian = objective.hessian(beta)
    margins = study.scores(study.complete(beta)) * (2 * study.shown_y - 1)
    kind = Definiteness(survey(objective, beta, [loss])[loss].definiteness.item())
    return Probe(hessian, *np.linalg.eigh(hessian), kind, bends_down(loss, margins))


def bends_down(loss: str | float, margins: Array) -> Array:
    points = class_one(margins)
    return loss_named(loss).curvature(points) < -_ROUNDING * points.log_loss_curvature


def chord(study: Study, loss: str | float, ends: Array) -> Chord:
    share = np.linspace(0, 1, 121)
    values = study.objective(loss).value(ends[0] + share[:, None] * (ends[1] - ends[0]))
    return Chord(share, values, values[0] + share * (values[-1] - values[0]))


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


def find_saddles(study: Study, loss: str | float, minima: tuple[Stationary, ...]) -> list[Array]:
    """Saddles proper, as (β₀, β₁, β₂); maxima are left out."""
    objective = study.objective(loss)
    found = [] if is_likelihood(loss) else saddles(objective, list(minima))
    return [study.complete(s.beta) for s in found if np.linalg.eigvalsh(objective.hessian(s.beta))[-1] > 0]
