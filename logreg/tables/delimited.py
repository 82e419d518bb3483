"""CSV, TSV and pasted cells to a grid of text, indexed by line. Cells that a short line lacks are NaN."""

import csv
import io
import re
from itertools import zip_longest
from statistics import mode

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped, unused-ignore]
from charset_normalizer import CharsetMatch, from_bytes
from pyarrow import csv as arrow_csv

from logreg.tables.cells import NUMBER_LIKE
from logreg.tables.limits import SAMPLE_ROWS, check_shape, shorten
from logreg.text import InputError

# In order of preference. GB2312 is the everyday part of GB18030, which Western text often passes for.
ENCODINGS = ["utf_8", "utf_16", "gb2312", "cp1252", "gb18030"]
SEPARATORS = "\t;|,"  # The comma comes last because it also occurs inside numbers.


def read_delimited(data: bytes) -> tuple[pd.DataFrame, str]:
    """The grid and its separator."""
    # Only the header is scored, because rows of numbers look like noise in every encoding.
    readings = from_bytes(
        data, steps=1, chunk_size=128, threshold=1, cp_isolation=ENCODINGS, preemptive_behaviour=False
    )
    decoded = min(readings, key=_preference, default=None)
    if decoded is None or "\0" in str(decoded) or data.startswith(b"%PDF"):
        raise InputError("tables.not_text")
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n").rstrip("\n") + "\n"
    if declared := re.match(r'"?sep=([\t -~])"?[,;\t]*(?=\n)', text):
        text = text[declared.end() :]
    sample = [line for line in text[: 2**20].split("\n") if line.strip()][:SAMPLE_ROWS]
    separator = declared[1] if declared and declared[1] != '"' else _find_separator(sample)
    widths = [len(cells) for line in sample if len(cells := _split(line, separator)) > 1]
    if not widths:
        raise InputError("tables.one_column" if sample else "tables.empty")
    # A quote only opens a cell when it follows the separator directly.
    return _grid(text.replace(f'{separator} "', f'{separator}"'), separator, mode(widths)), separator


def _preference(reading: CharsetMatch) -> tuple[bool, float, int]:
    """Valid UTF-8 is never a coincidence. Otherwise take the least garbled reading."""
    return (
        reading.encoding != "utf_8",
        reading.chaos,
        min(map(ENCODINGS.index, reading.could_be_from_charset)),
    )


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator))
    except csv.Error as error:
        raise InputError("tables.long_cell", value=shorten(line)) from error


def _find_separator(lines: list[str]) -> str:
    """The first separator that sets numbers free on about as many lines as any other does."""
    scores = {}
    for separator in SEPARATORS:
        rows = [cells for line in lines if len(cells := _split(line, separator)) > 1]
        with_number = sum(any(re.fullmatch(NUMBER_LIKE, cell.strip()) for cell in row) for row in rows)
        scores[separator] = with_number + len(rows) / SAMPLE_ROWS
    return next(separator for separator in SEPARATORS if scores[separator] >= 0.6 * max(scores.values()))


def _grid(text: str, separator: str, width: int) -> pd.DataFrame:
    """Arrow reads the rows of the usual width quickly and hands over the others, such as titles."""
    line_count = text.count("\n")
    check_shape(line_count, width)
    others: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        others[row.number - 1] = row.text
        return "skip"

    data, names = text.encode(), [str(column) for column in range(width)]
    grid: pd.DataFrame = arrow_csv.read_csv(
        pa.BufferReader(data),
        # Arrow knows row numbers only on one thread, and a row must fit in one block.
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    ).to_pandas()
    count = len(grid) + len(others)
    lines = np.arange(1, count + 1) if count == line_count else np.array(_first_lines(text, separator))
    grid.index = pd.Index(np.delete(lines, list(others)))
    if others:
        check_shape(count, max(row.count(separator) for row in others.values()) + 1)
        columns = zip_longest(*(_split(row, separator) for row in others.values()))
        cells = {str(position): column for position, column in enumerate(columns)}
        grid = pd.concat([grid, pd.DataFrame(cells, lines[list(others)], dtype="str")])
    return grid.sort_index()


def _first_lines(text: str, separator: str) -> list[int]:
    """Where each row starts when cells span lines. Strict, because a stray quote would swallow rows."""
    reader, starts = csv.reader(io.StringIO(text), delimiter=separator, strict=True), [1]
    try:
        for _ in reader:
            starts.append(reader.line_num + 1)
    except csv.Error as error:
        line = text.split("\n", starts[-1])[starts[-1] - 1]
        raise InputError("tables.open_quote", line=starts[-1], value=shorten(line)) from error
    return starts[:-1]
