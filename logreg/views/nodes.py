"""What a page gives back: a tree of plain nodes, which the browser draws.

A control names a setting by its path, and takes its limits from the scene and its words from the
catalogue, under `setting.<path>`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from logreg.figures import numbers
from logreg.figures.panel import Json, Panel
from logreg.limits import OneOf, Range, get, rules
from logreg.numerics.checks import Array
from logreg.scene import Scene
from logreg.scene.lab import MAX_STEPS
from logreg.views.visit import Visit

Node = Json | Panel

_MOST_READINGS = 500  # a slider with more positions, such as a seed, shows its number as it is


@dataclass(frozen=True, eq=False)
class View:
    nodes: Sequence[Node]
    settings: Sequence[Node] = ()  # one click away, in a drawer


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, dict):
            yield from walk(node.get("children", ()))


def row(key: str, style: str, *children: Node) -> Json:
    """`style` holds class names from the stylesheets in `logreg/web`, such as "two", "line" or "stack"."""
    return {"kind": "row", "key": key, "style": style, "children": children}


def group(visit: Visit, key: str, *children: Node, opened: bool = False) -> Json:
    return {"kind": "group", "key": key, "title": visit.t(key), "open": opened, "children": children}


def text(key: str, words: str, style: str = "small") -> Json:
    return {"kind": "text", "key": key, "text": words, "style": style}


def markdown(key: str, source: str | Sequence[str], style: str = "prose") -> Json:
    """A passage with $TeX$ in it, or one for each playback step. Never put a reader's own text here."""
    passages = [source] if isinstance(source, str) else list(source)
    return {"kind": "markdown", "key": key, "passages": passages, "style": style}


def link(key: str, words: str, page: str, changes: dict[str, Any] | None = None, anchor: str = "") -> Json:
    """With `changes`, it leads to the page as it opens but for those. `anchor` is the key to scroll to."""
    return {"kind": "link", "key": key, "text": words, "page": page, "changes": changes, "anchor": anchor}


def table(key: str, title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> Json:
    """A cell is a string, or comes from `tinted` or `per_step`."""
    return {"kind": "table", "key": key, "title": title, "head": head, "rows": rows}


def tinted(words: str, color: str) -> Json:
    return {"text": words, "color": color}


def per_step(values: Array, percent: bool = False) -> Json:
    """A table cell that follows the playback."""
    return {"frames": [(numbers.percent if percent else numbers.plain)(value) for value in values.tolist()]}


def slider(visit: Visit, path: str, main: bool = False, **extras: Any) -> Json:
    control = _control(visit, "slider", path)
    return control | _scale(path) | {"text": _reading(path, control["value"]), "main": main} | extras


@cache
def _scale(path: str) -> Json:
    """With the words for each position, so that the reading follows the pointer in Python's own format."""
    rule = rules(Scene)[path]
    if not isinstance(rule, Range):
        return {"stops": options(path), "readings": [_reading(path, stop) for stop in options(path)]}
    count = round((rule.high - rule.low) / rule.step) + 1
    stops = [rule.low + i * rule.step for i in range(count)] if count <= _MOST_READINGS else []
    readings = [_reading(path, stop) for stop in stops]
    return {"low": rule.low, "high": rule.high, "step": rule.step, "readings": readings}


def _reading(path: str, value: float) -> str:
    rule = rules(Scene)[path]
    return numbers.fixed(value, rule.step) if isinstance(rule, Range) else numbers.plain(value, 5)


def choice(
    visit: Visit, path: str, buttons: bool = False, names: dict[Any, str] | None = None, action: str = "set"
) -> Json:
    """`action` names the event that makes the change, where more than this setting follows."""
    names = names or {option: visit.t(f"setting.{path}.{option}") for option in options(path)}
    listed = [{"value": option, "text": name} for option, name in names.items()]
    return _control(visit, "choice", path) | {"options": listed, "buttons": buttons, "action": action}


def toggle(visit: Visit, path: str, words: str = "") -> Json:
    """`words` stands for `path` in the catalogue, where several settings share their words."""
    return _control(visit, "toggle", path, words)


def button(visit: Visit, key: str, changes: dict[str, Any] | None) -> Json:
    """It is disabled without changes."""
    return {"kind": "button", "key": key, "label": visit.t(key), "changes": changes}


def action(key: str, label: str, name: str, style: str = "", **details: Any) -> Json:
    """A button that sends the event `name`; see `session/events.py`."""
    return {"kind": "action", "key": key, "label": label, "name": name, "details": details, "style": style}


def player(visit: Visit, path: str, last: int, followed: bool = False) -> Json:
    """If `followed`, the page wants to hear of the step while it plays."""
    playback = get(visit.scene, path)
    state = {"step": playback.step, "speed": playback.speed, "speeds": options(f"{path}.speed")}
    return {"kind": "player", "key": path, "last": last, "end": MAX_STEPS, "followed": followed} | state


def brush_tools(visit: Visit, part: str, classes: Sequence[Json], clearable: bool) -> Json:
    return {"kind": "brush", "key": part, "classes": classes, "possible": [*visit.undoable(part), clearable]}


def _control(visit: Visit, kind: str, path: str, words: str = "") -> Json:
    entry = f"setting.{words or path}"
    texts = {"label": visit.t(entry), "help": visit.t(f"{entry}.help")}
    return {"kind": kind, "key": path, "value": get(visit.scene, path)} | texts


def options(path: str) -> tuple[Any, ...]:
    rule = rules(Scene)[path]
    assert isinstance(rule, OneOf)
    return rule.options
