"""What a `Fit` offers beside its coefficients, and how it looks in a notebook."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import logreg
from tests.support import random_problem


@pytest.mark.parametrize("classes", [2, 3])
def test_aic_and_predictions_agree_with_statsmodels(classes):
    X, y = random_problem(0, classes=classes)
    labels = np.array(["a", "b", "c"])
    found, peer = logreg.fit(X, labels[y]), sm.MNLogit(y, sm.add_constant(X)).fit(disp=False)
    assert found.aic == pytest.approx(peer.aic)
    assert_array_equal(found.predict(X), labels[peer.predict().argmax(axis=1)])
    assert logreg.fit(X[:, [0, 1, 1]], y).aic == pytest.approx(peer.aic)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_table_shows_names_as_text(classes):
    X, y = random_problem(0, classes=classes)
    names = ["<script>a()</script>", "R&D"]
    found = logreg.fit(pd.DataFrame(X, columns=names), np.array(["<b>", "<i>", "<u>"])[y])
    summary = pickle.loads(pickle.dumps(found.summary()))
    assert isinstance(summary, str)
    assert summary._repr_html_() == found._repr_html_()
    page = ElementTree.fromstring(found._repr_html_().replace("<br>", " "))
    assert not {"script", "b", "i", "u"} & {element.tag for element in page.iter()}
    rows = page.findall("table/tbody/tr")
    assert [row[0].text for row in rows] == ["intercept", *names] * (classes - 1)
    assert_allclose([float(row[1].text) for row in rows], found.coef.ravel(), rtol=1e-3)


def test_repr_is_one_short_line():
    shown = repr(logreg.fit(*random_problem(0, 2000, 30)))
    assert "converged" in shown
    assert len(shown) < 130
    assert "\n" not in shown


@pytest.mark.parametrize(("name", "shown"), [("hours", "hours"), (None, "x1")])
def test_a_series_keeps_its_name(name, shown):
    hours = pd.Series([1, 2, 3, 4], name=name)
    found = logreg.fit(hours, [0, 1, 0, 1])
    assert found.names == ("intercept", shown)
    assert found.predict(hours).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array])
def test_sparse_input_is_told_the_fix(kind):
    X, y = random_problem(0)
    with pytest.raises(ValueError, match=r"X\.toarray\(\)"):
        logreg.fit(kind(X), y)


def test_a_column_of_ones_is_told_the_fix():
    X, y = random_problem(0)
    found = logreg.fit(sm.add_constant(pd.DataFrame(X)), y)
    assert found.status == "rank-deficient"
    assert all("add_constant" in shown for shown in (repr(found), found.summary(), found._repr_html_()))
    assert "add_constant" not in logreg.fit(X[:, [0, 0]], y).summary()
