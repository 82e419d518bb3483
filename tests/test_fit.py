import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import least_squares
from scipy.special import expit

import logreg
from logreg import Objective, fit
from logreg.model.links import LINKS
from tests.support import (
    PUBLISHED,
    REFERENCE,
    finite_difference,
    needs_published,
    quick,
    random_problem,
    read_json,
    status_by_linear_program,
)

seeds = st.integers(0, 10**6)
losses = st.sampled_from(["mle", "ols"])


@needs_published
@pytest.mark.parametrize("case", read_json(PUBLISHED / "fits.json"), ids=lambda case: case["name"])
def test_published_fit(case):
    table = pd.read_csv(PUBLISHED / case["csv"])
    found = fit(
        table[case["features"]], table[case["label"]], link=case["link"], firth=case["estimator"] == "firth"
    )
    assert found.status == case["status"]
    for name, values in (("coef", found.coef), ("se", found.stderr)):
        for value, expected, tolerance in zip(values, case[name], case["atol"][name], strict=True):
            assert not np.isfinite(value) if expected is None else abs(value - expected) <= tolerance
    assert abs(found.loglik - case["loglik"]) <= case["atol"]["loglik"]


@needs_published
def test_least_squares_on_challenger_has_a_minimum_and_a_way_to_infinity():
    table = pd.read_csv(PUBLISHED / "challenger.csv")
    near = fit(table[["temp_f"]], table["damage"], "ols")
    assert_allclose([*near.coef, near.value], [19.26, -0.3010, 1.5673], rtol=3e-4)
    far = fit(table[["temp_f"]], table["damage"], "ols", start=[129, -2])
    assert (far.status, far.value) == ("diverged", pytest.approx(1.5))
    assert np.isnan(far.stderr).all()


@pytest.mark.parametrize("case", read_json(REFERENCE / "hard_cases.json"), ids=lambda case: case["name"])
def test_hard_case(case):
    X, y, expected = case["X"], case["y"], case["expected"]
    if expected["status"] == "refuse":
        with pytest.raises(ValueError, match=r"one class|row 3"):
            fit(X, y)
        return
    found = fit(X, y, start=case.get("start"))
    assert found.status == expected["status"]
    for result, answer in ((found, expected), (found.reduced, expected.get("reduced", {}))):
        if "coef" in answer:
            assert_allclose(result.coef, answer["coef"], rtol=1e-9, atol=1e-9)
            assert_allclose(result.stderr, answer["se"], rtol=1e-9)
            assert result.loglik == pytest.approx(answer["loglik"])
    if "direction" in expected:
        assert_allclose(
            found.direction, expected["direction"] / np.linalg.norm(expected["direction"]), atol=0.01
        )
        assert found.loglik == pytest.approx(expected["loglik_sup"])
        assert np.isnan(found.p_values[found.direction != 0]).all()
    if "rank" in expected:
        assert len(found.coef) - len(found.redundant) == expected["rank"]
    if "fitted" in expected:
        assert_allclose(found.predict_proba(X)[:, 1], expected["fitted"])
        assert np.isnan(found.stderr[1:]).all()
    if at := expected.get("at"):
        assert_allclose(Objective(X, y, "mle").value(at["beta"]), at["nll"], rtol=1e-12)
        assert_allclose(Objective(X, y, "mle").gradient(at["beta"]), at["nll_grad"], rtol=1e-12)
        assert_allclose(Objective(X, y, "ols").value(at["beta"]), at["half_sse"], rtol=1e-12)
    if "positive_class" in expected:
        assert f"Class '{expected['positive_class']}' against" in found.summary()


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(("seed", "rows"), [(0, 80), (1, 300), (2, 30_000)])
def test_agrees_with_statsmodels(link, seed, rows):
    X, y = random_problem(seed, rows, 3)
    weights = np.random.default_rng(seed).integers(1, 4, rows)
    links = sm.families.links
    family = sm.families.Binomial(
        {"logit": links.Logit, "probit": links.Probit, "cloglog": links.CLogLog}[link]()
    )
    peer = sm.GLM(y, sm.add_constant(X), family, freq_weights=weights).fit(tol=1e-13, tol_criterion="params")
    found = fit(X, y, link=link, weights=weights)
    assert_allclose(
        [found.coef, found.stderr, found.p_values], [peer.params, peer.bse, peer.pvalues], rtol=1e-6
    )
    assert_allclose(found.intervals(0.9), peer.conf_int(0.1), rtol=1e-6)
    assert_allclose([found.loglik, found.deviance], [peer.llf, peer.deviance])


