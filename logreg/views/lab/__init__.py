"""The Lab: the data, and both losses side by side."""

from dataclasses import replace

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.charts import chart, span
from logreg.figures.data import Names, class_chips, data_panel, model_mark, names_of
from logreg.figures.panel import Panel, chip, label, trail
from logreg.model.loss_properties import convex_blend_limit
from logreg.views import nodes as ui
from logreg.views.lab import tables
from logreg.views.lab.controls import sidebar
from logreg.views.lab.maps import map_panels
from logreg.views.lab.names import short_name
from logreg.views.lab.race import Standing, standing_of
from logreg.views.lab.verdict import headline
from logreg.views.visit import Visit


def lab(visit: Visit) -> ui.View:
    t, scene = visit.t, visit.scene
    standing = standing_of(visit)
    study = standing.study
    names = names_of(t, scene.data, study)
    last = max((side.trace.steps for side in standing.sides), default=0)
    followed = study.model.mode == "learned" and scene.display.map != "basins"
    views = ui.row("views", "line", *_view_controls(visit, study))
    maps = ui.row("map_side", "stack", ui.row("maps", "two", *map_panels(visit, standing)), views)
    tools = ui.brush_tools(visit, "data", class_chips(names.classes), clearable=len(study.y) > 0)
    brush = ui.text("no_brush", t("lab.no_brush")) if study.dataset.large else tools
    return ui.View(
        [
            ui.row("lead", "lead", *headline(visit, standing)),
            ui.row(
                "panels", "third", ui.row("data_side", "stack", _data(visit, standing, names), brush), maps
            ),
            blend_slider(visit, "display.blend", study.model.link),
            ui.player(visit, "display.playback", last, followed),
            ui.row("readouts", "third low", _progress(visit, standing, last), tables.numbers(t, standing)),
            *tables.estimates(t, standing, names),
            ui.markdown("more", t("lab.more")),
        ],
        sidebar(visit, study),
    )


def blend_slider(visit: Visit, path: str, link: str) -> ui.Node:
    limit = convex_blend_limit(link)
    tick = {
        "at": limit,
        "text": visit.t("lab.convex_limit", limit="½" if link == "logit" else np.floor(100 * limit) / 100),
    }
    ends = [ui.tinted("MLE", colors.MLE), ui.tinted("OLS", colors.OLS)]
    return ui.slider(visit, path, main=True, ends=ends, tick=tick)


def _view_controls(visit: Visit, study: Study) -> list[ui.Node]:
    controls: list[ui.Node] = [ui.choice(visit, "display.map", buttons=True)]
    if study.model.mode == "learned":
        controls.append(ui.choice(visit, "display.across"))
    return controls


def _data(visit: Visit, standing: Standing, names: Names) -> Panel:
    study, t = standing.study, visit.t
    automatic: Window = visit.steady("frame", visit.dragging == "data", lambda: study.dataset.window)
    window = visit.scene.display.data_zoom or automatic
    marks, legend = [], []
    for side in standing.sides:
        dashed = side.key == "ols"  # so that the two differ without colour, and both show when they agree
        marks.append(model_mark(study, side.trace.beta, window, colors.BY_LOSS[side.key], dashed))
        legend.append(
            chip(short_name(visit.t, side), colors.BY_LOSS[side.key], "dashes" if dashed else "line")
        )
    if standing.race and (firth := standing.race.firth) is not None:
        marks.append(model_mark(study, firth, window, colors.INK))
        legend.append(chip(t("lab.firth"), colors.INK, "line"))
    brush = {"key": "data", "flat": study.features == 1, "classes": class_chips(names.classes)}
    panel = data_panel(
        t,
        study,
        names,
        window,
        marks,
        legend,
        predicting=standing.sides[1].trace.beta if standing.sides else None,
    )
    return replace(
        panel,
        message="" if len(study.y) else t("lab.draw_here"),
        hint="" if study.dataset.large or study.dataset.points.dropped else t("lab.draw_here"),
        brush=None if study.dataset.large else brush,
        zoom={"key": "display.data_zoom", "value": window},
    )


def _progress(visit: Visit, standing: Standing, last: int) -> Panel:
    marks = [
        trail(np.arange(len(side.trace.brier)), side.trace.brier, colors.BY_LOSS[side.key], side.key == "ols")
        for side in standing.sides
    ]
    right = 1.03 * (max(last, 1) if last < 20 else -(-last // 50) * 50)
    top = np.ceil(5 * span([0], *(side.trace.brier for side in standing.sides))[1]) / 5
    window = visit.steady("progress", visit.dragging and standing.sides, lambda: (0, right, 0, top))
    for side, share in zip(standing.sides, (0.45, 0.75), strict=False):
        marks.append(
            label(share * window[1], 0.85 * window[3], short_name(visit.t, side), colors.BY_LOSS[side.key])
        )
    message = "" if standing.sides else visit.t("lab.nothing_to_fit")
    return chart(visit.t, "lab.progress", window, marks=marks, axes={"yaxis": {"nticks": 4}}, message=message)
