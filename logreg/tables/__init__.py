"""The reader's own data: `read` turns a file into a table, and `select` some of its columns into X and y."""

from logreg.tables.choice import Choice, Selection, select
from logreg.tables.guessing import guess, holds_data
from logreg.tables.reading import read, read_table
from logreg.tables.table import MAX_BYTES, Table

__all__ = ["MAX_BYTES", "Choice", "Selection", "Table", "guess", "holds_data", "read", "read_table", "select"]
