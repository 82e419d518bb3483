"""The one loop that runs an optimiser, from one start or from many, in slices of bounded work."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array, as_count, as_numbers, as_parameters
from logreg.optimize.existence import hidden_obstacle, obstacle
from logreg.optimize.methods import METHODS, Method, State, Tick, state_at
from logreg.optimize.quadratic import expand
from logreg.optimize.status import STATUS_TEXT, Status
from logreg.optimize.stopping import has_blown_up, seems_over, status_when_out_of_steps, status_when_over

TOLERANCE = 1e-6
_BURST = 20  # the steps of a first-order method between two looks at the Hessian
_SLICE = 1_000_000  # the (point, run) pairs that are worked through between two reports

Report = TypeVar("Report")


@dataclass(frozen=True, eq=False)
class Plan:
    """How to descend."""

    method: str | Method = "gd"
    steps: int = 300
    rate: ArrayLike | None = None  # one for all runs or one for each; by default the method's fair rate
    seed: int = 0
    tolerance: float = TOLERANCE  # a run has arrived within this share of each coefficient of a minimum


@dataclass(eq=False)
class Progress:
    """Where each of many runs stands. `advance` updates it in place, so copy what you keep."""

    beta: Array  # (runs, k)
    value: Array  # (runs,): the loss when the run was last judged
    steps: Array  # (runs,)
    status: Array  # (runs,) strings; "max-steps" while a run is still moving
    refined: Array  # (runs, k): `beta`, or one Newton step on at a minimum or saddle, with twice the digits
    recent: Array  # (new steps, runs, k): the iterates since the last report; NaN once a run is over


@dataclass(frozen=True, eq=False)
class Path:
    beta: Array  # (steps taken + 1, k)
    value: Array
    status: Status


def descend(
    objective: SummedLoss,
    start: ArrayLike,
    method: str = "gd",
    steps: int = 300,
    rate: float | None = None,
    seed: int = 0,
) -> Path:
    """Minimise `objective` from `start`. Without a `rate`, each loss gets its own fair step."""
    return finish(descend_in_slices(objective, start, Plan(method, steps, rate, seed)))


def descend_in_slices(objective: SummedLoss, start: ArrayLike, plan: Plan) -> Iterator[Path]:
    """The path so far, after each slice of work. The last is what `descend` gives."""
    first = as_parameters(start, objective.size, "start")
    if first.ndim != 1:
        raise ValueError(f"start must be one parameter vector, but has shape {first.shape}.")
    steps_per_slice = max(_SLICE // objective.sample.rows, 1)
    path = Path(np.empty((0, objective.size)), np.empty(0), Status.MAX_STEPS)
    pending = first[None]  # iterates whose loss is not yet known
    for progress in advance(objective, first[None], plan):
        pending = np.concatenate([pending, progress.recent[:, 0]])
        while len(pending) >= steps_per_slice:
            path, pending = _extended(objective, path, pending[:steps_per_slice]), pending[steps_per_slice:]
            yield path
        if steps_per_slice < _BURST:
            yield path
    path, status = _extended(objective, path, pending), Status(progress.status[0])
    arrived = status in (Status.CONVERGED, Status.SADDLE)
    yield Path(path.beta, path.value, (hidden_obstacle if arrived else obstacle)(objective) or status)


def finish(reports: Iterator[Report]) -> Report:
    """The last report."""
    return deque(reports, maxlen=1)[0]


def advance(objective: SummedLoss, starts: Array, plan: Plan) -> Iterator[Progress]:
    """Run (runs, k) starts as one batch. It reports after each slice of work, which is at least one step."""
    method, steps, count = _method_of(plan), as_count(plan.steps, "steps"), len(starts)
    guarded = plan.rate is None and not objective.curvature_is_bounded
    status, no_iterates = np.full(count, Status.MAX_STEPS.value, STATUS_TEXT), np.empty((0, *starts.shape))
    progress = Progress(
        starts.copy(), np.empty(count), np.zeros(count, int), status, starts.copy(), no_iterates
    )
    state, taken = _first_state(objective, starts, method, plan.rate), 0
    trail = [starts]  # the iterates since the last look
    while True:
        going = _look(objective, state, trail, progress, plan)
        yield progress
        if going is None:
            return
        state, trail = going, [going.beta]
        burst = 1 if method.second_order else min(_BURST, steps - taken)
        steps_per_slice = max(_SLICE // (objective.sample.rows * len(state.run)), 1)
        for done in range(0, burst, steps_per_slice):
            if done:
                progress.recent = no_iterates  # they are reported once a look has confirmed them
                yield progress
            with np.errstate(all="ignore"):  # a run may overflow; that is its verdict, not an error
                for _ in range(min(steps_per_slice, burst - done)):
                    taken += 1
                    state = method.step(objective, state, Tick(taken, plan.seed, guarded))
                    trail.append(state.beta)


@np.errstate(all="ignore")
def _look(
    objective: SummedLoss, state: State, trail: list[Array], progress: Progress, plan: Plan
) -> State | None:
    """Judge the runs, record them in `progress`, and give the state of those that go on, if any do."""
    if state.quadratic.beta is not state.beta:
        state = state.moved_to(expand(objective, state.beta, state.run))
    iterates = np.array(trail)
    _record(progress, state, iterates[1:])
    over = seems_over(objective, state.quadratic, plan.tolerance)
    if over.any():
        over[over] = _end(
            objective, state if over.all() else state.take(over), iterates[:, over], progress, plan
        )
        if over.all():
            return None
        state = state.take(~over)
    if len(state.run) and progress.steps[state.run[0]] < plan.steps:
        return state
    progress.status[state.run] = status_when_out_of_steps(objective, state.quadratic, state.run)
    return None


def _record(progress: Progress, state: State, iterates: Array) -> None:
    everyone = len(state.run) == len(progress.beta)
    runs = slice(None) if everyone else state.run  # a slice is quicker, which shows in a small fit
    progress.beta[runs] = progress.refined[runs] = state.beta
    progress.value[runs] = state.quadratic.value
    progress.steps[runs] += len(iterates)
    if everyone:
        progress.recent = iterates
    else:
        progress.recent = np.full((len(iterates), *progress.beta.shape), np.nan)
        progress.recent[:, runs] = iterates


def _end(objective: SummedLoss, state: State, iterates: Array, progress: Progress, plan: Plan) -> Array:
    """Give runs that seem over their status, and say which of them really are."""
    progress.status[state.run] = status = status_when_over(objective, state.quadratic, state.run)
    level = (status == Status.CONVERGED.value) | (status == Status.SADDLE.value)
    progress.refined[state.run] = np.where(
        level[:, None], state.beta - state.quadratic.newton_step, state.beta
    )
    over = status != Status.MAX_STEPS.value
    if len(iterates) > 2 or (status == Status.DIVERGED.value).any():
        _rewind(objective, state.take(over), iterates[:, over], progress, plan.tolerance)
    return over


def _rewind(
    objective: SummedLoss, ended: State, iterates: Array, progress: Progress, tolerance: float
) -> None:
    """Bisect (burst + 1, runs, k) iterates for the step at which each run ended, and drop the later ones."""
    runs, burst, each = ended.run, len(iterates) - 1, np.arange(len(ended.run))
    blown_up = has_blown_up(objective, ended.quadratic)
    before, after = np.zeros(len(runs), int), np.full(len(runs), burst)
    while (after - before > 1).any():
        middle = (before + after + 1) // 2
        there = expand(objective, iterates[middle, each], runs)
        same_end = seems_over(objective, there, tolerance) & (
            there.curvature_sign == ended.quadratic.curvature_sign
        )
        over = np.where(blown_up, has_blown_up(objective, there), same_end)
        before, after = np.where(over, before, middle), np.where(over, middle, after)
    last = np.where(blown_up, before, after)  # keep only finite iterates
    progress.beta[runs] = iterates[last, each]
    progress.refined[runs[blown_up]] = progress.beta[runs[blown_up]]
    progress.steps[runs] -= burst - last
    too_late = np.arange(1, burst + 1)[:, None] > last
    progress.recent[:, runs] = np.where(too_late[..., None], np.nan, iterates[1:])


def _extended(objective: SummedLoss, path: Path, beta: Array) -> Path:
    beta = beta[~np.isnan(beta[:, 0])]
    return Path(np.vstack([path.beta, beta]), np.append(path.value, objective.value(beta)), path.status)


@np.errstate(all="ignore")
def _first_state(objective: SummedLoss, starts: Array, method: Method, rate: ArrayLike | None) -> State:
    if rate is None:
        rates = np.full((len(starts), 1), 1.0 if method.second_order else method.default_rate(objective))
    else:
        rates = np.broadcast_to(as_numbers(rate, "rate").reshape(-1, 1), (len(starts), 1))
        if not (np.isfinite(rates) & (rates > 0)).all():
            raise ValueError(f"rate must be a positive number, not {rate!r}.")
    return state_at(expand(objective, starts, np.arange(len(starts))), rates)


def _method_of(plan: Plan) -> Method:
    if isinstance(plan.method, Method):
        return plan.method
    if not isinstance(plan.method, str) or plan.method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {plan.method!r}.")
    return METHODS[plan.method]
