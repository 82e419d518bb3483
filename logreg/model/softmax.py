"""The loss of a model with any number of classes. The first class is the reference, with score 0."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.model.loss_properties import peak_curvature
from logreg.model.losses import AnyLoss, mix, shares_of
from logreg.model.sample import Sample, with_ones
from logreg.model.softmax_losses import (
    SOFTMAX_LOSSES,
    SoftmaxOutcome,
    point_terms,
    require_softmax_form,
    with_reference,
)
from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array, as_penalty
from logreg.numerics.observations import read_observations, require_two_classes


@dataclass(eq=False, repr=False)
class MulticlassLoss(SummedLoss):
    """For points that are checked already, with labels from 0 to K − 1.

    Parameters are the (K − 1, k) coefficients, flattened. If a point's loss has the gradient g and the
    Hessian H in its scores, then the sums are Σ g ⊗ x and Σ H ⊗ xx′.
    """

    def __post_init__(self) -> None:
        require_softmax_form(self.loss)

    @property
    def peak_curvature(self) -> float:
        if self.classes == 2:
            return peak_curvature(self.loss, "logit")
        return mix(shares_of(self.loss), lambda name: SOFTMAX_LOSSES[name].peak_curvature)

    @property
    def codes(self) -> Array:
        return self.sample.labels

    def _sum_over_block(
        self, block: Sample, labels: Array, beta: Array, parts: tuple[Part, ...]
    ) -> list[Array]:
        free, width = self.classes - 1, len(block.design)
        scores = with_reference(beta.reshape(-1, free, width) @ block.design)
        points = SoftmaxOutcome(scores if block.offsets is None else scores + block.offsets, labels)
        sums = []
        for part in parts:
            terms = point_terms(self.loss, points, part)
            if part == "value":
                sums.append(block.total(terms))
            elif part == "gradient":
                sums.append(block.along(terms).reshape(-1, free * width))
            else:
                blocks = block.outer(terms.reshape(-1, block.rows)).reshape(-1, free, free, width, width)
                sums.append(blocks.swapaxes(2, 3).reshape(-1, free * width, free * width))
        return sums


class Softmax(MulticlassLoss):
    """Σ −log p(true class) for "mle", and Σ ¼‖indicators − p‖² for "ols", plus the ridge of `class_penalty`.

    The quarter makes two classes equal `Objective`. Parameters are the (K − 1, k) coefficients, flattened.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        loss: AnyLoss = "mle",
        l2: float = 0.0,
        weights: ArrayLike | None = None,
    ) -> None:
        seen, l2 = read_observations(X, y, weights), as_penalty(l2)
        require_two_classes(seen.classes)
        sample, classes = Sample(with_ones(seen.features), seen.codes, seen.weights), len(seen.classes)
        penalty = class_penalty(np.diag([0] + [l2] * len(seen.features)), classes) if l2 else None
        super().__init__(sample, loss, np.tile(sample.scale, classes - 1), penalty, classes=classes)


def class_penalty(penalty: Array, classes: int) -> Array:
    """From the (k, k) ridge of one class's coefficients to that of all, treating every class alike.

    Each of the K classes is penalised for its distance from their mean, Σ‖β − mean‖², so it does not matter
    which is the reference. Two classes have one set of slopes, and the binary model's ridge.
    """
    return penalty if classes == 2 else np.kron(np.eye(classes - 1) - 1 / classes, penalty)


def rivals_of(codes: Array, classes: int) -> Array:
    """For (n,) true classes, the (K − 1, n) others, counting on from the true one."""
    return (codes + np.arange(1, classes)[:, None]) % classes
