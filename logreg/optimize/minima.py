"""Search a loss for its minima and saddles, from many starts at once."""

from dataclasses import dataclass

import numpy as np

from logreg.model.problem import Problem
from logreg.numerics import randomness
from logreg.numerics.checks import Array, as_count
from logreg.optimize.loop import Ends, advance, finish
from logreg.optimize.methods import Method, Tick
from logreg.optimize.newton import State, examine, within_reason
from logreg.optimize.status import Status

_SAME = 1e-3


@dataclass(frozen=True, eq=False)
class Stationary:
    beta: Array
    value: float


def minima(objective: Problem, starts: int = 48, steps: int = 40) -> list[Stationary]:
    """The distinct strict local minima found, lowest first. A search cannot prove that there are no more."""
    ends = finish(advance(objective, _scatter(objective, starts), "damped-newton", steps, polish=True))
    return _distinct(objective, ends, Status.CONVERGED)


def saddles(objective: Problem, between: list[Stationary], starts: int = 48) -> list[Stationary]:
    """The saddles and maxima found, lowest first. The passes between minima are searched too."""
    passes = [np.linspace(a.beta, b.beta, 12) for i, a in enumerate(between) for b in between[:i]]
    seeds = np.concatenate([_scatter(objective, starts), *passes])
    ends = finish(advance(objective, seeds, Method(_careful_newton, second_order=True), 25, polish=True))
    return _distinct(objective, ends, Status.SADDLE)


def same_place(problem: Problem, a: Array, b: Array, tolerance: float = _SAME) -> Array:
    return (np.abs(a - b) * problem.reach <= tolerance * (1 + np.abs(b) * problem.reach)).all(axis=-1)


def _careful_newton(problem: Problem, state: State, tick: Tick) -> State:
    return examine(problem, state, state["beta"] - within_reason(problem, state["beta"], state["to_level"]))


def _scatter(problem: Problem, count: int) -> Array:
    """Starts in all directions, from gentle to steep, whatever the units of the columns."""
    sample, count = problem.sample, as_count(count, "starts", 1)
    width = len(sample.design)
    gram = sample.outer(np.ones((1, sample.rows)))[0] / sample.mass
    reach = problem.reach[:width]
    spread, axes = np.linalg.eigh(gram / reach / reach[:, None])
    unit = axes / np.sqrt(np.maximum(spread, 1e-12)) / reach[:, None]
    draws = randomness.normal(0, 0, count * problem.size)[:, 0].reshape(count, -1)
    draws *= np.geomspace(0.3, 10, count)[:, None] / np.linalg.norm(draws, axis=1, keepdims=True)
    return (draws.reshape(-1, width) @ unit.T).reshape(count, -1)


def _distinct(problem: Problem, ends: Ends, status: Status) -> list[Stationary]:
    found, places = ends.beta[ends.status == status], []
    while len(found):
        places.append(found[0])
        found = found[~same_place(problem, found, found[0])]
    return sorted((Stationary(beta, float(problem.value(beta))) for beta in places), key=lambda s: s.value)
