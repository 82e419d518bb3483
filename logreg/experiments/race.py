"""The Lab's race: one optimiser on two losses, and what can truly be said about how it went.

A `Race` comes from every row, never from a summary.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from logreg.estimate.firth import firth_applies
from logreg.estimate.result import Fit
from logreg.experiments.estimates import Estimates
from logreg.experiments.ranks import Rank, below, ranks_of
from logreg.experiments.runs import (
    Search,
    Trace,
    accuracy_at,
    distinct,
    limit_beyond,
)
from logreg.experiments.study import Study, on_map
from logreg.model.loss_properties import is_bounded, is_convex
from logreg.model.losses import AnyLoss, Blend
from logreg.numerics.checks import Array
from logreg.optimize.minima import Stationary
from logreg.optimize.status import Status
from logreg.scene.lab import MAX_STEPS, Run

NOTABLE_ACCURACY = 0.03
HOPELESS = 0.02  # the probability of its true class, at which a point is given up


class Ending(StrEnum):
    """Where a run stands after its last step."""

    ONLY = "only"  # in the minimum of a convex loss, which has no other
    SINGLE = "single"  # in the one minimum found
    LOWEST = "lowest"  # in the lowest of several
    TIED = "tied"  # in one of several that are equally low
    LOCAL = "local"  # in a minimum above another, or above the loss on the way to infinity
    SADDLE = "saddle"
    PLATEAU = "plateau"
    DIVERGED = "diverged"
    MOVING = "max-steps"


class Lead(StrEnum):
    """Which run gets notably more points right by the end."""

    LEFT = "left"
    RIGHT = "right"
    MISSED = "missed"  # neither, but the right one would have, in its lowest minimum
    NEITHER = "neither"


class Advice(StrEnum):
    MORE_STEPS = "more_steps"
    LINE_SEARCH = "line_search"
    OVERSHOT = "overshot"  # the MLE exists, so it was the method that sent its run away


@dataclass(frozen=True, eq=False)
class Side:
    key: str  # "mle" on the left; "ols" on the right, which the blend slider moves
    loss: AnyLoss
    trace: Trace
    minima: list[Stationary]  # lowest first
    escape: Array | None = None  # a direction that leads below every finite place, though the MLE exists

    @property
    def no_finite_best(self) -> bool:
        return self.escape is not None

    @property
    def ranks(self) -> list[Rank]:
        return ranks_of(self.minima, self.no_finite_best)

    @property
    def runs_away(self) -> bool:
        status = self.trace.path.status
        return status == Status.DIVERGED or (self.no_finite_best and status != Status.CONVERGED)


@dataclass(frozen=True)
class Verdict:
    """How the runs ended, on data that have a best fit."""

    endings: tuple[Ending, ...]  # for each side
    lead: Lead
    missed_accuracy: float | None  # that of the right side's lowest minimum, where the lead is MISSED
    advice: tuple[Advice, ...]
    given_up: int  # rows on which the right side, being stuck, is confidently wrong and feels hardly any pull


@dataclass(frozen=True, eq=False)
class Race:
    study: Study
    sides: list[Side]  # none if there is nothing to fit
    fits: dict[str, Fit]
    verdict: Verdict | None  # none if the study has a shortage or an obstacle
    rival_fit_is_local: bool = False  # the fit in `fits` is a minimum, but the loss is lower elsewhere

    @cached_property
    def minimum_accuracies(self) -> dict[str, list[float]]:
        """For each side, the share of rows that each of its minima gets right."""
        return {side.key: [accuracy_at(self.study, each.beta) for each in side.minima] for side in self.sides}

    @property
    def ends_apart(self) -> bool:
        """Whether one run ends with notably more points right. That can happen without any best fit, too."""
        return abs(_gap(*self.sides)) >= NOTABLE_ACCURACY

    @property
    def firth(self) -> Array | None:
        """Firth's estimate as (β₀, β₁, β₂) on the maps, if it was asked for and exists."""
        fit = self.fits.get("firth")
        return on_map(self.study.dataset, fit.coef) if fit and fit.status == Status.CONVERGED else None

    @property
    def firth_would_help(self) -> bool:
        """Firth's correction mends separation, but not coefficients that the points cannot tell apart."""
        applies = firth_applies(link=self.study.model.link) and "firth" not in self.fits
        return applies and self.fits["mle"].status in (Status.SEPARATED, Status.QUASI_SEPARATED)


def losses_of(blend: float, rival: str) -> dict[str, AnyLoss]:
    """The loss of each side."""
    return {"mle": "mle", "ols": rival if blend == 1 else Blend(blend, rival)}


