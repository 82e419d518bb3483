"""The Lab's sentences and tables. Each is computed from the results, so it stays true on any data."""

import numpy as np

from logreg.estimate.firth import firth_applies
from logreg.estimate.result import Fit
from logreg.experiments.runs import accuracy, rank_of_end
from logreg.experiments.study import SUMMARY_CELLS, Study
from logreg.figures import colors
from logreg.figures.data import Names
from logreg.figures.maps import SYMBOLS
from logreg.figures.numbers import percent, plain
from logreg.optimize.status import Status
from logreg.text import Text
from logreg.views import nodes as ui
from logreg.views.lab.race import NO_MINIMUM, Race, Side
from logreg.views.visit import Visit

_NOTABLE_ACCURACY = 0.03


def headline(visit: Visit, race: Race) -> list[ui.Node]:
    t, study = visit.t, race.study
    if study.shortage:
        return [ui.text("headline", t(f"shortage.{study.shortage}"), "headline")]
    status = race.sides[0].trace.path.status
    if status not in NO_MINIMUM:
        sentences = [_ending(t, study, side) for side in race.sides]
        slow = all(side.trace.path.status == Status.MAX_STEPS for side in race.sides)
        advice = t("ending.hurry") if slow else ""
        lines = (
            ui.text("headline", t.join(*sentences), "headline"),
            ui.text("comparison", t.join(_comparison(t, race), advice), "prose"),
        )
        return [ui.row("sentences", "stack", *lines)]
    remedies = [ui.button(visit, "lab.add_ridge", {"model.ridge": 1.0})]
    if status != Status.RANK_DEFICIENT and firth_applies(link=study.model.link) and "firth" not in race.fits:
        remedies.append(ui.button(visit, "lab.use_firth", {"model.firth": True}))
    words = t.join(_explain(t, study, status), "" if race.firth is None else t("lab.firth_shown"))
    return [ui.text("headline", words, "headline"), *remedies]


def _explain(t: Text, study: Study, status: Status) -> str:
    """Why these data have no single best fit."""
    if status != Status.SEPARATED and not np.ptp(study.X, axis=0).any():
        return t("shortage.duplicates")
    return t(f"shortage.{status}")


def _ending(t: Text, study: Study, side: Side) -> str:
    path = side.trace.path
    if path.status != Status.CONVERGED:
        status = Status.MAX_STEPS if path.status in NO_MINIMUM else path.status
        return t(f"ending.{status}", name=side.name, steps=len(path.beta) - 1)
    place, count = rank_of_end(study, side.loss, path, side.minima)
    if count == 1:
        return t("ending.only" if side.key == "mle" else "ending.single", name=side.name)
    which = ("better" if place == 1 else "worse") if count == 2 else ("best" if place == 1 else "local")
    return t(f"ending.{which}", name=side.name, count=count)


def _comparison(t: Text, race: Race) -> str:
    left, right = race.sides
    ends = [side.trace.accuracy[-1] for side in race.sides]
    if abs(ends[0] - ends[1]) >= _NOTABLE_ACCURACY:
        winner = left if ends[0] > ends[1] else right
        return t("ending.ahead", name=winner.name, high=percent(max(ends)), low=percent(min(ends)))
    rival = right.minima[0].beta if right.minima else None
    if rival is not None and right.trace.path.status == Status.CONVERGED:
        objective = race.study.objective(right.loss)
        best = float(accuracy(objective.sample, objective.outcome(rival)))
        if best - ends[0] >= _NOTABLE_ACCURACY:
            return t("ending.missed", best=percent(best), mle=percent(ends[0]))
    return t("ending.alike", left=percent(ends[0]), right=percent(ends[1]))


def numbers(visit: Visit, race: Race) -> ui.Node:
    t, free = visit.t, race.study.free
    measures = ("loss", "gradient", "eigenvalue", "accuracy", "outcome")
    head = ["", *(SYMBOLS[i] for i in free), *(t(f"numbers.{name}") for name in measures)]
    rows = [
        [
            ui.tinted(side.name, side.color),
            *(ui.per_step(run.beta[:, i]) for i in free),
            *map(ui.per_step, (run.path.value, run.gradient_norm, run.min_eigenvalue)),
            ui.per_step(run.accuracy, percent=True),
            t("numbers.ended", status=t(f"status.{run.path.status}"), steps=len(run.beta) - 1),
        ]
        for side in race.sides
        for run in [side.trace]
    ]
    return ui.table("numbers", t("numbers.title"), head, rows)


def estimates(visit: Visit, race: Race, names: Names) -> list[ui.Node]:
    t, study = visit.t, race.study
    if not race.fits:
        return []
    terms = [t("estimates.intercept"), *names.features[: study.features]]
    head = ["", *terms, t("estimates.loglik"), t("numbers.outcome")]
    rows = [_estimate_row(t, key, fit) for key, fit in race.fits.items()]
    notes = {
        "standardised": not study.dataset.units.plain,
        "summarised": study.dataset.large,
        "ridge": study.model.ridge,
        "held": study.model.mode == "held",
    }
    values = {"count": len(study.dataset.points.y), "name": names.classes[1], "cells": SUMMARY_CELLS}
    keys = ["note", *(key for key, applies in notes.items() if applies)]
    return [
        ui.text("estimates", t("estimates.title"), "heading"),
        ui.table("estimates", t("estimates.title"), head, rows),
        ui.text("estimates_note", t.join(*(t(f"estimates.{key}", **values) for key in keys))),
    ]


def _estimate_row(t: Text, key: str, fit: Fit) -> list[object]:
    name = ui.tinted(t(f"estimates.{key}"), colors.BY_LOSS.get(key, colors.INK))
    estimated = fit.status in (Status.CONVERGED, Status.DIVERGED, *NO_MINIMUM)
    cells = [
        plain(coef if estimated else np.nan, 7) + (f" ± {plain(error, 5)}" if np.isfinite(error) else "")
        for coef, error in zip(fit.coef, fit.stderr, strict=True)
    ]
    return [name, *cells, plain(fit.loglik, 6), t(f"status.{fit.status}")]
