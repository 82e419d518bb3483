"""The far tail of the normal distribution, which the probit link needs and NumPy lacks."""

import math
from functools import cache

import numpy as np

from logreg.arrays import Array

_KNEE = 4.0  # t = (x − KNEE) / (x + KNEE) folds [0, ∞) into [−1, 1)


def hazard_excess(x: Array) -> Array:
    """φ(x) / Φ(−x) − x for x ≥ 0, to about 1e-14.

    This stays smooth and near 1/x where φ and Φ both underflow, so one polynomial covers every x.
    """
    inverse = 1 / (x + _KNEE)
    t = 1 - 2 * _KNEE * inverse
    total = np.zeros_like(t)
    for coefficient in _coefficients():
        total *= t
        total += coefficient
    return total * inverse


@cache
def _coefficients() -> list[float]:
    def scaled_excess(t: Array) -> Array:
        return np.array([_slow_excess(x) * (x + _KNEE) for x in _KNEE * (1 + t) / (1 - t)])

    chebyshev = np.polynomial.chebyshev
    return chebyshev.cheb2poly(chebyshev.chebinterpolate(scaled_excess, 23))[::-1].tolist()


def _slow_excess(x: float) -> float:
    if x < 1:
        return math.sqrt(2 / math.pi) * math.exp(-x * x / 2) / math.erfc(x / math.sqrt(2)) - x
    fraction = 0.0  # Laplace's continued fraction 1 / (x + 2 / (x + 3 / …))
    for depth in range(500, 0, -1):
        fraction = depth / (x + fraction)
    return fraction
