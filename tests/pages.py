"""Every page as a function, and the words and panels of its view."""

import runpy

from logreg.figures.panel import Panel
from logreg.limits import changed
from logreg.scene import presets
from logreg.scene.lessons import SKIPPED
from logreg.views.lab import lab
from logreg.views.nodes import View, walk
from logreg.views.visit import Visit
from tests.support import ROOT

IN_ORDER = sorted((ROOT / "pages").glob("*.py"), key=lambda path: int(path.stem.partition("_")[0]))
SCRIPTS = {path.stem.partition("_")[2]: path for path in IN_ORDER}
MODULES = {name: runpy.run_path(str(path)) for name, path in SCRIPTS.items()}
PAGES = {"lab": lab} | {name: module["page"] for name, module in MODULES.items()}


def scene_with(changes=None, preset="two_minima"):
    revealed = {f"{name}.prediction": SKIPPED for name in SCRIPTS}
    revealed["display.numbers"] = True
    return changed(presets.with_preset(presets.opening(), preset), revealed | (changes or {}))


def view_of(page, scene, dragging=None):
    return PAGES[page](Visit(changed(scene, {"page": page}), dragging))


def view_in_slices(page, scene):
    """The last view and the number of requests, when the browser asks again until long work is done."""
    scene, cache = changed(scene, {"page": page}), {}
    for requests in range(1, 20_000):
        visit = Visit(scene, cache=cache, patient=False)
        view = PAGES[page](visit)
        if visit.progress == 1:
            return view, requests
    raise AssertionError("The work never ends.")


def nodes(view):
    return list(walk([*view.nodes, *view.settings]))


def panels(view):
    return {node.key: node for node in nodes(view) if isinstance(node, Panel)}


def node(view, key, kind=None):
    return next(
        n for n in nodes(view) if isinstance(n, dict) and n["key"] == key and kind in (None, n["kind"])
    )


def within(view, name):
    """One figure of a lesson, as a view of its own."""
    return View([node(view, f"{name}_figure")])


def reading(view, name):
    return node(within(view, name), "reading")["text"]


def words(view):
    """All that a reader can read."""
    found = []
    for each in nodes(view):
        if isinstance(each, Panel):
            found += [each.title, each.note, each.hint, each.description, each.message]
            found += [item.get("text", "") for item in (*each.legend, *each.marks)]
            found += [
                each.figure["layout"][a]["title"]["text"] for a in ("xaxis", "yaxis") if not each.camera
            ]
        else:
            found += [each.get(name, "") for name in ("text", "label", "title", "help", "question")]
            found += each.get("passages", ())
            cells = [*each.get("head", ()), *(cell for row in each.get("rows", ()) for cell in row)]
            found += [
                c if isinstance(c, str) else c.get("text", "") for c in (*cells, *each.get("options", ()))
            ]
    return "\n".join(found)
