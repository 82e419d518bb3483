"""Optimisers, each a pure function from one state to the next.

A state is a dict of arrays with one row per run, so that one run and a whole map of starts use the
same code. It always has "beta", "rate" and "run"; an optimiser adds what it must remember.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logreg.model.problem import Problem
from logreg.model.sample import Sample
from logreg.numerics import randomness
from logreg.numerics.checks import Array
from logreg.optimize.newton import State, examine, line_search, newton_step

BATCH_SIZE = 16


class Tick(NamedTuple):
    step: int  # 1 for the first
    seed: int


@dataclass(frozen=True)
class Method:
    step: Callable[[Problem, State, Tick], State]
    second_order: bool = False  # it takes no rate, and gets and gives examined states
    default_rate: Callable[[Problem], float] = lambda problem: problem.fair_step


def gradient_descent(problem: Problem, state: State, tick: Tick) -> State:
    return state | {"beta": state["beta"] - state["rate"] * _gradient(problem, state)}


def momentum(problem: Problem, state: State, tick: Tick) -> State:
    velocity = 0.9 * state.get("velocity", 0) - state["rate"] * _gradient(problem, state)
    return state | {"beta": state["beta"] + velocity, "velocity": velocity}


def adam(problem: Problem, state: State, tick: Tick) -> State:
    gradient = _gradient(problem, state)
    mean = 0.9 * state.get("mean", 0) + 0.1 * gradient
    square = 0.999 * state.get("square", 0) + 0.001 * gradient**2
    direction = mean / (1 - 0.9**tick.step) / (np.sqrt(square / (1 - 0.999**tick.step)) + 1e-8)
    return state | {"beta": state["beta"] - state["rate"] * direction, "mean": mean, "square": square}


def stochastic_descent(problem: Problem, state: State, tick: Tick) -> State:
    """Gradient descent on a few points, drawn by weight and scaled up to stand for all."""
    sample = problem.sample
    draws = randomness.uniform(tick.seed, tick.step, BATCH_SIZE) * sample.mass
    rows = draws.astype(int) if sample.weights is None else sample.weights.cumsum()[:-1].searchsorted(draws)
    weights = np.full(BATCH_SIZE, sample.mass / BATCH_SIZE)
    batch = Sample(sample.design[:, rows], sample.labels[..., rows], weights)
    return gradient_descent(problem.on(batch), state, tick)


def pure_newton(problem: Problem, state: State, tick: Tick) -> State:
    """Jump to where the local quadratic is level, be that its minimum, saddle or maximum."""
    return examine(problem, state, state["beta"] - state["to_level"])


def damped_newton(problem: Problem, state: State, tick: Tick) -> State:
    return line_search(problem, state, state["downhill"])


def gauss_newton(problem: Problem, state: State, tick: Tick) -> State:
    """Fisher scoring: Newton with the expected Hessian, which is never indefinite."""
    (information,) = problem.measure(state["beta"], ("information",), state["run"])
    return line_search(problem, state, newton_step(information, state["gradient"], problem.reach)["downhill"])


def _gradient(problem: Problem, state: State) -> Array:
    return problem.measure(state["beta"], ("gradient",), state["run"])[0]


METHODS = {
    "gd": Method(gradient_descent),
    "momentum": Method(momentum),
    # Adam divides out the scale of the loss, so one rate is already fair to both losses.
    "adam": Method(adam, default_rate=lambda problem: 0.1),
    "sgd": Method(stochastic_descent),
    "newton": Method(pure_newton, second_order=True),
    "damped-newton": Method(damped_newton, second_order=True),
    "gauss-newton": Method(gauss_newton, second_order=True),
}
