"""Neural networks: a hidden layer ends convexity for both losses, but the pull of squares still fades."""

from logreg.views.lessons import networks
from logreg.views.lessons.essay import after_prediction, essay, fold, has_predicted, prediction, prose
from logreg.views.nodes import View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    return essay(
        visit,
        prose(visit, "intro"),
        networks.setup(visit),
        networks.race(visit),
        fold(visit, "fair"),
        prediction(visit, right=3),
        *after_prediction(visit, lambda: [prose(visit, "twins"), networks.twins(visit)]),
        prose(visit, "confident"),
        networks.confidence(visit),
        prose(visit, "outcome"),
        *([prose(visit, "moral")] if has_predicted(visit) else []),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
