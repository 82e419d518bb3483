"""Curved boundaries: more terms bend both fits, keep the log loss convex, and in the end overfit."""

from logreg.views.lessons import curves
from logreg.views.lessons.essay import after_prediction, essay, fold, has_predicted, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    data = curves.data_of(visit)
    return essay(
        visit,
        prose(visit, "intro"),
        curves.lift(visit),
        prose(visit, "choose"),
        curves.source(visit, data),
        curves.terms(visit, data),
        prediction(visit, right=1),
        *after_prediction(
            visit, lambda: [prose(visit, "bowl"), curves.bowl(visit, data), fold(visit, "proof")]
        ),
        prose(visit, "too_many"),
        curves.degrees(visit, data),
        *([prose(visit, "moral")] if has_predicted(visit) else []),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
