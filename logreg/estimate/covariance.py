"""How much an estimate would vary from sample to sample."""

import numpy as np

from logreg.model.loss_properties import is_proper
from logreg.model.losses import is_likelihood
from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array


def value_and_covariance(objective: SummedLoss, beta: Array, to_user: Array) -> tuple[Array, Array]:
    """At (batch, k) minima, the loss and the covariance of `to_user @ beta`."""
    value, *matrices = objective.measure(beta, ("value", *covariance_parts(objective)))
    return value, covariance_from(to_user, *matrices)


def covariance_parts(objective: SummedLoss) -> tuple[Part, ...]:
    """A proper loss estimates the true probabilities, so these can give its variances. No other loss does."""
    if is_likelihood(objective.loss):
        return ("information",)
    return "information" if is_proper(objective.loss, objective.link) else "hessian", "gradient_covariance"


def covariance_from(to_user: Array, curvature: Array, gradient_covariance: Array | None = None) -> Array:
    """The inverse information H⁻¹ for a likelihood, and the sandwich H⁻¹·B·H⁻¹ for any other loss."""
    inverse = np.linalg.inv(curvature)
    covariance = inverse if gradient_covariance is None else inverse @ gradient_covariance @ inverse
    return to_user @ covariance @ to_user.T
