"""Charts of several classes: the regions, the scores along a walk, and the bend of each loss."""

from collections.abc import Sequence

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.classes import STEPS, Classifier, Descent, Groups, Walk, region
from logreg.figures import colors
from logreg.figures.charts import (
    chart,
    downward_band,
    loss_chips,
    percent_ticks,
    span,
)
from logreg.figures.data import class_chips, class_marks
from logreg.figures.panel import Panel, aspect_of, line, trail
from logreg.text import Text

TONES = colors.BY_LOSS | {"linear": colors.INK}


def regions_panel(
    t: Text, method: str, groups: Groups, fit: Classifier | None, window: Window, names: Sequence[str]
) -> Panel:
    """Each place has the colour of the class that `fit` predicts there."""
    marks = []
    if fit:
        for code, number in enumerate(groups.present):
            x, y = region(fit.coef, code, window)
            marks.append(line(x, y, colors.CLASSES[number], fill=0.2))
    marks += class_marks(groups.X[:, 0], groups.X[:, 1], groups.labels)
    return chart(
        t,
        f"classes.{method}",
        window,
        marks=marks,
        color=TONES[method],
        aspect=aspect_of(window),
        legend=class_chips(names),
        message="" if len(groups.labels) else t("lesson.no_points"),
    )


def walk_panels(t: Text, groups: Groups, walk: Walk, names: Sequence[str]) -> list[Panel]:
    panels = []
    for key, heights in (("scores", walk.linear), ("chances", walk.softmax)):
        window = (*span(walk.distance, pad=0.02), -0.5, 1.15)
        marks, on_top = [], heights.argmax(axis=0)
        for code, number in enumerate(groups.present):
            color = colors.CLASSES[number]
            marks.append(line(walk.distance, heights[code], color, 2))
            marks.append(line(walk.distance, np.where(on_top == code, heights[code], np.nan), color, 6))
        rug = -0.42 + 0.24 * groups.codes / len(groups.present)
        marks += class_marks(walk.points, rug, groups.labels, np.full(len(rug), 3))
        axes = {"yaxis": percent_ticks()}
        panels.append(chart(t, f"classes.{key}", window, marks=marks, axes=axes, legend=class_chips(names)))
    return panels


def bend_panel(t: Text, descents: dict[str, Descent]) -> Panel:
    window = (0, STEPS, *span([0], *(each.min_eigenvalue for each in descents.values()), pad=0.15))
    marks = downward_band(t, window)
    for loss, descent in descents.items():
        values = descent.min_eigenvalue
        marks.append(trail(np.arange(len(values)), values, TONES[loss], dashed=loss == "ols"))
    return chart(t, "classes.eigenvalue", window, marks=marks, legend=loss_chips())
