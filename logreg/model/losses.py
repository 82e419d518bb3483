"""One point's loss and its derivatives in its wrongness u, which is minus its margin, for any link."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import add
from typing import TypeVar

import numpy as np

from logreg.model.links import Outcome, link_named
from logreg.numerics.checks import Array

Term = Callable[[Outcome], Array]
Quantity = TypeVar("Quantity", float, Array)

LIKELIHOOD, SQUARES = "mle", "ols"  # the two ends of the blend


@dataclass(frozen=True)
class Loss:
    """Each term takes the outcome of any array of points, and gives an array of that shape."""

    value: Term
    slope: Term  # never negative for these losses: how hard the point pulls toward a larger margin
    curvature: Term
    convex: bool = False  # the curvature is never negative
    bounded: bool = False  # no point can cost more than some fixed amount
    title: str = ""  # in the summary of a fit

    def information(self, point: Outcome) -> Array:
        """The curvature expected over both labels, slope·density / r. It is never negative."""
        return self._slope_per_residual(point) * point.density

    def slope_variance(self, point: Outcome) -> Array:
        """The variance of the slope over both labels, slope²·s / r: the filling of the sandwich."""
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
    # −log s
    LIKELIHOOD: Loss(
        value=lambda point: point.log_loss(),
        slope=lambda point: point.log_loss_slope,
        curvature=lambda point: point.log_loss_curvature,
        convex=True,
        title="Maximum likelihood",
    ),
    # ½·r²
    SQUARES: Loss(
        value=_half_square,
        slope=lambda point: point.density * point.r,
        curvature=_squared_curvature,
        bounded=True,
        title="Least squares",
    ),
}


def shares_of(loss: str | float) -> dict[str, float]:
    """A loss as a mix of named ones: the blend λ is (1 − λ)·MLE + λ·OLS."""
    if isinstance(loss, str) and loss in LOSSES:
        return {loss: 1.0}
    if isinstance(loss, int | float | np.number) and 0 <= loss <= 1:
        return {name: float(share) for name, share in ((LIKELIHOOD, 1 - loss), (SQUARES, loss)) if share}
    raise ValueError(f"loss must be one of {', '.join(LOSSES)} or a blend in [0, 1], not {loss!r}.")


def mix(loss: str | float, of_named: Callable[[str], Quantity]) -> Quantity:
    """Any quantity that is linear in the loss, from what it is for each named loss."""
    terms = [
        of_named(name) if share == 1 else share * of_named(name) for name, share in shares_of(loss).items()
    ]
    return reduce(add, terms)


def title_of(loss: str | float) -> str:
    return (loss_named(loss).title or loss) if isinstance(loss, str) else f"Blend {loss:g}"


def is_likelihood(loss: str | float) -> bool:
    return shares_of(loss).keys() == {LIKELIHOOD}


def loss_named(loss: str | float) -> Loss:
    names = list(shares_of(loss))
    if len(names) == 1:
        return LOSSES[names[0]]
    return Loss(
        lambda points: mix(loss, lambda name: LOSSES[name].value(points)),
        lambda points: mix(loss, lambda name: LOSSES[name].slope(points)),
        lambda points: mix(loss, lambda name: LOSSES[name].curvature(points)),
    )


@lru_cache(maxsize=256)
def peak_curvature(loss: str | float, link: str) -> float:
    """The largest curvature of one point: 1/4 for MLE and 0.07703 for OLS under the logit link."""
    return float(loss_named(loss).curvature(_every_score(link)).max())


@lru_cache(maxsize=256)
def curvature_is_bounded(loss: str | float, link: str) -> bool:
    """Whether `peak_curvature` holds at every score. It does not for the log loss under cloglog."""
    far_wrong = link_named(link)(np.array([30.0, 30.0]), np.array([1.0, -1.0]))
    return bool(loss_named(loss).curvature(far_wrong).max() <= 1.001 * peak_curvature(loss, link))


@lru_cache
def convex_blend_limit(link: str) -> float:
    """The largest λ at which no point can bend the blend downward: 1/2 under the logit link."""
    points = _every_score(link)
    up, down = LOSSES[LIKELIHOOD].curvature(points), -LOSSES[SQUARES].curvature(points)
    return float(np.min(up[down > 0] / (up + down)[down > 0]))


@lru_cache
def _every_score(link: str) -> Outcome:
    """Points of both classes at every score that matters."""
    # The curvature of cloglog, e^z for class 0, has no bound, so its scores stop where ŷ is 0.9994.
    z = np.r_[np.arange(-40, -4, 0.25), np.linspace(-4, 2, 6001)]
    return link_named(link)(np.array([-z, z]), np.array([[1.0], [-1.0]]))
