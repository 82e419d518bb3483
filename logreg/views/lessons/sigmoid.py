"""The figures of the page on the model, and what each one says."""

import math
from dataclasses import replace

import numpy as np

from logreg.experiments.sigmoid import LinkFit, Model, decide, fit_links, steepened
from logreg.figures import sigmoid as charts
from logreg.figures.numbers import percent, plain, tex
from logreg.model.links import class_one
from logreg.views import nodes as ui
from logreg.views.lessons.data import LessonData
from logreg.views.lessons.essay import Figure, figure, formula
from logreg.views.visit import Visit


@figure("sigmoid.score")
def odds(visit: Visit) -> Figure:
    t, score = visit.t, visit.scene.sigmoid.score
    chance = percent(class_one(np.array(score)).s.item())
    ratio = t("sigmoid.odds_for" if score >= 0 else "sigmoid.odds_against", odds=plain(math.exp(abs(score))))
    return Figure(
        charts.score_panels(t, score),
        [ui.slider(visit, "sigmoid.score", main=True)],
        t("sigmoid.score_says", score=plain(score), odds=plain(math.exp(score)), ratio=ratio, chance=chance),
    )


@figure("sigmoid.probe")
def new_point(visit: Visit, data: LessonData) -> Figure:
    if not (fits := visit.eventually(fit_links, data.study)):
        return Figure()
    t, probe, model = visit.t, visit.scene.sigmoid.probe, _model(visit, fits)
    score = model.score(probe)
    said = t("sigmoid.point_says", chance=percent(model.chance(score)), name=data.names.classes[1])
    return Figure(
        [replace(charts.probe_panel(t, model, data.names, probe), title=t("sigmoid.fitted"))],
        reading=t.join(said, _departures(visit, fits)),
        details=[formula(*_steps(model, score))],
    )


@figure("sigmoid.threshold")
def threshold(visit: Visit, data: LessonData) -> Figure:
    controls = [ui.slider(visit, "sigmoid.threshold", main=True)]
    if not (fits := visit.eventually(fit_links, data.study)):
        return Figure(controls=controls)
    t, level, model = visit.t, visit.scene.sigmoid.threshold, _model(visit, fits)
    decision = decide(model, level)
    shares = {"level": level, "positive": decision.positive, "right": decision.right}
    said = t("sigmoid.decision", name=data.names.classes[1], **{k: percent(v) for k, v in shares.items()})
    panel = charts.threshold_panel(t, model, data.names, level)
    panel = replace(panel, key="decision", title=t("sigmoid.deciding_title"))
    return Figure([panel], controls, t.join(said, _departures(visit, fits)))


@figure("sigmoid.steepness")
def steepness(visit: Visit, data: LessonData) -> Figure:
    controls = [ui.slider(visit, "sigmoid.steepness", main=True)]
    if not (fits := visit.eventually(fit_links, data.study)):
        return Figure(controls=controls)
    t, model, fitted = visit.t, _model(visit, fits), fits[visit.scene.sigmoid.link].deviance / 2
    if visit.scene.sigmoid.steepness == 1:
        said = t("sigmoid.as_fitted", fitted=plain(fitted))
    else:
        said = t("sigmoid.as_steepened", loss=plain(model.log_loss), fitted=plain(fitted))
    return Figure([charts.walk_panel(t, model, data.names)], controls, t.join(said, _departures(visit, fits)))


@figure()
def links(visit: Visit, data: LessonData) -> Figure:
    controls = [ui.choice(visit, "sigmoid.link", buttons=True)]
    if not (fits := visit.eventually(fit_links, data.study)):
        return Figure(controls=controls)
    if any(fit.ridged for fit in fits.values()):
        said = visit.t("sigmoid.no_deviance")
    else:
        said = visit.t("sigmoid.links", **{link: plain(fit.deviance / 2, 4) for link, fit in fits.items()})
    models, chosen = {link: steepened(fit, 1) for link, fit in fits.items()}, visit.scene.sigmoid.link
    panels = [charts.link_panel(visit.t, scale, models, chosen) for scale in ("probability", "log_odds")]
    return Figure(panels, controls, said)


def _model(visit: Visit, fits: dict[str, LinkFit]) -> Model:
    return steepened(fits[visit.scene.sigmoid.link], visit.scene.sigmoid.steepness)


def _departures(visit: Visit, fits: dict[str, LinkFit]) -> str:
    """Whatever makes the model on screen differ from the plain logistic MLE."""
    t, settings, notes = visit.t, visit.scene.sigmoid, []
    if fits[settings.link].ridged:
        notes.append(t("sigmoid.ridged"))
    if settings.steepness != 1:
        notes.append(t("sigmoid.steepened", factor=plain(settings.steepness)))
    if settings.link != "logit":
        notes.append(t("sigmoid.other_link", link=t(f"setting.sigmoid.link.{settings.link}")))
    return t.join(*notes)


def _steps(model: Model, score: float) -> list[str]:
    intercept, *slopes = model.coef
    terms = "".join(f"{'-' if b < 0 else '+'}{tex(abs(b))}\\,x_{i}" for i, b in enumerate(slopes, 1))
    chance = {"logit": r"\frac{e^z}{1+e^z}", "probit": r"\Phi(z)", "cloglog": "1-e^{-e^z}"}
    steps = [f"z={tex(intercept)}{terms}={tex(score)}"]
    if model.study.model.link == "logit":
        steps.append(f"e^z={tex(math.exp(score) if score < 700 else math.inf)}")
    return [*steps, rf"\hat y={chance[model.study.model.link]}={tex(model.chance(score))}"]
