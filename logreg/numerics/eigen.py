"""The smallest and largest eigenvalue of many symmetric matrices."""

import numpy as np

from logreg.numerics.checks import Array

FEW = 48  # below this many matrices, one LAPACK call beats the many small steps of a closed form


def extreme_eigenvalues(matrices: Array) -> tuple[Array, Array]:
    """From (batch, k, k) to two (batch,) arrays, each right to a few roundings of the largest entry."""
    count, size, _ = matrices.shape
    if count < FEW or size not in (2, 3):
        values = np.linalg.eigvalsh(matrices)
        return values[:, 0], values[:, -1]
    entries = np.moveaxis(matrices, 0, -1).copy()
    scale = np.maximum(np.abs(entries).max(axis=(0, 1)), 1e-300)  # keeps the cubes below in range
    entries /= scale
    mean = np.trace(entries) / size
    entries[range(size), range(size)] -= mean
    low, high = _traceless_2x2(entries) if size == 2 else _traceless_3x3(entries)
    return (mean + low) * scale, (mean + high) * scale


def resolved_lowest(matrices: Array) -> Array:
    """The smallest eigenvalue of each of (batch, k, k) matrices, or 0 where it is lost in rounding."""
    lowest, highest = extreme_eigenvalues(matrices)
    return np.where(np.abs(lowest) > 1e-12 * np.abs(highest), lowest, 0)


def _traceless_2x2(matrix: Array) -> tuple[Array, Array]:
    radius = np.sqrt(matrix[0, 0] ** 2 + matrix[0, 1] ** 2)
    return -radius, radius


def _traceless_3x3(matrix: Array) -> tuple[Array, Array]:
    """The eigenvalues are 2·radius·cos(angle + 2πj/3), for j = 0, 1, 2."""
    radius = np.sqrt(_inner(matrix, matrix) / 6)
    unit = matrix / np.maximum(radius, 1e-150)
    square = np.einsum("ijn,jkn->ikn", unit, unit)
    cosine = _inner(square, unit) / 6  # of three times the angle
    # The usual arccos loses half the digits when two eigenvalues nearly agree, enough to paint a
    # convex loss indefinite. This residual has the size of the sine, and loses none.
    residual = square - cosine * unit
    residual[range(3), range(3)] -= 2
    tangent = np.tan(np.arctan2(np.sqrt(_inner(residual, residual) / 6), cosine) / 3)
    half_highest = radius / np.sqrt(1 + tangent**2)  # one tangent is cheaper than two cosines
    return -half_highest * (1 + np.sqrt(3) * tangent), 2 * half_highest


def _inner(a: Array, b: Array) -> Array:
    return np.einsum("ijn,ijn->n", a, b)
