"""Firth's correction: minus the log-likelihood, less ½·log det of the information X′WX."""

import numpy as np

from logreg.model.losses import is_likelihood
from logreg.model.objective import Objective
from logreg.model.summed_loss import Part
from logreg.numerics.checks import Array


def firth_applies(loss: str | float = "mle", link: str = "logit", classes: int = 2) -> bool:
    """Whether `fit` offers Firth's correction for this model."""
    return is_likelihood(loss) and link == "logit" and classes == 2


class Firth(Objective):
    """For the logit link. Its minimum is finite even when the classes are separated."""

    def measure(self, beta: Array, parts: tuple[Part, ...], runs: Array | None = None) -> list[Array]:
        corrections = [self._correction(row) for row in beta]
        return [
            total + np.array([correction.get(part, 0 * total[0]) for correction in corrections])
            for total, part in zip(super().measure(beta, parts, runs), parts, strict=True)
        ]

    def _correction(self, beta: Array) -> dict[Part, Array]:
        sample, points = self.sample, self.outcome(beta)
        w = points.log_loss_curvature
        slope_of_w = w * (points.r - points.s) * sample.labels
        spread, axes = np.linalg.eigh(sample.outer(w[None])[0])
        if not spread[0] > 1e-14 * spread[-1]:  # so far out that the information has vanished
            return {"value": np.array(np.inf)}
        whitened = (axes / np.sqrt(spread)).T @ sample.design
        leverage = (whitened**2).sum(axis=0)  # x′(X′WX)⁻¹x
        # How the whitened information changes with each coefficient.
        changes = np.array(
            [((whitened * sample.weigh(slope_of_w * x)) @ whitened.T).ravel() for x in sample.design]
        )
        return {
            "value": -0.5 * np.log(spread).sum(),
            "gradient": -0.5 * sample.along(slope_of_w * leverage),
            "hessian": 0.5 * (changes @ changes.T - sample.outer((w * (1 - 6 * w) * leverage)[None])[0]),
        }
