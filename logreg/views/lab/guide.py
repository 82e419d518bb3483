"""The strip under the Lab's title: three steps for a newcomer, and the challenges."""

from typing import Any

from logreg.experiments.challenges import Progress, progress_of
from logreg.model.losses import SQUARES
from logreg.scene.presets import CHALLENGE_SCENES
from logreg.views import nodes as ui
from logreg.views.lab.names import loss_name
from logreg.views.lab.race import Standing
from logreg.views.visit import Visit

# What each step sets. None of them touches the reader's data.
_STEPS: dict[str, dict[str, Any]] = {
    "race": {"display.blend": 1.0},
    "bend": {"display.blend": 0.0, "display.rival": SQUARES},
    "own": {"display.blend": 1.0},
    "challenges": {},
}


def guide(visit: Visit, standing: Standing) -> list[ui.Node]:
    current = visit.scene.guide.step
    if current == "closed":
        return []
    tabs = [
        ui.button(visit, f"guide.{step}", {"guide.step": step} | changes)
        | {"pressed": step == current, "plays": step == "race"}
        for step, changes in _STEPS.items()
    ]
    close = ui.button(visit, "guide.close", {"guide.step": "closed"}) | {"icon": "close"}
    if current == "challenges":
        beside, below = _challenge_buttons(visit), _challenge(visit, standing)
    else:
        beside, below = [_told(visit), *_offers(visit)], []
    return [
        ui.row("guide", "guide", ui.row("steps", "steps", *tabs), ui.row("beside", "beside", *beside), close),
        *below,
    ]


def reopen_button(visit: Visit) -> list[ui.Node]:
    is_closed = visit.scene.guide.step == "closed"
    return [ui.button(visit, "guide.open", {"guide.step": "race"})] if is_closed else []


def _told(visit: Visit) -> ui.Node:
    """What to do at this step, and how to read the kind of map that is shown."""
    t, step, display = visit.t, visit.scene.guide.step, visit.scene.display
    first = t(f"guide.{step}.text", name=loss_name(t, display.rival))
    hover = t("guide.hover") if step == "race" and display.map != "surface" else ""
    how_to_read = "" if step == "own" else t(f"guide.{step}.{display.map}")
    return ui.text("told", t.join(first, hover, how_to_read), "told") | {"touch": t.join(first, how_to_read)}


def _offers(visit: Visit) -> list[ui.Node]:
    if visit.scene.guide.step != "own":
        return []
    return [
        ui.action("guide_blank", visit.t("guide.blank"), "source", changes={"data.source": "blank"}),
        ui.action("guide_real", visit.t("guide.real"), "source", changes={"data.source": "penguins"}),
        ui.action("guide_upload", visit.t("guide.upload"), "upload"),
    ]


def _challenge_buttons(visit: Visit) -> list[ui.Node]:
    return [
        ui.action(
            f"challenge_{name}",
            visit.t(f"challenge.{name}"),
            "go",
            "primary" if name == visit.scene.guide.challenge else "",
            page="lab",
            changes=changes | {"guide.challenge": name},
        )
        for name, changes in CHALLENGE_SCENES.items()
    ]


def _challenge(visit: Visit, standing: Standing) -> list[ui.Node]:
    t, name = visit.t, visit.scene.guide.challenge
    if not name:
        return [ui.row("challenge", "challenge", ui.text("goal", t("challenge.choose"), "goal"))]
    progress = standing.race and progress_of(visit.scene, standing.race)
    parts: list[ui.Node] = [
        ui.text("goal", t(f"challenge.{name}.{'moral' if progress == Progress.SOLVED else 'goal'}"), "goal"),
        ui.text("progress_made", t(f"challenge.progress.{progress or 'checking'}"), "status"),
    ]
    if progress != Progress.SOLVED:
        return [ui.row("challenge", "challenge", *parts)]
    hand_in = {"kind": "share", "key": "hand_in", "label": t("challenge.hand_in")}
    return [ui.row("challenge", "challenge solved", *parts, hand_in)]
