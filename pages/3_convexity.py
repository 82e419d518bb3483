"""Convexity: where the squared loss bends down, and which points bend it."""

from dataclasses import replace

import numpy as np

from logreg.experiments.convexity import chord, find_chord, find_saddles, probe
from logreg.experiments.runs import find_minima
from logreg.experiments.slices import Plane, slice_map, window_around
from logreg.figures import colors
from logreg.figures.convexity import chord_panel, one_point
from logreg.figures.data import data_panel, model_mark, places
from logreg.figures.maps import landmarks
from logreg.figures.numbers import percent, plain, tex
from logreg.figures.panel import chip, handle, line, points
from logreg.model.landscape import Definiteness
from logreg.model.links import class_one
from logreg.model.losses import loss_named
from logreg.scene.lab import Run
from logreg.scene.presets import TWO_MINIMA
from logreg.views import lesson
from logreg.views import nodes as ui
from logreg.views.lab import blend_slider
from logreg.views.map_panel import map_panel, sized
from logreg.views.visit import Visit


def page(visit: Visit) -> ui.View:
    t, settings = visit.t, visit.scene.convexity
    study, names = lesson.study_of(visit, TWO_MINIMA, "held")
    if why := lesson.shortage(visit, study):
        return lesson.unusable(visit, study, names, why)
    loss, ends, here = (
        settings.blend,
        np.array([settings.chord_from, settings.chord_to]),
        np.array(settings.probe),
    )
    minima = visit.cached(find_minima, study, loss)
    window = visit.steady(
        "window", visit.dragging, lambda: window_around([ends, here, *(m.beta for m in minima[:1])])
    )
    plane = sized(visit, study, Plane(tuple(study.free), window, 0))
    found, local, along = (
        visit.cached(slice_map, study, loss, plane),
        probe(study, loss, here),
        chord(study, loss, ends),
    )

    ground = map_panel(visit, study, loss, plane, settings.map, minima, Run(steps=600))
    saddles = visit.cached(find_saddles, study, loss, tuple(minima))
    marks = [line(ends[:, 0], ends[:, 1], colors.INK, 2, dashed=True)]
    for value, vector in zip(local.eigenvalues, local.eigenvectors.T, strict=True):
        down = value < 0 and local.kind != Definiteness.FLAT
        arm = here + np.outer([-1, 1], vector) * 0.25 * window[1]
        marks.append(line(arm[:, 0], arm[:, 1], colors.DOWNWARD if down else colors.INK, 4 if down else 2))
    marks += landmarks(t, plane, [study.complete(m.beta) for m in minima[:4]], saddles[:4])
    marks.append(handle("convexity.probe", settings.probe, t("convexity.probe")))
    marks += [
        handle(f"convexity.chord_{end}", at, name)
        for end, at, name in zip(("from", "to"), ends.tolist(), "AB", strict=True)
    ]

    x, y = places(study)
    culprits = [
        points(
            x[local.bends_down], y[local.bends_down], colors.DOWNWARD, "ring", 6.5 if len(x) < 300 else 3.5
        )
    ]
    culprits.append(model_mark(study, study.complete(here), study.dataset.window, colors.INK))
    legend = [chip(t("convexity.culprits", share=percent(local.bends_down.mean())), colors.DOWNWARD, "ring")]
    data = data_panel(t, study, names, study.dataset.window, culprits, legend)

    better = find_chord(plane, found)
    changes = (
        None
        if better is None
        else {"convexity.chord_from": better[0].tolist(), "convexity.chord_to": better[1].tolist()}
    )
    nodes = [
        blend_slider(visit, "convexity.blend", "logit"),
        ui.row("panels", "three", replace(ground, marks=marks), data, chord_panel(t, along)),
        lesson.tools(
            visit,
            ui.choice(visit, "convexity.map", buttons=True),
            ui.button(visit, "convexity.find", changes),
        ),
    ]
    point = class_one(np.array(settings.margin))
    bend = loss_named(loss).curvature(point)
    further = [
        *ui.section(visit, "convexity.one_point"),
        ui.slider(visit, "convexity.margin"),
        ui.row("point", "three", *one_point(t, settings)),
        ui.text("bend", t("convexity.point", s=plain(point.s.item()), bend=plain(bend.item())), "prose"),
    ]
    share = float(np.mean(found.min_eigenvalue < 0))
    state = "broken" if share or along.rise else "always" if loss <= 0.5 else "not_here"
    verdict = [
        t(f"convexity.{state}", blend=f"{loss:.2f}", share=percent(share)),
        t(f"convexity.at.{local.kind.name.lower()}"),
        t("convexity.above", rise=plain(along.rise)) if along.rise else t("convexity.below"),
        t("convexity.minima", count=len(minima)),
    ]
    (a, b), (_, d) = local.hessian
    formulas = [
        rf"H=\begin{{pmatrix}}{tex(a)}&{tex(b)}\\{tex(b)}&{tex(d)}\end{{pmatrix}}",
        rf"\text{{{t('convexity.eigenvalues')}}}\;{tex(local.eigenvalues[0])},\;{tex(local.eigenvalues[1])}",
    ]
    return lesson.lesson(visit, "convexity", 3, nodes, formulas, verdict, further)


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
