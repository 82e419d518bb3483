"""The loss of a model with any number of classes. The first class is the reference, with score 0."""

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.basis import Basis
from logreg.model.losses import peak_curvature, shares_of
from logreg.model.sample import Sample, with_ones
from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array, as_classes, as_features, as_penalty, as_weights, require_two_classes


class Softmax(SummedLoss):
    """Σ −log p(true class) for "mle", and Σ ¼‖indicators − p‖² for "ols".

    The quarter makes two classes equal `Objective`. Parameters are the (K − 1, k) coefficients, flattened.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        loss: str | float = "mle",
        l2: float = 0.0,
        weights: ArrayLike | None = None,
    ) -> None:
        features = as_features(X)
        classes, codes = as_classes(y, features.shape[1])
        require_two_classes(classes)
        self._choose(loss, len(classes))
        sample = Sample(with_ones(features), codes, as_weights(weights, len(codes)))
        self.place(sample, as_penalty(l2), len(classes) - 1)

    @classmethod
    def in_basis(
        cls, basis: Basis, codes: Array, weights: Array | None, loss: str | float, classes: int, l2: float
    ) -> "Softmax":
        softmax = cls.__new__(cls)
        softmax._choose(loss, classes)
        softmax.place(Sample(basis.design, codes, weights), l2, classes - 1, basis)
        return softmax

    def _choose(self, loss: str | float, classes: int) -> None:
        self.loss, self.classes, self._shares = loss, classes, shares_of(loss)
        if unknown := self._shares.keys() - _LOSSES.keys():
            raise ValueError(f"The loss {unknown.pop()!r} has no form for several classes.")

    def _sums(self, block: Sample, labels: Array, beta: Array, parts: tuple[Part, ...]) -> list[Array]:
        free, width = self.classes - 1, len(block.design)
        points = _Points(beta.reshape(-1, free, width) @ block.design, labels)
        sums = []
        for part in parts:
            terms = self._terms(points, part)
            if part == "value":
                sums.append(block.total(terms))
            elif part == "gradient":
                sums.append(block.along(terms[:, 1:]).reshape(-1, self.size))
            else:
                blocks = block.outer(terms.reshape(-1, block.rows)).reshape(-1, free, free, width, width)
                sums.append(blocks.swapaxes(2, 3).reshape(-1, self.size, self.size))
        return sums

    def _terms(self, points: "_Points", part: Part) -> Array:
        if part == "gradient_covariance":
            # The slope is A·(p − indicators), and the indicators have the covariance J.
            mle, ols = (self._shares.get(name, 0) for name in ("mle", "ols"))
            jacobian = points.jacobian(0)
            gain = mle * np.eye(self.classes)[1:, :, None] + ols / 2 * jacobian[:, 1:]
            return np.einsum("bicn,bcdn,bjdn->bijn", gain, jacobian, gain, optimize=True)
        first, *others = (share * _LOSSES[name](points, part) for name, share in self._shares.items())
        return sum(others, first)

    @property
    def peak_curvature(self) -> float:
        if self.classes == 2:
            return peak_curvature(self.loss, "logit")
        return sum(share * _PEAK_CURVATURE[name] for name, share in self._shares.items())

    @property
    def codes(self) -> Array:
        return self.sample.labels


def probabilities(scores: Array) -> Array:
    """From (..., K − 1, n) scores against the first class to (..., K, n) probabilities."""
    return _normalise(scores)[0]


def _normalise(scores: Array) -> tuple[Array, Array]:
    """The probabilities, and the scores less their largest, which is what keeps exp in range."""
    shifted = np.concatenate([np.zeros_like(scores[..., :1, :]), scores], axis=-2)
    shifted -= shifted.max(axis=-2, keepdims=True)
    odds = np.exp(shifted)
    return odds / odds.sum(axis=-2, keepdims=True), shifted


class _Points:
    """How each point fares. Arrays are (batch, K, n)."""

    def __init__(self, scores: Array, labels: Array) -> None:
        self.p, self.shifted = _normalise(scores)
        classes = self.p.shape[1]
        self.true = (labels == np.arange(classes)[:, None]).astype(float)
        self.rest = (1 - np.eye(classes)) @ self.p  # 1 − p as a sum, which stays right when p nears 1
        self.error = self.p * (1 - self.true) - self.rest * self.true

    def jacobian(self, first: int) -> Array:
        """J = ∂p/∂scores = diag(p) − pp′, for the classes from `first` on."""
        p = self.p[:, first:]
        jacobian = -p[:, :, None] * p[:, None]
        diagonal = np.arange(p.shape[1])
        jacobian[:, diagonal, diagonal] = p * self.rest[:, first:]
        return jacobian


def _likelihood(points: _Points, part: Part) -> Array:
    if part == "value":
        return -(points.shifted * points.true).sum(axis=1) - np.log1p(-points.rest.min(axis=1))
    return points.error if part == "gradient" else points.jacobian(1)


def _squared_error(points: _Points, part: Part) -> Array:
    if part == "value":
        return 0.25 * (points.error**2).sum(axis=1)
    jacobian = points.jacobian(0)
    slope = 0.5 * np.einsum("bijn,bjn->bin", jacobian, points.error)
    if part == "gradient":
        return slope
    information = 0.5 * np.einsum("bicn,bjcn->bijn", jacobian[:, 1:], jacobian[:, 1:])
    if part == "information":
        return information
    # The errors times the curvature of p itself: this is the term that can be negative.
    cross = points.p[:, 1:, None] * slope[:, None, 1:]
    own = slope[:, 1:, None] * np.eye(slope.shape[1] - 1)[..., None]
    return information + own - cross - cross.swapaxes(1, 2)


_LOSSES = {"mle": _likelihood, "ols": _squared_error}
# Two free classes can trade off against each other, which doubles the binary peaks.
_PEAK_CURVATURE = {"mle": 0.5, "ols": 0.1541}