def judge(
    study: Study,
    run: Run,
    blend: float,
    rival: str,
    estimates: Estimates,
    traces: tuple[Trace, ...],
    searches: tuple[Search, ...],
) -> Race:
    """Put together what the rows have given, with one trace and one search for each side."""
    sides = [
        side_of(study, key, loss, trace, search, _comparable_fit(study, loss, estimates))
        for (key, loss), trace, search in zip(losses_of(blend, rival).items(), traces, searches, strict=True)
    ]
    if study.obstacle:
        return Race(study, sides, estimates.fits, None)
    endings = tuple(_ending(study, side) for side in sides)
    right = sides[1]
    verdict = Verdict(
        endings, *_lead(study, *sides), _advice(run, endings), _given_up(study, right, endings[1])
    )
    fit = _comparable_fit(study, right.loss, estimates)
    local = (
        fit is not None
        and fit.status == Status.CONVERGED
        and (right.no_finite_best or below(right.minima[0].value, fit.value))
    )
    return Race(study, sides, estimates.fits, verdict, local)


def _comparable_fit(study: Study, loss: AnyLoss, estimates: Estimates) -> Fit | None:
    """The fit that minimised this very loss. Fits always estimate the intercept."""
    return estimates.fits[loss] if isinstance(loss, str) and study.model.mode != "held" else None


def side_of(study: Study, key: str, loss: AnyLoss, trace: Trace, search: Search, fit: Fit | None) -> Side:
    """The search, the run and the fit pool what they found, so that no two parts of the page disagree."""
    if study.obstacle_to(loss):
        return Side(key, loss, trace, [])
    objective, path = study.objective(loss), trace.path
    found, limits = [*search.minima], [*search.limits, trace.limit]
    if path.status == Status.CONVERGED:
        found.append(Stationary(path.beta[-1], float(path.value[-1])))
    if fit is not None and fit.status == Status.CONVERGED:
        found.append(Stationary(on_map(study.dataset, fit.coef)[study.free], fit.value))
    if fit is not None and fit.status == Status.DIVERGED:
        assert fit.direction is not None
        limits.append(limit_beyond(objective, on_map(study.dataset, fit.direction)[study.free]))
    minima = distinct(objective, found)
    if is_convex(loss, study.model.link):
        return Side(key, loss, trace, minima[:1])
    limit = min(limits, key=lambda limit: limit.value)
    lowest_seen = min(search.lowest_seen, path.value.min())
    escapes = not below(lowest_seen, limit.value) and all(below(limit.value, m.value) for m in minima)
    return Side(key, loss, trace, minima, limit.direction if escapes else None)


def _ending(study: Study, side: Side) -> Ending:
    path = side.trace.path
    if path.status != Status.CONVERGED:
        return Ending(path.status)
    if is_convex(side.loss, study.model.link):
        return Ending.ONLY
    reached = min(range(len(side.minima)), key=lambda i: abs(side.minima[i].value - path.value[-1]))
    match side.ranks[reached]:
        case Rank.ALONE:
            return Ending.SINGLE
        case Rank.LOWEST:
            return Ending.TIED if side.ranks.count(Rank.LOWEST) > 1 else Ending.LOWEST
        case Rank.FALSE:
            return Ending.LOCAL


def _gap(left: Side, right: Side) -> float:
    return float(left.trace.accuracy[-1] - right.trace.accuracy[-1])


def _lead(study: Study, left: Side, right: Side) -> tuple[Lead, float | None]:
    gap = _gap(left, right)
    if abs(gap) >= NOTABLE_ACCURACY:
        return Lead.LEFT if gap > 0 else Lead.RIGHT, None
    if right.trace.path.status == Status.CONVERGED:
        best = accuracy_at(study, right.minima[0].beta)
        if best - left.trace.accuracy[-1] >= NOTABLE_ACCURACY:
            return Lead.MISSED, best
    return Lead.NEITHER, None


def _given_up(study: Study, side: Side, ending: Ending) -> int:
    if ending not in (Ending.LOCAL, Ending.PLATEAU) or not is_bounded(side.loss, study.model.link):
        return 0
    return int((study.objective(side.loss).outcome(side.trace.path.beta[-1:]).s < HOPELESS).sum())


def _advice(run: Run, endings: tuple[Ending, ...]) -> tuple[Advice, ...]:
    """What the reader could still change, when the race says nothing about the losses."""
    if endings[0] == Ending.DIVERGED:
        return (Advice.OVERSHOT,)
    advice = []
    if set(endings) == {Ending.MOVING}:
        if run.steps < MAX_STEPS and run.method != "sgd":  # with a fixed rate, SGD never comes to rest
            advice.append(Advice.MORE_STEPS)
        if run.method != "damped-newton":
            advice.append(Advice.LINE_SEARCH)
    return tuple(advice)
