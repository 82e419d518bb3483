"""Search a loss for its minima and saddles, from many starts at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logreg.model.summed_loss import SummedLoss
from logreg.numerics import randomness
from logreg.numerics.checks import Array, as_count
from logreg.optimize.descent import Plan, Progress, advance, finish
from logreg.optimize.existence import hidden_obstacle
from logreg.optimize.line_search import limit_length
from logreg.optimize.methods import Method, State, Tick
from logreg.optimize.quadratic import expand
from logreg.optimize.status import Status

_SAME = 1e-3


@dataclass(frozen=True, eq=False)
class Stationary:
    beta: Array
    value: float


def minima(objective: SummedLoss, starts: int = 48, steps: int = 40) -> list[Stationary]:
    """The distinct strict local minima found, lowest first. A search cannot prove that there are no more."""
    return minima_below(objective, scattered_starts(objective, starts), steps)


def minima_below(objective: SummedLoss, starts: Array, steps: int) -> list[Stationary]:
    """The distinct minima that damped Newton reaches from (runs, k) starts, lowest first."""
    if hidden_obstacle(objective):
        return []
    ends = finish(advance(objective, starts, Plan("damped-newton", steps)))
    return _distinct(objective, ends, Status.CONVERGED)


def saddles(objective: SummedLoss, between: list[Stationary], starts: int = 48) -> list[Stationary]:
    """The saddles and maxima found, lowest first. The passes between minima are searched too."""
    passes = [np.linspace(a.beta, b.beta, 12) for i, a in enumerate(between) for b in between[:i]]
    seeds = np.concatenate([scattered_starts(objective, starts), *passes])
    ends = finish(advance(objective, seeds, Plan(Method(_careful_newton, second_order=True), 25)))
    return _distinct(objective, ends, Status.SADDLE)


def same_place(objective: SummedLoss, a: Array, b: Array, tolerance: float = _SAME) -> Array:
    """Whether (..., k) parameters differ from `b` by at most `tolerance` of (b + one unit of score)."""
    scale = objective.scale
    return (np.abs(a - b) * scale <= tolerance * (1 + np.abs(b) * scale)).all(axis=-1)


def first_arrivals(
    objective: SummedLoss, starts: Array, plan: Plan, places: Array, tolerance: float
) -> Iterator[tuple[Progress, Array]]:
    """After each slice of work, the first step at which each run was in the `same_place` as each of `places`.

    The steps are (places, runs). Every step is checked, so a run that only passes through counts. Infinity
    stands for one that has not been there. The reports end when each run has been at a place or is over.
    """
    first, taken = np.where(same_place(objective, starts, places[:, None], tolerance), 0, np.inf), 0
    for progress in advance(objective, starts, plan):
        steps = taken + 1 + np.arange(len(progress.recent))
        with np.errstate(over="ignore"):
            there = same_place(objective, progress.recent, places[:, None, None], tolerance)
        first = np.minimum(first, np.where(there, steps[:, None], np.inf).min(axis=1, initial=np.inf))
        taken += len(steps)
        yield progress, first
        if (np.isfinite(first).any(axis=0) | (progress.status != Status.MAX_STEPS)).all():
            return


def _careful_newton(objective: SummedLoss, state: State, tick: Tick) -> State:
    step = limit_length(objective, state.beta, state.quadratic.newton_step)
    return state.moved_to(expand(objective, state.beta - step, state.run))


def scattered_starts(objective: SummedLoss, count: int) -> Array:
    """Starts in all directions, from gentle to steep, whatever the units of the columns."""
    sample, count = objective.sample, as_count(count, "starts", 1)
    width = len(sample.design)
    gram = sample.outer(np.ones((1, sample.rows)))[0] / sample.mass
    scale = objective.scale[:width]
    spread, axes = np.linalg.eigh(gram / scale / scale[:, None])
    unit = axes / np.sqrt(np.maximum(spread, 1e-12)) / scale[:, None]
    draws = randomness.normal(0, 0, count * objective.size)[:, 0].reshape(count, -1)
    draws *= np.geomspace(0.3, 10, count)[:, None] / np.linalg.norm(draws, axis=1, keepdims=True)
    return (draws.reshape(-1, width) @ unit.T).reshape(count, -1)


def _distinct(objective: SummedLoss, ends: Progress, status: Status) -> list[Stationary]:
    found, places = ends.refined[ends.status == status], []
    while len(found):
        places.append(found[0])
        found = found[~same_place(objective, found, found[0])]
    return sorted((Stationary(beta, float(objective.value(beta))) for beta in places), key=lambda s: s.value)
