"""Likelihood: what it is, on ten students, and why it is least squares only under Gaussian noise."""

from logreg.views.lessons import likelihood
from logreg.views.lessons.essay import essay, fold, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    return essay(
        visit,
        prose(visit, "intro"),
        likelihood.straight_line(visit),
        prose(visit, "bend_it"),
        likelihood.by_hand(visit),
        prose(visit, "judge_it"),
        likelihood.product(visit),
        prediction(visit, right=2),
        prose(visit, "take_logs"),
        likelihood.log_loss(visit),
        fold(visit, "derive_loss"),
        prose(visit, "try_squares"),
        likelihood.valleys(visit),
        prose(visit, "gaussian"),
        likelihood.bells(visit),
        prose(visit, "moral"),
        fold(visit, "derive_squares"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
