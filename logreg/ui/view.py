"""What a page gives back: a tree of plain nodes, which the browser draws.

A control names a setting by its path, and takes its limits from the scene and its words from the
catalogue, under `setting.<path>`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from logreg.arrays import Array
from logreg.figures.panel import Json, Panel
from logreg.scene import MAX_STEPS, Scene
from logreg.scene.limits import OneOf, Range, get, rules
from logreg.ui.visit import Visit

Node = Json | Panel


@dataclass(frozen=True, eq=False)
class View:
    nodes: Sequence[Node]
    aside: Sequence[Node] = ()  # in the Lab's sidebar, or below a lesson's formulas
    formulas: Sequence[str] = ()  # TeX, each short enough for a phone
    verdict: str = ""
    revealed: bool = False  # the verdict then stays in view while the reader experiments


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, dict):
            yield from walk(node.get("children", ()))


def row(key: str, style: str, *children: Node) -> Json:
    """Styles are in style.css: "two", "three", "four", "third", "line", "stack", "lead", "short", "low"."""
    return {"kind": "row", "key": key, "style": style, "children": children}


def group(visit: Visit, key: str, *children: Node, opened: bool = False) -> Json:
    return {"kind": "group", "key": key, "title": visit.t(key), "open": opened, "children": children}


def text(key: str, words: str, style: str = "small") -> Json:
    return {"kind": "text", "key": key, "text": words, "style": style}


def section(visit: Visit, key: str) -> list[Json]:
    return [text(key, visit.t(key), "heading"), text(f"{key}.prose", visit.t(f"{key}.prose"), "prose")]


def table(key: str, title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> Json:
    """A cell is a string, or comes from `tinted` or `per_step`."""
    return {"kind": "table", "key": key, "title": title, "head": head, "rows": rows}


def tinted(words: str, color: str) -> Json:
    return {"text": words, "color": color}


def per_step(values: Array, percent: bool = False) -> Json:
    """A table cell that follows the playback."""
    return {"frames": values, "percent": percent}


def slider(visit: Visit, path: str, main: bool = False, **extras: Any) -> Json:
    rule = rules(Scene)[path]
    if isinstance(rule, Range):
        digits = len(f"{rule.step:g}".partition(".")[2])
        extras |= {"low": rule.low, "high": rule.high, "step": rule.step, "digits": digits}
    else:
        extras |= {"stops": options(path)}
    return _control(visit, "slider", path) | {"main": main} | extras


def choice(
    visit: Visit, path: str, buttons: bool = False, names: dict[Any, str] | None = None, action: str = ""
) -> Json:
    """With an `action`, the session is asked to make the change, since more than this setting follows."""
    names = names or {option: visit.t(f"setting.{path}.{option}") for option in options(path)}
    listed = [{"value": option, "text": name} for option, name in names.items()]
    return _control(visit, "choice", path) | {"options": listed, "buttons": buttons, "action": action}


def toggle(visit: Visit, path: str) -> Json:
    return _control(visit, "toggle", path)


def button(visit: Visit, key: str, changes: dict[str, Any] | None) -> Json:
    """It is disabled without changes."""
    return {"kind": "button", "key": key, "label": visit.t(key), "changes": changes}


def player(visit: Visit, path: str, last: int, followed: bool = False) -> Json:
    """If `followed`, the page wants to hear of the step while it plays."""
    playback = get(visit.scene, path)
    state = {"step": playback.step, "speed": playback.speed, "speeds": options(f"{path}.speed")}
    return {"kind": "player", "key": path, "last": last, "end": MAX_STEPS, "followed": followed} | state


def brush_tools(visit: Visit, part: str, classes: Sequence[Json], clearable: bool) -> Json:
    return {"kind": "brush", "key": part, "classes": classes, "possible": [*visit.undoable(part), clearable]}


def _control(visit: Visit, kind: str, path: str) -> Json:
    words = {"label": visit.t(f"setting.{path}"), "help": visit.t(f"setting.{path}.help")}
    return {"kind": kind, "key": path, "value": get(visit.scene, path)} | words


def options(path: str) -> tuple[Any, ...]:
    rule = rules(Scene)[path]
    assert isinstance(rule, OneOf)
    return rule.options
