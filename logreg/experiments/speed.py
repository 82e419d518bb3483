"""How many steps each loss needs from a wrong start.

A run has arrived at the first step that is within 1% of a minimum that the rows have confirmed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from logreg.experiments.ranks import below
from logreg.experiments.runs import Search, searching
from logreg.experiments.slices import ARRIVED
from logreg.experiments.study import SUMMARY_CELLS, Study
from logreg.experiments.work import Work
from logreg.model.links import class_one
from logreg.model.losses import BOTH_LOSSES, loss_named
from logreg.model.objective import Objective
from logreg.numerics.checks import Array
from logreg.optimize.descent import Plan
from logreg.optimize.methods import METHODS
from logreg.optimize.minima import first_arrivals, minima_below

PATIENCE = 2000  # steps
WRONGNESS = np.arange(0, 16.1, 0.5)
_OTHER_RATES = 2.0 ** np.r_[-3:0, 1:11]  # from 1/8 to 1,024 times the fair one
_CLEARLY = 1.2  # a run is clearly slower if it takes over this many times the steps


@dataclass(frozen=True, eq=False)
class Course:
    """The rows, and the minima of each loss. There is no race unless the log loss has one."""

    study: Study
    searches: dict[str, Search]

    def finishes(self, loss: str) -> Array:
        return np.reshape(
            [minimum.beta for minimum in self.searches[loss].minima], (-1, len(self.study.free))
        )

    def start(self, wrongness: Array | float) -> Array:
        """Opposite to the MLE, at a distance of `wrongness` from zero."""
        best = self.finishes("mle")[0]
        return np.multiply.outer(wrongness, -best / max(np.linalg.norm(best), 1e-12))


def survey_course(study: Study) -> Work[Course]:
    searches = {}
    for loss in BOTH_LOSSES:
        searches[loss] = yield from searching(study, loss)
    return Course(study, searches)


class Result(StrEnum):
    MLE_FASTER = auto()
    OLS_FASTER = auto()
    LEVEL = auto()
    OUT_OF_TIME = auto()  # neither arrived, or one did so late that the other may be close behind
    NO_OLS_FINISH = auto()  # the squared loss has no minimum to arrive at


@dataclass(frozen=True)
class Race:
    """Gradient descent, with each loss's fair step. Infinity stands for a run that did not arrive."""

    steps: dict[str, float]
    result: Result
    ols_trapped: bool  # it arrived at a minimum, but its loss is lower elsewhere


def race(course: Course, wrongness: float) -> Work[Race]:
    arrivals = {}
    for number, loss in enumerate(BOTH_LOSSES):
        objective, starts = course.study.objective(loss), course.start(np.array([wrongness]))
        for done, first in _arrivals(objective, starts, course.finishes(loss), Plan("gd", PATIENCE)):
            arrivals[loss] = first[:, 0]
            yield (number + done) / len(BOTH_LOSSES)
    steps = {loss: float(first.min(initial=np.inf)) for loss, first in arrivals.items()}
    search, trapped = course.searches["ols"], False
    if np.isfinite(steps["ols"]):
        reached = search.minima[arrivals["ols"].argmin()]
        trapped = below(search.lowest_seen, reached.value)
    return Race(
        steps, _result(steps["mle"], steps["ols"]) if search.minima else Result.NO_OLS_FINISH, trapped
    )


def _result(mle: float, ols: float) -> Result:
    """Of a run that did not arrive, we know only that it needs more than PATIENCE steps."""
    if min(ols, PATIENCE) > _CLEARLY * mle:
        return Result.MLE_FASTER
    if min(mle, PATIENCE) > _CLEARLY * ols:
        return Result.OLS_FASTER
    return Result.LEVEL if max(mle, ols) <= PATIENCE else Result.OUT_OF_TIME


def steps_by_wrongness(course: Course) -> Iterator[tuple[float, dict[str, Array]]]:
    """The race from every start, to draw. Above SUMMARY_CELLS rows it is run on a summary."""
    steps = {loss: np.full(len(WRONGNESS), np.nan) for loss in BOTH_LOSSES}
    for number, loss in enumerate(BOTH_LOSSES):
        objective, finishes = course.study.summary_objective(loss), course.finishes(loss)
        if len(course.study.y) > SUMMARY_CELLS and len(finishes):  # its minima lie a little off the rows'
            finishes = np.reshape(
                [m.beta for m in minima_below(objective, finishes, 30)], (-1, objective.size)
            )
        for done, first in _arrivals(objective, course.start(WRONGNESS), finishes, Plan("gd", PATIENCE)):
            steps[loss] = first.min(axis=0, initial=np.inf)
            yield (number + done) / len(BOTH_LOSSES), steps


@dataclass(frozen=True)
class Entry:
    """Steps to arrive, under the fair rate and under the best of 14."""

    fair: float
    best: float


def steps_by_method(course: Course, wrongness: float) -> Iterator[tuple[float, dict[tuple[str, str], Entry]]]:
    """(method, loss) -> its entry. The table fills as the runs end."""
    table: dict[tuple[str, str], Entry] = {}
    yield 0, table
    for name, method in METHODS.items():
        for loss in BOTH_LOSSES:
            objective, finishes = course.study.objective(loss), course.finishes(loss)
            done, fair = len(table) / (len(METHODS) * len(BOTH_LOSSES)), np.inf
            for _, first in _arrivals(
                objective, course.start(np.array([wrongness])), finishes, Plan(name, PATIENCE)
            ):
                fair = first.min(initial=np.inf)
                yield done, table
            best = fair
            if not method.second_order:
                rates = _OTHER_RATES * method.default_rate(objective)
                plan = Plan(name, int(min(fair, PATIENCE)), rates)
                starts = course.start(np.full(len(rates), wrongness))
                for _, first in _arrivals(objective, starts, finishes, plan):
                    yield done, table
                    if np.isfinite(first).any():  # the first to arrive is the best
                        best = first.min()
                        break
            table[name, loss] = Entry(float(fair), float(best))


def _arrivals(
    objective: Objective, starts: Array, finishes: Array, plan: Plan
) -> Iterator[tuple[float, Array]]:
    """The share done, and the (finishes, runs) first arrivals so far."""
    if not len(finishes):
        yield 1, np.empty((0, len(starts)))
        return
    for progress, first in first_arrivals(objective, starts, plan, finishes, ARRIVED):
        yield progress.steps.max() / PATIENCE, first


@dataclass(frozen=True)
class WorstPoint:
    """The row that the start gets most wrong."""

    chance: float  # of its true class
    pulls: dict[str, float]


def worst_point(course: Course, wrongness: float) -> WorstPoint:
    study, start = course.study, course.study.complete(course.start(wrongness))
    margins = study.row_scores(start) * (2 * study.y - 1)
    outcome = class_one(margins.min())
    return WorstPoint(
        outcome.s.item(), {loss: loss_named(loss).slope(outcome).item() for loss in BOTH_LOSSES}
    )
