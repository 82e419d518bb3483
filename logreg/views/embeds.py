"""One figure with its own controls, for an iframe. A figure is a row whose key is NAME_figure."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from logreg.figures.panel import Panel
from logreg.limits import changed, get, rules
from logreg.scene import Scene, presets
from logreg.scene.lessons import SKIPPED
from logreg.views import nodes as ui
from logreg.views.pages import pages
from logreg.views.visit import Visit

_SUFFIX = "_figure"


def figures_of(page: str, cache: dict[str, dict[Hashable, Any]] | None = None) -> list[str]:
    """The names of the figures that a page has as it opens. Only a chart has the menu that embeds one."""
    visit = Visit(revealed(replace(presets.opening(), page=page)), cache={} if cache is None else cache)
    return [
        node["key"].removesuffix(_SUFFIX)
        for node in ui.walk(pages()[page](visit).nodes)
        if isinstance(node, dict) and node["key"].endswith(_SUFFIX)
        if any(isinstance(part, Panel) for part in ui.walk([node]))
    ]


def revealed(scene: Scene) -> Scene:
    """A lesson holds some figures back until its question is answered, and an embed has no question."""
    path = f"{scene.page}.prediction"
    return changed(scene, {path: SKIPPED}) if path in rules(Scene) else scene


def is_as_it_opens(scene: Scene) -> bool:
    """Whether the page's figures need no scene in their address."""
    now, opening = revealed(scene), revealed(replace(presets.opening(), page=scene.page))
    own = (path for path in rules(Scene) if scene.page_of(path) == scene.page)
    return all(get(now, path) == get(opening, path) for path in own)


def view(visit: Visit, name: str) -> ui.View:
    """The page, cut down to one figure."""
    alone = replace(visit, scene=revealed(visit.scene), figure=name + _SUFFIX)
    nodes = _only(pages()[visit.scene.page](alone).nodes, name + _SUFFIX)
    visit.progress = alone.progress
    return ui.View(nodes or [ui.text("missing", visit.t("embed.missing"), "problem")])


def _only(nodes: Sequence[ui.Node], key: str) -> list[ui.Node]:
    """The rows around the figure stay, because the stylesheets go by them. A fold around it does not."""
    for node in nodes:
        if not isinstance(node, dict):
            continue
        if node["key"] == key:
            return _without_links([node])
        if inside := _only(node.get("children", ()), key):
            return (
                [ui.row(node["key"], f"{node['style']} around", *inside)] if node["kind"] == "row" else inside
            )
    return []


def _without_links(nodes: Sequence[ui.Node]) -> list[ui.Node]:
    kept: list[ui.Node] = []
    for node in nodes:
        if isinstance(node, dict) and "children" in node:
            kept.append(node | {"children": _without_links(node["children"])})
        elif not (isinstance(node, dict) and node["kind"] == "link"):
            kept.append(node)
    return kept
