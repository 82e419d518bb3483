"""Charts of the way from a score, through the odds, to a probability."""

import numpy as np

from logreg.experiments.sigmoid import Model
from logreg.figures import colors
from logreg.figures.charts import chart, curve, level, percent_ticks, upright
from logreg.figures.data import (
    Names,
    boundary,
    class_chips,
    class_marks,
    data_panel,
    model_mark,
    probability_wash,
)
from logreg.figures.panel import Json, Panel, chip, handle, points
from logreg.model.links import class_one, score_at
from logreg.numerics.checks import Array
from logreg.text import Text

_RANGES = {"log_odds": (-6, 6), "odds": (-0.5, 10), "probability": (-0.08, 1.08)}


def _on_scale(scale: str, scores: Array | float, link: str) -> Array:
    outcome = class_one(np.asarray(scores), link)
    odds = np.maximum(outcome.s, 1e-12) / np.maximum(outcome.r, 1e-12)  # far beyond the charts
    return {"log_odds": np.log(odds), "odds": odds.clip(max=1e3), "probability": outcome.s}[scale]


def score_panels(t: Text, score: float) -> list[Panel]:
    scores, panels = np.linspace(-4.2, 4.2, 169), []
    for scale, even in (("odds", 1), ("probability", 0.5)):
        window = (-4.2, 4.2, *_RANGES[scale])
        here = points(
            score, _on_scale(scale, score, "logit").clip(max=window[3]), colors.INK, size=7, opacity=1
        )
        curves = [curve(scores, _on_scale(scale, scores, "logit"), colors.MLE)]
        marks = [level(even, window), upright(score, window), here]
        axes = {"yaxis": percent_ticks()} if scale == "probability" else {}
        panels.append(chart(t, f"sigmoid.score_{scale}", window, curves, marks, axes))
    return panels


def walk_panel(t: Text, scale: str, model: Model, names: Names, score: float, cut: float) -> Panel:
    """One scale along a walk across the boundary, with the new point's `score` and the threshold's `cut`."""
    study, link = model.study, model.study.model.link
    window, distance = (-4, 4, *_RANGES[scale]), np.linspace(-4, 4, 401)
    curves = [curve(distance, _on_scale(scale, study.even_score + model.slope * distance, link), colors.MLE)]
    marks = [level(_on_scale(scale, cut, link).item(), window), upright(float(model.distance(cut)), window)]
    axes, legend = {}, []
    if scale == "probability":
        marks += class_marks(model.distance(study.scores(model.beta)), study.shown_y, study.shown_y)
        axes, legend = {"yaxis": percent_ticks()}, class_chips(names.classes)
    marks.append(points(model.distance(score), _on_scale(scale, score, link), colors.INK, "ring", 7))
    return chart(t, f"sigmoid.{scale}", window, curves, marks, axes, legend=legend)


def probe_panel(t: Text, model: Model, names: Names, probe: tuple[float, ...]) -> Panel:
    units = model.study.dataset.units
    origin, unit = units.centre, units.scale
    if model.study.features == 1:  # the point rides on the curve
        origin, unit = np.append(origin[0], model.chance(model.score(probe))), np.append(unit[0], 0)
    marks = [handle("sigmoid.probe", probe, t("sigmoid.probe"), origin=origin, unit=unit)]
    return _model_panel(t, model, names, 0.5, marks, [])


def threshold_panel(t: Text, model: Model, names: Names, threshold: float) -> Panel:
    study = model.study
    even = boundary(study, model.beta, study.dataset.window, colors.SOFT, study.even_score, dashed=True)
    return _model_panel(t, model, names, threshold, [even], [chip("50%", colors.SOFT, "dashes")])


def _model_panel(
    t: Text, model: Model, names: Names, threshold: float, marks: list[Json], legend: list[Json]
) -> Panel:
    study, window = model.study, model.study.dataset.window
    marks = [boundary(study, model.beta, window, colors.INK, score_at(threshold, study.model.link)), *marks]
    legend = [chip(t("sigmoid.boundary"), colors.INK, "line"), *legend]
    if study.features == 1:
        return data_panel(
            t, study, names, window, [model_mark(study, model.beta, window, colors.MLE), *marks], legend
        )
    return data_panel(
        t, study, names, window, marks, legend, ground=[probability_wash(study, model.beta, window)]
    )
