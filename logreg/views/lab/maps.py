"""The Lab's two maps."""

from dataclasses import replace

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.slices import Plane, side_for, slice_map, window_around
from logreg.figures import colors
from logreg.figures import maps as figures
from logreg.figures.panel import Panel, chip, handle, label, points, trail
from logreg.optimize.status import Status
from logreg.views.lab.race import Race, Side
from logreg.views.map_panel import map_panel
from logreg.views.visit import Visit


def map_panels(visit: Visit, race: Race) -> list[Panel]:
    t, display = visit.t, visit.scene.display
    axes = tuple(race.study.axes(display.across))
    window = display.map_zoom or visit.steady("window", visit.dragging, lambda: _window(visit, race, axes))
    if not race.sides:
        ground, message = figures.map_figure(t, Plane(axes, window, 2), []), t("lab.nothing_to_fit")
        return [
            Panel(key, t(f"lab.{key}"), message, ground, color=color, message=message)
            for key, color in colors.BY_LOSS.items()
        ]
    return [_panel(visit, race, side, axes, window) for side in race.sides]


def _window(visit: Visit, race: Race, axes: tuple[int, ...]) -> Window:
    places = [np.array(visit.scene.run.start)]
    for side in race.sides:
        places += [race.study.complete(minimum.beta) for minimum in side.minima[:1] if side.key == "mle"]
        if side.trace.path.status != Status.DIVERGED:
            places.append(side.trace.beta[-1].clip(-39, 39))
    return window_around(place[list(axes)] for place in places)


def _panel(visit: Visit, race: Race, side: Side, axes: tuple[int, ...], window: Window) -> Panel:
    t, scene, study = visit.t, visit.scene, race.study
    display, beta = scene.display, side.trace.beta
    # The slice follows the run, but basins are a map of starts.
    here = beta[0] if display.map == "basins" else side.trace.at(display.playback.step)
    level = float(here[display.across]) if study.model.mode == "learned" else 0.0
    plane = Plane(axes, window, 0, round(level, 1) if visit.dragging == "display.playback" else level)
    if display.map == "surface":
        panel = _surface(visit, race, side, plane)
    else:
        panel = visit.steady(  # a drag of the start recomputes the paths alone
            f"ground {side.key}",
            visit.dragging == "run.start",
            lambda: map_panel(visit, study, side.loss, plane, display.map, side.minima, scene.run),
        )
        marks = [trail(beta[:, axes[0]], beta[:, axes[1]], side.color), *panel.marks]
        if side.key == "mle" and (firth := race.firth) is not None:
            x, y = firth[list(axes)]
            marks += [points(x, y, colors.INK, "square"), label(x, y, t("lab.firth"))]
        marks.append(handle("run.start", scene.run.start, t("lab.start"), axes))
        panel = replace(panel, marks=marks, zoom={"key": "display.map_zoom", "value": window})
    title = t(f"lab.{side.key}") if isinstance(side.loss, str) else t("lab.blended", blend=f"{side.loss:.2f}")
    return replace(panel, key=side.key, title=title, color=side.color)


def _surface(visit: Visit, race: Race, side: Side, plane: Plane) -> Panel:
    t, study = visit.t, race.study
    plane = replace(plane, side=side_for(study, 28 if visit.dragging else 56, 3e6))
    found = visit.cached(slice_map, study, side.loss, plane)
    legend = figures.shares_legend(t, found, every_kind=False)
    return Panel(
        side.key,
        "",
        t("map.description", kind=t("setting.display.map.surface"), shares=legend[0]["text"]),
        figures.surface_figure(
            plane, found, side.trace.beta, np.minimum(side.trace.path.value, 1e30), side.color
        ),
        note=figures.slice_note(t, plane, study),
        legend=[*legend, chip(t("map.height"), colors.BOWL)],
        camera={"key": "display.camera", "value": visit.scene.display.camera},
    )
