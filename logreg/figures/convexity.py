"""Charts of one point's loss, of a chord, and of the bend at a probe."""

from dataclasses import replace

import numpy as np

from logreg.experiments.convexity import Chord, Probe, bends_down
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.charts import boxes, chart, curve, dot, level, loss_chips, span, upright
from logreg.figures.data import Names, data_panel, model_mark, places
from logreg.figures.numbers import percent
from logreg.figures.panel import Json, Panel, chip, label, line, points
from logreg.model.landscape import Definiteness
from logreg.model.links import class_one
from logreg.model.losses import AnyLoss, loss_named
from logreg.numerics.checks import Array
from logreg.text import Text

_MARGINS = np.linspace(-6, 6, 481)
_RANGES = {"value": (-0.1, 2.5), "slope": (-1.05, 0.1), "bend": (-0.09, 0.27)}


def blend_color(blend: float) -> str:
    return {0.0: colors.MLE, 1.0: colors.OLS}.get(blend, colors.INK)


def blend_name(t: Text, blend: float) -> str:
    return {0.0: "MLE", 1.0: "OLS"}.get(blend) or t("convexity.blend_name", blend=f"{blend:.2f}")


def _term(part: str, loss: AnyLoss, margins: Array) -> Array:
    """The loss, or a derivative of it in the margin."""
    terms, outcome = loss_named(loss), class_one(margins)
    if part == "slope":
        return -terms.slope(outcome)
    return terms.value(outcome) if part == "value" else terms.curvature(outcome)


def point_panel(t: Text, part: str, blend: float, margin: float | None, band_of: float | None) -> Panel:
    """MLE and OLS are always drawn, as the captions are about them. A blend between them is a third curve.

    The band marks where the blend `band_of` bends down.
    """
    window = (-6, 6, *_RANGES[part])
    drawn: dict[AnyLoss, str] = {"mle": colors.MLE, "ols": colors.OLS}
    marks, legend = [level(0, window)], loss_chips()
    if 0 < blend < 1:
        drawn[blend] = blend_color(blend)
        legend.append(chip(blend_name(t, blend), drawn[blend], "line"))
    if band_of is not None and (down := _MARGINS[bends_down(band_of, _MARGINS)]).size:
        marks.insert(0, boxes(down[0], down[-1], *window[2:], colors.DOWNWARD, 0.12))
        legend.append(chip(t("convexity.band", name=blend_name(t, band_of)), colors.DOWNWARD))
    curves = [
        curve(_MARGINS, _term(part, loss, _MARGINS), drawn[loss], dashed=loss == "ols") for loss in drawn
    ]
    if margin is not None:
        marks.append(upright(margin, window))
        for loss, color in drawn.items():
            marks += dot(margin, _term(part, loss, np.array(margin)).item(), window, color)
    return chart(t, f"convexity.{part}", window, curves, marks, legend=legend)


def chord_panel(t: Text, along: Chord, blend: float) -> Panel:
    there_and_back = np.r_[along.share, along.share[::-1]]
    marks = [
        line(
            there_and_back,
            np.r_[np.maximum(along.loss, along.straight), along.straight[::-1]],
            colors.DOWNWARD,
            fill=0.35,
        ),
        line(along.share, along.straight, colors.INK, 2, dashed=True),
        line(along.share, along.loss, blend_color(blend), 3),
        points([0, 1], along.loss[[0, -1]], colors.INK, "ring", 6),
        label(0, along.loss[0], "A"),
        label(1, along.loss[-1], "B"),
    ]
    legend = [chip(t("convexity.above_chord"), colors.DOWNWARD)]
    window = (-0.04, 1.04, *span(along.loss, pad=0.15))
    axes = {"xaxis": {"tickvals": [0, 1], "ticktext": ["A", "B"]}}
    return chart(t, "convexity.chord", window, marks=marks, axes=axes, legend=legend)


def probe_arms(local: Probe, here: Array, length: float) -> list[Json]:
    """The directions of the least and the most bend. One that bends down is thick."""
    arms = []
    for value, vector in zip(local.eigenvalues, local.eigenvectors.T, strict=True):
        x, y = (here + np.outer([-length, length], vector)).T
        down = value < 0 and local.kind != Definiteness.FLAT
        arms.append(line(x, y, colors.INK, 5 if down else 1.5))
    return arms


def culprits_panel(t: Text, study: Study, names: Names, blend: float, beta: Array, local: Probe) -> Panel:
    """The model at the probe, with a ring on each point that bends the loss down."""
    (x, y), window = places(study), study.dataset.window
    down = bends_down(blend, study.scores(beta) * (2 * study.shown_y - 1))
    marks = [
        points(x[down], y[down], colors.DOWNWARD, "ring", 6.5 if len(x) < 300 else 3.5),
        model_mark(study, beta, window, colors.INK),
    ]
    legend = [chip(t("convexity.culprits", share=percent(local.culprits)), colors.DOWNWARD, "ring")]
    return replace(
        data_panel(t, study, names, window, marks, legend, predicting=beta), title=t("convexity.at_probe")
    )
