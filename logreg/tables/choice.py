"""Which columns can play which part, and the arrays that a choice of them gives."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from logreg.tables.cells import NUMBER, NUMBER_LIKE, is_missing
from logreg.tables.limits import shorten
from logreg.text import InputError

MAX_CLASSES = 20
MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.


@dataclass(frozen=True)
class Choice:
    features: tuple[str, ...]
    label: str
    positive: str


@dataclass(frozen=True)
class Selection:
    X: NDArray[np.float64]
    y: NDArray[np.bool_]
    negatives: tuple[str, ...]  # The other classes among the rows that are kept.
    dropped: int  # Rows with a missing value in a chosen column.


def feature_columns(frame: pd.DataFrame) -> list[str]:
    """Columns of numbers, also those with stray words: `select` then says where the first one is."""
    return [name for name in frame.columns if _mostly_numbers(frame[name].dropna())]


def _mostly_numbers(values: pd.Series) -> bool:
    return len(values) > 0 and (
        is_numeric_dtype(values) or values.astype("str").str.fullmatch(NUMBER_LIKE).mean() >= 0.5
    )


def label_columns(frame: pd.DataFrame) -> list[str]:
    # The first rows rule out most measurements without hashing a million values.
    few = [name for name in frame.columns if frame[name].head(1000).nunique() <= MAX_CLASSES]
    return [name for name in few if 2 <= frame[name].nunique() <= MAX_CLASSES]


def class_names(frame: pd.DataFrame, label: str) -> list[str]:
    return list(_classes(_column(frame, label)))


def _classes(values: pd.Series) -> dict[str, object]:
    """Display name -> value, with numbers in numeric order and words in alphabetical order."""
    distinct = values.dropna().unique().tolist()
    if is_numeric_dtype(values):
        return {str(value or abs(value)).removesuffix(".0"): value for value in sorted(distinct)}
    return {str(value): value for value in sorted(distinct, key=lambda word: (str(word).lower(), str(word)))}


def _column(frame: pd.DataFrame, name: str) -> pd.Series:
    if name not in frame.columns:
        raise InputError("tables.unknown_column", column=shorten(name))
    return frame[name]


def select(frame: pd.DataFrame, choice: Choice) -> Selection:
    """The positive class against all the others, on the rows that are complete."""
    if len(choice.features) not in (1, 2):
        raise InputError("tables.feature_count")
    if len(set(choice.features)) < len(choice.features):
        raise InputError("tables.feature_twice", column=shorten(choice.features[0]))
    if choice.label in choice.features:
        raise InputError("tables.label_is_feature", column=shorten(choice.label))
    X = np.column_stack([_feature(_column(frame, name)) for name in choice.features])
    labels = _column(frame, choice.label)
    complete = labels.notna().to_numpy() & ~np.isnan(X).any(axis=1)
    if not complete.any():
        raise InputError("tables.no_complete_rows")
    classes = _classes(labels[complete])
    if choice.positive not in classes:
        raise InputError("tables.no_positives", column=shorten(choice.label), value=shorten(choice.positive))
    if len(classes) == 1:
        raise InputError("tables.one_class", column=shorten(choice.label), value=shorten(choice.positive))
    y = labels[complete].isin([classes.pop(choice.positive)]).to_numpy()
    return Selection(X[complete], y, negatives=tuple(classes), dropped=int((~complete).sum()))


def _feature(values: pd.Series) -> NDArray[np.float64]:
    if not is_numeric_dtype(values):
        text = values.astype("str")
        stray = text.notna() & ~is_missing(text) & ~text.str.fullmatch(NUMBER)
        raise _at_first("tables.not_a_number", values, stray.to_numpy())
    numbers = values.to_numpy(np.float64, na_value=np.nan)
    if (huge := np.abs(numbers) > MAX_MAGNITUDE).any():
        raise _at_first("tables.huge_number", values, huge)
    return numbers


def _at_first(key: str, values: pd.Series, wrong: NDArray[np.bool_]) -> InputError:
    row = int(wrong.argmax())
    return InputError(key, row=row + 1, column=shorten(values.name), value=shorten(values.iloc[row]))
