"""Charts of curved boundaries, of the bend of both losses, and of overfitting."""

from dataclasses import replace

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.curves import Curve, Ending, Ladder, Lift, Walk
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.charts import boxes, chart, level, loss_chips, span, upright
from logreg.figures.data import Names, class_chips, class_marks, data_panel
from logreg.figures.panel import Json, Panel, aspect_of, chip, label, line, points
from logreg.figures.prediction import prediction_field
from logreg.numerics.checks import Array
from logreg.text import Text

_CLOUDS: Window = (-3.6, 3.6, -2.8, 2.8)


def lift_panels(t: Text, lift: Lift) -> list[Panel]:
    legend = class_chips([t("data.class", name=number) for number in (0, 1)])
    views = {"lifted": (lift.straight, lift.height), "plane": (lift.bent, lift.X[:, 1])}
    return [
        chart(
            t,
            f"curves.{key}",
            _CLOUDS,
            marks=class_marks(lift.X[:, 0], height, lift.y),
            ground=[prediction_field(curve.scores, _CLOUDS, colors.MLE)],
            aspect=aspect_of(_CLOUDS),
            legend=legend,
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
    def lines(heights: dict[str, Array]) -> list[Json]:
        return [
            line(walk.distance, heights[loss], color, 3, loss == "ols")
            for loss, color in colors.BY_LOSS.items()
        ]

    ends, at_zero = walk.distance[[0, -1]], np.abs(walk.distance).argmin()
    relative = {loss: value / value[at_zero] for loss, value in walk.value.items()}
    window = (*ends, *span([0], *walk.min_eigenvalue.values(), pad=0.12))
    down = [
        boxes(ends[0], ends[1], window[2], 0, colors.DOWNWARD, 0.1),
        level(0, window),
        label(ends[1], window[2] / 2, t("lesson.bends_down"), colors.DOWNWARD),
    ]
    losses, frame = lines(relative), (*ends, 0, 4)
    if walk.mle < ends[1]:
        losses += [upright(walk.mle, frame), label(walk.mle, 2, t("curves.best"), colors.SOFT)]
    return [
        chart(t, "curves.walk", frame, marks=losses, legend=loss_chips()),
        chart(t, "curves.bend", window, marks=[*down, *lines(walk.min_eigenvalue)], legend=loss_chips()),
    ]


def ladder_panel(t: Text, ladder: Ladder, degree: int, fresh: bool) -> Panel:
    degrees, seen = np.arange(len(ladder.fits)) + 1, np.array([fitted.accuracy for fitted in ladder.fits])
    lowest = np.floor(10 * min(seen.min(), ladder.unseen.min()) - 0.2) / 10
    window = (0.7, len(degrees) + 0.3, lowest, 1 + 0.06 * (1 - lowest))
    separated = np.array([fitted.ending == Ending.SEPARATED for fitted in ladder.fits])
    marks = [upright(degree, window), points(degrees[separated], seen[separated], colors.INK, "ring", 9)]
    for accuracy, color in ((seen, colors.SOFT), (ladder.unseen, colors.MLE)):
        marks.append(line(degrees, accuracy, color, 3, dashed=color == colors.SOFT))
        marks.append(points(degrees, accuracy, color, size=np.where(degrees == degree, 6.5, 4), opacity=1))
    legend = [
        chip(t("curves.own_points"), colors.SOFT, "dashes"),
        chip(
            t("curves.fresh_points" if fresh else "curves.held_points", count=ladder.count),
            colors.MLE,
            "line",
        ),
    ]
    axes = {"xaxis": {"tickvals": degrees.tolist()}, "yaxis": {"tickformat": ".0%"}}
    return chart(t, "curves.ladder", window, marks=marks, axes=axes, legend=legend)
