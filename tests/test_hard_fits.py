"""Fits that one plain run of Newton's method gets wrong, against independent answers."""

import pickle
import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.special import expit, log_expit, log_softmax
from sklearn.linear_model import LogisticRegression

from logreg import Softmax, fit
from tests import faults
from tests.support import random_problem, status_by_linear_program


def firth_losses(x, y, betas):
    """For one feature and (..., 2) coefficients."""
    z = betas[..., :1] + betas[..., 1:] * x
    w = expit(z) * expit(-z) + 1e-300
    centred = x - (w @ x / w.sum(axis=-1))[..., None]
    log_det = np.log(w.sum(axis=-1)) + np.log((w * centred**2).sum(axis=-1) + 1e-300)
    return -log_expit((2 * y - 1) * z).sum(axis=-1) - log_det / 2


def lowest_firth_loss(x, y):
    """By a grid of slopes and of scores at the median, polished by SciPy."""
    slope, score = np.meshgrid(
        np.outer([-1, 1], np.geomspace(1e-2 / np.ptp(x), 1e3, 150)), np.linspace(-8, 8, 41)
    )
    grid = np.stack([score - slope * np.median(x), slope], axis=-1).reshape(-1, 2)
    best = grid[firth_losses(x, y, grid).argmin()]
    return minimize(lambda beta: firth_losses(x, y, beta), best, method="Nelder-Mead").fun


def test_firth_takes_the_better_of_two_optima():
    for start in (None, [0, 0.0163]):
        found = fit(*faults.firth_two_minima(), firth=True, start=start)
        assert found.status == "converged"
        assert_allclose(found.coef, [-5.33857, 0.97065], atol=1e-5)  # as R's brglm2 gives


@pytest.mark.parametrize("far", [1, 1e3, 1e9])
def test_firth_finds_the_lowest_loss_of_skewed_samples(far):
    rng = np.random.default_rng(0)
    for _ in range(25):
        x = np.exp(1.5 * rng.normal(size=rng.integers(8, 80)))
        y = np.r_[0, 1, rng.random(len(x) - 2) < expit(rng.choice([1, 4, 30]) * (x[2:] - 1))]
        x[1] *= far
        found = fit(x, y, firth=True)
        assert found.status == "converged"
        assert found.value == pytest.approx(firth_losses(x, y, found.coef), abs=1e-6)
        assert found.value <= lowest_firth_loss(x, y) + 1e-6


def test_a_warm_start_that_missed_an_outlier_is_dropped():
    X, y = faults.cloglog_outlier()
    found = fit(X, y, link="cloglog")
    assert (found.status, round(found.coef[1], 5), round(found.loglik)) == ("converged", 0.00248, -20_781)
    family = sm.families.Binomial(sm.families.links.CLogLog())
    peer = sm.GLM(y, sm.add_constant(X), family)
    assert found.loglik == pytest.approx(peer.loglike(found.coef))
    assert_allclose(peer.score(found.coef), 0, atol=1e-4)


@pytest.mark.parametrize("seed", range(40))
def test_softmax_with_far_rows(seed):
    """The far rows force their two classes to share a slope, which the third may not exceed."""
    X, y = faults.softmax_far_rows(seed)
    found = fit(X, y)

    def loss(theta):  # theta[1] is what class 1's first slope adds to its score in the far rows
        scores = sm.add_constant(X) @ np.array([[0, 0, 0], theta[:3] / [1, 1e8, 1], theta[3:]]).T
        scores[:2, 2] = -np.inf
        return -log_softmax(scores, axis=1)[np.arange(300), y].sum()

    bounds = [(None, None)] * 4 + [(None, 0), (None, None)]
    peer = minimize(loss, np.zeros(6), bounds=bounds, options={"ftol": 1e-14})
    assert (found.status, found.loglik) == ("converged", pytest.approx(-peer.fun, abs=1e-4))
    assert_allclose(found.coef.ravel() * [1, 1e8, 1, 1, 1, 1], peer.x, atol=2e-3)
    assert np.isfinite(found.stderr).all()
    renamed = fit(X, (y + 1) % 3)
    assert (renamed.status, renamed.loglik) == ("converged", pytest.approx(found.loglik))


