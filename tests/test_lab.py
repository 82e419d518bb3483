"""Each of the Lab's scenes shows what its name says, and its words stay true on awkward ones."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import logreg
from logreg.data.dataset import load
from logreg.experiments.race import Ending
from logreg.experiments.slices import Plane, slice_map
from logreg.limits import changed
from logreg.scene import presets
from logreg.scene.lab import PRESETS, Model
from logreg.views.lab import lab
from logreg.views.lab.race import run_race, standing_of
from logreg.views.visit import Visit
from tests import faults
from tests.pages import node, nodes, panels, scene_with, view_of, words
from tests.test_lab_verdicts import uploaded_scene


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


def said(scene):
    view = view_of("lab", scene)
    return " ".join(
        n["text"] for n in nodes(view) if isinstance(n, dict) and n["key"] in ("headline", "comparison")
    )


def drawn(dots):
    return scene_with({"data.source": "blank", "data.drawing.dots": dots})


def test_under_cloglog_the_convex_loss_has_one_minimum_from_every_start():
    cache = {}
    for first, second in itertools.product(range(-5, 6), repeat=2):
        scene = scene_with({"model.link": "cloglog", "run.start": [0, first, second], "run.steps": 60})
        found = run_race(Visit(scene, cache=cache))
        mle = found.sides[0]
        assert (len(mle.minima), found.verdict.endings[0] in (Ending.ONLY, Ending.MOVING)) == (1, True)
        assert (np.diff(mle.trace.path.value) <= 0).all()


@pytest.mark.parametrize("method", ["gd", "momentum", "sgd"])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_safe_step_is_safe_under_cloglog(preset, method):
    mle = run_race(Visit(scene_with({"model.link": "cloglog", "run.method": method}, preset))).sides[0]
    assert mle.trace.path.value[-1] < mle.trace.path.value[0]
    assert np.abs(mle.trace.beta).max() < 30


@pytest.mark.parametrize("data", [{"data.balance": 0.1}, {"data.source": "xor"}])
def test_a_runaway_is_named_over_a_map_worth_seeing(data):
    scene = changed(presets.with_source(scene_with(), "clouds"), data | {"run.method": "damped-newton"})
    found = run_race(Visit(scene))
    assert found.verdict.endings[1] == found.fits["ols"].status == "diverged"
    assert "OLS has no finite best fit" in said(scene)
    assert numbers(panels(view_of("lab", scene))["ols"].legend[0]["text"])[0] > 50


def test_new_data_start_without_the_old_remedies_and_at_the_end_of_their_runs():
    old = {"model.ridge": 1.0, "model.firth": True, "model.link": "probit", "display.playback.step": 0}
    assert said(scene_with(old)).startswith("At step 0, with ridge 1 and the probit link, MLE gets")
    view = view_of("lab", scene_with(old))
    for table in ("numbers", "estimates"):
        assert node(view, table, "table")["rows"][0][0]["text"] == "MLE with ridge 1 and the probit link"
    fresh = presets.with_source(scene_with(old), "moons")
    assert fresh.model == Model()
    assert said(fresh).startswith("By the end, MLE")


def test_firth_is_not_offered_for_two_points_and_says_why_if_it_is_on():
    scene = drawn([[0, 0, 0], [1, 1, 1]])
    assert "Use Firth" not in words(view_of("lab", scene))
    assert "Firth's correction gives no estimate" in said(changed(scene, {"model.firth": True}))


def test_advice_is_something_that_the_reader_can_still_do():
    assert said(scene_with({"run.steps": 10})).endswith("Try more steps, or Newton with line search.")
    far = {"run.steps": 10, "run.method": "damped-newton"}
    assert "line search" not in said(changed(uploaded_scene(*faults.thin_overlap()), far))
    iris = presets.with_source(scene_with(), "iris")
    assert "same species" in said(changed(iris, {"data.negative": 2}))
    assert "same measurement" in said(changed(iris, {"data.second_column": 0}))


@pytest.mark.parametrize("mode", ["learned", "held", "single"])
def test_a_thin_overlap_is_not_separation(mode):
    scene = changed(uploaded_scene(*faults.thin_overlap()), {"model.mode": mode, "run.steps": 10})
    assert run_race(Visit(scene)).study.obstacle is None


def test_a_drag_does_not_make_overlapping_points_separated():
    data = {"source": "logistic", "size": 1000, "seed": 3, "separation": 6, "noise": 0.1, "far_count": 0}
    scene = scene_with({f"data.{name}": value for name, value in data.items()})
    assert standing_of(Visit(scene, "data.separation")).race.verdict is not None


@pytest.mark.parametrize(("name", "X", "y"), list(faults.awkward_uploads(10_000)), ids=range(4))
def test_maps_from_a_summary_are_faithful_and_marked_as_approximate(name, X, y):
    scene = changed(uploaded_scene(X, y), {"run.steps": 10})
    study = run_race(Visit(scene)).study
    for half in (5, 160):
        plane = Plane((1, 2), (-half, half, -half, half), 12)
        for loss, exact in logreg.landscape(study.X, y, plane.grid(study)).items():
            assert np.abs(slice_map(study, loss, plane).value - exact.value).max() < 0.01 * np.ptp(
                exact.value
            )
    assert "about" in panels(view_of("lab", scene, "run.start"))["ols"].legend[0]["text"]


def test_large_data_get_no_verdict_until_every_row_has_answered(monkeypatch):
    monkeypatch.setattr("logreg.views.visit._PATIENCE_SECONDS", 0)
    _, X, y = next(faults.awkward_uploads(4000))
    scene, cache, progress = changed(uploaded_scene(X, y), {"run.steps": 20}), {}, []
    while not progress or progress[-1] < 1:
        visit = Visit(scene, cache=cache, patient=False)
        view = lab(visit)
        progress.append(visit.progress)
        working = visit.progress < 1
        assert node(view, "headline")["text"].startswith("Working") == working
        assert (node(view, "numbers")["rows"][0][-1] == "…") == working
    assert len(progress) > 5
    assert node(view, "comparison") == node(view_of("lab", scene), "comparison")


@pytest.mark.parametrize(("rows", "mistakes"), [(30_000, 0), (4000, 3), (4000, 1000)])
def test_estimates_made_in_slices_are_those_of_fit(rows, mistakes):
    X = np.random.default_rng(0).normal(5, 3, size=(rows, 2))
    y = X[:, 0] > 5
    y[:mistakes] ^= True
    fits = run_race(Visit(changed(uploaded_scene(X, y), {"model.firth": True, "run.steps": 10}))).fits
    for key, options in {"mle": {}, "ols": {"loss": "ols"}, "firth": {"firth": True}}.items():
        expected = logreg.fit(X, y, **options)
        assert fits[key].status == expected.status
        assert_allclose(fits[key].coef, expected.coef, rtol=1e-5)
