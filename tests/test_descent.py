import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import logreg
from logreg import Objective, Softmax, descend
from logreg.optimize.descent import Plan, advance, finish
from logreg.optimize.methods import METHODS
from logreg.optimize.minima import saddles
from tests.support import REFERENCE, random_problem, read_json, two_basins

MLE = (-0.197854, -0.159874, 0.702536)
WORSE, BETTER = (-0.259516, -0.222804, 0.820870), (0.076923, 2.478294, 1.799797)


def test_minima_of_two_basins():
    found = logreg.minima(Objective(*two_basins(), "ols"))
    assert_allclose([m.beta for m in found], [BETTER, WORSE], atol=1e-6)
    assert_allclose([m.value for m in found], [9.703147, 12.219427], atol=1e-6)
    assert_allclose([m.beta for m in logreg.minima(Objective(*two_basins(), "mle"))], [MLE], atol=1e-6)


def test_minima_of_the_hard_case_whatever_the_units():
    case = read_json(REFERENCE / "hard_cases.json")[-1]
    for scale, offset in [(1, 0), (1000, 0), (0.01, 20)]:
        found = logreg.minima(Objective(np.array(case["X"]) * scale + offset, case["y"], "ols"))
        assert_allclose([m.value for m in found], [m["half_sse"] for m in case["expected"]["ls_minima"]])


@pytest.mark.parametrize(("start", "end"), [((0, -2, -2), WORSE), ((0, 3.5, -2), BETTER)])
def test_the_fair_step_reaches_both_basins_and_never_rises(start, end):
    path = descend(Objective(*two_basins(), "ols"), start, steps=20_000)
    assert path.status == "converged"
    assert_allclose(path.beta[-1], end, atol=1e-5)
    assert (np.diff(path.value) <= 1e-12).all()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("loss", ["mle", "ols"])
@pytest.mark.parametrize("classes", [2, 3])
def test_every_method_on_every_model(method, loss, classes):
    X, y = random_problem(3, 150, 2, classes)
    problem = (Objective if classes == 2 else Softmax)(X, y, loss)
    best = logreg.fit(X, y, loss)
    path = descend(problem, np.zeros(problem.size), method, steps=1500)
    if method == "sgd":  # it keeps jittering, and must not claim otherwise
        assert path.status == "max-steps"
        assert_allclose(path.beta[500:].mean(axis=0), best.coef.ravel(), atol=0.3)
    else:
        assert path.status == "converged"
        assert_allclose(path.beta[-1], best.coef.ravel(), atol=1e-4)


def test_a_gradient_step_is_the_fair_one():
    X, y = two_basins()
    design = np.column_stack([np.ones(len(X)), X])
    step = 1 / (0.25 * np.linalg.eigvalsh(design.T @ design)[-1])
    assert_allclose(descend(Objective(X, y, "mle"), [0, 0, 0], steps=1).beta[1], step * (y - 0.5) @ design)


def test_sgd_follows_its_seed():
    first, again, other = (descend(Objective(*two_basins()), [0, 1, 1], "sgd", 9, seed=s) for s in (1, 1, 2))
    assert_array_equal(first.beta, again.beta)
    assert not np.allclose(first.beta, other.beta)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("loss", ["mle", "ols"])
def test_no_method_converges_where_no_minimum_exists(method, loss):
    def status(X, y):
        return descend(Objective(X, y, loss), np.zeros(len(X[0]) + 1), method, 800).status

    assert status([[-2], [-1], [1], [2]], [0, 0, 1, 1]) == "separated"
    assert status([[-1], [0], [0], [2]], [0, 0, 1, 1]) == "quasi-separated"
    assert status([[1, 2], [2, 4], [3, 6], [4, 8]], [0, 1, 0, 1]) == "rank-deficient"


@pytest.mark.parametrize("slope", [-30, -3000])
def test_a_plateau_is_not_convergence(slope):
    objective = Objective([[-2], [-1], [1], [2], [3]], [0, 1, 0, 1, 1], "ols")
    assert descend(objective, [0, slope]).status == "plateau"


def test_a_slow_run_in_a_shallow_bowl_is_not_on_a_plateau():
    X = np.linspace(-3, 3, 60)
    assert descend(Objective(X, X > 0, "mle", l2=0.001), [0, 0], steps=3000).status == "max-steps"


def test_pure_newton_finds_saddles_and_can_diverge():
    X, y = two_basins()
    objective = Objective(X, y, "ols")
    saddle = saddles(objective, logreg.minima(objective))[0]
    path = descend(objective, saddle.beta + 0.02, "newton")
    assert path.status == "saddle"
    assert np.linalg.eigvalsh(objective.hessian(path.beta[-1]))[0] < 0
    wild = descend(Objective(X, y, "mle"), [3, 4, -4], "newton")
    assert wild.status == "diverged"
    assert np.isfinite(wild.value).all()


@pytest.mark.parametrize("method", ["gd", "adam", "damped-newton"])
def test_a_batch_equals_single_runs(method):
    objective = Objective(*two_basins(), "ols")
    starts = np.random.default_rng(0).uniform(-2, 2, (6, 3))
    ends = finish(advance(objective, starts, Plan(method, 400)))
    for start, beta, steps, status in zip(starts, ends.beta, ends.steps, ends.status, strict=True):
        path = descend(objective, start, method, 400)
        assert (path.status, len(path.beta) - 1) == (status, steps)
        assert_allclose(path.beta[-1], beta, rtol=1e-5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "magic"}, "method"),
        ({"rate": -1}, "rate"),
        ({"steps": 1.5}, "steps"),
        ({"start": [1]}, "3"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        descend(Objective(*two_basins()), **{"start": [0, 0, 0]} | options)
