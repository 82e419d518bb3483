"""The widget's Python side, and the example notebook."""

import json
import os
import re
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from numpy.testing import assert_array_equal

import logreg
from logreg.hosts.notebook.markdown import to_html
from logreg.text import LANGUAGES
from logreg.views.nodes import walk
from tests.pages import PAGES, scene_with, view_of
from tests.reader import Reader, table
from tests.support import ROOT, random_problem

X, y = random_problem(0, 50)


def reader_of(lab):
    reader = Reader()
    reader.session = lab._session
    return reader


def test_the_lab_shows_the_given_names_and_reads_back_what_was_drawn():
    frame = pd.DataFrame(X * [10, 1e4] + 170, columns=["height", "income"])
    reader = reader_of(lab := logreg.lab(frame, np.where(y, "ill", "well")))
    assert "income" in json.dumps(reader.view())
    assert_array_equal(lab.y, 1 - y)
    reader.stroke(1, (175, 300)).stroke("erase", frame.iloc[0])
    assert_array_equal(lab.X, [*frame.to_numpy()[1:], [175, 300]])
    assert_array_equal(lab.y, [*(1 - y[1:]), 1])


def test_undo_returns_to_the_given_points_and_no_further():
    given = X.copy()
    reader = reader_of(lab := logreg.lab(given, y))
    given[:] = lab.X[:] = 0
    assert len(reader.upload(table()).points.y) == len(lab.y) == 40
    reader.act("undo").act("undo")
    assert_array_equal(lab.X, X)


def test_one_feature_and_no_data():
    assert logreg.lab(X[:, 0], y).X.shape == (50, 1)
    assert_array_equal(logreg.lab().y, Reader().points.y)


def test_each_cell_numbers_its_own_requests(monkeypatch):
    lab, sent = logreg.lab(X, y), []
    monkeypatch.setattr(lab, "send", lambda message, buffers: sent.append(message | json.loads(buffers[0])))
    stroke = {
        "name": "stroke",
        "part": "data",
        "tool": 0,
        "places": [[9, 9]],
        "radius": [1, 1],
        "flat": False,
    }
    for cell in ("a", "a", "b"):  # the second is the first, sent again
        request = {"id": 1, "events": [stroke], "dragging": None, "held": []}
        lab._receive(lab, {"cell": cell, "request": request}, [])
    lab._receive(lab, {"cell": "c", "request": None}, [])
    assert [(each["answered"], each["changed"]) for each in sent] == [
        (1, True),
        (1, False),
        (1, True),
        (0, False),
    ]
    assert len(lab.y) == 52


def test_the_other_cells_hear_of_a_drag_when_it_ends(monkeypatch):
    lab, sent = logreg.lab(X, y), []
    monkeypatch.setattr(lab, "send", lambda message, buffers: sent.append(message["changed"]))
    move = {"name": "set", "changes": {"display.blend": 0.5}}
    for number, (events, dragging) in enumerate([([move], "display.blend"), ([], None), ([], None)], 1):
        request = {"id": number, "events": events, "dragging": dragging, "held": []}
        lab._receive(lab, {"cell": "a", "request": request}, [])
    assert sent == [False, True, False]


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((X,), {}, "both X and y"),
        ((np.hstack([X, X]), y), {}, "one or two features"),
        ((np.where(X > 1, np.nan, X), y), {}, "X has NaN at row"),
        ((X, y[1:]), {}, "lengths must match"),
        ((), {"language": "de"}, "language must be one of"),
        ((), {"height": "50%"}, "height must be a whole number"),
    ],
)
def test_wrong_input_is_named(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        logreg.lab(*arguments, **options)


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match=r"pip install .*\[notebook\]"):
        logreg.lab()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("page", PAGES)
def test_every_formula_becomes_mathml(page, language):
    changes = {"language": language} | ({} if page == "lab" else {f"{page}.prediction": 1})
    nodes = walk(view_of(page, scene_with(changes)).nodes)
    passages = [node["passages"][0] for node in nodes if isinstance(node, dict) and "passages" in node]
    assert passages
    for passage in passages:
        assert re.findall(r"\$|\\[a-zA-Z]+|\*\*", to_html(passage)) == []


def test_the_example_runs_and_its_claims_hold(monkeypatch, tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "why_likelihood.ipynb", 4)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    claims = """
assert abs(mle.coef - ols.coef).max() < 0.1
assert abs(slopes.median() - 3).max() < 0.1 and slopes["ols"].std() > 1.15 * slopes["mle"].std()
assert len(logreg.minima(logreg.Objective(X, y, "ols", intercept=0))) == 2
assert np.mean(fits[1].predict(X) == y) > np.mean(fits[0].predict(X) == y) + 0.1
data = logreg.datasets.load("clouds", seed=3, size=120, separation=2.2)
home, stuck = (logreg.descend(logreg.Objective(*data, loss, intercept=0), [-18, -14]) for loss in draws)
assert home.status == "converged" and np.linalg.norm(stuck.beta[-1] - [-18, -14]) < 5
"""
    notebook.cells.append(nbformat.v4.new_code_cell(claims))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    NotebookClient(notebook, timeout=120).execute()
    shown = [
        kind for cell in notebook.cells for out in cell.get("outputs", []) for kind in out.get("data", [])
    ]
    assert shown.count("application/vnd.plotly.v1+json") == 5
    assert shown.count("application/vnd.jupyter.widget-view+json") == 1
