"""`logreg.datasets` gives the very points that the app shows."""

import json
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_iris

import logreg
from logreg.data.settings import GENERATED, REAL
from logreg.scene.lab import PRESETS
from tests.reader import ADDRESS, Reader, table
from tests.support import ROOT


def assert_shown(arrays, reader):
    assert_array_equal(arrays[0], reader.points.X[:, : 1 if reader.scene.model.mode == "single" else 2])
    assert_array_equal(arrays[1], reader.points.y)


def link_of(reader):
    return f"{ADDRESS}?s={reader.link()}"


@pytest.mark.parametrize("name", [*GENERATED, *REAL])
def test_every_source(name):
    X, y = logreg.datasets.load(name)
    assert_array_equal(X, (points := Reader().source(name).points).X)
    assert_array_equal(y, points.y)


@pytest.mark.parametrize("name", PRESETS)
def test_every_named_scene(name):
    reader = Reader().preset(name)
    settings = {"size": reader.scene.data.size} if name in GENERATED else {}  # the source has the name too
    assert_shown(logreg.datasets.load(name, **settings), reader)


def test_settings_are_the_labs_but_for_the_largest_size():
    reader = Reader().source("moons").set({"data.size": 200, "data.seed": 7, "data.noise": 0.5})
    assert_array_equal(
        logreg.datasets.load("moons", size=np.int64(200), seed=7, noise=0.5)[0], reader.points.X
    )
    assert logreg.datasets.load("clouds", size=5001)[0].shape == (5001, 2)


def test_iris_is_scikit_learns():
    X, y = logreg.datasets.load("iris", first_column=0, second_column=2, positive=1, negative=2)
    assert_array_equal(X, load_iris().data[50:, [0, 2]])
    assert_array_equal(y, load_iris().target[50:] == 1)


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("moon", {}, "Choose one of clouds"),
        ("moons", {"n": 5}, "no setting 'n'. It has seed, size"),
        ("iris", {"size": 50}, "no setting 'size'. It has first_column"),
        ("moons", {"size": 2.5}, "size must be a whole number from 2 to 1,000,000"),
        ("moons", {"noise": -1}, "noise must be a number from 0.1 to 2.5"),
        ("iris", {"positive": "setosa"}, r"positive must be one of \(0, 1, 2\)"),
    ],
)
def test_wrong_names_and_settings(name, settings, cause):
    with pytest.raises(ValueError, match=cause):
        logreg.datasets.load(name, **settings)


def test_a_link_gives_its_drawn_and_uploaded_points():
    reader = Reader().upload(table()).stroke(1, (171, 69))
    reader.stroke("erase", reader.points.X[3])
    X, y = logreg.datasets.from_link(f" {link_of(reader)}#top\n")
    assert_shown((X, y), reader)
    assert (len(y), X[-1].tolist(), y[-1]) == (40, [171, 69], 1)


def test_links_of_lessons():
    _, y = logreg.datasets.from_link(link_of(Reader("classes").set({"classes.count": 4})))
    assert np.bincount(y).tolist() == [40] * 4
    reader = Reader().source("xor").act("go", page="speed")
    with pytest.raises(ValueError, match="example of the lesson 'speed'"):
        logreg.datasets.from_link(link_of(reader))
    assert_shown(logreg.datasets.from_link(link_of(reader.set({"speed.own_data": True}))), reader)


def test_links_without_a_whole_scene():
    with pytest.raises(ValueError, match="holds no scene"):
        logreg.datasets.from_link(ADDRESS)
    with pytest.raises(ValueError, match="cut off"):
        logreg.datasets.from_link(link_of(Reader())[:-9])


def test_importing_logreg_loads_only_numpy():
    script = """
import json, sys
before = set(sys.modules)
import logreg
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
print(json.dumps(sorted(loaded - sys.stdlib_module_names)))
"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))
    assert [name for name in loaded if not name.startswith("_")] == ["logreg", "numpy"]
