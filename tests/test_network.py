"""The network's loss against its formula, and its gradient against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, log_expit

from logreg.model.losses import LOSSES
from logreg.model.network import network_loss
from tests.support import finite_difference, random_problem

FORMULAS = {"mle": lambda margin: -log_expit(margin), "ols": lambda margin: expit(-margin) ** 2 / 2}


def margins(beta, X, y):
    """Of one network, unit by unit."""
    units = len(beta) // 4
    z = beta[-1] + sum(
        beta[3 * units + j] * np.tanh(beta[3 * j] + X @ beta[3 * j + 1 : 3 * j + 3]) for j in range(units)
    )
    return np.where(y, z, -z)


@pytest.mark.parametrize("loss", FORMULAS)
@pytest.mark.parametrize("rows", [40, 9000])
def test_a_batch_of_values_follows_the_formula(loss, rows):
    X, y = random_problem(1, rows)
    betas = np.random.default_rng(0).normal(size=(30, 17))
    expected = [FORMULAS[loss](margins(beta, X, y)).sum() for beta in betas]
    assert_allclose(network_loss(X, y, loss, 4).value(betas), expected)


@pytest.mark.parametrize("loss", LOSSES)
def test_the_gradient_of_every_loss_matches_finite_differences(loss):
    objective = network_loss(*random_problem(2, 50), loss, 3)
    beta = np.random.default_rng(1).normal(size=objective.size)
    assert_allclose(objective.gradient(beta), finite_difference(objective.value, beta), rtol=1e-5, atol=1e-6)


def test_it_says_that_it_has_no_hessian():
    with pytest.raises(ValueError, match="no hessian"):
        network_loss(*random_problem(2), "mle", 2).hessian(np.zeros(9))
