"""Optimisers, each a pure function from one state to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from logreg.model.losses import require_no_corner
from logreg.model.sample import Sample
from logreg.model.summed_loss import SummedLoss
from logreg.numerics import randomness
from logreg.numerics.checks import Array
from logreg.optimize.line_search import backtrack, is_refused, line_search
from logreg.optimize.quadratic import Quadratic, expand, solve_newton

BATCH_SIZE = 16
_STRIDE = 0.06  # the longest adaptive step, as a share of the size of the scores


class State(NamedTuple):
    """Every field has one row for each run, so that one run and a whole map of starts use the same code."""

    run: Array  # (runs,): the number of each run among the starts
    beta: Array  # (runs, k)
    rate: Array  # (runs, 1)
    velocity: Array  # (runs, k): momentum's last move, Adam's mean gradient, or the adaptive last gradient
    mean_square: Array  # (runs, k): Adam's running mean of the squared gradient
    value: Array  # (runs,): the loss at `beta`. Between two looks, only the adaptive method keeps it up
    gradient: Array  # (runs, k): likewise
    quadratic: Quadratic  # at `beta` for a second-order method; for others, where the loop last looked

    def take(self, rows: Array) -> "State":
        return State._make([*(field[rows] for field in self[:-1]), self.quadratic.take(rows)])

    def stepped(self, beta: Array, velocity: Array, mean_square: Array) -> "State":
        """Like `_replace`, which would add a tenth to the time of a small problem's step."""
        return State(
            self.run, beta, self.rate, velocity, mean_square, self.value, self.gradient, self.quadratic
        )

    def moved_to(self, there: Quadratic) -> "State":
        memory = self.rate, self.velocity, self.mean_square
        return State(self.run, there.beta, *memory, there.value, there.gradient, there)


def state_at(here: Quadratic, rate: Array) -> State:
    """Runs that are about to take their first step."""
    at_rest = np.zeros(here.beta.shape)
    return State(np.arange(len(rate)), here.beta, rate, at_rest, at_rest, here.value, here.gradient, here)


class Tick(NamedTuple):
    """What all runs share at one step."""

    step: int  # 1 for the first
    seed: int
    guarded: bool  # the rate is meant to be safe, but no fixed rate is, as the curvature has no bound


def _fair_rate(objective: SummedLoss) -> float:
    require_no_corner(objective.loss, "no step is safe. Pass a rate.")
    return objective.fair_step


@dataclass(frozen=True)
class Method:
    step: Callable[[SummedLoss, State, Tick], State]
    second_order: bool = False  # it takes no rate, and keeps the state's quadratic up to date
    default_rate: Callable[[SummedLoss], float] = _fair_rate


def gradient_descent(objective: SummedLoss, state: State, tick: Tick) -> State:
    """β ← β − rate·g."""
    if tick.guarded:
        return _guarded_step(objective, state, friction=1)
    beta = state.beta - state.rate * _gradient(objective, state)
    return state.stepped(beta, state.velocity, state.mean_square)


def adaptive_descent(objective: SummedLoss, state: State, tick: Tick) -> State:
    """Gradient descent whose rate is 1 / the curvature along its last step (Barzilai and Borwein, 1988).

    Its steps are kept short, so that it follows the slope, and are halved until they lead downhill.
    """
    run, beta, gradient, last = state.run, state.beta, state.gradient, state.velocity
    flattening = np.vecdot(last, last - gradient)[:, None]
    rate = state.rate * np.where(flattening > 0, np.vecdot(last, last)[:, None] / flattening, 2)
    slope = _largest(gradient * objective.scale)
    rate = np.minimum(rate, _STRIDE * (3 + _largest(beta * objective.scale)) / slope)
    step = rate * gradient
    new_value, new_gradient = objective.measure(beta - step, ("value", "gradient"), run)
    if (refused := is_refused(objective, state.value, gradient, step, new_value)).any():
        step[refused] = backtrack(
            objective, beta[refused], state.value[refused], gradient[refused], step[refused] / 2, run[refused]
        )
        new_value[refused], new_gradient[refused] = objective.measure(
            (beta - step)[refused], ("value", "gradient"), run[refused]
        )
        taken = _largest(step * objective.scale) / slope
        rate = np.where(taken > 0, taken, state.rate)
    return State(
        run, beta - step, rate, gradient, state.mean_square, new_value, new_gradient, state.quadratic
    )


