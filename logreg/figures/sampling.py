"""Charts of repeated sampling."""

from statistics import NormalDist

import numpy as np

from logreg.estimate.simulate import Draws
from logreg.experiments.sampling import SIZES, SLOPES, WILD, HeldOut, Scatter
from logreg.figures import colors
from logreg.figures.charts import (
    boxes,
    chart,
    dot,
    log_ticks,
    loss_chips,
    loss_line,
    percent_ticks,
    span,
    upright,
)
from logreg.figures.data import class_marks, two_class_chips
from logreg.figures.panel import Json, Panel, chip, label, line, points
from logreg.model.links import class_one
from logreg.numerics.checks import Array
from logreg.text import Text

_SYMBOLS = {"mle": "circle", "ols": "diamond"}
_NO_SCALE: Json = {"yaxis": {"tickvals": []}}  # only the shape of a heap matters
_DOTS = [chip(loss.upper(), color, _SYMBOLS[loss]) for loss, color in colors.BY_LOSS.items()]


def _lines(curves: dict[str, tuple[Array, Array]]) -> list[Json]:
    return [loss_line(loss, x, y) for loss, (x, y) in curves.items()]


def histograms(t: Text, slope: float, draws: dict[str, Draws], scatters: dict[str, Scatter]) -> Panel:
    """MLE above the axis and OLS below. The axis ignores the sample size, so the heaps visibly narrow."""
    reach = 0.5 + 0.45 * slope
    edges = np.linspace(slope - reach, slope + 1.8 * reach, 71)
    slopes = {loss: drawn.coef[drawn.converged, 1] for loss, drawn in draws.items()}
    counts = {loss: np.histogram(found, edges)[0] for loss, found in slopes.items()}
    tallest, window = max(1, *(each.max() for each in counts.values())), (edges[0], edges[-1], -1.45, 1.45)
    marks, legend = [upright(slope, window), label(slope, 1.45, t("statistics.truth"))], []
    for (loss, color), side in zip(colors.BY_LOSS.items(), (1, -1), strict=True):
        low, high = scatters[loss].low, scatters[loss].high
        marks += [
            boxes(edges[:-1], edges[1:], 0, side * counts[loss] / tallest, color, 0.75),
            line([low, low, high, high], side * np.array([1.04, 1.13, 1.13, 1.04]), color),
            label(min(high, edges[-1]), side * 1.13, loss.upper(), color),
        ]
        if beyond := len(slopes[loss]) - counts[loss].sum():
            legend.append(chip(t("statistics.beyond", name=loss.upper(), count=beyond), color))
    return chart(t, "statistics.heaps", window, marks=marks, axes=_NO_SCALE, legend=legend)


def clouds(t: Text, slope: float, draws: dict[str, Draws], theory: dict[str, Array]) -> Panel:
    angle = np.linspace(0, 2 * np.pi, 90)
    circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angle), np.sin(angle)])  # holds 95% of a normal
    ellipses = {loss: np.linalg.cholesky(c[1:, 1:]) @ circle + [[slope], [0]] for loss, c in theory.items()}
    marks = [
        points(draws[loss].coef[:, 1], draws[loss].coef[:, 2], colors.BY_LOSS[loss], _SYMBOLS[loss], 2, 0.45)
        for loss in ("ols", "mle")
    ]
    marks += [loss_line(loss, x, y) for loss, (x, y) in ellipses.items()]
    marks += [points(slope, 0, colors.INK, "cross", 5), label(slope, 0, t("statistics.truth"))]
    _, across, up = WILD * np.sqrt(theory["ols"].diagonal())
    window = (slope - across, slope + across, -up, up)
    return chart(t, "statistics.clouds", window, marks=marks, legend=loss_chips())


