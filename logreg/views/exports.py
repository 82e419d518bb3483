"""The Lab as files: tables, and a page that plays offline."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from logreg.data.dataset import load
from logreg.experiments.study import Study, prepare
from logreg.figures.data import names_of
from logreg.figures.panel import Panel
from logreg.limits import changed
from logreg.scene import Scene, codec
from logreg.scene.sharing import shareable
from logreg.views import bundle, wire
from logreg.views import nodes as ui
from logreg.views.lab import lab
from logreg.views.lab.names import short_name
from logreg.views.lab.race import run_race
from logreg.views.visit import Visit

DATA_FILE = "logreg-data.csv"


@dataclass(frozen=True)
class Export:
    name: str
    write: Callable[[Visit], bytes]


def scene_file(visit: Visit) -> bytes:
    return codec.to_file(shareable(visit.scene))


def data_csv(visit: Visit) -> bytes:
    """Every row, in the reader's units. The last column is 1 for the class that it is named after."""
    study = _study(visit.scene)
    names, points = names_of(visit.t, visit.scene.data, study), study.dataset.points
    head = [*names.features[: study.features], names.classes[1]]
    return _csv(head, zip(*points.X.T[: study.features].tolist(), points.y.tolist(), strict=True))


def paths_csv(visit: Visit) -> bytes:
    """Both runs, in the coordinates of the maps."""
    head = [
        "run",
        "step",
        "beta0",
        "beta1",
        "beta2",
        "loss",
        "gradient_norm",
        "min_eigenvalue",
        "brier",
        "accuracy",
    ]
    rows = []
    for side in run_race(visit).sides:
        run = side.trace
        columns = (
            *run.beta.T,
            run.path.value,
            run.gradient_norm,
            run.min_eigenvalue,
            run.brier,
            run.accuracy,
        )
        rows += [
            [short_name(visit.t, side), step, *map(float, cells)]
            for step, cells in enumerate(zip(*columns, strict=True))
        ]
    return _csv(head, rows)


def offline_page(visit: Visit) -> bytes:
    shown = changed(visit.scene, {"guide.step": "closed", "display.numbers": True})
    nodes = [
        *_read_only(lab(replace(visit, scene=shown)).nodes),
        ui.text("offline", visit.t("share.offline")),
    ]
    # Escaping "<" keeps a column's name from closing the script element.
    payload = wire.encode([ui.row("page", "page lab", *nodes)], visit.t).json.replace("<", "\\u003c")
    return f"""<!doctype html>
{bundle.head()}
<title>{html.escape(visit.t("lab.title"))} · logreg</title>
<script type="application/json" id="view">{payload}</script>
<main style="padding: 8px 16px"></main>
<script type="module">
import {{ createApp }} from "app.js";
import {{ createDecoder }} from "wire.js";
const view = createDecoder().decode(document.getElementById("view").textContent);
const app = createApp(Plotly);
document.querySelector("main").append(app.root);
app.show(view);
</script>
""".encode()


EXPORTS = {
    "scene": Export("logreg-scene.json", scene_file),
    "data": Export(DATA_FILE, data_csv),
    "paths": Export("logreg-paths.csv", paths_csv),
    "html": Export("logreg-lab.html", offline_page),
}


def _study(scene: Scene) -> Study:
    return prepare(load(scene.data, scene.upload), scene.model)


def _read_only(nodes: Sequence[ui.Node]) -> list[ui.Node]:
    """Without the controls that need a server."""
    kept: list[ui.Node] = []
    for node in nodes:
        if isinstance(node, Panel):
            marks = [mark | {"text": ""} if mark["type"] == "handle" else mark for mark in node.marks]
            kept.append(replace(node, marks=marks, hint=""))
        elif node["kind"] in ("row", "text", "table", "player"):
            kept.append(node | {"children": _read_only(node.get("children", ()))})
    return kept


def _csv(head: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # A spreadsheet would run a name that starts like a formula, also after a separator of its own locale.
    names = [re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", name) for name in head]
    csv.writer(text).writerows([names, *rows])
    return text.getvalue().encode("utf-8-sig")  # the mark makes Excel read Chinese correctly
