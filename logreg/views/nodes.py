"""What a page gives back: a tree of plain nodes, which the browser draws.

A control names a setting by its path, and takes its limits from the scene and its words from the
catalogue, under `setting.<path>`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from logreg.figures.panel import Json, Panel
from logreg.limits import OneOf, Range, get, rules
from logreg.numerics.checks import Array
from logreg.scene import Scene
from logreg.scene.lab import MAX_STEPS
from logreg.views.visit import Visit

Node = Json | Panel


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
    """Styles are in style.css: "two", "three", "four", "third", "line", "stack", "lead", "short", "low"."""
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


def toggle(visit: Visit, path: str, words: str = "") -> Json:
    """`words` stands for `path` in the catalogue, where several settings share their words."""
    return _control(visit, "toggle", path, words)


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


def _control(visit: Visit, kind: str, path: str, words: str = "") -> Json:
    entry = f"setting.{words or path}"
    texts = {"label": visit.t(entry), "help": visit.t(f"{entry}.help")}
    return {"kind": kind, "key": path, "value": get(visit.scene, path)} | texts


def options(path: str) -> tuple[Any, ...]:
    rule = rules(Scene)[path]
    assert isinstance(rule, OneOf)
    return rule.options
