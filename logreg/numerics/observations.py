"""X, y and weights, checked against each other and turned into arrays."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.numerics.checks import Array, as_array, as_features, as_weights, one_per_row, require_finite

MAX_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Observations:
    features: Array  # (p, n)
    classes: Array  # (K,)
    codes: Array  # (n,): each row's position among the classes
    weights: Array | None

    def take(self, rows: Array) -> "Observations":
        weights = None if self.weights is None else self.weights[rows]
        return Observations(self.features[:, rows], self.classes, self.codes[rows], weights)


def read_observations(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Observations:
    features = as_features(X)
    rows = features.shape[1]
    seen = Observations(features, *as_classes(y, rows), as_weights(weights, rows))
    require_same_order(X=X, y=y, weights=weights)
    return seen


def as_classes(y: ArrayLike, rows: int) -> tuple[Array, Array]:
    """The classes, sorted or in an ordered Categorical's own order, and each row's position among them."""
    labels = one_per_row(as_array(y, "y"), rows, "y")
    if rows == 0:
        raise ValueError("X and y have no rows.")
    if labels.dtype.kind in "biuf":
        require_finite(labels, "y")
    else:  # NumPy spells a NaN among strings "nan", so look at the values as they were passed
        _require_labels(np.asarray(y, dtype=object).ravel().tolist())
    dtype = _dtype_of(y)
    if getattr(dtype, "ordered", False) and hasattr(dtype, "categories"):
        present, codes = np.unique(dtype.categories.get_indexer(labels), return_inverse=True)
        classes = np.asarray(dtype.categories)[present]
    else:
        classes, codes = _distinct(labels)
    if len(classes) > MAX_CLASSES or (not hasattr(dtype, "categories") and _has_fractions(classes)):
        raise ValueError(
            f"y has {len(classes)} distinct values, such as {classes[len(classes) // 2]}, which look like "
            "measurements or proportions, not classes. Pass a proportion p as two rows: class 1 with the "
            "weight p and class 0 with 1 − p, each times the number of trials. Pass names as strings."
        )
    return classes, codes


def require_two_classes(classes: Array) -> None:
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {str(classes[0])!r}; a model needs two.")


def require_same_order(**columns: Any) -> None:
    """Rows are paired by position, so refuse pandas objects whose indexes would pair them otherwise."""
    indexes = {name: c.index for name, c in columns.items() if hasattr(getattr(c, "index", None), "equals")}
    for (name, index), (other_name, other) in combinations(indexes.items(), 2):
        if index.equals(other):
            continue
        shared = index.to_flat_index().isin(other.to_flat_index())
        # 0, 1, 2, … is what pandas gives to rows that have no names, so an overlap with it means nothing.
        unnamed = any(list(each) == list(range(len(each))) for each in (index, other))
        if shared.all() or (shared.any() and not unnamed):
            raise ValueError(
                f"The indexes of {name} and {other_name} list their rows differently. Pass "
                f"{other_name}.loc[{name}.index] to pair rows by index, or {other_name}.to_numpy() to pair "
                "them by position."
            )


def _dtype_of(y: Any) -> Any:
    """Of an array, a series or a frame with one column."""
    return (
        next(iter(y.dtypes)) if hasattr(y, "columns") and hasattr(y, "dtypes") else getattr(y, "dtype", None)
    )


def _distinct(labels: Array) -> tuple[Array, Array]:
    if labels.dtype.kind in "biuf":  # sorting would double the time of a large fit, and two classes need none
        low, high = labels.min(), labels.max()
        is_high = labels == high
        if low != high and (is_high | (labels == low)).all():
            return np.array([low, high]), is_high.view(np.int8)
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError("y mixes labels that cannot be sorted, such as numbers and strings.") from None


def _has_fractions(classes: Array) -> bool:
    return any(isinstance(label, float | np.floating) and label % 1 for label in classes.tolist())


def _require_labels(labels: list[Any]) -> None:
    real = str | bytes | int | float | np.generic
    for label in set(labels):
        if not isinstance(label, real) or label != label or label in (np.inf, -np.inf):
            row = next(row for row, other in enumerate(labels) if other is label)
            raise ValueError(f"y has {label!r} at row {row}, not a class.")
