"""New data: both fits, judged on points that they have not seen."""

from logreg.views.lessons import holdout
from logreg.views.lessons.essay import after_prediction, essay, fold, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    return essay(
        visit,
        prose(visit, "intro"),
        *holdout.own_data(visit),
        prose(visit, "exam"),
        holdout.exam(visit),
        prose(visit, "rare"),
        prediction(visit, right=3),
        *after_prediction(visit, lambda: [holdout.rare(visit), prose(visit, "threshold")]),
        prose(visit, "probabilities"),
        holdout.reliability(visit),
        prose(visit, "moral"),
        fold(visit, "method"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
