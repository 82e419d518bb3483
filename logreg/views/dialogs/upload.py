"""The dialog in which readers bring their own data. The Lab keeps its data until they confirm.

Its values are only what the reader has set. Everything else is guessed afresh from those and the file.
"""

from dataclasses import replace

import numpy as np

from logreg import tables
from logreg.data.points import MAX_NAME, Points
from logreg.figures.panel import Json
from logreg.scene import codec
from logreg.tables import Choice, Table
from logreg.tables.guessing import is_answer
from logreg.tables.table import shorten
from logreg.text import InputError, Text
from logreg.views import nodes as ui
from logreg.views.dialogs import fields, table_report
from logreg.views.uploads import File, Inbox, NotHereYet
from logreg.views.visit import Visit

_READING = ("sheet", "encoding", "separator", "decimal", "header", "last")
_COLUMNS = ("form", "label", "positive", "counts", "first", "second")
_FORMS = ("rows", "trials", "failures", "frequency")
# What a change makes meaningless. Line 3, say, is another line on another sheet.
_OUTDATES = {"sheet": _READING + _COLUMNS, "form": _COLUMNS, "label": ("positive",)}


def contents(visit: Visit, values: Json, inbox: Inbox) -> list[ui.Node]:
    """`values` has the "file" and its "name" once there is one, and whatever the reader has chosen."""
    t, name = visit.t, values.get("name", "")
    picker = fields.file_input(t, "pick_table", t("upload.file"), inbox.limit, name)
    box = fields.paste_box("pick_table", t("upload.cells"), t("upload.read"), t("upload.pasted"), inbox.limit)
    # Pasted cells stay at hand to be corrected. For a file the fold closes, which takes a new key.
    pasting = name in ("", t("upload.pasted"))
    paste = ui.group(visit, "upload.paste", box, opened=pasting)
    paste["key"] = "paste" if pasting else f"paste {name}"
    if "file" not in values:
        private = [ui.text("private", t("site.private"))] if inbox.local else []
        return [picker, ui.text("formats", t("upload.file")), *private, paste]
    try:
        file = inbox.open(values["file"])
        if codec.is_scene_file(file.content):
            raise InputError("upload.scene_file")
    except NotHereYet:
        return [picker, paste, ui.text("reading", t("upload.reading"), "prose")]
    except InputError as error:
        return [picker, paste, _problem(t, error)]
    table = _table(file, values)
    # The settings stand above what they change, so that they stay under the pointer.
    nodes = [picker, paste, *_settings(visit, table, values["file"])]
    if table.problem:
        return [*nodes, _problem(t, table.problem)]
    if table.questions:
        return [*nodes, *_question(t, table), *table_report.rows(visit, table, ())]
    return [*nodes, *_choosing(visit, table, values)]


def changed(values: Json, changes: Json) -> Json:
    outdated = {name for key in changes for name in _OUTDATES.get(key, ())}
    return {key: value for key, value in values.items() if key not in outdated} | changes


def points_from(file: File, choices: Json) -> Points:
    """The same file and choices always give the same points."""
    table = _table(file, choices)
    table.check()
    choice = _choice(table, choices)
    selection = tables.select(table, choice)
    features = tuple(name[:MAX_NAME] for name in choice.features)
    classes = _class_names(choice, list(selection.sizes))
    return Points(selection.X, selection.y.astype(np.int8), features, classes, selection.dropped)


def _class_names(choice: Choice, values: list[str]) -> tuple[str, ...]:
    """Class 0 and class 1, from the label's values with the positive one first."""
    positive, *negatives = values
    needs_column = choice.form in ("rows", "frequency") and all(map(is_answer, values))
    # Shortened, since a legend must have room for the value.
    column = f"{shorten(choice.label, 14)} = " if needs_column else ""
    return tuple((column + name)[:MAX_NAME] for name in (" / ".join(negatives), positive))


def _table(file: File, values: Json) -> Table:
    return file.read(_read, *(values.get(name) for name in _READING))


def _read(content: bytes, *settings: object) -> Table:
    pairs = zip(_READING, settings, strict=True)
    return tables.read(content, {name: value for name, value in pairs if value is not None})


def _offered(table: Table, form: str) -> tuple[list[str], list[str]]:
    """The columns that can be features or counts, and those that can be the label."""
    numeric = [name for name, column in table.columns.items() if column.is_numeric]
    if form in ("trials", "failures"):
        return numeric, numeric
    return numeric, [name for name, column in table.columns.items() if len(column.classes) > 1]


