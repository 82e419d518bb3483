"""The formula of each named loss: one point's value, and its derivatives in the wrongness u, for any link.

s is the probability of the point's true class, r = 1 − s, and a prime is a derivative in u, so r′ is the
density.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg.model.links import MAX_LOG_LOSS, Outcome
from logreg.numerics.checks import Array

Term = Callable[[Outcome], Array]

_SMOOTHING = 0.05  # the share of each label that goes to the other class
_TINY = 1e-305  # stands in for a probability that has underflowed
_HUGE = 1e280  # stands in for a derivative that has overflowed, so that sums of either sign stay numbers


@dataclass(frozen=True)
class PointLoss:
    """Each term takes the outcome of any array of points, and gives an array of that shape."""

    title: str  # in the summary of a fit
    value: Term
    slope: Term  # how hard the point pulls toward a larger margin
    curvature: Term

    def information(self, point: Outcome) -> Array:
        """For a proper loss, the curvature expected over both labels: slope·r′ / r, never negative."""
        return _over_r(self.slope(point), point) * point.density

    def slope_variance(self, point: Outcome) -> Array:
        """For a proper loss, the variance of the slope over both labels: slope²·s / r."""
        slope = self.slope(point)
        return _over_r(slope, point) * point.s * slope


def _over_r(term: Array, point: Outcome) -> Array:
    return term / np.maximum(point.r, _TINY)


LOG_LOSS = PointLoss(
    "Maximum likelihood",
    value=lambda point: point.log_loss(),  # −log s
    slope=lambda point: point.log_loss_slope,
    curvature=lambda point: point.log_loss_curvature,
)


# These two run on every point for every cell of a map, so they work in place.
def _half_square(point: Outcome) -> Array:
    value = np.square(point.r)
    value *= 0.5
    return value


def _half_square_curvature(point: Outcome) -> Array:
    """r′² + r·r″, where r″ = −r′·log_density_slope. Under the logit link that is s·r²·(3s − 1)."""
    curvature = point.log_density_slope()
    curvature *= point.r
    np.subtract(point.density, curvature, out=curvature)
    curvature *= point.density
    return curvature


HALF_SQUARE = PointLoss(
    "Least squares",
    value=_half_square,  # ½·r²
    slope=lambda point: point.density * point.r,
    curvature=_half_square_curvature,
)


def _root_odds(point: Outcome) -> Array:
    """√(r/s). The 1/√s comes from the log loss, which stays right where s underflows."""
    return np.sqrt(point.r) * np.exp(np.minimum(point.log_loss() / 2, MAX_LOG_LOSS))


def _root_odds_growth(point: Outcome) -> Array:
    """The slope of log √(r/s), which is ½ under the logit link."""
    return (_over_r(point.density, point) + point.log_loss_slope) / 2


def _root_odds_curvature(point: Outcome) -> Array:
    """(e^f)″ = e^f·(f′² + f″), where f = ½·(log r − log s)."""
    log_r_slope = _over_r(point.density, point)
    log_r_curvature = -log_r_slope * (log_r_slope + point.log_density_slope())
    growth_slope = (log_r_curvature + point.log_loss_curvature) / 2
    return np.minimum(_root_odds(point) * (_root_odds_growth(point) ** 2 + growth_slope), _HUGE)


EXPONENTIAL = PointLoss(
    "Exponential loss",
    value=_root_odds,  # e^(u/2) under the logit link
    slope=lambda point: np.minimum(_root_odds(point) * _root_odds_growth(point), _HUGE),
    curvature=_root_odds_curvature,
)

SQUARED_HINGE = PointLoss(
    "Squared hinge loss",
    value=lambda point: 0.5 * np.maximum(1 + point.wrongness, 0) ** 2,
    slope=lambda point: np.maximum(1 + point.wrongness, 0),
    curvature=lambda point: 1.0 * (point.wrongness > -1),
)


def _smoothed(term: Term, sign: int = 1) -> Term:
    """The other label has the wrongness −u, so its slope counts with the sign −1."""
    return lambda point: (1 - _SMOOTHING) * term(point) + sign * _SMOOTHING * term(point.other_label())


SMOOTHED = PointLoss(
    "Log loss with label smoothing",
    value=_smoothed(LOG_LOSS.value),  # −0.95·log s − 0.05·log r
    slope=_smoothed(LOG_LOSS.slope, sign=-1),
    curvature=_smoothed(LOG_LOSS.curvature),
)


def _focal_curvature(point: Outcome) -> Array:
    """The product rule, twice, on r² and the log loss."""
    return (
        2 * HALF_SQUARE.curvature(point) * point.log_loss()
        + 4 * HALF_SQUARE.slope(point) * point.log_loss_slope
        + point.r**2 * point.log_loss_curvature
    )


FOCAL = PointLoss(
    "Focal loss",
    value=lambda point: point.r**2 * point.log_loss(),  # −r²·log s
    slope=lambda point: 2 * HALF_SQUARE.slope(point) * point.log_loss() + point.r**2 * point.log_loss_slope,
    curvature=_focal_curvature,
)

ABSOLUTE = PointLoss(
    "Absolute error",
    value=lambda point: point.r,
    slope=lambda point: point.density,
    curvature=lambda point: -point.density * point.log_density_slope(),
)