@pytest.mark.parametrize("rare_rows", [8, 60, 5000])
def test_many_rows_and_columns_agree_with_statsmodels_though_a_few_rows_would_mislead(rare_rows):
    X, y = random_problem(rare_rows, 40_000, 9)
    X[:, 0] = np.arange(len(y)) < rare_rows  # the first steps go by every twentieth row
    y[[0, 1]] = 0, 1
    peer, found = sm.Logit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12), fit(X, y)
    assert_allclose([found.coef, found.stderr], [peer.params, peer.bse], rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("classes", [3, 4, 5])
def test_softmax_agrees_with_statsmodels(classes):
    X, y = random_problem(classes, 400, 2, classes)
    peer, found = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False), fit(X, y)
    assert_allclose([found.coef, found.stderr], [peer.params.T, peer.bse.T], rtol=1e-7)
    assert_allclose(found.predict_proba(X), peer.predict())
    assert found.loglik == pytest.approx(peer.llf)
    assert found.summary().count("against 0") == classes - 1


def test_least_squares_agrees_with_scipy_and_has_the_sandwich():
    X, y = random_problem(5, 300)
    design = sm.add_constant(X)
    found = fit(X, y, "ols")
    peer = least_squares(lambda b: expit(design @ b) - y, np.zeros(3), xtol=1e-14, ftol=1e-14, gtol=1e-14)
    assert_allclose(found.coef, peer.x, atol=1e-6)
    w = np.prod(found.predict_proba(X), axis=1)
    bread = np.linalg.inv(design.T * w**2 @ design)
    assert_allclose(found.covariance, bread @ (design.T * w**3 @ design) @ bread)


def test_ridge_penalises_the_slopes_in_the_users_units():
    X, y = np.array([[2, 4], [3, 6], [50, 100], [80, 160]]), [0, 0, 1, 1]  # separated and collinear
    for loss in ("mle", "ols"):
        found = fit(X, y, loss, l2=3)
        assert found.status == "converged"
        assert_allclose(Objective(X, y, loss, l2=3).gradient(found.coef), 0, atol=1e-8)


def test_firth_maximises_the_penalised_likelihood():
    X, y = np.array([[1.0], [2], [3], [7], [9]]), np.array([0, 0, 0, 1, 1])
    design = sm.add_constant(X)

    def penalised(beta):
        p = expit(design @ beta)
        return (
            np.log(np.where(y, p, 1 - p)).sum() + np.linalg.slogdet(design.T * (p * (1 - p)) @ design)[1] / 2
        )

    assert_allclose(finite_difference(penalised, fit(X, y, firth=True).coef), 0, atol=1e-7)


@pytest.mark.parametrize(("classes", "cases"), [(2, 500), (3, 120)])
def test_existence_agrees_with_a_linear_program(classes, cases):
    rng, seen = np.random.default_rng(classes), set()
    for _ in range(cases):
        rows, columns = rng.integers(classes + 1, 14), rng.integers(1, 4)
        X = rng.integers(-2, 3, (rows, columns))
        y = np.argsort(np.argsort(X @ rng.normal(size=columns) + rng.normal(size=rows))) * classes // rows
        awkward = X * 10.0 ** rng.integers(-3, 4, columns) + rng.choice([0, 0.3, 7], columns)
        found = fit(awkward if rng.random() < 0.5 else X, y)
        assert found.status == status_by_linear_program(X, y), (X, y)
        seen.add(found.status)
        if classes == 2 and (direction := fit(X, y).direction) is not None:
            margins = (2 * y - 1) * (direction[0] + X @ direction[1:])
            assert margins.min() > -1e-9
            assert margins.max() > 1e-6
    assert len(seen) == 4


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9])
def test_the_thinnest_overlap_is_fitted_and_the_thinnest_gap_is_not(gap):
    X = [[-3], [-1], [-gap], [gap], [1], [2]]
    assert fit(X, [0, 0, 1, 0, 1, 1]).status == "converged"
    assert fit(X, [0, 0, 0, 1, 1, 1]).status == "separated"


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("far", [1e3, 1e9, 1e14])
def test_a_far_point_on_its_own_side_changes_nothing(far, link):
    x, y = [*range(1, 11)], [0, 0, 1, 0, 0, 1, 0, 1, 1, 1]
    found = fit([*x, far], [*y, 1], link=link)
    assert found.status == "converged"
    assert_allclose(found.coef, fit(x, y, link=link).coef, rtol=1e-7)


