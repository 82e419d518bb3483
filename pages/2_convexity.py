"""Convexity: where the squared loss bends down, and which points bend it."""

from dataclasses import replace

import numpy as np

from logreg.experiments.convexity import Chord, bends_down, chord, find_chord, find_saddles, probe
from logreg.experiments.runs import find_minima
from logreg.experiments.slices import Plane, slice_map, window_around
from logreg.figures import colors
from logreg.figures.charts import chart, curve, level, span, upright
from logreg.figures.data import data_panel, model_mark, places
from logreg.figures.maps import landmarks
from logreg.figures.numbers import percent, plain, tex
from logreg.figures.panel import Panel, chip, handle, label, line, points
from logreg.links import class_one
from logreg.losses import loss_named
from logreg.scene import Run
from logreg.scene.presets import TWO_MINIMA
from logreg.ui import lesson
from logreg.ui import view as ui
from logreg.ui.lab import blend_slider
from logreg.ui.map_panel import map_panel, sized
from logreg.ui.shell import show
from logreg.ui.visit import Visit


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
    marks = [line(*ends.T, colors.INK, 2, dashed=True)]
    for value, vector in zip(local.eigenvalues, local.eigenvectors.T, strict=True):
        arm = here + np.outer([-1, 1], vector) * 0.25 * window[1]
        marks.append(line(*arm.T, colors.DOWNWARD if value < 0 else colors.INK, 4 if value < 0 else 2))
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
        ui.row("panels", "three", replace(ground, marks=marks), data, _chord_panel(visit, along)),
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
        ui.row("point", "three", *_one_point(visit)),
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


def _chord_panel(visit: Visit, along: Chord) -> Panel:
    outline = (
        np.r_[along.share, along.share[::-1]],
        np.r_[np.maximum(along.loss, along.straight), along.straight[::-1]],
    )
    marks = [
        line(*outline, colors.SADDLE, fill=0.5),
        line(along.share, along.straight, colors.INK, 2, dashed=True),
    ]
    marks += [label(0, along.loss[0], "A"), label(1, along.loss[-1], "B")]
    curves = [curve(along.share, along.loss, colors.OLS)]
    legend = [chip(visit.t("convexity.above_chord"), colors.SADDLE)]
    return chart(visit.t, "convexity.chord", (0, 1, *span(along.loss)), curves, marks, legend=legend)


def _one_point(visit: Visit) -> list[Panel]:
    settings, panels = visit.scene.convexity, []
    margins = np.append(np.linspace(-6, 6, 241), settings.margin)
    outcome, down = class_one(margins), margins[bends_down(settings.blend, margins)]
    name = "OLS" if settings.blend == 1 else visit.t("lab.blend")
    for key, term, sign, ends in (
        ("value", "value", 1, (-0.1, 2.5)),
        ("slope", "pull", -1, (-1.05, 0.1)),
        ("bend", "curvature", 1, (-0.09, 0.27)),
    ):
        window = (-6, 6, *ends)
        marks, curves = [level(0, window), upright(-np.log(2), window)], []
        if down.size:
            marks.insert(
                0,
                line(np.repeat([down.min(), down.max()], 2), [*ends, *ends[::-1]], colors.SADDLE, fill=0.22),
            )
        for loss, color, dashed in (("mle", colors.MLE, False), (settings.blend, colors.OLS, True)):
            values = sign * getattr(loss_named(loss), term)(outcome)
            curves.append(curve(margins[:-1], values[:-1], color, dashed=dashed))
            marks.append(points(margins[-1], values[-1], color, size=6, opacity=1))
        marks.append(label(-np.log(2), ends[1], "s = 1/3", colors.SOFT))
        legend = [chip("MLE", colors.MLE, "line"), chip(name, colors.OLS, "dashes")]
        panels.append(chart(visit.t, f"convexity.{key}", window, curves, marks, legend=legend))
    return panels


if __name__ == "__main__":
    show(page, __file__)
