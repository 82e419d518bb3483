"""How much an estimate would vary from sample to sample, if the model is true."""

import numpy as np

from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array


def value_and_covariance(
    objective: SummedLoss, beta: Array, to_user: Array, likelihood: bool
) -> tuple[Array, Array]:
    """At (batch, k) minima, the loss and the covariance of `to_user @ beta`."""
    value, *matrices = objective.measure(beta, ("value", *covariance_parts(likelihood)))
    return value, covariance_from(to_user, *matrices)


def covariance_parts(likelihood: bool) -> tuple[Part, ...]:
    return ("information",) if likelihood else ("information", "gradient_covariance")


def covariance_from(to_user: Array, information: Array, gradient_covariance: Array | None = None) -> Array:
    """The inverse information I⁻¹ for a likelihood, and the sandwich I⁻¹·B·I⁻¹ for any other loss."""
    inverse = np.linalg.inv(information)
    covariance = inverse if gradient_covariance is None else inverse @ gradient_covariance @ inverse
    return to_user @ covariance @ to_user.T
