"""Charts of reweighted least squares, Berkson's estimator and the linear probability model."""

from dataclasses import replace

import numpy as np

from logreg.experiments.squares import DOSES, Groups, Reweighting, StraightLine
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.charts import (
    chart,
    curve,
    impossible_bands,
    level,
    log_ticks,
    percent_ticks,
    span,
    upright,
)
from logreg.figures.data import Names, class_marks, data_panel, model_mark
from logreg.figures.panel import Panel, chip, line, points
from logreg.model.links import class_one
from logreg.numerics.checks import Array
from logreg.text import Text


def reweighting_panels(t: Text, study: Study, names: Names, steps: Reweighting) -> list[Panel]:
    window = study.dataset.window
    size = (1 + 10 * np.sqrt(steps.weights)) * (1 if len(study.shown_y) < 300 else 0.6)
    data = data_panel(
        t,
        study,
        names,
        window,
        [model_mark(study, steps.beta, window, colors.INK)],
        size=size,
        predicting=steps.beta,
    )
    marks = [
        line([-9, 9], [-9, 9], colors.INK),
        *class_marks(steps.scores, steps.response, study.shown_y, size),
    ]
    legend = [chip(t("squares.current"), colors.INK, "line")]
    return [
        replace(data, title=t("squares.so_far"), note=t("squares.sizes")),
        chart(t, "squares.working", (-7, 7, -9, 9), marks=marks, legend=legend),
    ]


def weight_panels(t: Text, chance: float) -> list[Panel]:
    """One over the variance, of a label and of its target."""
    chances, panels = np.append(np.linspace(0.005, 0.995, 199), chance), []
    variances = chances * (1 - chances)
    for key, weights, top in (("label_weight", 1 / variances, 36), ("target_weight", variances, 0.28)):
        window = (0, 1.05, 0, top)
        marks = [
            upright(chance, window),
            line(chances[:-1], weights[:-1], colors.MLE, 3),
            points(chance, weights[-1], colors.MLE, size=7, opacity=1),
        ]
        panels.append(chart(t, f"squares.{key}", window, marks=marks, axes={"xaxis": percent_ticks()}))
    return panels


def berkson_panels(t: Text, groups: Groups, size: int, sizes: tuple[int, ...], typical: Array) -> list[Panel]:
    x = np.array([-3, 3])
    marks = [line(x, groups.mle[0] + groups.mle[1] * x, colors.MLE, 3)]
    marks += [line(x, groups.berkson[0] + groups.berkson[1] * x, colors.OLS, 3, dashed=True)]
    marks += [points(DOSES, groups.logits, colors.INK, size=5)]
    legend = [chip("MLE", colors.MLE, "line"), chip(t("squares.berkson"), colors.OLS, "dashes")]
    if (missing := np.isnan(groups.logits)).any():  # they lie at infinity, so they are marked at that edge
        marks.append(points(DOSES[missing], np.where(groups.rates[missing], 3.3, -3.3), colors.INK, "cross"))
        legend.append(chip(t("squares.no_logit", count=missing.sum()), colors.INK, "cross"))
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
    marks = [
        *impossible_bands(t, window),
        level(0.5, window),
        *class_marks(straight.x, straight.y, straight.y),
    ]
    legend = [chip("MLE", colors.MLE, "line"), chip(t("squares.line"), colors.OLS, "dashes")]
    return chart(
        t, "squares.straight", window, curves, marks, {"yaxis": percent_ticks((0, 0.5, 1))}, legend=legend
    )
