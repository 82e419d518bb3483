"""Statistics: both estimators find the truth, MLE with less scatter, and OLS shrugs off far mislabels."""

from logreg.views.lessons import statistics
from logreg.views.lessons.essay import after_prediction, essay, fold, prediction, prose
from logreg.views.nodes import View, link
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    return essay(
        visit,
        prose(visit, "intro"),
        prediction(visit, right=2),
        statistics.heaps(visit),
        *after_prediction(visit, lambda: [prose(visit, "consistent"), statistics.errors(visit)]),
        prose(visit, "efficient"),
        statistics.clouds(visit),
        prose(visit, "why_tighter"),
        fold(visit, "derive_covariance"),
        fold(visit, "check_theory", statistics.checks(visit)),
        prose(visit, "robust"),
        statistics.mislabels(visit),
        prose(visit, "moral"),
        link("gaussian", visit.t("statistics.gaussian"), "likelihood", anchor="likelihood.gaussian"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
