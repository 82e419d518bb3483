"""A softmax loss in other parameters θ, whose coefficients are β = axes·θ.

`fit` needs this twice. Under quasi-separation the axes span only the directions in which a limit exists. And
a far point between two classes makes the loss far stiffer in their contrast than in any other direction,
which no change of the features' units can mend.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from logreg.model.sample import Sample
from logreg.model.softmax import MulticlassLoss, rivals_of
from logreg.model.softmax_losses import SoftmaxOutcome, point_terms, with_reference
from logreg.model.summed_loss import Part
from logreg.numerics.checks import Array

_FAR = 1e3  # in units of the design, in which a typical point has the size 1
_MAX_ENTRIES = 20_000_000  # of the far points' own designs


@dataclass(eq=False, repr=False)
class Reparametrised(MulticlassLoss):
    """`scale` and `penalty` are those of θ."""

    axes: Array = field(kw_only=True)  # ((K − 1)·k, size)

    def largest_move(self, step: Array) -> Array:
        return super().largest_move(step @ self.axes.T)

    def _sum_over_points(self, beta: Array, parts: tuple[Part, ...], runs: Array | None) -> list[Array]:
        near, axes = self._near, self.axes
        sums = near.measure(beta @ axes.T, parts)
        in_theta = [axes.T @ s @ axes if s.ndim == 3 else s @ axes if s.ndim == 2 else s for s in sums]
        return [total + far for total, far in zip(in_theta, self._sum_over_far(beta, parts), strict=True)]

    def _sum_over_far(self, theta: Array, parts: tuple[Part, ...]) -> list[Array]:
        """In a sum over β these points would round all others away, so each is taken to θ before summing."""
        far, slopes, offsets = self._far
        scores = with_reference(np.einsum("bs,rns->brn", theta, slopes) + offsets)
        points = SoftmaxOutcome(scores, np.zeros(far.rows, int))
        sums = []
        for part in parts:
            terms = far.weigh(point_terms(self.loss, points, part))
            if part == "value":
                sums.append(terms.sum(axis=1))
            elif part == "gradient":
                sums.append(np.einsum("brn,rns->bs", terms, slopes))
            else:
                halfway = np.einsum("brqn,qns->brns", terms, slopes).reshape(len(theta), -1, self.size)
                sums.append(slopes.reshape(-1, self.size).T @ halfway)
        return sums

    @cached_property
    def _is_far(self) -> Array:
        distance = np.abs(self.sample.design).max(axis=0)
        farthest = np.argsort(-distance)[: _MAX_ENTRIES // (self.classes * self.size)]
        is_far = np.zeros(self.sample.rows, bool)
        is_far[farthest] = distance[farthest] > _FAR
        return is_far

    @cached_property
    def _near(self) -> MulticlassLoss:
        return MulticlassLoss(
            self.sample.take(~self._is_far), self.loss, np.ones(len(self.axes)), classes=self.classes
        )

    @cached_property
    def _far(self) -> tuple[Sample, Array, Array | float]:
        """The far points, with (K − 1, n, size) slopes and offsets of their rivals' lead in score."""
        far = self.sample.take(self._is_far)
        rivals, each = rivals_of(far.labels, self.classes), np.arange(far.rows)
        of_class = self.axes.reshape(self.classes - 1, len(far.design), self.size)
        slopes = np.concatenate([np.zeros((1, far.rows, self.size)), far.design.T @ of_class])
        offsets = 0.0 if far.offsets is None else far.offsets[rivals, each]
        return far, slopes[rivals, each] - slopes[far.labels, each], offsets
