"""Convexity: where the squared loss bends down, and which points bend it."""

from logreg.scene.presets import TWO_MINIMA
from logreg.views.lessons import convexity
from logreg.views.lessons.data import data_switch, lesson_data, unusable
from logreg.views.lessons.essay import after_prediction, essay, fold, has_predicted, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    data = lesson_data(visit, TWO_MINIMA, "held")
    if data.study.shortage:
        return unusable(visit, data, "lesson.shortage")
    return essay(
        visit,
        prose(visit, "intro"),
        convexity.one_point(visit),
        prose(visit, "levels_off"),
        prediction(visit, right=3),
        *after_prediction(visit, lambda: [convexity.point_bend(visit)]),
        prose(visit, "many_points"),
        data_switch(visit, data),
        convexity.chord(visit, data),
        prose(visit, "everywhere"),
        convexity.hessian(visit, data),
        prose(visit, "hessian"),
        fold(visit, "derive_hessian"),
        prose(visit, "mixing"),
        convexity.blend(visit, data),
        *([fold(visit, "derive_half")] if has_predicted(visit) else []),  # its formula gives the answer away
        prose(visit, "moral"),
        prose(visit, "separation"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
