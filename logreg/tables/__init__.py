"""The reader's own data: from a file or pasted cells to a table, and from a table to X and y."""

from logreg.tables.choice import (
    Choice,
    Selection,
    class_names,
    feature_columns,
    label_columns,
    select,
)
from logreg.tables.guessing import guess, guess_positive
from logreg.tables.limits import MAX_BYTES, MAX_ROWS
from logreg.tables.reading import read_table

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Choice",
    "Selection",
    "class_names",
    "feature_columns",
    "guess",
    "guess_positive",
    "label_columns",
    "read_table",
    "select",
]
