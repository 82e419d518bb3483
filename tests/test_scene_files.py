"""Links, scene files and exports."""

import base64
import contextlib
import io
import json
import zlib
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logreg.data.brush import Stroke, apply_stroke
from logreg.data.dataset import load
from logreg.data.points import Points
from logreg.data.settings import Drawing
from logreg.limits import changed, flag, number, put, values_before
from logreg.scene import Scene, codec, presets
from logreg.text import InputError
from logreg.views import exports
from logreg.views.lab.race import run_race
from logreg.views.visit import Visit
from tests.support import quick, random_problem

URL = "https://logistic-regression.example.org/teaching/convexity"
HOSTILE = ("=1+1</script><b>x</b>", "@cmd;-2")


def uploaded(rows, names=HOSTILE):
    X, y = random_problem(0, rows)
    return presets.with_source(Scene(upload=Points(X * 100 + 7, y, names, ("no", "+yes"), 3)), "upload")


@pytest.mark.parametrize("source", ["clouds", "penguins"])
def test_a_thousand_drawn_points_fit_a_link_exactly(source):
    scene = changed(
        presets.with_source(presets.opening(), source), {"data.second_column": 3, "data.far_count": 10}
    )
    dataset, rng, drawing = load(scene.data, None), np.random.default_rng(0), Drawing()
    corners = np.reshape(dataset.window, (2, 2))
    for place in rng.uniform(*corners.T, (1000, 1, 2)):  # the worst case: anywhere, of any class
        stroke = Stroke(
            int(rng.integers(2)), dataset.units.centre + dataset.units.scale * place, np.ones(2), True
        )
        drawing = apply_stroke(dataset.base, dataset.units, drawing, stroke)
    scene = put(scene, "data.drawing", drawing)
    link = codec.to_link(scene, URL)
    assert len(link) <= 8000
    assert codec.from_token(link.partition("?s=")[2]) == scene


def test_a_link_spells_out_its_own_page_and_leaves_out_untouched_lessons():
    scene = changed(presets.opening(), {"page": "speed", "classes.count": 4})
    token = codec.to_token(scene)
    parts = {path.partition(".")[0] for path in json.loads(codec.inflate(token))["settings"]}
    assert {"data", "run", "speed", "classes"} <= parts
    assert "curves" not in parts
    assert codec.from_token(token) == scene


def test_data_too_large_for_a_link_go_whole_into_a_file():
    scene = uploaded(30_000)
    assert codec.to_link(scene, URL) is None
    opened = codec.from_file(codec.to_file(scene)).upload
    assert_array_equal(opened.X, scene.upload.X)
    assert (opened.features, opened.classes, opened.dropped) == (HOSTILE, ("no", "+yes"), 3)


def test_a_link_that_lacks_a_setting_gets_the_value_that_behaves_as_before():
    @dataclass(frozen=True)
    class Later:
        shading: bool = flag(True, before=False)
        size: int = number(3, 0, 9, 1)

    assert values_before(Later) == {"shading": False, "size": 3}
    document = json.loads(codec.to_file(changed(Scene(), {"run.steps": 50, "data.seed": 7})))
    del document["settings"]["run.steps"]
    scene = codec.from_file(json.dumps(document).encode())
    assert (scene.run.steps, scene.data.seed) == (values_before(Scene)["run.steps"], 7)


def test_a_short_link_cannot_hold_more_rows_than_a_link_is_made_with():
    rows = 150_001
    alike = Points(np.zeros((rows, 1)), np.arange(rows) % 2, ("a",), ("no", "yes"))
    token = codec.to_token(presets.with_source(Scene(upload=alike), "upload"))
    assert len(token) < codec.MAX_LINK
    with pytest.raises(InputError, match="larger than"):
        codec.from_token(token)


@quick
@given(st.integers(0, 600), st.sampled_from("Ax9-_%中 "))
def test_a_cut_or_edited_link_is_refused_or_unchanged(place, letter):
    scene = presets.opening()
    token = codec.to_token(scene)
    place %= len(token)
    with pytest.raises(InputError, match="cut off"):
        codec.from_token(token[:place])
    with contextlib.suppress(InputError):
        assert codec.from_token(token[:place] + letter + token[place + 1 :]) == scene


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["logreg"], 3, "newer version"),
        (["logreg"], "1", "cut off"),
        (["settings"], [], "cut off"),
        (["settings", "run.steps"], 10**9, "run.steps"),
        (["settings", "data.size"], 100.5, "data.size"),
        (["settings", "data.noise"], float("nan"), "data.noise"),
        (["settings", "model.link"], {"a": 1}, "model.link"),
        (["settings", "display.map_zoom"], [1, 1, 0, 1], "map_zoom"),
        (["settings", "data.drawing.dots"], [[0, 0, 0]] * 2001, "dots"),
        (["settings", "__class__"], 1, "__class__"),
        (["upload", "labels"], [0, 1], "upload"),
        (["upload", "columns"], [[1e200] * 10] * 2, "upload"),
        (["upload", "features"], [1, 2], "cut off"),
    ],
)
def test_every_value_passes_the_limits_of_its_control(path, value, cause):
    document = json.loads(codec.to_file(uploaded(10)))
    (document[path[0]] if len(path) > 1 else document)[path[-1]] = value
    with pytest.raises(InputError, match=cause):
        codec.from_file(json.dumps(document).encode())


def test_a_link_that_unpacks_hugely_is_refused():
    with pytest.raises(InputError, match="larger than"):
        codec.from_token(base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode())


def test_csv_exports_hold_the_numbers_and_no_formulas():
    scene = uploaded(40)
    table = pd.read_csv(io.BytesIO(exports.data_csv(Visit(scene))))
    assert list(table) == ["'=1+1</script><b>x</b>", "'@cmd;'-2", "'+yes"]
    assert_allclose(table, np.column_stack([scene.upload.X, scene.upload.y]), rtol=1e-13)
    paths = pd.read_csv(io.BytesIO(exports.paths_csv(Visit(scene))))
    for side in run_race(Visit(scene)).sides:
        assert_allclose(paths[paths["run"] == side.key.upper()][["beta0", "beta1", "beta2"]], side.trace.beta)
