"""Labelled points, and sums over them for many parameter vectors at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from logreg.numerics.checks import Array

# Work is cut into tiles of this many (parameter vector, point) pairs, so that every temporary array
# stays in the processor's cache and memory does not grow with the product of the two.
TILE = 64_000
_MIN_ROWS = 1000

# glibc hands freed memory back to the system, at the price of page faults on every tile, until it has
# seen one larger block freed (the dynamic threshold of mallopt(3)). Showing it one makes tiles 3x faster.
# The block is never written, so it takes no memory. Reusing buffers would put `out=` into every formula.
np.empty(2**21)


@dataclass(frozen=True, eq=False)
class Sample:
    design: Array  # (k, n): one row per coefficient, so the row of ones comes first
    labels: Array  # (n,), or (runs, n) where each parameter vector has labels of its own
    weights: Array | None = None
    offsets: Array | None = None  # (K, n): added to the scores of a softmax model

    @property
    def rows(self) -> int:
        return self.design.shape[1]

    @cached_property
    def mass(self) -> float:
        return float(self.rows if self.weights is None else self.weights.sum())

    @property
    def scale(self) -> Array:
        """The root mean square of each row of the design, or 1 for a row of zeros."""
        size = np.sqrt(self.total(self.design**2) / self.mass)
        return np.where(size > 0, size, 1)

    @cached_property
    def extent(self) -> Array:
        """The largest size in each row of the design."""
        return np.maximum(self.design.max(axis=1), -self.design.min(axis=1))

    def take(self, rows: slice | Array) -> "Sample":
        weights = None if self.weights is None else self.weights[rows]
        offsets = None if self.offsets is None else self.offsets[:, rows]
        return Sample(self.design[:, rows], self.labels[..., rows], weights, offsets)

    def weigh(self, terms: Array) -> Array:
        return terms if self.weights is None else terms * self.weights

    def total(self, terms: Array) -> Array:
        """Σ w·t, from (..., n) to (...)."""
        if terms.size == self.rows:  # BLAS would wake its threads for this, which can take milliseconds
            return self.weigh(terms).sum(axis=-1)
        return terms @ self._weights

    def along(self, terms: Array) -> Array:
        """Σ w·t·x, from (..., n) to (..., k)."""
        return self.weigh(terms) @ self.design.T

    def outer(self, terms: Array) -> Array:
        """Σ w·t·xx′, from (batch, n) to (batch, k, k)."""
        size = len(self.design)
        if len(terms) < size or size > 16:
            weighted = self.weigh(terms)[:, None, :] * self.design
            # For so thin a design, BLAS is two or three times faster row by row.
            return np.matvec(self.design, weighted) if size <= 10 else weighted @ self.design.T
        # With the products xᵢxⱼ at hand, one matrix product serves the whole batch.
        return (terms @ self._products).take(_pairs(size)[2], axis=1)

    def trace(self, terms: Array) -> Array:
        """The trace of `outer`, Σ w·t·‖x‖², from (batch, n) to (batch,)."""
        return terms @ self._squared_norms

    @cached_property
    def signed_design(self) -> Array:
        """For labels ±1: the design with each point times minus its label, which saves a pass per tile."""
        return self.design * -self.labels

    @cached_property
    def _weights(self) -> Array:
        return np.ones(self.rows) if self.weights is None else self.weights

    @cached_property
    def _products(self) -> Array:
        first, second, _ = _pairs(len(self.design))
        return self.weigh(self.design[first] * self.design[second]).T.copy()  # the layout that BLAS likes

    @cached_property
    def _squared_norms(self) -> Array:
        return self.weigh((self.design * self.design).sum(axis=0))


def with_ones(features: Array) -> Array:
    """The (k, n) design of (p, n) features."""
    return np.concatenate([np.ones((1, features.shape[1])), features])


def sum_in_tiles(
    sample: Sample, count: int, measure: Callable[[Sample, slice], list[Array]], scores: int = 1
) -> list[Array]:
    """Add up `measure(some points, some of count parameter vectors)` over all points, for all vectors.

    A model with several `scores` for each point gets smaller tiles.
    """
    tile = TILE // scores
    breadth = max(count, len(sample.design))  # with few vectors, the design is the largest array
    if breadth * sample.rows <= tile or not count:
        return measure(sample, slice(None))
    height = min(sample.rows, max(tile // breadth, _MIN_ROWS // scores))
    width = tile // height
    totals: list[Array] = []
    for top in range(0, sample.rows, height):
        block = sample if height == sample.rows else sample.take(slice(top, top + height))
        tiles = [measure(block, slice(left, left + width)) for left in range(0, count, width)]
        sums = [np.concatenate(parts) for parts in zip(*tiles, strict=True)]
        totals = [total + part for total, part in zip(totals, sums, strict=True)] if totals else sums
    return totals


@lru_cache
def _pairs(size: int) -> tuple[Array, Array, Array]:
    """The pairs i ≤ j, and for each entry of a symmetric matrix the number of its pair."""
    first, second = np.triu_indices(size)
    number = np.empty((size, size), int)
    number[first, second] = number[second, first] = np.arange(len(first))
    return first, second, number
