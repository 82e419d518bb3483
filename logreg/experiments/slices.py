"""Maps over a plane of coefficients: the loss and its curvature, and where each start ends."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.study import SUMMARY_CELLS, Study
from logreg.model.landscape import LossMap, sums_at, survey, value_and_extremes
from logreg.model.losses import AnyLoss, PureLoss
from logreg.model.objective import Objective
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan, advance, finish
from logreg.optimize.minima import Stationary, same_place
from logreg.optimize.status import Status
from logreg.scene.lab import Run

ARRIVED = 0.01  # near enough to a minimum to name it


@dataclass(frozen=True)
class Plane:
    axes: tuple[int, ...]
    window: Window
    side: int
    level: float = 0.0  # of the third coefficient, if it is free
    cells: int = SUMMARY_CELLS  # the most points that draw it; more rows are summarised
    losses: tuple[PureLoss, ...] = ()  # of all maps on this plane, so that they share the link's exponentials

    @property
    def x(self) -> Array:
        return np.linspace(self.window[0], self.window[1], self.side)

    @property
    def y(self) -> Array:
        return np.linspace(self.window[2], self.window[3], self.side)

    def holds(self, beta: Array) -> bool:
        """Whether (β₀, β₁, β₂) lies within the window."""
        (x, y), (left, right, bottom, top) = beta[list(self.axes)], self.window
        return bool(left <= x <= right and bottom <= y <= top)

    def summarises(self, study: Study) -> bool:
        """Whether a summary draws it, so that its shares are approximate."""
        return len(study.y) > self.cells

    def grid(self, study: Study) -> Array:
        """(side, side, free) parameters, with y along the first axis."""
        full = np.full((self.side, self.side, 3), self.level)
        full[..., self.axes[0]], full[..., self.axes[1]] = self.x, self.y[:, None]
        return full[..., study.free]


@dataclass(frozen=True, eq=False)
class Basins:
    minimum: Array  # (side, side): which of the minima each start reaches, or −1
    steps: Array


def side_for(study: Study, most: int, work: float, cells: int = SUMMARY_CELLS) -> int:
    """The finest grid whose cells × points stay within `work`."""
    return max(min(most, int(math.sqrt(work / min(len(study.y), cells)))), most // 4)


def window_around(places: Iterable[Array]) -> Window:
    """A square about the origin. It grows by doubling, so that it seldom jumps."""
    extent = min(max(np.abs(place).max() for place in places), 600)
    half = 5.0 * 2 ** math.ceil(math.log2(max(extent / 4.9, 1)))
    return -half, half, -half, half


@dataclass(frozen=True, eq=False)
class Sums:
    """Some pure losses and their Hessians on a plane. The map of any blend of them is a mix of these."""

    parts: dict[PureLoss, list[Array]]


def sums_on(study: Study, losses: tuple[PureLoss, ...], plane: Plane) -> Sums:
    objective = study.summary_objective(losses[0], plane.cells)
    return Sums(sums_at(objective, plane.grid(study).reshape(-1, objective.size), list(losses)))


def mixed_map(study: Study, loss: AnyLoss, plane: Plane, sums: Sums) -> LossMap:
    """A ground to draw. On many rows it is approximate, so no sentence may quote it."""
    objective = study.summary_objective(loss, plane.cells)
    cells = plane.grid(study).reshape(-1, objective.size)
    found = value_and_extremes(sums.parts, loss, cells, objective.penalty)
    return LossMap(*np.reshape(found, (3, plane.side, plane.side)))


def basins(
    study: Study, loss: AnyLoss, plane: Plane, run: Run, known: tuple[Stationary, ...]
) -> Iterator[tuple[float, Basins]]:
    """Run the optimiser from every cell as one batch, and report as it goes."""
    objective, shape = study.summary_objective(loss, plane.cells), (plane.side, plane.side)
    starts = plane.grid(study).reshape(-1, objective.size)
    rate = run.rate if run.shared_rate else None
    targets = [minimum.beta for minimum in known]
    if targets and plane.summarises(study):  # a summary's minima lie a little off those of the rows
        targets = list(finish(advance(objective, np.array(targets), Plan("damped-newton", 30))).beta)
    for ends in advance(objective, starts, Plan(run.method, run.steps, rate, tolerance=ARRIVED)):
        places = np.where((ends.status == Status.CONVERGED)[:, None], ends.beta, np.nan)
        slow = np.flatnonzero((ends.status == Status.MAX_STEPS) & (ends.steps == run.steps))
        if slow.size:
            places[slow] = _bottom_of_bowl(objective, ends.beta[slow])
        which = np.full(len(starts), -1)
        for number, target in reversed(list(enumerate(targets))):
            which[same_place(objective, places, target, 5 * ARRIVED)] = number
        yield (ends.steps.max() / run.steps, Basins(which.reshape(shape), ends.steps.reshape(shape).copy()))


def _bottom_of_bowl(objective: Objective, beta: Array) -> Array:
    """A run that ran out of steps where the loss bends up counts for the minimum of that bowl."""
    places = np.full(beta.shape, np.nan)
    in_bowl = survey(objective, beta, [objective.loss])[objective.loss].min_eigenvalue > 0
    if in_bowl.any():
        places[in_bowl] = finish(
            advance(objective, beta[in_bowl], Plan("damped-newton", 8, tolerance=ARRIVED))
        ).beta
    return places
