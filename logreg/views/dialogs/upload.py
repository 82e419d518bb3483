"""The dialog in which readers bring their own data. The Lab keeps its data until they confirm."""

import io
from typing import TYPE_CHECKING

import numpy as np

from logreg.data.points import MAX_NAME, Points
from logreg.figures.panel import Json
from logreg.text import InputError, Text
from logreg.views import nodes as ui
from logreg.views.dialogs import fields
from logreg.views.uploads import File, Inbox, NotHereYet
from logreg.views.visit import Visit

if TYPE_CHECKING:
    import pandas as pd

    from logreg.tables import Choice


def contents(visit: Visit, values: Json, inbox: Inbox) -> list[ui.Node]:
    """`values` has the "file" and its "name" once there is one, and whatever the reader has chosen."""
    t = visit.t
    nodes: list[ui.Node] = [
        fields.file_input(t, "pick_table", t("upload.file"), inbox.limit, values.get("name", "")),
        ui.text("formats", t("upload.file")),
        fields.paste_box("pick_table", t("upload.paste"), t("upload.read"), t("upload.pasted"), inbox.limit),
    ]
    if "file" not in values:
        return nodes
    try:
        file = inbox.open(values["file"])
        nodes += _choices(t, file.read(_frame), values)
        points = points_from(file, values)
    except NotHereYet:
        return [*nodes, ui.text("reading", t("upload.reading"), "prose")]
    except InputError as error:
        return [*nodes, ui.text("problem", error.message(t), "problem")]
    return [
        *nodes,
        ui.text("kept", t("upload.kept", rows=len(points.y), dropped=points.dropped), "prose"),
        ui.action("use", t("upload.use"), "use_table", "primary"),
    ]


def points_from(file: File, choices: Json) -> Points:
    """The same file and choices always give the same points."""
    from logreg import tables

    frame = file.read(_frame)
    choice = _choice(frame, choices)
    selection = tables.select(frame, choice)
    classes = (" / ".join(selection.negatives)[:MAX_NAME], choice.positive[:MAX_NAME])
    features = tuple(name[:MAX_NAME] for name in choice.features)
    return Points(selection.X, selection.y.astype(np.int8), features, classes, selection.dropped)


def _frame(content: bytes) -> "pd.DataFrame":
    from logreg import tables

    return tables.read_table(io.BytesIO(content))


def _choice(frame: "pd.DataFrame", choices: Json) -> "Choice":
    from logreg import tables

    guess = tables.guess(frame)
    first, second = choices.get("first", guess.features[0]), choices.get("second", (*guess.features, "")[1])
    label = choices.get("label", guess.label)
    classes = tables.class_names(frame, label)
    positive = choices["positive"] if choices.get("positive") in classes else tables.guess_positive(classes)
    return tables.Choice((first, second) if second else (first,), label, positive)


def _choices(t: Text, frame: "pd.DataFrame", values: Json) -> list[ui.Node]:
    from logreg import tables

    choice, features = _choice(frame, values), {name: name for name in tables.feature_columns(frame)}
    head = frame.iloc[:4, :40].astype(str).fillna("–")
    selects = {
        "first": (features, choice.features[0]),
        "second": ({"": t("upload.none")} | features, (*choice.features, "")[1]),
        "label": ({name: name for name in tables.label_columns(frame)}, choice.label),
        "positive": ({name: name for name in tables.class_names(frame, choice.label)}, choice.positive),
    }
    return [
        ui.table("preview", t("upload.open"), list(head.columns), head.to_numpy().tolist()),
        ui.text("size", t("upload.size", rows=len(frame), columns=frame.shape[1])),
        ui.row("columns", "two", *(fields.select(k, t(f"upload.{k}"), *v) for k, v in selects.items())),
    ]