def momentum(objective: SummedLoss, state: State, tick: Tick) -> State:
    """v ← 0.9·v − rate·g, and β ← β + v."""
    if tick.guarded:
        return _guarded_step(objective, state, friction=0.1)
    velocity = 0.9 * state.velocity - state.rate * _gradient(objective, state)
    return state.stepped(state.beta + velocity, velocity, state.mean_square)


def adam(objective: SummedLoss, state: State, tick: Tick) -> State:
    """β ← β − rate·mean(g) / √mean(g²), with running means that are corrected for starting at zero."""
    gradient = _gradient(objective, state)
    mean = 0.9 * state.velocity + 0.1 * gradient
    square = 0.999 * state.mean_square + 0.001 * gradient**2
    direction = mean / (1 - 0.9**tick.step) / (np.sqrt(square / (1 - 0.999**tick.step)) + 1e-8)
    return state.stepped(state.beta - state.rate * direction, mean, square)


def stochastic_descent(objective: SummedLoss, state: State, tick: Tick) -> State:
    """Gradient descent on a few points, drawn by weight and scaled up to stand for all."""
    sample = objective.sample
    draws = _draws(tick.seed, tick.step) * sample.mass
    rows = draws.astype(int) if sample.weights is None else sample.weights.cumsum()[:-1].searchsorted(draws)
    weights = np.full(BATCH_SIZE, sample.mass / BATCH_SIZE)
    batch = Sample(sample.design[:, rows], sample.labels[..., rows], weights)
    return gradient_descent(objective.on(batch), state, tick)


def pure_newton(objective: SummedLoss, state: State, tick: Tick) -> State:
    """β ← β − H⁻¹g: jump to where the quadratic is level, be that its minimum, saddle or maximum."""
    return state.moved_to(expand(objective, state.beta - state.quadratic.newton_step, state.run))


def damped_newton(objective: SummedLoss, state: State, tick: Tick) -> State:
    """Newton's method, turned downhill and with a line search, so that the loss never rises."""
    here = state.quadratic
    return state.moved_to(line_search(objective, here, here.downhill_step, state.run))


def gauss_newton(objective: SummedLoss, state: State, tick: Tick) -> State:
    """Fisher scoring: damped Newton with the expected Hessian, which is never indefinite."""
    here = state.quadratic
    (information,) = objective.measure(state.beta, ("information",), state.run)
    _, step, _ = solve_newton(information, here.gradient, objective.scale)
    return state.moved_to(line_search(objective, here, step, state.run))


@lru_cache(maxsize=4096)
def _draws(seed: int, step: int) -> Array:
    """Every run with this seed asks for the same ones, which take as long to make as the rest of a step."""
    return randomness.uniform(seed, step, BATCH_SIZE)


def _largest(rows: Array) -> Array:
    return np.abs(rows).max(axis=1, keepdims=True)


def _gradient(objective: SummedLoss, state: State) -> Array:
    return objective.measure(state.beta, ("gradient",), state.run)[0]


def _guarded_step(objective: SummedLoss, state: State, friction: float) -> State:
    """The usual move wherever the loss bends no more than the rate assumes.

    The rate assumes that loss(β + move) ≤ loss(β) + g·move + ‖move‖² / (2·rate). Where that fails, the run
    loses its velocity and takes a backtracked gradient step.
    """
    beta, rate = state.beta, state.rate
    value, gradient = objective.measure(beta, ("value", "gradient"), state.run)
    move = (1 - friction) * state.velocity - rate * gradient
    (reached,) = objective.measure(beta + move, ("value",), state.run)
    assumed = value + 1e-12 * np.abs(value) + np.vecdot(gradient + move / (2 * rate), move)
    steep = ~(np.isfinite(assumed) & (reached <= assumed))
    velocity = np.where(steep[:, None], 0, move)
    if steep.any():
        step = (rate * gradient)[steep]
        move[steep] = -backtrack(
            objective, beta[steep], value[steep], gradient[steep], step, state.run[steep]
        )
    return state.stepped(beta + move, velocity, state.mean_square)


METHODS = {
    "gd": Method(gradient_descent),
    "adaptive-gd": Method(adaptive_descent),
    "momentum": Method(momentum),
    # Adam divides out the scale of the loss, so one rate is already fair to both losses.
    "adam": Method(adam, default_rate=lambda objective: 0.1),
    "sgd": Method(stochastic_descent),
    "newton": Method(pure_newton, second_order=True),
    "damped-newton": Method(damped_newton, second_order=True),
    "gauss-newton": Method(gauss_newton, second_order=True),
}
