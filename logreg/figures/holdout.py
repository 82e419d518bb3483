"""Charts of two fits on seen and unseen points, and of how far their probabilities can be trusted."""

from dataclasses import replace

import numpy as np

from logreg.data.dataset import Window
from logreg.experiments.holdout import Evaluation
from logreg.figures import colors
from logreg.figures.charts import boxes, chart, percent_ticks
from logreg.figures.data import Names, data_panel, model_mark
from logreg.figures.panel import Json, Panel, chip, line, points
from logreg.text import Text

TONES = (colors.MLE, colors.OLS)
_FEW = 5  # the share of class 1 among fewer points than this is only noise


def points_panel(
    t: Text, part: str, evaluation: Evaluation, names: Names, window: Window, rival: str
) -> Panel:
    """`part` is "seen" or "unseen". `rival` is the name of the second fit."""
    study, (left, right) = evaluation.seen if part == "seen" else evaluation.unseen, evaluation.fits
    marks = [
        model_mark(study, left.beta, window, TONES[0]),
        model_mark(study, right.beta, window, TONES[1], dashed=True),
    ]
    panel = data_panel(t, study, names, window, marks, _chips(rival), predicting=left.beta)
    note = t.join(panel.note, t("holdout.shading"))
    return replace(panel, key=part, title=t(f"holdout.{part}.title"), note=note)


def bars_panel(t: Text, evaluation: Evaluation, rival: str) -> Panel:
    """Accuracy and recall, beside those of a model that always names class 0."""
    heights = [(each.unseen.accuracy, each.unseen.recall) for each in evaluation.fits]
    heights.append((1 - float(evaluation.unseen.y.mean()), 0.0))
    marks = []
    for place, (pair, color) in enumerate(zip(heights, (*TONES, colors.SOFT), strict=True)):
        left = np.arange(2) - 0.42 + 0.29 * place
        marks.append(boxes(left, left + 0.26, 0, np.maximum(pair, 0.004), color, 0.85))
    axes = {
        "xaxis": {
            "tickvals": [0, 1],
            "ticktext": [t("holdout.accuracy"), t("holdout.recall")],
            "showgrid": False,
        },
        "yaxis": percent_ticks(),
    }
    legend = [chip("MLE", TONES[0]), chip(rival, TONES[1]), chip(t("holdout.majority"), colors.SOFT)]
    return chart(t, "holdout.bars", (-0.55, 1.55, 0, 1.04), marks=marks, axes=axes, legend=legend)


def reliability_panel(t: Text, evaluation: Evaluation, rival: str) -> Panel:
    marks = [line([0, 1], [0, 1], colors.SOFT, 1.2)]
    for fit, color in zip(evaluation.fits, TONES, strict=True):
        bins = fit.unseen.calibration
        enough = bins.counts >= min(_FEW, bins.counts.max())
        x, y = bins.predicted, np.where(enough, bins.observed, np.nan)
        size, second = 2.5 + 9 * np.sqrt(bins.counts / bins.counts.sum()), color == TONES[1]
        marks.append(line(x, y, color, 2, dashed=second))
        marks.append(points(x, y, color, "ring" if second else "circle", size))
    axes = {"xaxis": percent_ticks(), "yaxis": percent_ticks()}
    legend = [*_chips(rival), chip(t("holdout.honest"), colors.SOFT, "line")]
    return chart(t, "holdout.reliability", (-0.04, 1.04, -0.04, 1.04), marks=marks, axes=axes, legend=legend)


def _chips(rival: str) -> list[Json]:
    return [chip("MLE", TONES[0], "line"), chip(rival, TONES[1], "dashes")]
