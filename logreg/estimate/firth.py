"""Firth's correction: minus the log-likelihood, less ½·log det of the information X′WX."""

from dataclasses import dataclass, field

import numpy as np

from logreg.model.losses import AnyLoss, is_likelihood
from logreg.model.objective import BinaryLoss
from logreg.model.sample import Sample, sum_in_tiles
from logreg.model.summed_loss import Part
from logreg.numerics.checks import Array


def firth_applies(loss: AnyLoss = "mle", link: str = "logit", classes: int = 2) -> bool:
    """Whether `fit` offers Firth's correction for this model."""
    return is_likelihood(loss) and link == "logit" and classes == 2


@dataclass(eq=False, repr=False)
class FirthLoss(BinaryLoss):
    """For the logit link. Its minima are finite even when the classes are separated, but it is not convex.

    Let w = ŷ(1 − ŷ), with the derivatives w′ and w″ in the score, and let v be a point x in the coordinates
    where the information is the identity. The correction has the gradient −½·Σ w′·‖v‖²·x. Its Hessian is
    ½·trace(Dᵢ·Dⱼ) − ½·Σ w″·‖v‖²·xᵢxⱼ, where Dᵢ = Σ w′·xᵢ·vv′ is how the information changes with βᵢ.
    """

    log_volume: float = field(kw_only=True)  # log |det to_user|, which puts the value in the user's units

    def log_loss_alone(self) -> BinaryLoss:
        return BinaryLoss(self.sample, self.loss, self.scale)

    def _sum_over_points(self, beta: Array, parts: tuple[Part, ...], runs: Array | None) -> list[Array]:
        with_slopes = "gradient" in parts or "hessian" in parts
        value, gradient, information = super()._sum_over_points(beta, ("value", "gradient", "hessian"), runs)
        spread, axes = np.linalg.eigh(information)
        vanished = ~(spread[:, 0] > 1e-14 * spread[:, -1] + 1e-200)  # so far out that rounding hides it
        spread[vanished] = 1
        value = np.where(vanished, np.inf, value - 0.5 * np.log(spread).sum(axis=1) + self.log_volume)
        sums = {"value": value, "information": information}
        if with_slopes:
            whitening = (axes / np.sqrt(spread)[:, None]).mT
            first, second, changes = sum_in_tiles(
                self.sample, len(beta), lambda block, some: self._slopes(block, beta[some], whitening[some])
            )
            sums["gradient"] = gradient - 0.5 * first
            sums["hessian"] = information + 0.5 * (changes @ changes.mT - second)
        return [sums[part] for part in parts]

    def _slopes(self, block: Sample, beta: Array, whitening: Array) -> list[Array]:
        """Σ w′·‖v‖²·x, Σ w″·‖v‖²·xx′, and the Dᵢ as (batch, k, k²)."""
        points, size = self.outcome(beta, block), self.size
        w = points.log_loss_curvature
        w_slope, w_curvature = w * (points.r - points.s) * block.labels, w * (1 - 6 * w)
        v = whitening @ block.design
        length = (v * v).sum(axis=1)
        changes = np.stack([v * block.weigh(w_slope * x)[:, None] @ v.mT for x in block.design], axis=1)
        return [
            block.along(w_slope * length),
            block.outer(w_curvature * length),
            changes.reshape(-1, size, size**2),
        ]
