"""Why a fit or a run ended."""

from enum import StrEnum


class Status(StrEnum):
    CONVERGED = "converged"  # a strict local minimum, nothing less
    SEPARATED = "separated"  # a boundary classifies every point, so no minimum exists
    QUASI_SEPARATED = "quasi-separated"  # the same, but for points that lie on the boundary
    RANK_DEFICIENT = "rank-deficient"  # redundant columns, so no minimum is unique
    DIVERGED = "diverged"  # the coefficients run to infinity
    SADDLE = "saddle"  # no slope, but a way down: a saddle point or a maximum
    PLATEAU = "plateau"  # next to no slope, and no minimum nearby
    MAX_STEPS = "max-steps"  # still moving when the steps ran out


STATUS_TEXT = f"U{max(map(len, Status))}"  # the NumPy type of an array of statuses
