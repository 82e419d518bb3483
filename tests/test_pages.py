"""No scene breaks a page."""

import json
import random
import re
from dataclasses import replace
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest

from logreg.data.points import Points
from logreg.figures.panel import Panel
from logreg.limits import OneOf, Range, Several, changed, rules
from logreg.scene import Scene, codec
from logreg.text import Text
from logreg.views import wire
from tests.pages import PAGES, node, nodes, panels, scene_with, view_of, words
from tests.support import random_problem

AWKWARD = {
    "no points yet": [],
    "One point is not enough": [[1, 1, 0]],
    "of one class": [[1, 1, 1], [2, 0, 1]],
    "at one place": [[1, 1, 0], [1, 1, 1], [1, 1, 1]],
    "on one line": [[0, 0, 0], [1, 1, 1], [2, 2, 0], [3, 3, 1]],
    "classifies every point, so": [[-1, 0, 0], [-1, 1, 0], [1, 0, 1]],
    "not exactly on it": [[-1, 0, 0], [0, 1, 0], [0, 1, 1], [1, 0, 1], [1, 2, 1]],
}
WITH_DRAWINGS = ["lab", "classes", *(page for page in PAGES if f"{page}.own_data" in rules(Scene))]

ON_LAB_DATA = {path: True for path in rules(Scene) if path.endswith("own_data")}


@cache
def words_without_a_drawing(page):
    return words(view_of(page, scene_with(ON_LAB_DATA)))


def count_points(panel):
    """Without the rings around mistakes."""
    return sum(len(mark["x"]) for mark in panel.marks if mark["type"] == "points" and "where" not in mark)


def assert_sound(view, scene):
    json.loads(wire.encode([*view.nodes, *view.settings], Text(scene.language)).json)
    assert not re.search(r"\b(nan|NaN|inf|None)\b|\{[a-z_]+\}[ .,。]", words(view))
    for panel in (each for each in nodes(view) if isinstance(each, Panel)):
        drawn = any(np.isfinite(mark.get("y", np.nan)).any() for mark in panel.marks)
        assert drawn or panel.ground or panel.figure["data"] or panel.message, panel.key
        if not panel.camera:
            for axis in ("xaxis", "yaxis"):
                low, high = panel.figure["layout"][axis]["range"]
                assert low < high, panel.key


@pytest.mark.parametrize("explanation", AWKWARD)
@pytest.mark.parametrize("page", WITH_DRAWINGS)
def test_awkward_drawings_are_explained_and_kept(page, explanation):
    dots = AWKWARD[explanation]
    drawn = {"source": "blank", "drawing.dots": dots}
    scene = scene_with(
        {f"{part}.{k}": v for part in ("data", "classes") for k, v in drawn.items()} | ON_LAB_DATA
    )
    view = view_of(page, scene)
    assert_sound(view, scene)
    assert words(view) != words_without_a_drawing(page)
    if page == "lab":
        assert explanation in node(view, "headline")["text"]
        assert count_points(panels(view)["data"]) == len(dots)


@pytest.mark.parametrize("dots", AWKWARD.values(), ids=AWKWARD)
def test_the_curves_page_keeps_an_awkward_drawing_of_its_own(dots):
    scene = scene_with({"curves.source": "blank", "curves.drawing.dots": dots})
    view = view_of("curves", scene)
    assert_sound(view, scene)
    assert count_points(panels(view)["mle"]) == len(dots)


def random_value(rng, path, rule):
    if path.endswith("dots"):
        return [
            [rng.randint(-4, 4), rng.randint(-40, 40) / 10, rng.randint(0, 4)]
            for _ in range(rng.choice([0, 2, 9]))
        ]
    if path.endswith("erased"):
        return rng.sample(range(30), rng.choice([0, 25]))
    if path.endswith("zoom"):
        return rng.choice([[], [], [-900, 900, -900, 900], [1, 1.02, -3, -2.98]])
    if isinstance(rule, OneOf):
        return rng.choice(rule.options)
    if isinstance(rule, Several):
        reach = rng.choice([0, 3, 3, 30, 1000])
        return [rng.uniform(-reach, reach) for _ in range(rule.most)]
    if isinstance(rule, Range):
        between = (rng.randint if isinstance(rule.step, int) else rng.uniform)(rule.low, rule.high)
        return rng.choice([rule.low, rule.high, between, between])
    return "lab"


def random_scene(seed):
    rng = random.Random(seed)
    X, y = random_problem(seed, rng.choice([8, 60, 3000]), rng.choice([1, 2]))
    upload = Points(
        X * rng.choice([1e-7, 1, 1e9]) + rng.choice([0, 2000]), y, ("a", "b")[: X.shape[1]], ("n", "p")
    )
    return changed(
        Scene(upload=upload), {path: random_value(rng, path, rule) for path, rule in rules(Scene).items()}
    )


@pytest.mark.parametrize("seed", range(24))
def test_random_scenes_run_through_every_page(seed, monkeypatch):
    monkeypatch.setattr("logreg.experiments.speed.PATIENCE", 60)
    scene = random_scene(seed)
    for page in PAGES:
        assert_sound(view_of(page, scene, dragging=[None, "data"][seed % 2]), scene)
    assert replace(codec.from_token(codec.to_token(scene)), upload=scene.upload) == scene


@pytest.mark.parametrize("page", PAGES)
def test_figures_are_valid_plotly(page):
    kinds = rules(Scene)["display.map"].options if page == "lab" else ["loss"]
    for kind in kinds:
        drawn = panels(view_of(page, scene_with({"display.map": kind}), "data"))
        assert drawn
        for panel in drawn.values():
            assert len(go.Figure(panel.figure).data) == len(panel.figure["data"])
