"""Least squares that works: reweighted, on grouped logits, and (less well) with no sigmoid at all."""

from dataclasses import replace

import numpy as np

from logreg.basis import Redundancy, whiten
from logreg.experiments.squares import (
    DOSES,
    Groups,
    StraightLine,
    dose_groups,
    reweighting,
    straight_line,
    typical_gaps,
)
from logreg.figures import colors
from logreg.figures.charts import chart, curve, level, log_ticks, span, upright
from logreg.figures.data import class_marks, data_panel, model_mark
from logreg.figures.maps import SYMBOLS
from logreg.figures.numbers import percent, plain, tex
from logreg.figures.panel import Panel, chip, line, points
from logreg.links import class_one
from logreg.scene.presets import OVERLAPPING
from logreg.ui import lesson
from logreg.ui import view as ui
from logreg.ui.shell import show
from logreg.ui.visit import Visit


def page(visit: Visit) -> ui.View:
    t, settings = visit.t, visit.scene.squares
    study, names = lesson.study_of(replace(visit, dragging=None), OVERLAPPING)
    if why := lesson.shortage(visit, study):
        return lesson.unusable(visit, study, names, why)
    if isinstance(whiten(study.X.T), Redundancy):
        return lesson.unusable(visit, study, names, t("squares.collinear"))
    steps, window = visit.cached(reweighting, study), study.dataset.window
    size = (1 + 10 * np.sqrt(steps.weights)) * (1 if len(study.shown_y) < 300 else 0.6)
    data = data_panel(t, study, names, window, [model_mark(study, steps.beta, window, colors.MLE)], size=size)
    marks = [
        line([-9, 9], [-9, 9], colors.MLE),
        *class_marks(steps.scores, steps.response, study.shown_y, size),
    ]
    working = chart(t, "squares.working", (-7, 7, -9, 9), marks=marks)
    rows = [
        [t(f"squares.{name}"), *(ui.per_step(beta[:, i]) for i in study.free)]
        for name, beta in (("irls", steps.beta), ("newton", steps.newton))
    ]
    table = ui.table("irls", t("squares.irls"), ["", *(SYMBOLS[i] for i in study.free)], rows)
    groups, straight = (
        visit.cached(dose_groups, settings.group_size),
        visit.cached(straight_line, settings.far),
    )
    last = len(steps.beta) - 1
    nodes = [
        ui.player(visit, "squares.playback", last),
        ui.row("panels", "three", replace(data, note=t("squares.sizes")), working, table),
        lesson.tools(visit),
    ]
    further = [
        *ui.section(visit, "squares.grouped"),
        ui.slider(visit, "squares.group_size"),
        ui.row("berkson", "two", *_berkson(visit, groups)),
        *ui.section(visit, "squares.linear"),
        ui.slider(visit, "squares.far"),
        ui.row("linear", "stack", _straight(visit, straight)),
    ]
    finite = study.objective("mle").obstacle() is None
    verdict = [
        t("squares.same", steps=last, gap=plain(np.abs(steps.beta - steps.newton).max(), 1)),
        "" if finite else t("squares.endless"),
        t(
            "squares.near",
            size=settings.group_size,
            berkson=plain(groups.berkson[1], 4),
            mle=plain(groups.mle[1], 4),
        ),
        t("squares.outside", share=percent(straight.outside)),
    ]
    here = r"\\".join(tex(b, 4) for b in steps.beta[min(settings.playback.step, last), study.free])
    formulas = [
        r"w=\hat y(1-\hat y)",
        r"u=z+\frac{y-\hat y}{w}",
        rf"\beta\leftarrow(X'WX)^{{-1}}X'Wu=\begin{{pmatrix}}{here}\end{{pmatrix}}",
    ]
    return lesson.lesson(visit, "squares", 1, nodes, formulas, verdict, further)


def _berkson(visit: Visit, groups: Groups) -> list[Panel]:
    t, x, sizes = visit.t, np.array([-3, 3]), ui.options("squares.group_size")
    marks = [line(x, groups.mle[0] + groups.mle[1] * x, colors.MLE, 3)]
    marks += [line(x, groups.berkson[0] + groups.berkson[1] * x, colors.OLS, 3, dashed=True)]
    marks += [points(DOSES, groups.logits, colors.INK, size=5)]
    legend = [chip("MLE", colors.MLE, "line"), chip(t("squares.berkson"), colors.OLS, "dashes")]
    if missing := int(np.isnan(groups.logits).sum()):
        legend.append(chip(t("squares.no_logit", count=missing), colors.INK, "cross"))
    gaps = np.log10(visit.cached(typical_gaps, sizes))
    window = (*span(np.log10(sizes)), *span(gaps))
    trend = [
        line(np.log10(sizes), gaps, colors.OLS, 3),
        upright(np.log10(visit.scene.squares.group_size), window),
    ]
    axes = {
        "xaxis": log_ticks(sizes[::2]),
        "yaxis": log_ticks([0.001, 0.01, 0.1]) | {"tickfont": {"size": 11}},
    }
    return [
        chart(t, "squares.logits", (-2.3, 2.3, -3.5, 3.5), marks=marks, legend=legend),
        chart(t, "squares.gap", window, marks=trend, axes=axes),
    ]


def _straight(visit: Visit, straight: StraightLine) -> Panel:
    x, window = np.linspace(-4, 27, 311), (-4, 27, -0.4, 1.6)
    curves = [
        curve(x, class_one(straight.mle[0] + straight.mle[1] * x).s, colors.MLE),
        curve(x, straight.line[0] + straight.line[1] * x, colors.OLS, dashed=True),
    ]
    bands = [
        line([-4, 27, 27, -4], np.repeat(ends, 2), colors.SADDLE, fill=0.18) for ends in ((-1, 0), (1, 2))
    ]
    marks = [*bands, level(0.5, window), *class_marks(straight.x, straight.y, straight.y)]
    legend = [chip("MLE", colors.MLE, "line"), chip(visit.t("squares.line"), colors.OLS, "dashes")]
    legend.append(chip(visit.t("squares.impossible"), colors.SADDLE))
    return chart(visit.t, "squares.straight", window, curves, marks, legend=legend)


if __name__ == "__main__":
    show(page, __file__)
