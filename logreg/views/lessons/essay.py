"""The form of a lesson: a column of prose, with figures, folds and a prediction in between."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec

from logreg.figures.panel import Panel
from logreg.limits import get
from logreg.scene.lessons import SKIPPED
from logreg.views import nodes as ui
from logreg.views.visit import Visit

P = ParamSpec("P")

_COLUMNS = {1: "stack", 2: "two", 3: "three"}


def essay(visit: Visit, *parts: ui.Node) -> ui.View:
    title = ui.text("title", visit.t(f"{visit.scene.page}.title"), "title")
    return ui.View([ui.row("essay", "essay", title, *parts)])


def prose(visit: Visit, name: str) -> ui.Node:
    """A passage from the page's part of the catalogue."""
    key = f"{visit.scene.page}.{name}"
    return ui.markdown(key, visit.t(key))


def fold(visit: Visit, name: str, *children: ui.Node) -> ui.Node:
    """More, for those who open it. Without `children`, it holds the passage `name`.text."""
    return ui.group(visit, f"{visit.scene.page}.{name}", *(children or [prose(visit, f"{name}.text")]))


@dataclass(frozen=True, eq=False)
class Figure:
    """One idea. The words come last, so that no control moves when they grow."""

    panels: Sequence[ui.Node] = ()  # none while long work has nothing to show
    controls: Sequence[ui.Node] = ()
    reading: str = ""  # what the figure shows now, as plain text
    details: Sequence[ui.Node] = ()  # a formula or a table


def figure(
    *follows: str,
) -> Callable[[Callable[Concatenate[Visit, P], Figure]], Callable[Concatenate[Visit, P], ui.Node]]:
    """Makes a function that gives a `Figure` give its node instead, with the key FUNCTION_figure.

    The figure is redrawn during a drag of the settings in `follows`. During any other drag it stays as it
    is until the release, so a long page answers the pointer as fast as its one figure would.
    """

    def decorate(draw: Callable[Concatenate[Visit, P], Figure]) -> Callable[Concatenate[Visit, P], ui.Node]:
        key = f"{draw.__name__}_figure"

        @wraps(draw)
        def node(visit: Visit, /, *arguments: P.args, **keywords: P.kwargs) -> ui.Node:
            if visit.figure not in (None, key):
                return ui.row(key, "figure")
            elsewhere = visit.dragging not in (None, *follows)
            drawn = visit.steady(key, elsewhere, lambda: draw(visit, *arguments, **keywords))
            panels = drawn.panels or [ui.text("waiting", visit.t("lesson.computing"), "waiting")]
            shape = " square" if any(isinstance(panel, Panel) and panel.aspect for panel in panels) else ""
            return ui.row(
                key,
                "figure",
                ui.row(f"{len(panels)} panels", f"panels {_COLUMNS[len(panels)]}{shape}", *panels),
                ui.row("controls", "controls", *drawn.controls),
                ui.text("reading", drawn.reading, "reading"),
                *drawn.details,
            )

        return node

    return decorate


def formula(*steps: str) -> ui.Node:
    """Live TeX. A narrow screen breaks the line between steps."""
    return ui.markdown("formula", " &emsp; ".join(rf"$\displaystyle {step}$" for step in steps), "formula")


def quiz(
    path: str, chosen: int, question: str, options: Sequence[str], right: int, *after: ui.Node
) -> ui.Node:
    """A question whose first answer stands. Options count from 1; `after` shows once it is answered."""
    node = {"kind": "quiz", "key": path, "question": question, "options": options, "chosen": chosen}
    return node | {"skip": SKIPPED, "right": right if chosen else None, "children": after if chosen else []}


def outcome(visit: Visit, chosen: int, right: int) -> str:
    if chosen == SKIPPED:
        return ""
    return visit.t("lesson.right" if chosen == right else "lesson.wrong")


def prediction(visit: Visit, right: int) -> ui.Node:
    t, page = visit.t, visit.scene.page
    path = f"{page}.prediction"
    chosen = get(visit.scene, path)
    options = [*(t(f"{page}.option{number}") for number in (1, 2, 3)), t("lesson.skip")]
    reason = ui.markdown("reason", t.join(outcome(visit, chosen, right), t(f"{page}.reason")))
    return quiz(path, chosen, t("lesson.predict", question=t(f"{page}.question")), options, right, reason)


def has_predicted(visit: Visit) -> bool:
    return bool(get(visit.scene, f"{visit.scene.page}.prediction"))


def after_prediction(visit: Visit, parts: Callable[[], Sequence[ui.Node]]) -> Sequence[ui.Node]:
    """Parts that would give the answer away, or in their place a way to skip the question."""
    if has_predicted(visit):
        return parts()
    skip = ui.button(visit, "lesson.skip", {f"{visit.scene.page}.prediction": SKIPPED})
    return [ui.row("withheld", "withheld", ui.text("why", visit.t("lesson.withheld")), skip)]
