"""Every named loss, blends toward them, and a loss of one's own, against independent formulas."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special
from sklearn.svm import SVC, LinearSVC

import logreg
from logreg import Blend, Loss, Objective
from logreg.model import loss_properties as properties
from logreg.model.links import LINKS
from logreg.model.loss_properties import Tail
from logreg.model.losses import LOSSES
from logreg.optimize.existence import obstacle
from logreg.optimize.methods import METHODS
from tests.support import finite_difference, random_problem, two_basins

CHANCE = {"logit": special.expit, "probit": special.ndtr, "cloglog": lambda z: -np.expm1(-np.exp(z))}
FORMULAS = {
    "mle": lambda s, r, m: -np.log(s),
    "ols": lambda s, r, m: r**2 / 2,
    "exponential": lambda s, r, m: np.sqrt(r / s),
    "squared-hinge": lambda s, r, m: np.maximum(0, 1 - m) ** 2 / 2,
    "smoothed": lambda s, r, m: -0.95 * np.log(s) - 0.05 * np.log(r),
    "focal": lambda s, r, m: -(r**2) * np.log(s),
    "absolute": lambda s, r, m: r,
}
APART = [[1], [2], [8], [9]], [0, 0, 1, 1]
TOUCHING = [[0], [0], [0], [1], [1]], [0, 1, 1, 1, 1]
every_link = pytest.mark.parametrize("link", LINKS)


@np.errstate(all="ignore")
def plain_loss(beta, X, y, loss, link="logit"):
    z = beta[0] + np.asarray(X) @ beta[1:]
    chance = CHANCE[link](z)
    s = np.where(y, chance, 1 - chance)
    return FORMULAS[loss](s, 1 - s, np.where(y, z, -z)).sum()


@every_link
@pytest.mark.parametrize("loss", LOSSES)
def test_values_and_derivatives(loss, link):
    X, y = random_problem(3, 40)
    beta = np.array([0.2, -0.7, 0.5])
    assert Objective(X, y, loss, link).value(beta) == pytest.approx(plain_loss(beta, X, y, loss, link))
    blend = Objective(X, y, Blend(0.3, loss), link)
    expected = 0.7 * plain_loss(beta, X, y, "mle", link) + 0.3 * plain_loss(beta, X, y, loss, link)
    assert blend.value(beta) == pytest.approx(expected)
    for objective in (Objective(X, y, loss, link, 0.4, np.linspace(0, 2, 40)), blend):
        assert_allclose(objective.gradient(beta), finite_difference(objective.value, beta), 1e-6, 1e-6)
        assert_allclose(objective.hessian(beta), finite_difference(objective.gradient, beta), 1e-6, 1e-6)


@every_link
@pytest.mark.parametrize("loss", LOSSES)
def test_maps_far_out_have_no_gaps_and_no_false_bends(loss, link):
    X, y = random_problem(0, 30)
    betas = np.random.default_rng(0).normal(size=(300, 3)) * np.geomspace(0.1, 1e4, 300)[:, None]
    found = logreg.landscape(X, y, betas, loss, link)[loss]
    assert np.isfinite(found.value).all()
    assert np.isfinite(Objective(X, y, loss, link).gradient(betas)).all()
    assert np.isfinite(found.min_eigenvalue).all()
    assert (found.min_eigenvalue < 0).any() != properties.is_convex(loss, link)


@pytest.mark.parametrize(
    ("loss", "convex", "bounded", "reported", "tail", "limit"),
    [
        ("mle", True, False, 0.8, Tail.FALLS, 1),
        ("ols", False, True, 0.8, Tail.FALLS, 0.5),
        ("exponential", True, False, 0.8, Tail.FALLS, 1),
        ("squared-hinge", True, False, 0.646, Tail.LEVELS_OFF, 1),
        ("smoothed", True, False, 0.77, Tail.RISES, 1),
        ("focal", False, False, 0.627, Tail.FALLS, 0),
        ("absolute", False, True, 1, Tail.FALLS, 0.5),
    ],
)
def test_computed_properties(loss, convex, bounded, reported, tail, limit):
    own = Loss(lambda m: FORMULAS[loss](special.expit(m), special.expit(-m), m))
    assert own.corner is None
    for each in (loss, own):
        assert properties.is_convex(each) == convex
        assert properties.is_bounded(each) == bounded
        assert properties.is_proper(each) == (reported == 0.8)
        assert properties.tail_of(each) == tail
    for link in LINKS:
        assert properties.is_proper(loss, link) == (reported == 0.8)
        assert properties.is_bounded(loss, link) == bounded
        assert properties.tail_of(loss, link) == tail
    assert properties.convex_blend_limit("logit", loss) == limit
    assert properties.is_convex(Blend(limit, loss))
    assert convex or not properties.is_convex(Blend(limit + 0.01, loss))
    assert properties.curvature_is_bounded(loss, "logit") == (loss != "exponential")
    only_intercept = logreg.fit(np.zeros((5, 0)), [1, 1, 1, 1, 0], loss)
    assert special.expit(only_intercept.coef[0]) == pytest.approx(reported, abs=1e-3)


@every_link
@pytest.mark.parametrize("loss", [name for name in LOSSES if name != "absolute"])
def test_fit_agrees_with_scipy(loss, link):
    X, y = random_problem(5, 200)
    found = logreg.fit(X, y, loss, link)
    best = optimize.minimize(plain_loss, np.zeros(3), (X, y, loss, link), "SLSQP", tol=1e-13)
    assert found.status == "converged"
    assert_allclose(found.coef, best.x, atol=1e-5)
    assert found.value == pytest.approx(best.fun)
    assert found.loglik == pytest.approx(-plain_loss(found.coef, X, y, "mle", link))


@every_link
def test_absolute_error_runs_away_unless_a_ridge_holds_it(link):
    X, y = random_problem(5, 200)
    assert logreg.fit(X, y, "absolute", link).status == "diverged"
    path = logreg.descend(Objective(X, y, "absolute", link), np.zeros(3), "damped-newton")
    assert path.status == "diverged"
    held = logreg.fit(X, y, "absolute", link, l2=1)
    best = optimize.minimize(
        lambda beta: plain_loss(beta, X, y, "absolute", link) + beta[1:] @ beta[1:] / 2, held.coef + 0.1
    )
    assert_allclose(held.coef, best.x, atol=1e-4)


def test_squared_hinge_agrees_with_scikit_learn():
    X, y = random_problem(2, 150)
    # Its intercept is a penalised slope on a constant column, so a large constant sets it free.
    peer = LinearSVC(C=0.25, dual=False, tol=1e-12, intercept_scaling=1e3).fit(X, y)
    assert_allclose(
        logreg.fit(X, y, "squared-hinge", l2=2).coef, [*peer.intercept_, *peer.coef_[0]], atol=1e-5
    )


@pytest.mark.parametrize("link", ["logit", "probit"])
@pytest.mark.parametrize(
    "loss", ["exponential", "squared-hinge", "smoothed", "focal", Blend(0.6, "absolute")]
)
def test_standard_errors_match_the_spread_of_simulated_estimates(loss, link):
    X = np.random.default_rng(0).normal(size=(600, 1))
    draws = logreg.simulate(X, [0.2, 0.8], 800, loss, link=link)
    assert draws.converged.all()
    assert_allclose(draws.stderr.mean(axis=0), draws.coef.std(axis=0), rtol=0.08)


def test_an_improper_sandwich_counts_weights_as_repeats():
    X, y = random_problem(1, 60)
    counts = np.arange(60) % 3
    repeated = logreg.fit(X.repeat(counts, axis=0), y.repeat(counts), "focal")
    assert_allclose(logreg.fit(X, y, "focal", weights=counts).stderr, repeated.stderr)


@every_link
@pytest.mark.parametrize(("data", "status"), [(APART, "separated"), (TOUCHING, "quasi-separated")])
@pytest.mark.parametrize("loss", [*LOSSES, Blend(0.1, "smoothed"), Blend(0.9, "squared-hinge")])
def test_existence_depends_on_the_loss(loss, data, status, link):
    is_finite = "smoothed" in repr(loss)
    objective, found = Objective(*data, loss, link), logreg.fit(*data, loss, link)
    assert obstacle(objective) == (None if is_finite else status)
    for ending in (
        found,
        *(logreg.descend(objective, [0, 0], method) for method in ("newton", "damped-newton")),
    ):
        assert ending.status == ("converged" if is_finite else status)
    assert len(logreg.minima(objective)) == is_finite
    if is_finite:
        assert_allclose(objective.gradient(found.coef), 0, atol=1e-8)
    elif loss == "squared-hinge":  # any steep enough slope is as good as any other
        assert np.isnan(found.coef[1])
        assert "whole region" in found.summary()
    else:
        assert found.coef[1] == np.inf


def test_simulate_fits_separated_replicates_with_a_smoothed_loss():
    assert "separated" in logreg.simulate(APART[0], [-5, 1], 50).counts
    assert logreg.simulate(APART[0], [-5, 1], 50, "smoothed").converged.all()


@every_link
def test_the_default_step_never_raises_the_exponential_loss(link):
    objective = Objective(*two_basins(), "exponential", link)
    for start in ([0, -3, 3], [2, 5, 5], [0, -40, 0]):
        path = logreg.descend(objective, start, steps=60)
        assert (np.diff(path.value) <= 0).all()
        assert path.value[-1] < path.value[0]
        assert logreg.descend(objective, start, "damped-newton").status == "converged"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("loss", ["exponential", "squared-hinge", "smoothed", "focal"])
def test_every_method_nears_the_fit(loss, method):
    X, y = random_problem(4)
    path = logreg.descend(Objective(X, y, loss), np.zeros(3), method)
    assert path.value[-60:].min() < logreg.fit(X, y, loss).value * (1.03 if method == "sgd" else 1 + 1e-6)


def test_a_number_is_the_blend_toward_least_squares():
    X, y = two_basins()
    assert_allclose(logreg.fit(X, y, Blend(0.4)).coef, logreg.fit(X, y, 0.4).coef)
    assert logreg.fit(X, y, Blend(0.4, "focal")).method == "Blend 0.4 toward focal loss"
    maps = logreg.landscape(X, y, [0, 1, 1], ["focal", Blend(1, "focal")])
    assert maps[Blend(1, "focal")].value == maps["focal"].value


def test_an_own_log_loss_is_maximum_likelihood_everywhere():
    X, y = two_basins()
    own = Loss(lambda m: np.log(1 + np.exp(-m)))
    exact = Loss(own.value, lambda m: -special.expit(-m), lambda m: special.expit(m) * special.expit(-m))
    betas, likelihood = np.random.default_rng(0).normal(scale=8, size=(200, 3)), logreg.fit(X, y)
    for loss in (own, exact, Blend(0.5, own)):
        found = logreg.fit(X, y, loss, start=[0, 0, 0])
        assert_allclose([found.coef, found.stderr], [likelihood.coef, likelihood.stderr], rtol=1e-6)
        maps = logreg.landscape(X, y, betas, [loss, "mle"])
        assert_allclose(maps[loss].max_eigenvalue, maps["mle"].max_eigenvalue, rtol=1e-4, atol=1e-4)
        assert (maps[loss].min_eigenvalue >= 0).all()
        paths = [logreg.descend(Objective(X, y, each), [0, 1, 1], steps=9) for each in (loss, "mle")]
        assert_allclose(paths[0].beta, paths[1].beta, atol=1e-5)
        assert logreg.fit(*APART, loss).status == "separated"


def test_an_own_square_of_the_margin_is_linear_regression():
    loss = Loss(lambda m: (1 - m) ** 2, curvature=lambda m: 2, name="Plain squares")
    found = logreg.fit(*APART, loss)
    assert_allclose(found.coef, np.polyfit(np.ravel(APART[0]), [-1, -1, 1, 1], 1)[::-1])
    assert found.summary().startswith("Plain squares")


def test_a_loss_with_a_corner_is_descended_only_with_a_rate():
    X, y = random_problem(5, 200)
    hinge = Loss(lambda m: np.maximum(0, 1 - m))
    with pytest.raises(ValueError, match="corner near the margin 1,"):
        logreg.fit(X, y, Blend(0.1, hinge))
    with pytest.raises(ValueError, match="Pass a rate"):
        logreg.descend(Objective(X, y, hinge), np.zeros(3))
    path = logreg.descend(Objective(X, y, hinge), np.zeros(3), rate=0.003)
    peer = SVC(C=100, kernel="linear").fit(X, y)
    assert_allclose(path.beta[-1], [*peer.intercept_, *peer.coef_[0]], atol=0.05)


def test_an_own_loss_may_be_negative():
    loss = Loss(lambda m: -special.expit(m))
    assert logreg.fit(*APART, loss).value == pytest.approx(-4)
    assert {logreg.fit(*random_problem(seed, 200), loss).status for seed in range(8)} == {"diverged"}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Loss(lambda m: max(0, 1 - m)), "np.maximum"),
        (lambda: Loss(lambda m: math.exp(-m)), "np.exp"),
        (lambda: Loss("ols"), "must be a function"),
        (lambda: Loss(lambda m: np.exp(-m).mean()), "sum or mean"),
        (lambda: Loss(lambda m: -np.log(m)), "not finite at the margin -2.71"),
        (lambda: Loss(lambda m: np.exp(-m), slope=lambda m: np.exp(-m)), "slope .* value implies -15"),
        (lambda: Blend(1.5), r"\[0, 1\]"),
        (lambda: Blend(0.5, "hinge"), "far must be one of"),
        (lambda: logreg.fit(*APART, "hinge"), "squared-hinge"),
        (lambda: logreg.fit(*APART, np.exp), r"logreg.Loss\(function\)"),
        (lambda: logreg.fit([1, 2, 3], [0, 1, 2], "focal"), "two classes only"),
        (lambda: logreg.Softmax([1, 2, 3], [0, 1, 2], Blend(0.5, "smoothed")), "two classes only"),
        (lambda: logreg.fit(*APART, "focal", firth=True), "firth needs"),
    ],
)
def test_a_bad_loss_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
