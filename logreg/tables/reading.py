"""Bytes become a grid of text cells, the grid a table with named columns, and its cells values."""

from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from logreg.tables.cells import parse_columns
from logreg.tables.delimited import read_delimited
from logreg.tables.layout import find_table
from logreg.tables.limits import MAX_BYTES
from logreg.tables.workbook import read_workbook
from logreg.text import InputError


def read_table(source: str | Path | BinaryIO) -> pd.DataFrame:
    """Read CSV, TSV or xlsx, told apart by content. Columns are float64 or text, with NaN where missing."""
    data = _read_bytes(source)
    if data.startswith(b"\xd0\xcf\x11\xe0"):  # The container of .xls files and of encrypted workbooks.
        raise InputError("tables.old_workbook")
    grid, separator = (read_workbook(data), None) if data.startswith(b"PK\x03\x04") else read_delimited(data)
    return parse_columns(find_table(grid), comma_separated=separator == ",").reset_index(drop=True)


def _read_bytes(source: str | Path | BinaryIO) -> bytes:
    try:
        with open(source, "rb") if isinstance(source, str | Path) else nullcontext(source) as file:
            if file.seekable():
                file.seek(0)  # Streamlit hands over the same upload on every rerun.
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError("tables.cannot_open") from error
    if len(data) > MAX_BYTES:
        raise InputError("tables.too_large", limit=MAX_BYTES // 2**20)
    return data
