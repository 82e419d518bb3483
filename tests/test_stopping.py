"""A run's status is true, its default step is safe, and it can be followed in slices."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize, root

import logreg
from logreg import Objective, descend
from logreg.model.links import LINKS
from logreg.optimize import descent
from logreg.optimize.descent import Plan, advance, descend_in_slices, finish
from logreg.optimize.methods import METHODS
from logreg.optimize.minima import first_arrivals
from tests import faults
from tests.support import random_problem, two_basins

GRID = np.array([(0, a, b) for a, b in itertools.product(np.linspace(-5, 5, 5), repeat=2)])
AROUND = 0.1 * np.vstack([np.eye(3), -np.eye(3)])


def cloglog_loss(X, y, beta):
    rate = np.exp(beta[0] + X @ beta[1:])
    return np.where(y, -np.log(-np.expm1(-rate)), rate).sum()


@pytest.mark.parametrize("tolerance", [1e-6, 0.01])
@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("loss", ["mle", "ols"])
def test_only_a_run_beside_a_minimum_has_converged(loss, link, tolerance):
    X, y = random_problem(1, 40)
    objective, rng = Objective(X, y, loss, link), np.random.default_rng(0)
    starts = rng.normal(size=(120, 3)) * np.geomspace(1, 1e10, 120)[:, None]
    arrived = 0
    for method, rate in [("gd", None), ("momentum", 30), ("newton", None), ("damped-newton", None)]:
        ends = finish(advance(objective, starts, Plan(method, 60, rate, tolerance=tolerance)))
        for beta in ends.beta[ends.status == "converged"]:
            arrived += 1
            level = root(objective.gradient, beta, jac=objective.hessian, tol=1e-12).x
            assert_allclose(beta, level, rtol=3 * tolerance, atol=3 * tolerance)
            assert (objective.value(level + AROUND) > objective.value(level)).all()
    assert arrived


@pytest.mark.parametrize("method", ["gd", "adaptive-gd", "momentum", "sgd", "damped-newton", "gauss-newton"])
def test_the_default_step_is_safe_under_cloglog(method):
    X, y = two_basins()
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    best = minimize(lambda beta: cloglog_loss(X, y, beta), np.zeros(3))
    starts = np.vstack([GRID, 8 * GRID])
    if METHODS[method].second_order:
        starts = np.vstack([starts, [0, -600, 600]])
    objective = Objective(X, y, "mle", "cloglog")
    ends = finish(advance(objective, starts, Plan(method, 1500)))
    if method == "sgd":  # it jitters about the minimum
        assert np.abs(ends.beta - best.x).max() < 0.5
    else:
        assert set(ends.status) == {"converged"}
        assert np.abs(ends.beta - best.x).max() < 1e-4


def test_gradient_descent_under_cloglog_never_rises():
    objective = Objective(*two_basins(), "mle", "cloglog")
    for start in GRID:
        value = descend(objective, start, steps=40).value
        assert (np.diff(value) <= 1e-12 * value[1:]).all()


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("method", ["damped-newton", "gauss-newton"])
def test_a_runaway_diverges_as_in_fit(method, link):
    X, y = faults.no_ols_minimum()
    path, found = descend(Objective(X, y, "ols", link), [0, 0, 0], method), logreg.fit(X, y, "ols", link)
    assert (path.status, found.status) == ("diverged", "diverged")
    assert_allclose([path.value[-1], found.value], 0.5)  # one point is given up, and the rest are exact


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("confidence", [-3000, 3000])
def test_an_overconfident_start_is_on_a_plateau(method, confidence):
    X, y = [[-3], [-2], [-1], [1], [2], [3]], [0, 1, 0, 1, 0, 1]
    path = descend(Objective(X, y, "ols"), [0, confidence], method, 10)
    assert path.status == "plateau"


@pytest.mark.parametrize("method", ["gd", "adam", "damped-newton"])
def test_slices_of_one_step_give_the_same_path(method, monkeypatch):
    objective = Objective(*random_problem(0), "ols")
    whole = descend(objective, [0, 1, 1], method)
    monkeypatch.setattr(descent, "_SLICE", 1)
    paths = list(descend_in_slices(objective, [0, 1, 1], Plan(method)))
    assert len(paths) >= 2 * (len(whole.beta) - 1)
    assert_array_equal(paths[-1].beta, whole.beta)
    assert_allclose(paths[-1].value, objective.value(whole.beta))
    assert paths[-1].status == whole.status == "converged"


@pytest.mark.parametrize("method", METHODS)
def test_first_arrivals_are_those_of_the_paths(method):
    X, y = random_problem(2)
    objective, best, starts = Objective(X, y), logreg.fit(X, y).coef, GRID[::4]
    _, (first,) = finish(first_arrivals(objective, starts, Plan(method, 150), best[None], 0.05))
    scale = np.r_[1, np.sqrt((X**2).mean(axis=0))]
    for start, step in zip(starts, first, strict=True):
        beta = descend(objective, start, method, 150).beta
        near = (np.abs(beta - best) * scale <= 0.05 * (1 + np.abs(best) * scale)).all(axis=1)
        assert step == (near.argmax() if near.any() else np.inf)
