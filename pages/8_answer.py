"""The answer in one screen, and each common claim with its verdict."""

from dataclasses import dataclass, field
from typing import Any

from logreg.scene.lessons import SKIPPED
from logreg.text import Text
from logreg.views import lesson
from logreg.views import nodes as ui
from logreg.views.visit import Visit


@dataclass(frozen=True)
class Claim:
    key: str
    verdict: str
    page: str
    changes: dict[str, Any] = field(default_factory=dict)

    def link(self, t: Text) -> ui.Node:
        revealed = {} if self.page == "lab" else {f"{self.page}.prediction": SKIPPED}
        return ui.link(f"show_{self.key}", t("answer.show"), self.page, revealed | self.changes)


CLAIMS = (
    Claim("convex", "true", "convexity"),
    Claim("fades", "true", "speed"),
    Claim("irls", "true", "squares"),
    Claim("efficient", "conditional", "statistics"),
    Claim("exists", "conditional", "lab", {"preset": "separable"}),
    Claim("traps", "overstated", "lab", {"preset": "agree"}),
    Claim("biased", "overstated", "statistics", {"statistics.size": 1600}),
    Claim("worse", "overstated", "statistics", {"statistics.contamination": 0.04}),
)


def page(visit: Visit) -> ui.View:
    t = visit.t
    return ui.View(
        [
            ui.text("title", t("answer.title"), "title"),
            ui.markdown("intro", t("answer.intro")),
            lesson.prediction(visit, "answer", right=1),
            *(_claim(t, claim, bool(visit.scene.answer.prediction)) for claim in CLAIMS),
            ui.markdown("more", t("answer.more")),
        ]
    )


def _claim(t: Text, claim: Claim, revealed: bool) -> ui.Node:
    words = f"**{t(f'answer.{claim.key}')}**"
    if revealed:
        words += f" *{t(f'answer.{claim.verdict}')}* {t(f'answer.{claim.key}.why')}"
    return ui.row(claim.key, "line", ui.markdown("claim", words), claim.link(t))


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
