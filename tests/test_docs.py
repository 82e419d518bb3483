"""The manual's examples run, its links lead somewhere, and its recipes for extending the code work."""

import doctest
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import logreg
from logreg.model.formulas import PointLoss
from logreg.model.losses import LOSSES
from logreg.optimize.methods import METHODS, Method
from tests.support import ROOT, random_problem


def test_the_python_examples():
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 15) == (0, True)


def test_the_notebook_examples():
    result = doctest.testfile(str(ROOT / "docs" / "notebook.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 5) == (0, True)


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_between_pages(page):
    for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_a_new_loss_and_a_new_optimiser_are_one_entry_each(monkeypatch):
    def odds_against(point):
        return point.r / point.s

    def halved_newton(problem, state, tick):
        beta = state.beta
        step = np.linalg.solve(problem.hessian(beta), problem.gradient(beta)[..., None])[..., 0]
        return state._replace(beta=beta - step / 2)

    monkeypatch.setitem(LOSSES, "odds", PointLoss("Odds", odds_against, odds_against, odds_against))
    monkeypatch.setitem(METHODS, "halved", Method(halved_newton))
    X, y = random_problem(0)
    path = logreg.descend(logreg.Objective(X, y, "odds"), np.zeros(3), "halved")
    assert_allclose(path.beta[-1], logreg.fit(X, y, "odds").coef, atol=1e-5)
    margins = (2 * y - 1) * (path.beta[-1, 0] + X @ path.beta[-1, 1:])
    found = logreg.landscape(X, y, path.beta[-1], ["odds"])["odds"]
    assert found.value == pytest.approx(np.exp(-margins).sum())
