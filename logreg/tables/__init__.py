"""The reader's own data: `read` turns a file into a table, and `select` some of its columns into X and y."""

from typing import TYPE_CHECKING

from logreg.tables.choice import Choice, Selection, as_table, select
from logreg.tables.guessing import _is, guess
from logreg.tables.reading import read, read_table
from logreg.tables.table import MAX_BYTES, Table

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["MAX_BYTES", "Choice", "Selection", "Table", "guess", "read", "read_table", "select"]


def feature_columns(frame: "DataFrame") -> list[str]:
    return [name for name, column in as_table(frame).columns.items() if column.is_numeric]


def label_columns(frame: "DataFrame") -> list[str]:
    return [name for name, column in as_table(frame).columns.items() if len(column.classes) > 1]


def class_names(frame: "DataFrame", label: str) -> list[str]:
    return list(as_table(frame[[label]]).columns[label].classes)


def guess_positive(names: list[str]) -> str:
    return max(reversed(names), key=lambda name: (_is("yes", name), not _is("no", name)))
