import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit, logit

import logreg
from tests.support import random_problem


def test_each_irls_step_is_a_newton_step_and_a_weighted_regression():
    X, y = random_problem(0)
    steps = logreg.irls(X, y)
    newton = logreg.descend(logreg.Objective(X, y, "mle"), np.zeros(3), "newton").beta
    assert_allclose([step.coef for step in steps[: len(newton) - 1]], newton[1:])
    z = sm.add_constant(X) @ steps[0].coef
    w = expit(z) * expit(-z)
    assert_allclose([steps[1].weights, steps[1].response], [w, z + (y - expit(z)) / w])
    assert_allclose(steps[-1].coef, logreg.fit(X, y).coef)


def test_irls_stops_with_finite_numbers_on_separated_data():
    steps = logreg.irls([[-2], [-1], [1], [3]], [0, 0, 1, 1], steps=500)
    assert len(steps) < 500
    assert np.isfinite([step.coef for step in steps]).all()


def test_linear_probability_is_ordinary_least_squares():
    X, y = random_problem(1)
    assert_allclose(logreg.linear_probability(X, y).coef, sm.OLS(y, sm.add_constant(X)).fit().params)


def test_berkson_nears_the_mle_as_groups_grow():
    x, gaps = np.linspace(-1, 1, 6), []
    for trials in (40, 40_000):
        hits = np.random.default_rng(0).binomial(trials, expit(x))
        p = hits / trials
        found = logreg.berkson(x, hits, np.full(6, trials)).coef
        assert_allclose(found, sm.WLS(logit(p), sm.add_constant(x), p * (1 - p)).fit().params)
        mle = logreg.fit(np.r_[x, x], np.repeat([1, 0], 6), weights=np.r_[hits, trials - hits])
        gaps.append(np.abs(found - mle.coef).max())
    assert gaps[1] < gaps[0] / 100


def test_berkson_names_the_group_without_a_logit():
    with pytest.raises(ValueError, match="Row 2"):
        logreg.berkson([1, 2, 3], [1, 2, 5], [5, 5, 5])
