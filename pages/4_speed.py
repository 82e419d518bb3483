"""Speed: a confidently wrong point stops pulling on the squared loss."""

from dataclasses import replace

import numpy as np

from logreg.experiments.runs import find_minima, trace
from logreg.experiments.slices import Plane, window_around
from logreg.experiments.speed import (
    LOSSES,
    PATIENCE,
    steps_by_method,
    steps_by_wrongness,
    wrong_start,
)
from logreg.figures import colors
from logreg.figures.data import data_panel, model_mark
from logreg.figures.numbers import tex
from logreg.figures.panel import Panel, chip, handle, trail
from logreg.figures.speed import pull_panel, steps_panel
from logreg.model.links import class_one
from logreg.model.losses import loss_named
from logreg.optimize.methods import METHODS
from logreg.scene.lab import Run
from logreg.scene.presets import OVERLAPPING, TWO_MINIMA
from logreg.views import lesson
from logreg.views import nodes as ui
from logreg.views.map_panel import map_panel
from logreg.views.visit import Visit

LARGEST_PULL = {"mle": 1, "ols": 4 / 27}


def page(visit: Visit) -> ui.View:
    t, wrongness = visit.t, visit.scene.speed.wrongness
    study, names = lesson.study_of(replace(visit, dragging=None), OVERLAPPING)
    if why := lesson.shortage(visit, study):
        return lesson.unusable(visit, study, names, why)
    if not (minima := visit.cached(find_minima, study, "mle")):
        return lesson.unusable(visit, study, names, t("speed.no_finish"))
    start = study.complete(wrong_start(minima[0], wrongness))
    margins = study.scores(start) * (2 * study.shown_y - 1)
    pulls = {loss: loss_named(loss).slope(class_one(margins)) for loss in LOSSES}

    panels = []
    for loss, color in colors.BY_LOSS.items():
        size = (1.2 + 5 * np.sqrt(pulls[loss] / LARGEST_PULL[loss])) * (1 if len(margins) < 300 else 0.6)
        panel = data_panel(
            t,
            study,
            names,
            study.dataset.window,
            [model_mark(study, start, study.dataset.window, color)],
            size=size,
        )
        panels.append(
            replace(
                panel, key=loss, title=t("speed.pulls", name=loss.upper()), note=t("speed.sizes"), color=color
            )
        )
    steps = visit.gradually(steps_by_wrongness, study, minima[0])
    table = (
        {}
        if visit.dragging == "speed.wrongness"
        else visit.gradually(steps_by_method, study, minima[0], wrongness)
    )

    def count(steps: float) -> str:
        return f"{steps:,.0f}" if np.isfinite(steps) else f"> {PATIENCE:,}"

    rows = [
        [t(f"setting.run.method.{name}")]
        + [
            count(table[name, loss][rate]) if (name, loss) in table else "…"
            for rate in (0, 1)
            for loss in LOSSES
        ]
        for name in METHODS
    ]
    head = ["", *(t(f"speed.{rate}", name=loss.upper()) for rate in ("fair", "best") for loss in LOSSES)]
    newton, newton_verdict = _newton(visit)
    nodes = [
        ui.slider(visit, "speed.wrongness", main=True),
        ui.row("panels", "three", *panels, steps_panel(t, steps, wrongness)),
        lesson.tools(visit),
    ]
    further = [
        *ui.section(visit, "speed.race"),
        ui.table("methods", t("speed.race"), head, rows),
        ui.text("table_note", t("speed.table_note", patience=PATIENCE)),
        ui.row("more", "two", pull_panel(t, margins), newton),
    ]
    verdict = [t("lesson.computing")]
    if ("gd", "ols") in table:
        (mle, mle_best), (ols, ols_best) = table["gd", "mle"], table["gd", "ols"]
        winner = "slower" if ols > 1.2 * mle else "faster" if mle > 1.2 * ols else "level"
        verdict = [
            t(f"speed.{winner}"),
            t(
                "speed.counts",
                mle=count(mle),
                ols=count(ols),
                mle_best=count(mle_best),
                ols_best=count(ols_best),
            ),
        ]
    worst = margins.argmin()
    formulas = [
        rf"\text{{{t('speed.worst')}}}\;\;s={tex(class_one(margins).s[worst])}",
        rf"\text{{{t('speed.pulls', name='MLE')}}}=r={tex(pulls['mle'][worst])}",
        rf"\text{{{t('speed.pulls', name='OLS')}}}=s\,r^2={tex(pulls['ols'][worst])}",
    ]
    return lesson.lesson(visit, "speed", 1, nodes, formulas, [*verdict, newton_verdict], further)


def _newton(visit: Visit) -> tuple[Panel, str]:
    t, start = visit.t, visit.scene.speed.newton_start
    study, _ = lesson.study_of(visit, TWO_MINIMA, "held")
    run = Run("newton", 60, start=tuple(study.complete(np.array(start))))
    walk, minima = trace(study, "ols", run).path, visit.cached(find_minima, study, "ols")
    window = visit.steady("window", visit.dragging, lambda: window_around([np.array(start)]))
    plane = Plane(
        tuple(study.free), tuple(edge * (1 if visit.scene.speed.own_data else 0.5) for edge in window), 0
    )
    panel = map_panel(visit, study, "ols", plane, "loss", minima, run)
    marks = [
        trail(walk.beta[:, 0], walk.beta[:, 1], colors.OLS),
        *panel.marks,
        handle("speed.newton_start", start, t("lab.start")),
    ]
    ending = t("speed.newton_ended", status=t(f"status.{walk.status}"), steps=len(walk.beta) - 1)
    legend = [*panel.legend, chip(t(f"status.{walk.status}"), colors.OLS, "circle")]
    return replace(
        panel, key="newton", title=t("speed.newton"), color=colors.OLS, marks=marks, legend=legend
    ), ending


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
