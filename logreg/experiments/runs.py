"""One optimiser's run on every row, and the search for the minima that it might reach."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from logreg.experiments.study import DRAFT_CELLS, SUMMARY_CELLS, Study
from logreg.experiments.work import Work, complete
from logreg.model.landscape import survey
from logreg.model.links import Outcome
from logreg.model.loss_properties import is_convex
from logreg.model.losses import LOSSES, AnyLoss
from logreg.model.objective import Objective
from logreg.model.sample import Sample, sum_in_tiles
from logreg.numerics.checks import Array
from logreg.optimize.descent import Path, Plan, advance
from logreg.optimize.minima import Stationary, minima, same_place
from logreg.optimize.status import Status
from logreg.scene.lab import Run

_PAIRS_PER_PAUSE = 1_000_000  # of a step and a row
_CONFIRMING_STEPS = 60
STEEP = 1e9  # coefficients times this leave no point in doubt


@dataclass(frozen=True, eq=False)
class Limit:
    """What the loss tends to as one boundary steepens without end."""

    direction: Array
    value: float


@dataclass(frozen=True, eq=False)
class Trace:
    path: Path
    beta: Array  # (steps + 1, 3)
    gradient_norm: Array
    min_eigenvalue: Array
    brier: Array  # one score for both losses, since their own values cannot be compared
    accuracy: Array
    limit: Limit  # beyond the last step

    @property
    def steps(self) -> int:
        return len(self.beta) - 1

    def at(self, step: int) -> Array:
        return self.beta[min(step, len(self.beta) - 1)]


@dataclass(frozen=True, eq=False)
class Search:
    minima: list[Stationary]  # lowest first
    lowest_seen: float  # the loss at the lowest place visited, minimum or not
    limits: list[Limit]  # beyond each place where the search ended


def trace(study: Study, loss: AnyLoss, run: Run) -> Trace:
    return complete(tracing(study, loss, run))


def tracing(study: Study, loss: AnyLoss, run: Run) -> Work[Trace]:
    return (yield from _tracing(study, study.objective(loss), run, study.obstacle_to(loss)))


def sketch_trace(study: Study, loss: AnyLoss, run: Run) -> Trace:
    """The run on a summary: a picture to show until the rows have answered."""
    return complete(_tracing(study, study.summary_objective(loss, DRAFT_CELLS), run, None))


def _tracing(study: Study, objective: Objective, run: Run, obstacle: Status | None) -> Work[Trace]:
    start = np.array(run.start)[None, study.free]
    plan, trail = Plan(run.method, run.steps, run.rate if run.shared_rate else None), [start]
    for ends in advance(objective, start, plan):
        trail.append(ends.recent[:, 0])
        yield 0.3 * ends.steps[0] / run.steps
    beta = np.concatenate(trail)[: ends.steps[0] + 1]
    parts, stride = [], max(_PAIRS_PER_PAUSE // objective.sample.rows, 1)
    for first in range(0, len(beta), stride):
        parts.append(_measure(objective, beta[first : first + stride]))
        yield 0.3 + 0.7 * first / len(beta)
    value, gradient_norm, min_eigenvalue, brier, accuracy = np.concatenate(parts, axis=1)
    path = Path(beta, value, obstacle or Status(ends.status[0]))
    return Trace(
        path,
        study.complete(beta),
        gradient_norm,
        min_eigenvalue,
        brier,
        accuracy,
        limit_beyond(objective, beta[-1]),
    )


def _measure(objective: Objective, beta: Array) -> Array:
    """The loss, its gradient's norm, its smallest eigenvalue, the Brier score and the accuracy."""
    found = survey(objective, beta, [objective.loss])[objective.loss]
    with np.errstate(over="ignore"):
        gradient_norm = np.linalg.norm(objective.gradient(beta), axis=1)
    return np.array([found.value, gradient_norm, found.min_eigenvalue, *_scores(objective, beta)])


def _scores(objective: Objective, beta: Array) -> list[Array]:
    """The Brier score and the accuracy of (batch, k) coefficients."""

    def tile(block: Sample, some: slice) -> list[Array]:
        points = objective.outcome(beta[some], block)
        return [2 * block.total(LOSSES["ols"].value(points)), block.total(_credit(points))]

    with np.errstate(over="ignore", under="ignore"):
        return [total / objective.sample.mass for total in sum_in_tiles(objective.sample, len(beta), tile)]


def _credit(points: Outcome) -> Array:
    """1 for a point on its own side, and 0 for one on the other. A tie is half right."""
    return 0.5 + 0.5 * np.sign(points.s - points.r)


def accuracy_at(study: Study, beta: Array) -> float:
    """The share of rows on their own side."""
    return float(_scores(study.objective("mle"), beta[None])[1][0])


def limit_beyond(objective: Objective, beta: Array) -> Limit:
    return Limit(beta, float(objective.value(STEEP * beta)))


def propose_minima(study: Study, loss: AnyLoss, hurried: bool) -> list[Stationary]:
    """The minima of a summary. The rows may have theirs nearby, or elsewhere, or not at all."""
    starts, steps = (1, 60) if is_convex(loss, study.model.link) else (20, 14) if hurried else (48, 30)
    return minima(study.summary_objective(loss, DRAFT_CELLS if hurried else SUMMARY_CELLS), starts, steps)


def searching(study: Study, loss: AnyLoss, hurried: bool = False) -> Work[Search]:
    """A summary proposes places, and Newton's method on the rows decides what each is worth."""
    yield 0
    if study.obstacle_to(loss):
        return Search([], np.inf, [])
    yield 0
    objective = study.objective(loss)
    convex = is_convex(loss, study.model.link)
    # On few rows, the one valley of a convex loss is as quickly found without a proposal.
    starts = (
        []
        if convex and len(study.y) <= SUMMARY_CELLS
        else [m.beta for m in propose_minima(study, loss, hurried)]
    )
    if not (starts and convex):
        starts.append(np.zeros(objective.size))  # in case the summary hides the main valley
    for ends in advance(objective, np.array(starts), Plan("damped-newton", _CONFIRMING_STEPS)):
        yield ends.steps.max() / _CONFIRMING_STEPS
    values, steep = objective.value(ends.refined), objective.value(STEEP * ends.refined)
    arrived = ends.status == Status.CONVERGED
    found = map(Stationary, ends.refined[arrived], values[arrived].tolist())
    return Search(distinct(objective, found), values.min(), list(map(Limit, ends.refined, steep.tolist())))


def distinct(objective: Objective, found: Iterable[Stationary]) -> list[Stationary]:
    """Each place once, lowest first."""
    kept: list[Stationary] = []
    for minimum in sorted(found, key=lambda minimum: minimum.value):
        if not any(same_place(objective, minimum.beta, other.beta) for other in kept):
            kept.append(minimum)
    return kept
