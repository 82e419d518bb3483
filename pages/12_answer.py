"""The answer: in one paragraph, as votes on common claims, and in three pictures."""

from logreg.views.lessons import answer
from logreg.views.lessons.essay import essay, prose
from logreg.views.nodes import Node, View
from logreg.views.visit import Visit


def page(visit: Visit) -> View:
    summary: list[Node] = []
    if answer.has_voted(visit):  # any sooner, it would give the votes away
        summary = [prose(visit, "pays"), answer.summary(visit), prose(visit, "fairness")]
    return essay(
        visit,
        prose(visit, "intro"),
        answer.skip(visit),
        prose(visit, "claims"),
        *answer.votes(visit),
        answer.tally(visit),
        *summary,
        prose(visit, "reading"),
    )


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
