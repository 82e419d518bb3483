"""The model: a linear score, then odds, then a probability, then a straight boundary."""

from logreg.data.settings import Data
from logreg.views.lessons import sigmoid
from logreg.views.lessons.data import data_switch, lesson_data, unusable
from logreg.views.lessons.essay import after_prediction, essay, fold, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit

EXAMPLE = Data(source="logistic", seed=5, size=150, separation=1.6)


def page(visit: Visit) -> View:
    data = lesson_data(visit, EXAMPLE)
    if data.study.shortage:
        return unusable(visit, data, "lesson.shortage")
    return essay(
        visit,
        prose(visit, "intro"),
        prediction(visit, right=2),
        *after_prediction(visit, lambda: [sigmoid.odds(visit), fold(visit, "why_exponential")]),
        prose(visit, "two_features"),
        data_switch(visit, data),
        sigmoid.new_point(visit, data),
        prose(visit, "deciding"),
        sigmoid.threshold(visit, data),
        prose(visit, "why_smooth"),
        sigmoid.steepness(visit, data),
        prose(visit, "other_curves"),
        sigmoid.links(visit, data),
        fold(visit, "glm"),
        prose(visit, "the_name"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
