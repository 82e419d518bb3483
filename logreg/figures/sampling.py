"""Charts of repeated sampling."""

from statistics import NormalDist

import numpy as np

from logreg.estimate.simulate import Draws
from logreg.experiments.sampling import SIZES, HeldOut, gaussian_line
from logreg.figures import colors
from logreg.figures.charts import chart, curve, log_ticks, span, upright
from logreg.figures.data import class_chips, class_marks
from logreg.figures.panel import Json, Panel, chip, label, line, points
from logreg.model.links import class_one
from logreg.numerics.checks import Array
from logreg.text import Text

_SYMBOLS = {"mle": "circle", "ols": "diamond"}
_LINES = [chip("MLE", colors.MLE, "line"), chip("OLS", colors.OLS, "dashes")]
_DOTS = [chip(loss.upper(), color, _SYMBOLS[loss]) for loss, color in colors.BY_LOSS.items()]


def _lines(curves: dict[str, tuple[Array, Array]]) -> list[Json]:
    return [line(x, y, colors.BY_LOSS[loss], 3, dashed=loss == "ols") for loss, (x, y) in curves.items()]


def gaussian(t: Text, seed: int, slope: float) -> list[Panel]:
    slopes = np.append(np.linspace(-0.5, 2, 251), slope)
    x, y, squares, surprise = gaussian_line(seed, slopes)
    gaps = np.column_stack([x, x, x * np.nan]).ravel(), np.column_stack([y, slope * x, y]).ravel()
    marks = [
        line(*gaps, colors.RULE, 1.5),
        points(x, y, colors.SOFT),
        line([-9, 9], [-9 * slope, 9 * slope], colors.INK),
    ]
    window = (-0.5, 2, *span([0], surprise))
    dots, curves, legend = [upright(slope, window)], [], []
    for loss, values in (("mle", surprise), ("ols", squares)):
        color, best = colors.BY_LOSS[loss], values[:-1].argmin()
        curves.append(curve(slopes[:-1], values[:-1], color, dashed=loss == "ols"))
        dots += [
            points(slope, values[-1], color, size=6),
            points(slopes[best], values[best], colors.INK, "cross"),
        ]
        lowest = t(f"statistics.{loss}_lowest", at=f"{slopes[best]:.2f}")
        legend.append(chip(lowest, color, "dashes" if loss == "ols" else "line"))
    return [
        chart(t, "statistics.line", (*span(x), *span(y, pad=0.25)), marks=marks),
        chart(t, "statistics.coincide", window, curves, dots, legend=legend),
    ]


def clouds(t: Text, slope: float, draws: dict[str, Draws], theory: dict[str, Array]) -> Panel:
    angle = np.linspace(0, 2 * np.pi, 90)
    circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angle), np.sin(angle)])  # holds 95% of a normal
    ellipses = {loss: np.linalg.cholesky(c[1:, 1:]) @ circle + [[slope], [0]] for loss, c in theory.items()}
    marks = [
        points(draws[loss].coef[:, 1], draws[loss].coef[:, 2], colors.BY_LOSS[loss], _SYMBOLS[loss], 2, 0.45)
        for loss in ("ols", "mle")
    ]
    marks += _lines({loss: (x, y) for loss, (x, y) in ellipses.items()})
    marks += [points(slope, 0, colors.INK, "cross", 5), label(slope, 0, t("statistics.truth"))]
    window = (*span(ellipses["ols"][0], pad=0.35), *span(ellipses["ols"][1], pad=0.3))
    return chart(t, "statistics.clouds", window, marks=marks, legend=_LINES)


def errors(t: Text, by_size: dict[str, Array]) -> Panel:
    x = np.log10(SIZES)
    marks = _lines({loss: (x, np.log10(error.clip(max=99))) for loss, error in by_size.items()})
    axes = {"xaxis": log_ticks(SIZES), "yaxis": log_ticks([0.03, 0.1, 0.3, 1, 3])}
    return chart(t, "statistics.errors", (*span(x), -1.7, 0.6), marks=marks, axes=axes, legend=_LINES)


def quantiles(t: Text, slope: float, draws: dict[str, Draws], theory: dict[str, Array]) -> Panel:
    shares = np.linspace(0.01, 0.99, 50)
    normal = [NormalDist().inv_cdf(share) for share in shares]
    marks = [line([-9, 9], [-9, 9], colors.SOFT, 1.2, dashed=True)]
    for loss, drawn in draws.items():
        if drawn.converged.any():
            found = np.quantile(drawn.coef[drawn.converged, 1] - slope, shares) / np.sqrt(theory[loss][1, 1])
            marks.append(points(normal, found, colors.BY_LOSS[loss], _SYMBOLS[loss], 3))
    return chart(t, "statistics.quantiles", (-2.6, 2.6, -3, 4.5), marks=marks, legend=_DOTS)


def contamination(t: Text, held_out: HeldOut) -> list[Panel]:
    features, labels = held_out.example
    x = np.linspace(-3.5, 6.5, 120)
    curves = {loss: (x, class_one(coef[0] + coef[1] * x).s) for loss, coef in held_out.example_fits.items()}
    marks = [*class_marks(features[0], 1.0 * labels, labels.astype(int)), *_lines(curves)]
    classes = class_chips([t("data.class", name=name) for name in (0, 1)])
    calibration = [line([0, 1], [0, 1], colors.SOFT, 1.2, dashed=True), *_lines(held_out.calibration)]
    return [
        chart(t, "statistics.training", (-3.5, 6.5, -0.1, 1.1), marks=marks, legend=[*classes, *_LINES]),
        chart(t, "statistics.calibration", (0, 1, 0, 1), marks=calibration, legend=_LINES),
    ]
