"""Charts of a chord, and of one point's loss."""

import numpy as np

from logreg.experiments.convexity import Chord, bends_down
from logreg.figures import colors
from logreg.figures.charts import chart, curve, level, span, upright
from logreg.figures.panel import Panel, chip, label, line, points
from logreg.model.links import class_one
from logreg.model.losses import loss_named
from logreg.scene.lessons import Convexity
from logreg.text import Text


def chord_panel(t: Text, along: Chord) -> Panel:
    outline = (
        np.r_[along.share, along.share[::-1]],
        np.r_[np.maximum(along.loss, along.straight), along.straight[::-1]],
    )
    marks = [
        line(*outline, colors.SADDLE, fill=0.5),
        line(along.share, along.straight, colors.INK, 2, dashed=True),
    ]
    marks += [label(0, along.loss[0], "A"), label(1, along.loss[-1], "B")]
    curves = [curve(along.share, along.loss, colors.OLS)]
    legend = [chip(t("convexity.above_chord"), colors.SADDLE)]
    return chart(t, "convexity.chord", (0, 1, *span(along.loss)), curves, marks, legend=legend)


def one_point(t: Text, settings: Convexity) -> list[Panel]:
    panels = []
    margins = np.append(np.linspace(-6, 6, 241), settings.margin)
    outcome, down = class_one(margins), margins[bends_down(settings.blend, margins)]
    name = "OLS" if settings.blend == 1 else t("lab.blend")
    for key, term, sign, ends in (
        ("value", "value", 1, (-0.1, 2.5)),
        ("slope", "pull", -1, (-1.05, 0.1)),
        ("bend", "curvature", 1, (-0.09, 0.27)),
    ):
        window = (-6, 6, *ends)
        marks, curves = [level(0, window), upright(-np.log(2), window)], []
        if down.size:
            marks.insert(
                0,
                line(np.repeat([down.min(), down.max()], 2), [*ends, *ends[::-1]], colors.SADDLE, fill=0.22),
            )
        for loss, color, dashed in (("mle", colors.MLE, False), (settings.blend, colors.OLS, True)):
            values = sign * getattr(loss_named(loss), term)(outcome)
            curves.append(curve(margins[:-1], values[:-1], color, dashed=dashed))
            marks.append(points(margins[-1], values[-1], color, size=6, opacity=1))
        marks.append(label(-np.log(2), ends[1], "s = 1/3", colors.SOFT))
        legend = [chip("MLE", colors.MLE, "line"), chip(name, colors.OLS, "dashes")]
        panels.append(chart(t, f"convexity.{key}", window, curves, marks, legend=legend))
    return panels
