"""A neural network with one hidden layer, under any loss of the logistic model.

Its score is z = c + Σ vⱼ·tanh(wⱼ·x): a logistic regression whose features are learned too. The parameters
are each unit's w, bias first, then all the v, and last c.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logreg.model.objective import BinaryLoss
from logreg.model.sample import Sample, with_ones
from logreg.model.summed_loss import Part
from logreg.numerics.checks import Array


class Layers(NamedTuple):
    """The parameters of a batch of networks."""

    hidden: Array  # (batch, units, inputs), where the first input is always 1
    output: Array  # (batch, units)
    bias: Array  # (batch, 1)

    @property
    def flat(self) -> Array:
        return np.hstack([self.hidden.reshape(len(self.bias), -1), self.output, self.bias])

    def activations(self, design: Array) -> Array:
        """From an (inputs, n) design to (batch, units, n)."""
        weighted = self.hidden.reshape(-1, len(design)) @ design
        return np.tanh(weighted, out=weighted).reshape(*self.output.shape, -1)

    def combine(self, activations: Array) -> Array:
        return (self.output[:, None] @ activations)[:, 0] + self.bias

    def scores(self, design: Array) -> Array:
        """(batch, n)."""
        return self.combine(self.activations(design))


def layers_of(beta: Array, inputs: int = 3) -> Layers:
    units = (beta.shape[1] - 1) // (inputs + 1)
    hidden = beta[:, : units * inputs].reshape(len(beta), units, inputs)
    return Layers(hidden, beta[:, units * inputs : -1], beta[:, -1:])


@dataclass(eq=False, repr=False)
class NetworkLoss(BinaryLoss):
    """It has a value and a gradient, which is all that the first-order methods ask for."""

    def _sum_over_block(
        self, block: Sample, labels: Array, beta: Array, parts: tuple[Part, ...]
    ) -> list[Array]:
        layers = layers_of(beta, len(block.design))
        activations = layers.activations(block.design)
        points = self._link(-labels * layers.combine(activations), labels)
        sums = []
        for part in parts:
            match part:
                case "value":
                    sums.append(block.total(self.point_loss.value(points)))
                case "gradient":
                    slope = block.weigh(-labels * self.point_loss.slope(points))
                    sums.append(_backpropagate(layers, block.design, activations, slope))
                case _:
                    raise ValueError(f"A network's loss has no {part}.")
        return sums


def network_loss(X: Array, y: Array, loss: str, units: int) -> NetworkLoss:
    """For (n, p) features and labels of 0 or 1."""
    design = with_ones(X.T)
    return NetworkLoss(Sample(design, 2.0 * y - 1), loss, np.ones(units * (len(design) + 1) + 1))


def _backpropagate(layers: Layers, design: Array, activations: Array, slope: Array) -> Array:
    """The chain rule, from each point's (batch, n) slope in z. Every term has that slope as a factor."""
    through_tanh = 1 - activations * activations
    hidden = layers.output[..., None] * (through_tanh @ (slope[..., None] * design.T))
    return Layers(hidden, (activations @ slope[..., None])[..., 0], slope.sum(axis=1, keepdims=True)).flat
