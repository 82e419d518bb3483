"""A map of one loss, as the Lab and the lessons show it."""

from dataclasses import replace

from logreg.experiments.slices import Plane, basins, side_for, slice_map
from logreg.experiments.study import DRAFT_CELLS, Study
from logreg.figures import colors
from logreg.figures import maps as figures
from logreg.figures.panel import Panel, chip
from logreg.optimize.minima import Stationary
from logreg.scene.lab import Run
from logreg.views.visit import Visit


def sized(visit: Visit, study: Study, plane: Plane) -> Plane:
    """Coarse while the pointer is down, and fine once it lifts."""
    if visit.dragging:
        return replace(plane, side=side_for(study, 56, 8e5, DRAFT_CELLS), cells=DRAFT_CELLS)
    return replace(plane, side=side_for(study, 128, 8e6))


def map_panel(
    visit: Visit, study: Study, loss: str | float, plane: Plane, kind: str, minima: list[Stationary], run: Run
) -> Panel:
    """`kind` is "loss", "curvature" or "basins"."""
    t = visit.t
    if kind == "basins":
        most, work = (16, 3e4) if visit.dragging else (64, 6e5)
        plane = replace(plane, side=side_for(study, most, work, DRAFT_CELLS), cells=DRAFT_CELLS)
        ends = visit.gradually(basins, study, loss, plane, replace(run, start=()), tuple(minima))
        traces, legend = figures.basin_ground(plane, ends, run.steps), figures.basin_legend(t, ends)
    else:
        plane = sized(visit, study, plane)
        found = visit.cached(slice_map, study, loss, plane)
        traces = (
            figures.loss_ground(plane, found, [minimum.value for minimum in minima])
            if kind == "loss"
            else figures.curvature_ground(plane, found)
        )
        legend = figures.shares_legend(t, found, every_kind=kind == "curvature")
        legend += [chip(t("map.valley"), colors.VALLEY)] * (kind == "loss")
    name = t(f"setting.display.map.{kind}")
    return Panel(
        "map",
        name,
        t("map.description", kind=name, shares=", ".join(entry["text"] for entry in legend)),
        figures.map_figure(t, plane, traces),
        figures.landmarks(
            t, plane, [study.complete(minimum.beta) for minimum in minima[:4]], sliced=len(study.free) == 3
        ),
        figures.slice_note(t, plane, study),
        legend,
    )
