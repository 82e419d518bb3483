"""The array type of the core, and the checks that turn what users pass into it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

# Between these sizes, the squares that a Hessian sums neither overflow nor vanish.
SMALLEST, LARGEST = 1e-100, 1e100
MAX_CLASSES = 100


def as_numbers(values: ArrayLike, name: str) -> Array:
    """`values` as float64, in any shape."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length.") from None
    if array.dtype.kind == "c":
        raise ValueError(f"{name} holds complex numbers.")
    try:
        return array.astype(float, copy=False)
    except (TypeError, ValueError):
        for index, cell in np.ndenumerate(array):
            try:
                float(cell)
            except (TypeError, ValueError):
                raise ValueError(f"{name} has {str(cell)!r}{_place(index)}, not a number.") from None
        raise


def as_features(X: ArrayLike) -> Array:
    """`X` as a new (p, n) array, one row per feature, which makes each feature contiguous."""
    array = as_numbers(X, "X")
    if array.ndim not in (1, 2):
        raise ValueError(f"X must have shape (n, p), not {array.shape}.")
    features = np.array(array.T, order="C", ndmin=2)
    sizes = np.maximum(features.max(axis=1, initial=0), -features.min(axis=1, initial=0))
    for column, size in enumerate(sizes.tolist()):
        if not (SMALLEST <= size <= LARGEST or size == 0):
            _require_finite(features.T, "X")
            raise ValueError(f"Column {column} of X has size {size:g}; rescale it to within 1e±100.")
    return features


def as_weights(weights: ArrayLike | None, rows: int) -> Array | None:
    if weights is None:
        return None
    array = as_column(weights, rows, "weights")
    if (array < 0).any():
        raise ValueError(f"weights is negative at row {np.argmax(array < 0)}.")
    if not array.any():
        raise ValueError("All weights are zero.")
    return array


def as_column(values: ArrayLike, rows: int, name: str) -> Array:
    return _require_finite(_one_per_row(as_numbers(values, name), rows, name), name)


def as_parameters(beta: ArrayLike, size: int, name: str = "beta") -> Array:
    array = as_numbers(beta, name)
    if array.shape[-1:] != (size,):
        raise ValueError(f"{name} must have {size} entries on its last axis, but has shape {array.shape}.")
    return _require_finite(array, name)


def as_penalty(l2: float) -> float:
    if not isinstance(l2, int | float | np.number) or not 0 <= l2 < np.inf:
        raise ValueError(f"l2 must be a finite number, zero or more, not {l2!r}.")
    return float(l2)


def as_count(count: int, name: str, least: int = 0) -> int:
    if not isinstance(count, int | np.integer) or count < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {count!r}.")
    return int(count)


def as_classes(y: ArrayLike, rows: int) -> tuple[Array, Array]:
    """The sorted classes, and each row's position among them."""
    labels = _one_per_row(np.asarray(y), rows, "y")
    if rows == 0:
        raise ValueError("X and y have no rows.")
    if labels.dtype.kind in "biuf":
        low, high = _require_finite(labels, "y").min(), labels.max()
        is_high = labels == high
        if low != high and (is_high | (labels == low)).all():  # two classes need no sorting
            return np.array([low, high]), is_high.view(np.int8)
    else:
        # NumPy spells a NaN among strings "nan", so look at the values as they were passed.
        _require_labels(np.asarray(y, dtype=object).ravel().tolist())
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError("y mixes labels that cannot be sorted, such as numbers and strings.") from None
    if len(classes) > MAX_CLASSES or (len(classes) > 2 and classes.dtype.kind == "f" and (classes % 1).any()):
        raise ValueError(
            f"y has {len(classes)} distinct values, which look like measurements or proportions, not "
            "classes. Pass grouped counts as one row per group and class, with the counts as weights."
        )
    return classes, codes


def require_two_classes(classes: Array) -> None:
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {str(classes[0])!r}; a model needs two.")


def _require_labels(labels: list[Any]) -> None:
    real = str | bytes | int | float | np.generic
    for label in set(labels):
        if not isinstance(label, real) or label != label or label in (np.inf, -np.inf):
            row = next(row for row, other in enumerate(labels) if other is label)
            raise ValueError(f"y has {label!r} at row {row}, not a class.")


def _one_per_row(array: Array, rows: int, name: str) -> Array:
    if array.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"X has {rows} rows, but {name} has shape {array.shape}: the lengths must match.")
    return array.reshape(rows)


def _require_finite(array: Array, name: str) -> Array:
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(f"{name} has {'NaN' if np.isnan(array[index]) else 'infinity'}{_place(index)}.")
    return array


def _place(index: tuple[int, ...]) -> str:
    return " at " + ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), index, strict=False))
