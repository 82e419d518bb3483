"""The loss of a two-class model, with its gradient and true Hessian."""

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.basis import Basis
from logreg.model.links import Outcome, link_named
from logreg.model.losses import loss_named, peak_curvature
from logreg.model.sample import Sample, with_ones
from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array, as_classes, as_features, as_parameters, as_penalty, as_weights


class Objective(SummedLoss):
    """Σ weight·loss over the points, plus ½·l2·‖slopes‖².

    Parameters are (intercept, slopes…), or the slopes alone if `intercept` holds it at a value.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        loss: str | float = "mle",
        link: str = "logit",
        l2: float = 0.0,
        weights: ArrayLike | None = None,
        intercept: float | None = None,
    ) -> None:
        features = as_features(X)
        rows = features.shape[1]
        self._choose(loss, link)
        self.place(Sample(with_ones(features), _signs(y, rows), as_weights(weights, rows)), as_penalty(l2))
        if intercept is not None:
            self._hold(as_parameters([intercept], 1, "intercept").item())

    @classmethod
    def in_basis(
        cls, basis: Basis, codes: Array, weights: Array | None, loss: str | float, link: str, l2: float
    ) -> "Objective":
        """For input that is checked already. `codes` is 0 or 1, and may have one row for each run."""
        objective = cls.__new__(cls)
        objective._choose(loss, link)
        objective.place(Sample(basis.design, 2.0 * codes - 1, weights), l2, basis=basis)
        return objective

    def _choose(self, loss: str | float, link: str) -> None:
        self.loss, self.link = loss, link
        self.point_loss, self._link = loss_named(loss), link_named(link)

    def _hold(self, intercept: float) -> None:
        self.intercept, self.size, self.scale = intercept, self.size - 1, self.scale[1:]
        self.sample = Sample(self.sample.design[1:], self.sample.labels, self.sample.weights)
        self.penalty = None if self.penalty is None else self.penalty[1:, 1:]

    def outcome(self, beta: Array, block: Sample | None = None, signs: Array | None = None) -> Outcome:
        """How each point fares under (..., k) parameters."""
        block = block or self.sample
        signs = block.labels if signs is None else signs
        if signs.ndim == 1 and (beta.size > self.size**2 or block is self.sample):  # the copy pays off
            wrongness = beta @ block.opposed
        else:
            wrongness = beta @ block.design * -signs
        if self.intercept:
            wrongness -= self.intercept * signs
        return self._link(wrongness, signs)

    def _sums(self, block: Sample, labels: Array, beta: Array, parts: tuple[Part, ...]) -> list[Array]:
        points, loss = self.outcome(beta, block, labels), self.point_loss
        sums = []
        for part in parts:
            match part:
                case "value":
                    sums.append(block.total(loss.value(points)))
                case "gradient":
                    sums.append(-block.along(labels * loss.slope(points)))
                case "hessian":
                    sums.append(block.outer(loss.curvature(points)))
                case "information":
                    sums.append(block.outer(loss.information(points)))
                case "gradient_covariance":
                    sums.append(block.outer(loss.slope_variance(points)))
        return sums

    @property
    def peak_curvature(self) -> float:
        return peak_curvature(self.loss, self.link)

    @property
    def codes(self) -> Array:
        return (self.sample.labels > 0).astype(int)


def _signs(y: ArrayLike, rows: int) -> Array:
    classes, codes = as_classes(y, rows)
    if len(classes) == 2:
        return 2.0 * codes - 1
    if len(classes) > 2:
        raise ValueError(f"y has {len(classes)} classes, but Objective takes two. Use Softmax.")
    if classes[0] in (-1, 0, 1):  # the loss of one class is well defined, if we can tell which it is
        return np.full(rows, 1.0 if classes[0] == 1 else -1.0)
    raise ValueError(f"y has only one class, {str(classes[0])!r}. Call it 0 or 1.")
