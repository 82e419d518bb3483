"""Charts of curved boundaries, of the bend of both losses, and of overfitting."""

from dataclasses import replace

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.curves import Curve, Degrees, Ending, Lift, Walk
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.charts import chart, downward_band, loss_chips, loss_line, span, upright
from logreg.figures.data import Names, class_marks, data_panel, two_class_chips
from logreg.figures.panel import Panel, aspect_of, chip, label, line, points
from logreg.figures.prediction import prediction_field
from logreg.text import Text

_CLOUDS: Window = (-3.6, 3.6, -2.8, 2.8)


def lift_panels(t: Text, lift: Lift) -> list[Panel]:
    views = {"lifted": (lift.straight, lift.height), "plane": (lift.bent, lift.X[:, 1])}
    return [
        chart(
            t,
            f"curves.{key}",
            _CLOUDS,
            marks=class_marks(lift.X[:, 0], height, lift.y),
            ground=[prediction_field(curve.scores, _CLOUDS, colors.MLE)],
            aspect=aspect_of(_CLOUDS),
            legend=two_class_chips(t),
        )
        for key, (curve, height) in views.items()
    ]


def curve_panel(
    t: Text, study: Study, names: Names, window: Window, curve: Curve | None, color: str
) -> Panel:
    panel = replace(data_panel(t, study, names, window), color=color)
    if not curve:
        return panel
    return replace(panel, ground=[prediction_field(curve.scores, window, color, study.dataset.units)])


def walk_panels(t: Text, walk: Walk) -> list[Panel]:
    ends, at_zero = walk.distance[[0, -1]], np.abs(walk.distance).argmin()
    window = (*ends, *span([0], *walk.min_eigenvalue.values(), pad=0.12))
    bends = [loss_line(loss, walk.distance, lowest) for loss, lowest in walk.min_eigenvalue.items()]
    losses = [loss_line(loss, walk.distance, value / value[at_zero]) for loss, value in walk.value.items()]
    frame = (*ends, 0, 4)
    if walk.mle < ends[1]:
        losses += [upright(walk.mle, frame), label(walk.mle, 2, t("curves.best"), colors.SOFT)]
    return [
        chart(t, "curves.walk", frame, marks=losses, legend=loss_chips()),
        chart(t, "curves.bend", window, marks=[*downward_band(t, window), *bends], legend=loss_chips()),
    ]


def degrees_panel(t: Text, by_degree: Degrees, degree: int, fresh: bool) -> Panel:
    degrees, seen = (
        np.arange(len(by_degree.fits)) + 1,
        np.array([fitted.accuracy for fitted in by_degree.fits]),
    )
    lowest = np.floor(10 * min(seen.min(), by_degree.unseen.min()) - 0.2) / 10
    window = (0.7, len(degrees) + 0.3, lowest, 1 + 0.06 * (1 - lowest))
    separated = np.array([fitted.ending == Ending.SEPARATED for fitted in by_degree.fits])
    marks = [upright(degree, window), points(degrees[separated], seen[separated], colors.INK, "ring", 9)]
    for accuracy, color in ((seen, colors.SOFT), (by_degree.unseen, colors.MLE)):
        marks.append(line(degrees, accuracy, color, 3, dashed=color == colors.SOFT))
        marks.append(points(degrees, accuracy, color, size=np.where(degrees == degree, 6.5, 4), opacity=1))
    legend = [
        chip(t("curves.own_points"), colors.SOFT, "dashes"),
        chip(
            t("curves.fresh_points" if fresh else "curves.held_points", count=by_degree.count),
            colors.MLE,
            "line",
        ),
    ]
    axes = {"xaxis": {"tickvals": degrees.tolist()}, "yaxis": {"tickformat": ".0%"}}
    return chart(t, "curves.ladder", window, marks=marks, axes=axes, legend=legend)
