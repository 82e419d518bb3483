"""Charts of the race from a wrong start, and of how hard each point pulls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.runs import Trace
from logreg.experiments.speed import PATIENCE, WRONGNESS
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.charts import (
    chart,
    curve,
    level,
    log_ticks,
    loss_chips,
    loss_line,
    percent_ticks,
    upright,
)
from logreg.figures.data import Names, data_panel, mistake_chip, mistake_rings, model_mark
from logreg.figures.maps import edge_marks
from logreg.figures.panel import Json, Panel, label, line, points, trail
from logreg.model.links import class_one
from logreg.model.losses import loss_named
from logreg.numerics.checks import Array
from logreg.text import Text

_MARGINS = np.linspace(-12, 8, 201)


def runner_panel(t: Text, study: Study, names: Names, loss: str, beta: Array) -> Panel:
    """The classifier at each step of a run."""
    color, window = colors.BY_LOSS[loss], study.dataset.window
    marks = [mistake_rings(study, beta), model_mark(study, beta, window, color)]
    panel = data_panel(t, study, names, window, marks, [mistake_chip(t)], predicting=beta)
    return replace(panel, key=loss, title=t(f"speed.runner.{loss}"), note=t("speed.runner.note"), color=color)


def progress_panel(t: Text, traces: dict[str, Trace]) -> Panel:
    """The steps are on a log scale, or the quicker run would be a sliver at the left edge."""
    last = max([10, *(trace.steps for trace in traces.values())])
    marks = [
        trail(np.log1p(np.arange(trace.steps + 1)), trace.accuracy, colors.BY_LOSS[loss], loss == "ols")
        for loss, trace in traces.items()
    ]
    window, ticks = (-0.15, np.log1p(last) + 0.2, 0, 1.02), [0, 10, 100, 1000]
    steps = {"tickvals": np.log1p(ticks).tolist(), "ticktext": list(map(str, ticks))}
    axes = {"xaxis": steps, "yaxis": percent_ticks()}
    return chart(t, "speed.progress", window, marks=marks, axes=axes, legend=loss_chips())


def steps_panel(t: Text, steps: dict[str, Array], wrongness: float, summarised: bool) -> Panel:
    top = np.log10(PATIENCE)
    window = (0, 16, 0, np.log10(2 * PATIENCE))
    marks = [upright(wrongness, window), level(top, window), label(0, top, t("speed.gave_up"), colors.SOFT)]
    for loss, counts in steps.items():
        height, color = np.log10(counts.clip(1, PATIENCE)), colors.BY_LOSS[loss]
        marks += [
            loss_line(loss, WRONGNESS, height),
            points(wrongness, np.interp(wrongness, WRONGNESS, height), color, size=6),
        ]
    axes = {"yaxis": log_ticks([1, 10, 100, 1000])}
    panel = chart(t, "speed.steps", window, marks=marks, axes=axes, legend=loss_chips())
    return replace(panel, note=t("speed.summarised")) if summarised else panel


def pull_panel(t: Text, losses: Sequence[str], margins: Array) -> Panel:
    """Each loss's pull against the margin, with a dot at each of `margins`."""
    curves: list[Json] = []
    window = (-12, 8, -0.05, 1.05)
    marks = [upright(0, window)]
    for loss in losses:
        pull, color = loss_named(loss).slope, colors.BY_LOSS[loss]
        curves.append(curve(_MARGINS, pull(class_one(_MARGINS)), color, 2.5, dashed=loss == "ols"))
        marks.append(points(margins, pull(class_one(margins)), color, size=3.5, opacity=0.6))
    return chart(t, "speed.pull", window, curves, marks, legend=loss_chips()[: len(losses)])


def pulling_points_panel(t: Text, study: Study, names: Names, loss: str, start: Array) -> Panel:
    """The data, with each point as large as its pull against the most that this loss allows."""
    pull, color, window = loss_named(loss).slope, colors.BY_LOSS[loss], study.dataset.window
    shares = pull(class_one(shown_margins(study, start))) / pull(class_one(_MARGINS)).max()
    size = (1.2 + 5 * np.sqrt(shares)) * (1 if len(shares) < 300 else 0.6)
    panel = data_panel(
        t, study, names, window, [model_mark(study, start, window, color)], size=size, predicting=start
    )
    title = t("speed.pulls", name=loss.upper())
    return replace(panel, key=f"pulls_{loss}", title=title, note=t("speed.sizes"), color=color)


def shown_margins(study: Study, beta: Array) -> Array:
    return study.scores(beta) * (2 * study.shown_y - 1)


def jumps(t: Text, beta: Array, window: Window) -> list[Json]:
    """A whole path on a map. A `trail` would follow the page's player, which belongs to the race."""
    x, y = beta.T
    end = edge_marks(t, window, x[-1], y[-1], t("speed.end")) or [
        points(x[-1], y[-1], colors.OLS, size=6, opacity=1),
        label(x[-1], y[-1], t("speed.end"), colors.OLS),
    ]
    return [line(x, y, colors.OLS, 2.5), points(x, y, colors.OLS, size=3), *end]
