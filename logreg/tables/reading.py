"""Bytes become rows of text, the rows a table with named columns, and its cells values."""

import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from logreg.tables.cells import marked_numbers, marks_of, parse_column
from logreg.tables.delimited import read_delimited
from logreg.tables.guessing import holds_data
from logreg.tables.layout import find_columns
from logreg.tables.table import MAX_BYTES, Block, Table, shorten
from logreg.text import InputError

if TYPE_CHECKING:
    import pandas as pd

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods are zip archives, and xls is not


def read(data: bytes, overrides: Mapping[str, object] | None = None) -> Table:
    """A bad file raises nothing: its table has a `problem` instead, and the settings that led to it."""
    table = Table(overrides or {})
    try:
        if len(data) > MAX_BYTES:
            raise InputError("tables.too_large", limit=MAX_BYTES // 2**20)
        if data.startswith(_WORKBOOK_SIGNATURES):
            return _read_workbook(data, table.overrides)
        return _fill(table, read_delimited(data, table))
    except InputError as error:
        table.problem = error
        return table


def _read_workbook(data: bytes, overrides: Mapping[str, object]) -> Table:
    """The reader's sheet, or else the first that is no codebook or note, or else the longest."""
    from logreg.tables.workbook import read_sheets  # here, so that the static site can start without it

    sheets = read_sheets(data)
    if not sheets:
        raise InputError("tables.empty")
    if overrides and overrides.get("sheet") not in sheets:  # Other settings must not change the sheet.
        overrides = {**overrides, "sheet": read(data).settings.get("sheet")}
    chosen = [name for name in sheets if name == overrides.get("sheet")]
    tried = []
    for name in chosen or sheets:
        table = Table(overrides)
        table.settle("sheet", name, sorted(sheets))
        if holds_data(_fill(table, sheets[name])):
            return table
        tried.append(table)
    return max(tried, key=lambda table: len(table.lines))


def _fill(table: Table, blocks: Iterator[Block]) -> Table:
    try:
        texts = find_columns(blocks, table)
        marks = _decimal_marks(texts, table)
        table.columns = {name: parse_column(texts.pop(name), marks[name]) for name in list(texts)}
    except InputError as error:
        table.problem = error.with_traceback(None)  # The traceback would keep the whole text alive.
    return table


def _decimal_marks(texts: dict[str, str], table: Table) -> dict[str, str]:
    """Each column's decimal mark: its own if a cell proves it, or else the table's.

    1.5 proves a point. 1.234 proves nothing, since the point may separate thousands.
    """
    proofs: dict[str, set[str]] = {}
    unclear, separator = [], table.settings.get("separator")
    for name, text in texts.items():
        cells = {cell: marks_of(cell) for cell in marked_numbers(text)}
        proofs[name] = {marks[0] for marks in cells.values() if len(marks) == 1}
        if separator == "," and any("." in cell and "." in cells[cell] for cell in cells):
            proofs[name].add(".")  # Among commas, a lone point is a decimal point.
        if len(proofs[name]) != 1:
            unclear += [(name, cell) for cell, marks in cells.items() if len(marks) == 2][:1]
    proved, doubt = set().union(*proofs.values()), None
    if unclear and len(proved) != 1:
        name, cell = unclear[0]
        # Money, round thousands and whole numbers in the same column each suggest that 45,000 is whole.
        signs = [re.search(sign, texts[name][:5000]) for sign in (r"(?m)[$£¥￥]|,000 *$", r"(?m)^ *-?\d+ *$")]
        whole = separator == "," or (all(signs) if separator == ";" else any(signs))
        if proved or "," not in cell or not whole:
            line = int(table.lines[texts[name].count("\n", 0, texts[name].index(cell)) - 1])
            doubt = InputError("tables.ambiguous_number", line=line, column=shorten(name), value=cell)
    mark = table.settle("decimal", "," if proved == {","} else ".", [".", ","], doubt)
    chosen = "decimal" in table.overrides
    return {name: mark if chosen or len(proof) != 1 else min(proof) for name, proof in proofs.items()}


def read_table(source: str | Path | BinaryIO, **overrides: object) -> "pd.DataFrame":
    """A data frame of float64 and text, with NaN where missing. An open question is an error."""
    import pandas as pd

    try:
        with open(source, "rb") if isinstance(source, str | Path) else nullcontext(source) as file:
            if file.seekable():
                file.seek(0)
            table = read(file.read(MAX_BYTES + 1), overrides)
    except (OSError, ValueError) as error:
        raise InputError("tables.cannot_open") from error
    table.check()
    series = {}
    for name in list(table.columns):
        column = table.columns.pop(name)
        if column.words is None:
            series[name] = pd.Series(column.values, dtype=float, copy=False)
        else:
            positions = np.nan_to_num(column.values, nan=-1).astype(int)
            series[name] = pd.Series(pd.array(column.words.tolist(), "str").take(positions, allow_fill=True))
    return pd.DataFrame(series, copy=False)
