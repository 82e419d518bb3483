"""Each of the Lab's scenes shows what its name says, and its words stay true on awkward ones."""

import itertools
import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit

import logreg
from logreg.data.dataset import load
from logreg.experiments.race import Ending
from logreg.experiments.ranks import Rank, ranks_of
from logreg.experiments.slices import Plane
from logreg.limits import changed
from logreg.optimize.minima import Stationary
from logreg.scene import codec, presets
from logreg.scene.lab import CHALLENGES, PRESETS, RIVALS, Model
from logreg.views.lab import lab
from logreg.views.lab.race import run_race, standing_of
from logreg.views.map_panel import loss_map
from logreg.views.visit import Visit
from tests import faults
from tests.pages import node, nodes, panels, scene_with, view_of, words
from tests.test_lab_verdicts import uploaded_scene


def race(preset):
    return run_race(Visit(scene_with(preset=preset))).sides


def numbers(text):
    return [float(number) for number in re.findall(r"\d+", text)]


def test_the_opening_scene_is_a_whole_loss_on_which_ols_strands_the_far_group():
    scene = presets.opening()
    found, points = run_race(Visit(scene)), load(scene.data, None).points
    far = points.X[-scene.data.far_count :]
    mle, ols = (side.trace.beta[-1] for side in found.sides)
    assert (len(found.study.free), found.verdict.endings) == (2, (Ending.ONLY, Ending.LOCAL))
    assert (far @ mle[1:] < 0).all()
    assert (far @ ols[1:] > 0).all()
    assert found.verdict.given_up == np.sum(expit((2 * points.y - 1) * (points.X @ ols[1:])) < 0.02)
    assert f"given up on {found.verdict.given_up} points" in said(scene)


def test_only_the_untouched_opening_plays_by_itself():
    def plays(visit):
        return node(lab(visit), "display.playback")["autoplay"]

    assert plays(Visit(presets.opening("zh")))
    assert not plays(Visit(presets.opening(), linked=True))
    assert not plays(Visit(changed(presets.opening(), {"data.seed": 1})))


def test_the_second_step_leaves_the_breaking_to_the_reader():
    scene = changed(presets.opening(), node(view_of("lab", presets.opening()), "guide.bend")["changes"])
    assert (scene.display.blend, scene.data) == (0, presets.STRANDED)
    assert panels(view_of("lab", scene))["ols"].legend[1]["text"] == "bends down: 0%"


def rows_across_the_diagonal():
    points = load(replace(presets.STRANDED, far_count=0), None).points
    return np.flatnonzero((points.X.sum(axis=1) > 0) != points.y).tolist()


SOLUTIONS = {
    "free": {"run.start": [0, 1, -4]},
    "separate": {"data.drawing.erased": rows_across_the_diagonal()},
    "bend": {"data.separation": 5, "run.start": [0, -2, -2]},
    "beat": {"data.drawing.dots": [[3.5, 3, 0]] * 20},
    "six": {
        "data.drawing.dots": [[3, 4, 0], [3, -2, 0], [3, -3, 0], [1, 0, 1], [1, -1, 1], [4, -1, 1]],
        "run.start": [0, 1, 2],
    },
}


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_begins_unsolved_and_a_link_proves_its_solution(name):
    def verdict(scene):
        return node(view_of("lab", codec.from_token(codec.to_token(scene))), "progress_made")["text"]

    listed = changed(presets.opening(), {"guide.step": "challenges"})
    begun = presets.staged(
        listed, "lab", node(view_of("lab", listed), f"challenge_{name}")["details"]["changes"]
    )
    solved = changed(begun, SOLUTIONS[name])
    assert verdict(begun).startswith("Not yet")
    assert verdict(solved) == "✓ Solved"
    for shortcut in ({"model.ridge": 1.0}, {"display.rival": "absolute"}, {"display.blend": 0.9}):
        assert verdict(changed(solved, shortcut)).startswith("Not yet")


def test_the_challenge_to_bend_the_blend_begins_with_a_map_that_does_not_bend():
    view = view_of("lab", presets.staged(presets.opening(), "lab", presets.CHALLENGE_SCENES["bend"]))
    assert panels(view)["ols"].legend[1]["text"] == "bends down: 0%"


def multiplied(values, step=-1):
    return values["weights"][step] @ values["basis"] + values["offset"]


