"""Charts of any named loss beside the log loss: its shape, and the probability that it reports."""

import numpy as np

from logreg.experiments.losses import CHANCES, REPORTS, best_report, best_reports, expected_loss
from logreg.figures import colors
from logreg.figures.charts import boxes, chart, curve, level, percent_ticks, span, upright
from logreg.figures.panel import Json, Panel, chip, label, line, points
from logreg.model.links import class_one
from logreg.model.losses import LIKELIHOOD, LOSSES
from logreg.text import Text

_MARGINS = np.linspace(-6, 6, 481)
_HIGHEST = {"value": 4, "slope": 2.5, "curvature": 1}  # a term that goes further runs off its chart


def name_of(t: Text, loss: str) -> str:
    return t("losses.log_loss" if loss == LIKELIHOOD else f"setting.display.rival.{loss}")


def color_of(loss: str) -> str:
    return colors.MLE if loss == LIKELIHOOD else colors.OLS


def shape_panel(t: Text, part: str, loss: str) -> Panel:
    """`part` is one point's value, slope or curvature. A band marks where `loss` bends down."""
    terms = {each: getattr(LOSSES[each], part)(class_one(_MARGINS)) for each in (LIKELIHOOD, loss)}
    window = (-6, 6, *span([0], *(np.minimum(term, _HIGHEST[part]) for term in terms.values()), pad=0.05))
    curves = [
        curve(_MARGINS, term, color_of(each), dashed=each != LIKELIHOOD) for each, term in terms.items()
    ]
    marks, legend = [level(0, window)], _chips(t, loss)
    if (down := _MARGINS[LOSSES[loss].curvature(class_one(_MARGINS)) < 0]).size:
        marks.insert(0, boxes(down[0], down[-1], *window[2:], colors.DOWNWARD, 0.12))
        legend.append(chip(t("losses.band"), colors.DOWNWARD))
    return chart(t, f"losses.{part}", window, curves, marks, legend=legend)


def expected_panel(t: Text, loss: str, chance: float) -> Panel:
    expected, report = expected_loss(loss, chance), best_report(loss, chance)
    window = (-0.03, 1.03, 0, 1.1 * expected[(REPORTS >= 0.05) & (REPORTS <= 0.95)].max())
    marks = [
        upright(chance, window),
        line(REPORTS, np.minimum(expected, 2 * window[3]), color_of(loss), 3),
        label(chance, 0.92 * window[3], t("losses.the_truth"), colors.SOFT),
    ]
    if not np.isnan(report):
        marks.append(points(report, expected.min(), color_of(loss), size=7, opacity=1))
    legend = [
        chip(name_of(t, loss), color_of(loss), "line"),
        chip(t("losses.cheapest"), color_of(loss), "circle"),
    ]
    return chart(t, "losses.expected", window, marks=marks, axes={"xaxis": percent_ticks()}, legend=legend)


def reports_panel(t: Text, loss: str, chance: float) -> Panel:
    window = (-0.03, 1.03, -0.03, 1.03)
    marks = [line(CHANCES, best_reports(other), colors.RULE, 1.2) for other in LOSSES]
    marks.append(upright(chance, window))
    for each in dict.fromkeys((LIKELIHOOD, loss)):
        marks.append(line(CHANCES, best_reports(each), color_of(each), 3, dashed=each != LIKELIHOOD))
    marks.append(points(chance, best_report(loss, chance), color_of(loss), size=7, opacity=1))
    axes = {"xaxis": percent_ticks(), "yaxis": percent_ticks()}
    legend = [*_chips(t, loss), chip(t("losses.the_others"), colors.RULE, "line")]
    return chart(t, "losses.reports", window, marks=marks, axes=axes, legend=legend)


def _chips(t: Text, loss: str) -> list[Json]:
    symbols = {loss: "dashes", LIKELIHOOD: "line"}
    return [
        chip(name_of(t, each), color_of(each), symbols[each]) for each in dict.fromkeys((LIKELIHOOD, loss))
    ]
