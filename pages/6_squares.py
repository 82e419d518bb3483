"""Least squares that works: reweighted, on grouped logits, and (less well) with no sigmoid at all."""

from logreg.scene.presets import OVERLAPPING
from logreg.views.lessons import squares
from logreg.views.lessons.data import data_switch, lesson_data, unusable
from logreg.views.lessons.essay import after_prediction, essay, fold, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    data = lesson_data(visit, OVERLAPPING)
    if data.study.shortage:
        return unusable(visit, data, "lesson.shortage")
    if squares.has_no_regression(visit, data):
        return unusable(visit, data, "squares.collinear")
    return essay(
        visit,
        prose(visit, "intro"),
        prediction(visit, right=1),
        data_switch(visit, data),
        squares.reweighting(visit, data),
        *after_prediction(
            visit,
            lambda: [
                fold(visit, "derive_irls"),
                prose(visit, "which_weights"),
                squares.weights(visit),
                prose(visit, "same_rule"),
            ],
        ),
        prose(visit, "grouped"),
        squares.berkson(visit),
        prose(visit, "linear"),
        squares.no_sigmoid(visit),
        prose(visit, "moral"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
