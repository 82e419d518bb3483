import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import special

import logreg
from logreg import Definiteness, Objective, Softmax
from logreg.model.links import LINKS, class_one
from logreg.model.loss_properties import convex_blend_limit, peak_curvature
from logreg.numerics.eigen import extreme_eigenvalues
from tests.support import REFERENCE, finite_difference, quick, random_problem, read_json, two_basins

seeds = st.integers(0, 10**6)
losses = st.sampled_from(["mle", "ols", 0.3])


def test_every_reference_tail():
    rows = read_json(REFERENCE / "tails.json")
    assert {row["link"] for row in rows} == set(LINKS)
    for row in rows:
        objective, beta = Objective([[0.0]], [row["y"]], row["loss"], row["link"]), [row["z"], 0]
        with np.errstate(all="raise"):
            found = objective.value(beta), objective.gradient(beta)[0], objective.hessian(beta)[0, 0]
        assert_allclose(found, [row["value"], row["slope"], row["curvature"]], rtol=1e-9, err_msg=str(row))


def test_probit_agrees_with_scipy_far_into_the_tail():
    z = np.r_[-np.geomspace(1e-3, 1e6, 500), np.linspace(0, 30, 500)]
    assert_allclose(class_one(z, "probit").log_loss(), -special.log_ndtr(z), rtol=1e-12)


@quick
@given(seeds, losses, st.sampled_from(list(LINKS)), st.integers(1, 4), st.sampled_from([None, 0.7]))
def test_derivatives_match_finite_differences(seed, loss, link, columns, intercept):
    X, y = random_problem(seed, 30, columns)
    rng = np.random.default_rng(seed)
    objective = Objective(X, y, loss, link, l2=0.4, weights=rng.random(30), intercept=intercept)
    beta = rng.normal(scale=0.6, size=objective.size)
    assert_allclose(objective.gradient(beta), finite_difference(objective.value, beta), rtol=1e-6, atol=1e-6)
    assert_allclose(
        objective.hessian(beta), finite_difference(objective.gradient, beta), rtol=1e-6, atol=1e-6
    )


@quick
@given(seeds, losses, st.integers(3, 5))
def test_softmax_derivatives_match_finite_differences(seed, loss, classes):
    X, y = random_problem(seed, 60, 2, classes)
    softmax = Softmax(X, y, loss, l2=0.2, weights=np.linspace(0.5, 2, 60))
    beta = np.random.default_rng(seed).normal(size=softmax.size)
    assert_allclose(softmax.gradient(beta), finite_difference(softmax.value, beta), atol=1e-6)
    assert_allclose(softmax.hessian(beta), finite_difference(softmax.gradient, beta), atol=1e-6)


@pytest.mark.parametrize("loss", ["mle", "ols", 0.6])
@pytest.mark.parametrize("part", ["value", "gradient", "hessian", "information", "gradient_covariance"])
def test_softmax_with_two_classes_is_the_binary_model(loss, part):
    X, y = two_basins()
    beta = np.random.default_rng(0).normal(scale=3, size=(7, 3))
    assert_allclose(Softmax(X, y, loss, 0.5).part(part, beta), Objective(X, y, loss, l2=0.5).part(part, beta))


@pytest.mark.parametrize("loss", ["mle", "ols"])
def test_softmax_curvature_stays_below_its_stated_peak(loss):
    for classes in (3, 5):
        for label in (0, 1):
            one_point = Softmax(np.zeros((classes, 0)), range(classes), loss, weights=np.eye(classes)[label])
            beta = np.random.default_rng(1).normal(scale=3, size=(20_000, classes - 1))
            assert np.linalg.eigvalsh(one_point.hessian(beta)).max() <= one_point.peak_curvature


def test_known_constants():
    assert peak_curvature("mle", "logit") == pytest.approx(0.25)
    assert peak_curvature("ols", "logit") == pytest.approx(0.07703, abs=5e-6)
    assert convex_blend_limit("logit") == pytest.approx(1 / 2)
    assert convex_blend_limit("cloglog") == pytest.approx(1 / 3)


@pytest.mark.parametrize(("rows", "columns", "cells"), [(50, 1, 400), (1300, 2, 90), (20_000, 4, 3)])
def test_landscape_matches_plain_broadcasting(rows, columns, cells):
    X, y = random_problem(1, rows, columns)
    design = np.column_stack([np.ones(rows), X])
    betas = np.random.default_rng(2).normal(size=(cells, columns + 1))
    z = betas @ design.T
    p = special.expit(z)
    values = {"mle": np.logaddexp(0, z) - y * z, "ols": (y - p) ** 2 / 2}
    bends = {"mle": p * (1 - p), "ols": -p * (1 - p) * (3 * p**2 - 2 * (1 + y) * p + y)}
    for loss, found in logreg.landscape(X, y, betas).items():
        eigenvalues = np.linalg.eigvalsh(np.einsum("bn,ni,nj->bij", bends[loss], design, design))
        assert_allclose(found.value, values[loss].sum(axis=1))
        assert_allclose(found.min_eigenvalue, eigenvalues[:, 0], atol=1e-9)
        assert_allclose(found.max_eigenvalue, eigenvalues[:, -1], atol=1e-9)


def test_indefinite_share_of_the_reference_grid():
    axis = np.linspace(-4, 5, 128)
    betas = np.stack(np.broadcast_arrays(0, axis[:, None], axis), axis=-1)
    expected = {0.6: 0, 0.65: 0.149, 0.7: 0.251, 0.8: 0.468, 0.9: 0.677, 1: 0.870}
    maps = logreg.landscape(*two_basins(), betas, losses=expected)
    assert_allclose([np.mean(m.min_eigenvalue < 0) for m in maps.values()], [*expected.values()], atol=6e-4)


@quick
@given(seeds, st.integers(2, 30), st.floats(0, 0.5) | st.just(0.5), st.sampled_from([1, 30, 1000]))
def test_a_blend_up_to_one_half_is_never_indefinite(seed, rows, blend, spread):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-3, 4, (rows, 2)), np.arange(rows) % 2
    found = logreg.landscape(X, y, rng.normal(scale=spread, size=(500, 3)), [blend])[blend]
    assert set(found.definiteness) <= {Definiteness.POSITIVE, Definiteness.FLAT}


@pytest.mark.parametrize("size", [2, 3])
def test_closed_form_eigenvalues_keep_their_digits_when_two_coincide(size):
    rng = np.random.default_rng(0)
    axes = np.linalg.qr(rng.normal(size=(600, size, size)))[0]
    spectrum = rng.choice([0, 1e-12, -1e-9, 1, 1, -1], (600, size)) * 10.0 ** rng.integers(
        -200, 200, (600, 1)
    )
    low, high = extreme_eigenvalues(axes * spectrum[:, None] @ axes.mT)
    error = np.abs([low - spectrum.min(axis=1), high - spectrum.max(axis=1)])
    assert (error <= 1e-14 * np.abs(spectrum).max(axis=1)).all()


def test_landscape_memory_does_not_grow_with_cells_times_points():
    X, y = random_problem(0, 5000)
    tracemalloc.start()
    logreg.landscape(X, y, np.ones((64, 64, 3)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8e6  # one cells × points array would be 164e6
