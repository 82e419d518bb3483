"""A map of one loss, as the Lab and the lessons show it."""

from collections.abc import Sequence
from dataclasses import replace

from logreg.experiments.ranks import Rank, ranks_of
from logreg.experiments.slices import Plane, basins, mixed_map, side_for, sums_on
from logreg.experiments.study import DRAFT_CELLS, SUMMARY_CELLS, Study
from logreg.figures import maps as figures
from logreg.figures.panel import Json, Panel, aspect_of
from logreg.model.landscape import LossMap
from logreg.model.losses import AnyLoss, shares_of
from logreg.optimize.minima import Stationary
from logreg.scene.lab import Run
from logreg.text import Text
from logreg.views.visit import Visit

MARKED_MINIMA = 4
_BASIN_CELLS = 400
# For each kind of map, at rest and during a drag: the longest side, the most work, and the most points.
_DETAIL = {
    "loss": ((128, 8e6, SUMMARY_CELLS), (56, 3e5, DRAFT_CELLS)),
    "curvature": ((128, 8e6, SUMMARY_CELLS), (56, 3e5, DRAFT_CELLS)),
    "surface": ((96, 8e6, SUMMARY_CELLS), (48, 3e5, DRAFT_CELLS)),
    "basins": ((64, 6e5, _BASIN_CELLS), (16, 3e4, DRAFT_CELLS)),
}


def sized(visit: Visit, study: Study, plane: Plane, kind: str = "loss") -> Plane:
    """Coarse while the pointer is down, and fine once it lifts."""
    at_rest, in_drag = _DETAIL[kind]
    most, work, cells = in_drag if visit.dragging else at_rest
    return replace(plane, side=side_for(study, most, work, cells), cells=cells)


def loss_map(visit: Visit, study: Study, loss: AnyLoss, plane: Plane) -> LossMap:
    """The ends of a blend are kept, so that its slider only mixes them afresh."""
    sums = visit.cached(sums_on, study, plane.losses or tuple(shares_of(loss)), plane, most=2)  # 1.6 MB each
    return visit.cached(mixed_map, study, loss, plane, sums)


def map_panel(
    visit: Visit,
    study: Study,
    loss: AnyLoss,
    plane: Plane,
    kind: str,
    minima: list[Stationary],
    run: Run,
    beaten: bool = False,
) -> Panel:
    """`kind` is "loss", "curvature" or "basins". For `beaten`, see `ranks_of`."""
    t, plane = visit.t, sized(visit, study, plane, kind)
    approximate, ranks = plane.summarises(study), ranks_of(minima, beaten)
    if kind == "basins":
        ends = visit.gradually(basins, study, loss, plane, replace(run, start=()), tuple(minima))
        ground = figures.basin_ground(plane, ends, ranks, run.steps)
        legend = figures.basin_legend(t, ends, ranks, approximate)
    elif kind == "curvature":
        found = loss_map(visit, study, loss, plane)
        ground, legend = (
            figures.curvature_ground(plane, found),
            figures.curvature_legend(t, found, approximate),
        )
    else:
        found = loss_map(visit, study, loss, plane)
        ground = figures.loss_ground(plane, found, [minimum.value for minimum in minima])
        legend = figures.loss_legend(t, found, approximate)
    name = t(f"setting.display.map.{kind}")
    return Panel(
        "map",
        name,
        t(
            "map.description",
            kind=name,
            shares=", ".join(entry["text"] for entry in legend if "after" not in entry),
        ),
        figures.map_figure(t, plane),
        minimum_marks(t, study, plane, minima, ranks),
        figures.slice_note(t, plane, study, kind),
        legend,
        ground=ground,
        aspect=aspect_of(plane.window),
    )


def minimum_marks(
    t: Text, study: Study, plane: Plane, minima: Sequence[Stationary], ranks: Sequence[Rank]
) -> list[Json]:
    places = [study.complete(minimum.beta) for minimum in minima[:MARKED_MINIMA]]
    named = zip(places, ranks, strict=False)
    return figures.landmarks(t, plane, named, sliced=len(study.free) == 3)
