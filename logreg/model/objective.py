"""The loss of a two-class model, with its gradient and true Hessian."""

from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.links import Outcome, link_named
from logreg.model.loss_properties import is_proper, peak_curvature
from logreg.model.losses import LIKELIHOOD, AnyLoss, loss_named
from logreg.model.sample import Sample, with_ones
from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array, as_parameters, as_penalty
from logreg.numerics.observations import read_observations


@dataclass(eq=False, repr=False)
class BinaryLoss(SummedLoss):
    """For points that are checked already, with the labels t = ±1.

    If one point's loss is ℓ(u), where u = −t·β′x is its wrongness, then the gradient is −Σ ℓ′·t·x and the
    Hessian is Σ ℓ″·xx′.
    """

    def __post_init__(self) -> None:
        self.point_loss, self._link = loss_named(self.loss), link_named(self.link)

    @property
    def peak_curvature(self) -> float:
        return peak_curvature(self.loss, self.link)

    @property
    def codes(self) -> Array:
        return (self.sample.labels > 0).astype(int)

    def with_loss(self, loss: AnyLoss) -> Self:
        """Another loss of the same model, which shares these points and all that is derived from them."""
        other = copy(self)
        other.loss, other.point_loss = loss, loss_named(loss)
        vars(other).pop("fair_step", None)
        return other

    def outcome(self, beta: Array, block: Sample | None = None, signs: Array | None = None) -> Outcome:
        """How each of n points fares under (..., k) parameters, as (..., n) arrays."""
        block = block or self.sample
        signs = block.labels if signs is None else signs
        # Putting the signs into the design costs k passes over the points, and saves one for each β.
        if signs.ndim == 1 and (block is self.sample or len(beta) > self.size):
            wrongness = beta @ block.signed_design
        else:
            wrongness = -beta @ block.design
            wrongness *= signs
        if self.intercept:
            wrongness -= self.intercept * signs
        return self._link(wrongness, signs)

    def _sum_over_block(
        self, block: Sample, labels: Array, beta: Array, parts: tuple[Part, ...]
    ) -> list[Array]:
        points, loss = self.outcome(beta, block, labels), self.point_loss
        sums = []
        for part in parts:
            match part:
                case "gradient" if block is self.sample and labels.ndim == 1:
                    sums.append(block.weigh(loss.slope(points)).dot(block.signed_design.T))
                case "gradient":
                    sums.append(-block.along(labels * loss.slope(points)))
                case "value":
                    sums.append(block.total(loss.value(points)))
                case "hessian":
                    sums.append(block.outer(loss.curvature(points)))
                case "information":
                    sums.append(block.outer(self._information(points)))
                case "gradient_covariance":
                    sums.append(block.outer(self._slope_variance(points)))
        return sums

    def _information(self, points: Outcome) -> Array:
        if self.loss == LIKELIHOOD and self.link == "logit":  # its curvature does not depend on the label
            return points.log_loss_curvature
        if is_proper(self.loss, self.link):
            return self.point_loss.information(points)
        return np.abs(self.point_loss.curvature(points))

    def _slope_variance(self, points: Outcome) -> Array:
        if is_proper(self.loss, self.link):
            return self.point_loss.slope_variance(points)
        return self.point_loss.slope(points) ** 2


class Objective(BinaryLoss):
    """Σ weight·loss over the points, plus ½·l2·‖slopes‖².

    Parameters are (intercept, slopes…), or the slopes alone if `intercept` holds it at a value.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        loss: AnyLoss = "mle",
        link: str = "logit",
        l2: float = 0.0,
        weights: ArrayLike | None = None,
        intercept: float | None = None,
    ) -> None:
        seen, l2 = read_observations(X, y, weights), as_penalty(l2)
        penalised = np.full(len(seen.features), l2)
        if intercept is None:
            design, penalised = with_ones(seen.features), np.append(0, penalised)
        else:
            design, intercept = seen.features, as_parameters([intercept], 1, "intercept").item()
        sample = Sample(design, _signs(seen.classes, seen.codes), seen.weights)
        super().__init__(sample, loss, sample.scale, np.diag(penalised) if l2 else None, link, 2, intercept)


def _signs(classes: Array, codes: Array) -> Array:
    if len(classes) == 2:
        return 2.0 * codes - 1
    if len(classes) > 2:
        raise ValueError(f"y has {len(classes)} classes, but Objective takes two. Use Softmax.")
    if classes[0] in (-1, 0, 1):  # the loss of one class is well defined, if we can tell which it is
        return np.full(len(codes), 1.0 if classes[0] == 1 else -1.0)
    raise ValueError(f"y has only one class, {str(classes[0])!r}. Call it 0 or 1.")
