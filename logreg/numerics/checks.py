"""The array type of the core, and the checks that turn what users pass into it."""

import datetime
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

# Between these sizes, the squares that a Hessian sums neither overflow nor vanish.
SMALLEST, LARGEST = 1e-100, 1e100


_TIMES = (np.datetime64, np.timedelta64, datetime.date, datetime.timedelta)


def as_array(values: Any, name: str) -> Array:
    """`np.asarray`, which would silently uncover masked cells. Only a masked array has a `recordmask`."""
    if hasattr(type(values), "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray() instead.")
    if isinstance(values, list | tuple) and any(
        hasattr(kind, "recordmask") for kind in set(map(type, values))
    ):
        values = np.ma.stack(values)
    if hasattr(values, "recordmask") and np.ma.is_masked(values):
        cell = tuple(np.argwhere(np.ma.getmaskarray(values))[0])
        raise ValueError(f"{name} has a masked cell{_place(cell)}. Drop that row or fill the cell in.")
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length.") from None


def as_numbers(values: ArrayLike, name: str) -> Array:
    """`values` as float64, in any shape."""
    array = as_array(values, name)
    if array.dtype.kind in "mMO":
        _refuse_times(array, name)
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
            require_finite(features.T, "X")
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
    return require_finite(one_per_row(as_numbers(values, name), rows, name), name)


def as_parameters(beta: ArrayLike, size: int, name: str = "beta") -> Array:
    array = as_numbers(beta, name)
    if array.shape[-1:] != (size,):
        raise ValueError(f"{name} must have {size} entries on its last axis, but has shape {array.shape}.")
    return require_finite(array, name)


def as_penalty(l2: float) -> float:
    if not isinstance(l2, int | float | np.number) or not 0 <= l2 < np.inf:
        raise ValueError(f"l2 must be a finite number, zero or more, not {l2!r}.")
    return float(l2)


def as_count(count: int, name: str, least: int = 0) -> int:
    if not isinstance(count, int | np.integer) or count < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {count!r}.")
    return int(count)


def one_per_row(array: Array, rows: int, name: str) -> Array:
    if array.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"X has {rows} rows, but {name} has shape {array.shape}: the lengths must match.")
    return array.reshape(rows)


def require_finite(array: Array, name: str) -> Array:
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(f"{name} has {'NaN' if np.isnan(array[index]) else 'infinity'}{_place(index)}.")
    return array


def _refuse_times(array: Array, name: str) -> None:
    """As numbers, times would count whichever unit they are stored in, and a missing one would be −9e18."""
    types = set(map(type, array.flat)) if array.dtype.kind == "O" else {array.dtype.type}
    if array.size and any(issubclass(kind, _TIMES) for kind in types):
        index = next(index for index, cell in np.ndenumerate(array) if isinstance(cell, _TIMES))
        raise ValueError(
            f"{name} has a date or duration{_place(index)}. Turn it into a number in a unit of your choice, "
            "such as (dates - first_date) / np.timedelta64(1, 'D'), and drop the rows with NaT."
        )


def _place(index: tuple[int, ...]) -> str:
    return " at " + ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), index, strict=False))
