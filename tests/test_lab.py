"""Each of the Lab's scenes shows what its name says."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import logreg
from logreg.data.dataset import load
from logreg.limits import changed
from logreg.scene import presets
from logreg.views.lab.race import run_race
from logreg.views.visit import Visit
from tests.pages import node, panels, scene_with, view_of


def race(preset):
    return run_race(Visit(scene_with(preset=preset))).sides


def numbers(text):
    return [float(number) for number in re.findall(r"\d+", text)]


def test_two_minima():
    mle, ols = race("two_minima")
    assert (len(mle.minima), len(ols.minima)) == (1, 2)
    assert_allclose(ols.trace.beta[-1], ols.minima[1].beta, atol=1e-4)
    headline = node(view_of("lab", scene_with()), "headline")["text"]
    assert headline == "By the end, MLE is in its only minimum. OLS is in the worse of two minima found."


def test_from_the_other_basin_the_lab_says_that_ols_wins():
    view = view_of("lab", scene_with({"run.start": [0, 3, 0], "run.method": "damped-newton"}))
    assert "better of two" in node(view, "headline")["text"]
    assert node(view, "comparison")["text"].startswith("OLS gets more points right")


def test_a_confidently_wrong_start():
    mle, ols = race("wrong_start")
    assert mle.trace.accuracy[0] < 0.2
    assert (mle.trace.path.status, ols.trace.path.status) == ("converged", "plateau")
    assert ols.trace.accuracy[-1] < 0.2 < 0.8 < mle.trace.accuracy[-1]


def test_both_agree():
    mle, ols = race("agree")
    assert (mle.trace.path.status, ols.trace.path.status, len(ols.minima)) == ("converged", "converged", 1)
    assert_allclose(mle.trace.beta[-1], ols.trace.beta[-1], atol=0.05)


def test_separable_data_offer_ridge_and_firth():
    scene = scene_with(preset="separable")
    assert [side.trace.path.status for side in race("separable")] == ["separated"] * 2
    for button, fit in (("lab.add_ridge", "mle"), ("lab.use_firth", "firth")):
        fixed = changed(scene, node(view_of("lab", scene), button)["changes"])
        assert run_race(Visit(fixed)).fits[fit].status == "converged"


def test_the_indefinite_region_spreads_with_the_blend():
    views = [view_of("lab", scene_with({"display.blend": blend})) for blend in (0.5, 0.8, 1)]
    shares = [numbers(panels(view)["ols"].legend[0]["text"])[0] for view in views]
    assert 0 == shares[0] < shares[1] < shares[2]


def test_the_map_is_the_slice_through_the_current_iterate():
    view = view_of("lab", scene_with({"display.playback.step": 3, "display.map": "surface"}))
    points = load(presets.TWO_MINIMA, None).points
    objective = logreg.Objective(points.X, points.y, "ols")
    path = logreg.descend(objective, [0, -2, -2])
    surface, trail, _ = panels(view)["ols"].figure["data"]
    assert surface["z"][5, 9] == pytest.approx(
        objective.value([path.beta[3, 0], surface["x"][9], surface["y"][5]])
    )
    assert_allclose(trail["z"], path.value)


@pytest.mark.parametrize("link", ["logit", "cloglog"])
def test_the_boundary_is_where_the_fit_says_one_half_in_the_readers_units(link):
    scene = changed(
        presets.with_source(scene_with(), "penguins"), {"model.link": link, "run.method": "damped-newton"}
    )
    line = next(mark for mark in panels(view_of("lab", scene))["data"].marks if mark["type"] == "line")
    points = load(scene.data, None).points
    ends = np.column_stack([line["x"][-1], line["y"][-1]])
    assert_allclose(logreg.fit(points.X, points.y, link=link).predict_proba(ends), 0.5, atol=1e-3)
