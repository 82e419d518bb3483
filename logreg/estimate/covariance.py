"""How much an estimate would vary from sample to sample."""

import numpy as np

from logreg.model.summed_loss import Part, SummedLoss
from logreg.numerics.checks import Array


def value_and_covariance(
    objective: SummedLoss, beta: Array, to_user: Array, likelihood: bool, runs: Array | None = None
) -> tuple[Array, Array]:
    """At (batch, k) minima: the inverse information for a likelihood, and the sandwich for other losses."""
    parts: tuple[Part, ...] = (
        ("value", "information") if likelihood else ("value", "information", "gradient_covariance")
    )
    value, information, *noise = objective.measure(beta, parts, runs)
    inverse = np.linalg.inv(information)
    if objective.size > len(to_user):
        to_user = np.kron(np.eye(objective.size // len(to_user)), to_user)
    return value, to_user @ (inverse @ noise[0] @ inverse if noise else inverse) @ to_user.T
