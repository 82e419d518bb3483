"""The Share dialog's Python, run on the exported data, gives what the Lab shows."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from plotly.graph_objects import Figure

from logreg.views import exports
from logreg.views.lab.maps import map_panels
from logreg.views.lab.race import standing_of
from logreg.views.visit import Visit
from tests.reader import ADDRESS, Reader, table

NAMES = ('x");raise SystemExit#', "=1+1")
SCENES = {
    "as it opens": lambda: Reader(),
    "a slice": lambda: Reader().set(
        {"model.mode": "learned", "display.across": 1, "display.map": "curvature"}
    ),
    "held and blended": lambda: Reader().set(
        {"model.mode": "held", "model.intercept": 0.5, "display.blend": 0.7}
    ),
    "zoomed, with one rate": lambda: Reader().set(
        {"display.map_zoom": [-1, 2, 0, 3], "run.shared_rate": True}
    ),
    "another rival": lambda: Reader().set({"display.rival": "focal", "display.blend": 0.5}),
    "random batches": lambda: Reader().set({"run.method": "sgd", "run.steps": 50}),
    "one feature": lambda: Reader().source("iris").set({"model.mode": "single", "model.link": "probit"}),
    "an upload with Firth": lambda: Reader().upload(table(names=NAMES)).set({"model.firth": True}),
    "an upload with a ridge": lambda: Reader().upload(table()).stroke(1, (150, 90)).set({"model.ridge": 3.0}),
    "separated": lambda: Reader().source("separable"),
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Figure, "show", lambda figure: None)

    def snippet_of(reader):
        (tmp_path / exports.DATA_FILE).write_bytes(reader.saved("data"))
        code = reader.act("share", address=ADDRESS).node("snippet")["text"]
        assert not any(name in code for name in NAMES)
        exec(code, names := {})
        return names, capsys.readouterr().out

    return snippet_of


@pytest.mark.parametrize("make", SCENES.values(), ids=SCENES)
def test_estimates_paths_and_maps(make, run):
    names, printed = run(reader := make())
    standing = standing_of(visit := Visit(reader.scene))
    numbers = np.array(re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", printed), float)
    for fit in standing.race.fits.values():
        assert str(fit.status) in printed
        for value in filter(np.isfinite, [*fit.coef, *fit.stderr]):
            assert np.isclose(numbers, value, rtol=1e-4, atol=0).any()
    for side, path in zip(standing.sides, names["paths"], strict=True):
        assert_allclose(path.beta, side.trace.beta[:, standing.study.free], rtol=1e-7, atol=1e-9)
    for panel, axis in zip(map_panels(visit, standing), ["x", "x2"], strict=True):
        ground, *others = names["figure"].select_traces({"xaxis": axis})
        assert_allclose([*ground.x[[0, -1]], *ground.y[[0, -1]]], panel.ground[0]["window"])
        assert_allclose(ground.z.ravel(), panel.ground[0]["z"], atol=1e-4)
        (path,) = (trace for trace in others if trace.name == "path")
        (trail,) = (mark for mark in panel.marks if mark["type"] == "trail")
        assert_allclose([path.x, path.y], [trail["x"], trail["y"]], rtol=1e-7, atol=1e-9)


def test_with_nothing_to_fit_it_only_reads_the_table(run):
    names, printed = run(Reader().source("blank").stroke(1, (0, 0)))
    assert (len(names["y"]), printed) == (1, "")
