"""Speed: a confidently wrong point stops pulling on the squared loss."""

from logreg.scene.presets import OVERLAPPING
from logreg.views.lessons import speed
from logreg.views.lessons.data import data_switch, lesson_data, unusable
from logreg.views.lessons.essay import after_prediction, essay, fold, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    data = lesson_data(visit, OVERLAPPING)
    if data.study.shortage:
        return unusable(visit, data, "lesson.shortage")
    if speed.has_no_finish(visit, data):
        return unusable(visit, data, "speed.no_finish")
    newton = speed.newton(visit)  # first, since long work is done in the order asked and this is the shortest
    return essay(
        visit,
        prose(visit, "intro"),
        data_switch(visit, data),
        speed.race(visit, data),
        prose(visit, "pulling"),
        speed.pull(visit, data),
        prediction(visit, right=1),
        *after_prediction(
            visit,
            lambda: [
                prose(visit, "fading"),
                speed.pulling_points(visit, data),
                fold(visit, "derive_gradient"),
            ],
        ),
        prose(visit, "fairness"),
        speed.every_start(visit, data),
        prose(visit, "cleverer"),
        *speed.optimisers_on_request(visit, data),
        prose(visit, "jumping"),
        newton,
        fold(visit, "derive_newton"),
        prose(visit, "moral"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
