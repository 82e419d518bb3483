"""Input that could be misread is read rightly, or refused with its cause and its fix."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit

import logreg
from logreg import Objective, Softmax, fit
from tests.support import random_problem

X, Y = random_problem(0, 40)
FRAME, SERIES = pd.DataFrame(X, columns=["age", "bmi"]), pd.Series(Y)
ANSWER = sm.Logit(Y, sm.add_constant(X)).fit(disp=False).params
DAYS = np.datetime64("2020-01-01") + np.arange(40)

every_reader = pytest.mark.parametrize(
    "read", [fit, Objective, Softmax, logreg.linear_probability, logreg.irls]
)


@every_reader
@pytest.mark.parametrize("values", [(0.05, 0.95), (0, 0.5), (0.25, 1)])
@pytest.mark.parametrize("dtype", [float, np.float32, object])
def test_two_proportions_are_not_class_names(read, values, dtype):
    with pytest.raises(ValueError, match=r"proportions.*weight"):
        read(X, np.array(values, dtype)[Y])


def test_the_advice_on_proportions_gives_their_fit():
    p = np.where(Y, 0.95, 0.05)
    found = fit(np.vstack([X, X]), np.repeat([1, 0], 40), weights=np.r_[p, 1 - p])
    assert_allclose(found.coef, sm.GLM(p, sm.add_constant(X), sm.families.Binomial()).fit().params)


@every_reader
def test_rows_in_another_order_are_refused(read):
    shuffled = FRAME.sample(frac=1, random_state=0)
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\]"):
        read(shuffled, SERIES)
    with pytest.raises(ValueError, match="indexes of X and y"):
        read(FRAME.drop(3), SERIES.drop(7))
    with pytest.raises(ValueError, match="indexes of y and weights"):
        read(X, SERIES, weights=pd.Series(1.0, shuffled.index))


def test_berkson_refuses_rows_in_another_order():
    with pytest.raises(ValueError, match="successes and trials"):
        logreg.berkson([0, 1, 2], pd.Series([1, 2, 3]), pd.Series([9, 8, 7], [2, 1, 0]))


def test_indexes_that_agree_or_say_nothing_pair_by_position():
    shuffled = FRAME.sample(frac=1, random_state=0)
    assert_allclose(fit(shuffled, SERIES.loc[shuffled.index]).coef, ANSWER)
    assert_allclose(fit(FRAME.set_axis(range(0, 80, 2)), SERIES).coef, ANSWER)
    assert_allclose(
        fit(FRAME.set_axis(pd.MultiIndex.from_product([range(4), range(10)])), SERIES).coef, ANSWER
    )


@pytest.mark.parametrize(
    "wrap", [lambda y: y, pd.Series, pd.CategoricalIndex, lambda y: pd.DataFrame({"y": y})]
)
def test_an_ordered_categorical_keeps_its_order(wrap):
    labels = pd.Categorical(np.array(["low", "high"])[Y], ["none", "low", "high"], ordered=True)
    found = fit(X, wrap(labels))
    assert found.classes.tolist() == ["low", "high"]
    assert_allclose(found.coef, ANSWER)


@pytest.mark.parametrize("name", ["X", "y", "weights"])
def test_masked_cells_are_refused(name):
    given = {"X": X, "y": Y, "weights": np.ones(40)}
    masked = np.ma.array(given[name])
    assert_allclose(fit(**given | {name: masked}).coef, ANSWER)
    masked[5] = np.ma.masked
    for form in (masked, list(masked)):
        with pytest.raises(ValueError, match=f"{name} has a masked cell at row 5"):
            fit(**given | {name: form})


@pytest.mark.parametrize(
    "dates",
    [
        DAYS,
        DAYS - DAYS[0],
        np.r_[DAYS[1:], np.datetime64("NaT")],
        pd.DataFrame({"day": DAYS}),
        pd.DataFrame({"age": X[:, 0], "day": DAYS}),
        pd.Series(DAYS).dt.tz_localize("UTC"),
        [[1.5, day] for day in DAYS.astype("M8[ns]")],
    ],
)
def test_dates_are_refused_in_fitting_and_in_predicting(dates):
    with pytest.raises(ValueError, match=r"date or duration.*unit"):
        fit(dates, Y)
    with pytest.raises(ValueError, match="date or duration"):
        fit(X[:, 0], Y).predict_proba(dates)


def test_a_missing_date_is_no_class():
    with pytest.raises(ValueError, match="row 39"):
        fit(X, pd.Series([*map(str, Y[1:]), pd.NaT], dtype=object))


def test_predictions_ignore_unused_columns_and_take_one_flat_row():
    found, expected = fit(FRAME, Y), expit(sm.add_constant(X) @ ANSWER)
    wider = FRAME.assign(name="someone", day=DAYS)[["name", "bmi", "day", "age"]]
    assert_allclose(found.predict_proba(wider)[:, 1], expected)
    for row in (list(X[3]), X[3], wider.iloc[3]):
        assert_allclose(found.predict_proba(row), [[1 - expected[3], expected[3]]])
    assert fit(X[:, 0], Y).predict_proba([1, 2]).shape == (2, 2)
    with pytest.raises(ValueError, match="the model has 2"):
        found.predict_proba([1, 2, 3])


def test_everything_defaults_to_maximum_likelihood():
    for model in (Objective, Softmax):
        assert_allclose(model(X, Y).gradient(ANSWER), 0, atol=1e-8)
