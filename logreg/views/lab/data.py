"""The Lab's data chart: the points, both boundaries, and one run's prediction."""

from dataclasses import replace

import numpy as np

from logreg.data.dataset import Dataset, Window
from logreg.experiments.pulls import pulls_at
from logreg.experiments.race import Side
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.data import (
    Names,
    class_chips,
    data_panel,
    mistake_chip,
    mistake_rings,
    model_mark,
    places,
)
from logreg.figures.numbers import percent, plain
from logreg.figures.panel import Json, Panel, chip
from logreg.views import nodes as ui
from logreg.views.lab.names import short_name
from logreg.views.lab.race import Standing
from logreg.views.visit import Visit


def data_chart(visit: Visit, standing: Standing, names: Names) -> Panel:
    t, study = visit.t, standing.study
    window = visit.scene.display.data_zoom or _automatic_window(visit, study)
    brush = {"key": "data", "flat": study.features == 1, "classes": class_chips(names.classes)}
    return replace(
        _with_runs(visit, standing, names, window) if standing.sides else data_panel(t, study, names, window),
        message="" if len(study.y) else t("lab.draw_here"),
        hint="" if _has_long_note(study.dataset) else t("lab.draw_here"),
        brush=None if study.dataset.large else brush,
        zoom={"key": "display.data_zoom", "value": window},
    )


def _has_long_note(dataset: Dataset) -> bool:
    """The note has one line, and what it says of the data comes before the invitation to draw."""
    return (
        dataset.large
        or dataset.edits_measurements
        or dataset.points.dropped > 0
        or dataset.repeats is not None
    )


def _automatic_window(visit: Visit, study: Study) -> Window:
    """During a stroke it stays put in the reader's units, although erasing changes the standardisation."""
    dataset = study.dataset
    window, then = visit.steady("frame", visit.dragging == "data", lambda: (dataset.window, dataset.units))
    now, corners = dataset.units, np.reshape(window, (2, 2)).T
    return tuple((corners * (then.scale / now.scale) + (then.centre - now.centre) / now.scale).T.ravel())


def _with_runs(visit: Visit, standing: Standing, names: Names, window: Window) -> Panel:
    t, study, on_left = visit.t, standing.study, visit.scene.display.predicts_left
    shown, other = standing.sides if on_left else standing.sides[::-1]
    marks, legend = [mistake_rings(study, shown.trace.beta)], [mistake_chip(t)]
    for side, dashed in zip(standing.sides, (False, True), strict=True):  # both show where they agree
        color = colors.BY_LOSS[side.key]
        marks.append(model_mark(study, side.trace.beta, window, color, dashed))
        legend.append(chip(short_name(t, side), color, "dashes" if dashed else "line"))
    if standing.race and (firth := standing.race.firth) is not None:
        marks.append(model_mark(study, firth, window, colors.INK))
        legend.append(chip(t("lab.firth"), colors.INK, "line"))
    switch = ui.button(visit, "lab.switch", {"display.predicts_left": not on_left})
    return replace(
        data_panel(t, study, names, window, marks, legend, predicting=shown.trace.beta),
        title=t("lab.predicted_by", name=short_name(t, shown)),
        color=colors.BY_LOSS[shown.key],
        pointed_title=t("lab.pointed"),
        tips=_tips(visit, standing, shown) if standing.race and not visit.dragging else None,
        tools=[switch | {"label": t("lab.switch", name=short_name(t, other))}],
    )


def _tips(visit: Visit, standing: Standing, shown: Side) -> Json:
    """Both losses judge the same prediction, so that only the loss differs between the rows."""
    t, study, step = visit.t, standing.study, min(visit.scene.display.playback.step, shown.trace.steps)
    found = pulls_at(study, shown.trace.at(step), [side.loss for side in standing.sides])
    rows = [
        {
            "name": short_name(t, side),
            "color": colors.BY_LOSS[side.key],
            "columns": [[plain(value) for value in column.tolist()] for column in (cost, pull)],
        }
        for side, cost, pull in zip(standing.sides, found.cost, found.pull, strict=True)
    ]
    x, y = places(study)
    words = {"lead": t("lab.tip.lead"), "head": [t("lab.tip.cost"), t("lab.tip.pull")]}
    chances = [percent(chance) for chance in found.chance.tolist()]
    return words | {"x": x, "y": y, "step": step, "last": shown.trace.steps, "chances": chances, "rows": rows}
