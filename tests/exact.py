"""Whether polynomial terms separate two classes, in whole numbers of any length, so that nothing is rounded.

SciPy's linear programs have a tolerance, and find separation in the powers of a long tail that have none.
"""

from fractions import Fraction
from math import lcm

import numpy as np


def is_separable(X, centre, y, powers):
    """Whether some curve has no point on its wrong side, and at least one off it.

    By Stiemke's lemma, there is none exactly if positive weights make the signed rows add up to zero.
    """
    first, second = (_whole_numbers(column, middle) for column, middle in zip(X.T, centre, strict=True))
    signs = np.where(y, 1, -1).astype(object)
    signed = np.array([signs * first**i * second**j for i, j in ((0, 0), *powers)])
    return not _has_solution(signed, -signed.sum(axis=1))  # each weight is 1 more than its solution


def _whole_numbers(column, middle):
    """Each number is taken as it is written, so that 0.1 + 0.2 is 0.3."""
    values = [Fraction(str(value)) - Fraction(str(middle)) for value in column]
    unit = lcm(*(value.denominator for value in values))
    return np.array([int(value * unit) for value in values], object)


def _bits(numbers):
    return np.array([number.bit_length() for number in numbers])


def _first_to_reach_zero(tableau, column):
    """Ties go by the rest of the row, which is the lexicographic rule against cycling."""
    rows = np.flatnonzero(column > 0)
    for entries in tableau.T[::-1]:
        ratios = np.array([Fraction(entries[row], column[row]) for row in rows])
        rows = rows[ratios == ratios.min()]
        if len(rows) == 1:
            break
    return rows[0]


def _has_solution(A, b):
    """Whether Ax = b for some x ≥ 0, by the first phase of the simplex method."""
    signs = np.where(b < 0, -1, 1).astype(object)
    A, sizes = A * signs[:, None], _bits(np.abs(A).max(axis=0))
    # The inverse of the basis beside the solution, both times the basis's determinant.
    tableau, determinant = np.column_stack([np.eye(len(b), dtype=int).astype(object), b * signs]), 1
    artificial = np.ones(len(b), bool)
    while tableau[artificial, -1].any():
        gains = tableau[artificial, :-1].sum(axis=0) @ A
        if gains.max() <= 0:
            return False
        entering = np.where(gains > 0, _bits(gains) - sizes, -np.inf).argmax()  # the most gain for its size
        column = tableau[:, :-1] @ A[:, entering]
        leaving = _first_to_reach_zero(tableau, column)
        pivot_row = tableau[leaving]
        tableau = (tableau * column[leaving] - np.outer(column, pivot_row)) // determinant
        tableau[leaving], determinant, artificial[leaving] = pivot_row, column[leaving], False
    return True
