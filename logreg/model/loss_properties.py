"""What kind of loss this is, found by trying one point of each class at every score that matters."""

from enum import Enum, auto
from functools import lru_cache

import numpy as np

from logreg.model.links import Outcome, link_named
from logreg.model.losses import LIKELIHOOD, SQUARES, AnyLoss, PureLoss, loss_named
from logreg.numerics.checks import Array

_FARTHEST = 600  # a little further, e^u overflows
_OUTER = np.r_[np.arange(4.25, 40.1, 0.25), np.linspace(50, _FARTHEST, 12)]
_WRONGNESS = np.r_[-_OUTER[::-1], np.linspace(-4, 4, 8001), _OUTER]  # from surely right to surely wrong

_remembered = lru_cache(maxsize=256)


class Tail(Enum):
    """What a point's loss does as the model grows ever more sure of it, and is right."""

    FALLS = auto()  # for ever, so on separated data the coefficients run to infinity
    LEVELS_OFF = auto()  # at some margin, so on separated data the loss is lowest on a whole region
    RISES = auto()  # beyond a best margin, so separation is no obstacle


@_remembered
def is_convex(loss: AnyLoss, link: str = "logit") -> bool:
    """Whether no point can bend the loss down, which makes it convex on any data."""
    rounding = 1e-9 * _every_score(link).log_loss_curvature  # left by a blend whose ends just cancel
    return not (_term("curvature", loss, link) < -rounding).any()


@_remembered
def is_bounded(loss: AnyLoss, link: str = "logit") -> bool:
    """Whether there is a most that one point can cost."""
    value = _term("value", loss, link)
    return _stops_growing(value - np.nanmin(value), _FARTHEST)


@_remembered
def pull_is_bounded(loss: AnyLoss, link: str = "logit") -> bool:
    """Whether there is a most that one point can pull: a limit to the size of its slope."""
    return _stops_growing(np.abs(_term("slope", loss, link)), _FARTHEST)


@_remembered
def is_proper(loss: AnyLoss, link: str = "logit") -> bool:
    """Whether the true probability minimises the expected loss: the pulls of the two labels then cancel."""
    near = _within(3)
    points, slope = _every_score(link), _term("slope", loss, link)[:, near]
    expected = points.s[:, near] * slope
    of_other_label = expected[::-1, ::-1]  # the other class, at the opposite wrongness
    return bool((slope > 0).all() and np.allclose(expected, of_other_label, rtol=1e-4, atol=0))


@_remembered
def tail_of(loss: AnyLoss, link: str = "logit") -> Tail:
    if loss == LIKELIHOOD:  # known, which spares the first `fit` of a program the trial
        return Tail.FALLS
    pull = _term("slope", loss, link)
    negligible = 1e-9 * np.abs(pull[:, _within(1)]).max()
    if (pull[:, _WRONGNESS <= 0] < -negligible).any():
        return Tail.RISES
    # A pull that only fades passes through ever smaller sizes before it underflows.
    stops_dead = (pull[:, :-1] == 0) & (pull[:, 1:] > 10 * negligible) & (_WRONGNESS[1:] <= 0.5)
    return Tail.LEVELS_OFF if stops_dead.any() else Tail.FALLS


@_remembered
def lowest_value(loss: AnyLoss, link: str = "logit") -> float:
    """The least that one point can cost. Rounding turns what is left of a fading tail into 0."""
    return round(float(np.nanmin(_term("value", loss, link))), 12)


@_remembered
def higher_value_at(score: float, loss: AnyLoss, link: str) -> float:
    """What a point with this score costs, in the class that costs more."""
    signs = np.array([1.0, -1.0])
    return float(loss_named(loss).value(link_named(link)(-signs * score, signs)).max())


@_remembered
def curvature_is_bounded(loss: AnyLoss, link: str) -> bool:
    """If it is not, as for the exponential loss and the log loss under cloglog, no fixed step is safe."""
    return _stops_growing(_term("curvature", loss, link), 40)


@_remembered
def peak_curvature(loss: AnyLoss, link: str) -> float:
    """The largest curvature of one point: 1/4 for MLE and 0.07703 for OLS under the logit link.

    Where it has no bound, this is the largest at scores from −2 to 2.
    """
    distance = 40 if curvature_is_bounded(loss, link) else 2
    return float(np.nanmax(_term("curvature", loss, link)[:, _within(distance)]))


@_remembered
def convex_blend_limit(link: str, far: PureLoss = SQUARES) -> float:
    """The largest share of `far` at which no point can bend the blend down: 1/2 for OLS under logit."""
    if is_convex(far, link):
        return 1.0
    up, down = _term("curvature", LIKELIHOOD, link), -_term("curvature", far, link)
    limit = float(np.min(up[down > 0] / (up + down)[down > 0]))
    # For the focal loss the ratio is 1/(2u), which goes on falling beyond the farthest point tried.
    return round(limit, 12) if limit > 1 / _FARTHEST else 0.0


def _stops_growing(term: Array, distance: float) -> bool:
    """Whether the largest term within `distance` of the boundary is hardly above that within half of it."""
    nearer, further = np.nanmax(term[:, _within(distance / 2)]), np.nanmax(term[:, _within(distance)])
    return bool(further <= 1.01 * nearer < 1e100)


def _within(distance: float) -> Array:
    return np.abs(_WRONGNESS) <= distance


@lru_cache(maxsize=16)
@np.errstate(all="ignore")
def _term(part: str, loss: AnyLoss, link: str) -> Array:
    """The value, slope or curvature of each point of `_every_score`."""
    term: Array = getattr(loss_named(loss), part)(_every_score(link))
    return term


@lru_cache
@np.errstate(all="ignore")
def _every_score(link: str) -> Outcome:
    """A row for class 1 and a row for class 0, each along `_WRONGNESS`."""
    return link_named(link)(np.array([_WRONGNESS, _WRONGNESS]), np.array([[1.0], [-1.0]]))
