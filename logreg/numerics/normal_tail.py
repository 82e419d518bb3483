"""The far tail of the normal distribution, which the probit link needs and NumPy lacks."""

import math
from functools import cache

import numpy as np

from logreg.numerics.checks import Array

_KNEE = 4.0  # t = (x − KNEE) / (x + KNEE) folds [0, ∞) into [−1, 1)


def hazard_excess(x: Array) -> Array:
    """φ(x) / Φ(−x) − x for x ≥ 0, to about 1e-14.

    This stays smooth and near 1/x where φ and Φ both underflow, so one polynomial covers every x.
    """
    inverse = 1.0 / (x + _KNEE)
    t = 1.0 - 2 * _KNEE * inverse
    # Horner's rule in t⁸, on polynomials of degree 7 that one matrix product gives. That takes a fifth of the
    # calls of the plain rule.
    powers = np.empty((9, t.size))
    powers[0], powers[1] = 1, t.ravel()
    for known in (1, 2, 4):
        np.multiply(powers[1 : known + 1], powers[known], out=powers[known + 1 : 2 * known + 1])
    pieces = _coefficients().dot(powers[:8])
    total = (pieces[2] * powers[8] + pieces[1]) * powers[8] + pieces[0]
    return total.reshape(t.shape) * inverse


@cache
def _coefficients() -> Array:
    chebyshev = np.polynomial.chebyshev
    nodes = chebyshev.chebpts1(24)
    values = [_slow_excess(x) * (x + _KNEE) for x in _KNEE * (1 + nodes) / (1 - nodes)]
    return chebyshev.cheb2poly(chebyshev.chebfit(nodes, values, 23)).reshape(3, 8)


def _slow_excess(x: float) -> float:
    if x < 1:
        return math.sqrt(2 / math.pi) * math.exp(-x * x / 2) / math.erfc(x / math.sqrt(2)) - x
    fraction = 0.0  # Laplace's continued fraction 1 / (x + 2 / (x + 3 / …))
    for depth in range(500, 0, -1):
        fraction = depth / (x + fraction)
    return fraction
