"""Charts of Berkson's estimator and of the linear probability model."""

import numpy as np

from logreg.experiments.squares import (
    DOSES,
    Groups,
    StraightLine,
)
from logreg.figures import colors
from logreg.figures.charts import chart, curve, level, log_ticks, span, upright
from logreg.figures.data import class_marks
from logreg.figures.panel import Panel, chip, line, points
from logreg.model.links import class_one
from logreg.numerics.checks import Array
from logreg.text import Text


def berkson_panels(t: Text, groups: Groups, size: int, sizes: tuple[int, ...], typical: Array) -> list[Panel]:
    x = np.array([-3, 3])
    marks = [line(x, groups.mle[0] + groups.mle[1] * x, colors.MLE, 3)]
    marks += [line(x, groups.berkson[0] + groups.berkson[1] * x, colors.OLS, 3, dashed=True)]
    marks += [points(DOSES, groups.logits, colors.INK, size=5)]
    legend = [chip("MLE", colors.MLE, "line"), chip(t("squares.berkson"), colors.OLS, "dashes")]
    if missing := int(np.isnan(groups.logits).sum()):
        legend.append(chip(t("squares.no_logit", count=missing), colors.INK, "cross"))
    gaps = np.log10(typical)
    window = (*span(np.log10(sizes)), *span(gaps))
    trend = [
        line(np.log10(sizes), gaps, colors.OLS, 3),
        upright(np.log10(size), window),
    ]
    axes = {
        "xaxis": log_ticks(sizes[::2]),
        "yaxis": log_ticks([0.001, 0.01, 0.1]) | {"tickfont": {"size": 11}},
    }
    return [
        chart(t, "squares.logits", (-2.3, 2.3, -3.5, 3.5), marks=marks, legend=legend),
        chart(t, "squares.gap", window, marks=trend, axes=axes),
    ]


def straight_panel(t: Text, straight: StraightLine) -> Panel:
    x, window = np.linspace(-4, 27, 311), (-4, 27, -0.4, 1.6)
    curves = [
        curve(x, class_one(straight.mle[0] + straight.mle[1] * x).s, colors.MLE),
        curve(x, straight.line[0] + straight.line[1] * x, colors.OLS, dashed=True),
    ]
    bands = [
        line([-4, 27, 27, -4], np.repeat(ends, 2), colors.SADDLE, fill=0.18) for ends in ((-1, 0), (1, 2))
    ]
    marks = [*bands, level(0.5, window), *class_marks(straight.x, straight.y, straight.y)]
    legend = [chip("MLE", colors.MLE, "line"), chip(t("squares.line"), colors.OLS, "dashes")]
    legend.append(chip(t("squares.impossible"), colors.SADDLE))
    return chart(t, "squares.straight", window, curves, marks, legend=legend)