def _choice(table: Table, values: Json) -> Choice:
    """What the reader has set, as far as the table still allows it, and guesses for the rest."""
    form = values["form"] if values.get("form") in _FORMS else ""
    if not form and values.keys() & _COLUMNS:  # One changed column must not change what a row stands for.
        form = tables.guess(table).form if tables.holds_data(table) else "rows"
    numeric, labels = _offered(table, form)
    label = values["label"] if values.get("label") in labels else ""
    counts = values["counts"] if values.get("counts") in numeric and values["counts"] != label else ""
    choice = tables.guess(table, form, label, counts)
    if choice.positive and values.get("positive") in table.columns[choice.label].classes:
        choice = replace(choice, positive=values["positive"])
    free = [name for name in numeric if name not in (choice.label, choice.counts)]
    first, second = _both_features(choice)
    if values.get("first") in free:
        if values["first"] != first and second:  # The likeliest feature moves to second place.
            second = first
        first = values["first"]
    if values.get("second") in ["", *free] and values["second"] != first:
        second = values["second"]
    return replace(choice, features=tuple(name for name in (first, second) if name))


def _both_features(choice: Choice) -> tuple[str, str]:
    """With "" for one that is absent."""
    first, second, *_ = (*choice.features, "", "")
    return first, second


def _choosing(visit: Visit, table: Table, values: Json) -> list[ui.Node]:
    t, choice = visit.t, Choice((), "", form=values.get("form", "rows"))
    try:
        choice = _choice(table, values)
        use = ui.action("use", t("upload.use"), "use_table", "primary")
        outcome = [*table_report.points(t, table, tables.select(table, choice)), use]
    except InputError as error:
        outcome = [_problem(t, error)]
    shown = table_report.rows(visit, table, (*choice.features, choice.label, choice.counts))
    return [
        ui.row("columns", "fields", *_selects(t, table, choice)),
        *shown,
        ui.row("outcome", "outcome", *outcome),
    ]


def _selects(t: Text, table: Table, choice: Choice) -> list[ui.Node]:
    def select(key: str, words: str, names: list[str], value: str) -> Json:
        options = {name: name or t("upload.none") for name in (names if value in names else ["", *names])}
        return fields.select(key, t(f"upload.{words}"), options, value)

    numeric, labels = _offered(table, choice.form)
    free = [name for name in numeric if name not in (choice.label, choice.counts)]
    first, second = _both_features(choice)
    grouped = choice.form in ("trials", "failures")
    forms = {form: t(f"upload.form.{form}") for form in _FORMS}
    form = fields.select("form", t("upload.form"), forms, choice.form)
    label = select("label", "successes" if grouped else "label", labels, choice.label)
    if not choice.label:  # Nothing could be guessed, and the rest follows from the form and the label.
        return [form] if grouped else [form, label]
    selects: list[ui.Node] = [
        select("first", "first", free, first),
        select("second", "second", ["", *(name for name in free if first not in ("", name))], second),
        form,
        label,
    ]
    if choice.positive:
        selects.append(
            select("positive", "positive", list(table.columns[choice.label].classes), choice.positive)
        )
    if choice.counts:
        selects.append(
            select("counts", choice.form, [name for name in numeric if name != choice.label], choice.counts)
        )
    return selects


def _settings(visit: Visit, table: Table, file_id: str) -> list[ui.Node]:
    """The sheet is in plain view, and the rest in a fold that opens if the file could not be read."""
    t, controls = visit.t, {}
    for name in _READING:
        if len(options := table.options.get(name, ())) > 1:
            words = {option: _option(t, name, option) for option in options}
            controls[name] = fields.select(name, t(f"upload.{name}"), words, table.settings[name])
    sheet = [ui.row("sheets", "line", controls.pop("sheet"))] if "sheet" in controls else []
    fold = ui.group(
        visit, "upload.how", ui.row("how", "fields", *controls.values()), opened=bool(table.problem)
    )
    return [*sheet, fold | {"key": f"how {file_id}"}] if controls else [*sheet]


def _option(t: Text, name: str, option: object) -> str:
    if name in ("header", "last"):
        return t("upload.line_number", line=option) if option else t("upload.no_header")
    if name == "encoding":
        return t(f"upload.encoding.{option}")
    marks = {",": "comma", ".": "point", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "space"}
    return t(f"upload.mark.{marks[str(option)]}") if name != "sheet" and option in marks else str(option)


def _question(t: Text, table: Table) -> list[ui.Node]:
    """Only the first, since its answer may settle the others."""
    name, question = next(iter(table.questions.items()))
    answers = {
        "separator": {",": "mark.comma", " ": "mark.space"},
        "decimal": {".": "answer.point", ",": "answer.comma"},
        "header": {table.settings["header"]: "answer.names", 0: "answer.data"},
    }[name]
    buttons = (
        ui.action(key, t(f"upload.{key}"), "fill", changes={name: value}) for value, key in answers.items()
    )
    return [ui.text("question", question.message(t), "problem"), ui.row("answers", "line", *buttons)]


def _problem(t: Text, error: InputError) -> Json:
    return ui.text("problem", error.message(t), "problem")
