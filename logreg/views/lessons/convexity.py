"""The figures of the page on convexity, and what each one says."""

from dataclasses import replace

import numpy as np

from logreg.experiments import convexity
from logreg.experiments.runs import searching
from logreg.experiments.slices import Plane
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures import convexity as charts
from logreg.figures.maps import landmarks
from logreg.figures.numbers import percent, plain, tex
from logreg.figures.panel import Json, Panel, handle, line
from logreg.model.links import class_one
from logreg.model.losses import LOSSES
from logreg.optimize.minima import Stationary
from logreg.scene.lab import Run
from logreg.views import nodes as ui
from logreg.views.blend_slider import blend_slider
from logreg.views.lessons.data import LessonData
from logreg.views.lessons.essay import Figure, figure, formula
from logreg.views.lessons.maps import steady_window
from logreg.views.map_panel import loss_map, map_panel, sized
from logreg.views.visit import Visit


@figure("convexity.margin")
def one_point(visit: Visit) -> Figure:
    t, settings = visit.t, visit.scene.convexity
    point = class_one(np.array(settings.margin))
    costs = {loss: plain(LOSSES[loss].value(point).item()) for loss in ("mle", "ols")}
    return Figure(
        [charts.point_panel(t, "value", settings.blend, settings.margin, band_of=None)],
        [ui.slider(visit, "convexity.margin", main=True)],
        t("convexity.costs", chance=percent(point.s.item()), **costs),
    )


@figure("convexity.margin")
def point_bend(visit: Visit) -> Figure:
    t, settings = visit.t, visit.scene.convexity
    point = class_one(np.array(settings.margin))
    bends = {loss: LOSSES[loss].curvature(point).item() for loss in ("mle", "ols")}
    said = t("convexity.bends", chance=percent(point.s.item()), **{k: plain(v) for k, v in bends.items()})
    return Figure(
        [
            charts.point_panel(t, part, settings.blend, settings.margin, band_of=1)
            for part in ("slope", "bend")
        ],
        [ui.slider(visit, "convexity.margin", main=True)],
        t.join(said, t("convexity.point_down" if bends["ols"] < 0 else "convexity.point_up")),
    )


@figure("convexity.chord_from", "convexity.chord_to")
def chord(visit: Visit, data: LessonData) -> Figure:
    t, settings, study = visit.t, visit.scene.convexity, data.study
    given, plane = (study, settings.blend, settings.chord_from, settings.chord_to), _plane(visit, study)
    on_rows = visit.eventually(convexity.chord, *given)
    x, y = np.transpose([settings.chord_from, settings.chord_to])
    marks = [
        line(x, y, colors.INK, 2, dashed=True),
        handle("convexity.chord_from", settings.chord_from, "A"),
        handle("convexity.chord_to", settings.chord_to, "B"),
    ]
    changes = None
    if (ends := convexity.find_chord(plane, loss_map(visit, study, settings.blend, plane))) is not None:
        changes = {"convexity.chord_from": ends[0].tolist(), "convexity.chord_to": ends[1].tolist()}
    if on_rows is None:
        said = t("lesson.computing")
    else:
        said = t("convexity.above" if on_rows.rise else "convexity.below", rise=plain(on_rows.rise))
    return Figure(
        [
            _map(visit, study, "chord_map", "loss", marks),
            charts.chord_panel(t, on_rows or convexity.sketch_chord(*given), settings.blend),
        ],
        [ui.button(visit, "convexity.find", changes)],
        said,
    )


@figure("convexity.probe")
def hessian(visit: Visit, data: LessonData) -> Figure:
    t, settings, study = visit.t, visit.scene.convexity, data.study
    here, plane = np.array(settings.probe), _plane(visit, study)
    local = visit.cached(convexity.probe, study, settings.blend, settings.probe)
    minima = _minima(visit, study)
    saddles = (
        None if minima is None else visit.eventually(convexity.find_saddles, study, settings.blend, minima)
    )
    marks = [
        *landmarks(t, plane, [(beta, "saddle") for beta in saddles or [] if plane.holds(beta)]),
        *charts.probe_arms(local, here, 0.25 * plane.window[1]),
        handle("convexity.probe", settings.probe, t("convexity.probe"), labelled=False),
    ]
    (a, b), (_, d) = local.hessian
    low, high = map(tex, local.eigenvalues)
    return Figure(
        [
            _map(visit, study, "probe_map", "curvature", marks),
            charts.culprits_panel(t, study, data.names, settings.blend, study.complete(here), local),
        ],
        reading=t(f"convexity.at.{local.kind.name.lower()}"),
        details=[
            formula(
                rf"H=\begin{{pmatrix}}{tex(a)}&{tex(b)}\\{tex(b)}&{tex(d)}\end{{pmatrix}}",
                rf"\text{{{t('convexity.eigenvalues')}}}\;{low},\;{high}",
            )
        ],
    )


@figure("convexity.blend")
def blend(visit: Visit, data: LessonData) -> Figure:
    t, settings, study = visit.t, visit.scene.convexity, data.study
    plane, minima = _plane(visit, study), _minima(visit, study)
    found = loss_map(visit, study, settings.blend, plane)
    verdict = visit.cached(convexity.judge_convexity, study, settings.blend, plane, found)
    point = charts.point_panel(t, "bend", settings.blend, margin=None, band_of=settings.blend)
    return Figure(
        [
            replace(
                point, key="blend_bend", title=t("convexity.one_bend"), note=t("convexity.one_bend.note")
            ),
            _map(visit, study, "map", settings.map, []),
        ],
        [blend_slider(visit, "convexity.blend", "logit"), ui.choice(visit, "convexity.map", buttons=True)],
        t.join(
            t(f"convexity.verdict.{verdict}", blend=f"{settings.blend:.2f}"),
            "" if minima is None else t("convexity.minima", count=len(minima)),
        ),
    )


def _minima(visit: Visit, study: Study) -> tuple[Stationary, ...] | None:
    search = visit.eventually(
        searching, study, visit.scene.convexity.blend, visit.dragging == "convexity.blend"
    )
    return tuple(search.minima) if search else None


def _plane(visit: Visit, study: Study) -> Plane:
    """One frame for all the page's maps, so that they can be compared."""
    settings = visit.scene.convexity
    places = [np.array(place) for place in (settings.chord_from, settings.chord_to, settings.probe)]
    places += [minimum.beta for minimum in (_minima(visit, study) or ())[:1]]
    return sized(visit, study, Plane(tuple(study.free), steady_window(visit, "maps", places), 0))


def _map(visit: Visit, study: Study, key: str, kind: str, marks: list[Json]) -> Panel:
    t, loss, minima = visit.t, visit.scene.convexity.blend, list(_minima(visit, study) or ())
    panel = map_panel(visit, study, loss, _plane(visit, study), kind, minima, Run(steps=600))
    title = t(f"convexity.map_title.{kind}", name=charts.blend_name(t, loss))
    return replace(panel, key=key, title=title, color=charts.blend_color(loss), marks=[*panel.marks, *marks])
