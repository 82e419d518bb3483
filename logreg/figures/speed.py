"""Charts of pulls, and of the steps that runs need."""

import numpy as np

from logreg.experiments.speed import (
    PATIENCE,
    WRONGNESS,
)
from logreg.figures import colors
from logreg.figures.charts import chart, curve, level, log_ticks, upright
from logreg.figures.panel import Panel, label, points
from logreg.model.links import class_one
from logreg.model.losses import loss_named
from logreg.numerics.checks import Array
from logreg.text import Text


def steps_panel(t: Text, steps: dict[str, Array], wrongness: float) -> Panel:
    window = (0, 16, 0, np.log10(2 * PATIENCE))
    marks = [upright(wrongness, window), level(np.log10(PATIENCE), window)]
    marks.append(label(0, np.log10(PATIENCE), t("speed.gave_up"), colors.SOFT))
    curves = []
    for loss, color in colors.BY_LOSS.items():
        height = np.log10(steps[loss].clip(1, PATIENCE))
        curves.append(
            curve(WRONGNESS, height, color, dashed=loss == "ols") | {"hoverinfo": "skip", "hovertemplate": ""}
        )
        marks += [
            points(wrongness, np.interp(wrongness, WRONGNESS, height), color, size=6),
            label(14, height[-5], loss.upper(), color),
        ]
    return chart(t, "speed.steps", window, curves, marks, {"yaxis": log_ticks([1, 10, 100, 1000])})


def pull_panel(t: Text, margins: Array) -> Panel:
    grid, marks, curves = np.linspace(-12, 8, 201), [], []
    for loss, color in colors.BY_LOSS.items():
        pull = loss_named(loss).slope
        curves.append(curve(grid, pull(class_one(grid)), color, 2))
        marks += [points(margins, pull(class_one(margins)), color, size=3.5, opacity=0.6)]
        marks += [label(-1, pull(class_one(np.array(-1.0))).item(), loss.upper(), color)]
    return chart(t, "speed.slope", (-12, 8, -0.05, 1.05), curves, marks)
