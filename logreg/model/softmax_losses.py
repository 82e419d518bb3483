"""One point's loss through softmax, and its derivatives in the scores of all classes but the first."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg.model.losses import LIKELIHOOD, SQUARES, AnyLoss, PureLoss, mix, shares_of
from logreg.model.summed_loss import Part
from logreg.numerics.checks import Array


def probabilities(scores: Array) -> Array:
    """From (..., K, n) scores to their softmax, e^score / Σ e^score."""
    odds = np.exp(scores - scores.max(axis=-2, keepdims=True))
    return odds / odds.sum(axis=-2, keepdims=True)


def with_reference(scores: Array) -> Array:
    """From (..., K − 1, n) scores against the first class to (..., K, n), by giving it the score 0."""
    return np.concatenate([np.zeros_like(scores[..., :1, :]), scores], axis=-2)


class SoftmaxOutcome:
    """How each point fares under (batch, K, n) scores. Every attribute has that shape."""

    def __init__(self, scores: Array, codes: Array) -> None:
        classes = scores.shape[1]
        self.shifted = scores - scores.max(axis=1, keepdims=True)  # which keeps exp in range
        odds = np.exp(self.shifted)
        self.p = odds / odds.sum(axis=1, keepdims=True)
        self.rest = (1 - np.eye(classes)) @ self.p  # 1 − p as a sum, which stays right when p nears 1
        self.true = (codes == np.arange(classes)[:, None]).astype(float)  # the indicators
        self.error = self.p * (1 - self.true) - self.rest * self.true  # p − indicators

    def jacobian(self, first: int = 0) -> Array:
        """J = ∂p/∂scores = diag(p) − pp′, as (batch, K, K, n), or only for the classes from `first` on."""
        p = self.p[:, first:]
        jacobian = -p[:, :, None] * p[:, None]
        diagonal = np.arange(p.shape[1])
        jacobian[:, diagonal, diagonal] = p * self.rest[:, first:]
        return jacobian


@dataclass(frozen=True)
class SoftmaxLoss:
    terms: Callable[[SoftmaxOutcome, Part], Array]
    gain: Callable[[SoftmaxOutcome], Array]  # the (K − 1, K) matrix A for which the slope is A·error
    peak_curvature: float  # two classes can trade off against each other, which doubles the binary peak


def point_terms(loss: AnyLoss, points: SoftmaxOutcome, part: Part) -> Array:
    """Each point's value (batch, n), gradient (batch, K − 1, n), or matrix (batch, K − 1, K − 1, n)."""
    if part != "gradient_covariance":
        return mix(shares_of(loss), lambda name: SOFTMAX_LOSSES[name].terms(points, part))
    gain = mix(shares_of(loss), lambda name: SOFTMAX_LOSSES[name].gain(points))
    # A·J·A′, as J is also the covariance of the indicators.
    return np.einsum("bicn,bcdn,bjdn->bijn", gain, points.jacobian(), gain, optimize=True)


def require_softmax_form(loss: AnyLoss) -> None:
    if unknown := shares_of(loss).keys() - SOFTMAX_LOSSES.keys():
        raise ValueError(
            f"The loss {unknown.pop()!r} is for two classes only. Softmax takes 'mle', 'ols' or their blend."
        )


def _log_loss(points: SoftmaxOutcome, part: Part) -> Array:
    """−log p(true class) has the gradient p − indicators, and the Hessian J whatever the label."""
    if part == "value":  # the most likely class has the shifted score 0, and the probability 1 − min(rest)
        return -(points.shifted * points.true).sum(axis=1) - np.log1p(-points.rest.min(axis=1))
    return points.error[:, 1:] if part == "gradient" else points.jacobian(1)


def _log_loss_gain(points: SoftmaxOutcome) -> Array:
    batch, classes, rows = points.p.shape
    return np.broadcast_to(np.eye(classes)[1:, :, None], (batch, classes - 1, classes, rows))


def _squared_error(points: SoftmaxOutcome, part: Part) -> Array:
    """¼‖error‖² has the gradient ½·J·error, and the expected Hessian ½·J·J."""
    if part == "value":
        return 0.25 * (points.error**2).sum(axis=1)
    jacobian = points.jacobian()[:, 1:]
    slope = 0.5 * np.einsum("bijn,bjn->bin", jacobian, points.error)
    if part == "gradient":
        return slope
    information = 0.5 * np.einsum("bicn,bjcn->bijn", jacobian, jacobian)
    if part == "information":
        return information
    # The errors times the curvature of p itself: this is the term that can be negative.
    cross = points.p[:, 1:, None] * slope[:, None]
    own = slope[:, :, None] * np.eye(slope.shape[1])[..., None]
    return information + own - cross - cross.swapaxes(1, 2)


SOFTMAX_LOSSES: dict[PureLoss, SoftmaxLoss] = {
    LIKELIHOOD: SoftmaxLoss(_log_loss, _log_loss_gain, 0.5),
    SQUARES: SoftmaxLoss(_squared_error, lambda points: points.jacobian()[:, 1:] / 2, 0.1541),
}
