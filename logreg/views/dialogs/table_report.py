"""What the upload dialog tells of a file, so that no row comes or goes unseen."""

from collections.abc import Collection

import numpy as np

from logreg.numerics.checks import Array
from logreg.tables import Selection, Table
from logreg.tables.cells import Column
from logreg.tables.table import shorten
from logreg.text import Text
from logreg.views import nodes as ui
from logreg.views.visit import Visit

_END_ROWS = 3
_MOST_COLUMNS = 30
_MOST_LINES = 1000  # that are quoted; any others are given by number


def rows(visit: Visit, table: Table, chosen: Collection[str]) -> list[ui.Node]:
    """The first and last rows, as they were understood, and the lines that were skipped."""
    t, count = visit.t, len(table.lines)
    names = [name for place, name in enumerate(table.columns) if place < _MOST_COLUMNS or name in chosen]
    ends = [row for row in (*range(_END_ROWS), *range(count - _END_ROWS, count)) if 0 <= row < count]
    cells = [
        [str(table.lines[row]), *(_cell(table.columns[name], row) for name in names)]
        for row in sorted(set(ends))
    ]
    if count > len(cells):
        cells.insert(_END_ROWS, ["⋮", *("" for _ in names)])
    size = t("upload.size", rows=count, columns=len(table.columns))
    nodes: list[ui.Node] = [
        ui.table("preview", t("upload.preview"), [t("upload.line"), *map(shorten, names)], cells),
        ui.text("size", size if table.skipped else t.join(size, t("upload.none_skipped"))),
    ]
    if table.skipped:
        lines = sorted(table.skipped)
        quoted = [
            ui.text(f"line {line}", t("upload.quoted", line=line, text=table.skipped[line]))
            for line in lines[:_MOST_LINES]
        ]
        if lines[_MOST_LINES:]:
            quoted.append(
                ui.text("more", t("upload.more_lines", lines=_spans(t, np.array(lines[_MOST_LINES:]))))
            )
        fold = ui.group(visit, "upload.skipped", *quoted, opened=len(lines) <= 4)
        # The browser redraws a fold's title only when its key changes.
        nodes.append(fold | {"key": f"skipped {len(lines)}", "title": t("upload.skipped", count=len(lines))})
    return nodes


def points(t: Text, table: Table, selection: Selection) -> list[ui.Node]:
    """The size of each class, and the lines that give no point."""
    positive, *others = (
        t("upload.class_size", name=shorten(name), count=size) for name, size in selection.sizes.items()
    )
    kept = t("upload.kept", count=len(selection.y), positive=positive, others=t("upload.and").join(others))
    nodes: list[ui.Node] = [ui.text("kept", kept, "prose")]
    for key, lines in (("not_data", np.array(sorted(table.skipped))), ("dropped", selection.dropped_lines)):
        if len(lines):
            nodes.append(ui.text(key, t(f"upload.{key}", count=len(lines), lines=_spans(t, lines))))
    return [ui.row("points", "stack", *nodes)]


def _cell(column: Column, row: int) -> str:
    value = column.values[row]
    if np.isnan(value):
        return "–"
    return f"{float(value):.10g}" if column.words is None else shorten(column.text(value), 24)


def _spans(t: Text, lines: Array, most: int = 20) -> str:
    """As in "3–7, 9"."""
    runs = np.split(lines, np.flatnonzero(np.diff(lines) > 1)[:most] + 1)
    spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:most]]
    return t("upload.and").join([*spans, "…"] if len(runs) > most else spans)
