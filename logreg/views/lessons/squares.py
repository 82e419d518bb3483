"""The figures of the page on least squares that works, and what each one says."""

import numpy as np

from logreg.experiments import squares
from logreg.experiments.estimates import estimating
from logreg.figures import colors
from logreg.figures import squares as charts
from logreg.figures.maps import SYMBOLS
from logreg.figures.numbers import fixed, percent, plain, tex
from logreg.numerics.checks import Array
from logreg.views import nodes as ui
from logreg.views.lessons.data import LessonData
from logreg.views.lessons.essay import Figure, figure, has_predicted
from logreg.views.visit import Visit


def has_no_regression(visit: Visit, data: LessonData) -> bool:
    return visit.cached(squares.is_collinear, data.study)


@figure()
def reweighting(visit: Visit, data: LessonData) -> Figure:
    """Where it ends is what the reader predicts, so Newton's row and the verdict appear only afterwards."""
    t, study = visit.t, data.study
    steps = visit.eventually(squares.reweighting, study)
    estimates = visit.eventually(estimating, study.dataset, study.features, "logit", 0.0, False)
    if not (steps and estimates):
        return Figure()
    to_user, last = study.dataset.units.to_user(study.features), len(steps.beta) - 1

    def in_user_units(beta: Array) -> Array:
        return beta[:, study.free] @ to_user.T

    rows: list[list[object]] = [[t("squares.irls"), *map(ui.per_step, in_user_units(steps.beta).T)]]
    said = ""
    if has_predicted(visit):
        rows.append([t("squares.newton"), *map(ui.per_step, in_user_units(steps.newton).T)])
        same = t("squares.same", digits=steps.digits) if steps.digits else ""
        said = t.join(t(f"squares.ending.{steps.ending}", steps=last), same)
    for loss, fit in estimates.fits.items():
        name = ui.tinted(t("squares.fit_of", name=loss.upper()), colors.BY_LOSS[loss])
        rows.append([name, *(ui.per_step(np.array([value])) for value in fit.coef)])
    return Figure(
        charts.reweighting_panels(t, study, data.names, steps),
        [ui.player(visit, "squares.playback", last)],
        said,
        [
            ui.table("irls", t("squares.irls"), ["", *(SYMBOLS[i] for i in study.free)], rows),
            ui.markdown(
                "formula", [_equation(visit, beta) for beta in in_user_units(steps.result)], "formula"
            ),
        ],
    )


def _equation(visit: Visit, result: Array) -> str:
    coefficients = r",\;".join(map(tex, result))
    return visit.t("squares.next", formula=f"$β=({coefficients})$")


@figure("squares.chance")
def weights(visit: Visit) -> Figure:
    chance = visit.scene.squares.chance
    variance = chance * (1 - chance)
    numbers = {"chance": percent(chance), "variance": plain(variance), "inverse": plain(1 / variance)}
    said = visit.t("squares.weights_say", stretched=plain(0.01 / variance, 2), **numbers)
    controls = [ui.slider(visit, "squares.chance", main=True)]
    return Figure(charts.weight_panels(visit.t, chance), controls, said)


@figure("squares.group_size")
def berkson(visit: Visit) -> Figure:
    t, size, sizes = visit.t, visit.scene.squares.group_size, ui.options("squares.group_size")
    groups = visit.cached(squares.dose_groups, size)
    return Figure(
        charts.berkson_panels(t, groups, size, sizes, visit.cached(squares.typical_gaps, sizes)),
        [ui.slider(visit, "squares.group_size", main=True)],
        t("squares.near", size=size, berkson=plain(groups.berkson[1], 4), mle=plain(groups.mle[1], 4)),
    )


@figure("squares.far")
def no_sigmoid(visit: Visit) -> Figure:
    t, straight = visit.t, visit.cached(squares.straight_line, visit.scene.squares.far)
    line, mle = (fixed(place, 0.01) for place in straight.crossings)
    return Figure(
        [charts.straight_panel(t, straight)],
        [ui.slider(visit, "squares.far", main=True)],
        t.join(
            t("squares.crossings", line=line, mle=mle), t("squares.outside", share=percent(straight.outside))
        ),
    )
