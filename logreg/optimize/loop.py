"""Run an optimiser from one start or from many, and say truthfully why each run ended."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.problem import Problem
from logreg.numerics.checks import Array, as_count, as_numbers, as_parameters
from logreg.optimize.methods import METHODS, Method, Tick
from logreg.optimize.newton import State, examine
from logreg.optimize.status import Status

TOLERANCE = 1e-6  # a run has arrived when Newton's step is this share of each coefficient
_INFINITE = 1e13  # scores this large have no digits left
_BURST = 20  # cheap steps taken between two looks at the Hessian

_ENDINGS = np.array(
    [Status.SADDLE, Status.PLATEAU, Status.CONVERGED, Status.DIVERGED, Status.MAX_STEPS], "U15"
)
_DIVERGED, _RUNNING = 3, 4  # the first three are numbered 1 + the sign of the smallest eigenvalue


@dataclass(frozen=True, eq=False)
class Path:
    beta: Array  # (steps taken + 1, k)
    value: Array
    status: Status


@dataclass(frozen=True, eq=False)
class Ends:
    """Where each of many runs stands. The status of one that is still moving is "max-steps"."""

    beta: Array
    steps: Array
    status: Array


def descend(
    objective: Problem,
    start: ArrayLike,
    method: str = "gd",
    steps: int = 300,
    rate: float | None = None,
    seed: int = 0,
) -> Path:
    """Minimise `objective` from `start`. Without a `rate`, each loss gets its own fair step."""
    first = as_parameters(start, objective.size, "start")
    if first.ndim != 1:
        raise ValueError(f"start must be one parameter vector, but has shape {first.shape}.")
    trail = [first[None]]
    ends = finish(advance(objective, first[None], method, steps, rate, seed, trail=trail))
    beta, status = np.concatenate(trail[: ends.steps[0] + 1]), Status(ends.status[0])
    if status not in (Status.CONVERGED, Status.SADDLE):
        status = objective.obstacle() or status
    return Path(beta, objective.value(beta), status)


def finish(progress: Iterator[Ends]) -> Ends:
    return deque(progress, maxlen=1)[0]


def advance(
    problem: Problem,
    starts: Array,
    method: str | Method,
    steps: int,
    rate: ArrayLike | None = None,
    seed: int = 0,
    tolerance: float = TOLERANCE,
    trail: list[Array] | None = None,
    polish: bool = False,
) -> Iterator[Ends]:
    """Run (runs, k) starts as one batch, reporting after each burst.

    `trail` collects the iterates. `polish` lets a second-order run that has arrived take the Newton step
    it has already worked out, which doubles its correct digits.
    """
    optimiser = _method(method)
    steps, count = as_count(steps, "steps"), len(starts)
    state = {"beta": starts, "run": np.arange(count), "rate": _rates(problem, optimiser, rate, count)}
    ends, taken = Ends(starts.copy(), np.zeros(count, int), _ENDINGS[np.full(count, _RUNNING)]), 0
    burst = 0  # the first pass only looks at the starts
    while True:
        with np.errstate(all="ignore"):  # a run may overflow; that is its verdict, not an error
            iterates = [state["beta"]]
            for step in range(taken + 1, taken + burst + 1):
                state = optimiser.step(problem, state, Tick(step, seed))
                iterates.append(state["beta"])
            if not (optimiser.second_order and burst):
                state = examine(problem, state, state["beta"])
            verdicts = _judge(problem, state, tolerance)
            taken += burst
            over = verdicts != _RUNNING
            if over.any():
                if polish:
                    iterates[-1] = state["beta"] - state["to_level"]
                last = np.array(iterates)[:, over]
                _settle(problem, ends, state["run"][over], last, verdicts[over], taken, tolerance)
                state = {name: rows[~over] for name, rows in state.items()}
            if len(state["run"]):
                ends.beta[state["run"]], ends.steps[state["run"]] = state["beta"], taken
                if taken == steps:
                    ends.status[state["run"][_stalled(problem, state)]] = Status.PLATEAU
        if trail is not None:
            trail += iterates[1:]
        yield ends
        if taken == steps or not len(state["run"]):
            return
        burst = 1 if optimiser.second_order else min(_BURST, steps - taken)


def _judge(problem: Problem, state: State, tolerance: float) -> Array:
    """A small gradient proves nothing: on a plateau the curvature is as small. Newton's step does."""
    size = np.abs(state["beta"]) * problem.reach
    arrived = (np.abs(state["to_level"]) * problem.reach <= tolerance * (1 + size)).all(axis=1)
    finite = (size < _INFINITE).all(axis=1) & np.isfinite(state["value"])
    return np.where(finite, np.where(arrived, state["bend"].astype(int) + 1, _RUNNING), _DIVERGED)


def _settle(
    problem: Problem, ends: Ends, runs: Array, iterates: Array, verdicts: Array, taken: int, tolerance: float
) -> None:
    """Record runs that were over by the end of a burst, bisecting for the step at which each ended."""
    burst, each = len(iterates) - 1, np.arange(len(runs))
    before, after = np.full(len(runs), burst - max(burst, 1)), np.full(len(runs), burst)
    while (after - before > 1).any():
        middle = (before + after + 1) // 2
        found = _judge(problem, examine(problem, {"run": runs}, iterates[middle, each]), tolerance)
        over = found != _RUNNING
        before, after = np.where(over, before, middle), np.where(over, middle, after)
        verdicts = np.where(over, found, verdicts)
    last = np.where(verdicts == _DIVERGED, np.maximum(before, 0), after)  # keep only finite iterates
    ends.beta[runs], ends.steps[runs] = iterates[last, each], taken - burst + last
    ends.status[runs] = _ENDINGS[verdicts]


def _stalled(problem: Problem, state: State) -> Array:
    """Slope and curvature are a sliver of what these points can give, and no minimum is near."""
    most = problem.peak_curvature * problem.sample.mass
    level = np.abs(state["gradient"] / problem.reach).max(axis=1) < 0.005 * most
    flat = np.abs(state["hessian"].diagonal(axis1=1, axis2=2) / problem.reach**2).max(axis=1) < 0.05 * most
    # Inside a bowl a run is only slow, unless the bottom is far and no step would change the loss.
    far = np.abs(state["to_level"] * problem.reach).max(axis=1) > 0.2
    frozen = problem.fair_step * (state["gradient"] ** 2).sum(axis=1) < 1e-9 * state["value"]
    return level & flat & ((state["bend"] <= 0) | (far & frozen))


def _method(method: str | Method) -> Method:
    if isinstance(method, Method):
        return method
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    return METHODS[method]


def _rates(problem: Problem, method: Method, rate: ArrayLike | None, count: int) -> Array:
    if rate is None:
        return np.full((count, 1), 1.0 if method.second_order else method.default_rate(problem))
    rates = as_numbers(rate, "rate")
    if not (np.isfinite(rates) & (rates > 0)).all():
        raise ValueError(f"rate must be a positive number, not {rate!r}.")
    return np.broadcast_to(rates.reshape(-1, 1), (count, 1))
