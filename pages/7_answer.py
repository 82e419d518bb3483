"""The answer in one screen, and each common claim with its verdict."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from logreg.scene import SKIPPED, Scene, presets
from logreg.scene.limits import changed
from logreg.text import Text
from logreg.ui import lesson
from logreg.ui import view as ui
from logreg.ui.session import Session
from logreg.ui.shell import show
from logreg.ui.visit import Visit


@dataclass(frozen=True)
class Claim:
    key: str
    verdict: str
    page: str
    changes: dict[str, Any] = field(default_factory=dict)

    def scene(self, current: Scene) -> Scene:
        """The page as it opens, with the verdict showing."""
        revealed = {} if self.page == "lab" else {f"{self.page}.prediction": SKIPPED}
        scene = changed(replace(current, page=self.page), self.changes)
        return changed(presets.reset(scene), revealed | self.changes)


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
BADGES = {"true": "green", "conditional": "violet", "overstated": "red"}


def page(visit: Visit) -> ui.View:
    return ui.View([lesson.prediction(visit, "answer", right=1)])


def claims(session: Session, scripts: dict[str, str]) -> None:
    t = Text(session.scene.language)
    with st.container(gap=None, key="claims"):
        for claim in CLAIMS:
            with st.container(horizontal=True, vertical_alignment="center"):
                text = f"**{t(f'answer.{claim.key}')}**"
                if session.scene.answer.prediction:
                    badge = f":{BADGES[claim.verdict]}-badge[{t(f'answer.{claim.verdict}')}]"
                    text += f" {badge} {t(f'answer.{claim.key}.why')}"
                st.markdown(text, width="stretch")
                if st.button(t("answer.show"), key=claim.key, type="tertiary"):
                    session.adopt(claim.scene(session.scene))
                    st.switch_page(scripts[claim.page])


if __name__ == "__main__":
    show(page, __file__, claims)
