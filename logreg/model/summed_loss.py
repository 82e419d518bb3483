"""What an optimiser needs from a loss: the part that the binary and the softmax model share."""

from abc import ABC, abstractmethod
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.loss_properties import Tail, curvature_is_bounded, is_bounded, tail_of
from logreg.model.losses import LIKELIHOOD, AnyLoss
from logreg.model.sample import TILE, Sample, sum_in_tiles
from logreg.numerics.checks import Array, as_parameters

# For a proper loss, "information" is the Hessian and "gradient_covariance" is the gradient's covariance, both
# as expected if the model is true. Any other loss has no such model: there they are the Hessian with each
# point's curvature counted as upward, and the sum of each point's gradient times itself.
Part = Literal["value", "gradient", "hessian", "information", "gradient_covariance"]


@dataclass(eq=False, repr=False)
class SummedLoss(ABC):
    """Σ weight·loss(point) + ½·β′·penalty·β, as a function of k parameters β."""

    sample: Sample
    loss: AnyLoss
    scale: Array  # (k,): how far a unit change of each parameter moves a typical score
    penalty: Array | None = None  # (k, k)
    link: str = "logit"
    classes: int = 2
    intercept: float | None = None  # the value at which it is held, if it is not learned

    @property
    def size(self) -> int:
        return len(self.scale)

    def value(self, beta: ArrayLike) -> Array:
        """From (..., k) to (...)."""
        return self.part("value", beta)

    def gradient(self, beta: ArrayLike) -> Array:
        """From (..., k) to (..., k)."""
        return self.part("gradient", beta)

    def hessian(self, beta: ArrayLike) -> Array:
        """The true Hessian, negative curvature included, from (..., k) to (..., k, k)."""
        return self.part("hessian", beta)

    def part(self, part: Part, beta: ArrayLike) -> Array:
        betas = as_parameters(beta, self.size)
        with np.errstate(over="ignore", under="ignore"):
            (result,) = self.measure(betas.reshape(-1, self.size), (part,))
        return result.reshape(betas.shape[:-1] + result.shape[1:])[()]

    def measure(self, beta: Array, parts: tuple[Part, ...], runs: Array | None = None) -> list[Array]:
        """Several parts for unchecked (batch, k) parameters. Ascending `runs` pick their labels."""
        sums = self._sum_over_points(beta, parts, runs)
        if self.penalty is None:
            return sums
        return [total + ridge(self.penalty, beta, part) for total, part in zip(sums, parts, strict=True)]

    def on(self, sample: Sample) -> Self:
        """The same loss on other points, which stand for these."""
        other = copy(self)
        other.sample = sample
        return other

    def log_loss_alone(self) -> "SummedLoss":
        """Minus the log-likelihood of the same model, without any penalty."""
        return replace(self, loss=LIKELIHOOD, penalty=None)

    @cached_property
    def fair_step(self) -> float:
        """1 / (largest curvature × largest eigenvalue of X′X): a gradient step that cannot overshoot."""
        gram = self.sample.outer(np.ones((1, self.sample.rows)))[0]
        stiffness = 0 if self.penalty is None else np.linalg.eigvalsh(self.penalty)[-1]
        return float(1 / max(self.peak_curvature * np.linalg.eigvalsh(gram)[-1] + stiffness, 1e-300))

    def largest_move(self, step: Array) -> Array:
        """For (batch, k) steps, a bound on how far each moves any point's scores."""
        if len(step) == 1:  # the exact move is as quick, and in many columns far smaller
            moves = np.abs(step.reshape(self.classes - 1, -1).dot(self.sample.design))
            return moves.max(axis=1) if self.classes == 2 else moves.max(axis=1).sum(keepdims=True)
        return np.abs(step) @ np.tile(self.sample.extent, self.classes - 1)

    @property
    def curvature_is_bounded(self) -> bool:
        return curvature_is_bounded(self.loss, self.link)

    @property
    def is_bounded(self) -> bool:
        """Only a bounded loss can fall for ever on data that are not separated."""
        return self.penalty is None and is_bounded(self.loss, self.link)

    @property
    def tail(self) -> Tail:
        return tail_of(self.loss, self.link)

    @property
    @abstractmethod
    def peak_curvature(self) -> float:
        """The most that one point can bend the loss."""

    @property
    @abstractmethod
    def codes(self) -> Array:
        """The class of each point, counted from 0."""

    def _sum_over_points(self, beta: Array, parts: tuple[Part, ...], runs: Array | None) -> list[Array]:
        if len(beta) == 1 and self.sample.labels.ndim == 1 and self.sample.design.size * self.classes <= TILE:
            return self._sum_over_block(self.sample, self.sample.labels, beta, parts)  # a fifth quicker

        def tile(block: Sample, some: slice) -> list[Array]:
            labels = block.labels
            if labels.ndim > 1:  # when all runs are there, a slice saves copying their labels
                labels = labels[some if runs is None or len(runs) == len(labels) else runs[some]]
            return self._sum_over_block(block, labels, beta[some], parts)

        return sum_in_tiles(self.sample, len(beta), tile, self.classes - 1)

    @abstractmethod
    def _sum_over_block(
        self, block: Sample, labels: Array, beta: Array, parts: tuple[Part, ...]
    ) -> list[Array]:
        """The parts, summed over one block of points."""


def ridge(penalty: Array, beta: Array, part: Part) -> Array | float:
    """That part of ½·β′·penalty·β, for (batch, k) parameters."""
    match part:
        case "value":
            return 0.5 * (beta @ penalty * beta).sum(axis=1)
        case "gradient":
            return beta @ penalty
        case "gradient_covariance":
            return 0.0
    return penalty
