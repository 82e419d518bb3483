"""One point's loss and its derivatives in the margin, for any link."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from logreg.model.links import Outcome, link_named
from logreg.numerics.checks import Array

Term = Callable[[Outcome], Array]


@dataclass(frozen=True)
class Loss:
    value: Term
    slope: Term  # in the wrongness −m: how hard the point pulls toward a larger margin
    curvature: Term
    convex: bool = False  # the curvature is never negative
    bounded: bool = False  # no point can cost more than some fixed amount

    def information(self, point: Outcome) -> Array:
        """The curvature expected over both labels. It is never negative."""
        return self._slope_per_residual(point) * point.density

    def slope_variance(self, point: Outcome) -> Array:
        """The variance of the slope over both labels: the filling of the sandwich."""
        return self._slope_per_residual(point) * point.s * self.slope(point)

    def _slope_per_residual(self, point: Outcome) -> Array:
        return self.slope(point) / np.maximum(point.r, 1e-305)


# These two run on every point for every cell of a map, so they work in place.
def _half_square(point: Outcome) -> Array:
    value = np.square(point.r)
    value *= 0.5
    return value


def _squared_curvature(point: Outcome) -> Array:
    """density·(density − r·growth). The logit link has density s·r and growth r − s: s·r²·(3s − 1)."""
    curvature = point.log_density_slope()
    curvature *= point.r
    np.subtract(point.density, curvature, out=curvature)
    curvature *= point.density
    return curvature


LOSSES = {
    "mle": Loss(
        lambda p: p.log_loss(), lambda p: p.log_loss_slope, lambda p: p.log_loss_curvature, convex=True
    ),
    "ols": Loss(_half_square, lambda p: p.density * p.r, _squared_curvature, bounded=True),
}


def shares_of(loss: str | float) -> dict[str, float]:
    """A loss as a mix of named ones: the blend λ is (1 − λ)·MLE + λ·OLS."""
    if isinstance(loss, str) and loss in LOSSES:
        return {loss: 1.0}
    if isinstance(loss, int | float | np.number) and 0 <= loss <= 1:
        return {name: float(share) for name, share in (("mle", 1 - loss), ("ols", loss)) if share}
    raise ValueError(f"loss must be one of {', '.join(LOSSES)} or a blend in [0, 1], not {loss!r}.")


def is_likelihood(loss: str | float) -> bool:
    return shares_of(loss).keys() == {"mle"}


def loss_named(loss: str | float) -> Loss:
    parts = [(share, LOSSES[name]) for name, share in shares_of(loss).items()]
    if len(parts) == 1:
        return parts[0][1]
    (a, first), (b, second) = parts
    return Loss(
        lambda p: a * first.value(p) + b * second.value(p),
        lambda p: a * first.slope(p) + b * second.slope(p),
        lambda p: a * first.curvature(p) + b * second.curvature(p),
    )


@lru_cache(maxsize=256)
def peak_curvature(loss: str | float, link: str) -> float:
    """The largest curvature of one point: 1/4 for MLE and 0.07703 for OLS under the logit link."""
    return float(loss_named(loss).curvature(_survey(link)).max())


@lru_cache(maxsize=256)
def curvature_is_bounded(loss: str | float, link: str) -> bool:
    """Whether `peak_curvature` holds at every score. It does not for the log loss under cloglog."""
    far_wrong = link_named(link)(np.array([30.0, 30.0]), np.array([1.0, -1.0]))
    return bool(loss_named(loss).curvature(far_wrong).max() <= 1.001 * peak_curvature(loss, link))


@lru_cache
def convex_blend_limit(link: str) -> float:
    """The largest λ at which no point can bend the blend downward: 1/2 under the logit link."""
    points = _survey(link)
    up, down = LOSSES["mle"].curvature(points), -LOSSES["ols"].curvature(points)
    return float(np.min(up[down > 0] / (up + down)[down > 0]))


@lru_cache
def _survey(link: str) -> Outcome:
    """Points of both classes at every score that matters."""
    # The curvature of cloglog, e^z for class 0, has no bound, so its scores stop where ŷ is 0.9994.
    z = np.r_[np.arange(-40, -4, 0.25), np.linspace(-4, 2, 6001)]
    return link_named(link)(np.array([-z, z]), np.array([[1.0], [-1.0]]))