@pytest.mark.parametrize("link", ["logit", "cloglog"])
@pytest.mark.parametrize("mode", ["learned", "single"])
def test_shading_rings_and_tips_show_the_prediction_of_the_run_that_is_named(link, mode):
    settings = {
        "model.link": link,
        "model.mode": mode,
        "run.method": "damped-newton",
        "display.predicts_left": True,
    }
    scene = changed(presets.with_source(scene_with(), "penguins"), settings)
    panel, points = panels(view_of("lab", scene))["data"], load(scene.data, None).points
    X = points.X[:, : 1 if mode == "single" else 2]
    fit = logreg.fit(X, points.y, link=link)
    chance = fit.predict_proba(X)[np.arange(len(X)), points.y]
    assert "MLE" in panel.title
    (rings,) = (mark for mark in panel.marks if "where" in mark)
    assert ((multiplied(rings["where"]) > 0) == (chance < 0.5)).all()
    left, right, bottom, top = panel.ground[0]["window"]
    corners = np.array([[left, bottom], [right, bottom], [left, top], [right, top]])[:, : X.shape[1]]
    assert_allclose(multiplied(panel.ground[0]["z"]), fit.coef[0] + corners @ fit.coef[1:], rtol=1e-3)
    mle_cost, ols_cost = (
        np.array([text.replace("−", "-") for text in row["columns"][0]], float) for row in panel.tips["rows"]
    )
    assert_allclose(mle_cost, -np.log(chance), rtol=0.01, atol=1e-6)
    assert_allclose(ols_cost, (1 - chance) ** 2 / 2, rtol=0.01, atol=1e-6)


def test_a_minimum_that_is_clicked_gives_its_own_classifier():
    points = load(presets.STRANDED, None).points
    pins = [mark for mark in panels(view_of("lab", presets.opening()))["ols"].marks if mark["type"] == "pin"]
    assert ["lowest" in pin["text"] for pin in pins] == [True, False]
    for pin in pins:
        assert f"{np.mean((points.X @ pin['coefficients'][1:] > 0) == points.y):.0%} right" in pin["text"]


def test_marks_that_lie_off_a_slice_say_so():
    marks = panels(view_of("lab", scene_with({"run.start": [3, -2, -2], "display.playback.step": 0})))[
        "mle"
    ].marks
    assert (marks[0]["faint"][0], marks[0]["faint"][-1]) == (False, True)
    assert "minimum, off this slice" in [mark.get("text") for mark in marks]


def test_the_data_chart_stays_put_while_rows_of_an_upload_are_erased():
    X = np.random.default_rng(0).normal(50, 9, (40, 2))
    scene, cache = uploaded_scene(X, X[:, 0] > X[::-1, 1]), {}
    before = panels(lab(Visit(scene, cache=cache)))["data"].figure["layout"]
    erased = changed(scene, {"data.drawing.erased": list(range(20))})
    during = panels(lab(Visit(erased, "data", cache=cache)))["data"].figure["layout"]
    for axis in ("xaxis", "yaxis"):
        assert_allclose(during[axis]["range"], before[axis]["range"])


@pytest.mark.parametrize("rival", RIVALS)
def test_any_loss_can_be_the_right_hand_one(rival):
    scene = scene_with(
        {"display.rival": rival, "run.method": "damped-newton", "display.digits": True}, "agree"
    )
    view, points = view_of("lab", scene), load(scene.data, None).points
    assert ("OLS" in said(scene) + panels(view)["ols"].title + str(node(view, "display.blend")["ends"])) == (
        rival == "ols"
    )
    expected, row = logreg.fit(points.X, points.y, rival), node(view, "estimates", "table")["rows"][1]
    assert row[-1] == expected.status
    if expected.status == "converged":
        assert_allclose(
            [float(part) for part in row[2].split("±")], [expected.coef[1], expected.stderr[1]], rtol=1e-4
        )


@pytest.mark.parametrize(
    ("rival", "words", "minima"),
    [
        ("ols", "The same is true", 0),
        ("smoothed", "finite best fit", 1),
        ("squared-hinge", "whole region", 0),
    ],
)
def test_what_separation_does_depends_on_the_loss(rival, words, minima):
    scene = scene_with({"display.rival": rival}, "separable")
    assert words in said(scene)
    assert len(run_race(Visit(scene)).sides[1].minima) == minima


def test_two_minima():
    mle, ols = race("two_minima")
    assert (len(mle.minima), len(ols.minima)) == (1, 2)
    assert_allclose(ols.trace.beta[-1], ols.minima[1].beta, atol=1e-4)
    headline = node(view_of("lab", scene_with()), "headline")["text"]
    assert "MLE is at its best fit, with 64%" in headline
    assert "OLS is stuck in a false minimum, with 65%" in headline


def test_from_the_other_basin_the_lab_says_that_ols_wins():
    view = view_of("lab", scene_with({"run.start": [0, 3, 0], "run.method": "damped-newton"}))
    assert "better of two" in node(view, "headline")["text"]
    assert node(view, "comparison")["text"].startswith("OLS classifies these points better")


def test_the_twist_offers_the_start_from_which_ols_wins():
    scene = changed(scene_with(), node(view_of("lab", scene_with()), "lab.start_there")["changes"])
    assert "OLS is in the better of two minima found, with 83%" in said(scene)