def test_nearly_collinear_columns_are_fitted():
    x, y = random_problem(0, 200, 1)
    year = 2000 + 5 * x
    raw, tame = fit(np.hstack([year, year**2, year**3]), y), fit(np.hstack([x, x**2, x**3]), y)
    assert (raw.status, raw.loglik) == ("converged", pytest.approx(tame.loglik, rel=1e-7))


def test_predictions_under_separation_are_the_limits():
    X, y = [[-1], [0], [0], [0], [2]], [0, 0, 1, 1, 1]
    assert_allclose(fit(X, y).predict_proba(X)[:, 1], [0, 2 / 3, 2 / 3, 2 / 3, 1], atol=1e-12)


@quick
@given(seeds, losses)
def test_changes_of_form_change_the_result_only_as_they_should(seed, loss):
    X, y = random_problem(seed, 150)
    rng, base = np.random.default_rng(seed), fit(X, y, loss)
    assert_allclose(fit(X, 1 - y, loss).coef, -base.coef, atol=1e-8)
    order = rng.permutation(len(y))
    assert_allclose(fit(X[order], y[order], loss).coef, base.coef, atol=1e-8)
    scale = 10.0 ** rng.integers(-30, 30, 2)
    moved = fit((X + 1e5) * scale, y, loss)
    assert_allclose([moved.coef[1:] * scale, moved.z[1:]], [base.coef[1:], base.z[1:]], atol=1e-7)
    counts = rng.integers(0, 4, len(y))
    weighted, repeated = fit(X, y, loss, weights=counts), fit(X.repeat(counts, 0), y.repeat(counts), loss)
    assert_allclose([weighted.coef, weighted.stderr], [repeated.coef, repeated.stderr], atol=1e-7)


@pytest.mark.parametrize("names", [(-1, 1), (1, 2), (False, True), ("no", "yes"), (0.0, 1.0)])
@pytest.mark.parametrize("container", [list, pd.Series, pd.Categorical])
def test_labels_of_any_kind(names, container):
    X, y = random_problem(0)
    found = fit(X, container([names[code] for code in y]))
    assert_allclose(found.coef, fit(X, y).coef)
    assert tuple(found.classes) == names


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [[1, 1], [2, np.inf], [3, 1]]}, "infinity at row 1, column 1"),
        ({"X": [[1], ["a"], [3]]}, "'a' at row 1, column 0"),
        ({"X": pd.DataFrame({"a": [1, None, 3], "b": 1.5}).convert_dtypes()}, "row 1, column 0"),
        ({"X": [[1], [2, 3], [3]]}, "differ in length"),
        ({"X": np.zeros((0, 1)), "y": []}, "no rows"),
        ({"y": [0, 1]}, "3 rows"),
        ({"y": [0, np.nan, 1]}, "NaN at row 1"),
        ({"y": ["a", np.nan, "b"]}, "row 1"),
        ({"y": ["a", "b", None]}, "row 2"),
        ({"y": [0.1, 0.5, 0.7]}, "proportions"),
        ({"weights": [1, -1, 1]}, "negative at row 1"),
        ({"weights": [1, 0, 1]}, "one class"),
        ({"loss": 1.5}, "loss"),
        ({"link": "tanh"}, "link"),
        ({"l2": -1}, "l2"),
        ({"firth": True, "link": "probit"}, "firth"),
        ({"start": [1, 2, 3]}, "start"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**{"X": [[1], [2], [3]], "y": [0, 1, 0]} | change)


def test_inputs_are_never_modified():
    inputs = [*random_problem(0, columns=1), np.ones(120), np.zeros(2)]
    copies = [array.copy() for array in inputs]
    X, y, weights, start = inputs
    fit(X, y, "ols", weights=weights, start=start)
    logreg.descend(Objective(X, y, weights=weights), start, "damped-newton")
    for array, before in zip(inputs, copies, strict=True):
        assert_array_equal(array, before)


def test_predictions_match_a_frames_columns_by_name():
    X, y = random_problem(0)
    frame = pd.DataFrame(X, columns=["age", "bmi"])
    found = fit(frame, y)
    assert_allclose(found.predict_proba(frame[["bmi", "age"]]), fit(X, y).predict_proba(X))
    with pytest.raises(ValueError, match="'bmi'"):
        found.predict_proba(frame.rename(columns={"bmi": "height"}))
