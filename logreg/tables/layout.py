"""Finds the table in a grid of text: below any titles, above any notes, with or without a header."""

import re

import numpy as np
import pandas as pd

from logreg.tables.cells import NUMBER_LIKE, is_missing
from logreg.tables.limits import MAX_ROWS, SAMPLE_ROWS, shorten
from logreg.text import InputError

UNNAMED = "column "
FOOTER = re.compile(
    r"(?i)(grand |sub)?totals?\b|(sum|summe|gesamt|mean|average|median|sd|std|count|notes?|source)\s*([:(]|$)"
    r"|#\s|([合总小共]计|平均[值分数]?|均值|标准差|备?注|说明|(数据|资料)?来源)([:：(（]|$)"
)


def find_table(grid: pd.DataFrame) -> pd.DataFrame:
    """The data rows under unique column names, still as text and indexed by line."""
    grid = pd.DataFrame({column: grid[column].str.strip() for column in grid})
    grid = grid[_filled(grid).any(axis=1)]
    if grid.empty:
        raise InputError("tables.empty")
    grid = grid.iloc[: _footer_start(grid)]
    start, has_header = _table_start(grid.head(SAMPLE_ROWS))
    grid = grid.iloc[start:]
    grid = grid.loc[:, _filled(grid).any()]
    _check_row_lengths(grid, has_header)
    names = _unique_names(list(grid.iloc[0]) if has_header else [""] * grid.shape[1])
    table = grid.iloc[int(has_header) :].set_axis(names, axis=1)
    if table.empty:
        raise InputError("tables.empty")
    if len(table) > MAX_ROWS:
        raise InputError("tables.too_many_rows", limit=MAX_ROWS)
    return table.loc[:, _filled(table).any()]


def _filled(grid: pd.DataFrame) -> pd.DataFrame:
    return grid.notna() & grid.ne("")


def _footer_start(grid: pd.DataFrame) -> int:
    """The position of the first of the notes and totals that end the grid."""
    for end in range(len(grid), max(1, len(grid) - SAMPLE_ROWS), -1):
        cells = grid.iloc[end - 1].dropna().loc[lambda row: row != ""]
        first, column = cells.iloc[0], grid[cells.index[0]]
        is_note = len(cells) == 1 and not re.match(r"[-+−.]?\d", first) and not is_missing(cells).all()
        # A word that the column holds elsewhere is a class, even if it is "average".
        if not (is_note or FOOTER.match(first)) or column.eq(first).sum() > 1:
            return end
    return max(1, len(grid) - SAMPLE_ROWS)


def _table_start(top: pd.DataFrame) -> tuple[int, bool]:
    """The position of the table's first row, and whether that row is a header."""
    cells = pd.Series(top.fillna("").to_numpy().ravel(), dtype="str")
    filled = _filled(top).to_numpy()
    numbers = cells.str.fullmatch(NUMBER_LIKE).to_numpy().reshape(top.shape)
    words = ~numbers & ~is_missing(cells).to_numpy().reshape(top.shape)
    lower = slice(len(top) // 2, None)  # The lower half is past the titles.
    numeric = numbers[lower].sum(axis=0) > words[lower].sum(axis=0)
    used = np.flatnonzero(filled[lower].any(axis=0))
    size = filled[:, used].sum(axis=1)
    if not numeric.any():
        return int(size.argmax()), True
    names_a_number = words[:, numeric].sum(axis=1) > 0
    is_data = numbers[:, numeric].any(axis=1) & ~names_a_number & (size >= np.median(size[lower]))
    first_data = int(is_data.argmax()) if is_data.any() else len(top)
    headers = [row for row in range(first_data) if names_a_number[row] and size[row] >= min(2, size.max())]
    if headers:
        # The fullest row. Of equals, one that follows a blank line, or else the first.
        after_blank = top.index.diff() > 1  # type: ignore[attr-defined, unused-ignore]
        return max(headers, key=lambda row: (size[row], row * after_blank[row])), True
    start = int((~names_a_number & (numbers.any(axis=1) | (size >= 2))).argmax())
    return start, _has_numbers_as_names(top.iloc[start:, used], ~numeric[used])


def _has_numbers_as_names(top: pd.DataFrame, is_text: np.ndarray) -> bool:
    """Whether a first row such as "2023, 2024, passed" is a header although it looks like data."""
    first = top.iloc[0].fillna("")
    if len(first) >= 3 and list(first) == [str(number) for number in range(len(first))]:
        raise InputError("tables.unclear_header", line=top.index[0], value=shorten(", ".join(first)))
    counts = [top[column].str.lower().value_counts() for column in top.columns[is_text]]
    names_classes = any(
        len(count) > 2 and list(count.index[count == 1]) == [name.lower()]
        for name, count in zip(first[is_text], counts, strict=True)
    )
    return names_classes and bool(first[~is_text].str.isdigit().all())


def _check_row_lengths(grid: pd.DataFrame, has_header: bool) -> None:
    """There is no telling which cell a short row lacks or a long row has too many."""
    lengths = grid.notna().sum(axis=1)
    expected = lengths.iloc[0] if has_header else lengths.mode().iloc[0]
    if len(ragged := lengths[lengths != expected]):
        line = ragged.index[0]
        value = shorten(" | ".join(grid.loc[line].dropna()))
        raise InputError("tables.ragged", line=line, value=value, found=ragged.iloc[0], expected=expected)


def _unique_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        name = " ".join(cell.split()) or f"{UNNAMED}{position}"
        while name in names:
            name += f" ({position})"
        names[name] = None
    return list(names)
