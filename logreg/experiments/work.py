"""Long calculations that can pause, so that no request waits for one and none outlives its reader."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

# It yields the share that is done wherever it can pause, and returns its result.
Work = Generator[float, None, T]


def complete(work: Work[T]) -> T:
    """The result, without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result