def efficiency_panel(t: Text, by_slope: Array, slope: float, here: float) -> Panel:
    window = (0, 4.15, 0, 108)
    marks = [
        upright(slope, window),
        line(SLOPES, 100 * by_slope, colors.MLE, 3),
        *dot(slope, 100 * here, window, colors.MLE),
    ]
    return chart(t, "statistics.efficiency", window, marks=marks)


def errors(t: Text, by_size: dict[str, Array]) -> Panel:
    x = np.log10(SIZES)
    marks = _lines({loss: (x, np.log10(error.clip(max=99))) for loss, error in by_size.items()})
    axes = {"xaxis": log_ticks(SIZES), "yaxis": log_ticks([0.03, 0.1, 0.3, 1, 3])}
    return chart(t, "statistics.errors", (*span(x), -1.7, 0.6), marks=marks, axes=axes, legend=loss_chips())


def quantiles(t: Text, slope: float, draws: dict[str, Draws], theory: dict[str, Array]) -> Panel:
    shares = np.linspace(0.01, 0.99, 50)
    normal = [NormalDist().inv_cdf(share) for share in shares]
    marks = [line([-9, 9], [-9, 9], colors.SOFT, 1.2, dashed=True)]
    for loss, drawn in draws.items():
        if drawn.converged.any():
            found = np.quantile(drawn.coef[drawn.converged, 1] - slope, shares) / np.sqrt(theory[loss][1, 1])
            marks.append(points(normal, found, colors.BY_LOSS[loss], _SYMBOLS[loss], 3))
    return chart(t, "statistics.quantiles", (-2.6, 2.6, -3, 4.5), marks=marks, legend=_DOTS)


def contamination(t: Text, slope: float, held_out: HeldOut) -> list[Panel]:
    features, labels = held_out.example
    x = np.linspace(-3.5, 6.5, 120)
    curves = {loss: (x, class_one(coef[0] + coef[1] * x).s) for loss, coef in held_out.example_fits.items()}
    marks = [
        line(x, class_one(slope * x).s, colors.RULE, 7),
        *class_marks(features[0], 1.0 * labels, labels.astype(int)),
        *_lines(curves),
    ]
    if held_out.mislabels:
        far = features[0, : held_out.mislabels]
        marks.append(points(far, np.zeros_like(far), colors.INK, "ring", 6.5))
        marks.append(label(x[-1], 0.08, t("statistics.mislabels")))  # from the edge, it reaches over them
    calibration = [line([0, 1], [0, 1], colors.SOFT, 1.2, dashed=True)]
    for loss, bins in held_out.calibration.items():
        calibration.append(loss_line(loss, bins.predicted[bins.counts > 0], bins.observed[bins.counts > 0]))
    return [
        chart(
            t,
            "statistics.training",
            (-3.5, 6.5, -0.1, 1.1),
            marks=marks,
            axes={"yaxis": percent_ticks()},
            legend=[*two_class_chips(t), chip(t("statistics.truth"), colors.RULE, "line"), *loss_chips()],
        ),
        chart(
            t,
            "statistics.calibration",
            (-0.03, 1.05, -0.03, 1.05),
            marks=calibration,
            axes={"xaxis": percent_ticks(), "yaxis": percent_ticks()},
            legend=loss_chips(),
        ),
    ]


def bells_panel(t: Text, slope: float, theory: dict[str, Array]) -> Panel:
    """How each estimate of the slope scatters in large samples."""
    deviations = {loss: np.sqrt(covariance[1, 1]) for loss, covariance in theory.items()}
    x = slope + deviations["ols"] * np.linspace(-3.5, 3.5, 141)
    bells = {loss: (x, class_one((x - slope) / sd, "probit").density / sd) for loss, sd in deviations.items()}
    window = (x[0], x[-1], 0, 1.15 * bells["mle"][1].max())
    marks = [upright(slope, window), label(slope, window[3], t("statistics.truth")), *_lines(bells)]
    return chart(t, "statistics.heaps", window, marks=marks, axes=_NO_SCALE, legend=loss_chips())
