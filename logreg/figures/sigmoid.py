"""Charts of the way from a score, through the odds, to a probability."""

import numpy as np

from logreg.experiments.sigmoid import Model
from logreg.figures import colors
from logreg.figures.charts import chart, curve, dot, level, percent_ticks, upright
from logreg.figures.data import (
    Names,
    boundary,
    class_chips,
    class_marks,
    data_panel,
    model_mark,
)
from logreg.figures.panel import Json, Panel, chip, handle
from logreg.model.links import class_one, score_at
from logreg.numerics.checks import Array
from logreg.text import Text

_DISTANCES = np.linspace(-4, 4, 401)
_RANGES = {"log_odds": (-6, 6), "odds": (-0.5, 10), "probability": (-0.08, 1.08)}


def _on_scale(scale: str, scores: Array | float, link: str) -> Array:
    outcome = class_one(np.asarray(scores), link)
    odds = np.maximum(outcome.s, 1e-12) / np.maximum(outcome.r, 1e-12)  # far beyond the charts
    return {"log_odds": np.log(odds), "odds": odds.clip(max=1e3), "probability": outcome.s}[scale]


def score_panels(t: Text, score: float) -> list[Panel]:
    scores, panels = np.linspace(-4.2, 4.2, 169), []
    for scale, even in (("odds", 1), ("probability", 0.5)):
        window = (-4.2, 4.2, *_RANGES[scale])
        here = dot(score, _on_scale(scale, score, "logit").item(), window, colors.INK)
        curves = [curve(scores, _on_scale(scale, scores, "logit"), colors.INK)]
        marks = [level(even, window), upright(score, window), *here]
        axes = {"yaxis": percent_ticks()} if scale == "probability" else {}
        panels.append(chart(t, f"sigmoid.score_{scale}", window, curves, marks, axes))
    return panels


def walk_panel(t: Text, model: Model, names: Names) -> Panel:
    """The probability along a walk across the boundary, among the labels."""
    study, window = model.study, (-4, 4, *_RANGES["probability"])
    curves = [curve(_DISTANCES, _along_walk("probability", model), colors.INK)]
    marks = class_marks(model.distance(study.scores(model.beta)), study.shown_y, study.shown_y)
    axes = {"yaxis": percent_ticks()}
    return chart(t, "sigmoid.probability", window, curves, marks, axes, legend=class_chips(names.classes))


def link_panel(t: Text, scale: str, models: dict[str, Model], chosen: str) -> Panel:
    """One scale along a walk across the boundary, for every link. The others lie thinly on the chosen one."""
    window = (-4, 4, *_RANGES[scale])
    curves = [curve(_DISTANCES, _along_walk(scale, models[chosen]), colors.MLE, 4)]
    legend = [chip(t(f"setting.sigmoid.link.{chosen}"), colors.MLE, "line")]
    for link, dashed in zip((link for link in models if link != chosen), (True, False), strict=True):
        curves.append(curve(_DISTANCES, _along_walk(scale, models[link]), colors.SOFT, 1.5, dashed))
        legend.append(chip(t(f"setting.sigmoid.link.{link}"), colors.SOFT, "dashes" if dashed else "line"))
    axes = {"yaxis": percent_ticks()} if scale == "probability" else {}
    return chart(t, f"sigmoid.link_{scale}", window, curves, axes=axes, legend=legend)


def _along_walk(scale: str, model: Model) -> Array:
    return _on_scale(scale, model.study.even_score + model.slope * _DISTANCES, model.study.model.link)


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
        marks.insert(0, model_mark(study, model.beta, window, colors.MLE))
    return data_panel(t, study, names, window, marks, legend, predicting=model.beta)
