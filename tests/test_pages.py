"""Each scene shows what its name says, and no scene breaks a page."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose

import logreg
from logreg.data.dataset import load
from logreg.data.points import Points
from logreg.experiments.classes import region
from logreg.limits import OneOf, Range, Several, changed, rules
from logreg.scene import Scene, codec, presets
from logreg.text import Text
from logreg.views import wire
from tests.pages import MODULES, PAGES, node, panels, scene_with, verdict_of, view_of, words
from tests.support import random_problem


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def test_the_threshold_moves_the_boundary_in_parallel():
    lines = []
    for threshold in (0.2, 0.9):
        marks = panels(view_of("sigmoid", scene_with({"sigmoid.threshold": threshold})))["data"].marks
        line = next(mark for mark in marks if mark["type"] == "line" and not mark["dashed"])
        lines.append(np.polyfit(line["x"], line["y"], 1))
    assert lines[0][0] == pytest.approx(lines[1][0])
    assert abs(lines[0][1] - lines[1][1]) > 1


def test_convexity_opens_broken_and_mends_at_one_half():
    view = view_of("convexity", scene_with())
    for claim in ("is not convex", "has a negative eigenvalue", "above your chord, which", "Minima found: 2"):
        assert claim in verdict_of(view)
    assert "saddle" in words(view)
    half = view_of("convexity", scene_with({"convexity.blend": 0.5}))
    assert "convex on any data" in verdict_of(half)
    assert node(half, "convexity.find")["changes"] is None


@pytest.mark.parametrize("blend", [0.7, 1])
def test_the_found_chord_lies_below_the_loss(blend):
    scene = scene_with({"convexity.blend": blend})
    ends = list(node(view_of("convexity", scene), "convexity.find")["changes"].values())
    points = load(presets.TWO_MINIMA, None).points
    objective = logreg.Objective(points.X, points.y, blend, intercept=0)
    assert objective.value(np.mean(ends, axis=0)) > objective.value(ends).mean()


def test_the_basin_map_has_both_basins():
    legend = panels(view_of("convexity", scene_with({"convexity.map": "basins"})))["map"].legend
    assert all(numbers(entry["text"])[0] > 20 for entry in legend[:2])


def test_speed_opens_with_ols_slower_and_newton_at_a_saddle():
    verdict = verdict_of(view_of("speed", scene_with()))
    mle, ols, mle_best, ols_best, _ = numbers(verdict)
    assert ols > 5 * mle
    assert mle_best < mle
    assert ols_best < ols
    assert verdict.endswith("saddle or peak.")


def test_statistics_opens_with_mle_tighter_and_ols_robust():
    view = view_of("statistics", scene_with())
    assert "MLE is tighter" in verdict_of(view)
    assert "OLS wins" in verdict_of(view)
    _, measured, theory, *_ = numbers(verdict_of(view))
    assert theory == pytest.approx(0.77, abs=0.04)
    assert measured == pytest.approx(theory, abs=0.1)
    for _, median, _, _, coverage, _ in node(view, "sampling")["rows"]:
        assert float(median) == pytest.approx(2, abs=0.05)
        assert 93 <= numbers(coverage)[0] <= 97
    for share, outcome in ((0, "level on new data"), (0.15, "both fail")):
        assert outcome in verdict_of(view_of("statistics", scene_with({"statistics.contamination": share})))


def test_irls_matches_newton_on_screen_and_the_line_leaves_the_unit_interval():
    view = view_of("squares", scene_with())
    irls, newton = ([cell["frames"] for cell in row[1:]] for row in node(view, "irls")["rows"])
    assert_allclose(irls, newton, atol=1e-10)
    assert numbers(verdict_of(view).partition("straight line")[2])[0] > 0


def test_the_middle_class_is_masked_in_a_row_but_not_in_a_ring():
    verdict = verdict_of(view_of("classes", scene_with()))
    assert "masks class 1" in verdict
    assert "squared error bends down" in verdict
    assert "Masking is no problem" in verdict_of(view_of("classes", scene_with({"classes.bend": 1})))


def test_decision_regions_have_the_area_that_a_grid_finds():
    coef = np.random.default_rng(0).normal(size=(3, 5, 3))
    x, y = np.meshgrid(*[np.linspace(-3, 3, 400)] * 2)
    winners = (coef @ np.array([np.ones(x.size), x.ravel(), y.ravel()])).argmax(axis=1)
    for label in range(5):
        for step, corners in enumerate(region(coef, label, (-3, 3, -3, 3)).transpose(1, 2, 0)):
            a, b = corners[np.isfinite(corners[:, 0])].T
            area = abs(a @ np.roll(b, 1) - b @ np.roll(a, 1)) / 2
            assert area / 36 == pytest.approx(np.mean(winners[step] == label), abs=0.005)


def test_each_claim_opens_a_scene_that_shows_it():
    evidence = {
        "convex": "is not convex",
        "fades": "OLS is slower",
        "irls": "one method",
        "efficient": "MLE is tighter",
        "exists": "neither loss has a minimum",
        "traps": "the one minimum found",
        "biased": "both are consistent",
        "worse": "OLS wins on new data",
    }
    for claim in MODULES["answer"]["CLAIMS"]:
        before = changed(presets.opening(), {"convexity.own_data": True, "convexity.blend": 0.1})
        scene = presets.staged(before, claim.page, claim.link(Text())["changes"])
        assert evidence[claim.key] in words(view_of(claim.page, scene))


AWKWARD = {
    "no points yet": [],
    "One point is not enough": [[1, 1, 0]],
    "of one class": [[1, 1, 1], [2, 0, 1]],
    "at one place": [[1, 1, 0], [1, 1, 1], [1, 1, 1]],
    "on one line": [[0, 0, 0], [1, 1, 1], [2, 2, 0], [3, 3, 1]],
    "classifies every point, so": [[-1, 0, 0], [-1, 1, 0], [1, 0, 1]],
    "not exactly on it": [[-1, 0, 0], [0, 1, 0], [0, 1, 1], [1, 0, 1], [1, 2, 1]],
}


def assert_sound(view, scene):
    json.loads(wire.encode([*view.nodes, *view.settings], Text(scene.language)).json)
    assert not re.search(r"\b(nan|NaN|inf|None)\b|\{[a-z_]+\}[ .,。]", words(view))
    for panel in panels(view).values():
        drawn = any(np.isfinite(mark.get("y", np.nan)).any() for mark in panel.marks)
        assert drawn or panel.figure["data"] or panel.message, panel.key
        if not panel.camera:
            for axis in ("xaxis", "yaxis"):
                low, high = panel.figure["layout"][axis]["range"]
                assert low < high, panel.key


@pytest.mark.parametrize("explanation", AWKWARD)
@pytest.mark.parametrize("page", PAGES)
def test_awkward_drawings_are_explained_and_kept(page, explanation):
    dots = AWKWARD[explanation]
    drawn = {"source": "blank", "drawing.dots": dots}
    scene = scene_with(
        {f"{part}.{k}": v for part in ("data", "classes") for k, v in drawn.items()}
        | {path: True for path in rules(Scene) if path.endswith("own_data")}
    )
    scene = changed(scene, {"statistics.replicates": 200, "statistics.size": 25})
    view = view_of(page, scene)
    assert_sound(view, scene)
    if page == "lab":
        assert explanation in node(view, "headline")["text"]
        assert sum(len(m["x"]) for m in panels(view)["data"].marks if m["type"] == "points") == len(dots)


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
def test_random_scenes_run_through_every_page(seed):
    scene = random_scene(seed)
    for page in PAGES:
        assert_sound(view_of(page, scene, dragging=[None, "data"][seed % 2]), scene)
    assert replace(codec.from_token(codec.to_token(scene)), upload=scene.upload) == scene


@pytest.mark.parametrize("page", PAGES)
def test_figures_are_valid_plotly(page):
    kinds = rules(Scene)["display.map"].options if page == "lab" else ["loss"]
    for kind in kinds:
        for panel in panels(view_of(page, scene_with({"display.map": kind}), "data")).values():
            assert len(go.Figure(panel.figure).data) == len(panel.figure["data"])
