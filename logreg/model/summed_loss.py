"""What an optimiser needs from a loss: the part that the binary and the softmax model share."""

from abc import ABC, abstractmethod
from copy import copy
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.basis import Basis
from logreg.model.losses import curvature_is_bounded, loss_named
from logreg.model.sample import Sample, sum_in_tiles
from logreg.numerics.checks import Array, as_parameters

# "information" is the expected Hessian. It and "gradient_covariance" assume that the model is true.
Part = Literal["value", "gradient", "hessian", "information", "gradient_covariance"]


class SummedLoss(ABC):
    """A loss summed over points, as a function of `size` parameters."""

    loss: str | float
    link = "logit"
    classes = 2
    intercept: float | None = None  # the value at which it is held, if it is not learned
    sample: Sample
    size: int
    penalty: Array | None  # adds ½·β′·penalty·β
    scale: Array  # for each parameter, how far a unit change moves a typical score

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
        """Several parts at once for unchecked (batch, k) parameters. `runs` picks each one's labels."""

        def tile(block: Sample, some: slice) -> list[Array]:
            labels = block.labels[runs[some]] if runs is not None and block.labels.ndim > 1 else block.labels
            return self._sums(block, labels, beta[some], parts)

        sums = sum_in_tiles(self.sample, len(beta), tile, self.size // len(self.sample.design))
        if self.penalty is None:
            return sums
        return [total + ridge(self.penalty, beta, part) for total, part in zip(sums, parts, strict=True)]

    def on(self, sample: Sample) -> Self:
        """The same loss on other points."""
        other = copy(self)
        other.sample = sample
        return other

    def place(self, sample: Sample, l2: float, scores: int = 1, basis: Basis | None = None) -> None:
        """Set the points of a model with `scores` linear scores, in the user's units or in a basis."""
        rows = len(sample.design)
        if basis is None:
            scale = np.sqrt(sample.total(sample.design**2) / sample.mass)
            penalty = l2 * np.diag(np.arange(rows) > 0) if l2 else None
        else:
            scale, penalty = np.ones(rows), basis.penalty(l2)
        self.sample, self.size = sample, rows * scores
        self.scale = np.concatenate([np.where(scale > 0, scale, 1)] * scores)
        self.penalty = None if penalty is None else np.kron(np.eye(scores), penalty)

    @cached_property
    def fair_step(self) -> float:
        """1 / (largest curvature × largest eigenvalue of X′X): a gradient step that cannot overshoot."""
        gram = self.sample.outer(np.ones((1, self.sample.rows)))[0]
        stiffness = 0 if self.penalty is None else np.linalg.eigvalsh(self.penalty)[-1]
        return float(1 / max(self.peak_curvature * np.linalg.eigvalsh(gram)[-1] + stiffness, 1e-300))

    @property
    @abstractmethod
    def peak_curvature(self) -> float:
        """The most that one point can bend the loss."""

    @property
    @abstractmethod
    def codes(self) -> Array:
        """The class of each point, counted from 0."""

    @cached_property
    def curvature_is_bounded(self) -> bool:
        return curvature_is_bounded(self.loss, self.link)

    @property
    def is_bounded(self) -> bool:
        """Only a bounded loss can fall for ever on data that are not separated."""
        return self.penalty is None and loss_named(self.loss).bounded

    @cached_property
    def value_at_zero(self) -> float:
        return float(self.measure(np.zeros((1, self.size)), ("value",), np.zeros(1, int))[0][0])

    @abstractmethod
    def _sums(self, block: Sample, labels: Array, beta: Array, parts: tuple[Part, ...]) -> list[Array]:
        """The parts, summed over one block of points."""


def ridge(penalty: Array, beta: Array, part: Part) -> Array | float:
    match part:
        case "value":
            return 0.5 * (beta @ penalty * beta).sum(axis=1)
        case "gradient":
            return beta @ penalty
        case "gradient_covariance":
            return 0.0
    return penalty
