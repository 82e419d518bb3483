"""Every way to name a loss: by its entry in `LOSSES`, as a blend, or as a `Loss` of one's own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np

from logreg.model import formulas
from logreg.model.custom_loss import Loss
from logreg.model.formulas import PointLoss
from logreg.numerics.checks import Array

LIKELIHOOD, SQUARES = "mle", "ols"
BOTH_LOSSES = (LIKELIHOOD, SQUARES)

# One entry makes a loss: whether it is convex, bounded or proper is computed from its formula.
LOSSES = {
    LIKELIHOOD: formulas.LOG_LOSS,
    SQUARES: formulas.HALF_SQUARE,
    "exponential": formulas.EXPONENTIAL,
    "squared-hinge": formulas.SQUARED_HINGE,
    "smoothed": formulas.SMOOTHED,
    "focal": formulas.FOCAL,
    "absolute": formulas.ABSOLUTE,
}

PureLoss: TypeAlias = str | Loss  # one that is not a blend
Quantity = TypeVar("Quantity", float, Array)


@dataclass(frozen=True)
class Blend:
    """(1 − share)·MLE + share·far."""

    share: float
    far: PureLoss = SQUARES

    def __post_init__(self) -> None:
        if not _is_share(self.share):
            raise ValueError(f"The share of a Blend must lie in [0, 1], not {self.share!r}.")
        if not _is_pure(self.far):
            raise ValueError(f"far must be one of {', '.join(LOSSES)} or a Loss, not {self.far!r}.")


AnyLoss: TypeAlias = PureLoss | Blend | float  # a number is the share of a blend toward least squares


def shares_of(loss: AnyLoss) -> dict[PureLoss, float]:
    """The pure losses that make up a loss, each with its share."""
    if isinstance(loss, str | Loss) and _is_pure(loss):
        return {loss: 1.0}
    blend = _as_blend(loss)
    if blend.share == 0 or blend.far == LIKELIHOOD:
        return {LIKELIHOOD: 1.0}
    share = float(blend.share)
    return {blend.far: 1.0} if share == 1 else {LIKELIHOOD: 1 - share, blend.far: share}


def mix(shares: dict[PureLoss, float], of_pure: Callable[[PureLoss], Quantity]) -> Quantity:
    """Any quantity that is linear in the loss, from what it is for each pure loss."""
    if len(shares) == 1:
        return of_pure(*shares)
    (near, near_share), (far, far_share) = shares.items()
    return near_share * of_pure(near) + far_share * of_pure(far)


def is_likelihood(loss: AnyLoss) -> bool:
    return shares_of(loss).keys() == {LIKELIHOOD}


def require_no_corner(loss: AnyLoss, consequence: str) -> None:
    for pure in shares_of(loss):
        if isinstance(pure, Loss) and pure.corner is not None:
            raise ValueError(f"{pure.name} has a corner near the margin {pure.corner:g}, so {consequence}")


def loss_named(loss: AnyLoss) -> PointLoss:
    """The formulas of any loss."""
    if isinstance(loss, str) and loss in LOSSES:
        return LOSSES[loss]
    if isinstance(loss, Loss):  # its functions take the margin, which is minus the wrongness
        return PointLoss(
            loss.name,
            lambda points: loss.value_at(-points.wrongness),
            lambda points: -loss.slope_at(-points.wrongness),
            lambda points: loss.curvature_at(-points.wrongness),
        )
    blend, shares = _as_blend(loss), shares_of(loss)
    ends = {pure: loss_named(pure) for pure in shares}
    toward = "" if blend.far == SQUARES else f" toward {loss_named(blend.far).title.lower()}"
    return PointLoss(
        f"Blend {blend.share:g}{toward}",
        lambda points: mix(shares, lambda pure: ends[pure].value(points)),
        lambda points: mix(shares, lambda pure: ends[pure].slope(points)),
        lambda points: mix(shares, lambda pure: ends[pure].curvature(points)),
    )


def _as_blend(loss: AnyLoss) -> Blend:
    if isinstance(loss, Blend):
        return loss
    if isinstance(loss, str | Loss) or not _is_share(loss):
        hint = " Wrap a function of the margin as logreg.Loss(function)." if callable(loss) else ""
        names = ", ".join(LOSSES)
        raise ValueError(f"loss must be one of {names}, a blend in [0, 1] or a Loss, not {loss!r}.{hint}")
    return Blend(loss)


def _is_share(share: object) -> bool:
    return isinstance(share, int | float | np.integer | np.floating) and bool(0 <= share <= 1)


def _is_pure(loss: object) -> bool:
    return isinstance(loss, Loss) or (isinstance(loss, str) and loss in LOSSES)
