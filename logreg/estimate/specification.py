"""What `fit` is asked to fit: its arguments, checked."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.firth import firth_applies
from logreg.estimate.solver import require_solvable
from logreg.model.basis import Basis
from logreg.model.links import link_named
from logreg.model.losses import LIKELIHOOD, AnyLoss, loss_named
from logreg.model.objective import BinaryLoss
from logreg.model.sample import Sample
from logreg.model.softmax import MulticlassLoss, class_penalty
from logreg.model.softmax_losses import require_softmax_form
from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import Array, as_numbers, as_parameters
from logreg.numerics.observations import Observations, read_observations, require_two_classes


@dataclass(frozen=True, eq=False)
class Specification:
    data: Observations
    names: tuple[str, ...]  # of the k coefficients
    named: bool  # the names came with the data
    loss: AnyLoss
    link: str
    l2: float
    firth: bool
    start: Array | None = None  # (K − 1, k)

    def __post_init__(self) -> None:
        link_named(self.link)
        require_solvable(self.loss)
        require_two_classes(self.data.classes)
        if self.classes > 2 and self.link != "logit":
            raise ValueError(f"y has {self.classes} classes, but the {self.link} link takes two.")
        if self.classes > 2:
            require_softmax_form(self.loss)
        if self.firth and not firth_applies(self.loss, self.link, self.classes):
            raise ValueError('firth needs loss="mle", link="logit" and two classes.')

    @property
    def classes(self) -> int:
        return len(self.data.classes)

    @property
    def shape(self) -> tuple[int, int]:
        """Of the coefficients."""
        return self.classes - 1, len(self.names)

    @property
    def title(self) -> str:
        firth = " with Firth's correction" if self.firth else ""
        return loss_named(self.loss).title + firth + (f", ridge {self.l2:g}" if self.l2 else "")

    def starting_at(self, start: ArrayLike) -> "Specification":
        flat = as_parameters(as_numbers(start, "start").ravel(), self.shape[0] * self.shape[1], "start")
        return replace(self, start=flat.reshape(self.shape))

    def likelihood(self, basis: Basis) -> SummedLoss:
        """The log loss with the ridge, in that basis. Every fit begins by minimising it."""
        data, scale = self.data, np.ones(self.shape[0] * self.shape[1])
        penalty = class_penalty(basis.penalty(self.l2), self.classes) if self.l2 else None
        if self.classes > 2:
            sample = Sample(basis.design, data.codes, data.weights)
            return MulticlassLoss(sample, LIKELIHOOD, scale, penalty, classes=self.classes)
        sample = Sample(basis.design, 2.0 * data.codes - 1, data.weights)
        return BinaryLoss(sample, LIKELIHOOD, scale, penalty, self.link)


def column_names(X: ArrayLike, count: int) -> list[str]:
    """Those of a data frame or a series, or else x1, x2 and so on."""
    if hasattr(X, "columns"):
        return [str(name) for name in X.columns]
    name = getattr(X, "name", None)
    return [str(name)] if count == 1 and name not in (None, "") else [f"x{i + 1}" for i in range(count)]


def counted_observations(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None) -> Observations:
    """Without the rows that have no weight, and the classes that only they have."""
    data = read_observations(X, y, weights)
    if data.weights is None or data.weights.all():
        return data
    data = data.take(data.weights > 0)
    present, codes = np.unique(data.codes, return_inverse=True)
    return replace(data, classes=data.classes[present], codes=codes)
