"""Least squares that works: reweighted, on grouped logits, and (less well) with no sigmoid at all."""

from dataclasses import replace

import numpy as np

from logreg.experiments.squares import (
    dose_groups,
    reweighting,
    straight_line,
    typical_gaps,
)
from logreg.figures import colors
from logreg.figures.charts import chart
from logreg.figures.data import class_marks, data_panel, model_mark
from logreg.figures.maps import SYMBOLS
from logreg.figures.numbers import percent, plain, tex
from logreg.figures.panel import line
from logreg.figures.squares import berkson_panels, straight_panel
from logreg.model.basis import Redundancy, whiten
from logreg.optimize.existence import obstacle
from logreg.scene.presets import OVERLAPPING
from logreg.views import lesson
from logreg.views import nodes as ui
from logreg.views.visit import Visit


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
    to_user = study.dataset.units.to_user(2).T
    irls, newton = steps.beta @ to_user, steps.newton @ to_user
    rows = [
        [t(f"squares.{name}"), *(ui.per_step(beta[:, i]) for i in study.free)]
        for name, beta in (("irls", irls), ("newton", newton))
    ]
    table = ui.table("irls", t("squares.irls"), ["", *(SYMBOLS[i] for i in study.free)], rows)
    groups, straight = (
        visit.cached(dose_groups, settings.group_size),
        visit.cached(straight_line, settings.far),
    )
    sizes = ui.options("squares.group_size")
    berkson = berkson_panels(t, groups, settings.group_size, sizes, visit.cached(typical_gaps, sizes))
    last = len(steps.beta) - 1
    nodes = [
        ui.player(visit, "squares.playback", last),
        ui.row("panels", "three", replace(data, note=t("squares.sizes")), working, table),
        lesson.tools(visit),
    ]
    further = [
        *ui.section(visit, "squares.grouped"),
        ui.slider(visit, "squares.group_size"),
        ui.row("berkson", "two", *berkson),
        *ui.section(visit, "squares.linear"),
        ui.slider(visit, "squares.far"),
        ui.row("linear", "stack", straight_panel(t, straight)),
    ]
    finite = obstacle(study.objective("mle")) is None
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
    here = r"\\".join(tex(b, 4) for b in irls[min(settings.playback.step, last), study.free])
    formulas = [
        r"w=\hat y(1-\hat y)",
        r"u=z+\frac{y-\hat y}{w}",
        rf"\beta\leftarrow(X'WX)^{{-1}}X'Wu=\begin{{pmatrix}}{here}\end{{pmatrix}}",
    ]
    return lesson.lesson(visit, "squares", 1, nodes, formulas, verdict, further)


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
