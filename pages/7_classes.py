"""More classes: softmax likelihood, linear least squares, and squared error through softmax."""

from logreg.views.lessons import classes
from logreg.views.lessons.essay import after_prediction, essay, fold, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    return essay(
        visit,
        prose(visit, "intro"),
        classes.regions(visit),
        prediction(visit, right=3),
        *after_prediction(visit, lambda: [prose(visit, "masking"), classes.scores(visit)]),
        prose(visit, "squares"),
        classes.softmax_race(visit),
        fold(visit, "formulas"),
        prose(visit, "draw"),
        classes.your_own(visit),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
