"""How much is read, and how much of it a message quotes."""

from logreg.data.points import MAX_ROWS as MAX_ROWS
from logreg.text import InputError

MAX_COLUMNS = 1_000
MAX_BYTES = 100 * 2**20
MAX_CELLS = 50_000_000  # About what MAX_BYTES holds at one digit and one separator a cell.
SAMPLE_ROWS = 200  # The separator, the header and the footer are looked for in this many rows.


def check_shape(rows: int, columns: int, max_cells: int = MAX_CELLS) -> None:
    """Refuse a grid before it is allocated. It still holds its titles and blank rows, so allow for them."""
    if rows > 2 * MAX_ROWS + SAMPLE_ROWS:
        raise InputError("tables.too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise InputError("tables.too_many_columns", limit=MAX_COLUMNS)
    if rows * columns > max_cells:
        raise InputError("tables.too_many_cells", rows=rows, columns=columns, limit=max_cells)


def shorten(value: object) -> str:
    text = str(value).replace("\n", " ")
    return text if len(text) <= 40 else text[:39] + "…"
