"""The arrays that a choice of columns gives."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from logreg.data.points import MAX_ROWS
from logreg.numerics.checks import Array
from logreg.tables.cells import Column, is_word, parse_words
from logreg.tables.table import Table, shorten
from logreg.text import InputError

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Choice:
    """What a row stands for depends on `form`.

    "rows": one case. "frequency": `counts` cases. "trials": `label` successes in `counts` trials.
    "failures": `label` successes and `counts` failures.
    """

    features: tuple[str, ...]
    label: str
    positive: str = ""
    form: str = "rows"
    counts: str = ""


@dataclass(frozen=True)
class Selection:
    X: Array  # One row for each case, also where the table has counts.
    y: Array
    sizes: dict[str, int]  # The number of cases in each class, with the positive class first.
    dropped_lines: Array  # Those with a missing value in a chosen column.

    @property
    def negatives(self) -> tuple[str, ...]:
        return tuple(self.sizes)[1:]

    @property
    def dropped(self) -> int:
        return len(self.dropped_lines)


def as_table(source: "Table | DataFrame") -> Table:
    if isinstance(source, Table):
        return source
    columns = {
        str(name): Column(series.to_numpy(float, na_value=np.nan))
        if series.dtype.kind in "iuf"
        else parse_words(series.astype("str").fillna("").tolist())
        for name, series in source.items()
    }
    return Table({}, columns=columns, lines=np.arange(1, len(source) + 1))


def select(source: "Table | DataFrame", choice: Choice) -> Selection:
    """The positive class against all the others, on the rows that are complete."""
    table = as_table(source)
    if len(choice.features) not in (1, 2):
        raise InputError("tables.feature_count")
    names = [*choice.features, choice.label, *([] if choice.form == "rows" else [choice.counts])]
    for name in names:
        if name not in table.columns:
            raise InputError("tables.unknown_column", column=shorten(name))
        if names.count(name) > 1:
            raise InputError("tables.twice", column=shorten(name))
    X = np.column_stack([_numbers(table, name) for name in choice.features])
    complete = ~np.any([np.isnan(table.columns[name].values) for name in names], axis=0)
    if not complete.any():
        raise InputError("tables.no_complete_rows")
    counts = np.ones(len(X)) if choice.form == "rows" else _counts(table, choice.counts)
    label = table.columns[choice.label]
    if choice.form in ("rows", "frequency"):
        successes = counts * (label.values == label.classes.get(choice.positive, np.nan))
    else:
        successes = _counts(table, choice.label)
    failures = counts if choice.form == "failures" else counts - successes
    _refuse(failures < 0, "tables.above_trials", table, choice.label, trials=shorten(choice.counts))
    cases = np.column_stack([successes, failures])[complete]
    if cases.sum() > MAX_ROWS and choice.form != "rows":
        raise InputError("tables.too_many_cases", limit=MAX_ROWS)
    if not cases.any(axis=0).all():
        raise InputError("tables.one_class", column=shorten(choice.label))
    repeats = cases.astype(int)  # Each row gives its successes, and then its failures.
    X = X[complete].repeat(repeats.sum(axis=1), axis=0)
    y = np.tile([True, False], len(repeats)).repeat(repeats.ravel())
    if choice.form in ("rows", "frequency"):
        classes = {choice.positive: label.classes[choice.positive]} | label.classes  # The positive one first.
        sizes = {name: counts[complete & (label.values == value)].sum() for name, value in classes.items()}
    else:
        rest = choice.counts if choice.form == "failures" else f"{choice.counts} − {choice.label}"
        sizes = {choice.label: cases[:, 0].sum(), rest: cases[:, 1].sum()}
    sizes = {name: int(size) for name, size in sizes.items() if size}
    return Selection(X, y, sizes, table.lines[~complete])


def _numbers(table: Table, name: str) -> Array:
    column = table.columns[name]
    if column.words is not None:  # Point to a word or, if there is none, to a unit that only some cells have.
        stray = [at for at, word in enumerate(column.words) if is_word(word)]
        stray = stray or [at for at, word in enumerate(column.words) if not word[-1:].isdigit()]
        wrong = np.isin(column.values, stray) if stray else ~np.isnan(column.values)
        _refuse(wrong, "tables.not_a_number", table, name)
    numbers = column.values.astype(float)
    _refuse(np.abs(numbers) > 1e100, "tables.huge_number", table, name)  # Squares and their sums stay finite.
    return numbers


def _counts(table: Table, name: str) -> Array:
    counts = _numbers(table, name)
    _refuse((counts < 0) | (counts % 1 > 0), "tables.not_a_count", table, name)
    return counts


def _refuse(wrong: Array, key: str, table: Table, name: str, **more: Any) -> None:
    if wrong.any():
        column, row = table.columns[name], wrong.argmax()
        value = shorten(column.text(column.values[row]))
        raise InputError(key, line=int(table.lines[row]), column=shorten(name), value=value, **more)
