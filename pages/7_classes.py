"""More classes: softmax likelihood, squared error through softmax, and linear least squares."""

from dataclasses import replace

import numpy as np

from logreg.experiments.classes import STEPS, Classifier, compare, points_of, region
from logreg.figures import colors
from logreg.figures.charts import chart, level, span
from logreg.figures.data import class_chips, class_marks
from logreg.figures.numbers import percent, plain, tex
from logreg.figures.panel import Panel, label, line, trail
from logreg.optimize.status import Status
from logreg.scene.lab import Playback
from logreg.views import lesson
from logreg.views import nodes as ui
from logreg.views.visit import Visit

TONES = colors.BY_LOSS | {"linear": colors.INK}


def page(visit: Visit) -> ui.View:
    t, settings = visit.t, visit.scene.classes
    points = points_of(settings)
    present = np.unique(points.y)
    names = [
        t("data.class", name=number) for number in range(max(settings.count, points.y.max(initial=0) + 1))
    ]
    found = visit.cached(compare, replace(settings, playback=Playback(), prediction=0), bool(visit.dragging))
    drawn = points.X[len(points.y) - len(settings.drawing.dots) :]
    half = max(settings.count + 2, np.ceil(np.abs(drawn).max(initial=0)))
    empty = "" if len(points.y) else t("lab.draw_here")
    window, panels = (-half, half, -half, half), []
    for key, color in TONES.items():
        polygons = [region(found[key].coef, i, window) for i in range(len(present))] if found else []
        marks = [
            line(x, y, colors.CLASSES[number], fill=0.22)
            for (x, y), number in zip(polygons, present, strict=False)
        ]
        marks += class_marks(points.X[:, 0], points.X[:, 1], points.y)
        brush = {"key": "classes", "flat": False, "classes": class_chips(names)}
        panels.append(
            chart(t, f"classes.{key}", window, marks=marks, color=color, brush=brush, message=empty)
        )
    brush_tools = ui.brush_tools(visit, "classes", class_chips(names), len(points.y) > 0)
    sliders = [ui.slider(visit, f"classes.{name}") for name in ("count", "noise", "wrongness", "seed")]
    nodes: list[ui.Node] = [
        ui.slider(visit, "classes.bend", main=True),
        ui.row("panels", "three", *panels),
        ui.row("tools", "line", brush_tools, ui.choice(visit, "classes.source"), *sliders),
    ]
    if not found:
        nodes.append(ui.text("headline", t("classes.shortage"), "headline"))
        return lesson.lesson(visit, "classes", 3, nodes, [], [t("classes.shortage")])

    rows = [
        [
            ui.tinted(t(f"classes.{key}.name"), TONES[key]),
            *(ui.per_step(each, percent=True) for each in fit.recall.T),
        ]
        for key, fit in found.items()
    ]
    table = ui.table(
        "recall", t("classes.recall"), [t("classes.recall"), *(names[number] for number in present)], rows
    )
    nodes += [ui.player(visit, "classes.playback", max(len(fit.coef) for fit in found.values()) - 1)]
    nodes += [ui.row("readouts", "two short", _eigenvalues(visit, found), table)]
    lowest = {key: fit.min_eigenvalue.min() for key, fit in found.items() if fit.min_eigenvalue is not None}
    worst = found["linear"].recall[-1].argmin()
    linear, softmax = (found[key].recall[-1, worst] for key in ("linear", "mle"))
    verdict = [
        t(
            "classes.masked" if linear < min(0.6, softmax - 0.2) else "classes.unmasked",
            name=names[present[worst]],
            linear=percent(linear),
            softmax=percent(softmax),
        ),
        t("classes.bends" if lowest["ols"] < 0 else "classes.no_bend", value=plain(lowest["ols"], 2)),
        t("classes.separated") if found["mle"].status in (Status.SEPARATED, Status.QUASI_SEPARATED) else "",
    ]
    formulas = [
        r"p_c=\frac{e^{z_c}}{\sum_j e^{z_j}}",
        rf"-\log p_\text{{{t('classes.true')}}}:\;\min\operatorname{{eig}}H={tex(lowest['mle'], 2)}",
        rf"\tfrac14\lVert y-p\rVert^2:\;\min\operatorname{{eig}}H={tex(lowest['ols'], 2)}",
    ]
    return lesson.lesson(visit, "classes", 3, nodes, formulas, verdict)


def _eigenvalues(visit: Visit, found: dict[str, Classifier]) -> Panel:
    paths = {key: fit.min_eigenvalue for key, fit in found.items() if fit.min_eigenvalue is not None}
    window = (0, STEPS, *span([0], *paths.values(), pad=0.15))
    marks = [level(0, window)]
    for key, values in paths.items():
        step = int(np.abs(values).argmax())
        marks += [
            trail(np.arange(len(values)), values, TONES[key]),
            label(step, values[step], key.upper(), TONES[key]),
        ]
    return chart(visit.t, "classes.eigenvalue", window, marks=marks)


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