def test_softmax_keeps_the_finite_limits_of_an_empty_cell():
    X, y = faults.softmax_empty_cell()
    found = fit(X, y)
    assert found.status == "quasi-separated"
    assert_allclose(found.coef, [[np.log(8 / 10), np.log(5 / 7 * 10 / 8)], [np.log(6 / 10), -np.inf]])
    variances = [[1 / 8 + 1 / 10, 1 / 8 + 1 / 10 + 1 / 5 + 1 / 7], [1 / 6 + 1 / 10, np.nan]]
    assert_allclose(found.stderr**2, variances)
    shares = [[10 / 24, 8 / 24, 6 / 24], [7 / 12, 5 / 12, 0]]
    assert_allclose(found.predict_proba([0, 1]), shares)
    assert_allclose(fit(X, y, "ols").predict_proba([0, 1]), shares)


def test_a_missing_dummy_needs_little_memory_and_leaves_the_other_limits():
    X, y = (part[:6000] for part in faults.softmax_missing_dummy())
    tracemalloc.start()
    found = fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6  # a row for each point and rival would take 190e6
    assert found.status == "quasi-separated"
    assert np.argwhere(~np.isfinite(found.coef)).tolist() == [[0, 1]]
    peer = LogisticRegression(C=1e7, solver="newton-cholesky", tol=1e-9).fit(X, y)
    assert_allclose(found.predict_proba(X), peer.predict_proba(X), atol=1e-5)


def test_many_separated_classes_get_a_direction_that_classifies_every_row():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 20))
    y = (X @ rng.normal(size=(20, 20))).argmax(axis=1)
    found = fit(X, y)
    scores = np.column_stack([np.zeros(1000), sm.add_constant(X) @ found.direction.T])
    assert (found.status, found.loglik) == ("separated", 0)
    assert_array_equal(scores.argmax(axis=1), y)
    assert_array_equal(found.predict_proba(X), np.eye(20)[y])


@pytest.mark.parametrize(("classes", "columns"), [(2, 14), (5, 4)])
def test_existence_in_many_dimensions_agrees_with_a_linear_program(classes, columns):
    rng, seen = np.random.default_rng(0), set()
    for _ in range(40):
        rows = rng.integers(25, 90)
        X = rng.integers(-1, 2, (rows, columns)) * (rng.random((rows, columns)) < rng.choice([0.3, 1]))
        scores = X @ rng.normal(size=(columns, classes)) * rng.choice([0.3, 2, 50])
        y = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
        found = fit(X, y)
        assert found.status == status_by_linear_program(X, y)
        seen.add(found.status)
        if found.status == "quasi-separated":
            peer = LogisticRegression(C=1e9, solver="newton-cholesky", tol=1e-10, max_iter=300).fit(X, y)
            assert_allclose(found.predict_proba(X), peer.predict_proba(X), atol=1e-3)
    assert {"converged", "quasi-separated"} <= seen


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_ridge_agrees_with_scikit_learn_however_the_classes_are_named(classes):
    X, y = random_problem(classes, 90, 2, classes)
    peer = LogisticRegression(C=1 / 7, solver="newton-cholesky", tol=1e-12).fit(X, y).predict_proba(X)
    for shift in range(classes):
        renamed = (y + shift) % classes
        found = fit(X, renamed, l2=7)
        assert_allclose(np.roll(found.predict_proba(X), -shift, axis=1), peer, atol=1e-8)
        assert_allclose(Softmax(X, renamed, l2=7).gradient(found.coef.ravel()), 0, atol=1e-7)


@pytest.mark.parametrize(
    ("status", "X", "y", "loss"),
    [
        ("converged", *random_problem(0), "mle"),
        ("converged", *random_problem(0, classes=3), "ols"),
        ("separated", [[1], [2]], [0, 1], "mle"),
        ("quasi-separated", *faults.softmax_empty_cell(), "mle"),
        ("rank-deficient", [[1, 2], [2, 4], [3, 6]], [0, 1, 0], "mle"),
        ("diverged", *faults.no_ols_minimum(), "ols"),
    ],
)
def test_a_fit_can_be_pickled(status, X, y, loss):
    found = fit(X, y, loss)
    copy = pickle.loads(pickle.dumps(found))
    assert (copy.status, copy.summary()) == (status, found.summary())
    assert_array_equal(copy.predict_proba(X), found.predict_proba(X))
