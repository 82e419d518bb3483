"""Charts of the students, of the chances that a curve gives them, and of bells around a line."""

from collections.abc import Sequence

import numpy as np

from logreg.experiments import likelihood as story
from logreg.experiments.likelihood import TEN, Curve, Students, Valleys
from logreg.figures import colors
from logreg.figures.charts import (
    boxes,
    chart,
    dot,
    impossible_bands,
    loss_line,
    percent_ticks,
    span,
    stalks,
    upright,
)
from logreg.figures.data import class_chips, class_marks
from logreg.figures.panel import Json, Panel, chip, handle, label, line, points
from logreg.numerics.checks import Array
from logreg.text import Text

_HOURS = np.linspace(0, 10, 201)
_WINDOW = (0, 10, -0.08, 1.08)


def _students(t: Text, key: str, students: Students, window: Sequence[float], marks: list[Json]) -> Panel:
    dots = class_marks(students.hours, students.passed, students.passed, np.full(len(students.hours), 6))
    legend = class_chips([t("likelihood.failed"), t("likelihood.passed")])
    axes = {"yaxis": percent_ticks()}
    return chart(t, f"likelihood.{key}", window, marks=[*marks, *dots], axes=axes, legend=legend)


def straight_panel(t: Text, hours: float) -> Panel:
    window, ends = (0, 12, -0.3, 1.55), np.array([0, 12])
    chance = float(story.straight_chance(hours))
    marks = [
        *impossible_bands(t, window),
        upright(hours, window),
        line(ends, story.straight_chance(ends), colors.OLS, 3),
        *dot(hours, chance, window, colors.INK),
        label(hours, chance, f"{chance:.0%}".replace("-", "−")),
    ]
    return _students(t, "straight", TEN, window, marks)


def curve_panel(t: Text, curve: Curve, with_bars: bool) -> Panel:
    marks = [line(_HOURS, story.sigmoid_chance(_HOURS, curve.middle, curve.slope), colors.INK, 3)]
    if with_bars:
        # The chance of a pass lies below the curve, and that of a fail above it.
        on_curve = story.sigmoid_chance(TEN.hours, curve.middle, curve.slope)
        marks = [*_bars(TEN.hours, 0.16, 1 - TEN.passed, on_curve), *marks]
    name, prompt = t("likelihood.middle"), "" if with_bars else t("likelihood.drag_middle")
    marks.append(handle("likelihood.middle", [curve.middle], name, (0, 0), (0, 0.5), (1, 0), False, prompt))
    return _students(t, "judged" if with_bars else "by_hand", TEN, _WINDOW, marks)


def _bars(x: Array, half_width: float, base: Array, tip: Array) -> list[Json]:
    """One bar for each of the ten students, in the colour of what happened to them."""
    bars = []
    for result in (0, 1):
        own = TEN.passed == result
        left, right = x[own] - half_width, x[own] + half_width
        bars.append(boxes(left, right, base[own], tip[own], colors.CLASSES[result], 0.5))
    return bars


def bars_panel(t: Text, key: str, heights: Array, top: float, ticks: Json) -> Panel:
    order = np.arange(len(heights))
    axes = {
        "xaxis": {"tickvals": order.tolist(), "ticktext": [f"{h:g}" for h in TEN.hours], "showgrid": False}
    }
    marks = _bars(order, 0.38, np.zeros(len(heights)), heights)
    window = (-0.6, len(heights) - 0.4, 0, top)
    return chart(t, f"likelihood.{key}", window, marks=marks, axes=axes | {"yaxis": ticks})


def cost_panels(t: Text, curve: Curve) -> list[Panel]:
    """What any chance costs, and each student's cost. Their common scale grows in steps, to hold them all."""
    top = 5 * (curve.costs.max() // 5 + 1)
    costs = top * np.linspace(0, 1, 120) ** 2  # closer together where the curve turns
    marks = [line(np.exp(-costs), costs, colors.MLE, 3)]
    marks += class_marks(curve.chances, curve.costs, TEN.passed, np.full(len(curve.costs), 6))
    window, axes = (-0.03, 1.03, -0.04 * top, top), {"xaxis": percent_ticks()}
    return [
        chart(t, "likelihood.cost", window, marks=marks, axes=axes),
        bars_panel(t, "costs", curve.costs, top, {}),
    ]


def untidy_panel(t: Text, slope: float) -> Panel:
    sigmoid = line(_HOURS, story.sigmoid_chance(_HOURS, story.MIDDLE, slope), colors.INK, 3)
    return _students(t, "untidy", story.UNTIDY, _WINDOW, [sigmoid])


def valley_panel(t: Text, loss: str, found: Valleys, slope: float) -> Panel:
    color, lowest = colors.BY_LOSS[loss], found.values.min()
    # The view is of the valleys: a curve that slopes the wrong way has a loss far above them.
    window = (-1, 6, *span([lowest], found.values[story.SLOPES >= 0], pad=0.15))
    marks = [upright(slope, window), line(story.SLOPES, found.values, color, 3)]
    for rank, bottom in enumerate(found.bottoms):
        x, y = story.SLOPES[bottom], found.values[bottom]
        name = t("likelihood.false_valley" if rank else "likelihood.best_valley")
        marks += [points(x, y, colors.INK, "cross"), label(x, y, name)]
    marks += dot(slope, found.here, window, color)
    return chart(t, f"likelihood.valley_{loss}", window, marks=marks, color=color)


def bells_panel(t: Text, slope: float) -> Panel:
    width, offsets = 2.8, np.linspace(-3.2, 3.2, 65)  # a density is drawn `width` times as many hours wide
    hours, centres = story.MARK_HOURS, story.line_at(story.MARK_HOURS, slope)
    marks = []
    for x, centre in zip(hours, centres, strict=True):
        outline = x + width * story.bell(offsets), centre + offsets
        marks += [line(*outline, colors.RULE, fill=0.3), line(*outline, colors.SOFT, 1)]
    heights = width * story.bell(story.MARKS - centres)
    ends = np.array([0, 10.6])
    marks += [
        line(ends, story.line_at(ends, slope), colors.INK, 2),
        stalks(hours, centres, hours, story.MARKS, colors.OLS, 3),
        stalks(hours, story.MARKS, hours + heights, story.MARKS, colors.MLE, 4),
        points(hours, story.MARKS, colors.INK, size=4.5, opacity=1),
    ]
    legend = [
        chip(t("likelihood.height"), colors.MLE, "line"),
        chip(t("likelihood.miss"), colors.OLS, "line"),
    ]
    return chart(t, "likelihood.bells", (*ends, -0.5, 10.5), marks=marks, legend=legend)


def coincide_panel(t: Text, slope: float) -> Panel:
    losses, here = story.line_losses(story.LINE_SLOPES), story.line_losses(slope)
    window = (-0.5, 2, *span([0], losses["mle"]))
    marks, legend = [upright(slope, window)], []
    for loss, color in colors.BY_LOSS.items():
        lowest = losses[loss].argmin()
        marks += [
            loss_line(loss, story.LINE_SLOPES, losses[loss]),
            points(story.LINE_SLOPES[lowest], losses[loss][lowest], colors.INK, "cross"),
            points(slope, here[loss], color, size=7, opacity=1),
        ]
        legend.append(chip(t(f"likelihood.line_{loss}"), color, "dashes" if loss == "ols" else "line"))
    return chart(t, "likelihood.coincide", window, marks=marks, legend=legend)
