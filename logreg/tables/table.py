"""A table as it was read, with every guess that went into it, and the limits on its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from logreg.data.points import MAX_ROWS
from logreg.tables.cells import Column
from logreg.text import InputError

MAX_BYTES = 100 * 2**20
MAX_COLUMNS = 1_000
MAX_CELLS = 50_000_000  # About what MAX_BYTES holds at one digit and one separator a cell.
BLOCK_ROWS = 500  # Cells are separate strings, which take much memory, for only this many rows at a time.

Block = tuple[Any, Any]  # Line numbers and their rows, as lists or as arrays. No row is blank.


@dataclass(eq=False)
class Table:
    """The settings are sheet, encoding, separator, decimal, header (a line, or 0) and last (a line)."""

    overrides: Mapping[str, object]
    settings: dict[str, Any] = field(default_factory=dict)
    options: dict[str, Sequence[Any]] = field(default_factory=dict)
    questions: dict[str, InputError] = field(default_factory=dict)  # Settings that the file leaves open.
    columns: dict[str, Column] = field(default_factory=dict)
    lines: Any = ()  # An array: where each row is in the file, from 1.
    skipped: dict[int, str] = field(default_factory=dict)  # Every other line but the header and blank ones.
    problem: InputError | None = None  # Why there are no columns. Other settings may cure it.

    def settle(self, name: str, guess: Any, options: Sequence[Any], doubt: InputError | None = None) -> Any:
        """Record a setting, and return the reader's value for it or else the guess."""
        if self.overrides.get(name) in options:
            guess = self.overrides[name]
        elif doubt:
            self.questions[name] = doubt
        self.settings[name], self.options[name] = guess, options
        return guess

    def check(self) -> None:
        """Raise the problem, or else the first open question."""
        if error := self.problem or next(iter(self.questions.values()), None):
            raise error


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError("tables.too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise InputError("tables.too_many_columns", limit=MAX_COLUMNS)
    if rows * columns > MAX_CELLS:
        raise InputError("tables.too_many_cells", rows=rows, columns=columns, limit=MAX_CELLS)


def shorten(text: str, length: int = 40) -> str:
    return text.strip() if len(text) <= length else text[: length - 1].strip() + "…"