def test_an_overshoot_is_blamed_on_the_method_and_crowns_no_winner():
    words = said(changed(presets.opening(), {"run.method": "newton"}))
    assert ("overshot" in words, "better" in words) == (True, False)


def test_the_opening_trap_holds_newtons_method_too():
    trapped = run_race(Visit(presets.opening())).sides[1].trace.beta[-1]
    nudged = {"run.method": "damped-newton", "run.start": (trapped - [0, 0.3, 0.3]).tolist()}
    assert run_race(Visit(changed(presets.opening(), nudged))).verdict.endings[1] == Ending.LOCAL


def test_a_loss_that_levels_off_has_no_one_likelihood_on_separated_data():
    assert np.isnan(logreg.fit([[0], [1], [2], [3]], [0, 0, 1, 1], "squared-hinge").loglik)


def test_a_loss_that_grows_exponentially_still_spreads_its_contours():
    (ground,) = panels(view_of("lab", changed(presets.opening(), {"display.rival": "exponential"})))[
        "ols"
    ].ground
    shares = np.bincount(np.searchsorted([band["level"] for band in ground["bands"]], ground["z"]))
    assert shares.max() < 0.3 * shares.sum()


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
    shares = [numbers(panels(view)["ols"].legend[1]["text"])[0] for view in views]
    assert 0 == shares[0] < shares[1] < shares[2]


def test_the_map_is_the_slice_through_the_current_iterate():
    view = view_of("lab", scene_with({"display.playback.step": 3, "display.map": "surface"}))
    points = load(presets.TWO_MINIMA, None).points
    objective = logreg.Objective(points.X, points.y, "ols")
    path = logreg.descend(objective, [0, -2, -2])
    (surface,), trail = panels(view)["ols"].ground, panels(view)["ols"].marks[0]
    x, y = (np.linspace(*ends, surface["columns"]) for ends in np.reshape(surface["window"], (2, 2)))
    assert surface["z"].reshape(len(y), -1)[5, 9] == pytest.approx(
        objective.value([path.beta[3, 0], x[9], y[5]])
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
    assert numbers(panels(view_of("lab", scene))["ols"].legend[1]["text"])[0] > 50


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
            assert np.abs(
                loss_map(Visit(scene), study, loss, plane).value - exact.value
            ).max() < 0.01 * np.ptp(exact.value)
    assert "about" in panels(view_of("lab", scene, "run.start"))["ols"].legend[1]["text"]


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


def labels_on(view, key):
    return {mark["text"]: mark for mark in panels(view)[key].marks if mark["type"] == "label"}


def test_a_minimum_outside_the_map_is_marked_at_the_edge_toward_it():
    scene = changed(presets.opening(), {"display.map_zoom": [-1, 1, -1, 1]})
    points = load(scene.data, None).points
    best = sm.Logit(points.y, points.X).fit(disp=False).params
    mark = labels_on(lab(Visit(scene)), "mle")["minimum, beyond the edge"]
    assert_allclose([mark["x"], mark["y"]], 0.96 * best / np.abs(best).max(), atol=1e-4)


def test_the_one_minimum_is_called_false_if_the_loss_is_lower_at_infinity():
    changes = {"data.far_count": 40, "data.separation": 6.0, "display.map": "basins"}
    view = lab(Visit(changed(presets.opening(), changes)))
    for key, label, basin in [("ols", "false minimum", "false"), ("mle", "minimum", "minimum")]:
        assert list(labels_on(view, key)) == [label]
        assert panels(view)[key].legend[0]["text"].startswith(basin)
        assert "intercept 0" in panels(view)[key].note
    assert panels(view)["ols"].legend[0]["color"] != panels(view)["mle"].legend[0]["color"]
    assert "darker is better" not in node(view, "told")["text"]
    assert "OLS is stuck in a false minimum, with" in node(view, "headline")["text"]


def test_a_minimum_as_low_as_the_lowest_is_not_called_false():
    minima = [Stationary(np.array([place]), value) for place, value in enumerate([2.0, 2 + 1e-12, 2.001])]
    assert ranks_of(minima) == [Rank.LOWEST, Rank.LOWEST, Rank.FALSE]
    assert ranks_of(minima, beaten=True) == [Rank.FALSE] * 3


def test_runs_that_end_apart_on_separated_data_are_not_said_to_tie():
    scene = changed(presets.opening(), {"data.noise": 0.1})
    points, race = load(scene.data, None).points, run_race(Visit(scene))
    right = np.mean((points.X @ race.sides[1].trace.beta[-1, 1:] > 0) == points.y)
    assert right < 0.9
    assert f"MLE gets 100% of the points right and OLS gets {right:.0%}" in said(scene)
    assert "do not end alike" not in said(scene_with(preset="separable"))
