"""Other losses: which are convex, which tell the truth about probabilities, and which pull within bounds."""

from logreg.views.lessons import losses
from logreg.views.lessons.essay import after_prediction, essay, fold, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    return essay(
        visit,
        prose(visit, "intro"),
        losses.shapes(visit),
        prose(visit, "truth"),
        prediction(visit, right=2),
        *after_prediction(
            visit,
            lambda: [
                prose(visit, "proper"),
                losses.report(visit),
                fold(visit, "derive"),
                prose(visit, "wishes"),
                losses.properties(visit),
                prose(visit, "moral"),
            ],
        ),
        *losses.to_lab(visit),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
