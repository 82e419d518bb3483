"""The Lab's two maps."""

from dataclasses import replace

import numpy as np

from logreg.experiments.framing import level_of, window_of
from logreg.experiments.race import Race, Side, losses_of
from logreg.experiments.slices import Plane
from logreg.figures import colors
from logreg.figures import maps as figures
from logreg.figures.numbers import percent
from logreg.figures.panel import Json, Panel, handle, label, pin, points, trail
from logreg.model.losses import PureLoss, shares_of
from logreg.scene.lab import Display
from logreg.views.lab.names import qualified, short_name, title_of
from logreg.views.lab.race import Standing
from logreg.views.map_panel import MARKED_MINIMA, loss_map, map_panel, minimum_marks, sized
from logreg.views.visit import Visit


def map_panels(visit: Visit, standing: Standing) -> list[Panel]:
    t, display, study = visit.t, visit.scene.display, standing.study
    axes = tuple(study.axes(display.across))
    window = display.map_zoom or visit.steady(
        "window", visit.dragging, lambda: window_of(study, standing.sides, visit.scene.run, axes)
    )
    plane = Plane(axes, window, 2, losses=_mapped_together(standing))
    if not standing.sides:
        ground, message = figures.map_figure(t, plane), t("lab.nothing_to_fit")
        return [
            Panel(
                key, title_of(t, loss), message, ground, color=colors.BY_LOSS[key], message=message, aspect=1
            )
            for key, loss in losses_of(display.blend, display.rival).items()
        ]
    return [_panel(visit, standing, side, plane) for side in standing.sides]


def _mapped_together(standing: Standing) -> tuple[PureLoss, ...]:
    """With two coefficients, both maps show the same plane. With three, each has a slice of its own."""
    if len(standing.study.free) == 3:
        return ()
    return tuple(dict.fromkeys(pure for side in standing.sides for pure in shares_of(side.loss)))


def _panel(visit: Visit, standing: Standing, side: Side, plane: Plane) -> Panel:
    t, display, study = visit.t, visit.scene.display, standing.study
    step = 0 if display.map == "basins" else display.playback.step  # basins are a map of starts
    level = level_of(study, standing.sides, side, plane, step)
    plane = replace(plane, level=round(level, 1) if visit.dragging == "display.playback" else level)
    panel = (_surface if display.map == "surface" else _flat_map)(visit, standing, side, plane)
    title = qualified(t, study.model, title_of(t, side.loss))
    return replace(panel, key=side.key, title=title, color=colors.BY_LOSS[side.key])


def _flat_map(visit: Visit, standing: Standing, side: Side, plane: Plane) -> Panel:
    t, scene, study, race = visit.t, visit.scene, standing.study, standing.race
    kind, beaten = scene.display.map, side.no_finite_best
    plane, panel = visit.steady(  # a drag of the start recomputes the paths alone
        f"ground {side.key}",
        visit.dragging == "run.start",
        lambda: (plane, map_panel(visit, study, side.loss, plane, kind, side.minima, scene.run, beaten)),
    )
    axes, path = list(plane.axes), _path(standing, side, plane)
    marks = [path]
    if race:  # the minima of a sketch are only proposals
        marks += minimum_marks(t, study, plane, side.minima, side.ranks)
        marks += _pins(visit, race, side, plane)
    if race and side.key == "mle" and (firth := race.firth) is not None:
        x, y = firth[axes]
        marks += [points(x, y, colors.INK, "square"), label(x, y, t("lab.firth"))]
    start = handle("run.start", scene.run.start, t("lab.start"), plane.axes, prompt=t("lab.drag_start"))
    marks.append(start | {"faint": "faint" in path and path["faint"][0]})
    on_plane = study.complete(np.full(len(study.free), plane.level)).tolist()
    return replace(
        panel,
        marks=marks,
        zoom={"key": "display.map_zoom", "value": plane.window},
        coefficients={"value": on_plane, "slots": axes},
    )


def _path(standing: Standing, side: Side, plane: Plane) -> Json:
    beta = side.trace.beta
    path = trail(beta[:, plane.axes[0]], beta[:, plane.axes[1]], colors.BY_LOSS[side.key])
    return path | {"faint": figures.off_slice(plane, beta)} if len(standing.study.free) == 3 else path


def _pins(visit: Visit, race: Race, side: Side, plane: Plane) -> list[Json]:
    """Each minimum that is marked can be clicked, to see its classifier."""
    t, pins = visit.t, []
    if visit.dragging:
        return []
    shares = race.minimum_accuracies[side.key]
    for minimum, kind, share in zip(side.minima[:MARKED_MINIMA], side.ranks, shares, strict=False):
        beta = race.study.complete(minimum.beta)
        words = t("lab.pinned", name=short_name(t, side), kind=t(f"map.{kind}"), share=percent(share))
        pins.append(pin(beta[plane.axes[0]], beta[plane.axes[1]], beta, words))
    return pins


def _surface(visit: Visit, standing: Standing, side: Side, plane: Plane) -> Panel:
    t, study = visit.t, standing.study
    plane = sized(visit, study, plane, "surface")
    found = loss_map(visit, study, side.loss, plane)
    legend = figures.loss_legend(t, found, plane.summarises(study))
    heights = np.minimum(side.trace.path.value, 1e30)  # its true loss, so the path leaves a mere slice
    marks = [_path(standing, side, plane) | {"z": heights}]
    if standing.race:
        for number, mark in enumerate(minimum_marks(t, study, plane, side.minima, side.ranks)):
            value = side.minima[number // 2].value  # each has a point and a label
            marks.append(mark | {"z": value if mark["type"] == "label" else np.array([value])})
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
