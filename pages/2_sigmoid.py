"""The model: linear log odds, then odds, then a probability, then a straight boundary."""

from dataclasses import replace

import numpy as np

from logreg.data.settings import Data
from logreg.experiments.study import Study, finite_fit, on_map
from logreg.figures import colors
from logreg.figures.charts import chart, curve, level, upright
from logreg.figures.data import boundary, class_marks, data_panel, model_mark, probability_wash
from logreg.figures.numbers import percent, plain, tex
from logreg.figures.panel import Panel, chip, handle, points
from logreg.model.links import LINKS, class_one, score_at
from logreg.numerics.checks import Array
from logreg.views import lesson
from logreg.views import nodes as ui
from logreg.views.visit import Visit

EXAMPLE = Data(source="logistic", seed=5, size=150, separation=1.6)


def page(visit: Visit) -> ui.View:
    t, settings = visit.t, visit.scene.sigmoid
    study, names = lesson.study_of(visit, EXAMPLE)
    if why := lesson.shortage(visit, study):
        return lesson.unusable(visit, study, names, why)
    study = replace(study, model=replace(study.model, link=settings.link))
    dataset, features, window = study.dataset, study.features, study.dataset.window
    fit, ridged = visit.cached(finite_fit, dataset, features, settings.link)
    # Steepen about the even score, so that the 50% line stays where it is.
    even = np.array([study.even_score, 0, 0])
    beta = even + settings.steepness * (on_map(dataset, fit.coef) - even)
    cut = score_at(settings.threshold, settings.link)

    marks = [boundary(study, beta, window, colors.SOFT, study.even_score, dashed=True)]
    marks += [boundary(study, beta, window, colors.INK, cut)]
    marks += [model_mark(study, beta, window, colors.MLE)] * (features == 1)
    origin, unit = dataset.units.centre, dataset.units.scale
    z = beta[0] + beta[1:] @ settings.probe
    if features == 1:  # the point rides on the curve
        origin, unit = np.append(origin[0], class_one(z, settings.link).s), np.append(unit[0], 0)
    marks.append(handle("sigmoid.probe", settings.probe, t("sigmoid.probe"), origin=origin, unit=unit))
    legend = [chip(t("sigmoid.boundary"), colors.INK, "line"), chip("50%", colors.SOFT, "dashes")]
    wash = [probability_wash(study, beta, window)] * (features == 2)
    data = data_panel(t, study, names, window, marks, legend, ground=wash)

    predicted = beta[0] + study.X @ beta[1 : 1 + features] > cut
    right, positive = (np.mean(hit) for hit in (predicted == study.y, predicted))
    fits = {link: visit.cached(finite_fit, dataset, features, link)[0] for link in LINKS}
    verdict = [
        t(
            "sigmoid.verdict",
            threshold=percent(settings.threshold),
            positive=percent(positive),
            right=percent(right),
        ),
        t("sigmoid.ridged")
        if ridged
        else t("sigmoid.links", **{k: plain(f.deviance, 4) for k, f in fits.items()}),
    ]
    nodes = [
        ui.slider(visit, "sigmoid.threshold", main=True),
        ui.row("panels", "four", data, *_chain(visit, study, beta, z, cut)),
        lesson.tools(visit, ui.slider(visit, "sigmoid.steepness"), ui.choice(visit, "sigmoid.link")),
    ]
    coef = dataset.units.to_user(features) @ beta[: 1 + features]
    return lesson.lesson(visit, "sigmoid", 2, nodes, _formulas(coef, z, settings.link), verdict)


def _chain(visit: Visit, study: Study, beta: Array, z: float, cut: float) -> list[Panel]:
    """Log odds, odds and probability along a walk across the boundary."""
    settings, even = visit.scene.sigmoid, study.even_score
    steepness = max(float(np.linalg.norm(beta[1:])), 1e-9)
    distance = np.append(np.linspace(-4, 4, 401), (z - even) / steepness)  # the last entry is the probe
    outcome = class_one(even + steepness * distance, settings.link)
    odds = np.maximum(outcome.s, 1e-12) / np.maximum(outcome.r, 1e-12)  # far beyond the charts
    panels = []
    for key, values, ends, threshold in (
        ("log_odds", np.log(odds), (-6, 6), np.log(settings.threshold / (1 - settings.threshold))),
        ("odds", odds.clip(max=1e3), (-0.5, 10), settings.threshold / (1 - settings.threshold)),
        ("probability", outcome.s, (-0.08, 1.08), settings.threshold),
    ):
        window = (-4, 4, *ends)
        marks = [level(threshold, window), upright((cut - even) / steepness, window)]
        if key == "probability":
            marks += class_marks((study.scores(beta) - even) / steepness, study.shown_y, study.shown_y)
        marks.append(points(distance[-1], values[-1], colors.INK, "ring", 7))
        panels.append(
            chart(visit.t, f"sigmoid.{key}", window, [curve(distance[:-1], values[:-1], colors.MLE)], marks)
        )
    return panels


def _formulas(coef: Array, z: float, link: str) -> list[str]:
    terms = "".join(f"{'-' if b < 0 else '+'}{tex(abs(b))}\\,x_{i}" for i, b in enumerate(coef[1:], 1))
    probability = tex(class_one(np.array(z), link).s.item())
    steps = {
        "logit": [
            rf"\frac{{\hat y}}{{1-\hat y}}=e^z={tex(np.exp(min(z, 700)))}",
            rf"\hat y=\frac1{{1+e^{{-z}}}}={probability}",
        ],
        "probit": [rf"\hat y=\Phi(z)={probability}"],
        "cloglog": [rf"\hat y=1-e^{{-e^z}}={probability}"],
    }
    return [f"z={tex(coef[0])}{terms}={tex(z)}", *steps[link]]


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
