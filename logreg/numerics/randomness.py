"""Seeded random numbers that never change.

NumPy does not promise the same stream from one release to the next, and a shared link must show the
same points for good. Draw number i is the SplitMix64 hash of i, so it does not depend on how many
others are drawn either: a larger data set keeps the points of a smaller one.
"""

import numpy as np

from logreg.numerics.checks import Array

_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


def uniform(seed: int, stream: int, count: int, skip: int = 0) -> Array:
    """`count` numbers in (0, 1), after the first `skip`. Different streams are independent."""
    key = _mix(_mix(np.array([seed % 2**64], np.uint64)) + np.uint64(stream))
    bits = _mix(key + _GOLDEN_RATIO * np.arange(skip + 1, skip + count + 1, dtype=np.uint64))
    return ((bits >> np.uint64(12)).view(np.int64) + 0.5) / 2.0**52


def normal(seed: int, stream: int, count: int) -> Array:
    """Standard normal pairs, (count, 2), by the Box-Muller transform."""
    first, second = uniform(seed, stream, 2 * count).reshape(count, 2).T
    radius, angle = np.sqrt(-2 * np.log(first)), 2 * np.pi * second
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _mix(bits: Array) -> Array:
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> np.uint64(shift)
        bits *= np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))
