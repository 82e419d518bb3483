"""The last page: common claims to vote on, and the answer in three pictures."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import numpy as np

from logreg.experiments.sampling import theory
from logreg.figures.convexity import point_panel
from logreg.figures.sampling import bells_panel
from logreg.figures.speed import pull_panel
from logreg.limits import get
from logreg.scene.lessons import SKIPPED
from logreg.views import nodes as ui
from logreg.views.lessons.essay import outcome, quiz
from logreg.views.visit import Visit


class Verdict(IntEnum):
    TRUE = 1
    CONDITIONAL = 2
    OVERSTATED = 3


@dataclass(frozen=True)
class Claim:
    key: str
    verdict: Verdict
    page: str  # that has the evidence
    anchor: str = ""  # the key of its figure
    changes: dict[str, Any] = field(default_factory=dict)  # the settings under which it shows


CLAIMS = (
    Claim("convex", Verdict.TRUE, "convexity", "chord_figure"),
    Claim("traps", Verdict.OVERSTATED, "lab", changes={"preset": "agree"}),
    Claim("efficient", Verdict.CONDITIONAL, "statistics", "heaps_figure"),
    Claim("fades", Verdict.TRUE, "speed", "pull_figure"),
    Claim("biased", Verdict.OVERSTATED, "statistics", "heaps_figure", {"statistics.size": 1600}),
    Claim("exists", Verdict.CONDITIONAL, "lab", changes={"preset": "separable"}),
    Claim("irls", Verdict.TRUE, "squares", "reweighting_figure"),
    Claim("worse", Verdict.OVERSTATED, "statistics", "mislabels_figure", {"statistics.contamination": 0.04}),
    Claim("proper", Verdict.OVERSTATED, "losses", "report_figure"),
    Claim("curved", Verdict.TRUE, "curves", "bowl_figure"),
    Claim("accurate", Verdict.OVERSTATED, "holdout", "rare_figure", {"holdout.balance": 0.01}),
    Claim("networks", Verdict.CONDITIONAL, "networks", "confidence_figure", {"networks.confidence": 16.0}),
)
_SUMMARY_SLOPE, _SUMMARY_SIZE = 4.0, 1600


def votes(visit: Visit) -> list[ui.Node]:
    return [_vote(visit, number, claim) for number, claim in enumerate(CLAIMS, 1)]


def _vote(visit: Visit, number: int, claim: Claim) -> ui.Node:
    t, path = visit.t, f"answer.votes.{claim.key}"
    chosen = get(visit.scene, path) or (SKIPPED if visit.scene.answer.prediction else 0)
    changes = claim.changes
    if claim.page != "lab":  # the evidence must be open, and a prediction that was made stands
        prediction = f"{claim.page}.prediction"
        changes = changes | {prediction: get(visit.scene, prediction) or SKIPPED}
    return quiz(
        path,
        chosen,
        f"{number}. {t(f'answer.{claim.key}')}",
        [t(f"answer.{verdict.name.lower()}") for verdict in Verdict],
        claim.verdict,
        ui.markdown("reason", t.join(outcome(visit, chosen, claim.verdict), t(f"answer.{claim.key}.why"))),
        ui.link(f"show_{claim.key}", t("answer.show"), claim.page, changes, claim.anchor),
    )


def has_voted(visit: Visit) -> bool:
    return bool(visit.scene.answer.prediction) or all(_votes_cast(visit))


def tally(visit: Visit) -> ui.Node:
    """The score so far, and a way past the votes that are left."""
    t, cast = visit.t, _votes_cast(visit)
    right = sum(vote == claim.verdict for vote, claim in zip(cast, CLAIMS, strict=True))
    parts: list[ui.Node] = []
    if any(cast):
        parts.append(
            ui.text("score", t("answer.score", right=right, count=np.count_nonzero(cast)), "reading")
        )
    if not has_voted(visit):
        reveal = ui.button(visit, "lesson.skip", {"answer.prediction": SKIPPED})
        parts += [ui.text("why", t("answer.withheld")), reveal]
    return ui.row("tally", "withheld", *parts)


def skip(visit: Visit) -> ui.Node:
    """To the summary. A link opens its page afresh, so it must carry the votes along."""
    kept = {f"answer.votes.{claim.key}": vote for claim, vote in zip(CLAIMS, _votes_cast(visit), strict=True)}
    changes = kept | {"answer.prediction": SKIPPED}
    return ui.link("skip", visit.t("answer.skip"), "answer", changes, "answer.pays")


def _votes_cast(visit: Visit) -> list[int]:
    return [get(visit.scene.answer.votes, claim.key) for claim in CLAIMS]


def summary(visit: Visit) -> ui.Node:
    t = visit.t
    panels = {
        "bowl": point_panel(t, "value", blend=1, margin=None, band_of=1),
        "pull": pull_panel(t, ("mle", "ols"), np.empty(0)),
        "scatter": bells_panel(t, _SUMMARY_SLOPE, visit.cached(theory, _SUMMARY_SLOPE, _SUMMARY_SIZE, 1)),
    }
    columns = [
        ui.row(
            key,
            "stack",
            replace(panel, title=t(f"answer.summary.{key}"), note=""),
            ui.text("words", t(f"answer.summary.{key}.words"), "reading"),
        )
        for key, panel in panels.items()
    ]
    return ui.row("summary_figure", "figure", ui.row("panels", "panels three", *columns))
