"""The Lab's two maps."""

from dataclasses import replace

import numpy as np

from logreg.experiments.framing import level_of, window_of
from logreg.experiments.race import Side
from logreg.experiments.slices import Plane, slice_map
from logreg.figures import colors
from logreg.figures import maps as figures
from logreg.figures.panel import Panel, handle, label, points, trail
from logreg.scene.lab import Display
from logreg.views.lab.names import qualified, title_of
from logreg.views.lab.race import Standing
from logreg.views.map_panel import map_panel, minimum_marks, sized
from logreg.views.visit import Visit


def map_panels(visit: Visit, standing: Standing) -> list[Panel]:
    t, display, study = visit.t, visit.scene.display, standing.study
    axes = tuple(study.axes(display.across))
    window = display.map_zoom or visit.steady(
        "window", visit.dragging, lambda: window_of(study, standing.sides, visit.scene.run, axes)
    )
    plane = Plane(axes, window, 2)
    if not standing.sides:
        ground, message = figures.map_figure(t, plane), t("lab.nothing_to_fit")
        return [
            Panel(key, t(f"lab.{key}"), message, ground, color=color, message=message)
            for key, color in colors.BY_LOSS.items()
        ]
    return [_panel(visit, standing, side, plane) for side in standing.sides]


def _panel(visit: Visit, standing: Standing, side: Side, plane: Plane) -> Panel:
    t, display, study = visit.t, visit.scene.display, standing.study
    step = 0 if display.map == "basins" else display.playback.step  # basins are a map of starts
    level = level_of(study, standing.sides, side, plane, step)
    plane = replace(plane, level=round(level, 1) if visit.dragging == "display.playback" else level)
    panel = (_surface if display.map == "surface" else _flat_map)(visit, standing, side, plane)
    title = title_of(t, side.loss)
    return replace(
        panel, key=side.key, title=qualified(t, study.model, title), color=colors.BY_LOSS[side.key]
    )


def _flat_map(visit: Visit, standing: Standing, side: Side, plane: Plane) -> Panel:
    t, scene, study, race = visit.t, visit.scene, standing.study, standing.race
    plane, panel = visit.steady(  # a drag of the start recomputes the paths alone
        f"ground {side.key}",
        visit.dragging == "run.start",
        lambda: (plane, map_panel(visit, study, side.loss, plane, scene.display.map, side.minima, scene.run)),
    )
    axes = list(plane.axes)
    marks = [trail(side.trace.beta[:, axes[0]], side.trace.beta[:, axes[1]], colors.BY_LOSS[side.key])]
    if race:  # the minima of a sketch are only proposals
        marks += minimum_marks(t, study, plane, side.minima)
    if race and side.key == "mle" and (firth := race.firth) is not None:
        x, y = firth[axes]
        marks += [points(x, y, colors.INK, "square"), label(x, y, t("lab.firth"))]
    marks.append(handle("run.start", scene.run.start, t("lab.start"), plane.axes))
    return replace(panel, marks=marks, zoom={"key": "display.map_zoom", "value": plane.window})


def _surface(visit: Visit, standing: Standing, side: Side, plane: Plane) -> Panel:
    t, study = visit.t, standing.study
    plane = sized(visit, study, plane, "surface")
    found = visit.cached(slice_map, study, side.loss, plane)
    legend = figures.loss_legend(t, found, plane.summarises(study))
    heights = np.minimum(side.trace.path.value, 1e30)  # its true loss, so the path leaves a mere slice
    marks = [trail(*side.trace.beta[:, plane.axes].T, colors.BY_LOSS[side.key]) | {"z": heights}]
    if standing.race:
        for number, mark in enumerate(minimum_marks(t, study, plane, side.minima)):
            marks.append(mark | {"z": np.full_like(mark["x"], side.minima[number // 2].value)})
    return Panel(
        side.key,
        "",
        t("map.description", kind=t("setting.display.map.surface"), shares=legend[1]["text"]),
        figures.surface_figure(plane, found, heights.min()),
        marks,
        figures.slice_note(t, plane, study),
        legend,
        hint=t("map.turn"),
        camera={"key": "display.camera", "value": visit.scene.display.camera, "opening": Display().camera},
        ground=figures.surface_ground(plane, found, [minimum.value for minimum in side.minima]),
    )
