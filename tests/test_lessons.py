"""Each lesson shows what its prose says, and keeps its question open until the reader has answered."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit
from scipy.stats import norm

import logreg
from logreg.data.dataset import load
from logreg.experiments import likelihood as story
from logreg.experiments.classes import region
from logreg.limits import changed
from logreg.scene import presets
from logreg.scene.lessons import SKIPPED
from logreg.views.lessons.answer import CLAIMS
from logreg.views.nodes import walk
from logreg.views.visit import Visit
from tests import faults
from tests.pages import PAGES, SCRIPTS, node, nodes, panels, reading, scene_with, view_of, within, words
from tests.support import random_problem
from tests.test_lab_verdicts import uploaded_scene

DATA_LESSONS = ("sigmoid", "convexity", "speed", "squares")


def numbers(text):
    found = re.findall(r"-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?", text.replace("−", "-"))
    return [float(number.replace(",", "")) for number in found]


def on_own_data(page, X, y, changes=None):
    return view_of(page, changed(uploaded_scene(X, y), {f"{page}.own_data": True} | (changes or {})))


def drawn(page, zeros_and_ones, changes=None):
    dots = [[*place, label] for place, label in zip(*zeros_and_ones, strict=True)]
    settings = {"data.source": "blank", "data.drawing.dots": dots, f"{page}.own_data": True}
    return view_of(page, scene_with(settings | (changes or {})))


def test_the_straight_line_is_called_impossible_exactly_when_it_is():
    line = np.polyfit(story.TEN.hours, story.TEN.passed, 1)
    for hours in (0, 1.5, 7, 8.5, 8.6, 11):
        said = reading(view_of("likelihood", scene_with({"likelihood.hours": hours})), "straight_line")
        chance = np.polyval(line, hours)
        assert numbers(said)[1] == round(100 * chance)
        assert ("No chance can be that" in said) == (not 0 <= chance <= 1)


def test_the_likelihood_is_the_product_of_the_bars_and_the_button_finds_its_top():
    def chances(middle, slope):
        passing = expit(slope * (story.TEN.hours - middle))
        return np.where(story.TEN.passed, passing, 1 - passing)

    scene = scene_with({"likelihood.middle": [6.2], "likelihood.steepness": 1.5})
    view = view_of("likelihood", scene)
    *factors, product, _ = numbers(reading(view, "product"))
    assert_allclose(factors, chances(6.2, 1.5), rtol=0.05)
    assert product == pytest.approx(chances(6.2, 1.5).prod(), rel=0.005)
    best = minimize(lambda at: -np.log(chances(*at)).sum(), [5, 1])
    assert_allclose(numbers(reading(view, "log_loss"))[-2:], [-np.log(product), best.fun], rtol=0.005)
    changes = node(view, "likelihood.to_best")["changes"]
    assert_allclose([*changes["likelihood.middle"], changes["likelihood.steepness"]], best.x, atol=1e-4)
    assert "That is the top" in reading(view_of("likelihood", changed(scene, changes)), "product")


@pytest.mark.parametrize("start", [-1, 0.5, 1, 2, 6])
def test_downhill_ends_where_small_steps_do(start):
    signed = (story.UNTIDY.hours - 5) * (2 * story.UNTIDY.passed - 1)
    losses = [lambda b: -np.log(expit(b * signed)).sum(), lambda b: (expit(-b * signed) ** 2).sum() / 2]
    ends = []
    for loss in losses:
        slope, step = start, 0.002 * np.sign(loss(start) - loss(start + 1e-6))
        while loss(slope + step) < loss(slope):
            slope += step
        ends.append(slope)
    said = reading(view_of("likelihood", scene_with({"likelihood.valley_slope": start})), "valleys")
    assert_allclose(numbers(said), ends, atol=0.05)
    assert ("false valley" in said) == (losses[1](ends[1]) > losses[1](0.3) + 0.01)
    assert [len(story.valleys(loss, start).bottoms) for loss in ("mle", "ols")] == [1, 2]


def test_for_gaussian_noise_both_losses_choose_one_line():
    def surprise(slope):
        return -norm.logpdf(story.MARKS, 5 + slope * (story.MARK_HOURS - 5)).sum()

    said = reading(view_of("likelihood", scene_with({"likelihood.line_slope": 1.3})), "bells")
    constant = 3 * np.log(2 * np.pi)
    expected = [surprise(1.3), surprise(1.3) - constant, constant, minimize_scalar(surprise).x]
    assert_allclose(numbers(said), expected, atol=0.006)


def test_the_threshold_moves_the_boundary_in_parallel():
    lines = []
    for threshold in (0.2, 0.9):
        marks = panels(view_of("sigmoid", scene_with({"sigmoid.threshold": threshold})))["decision"].marks
        line = next(m for m in marks if m["type"] == "line" and not m["dashed"] and not m["fill"])
        lines.append(np.polyfit(line["x"][:2], line["y"][:2], 1))
    assert lines[0][0] == pytest.approx(lines[1][0])
    assert abs(lines[0][1] - lines[1][1]) > 1


@pytest.mark.parametrize("factor", [0.25, 30])
def test_a_steeper_or_gentler_curve_has_the_log_loss_that_it_is_said_to(factor):
    X, y = random_problem(1, 80)
    score = np.c_[np.ones(80), X] @ logreg.fit(X, y).coef * (2 * y - 1)
    said = reading(on_own_data("sigmoid", X, y, {"sigmoid.steepness": factor}), "steepness")
    assert_allclose(numbers(said)[:2], [np.logaddexp(0, -k * score).sum() for k in (factor, 1)], rtol=0.005)


def test_a_cost_above_the_chart_is_shown_at_its_edge_with_its_value():
    panel = panels(view_of("convexity", scene_with({"convexity.margin": -6})))["value"]
    (label,) = (mark for mark in panel.marks if mark["type"] == "label")
    assert float(label["text"]) == pytest.approx(np.logaddexp(0, 6), abs=0.005)
    assert label["y"] < panel.figure["layout"]["yaxis"]["range"][1]


def test_convexity_opens_broken_and_mends_at_one_half():
    view = view_of("convexity", scene_with())
    for claim in (
        "is not convex",
        "along the thick arm",
        "above your chord, which",
        "Minima found: 2",
        "saddle",
    ):
        assert claim in words(view)
    half = view_of("convexity", scene_with({"convexity.blend": 0.5}))
    assert "convex on any data" in reading(half, "blend")
    assert node(half, "convexity.find")["changes"] is None


@pytest.mark.parametrize("blend", [0, 0.3, 1])
def test_the_curve_that_the_one_point_caption_describes_is_drawn_at_any_blend(blend):
    panel = panels(view_of("convexity", scene_with({"convexity.blend": blend})))["value"]
    assert "levels off at ½" in panel.note
    curves = panel.figure["data"]
    assert_allclose(curves[1]["y"], expit(-curves[1]["x"]) ** 2 / 2)
    assert len(curves) == len(panel.legend) == (3 if blend == 0.3 else 2)


@pytest.mark.parametrize("blend", [0.7, 1])
def test_the_found_chord_lies_below_the_loss(blend):
    scene = scene_with({"convexity.blend": blend})
    ends = list(node(view_of("convexity", scene), "convexity.find")["changes"].values())
    points = load(presets.TWO_MINIMA, None).points
    objective = logreg.Objective(points.X, points.y, blend, intercept=0)
    assert objective.value(np.mean(ends, axis=0)) > objective.value(ends).mean()


def test_the_basin_map_has_both_basins():
    legend = panels(view_of("convexity", scene_with({"convexity.map": "basins"})))["map"].legend
    lowest, other = (numbers(entry["text"])[0] for entry in legend[:2])
    assert min(lowest, other) > 20


@pytest.mark.parametrize(
    ("page", "key", "path"),
    [("convexity", "probe_map", "convexity.probe"), ("speed", "newton", "speed.newton_start")],
)
def test_a_handle_released_at_the_edge_leaves_the_axes_alone(page, key, path):
    def axis(changes):
        return panels(view_of(page, scene_with(changes)))[key].figure["layout"]["xaxis"]["range"]

    low, high = axis({})
    assert axis({path: [high, low]}) == [low, high]
    assert axis({path: [1.5 * high, 0]})[1] >= 1.5 * high


def test_speed_opens_with_ols_slower_and_newton_at_a_saddle():
    view = view_of("speed", scene_with({"speed.every_optimiser": True}))
    mle, ols = numbers(reading(view, "race"))[:2]
    assert ols > 5 * mle
    assert node(view, "speed.playback")["last"] == ols
    fair_mle, fair_ols, best_mle, best_ols = (
        numbers(cell)[0] for cell in node(view, "methods")["rows"][0][1:]
    )
    assert best_mle < fair_mle == mle
    assert best_ols < fair_ols == ols
    assert "saddle or a peak" in reading(view, "newton")


def test_the_race_shows_its_start_during_a_drag_and_runs_on_release():
    scene = scene_with({"speed.wrongness": 3})
    assert "Let go" in reading(view_of("speed", scene, "speed.wrongness"), "race")
    assert "MLE arrives" in reading(view_of("speed", scene), "race")


def test_no_steps_are_counted_to_a_minimum_that_does_not_exist():
    view = drawn("speed", faults.no_ols_minimum(), {"speed.every_optimiser": True})
    assert "OLS has no finish line" in reading(view, "race")
    assert {row[column] for row in node(view, "methods")["rows"] for column in (2, 4)} == {"no minimum"}


def test_two_time_outs_decide_nothing():
    said = reading(drawn("speed", faults.slow_drawing(), {"speed.wrongness": 16}), "race")
    assert said.count("has not arrived") == 2
    assert "does not show which is faster" in said


@pytest.mark.parametrize("page", DATA_LESSONS)
def test_a_thin_overlap_is_not_called_separated(page, monkeypatch):
    monkeypatch.setattr("logreg.experiments.speed.PATIENCE", 40)
    view = on_own_data(page, *faults.thin_overlap())
    readings = [each["text"] for each in nodes(view) if isinstance(each, dict) and each["key"] == "reading"]
    assert len(readings) >= 4
    assert not re.search("separat|no single|ridge", " ".join(readings))


@pytest.mark.parametrize("page", DATA_LESSONS)
def test_a_lesson_names_the_settings_of_the_lab_that_it_leaves_out(page):
    scene = scene_with({"model.ridge": 3, "model.link": "probit", f"{page}.own_data": True})
    said = node(view_of(page, scene), "left_behind")["text"]
    assert "ridge of 3" in said
    assert "Probit" in said
    assert ("intercept is held" in said) == (page == "convexity")


def test_statistics_opens_with_mle_visibly_tighter_and_ols_robust():
    view = view_of("statistics", scene_with())
    assert "MLE is tighter" in reading(view, "heaps")
    assert numbers(reading(view, "heaps"))[5] > 1.25
    assert "OLS wins" in reading(view, "mislabels")
    for share, outcome in ((0, "level on clean new data"), (0.15, "both fail")):
        scene = scene_with({"statistics.contamination": share, "statistics.slope": 2})
        assert outcome in reading(view_of("statistics", scene), "mislabels")


def test_the_first_few_samples_of_a_drag_decide_nothing():
    scene = scene_with({"page": "statistics", "statistics.size": 1600})
    said = reading(PAGES["statistics"](Visit(scene, "statistics.size", patient=False)), "heaps")
    assert "of 1,000 so far" in said
    assert "tighter" not in said


def test_in_large_samples_the_theory_holds():
    view = view_of("statistics", scene_with({"statistics.slope": 2, "statistics.size": 800}))
    theory, _, measured, *_ = numbers(reading(view, "checks"))
    assert numbers(reading(view, "clouds")) == [round(100 * theory), 100]
    assert theory == pytest.approx(0.77, abs=0.04)
    assert measured == pytest.approx(theory, abs=0.1)
    for _, median, _, _, coverage, _ in node(view, "sampling")["rows"]:
        assert float(median) == pytest.approx(2, abs=0.05)
        assert 93 <= numbers(coverage)[0] <= 97


def test_an_efficiency_that_wild_estimates_swamp_says_so():
    said = reading(
        view_of("statistics", scene_with({"statistics.slope": 4, "statistics.size": 100})), "checks"
    )
    _, _, measured, count, wildest, without = numbers(said)
    assert "off the chart" in said
    assert count > 0
    assert wildest > 20
    assert measured < 0.1 < 0.4 < without


def test_the_irls_equation_gives_the_next_step_at_every_step():
    view = view_of("squares", scene_with())
    irls, newton = (
        np.array([numbers(" ".join(cell["frames"])) for cell in row[1:]]).T
        for row in node(view, "irls")["rows"][:2]
    )
    assert_allclose(irls, newton, atol=1e-10)
    printed = [numbers(passage) for passage in node(within(view, "reweighting"), "formula")["passages"]]
    assert len(printed) == len(irls)
    assert_allclose(printed, [*irls[1:], irls[-1]], rtol=0.005)
    assert numbers(reading(view, "no_sigmoid"))[3] > 0


def test_the_middle_class_is_masked_in_a_row_but_not_in_a_ring():
    row = view_of("classes", scene_with({"classes.bend": 0}))
    assert "loses much of class 1" in reading(row, "regions")
    assert "squared error bends down" in reading(row, "softmax_race")
    assert "keeps up" in reading(view_of("classes", scene_with()), "regions")
    partly = view_of("classes", scene_with({"classes.bend": 0.12, "classes.noise": 0.4}))
    assert "loses much of class 1" in reading(partly, "regions")


@pytest.mark.parametrize("noise", [0.2, 0.9])
def test_the_flat_middle_score_is_drawn_while_the_maps_still_show_a_ring(noise):
    view = view_of("classes", scene_with({"classes.noise": noise}))
    first, middle, last = (np.ptp(mark["y"]) for mark in panels(view)["scores"].marks[:6:2])
    assert middle < min(first, last) / 5
    assert "loses much of class 1" in reading(view, "scores")


def test_decision_regions_have_the_area_that_a_grid_finds():
    coef = np.random.default_rng(0).normal(size=(3, 5, 3))
    x, y = np.meshgrid(*[np.linspace(-3, 3, 400)] * 2)
    winners = (coef @ np.array([np.ones(x.size), x.ravel(), y.ravel()])).argmax(axis=1)
    for label in range(5):
        for step, corners in enumerate(region(coef, label, (-3, 3, -3, 3)).transpose(1, 2, 0)):
            a, b = corners[np.isfinite(corners[:, 0])].T
            area = abs(a @ np.roll(b, 1) - b @ np.roll(a, 1)) / 2
            assert area / 36 == pytest.approx(np.mean(winners[step] == label), abs=0.005)


GIVEAWAYS = {
    "likelihood": "never forgives",
    "sigmoid": "multiplies the odds by 2|then to 9",
    "convexity": r"s=1/3|3s-1|⅓",
    "speed": r"vanishing|fades|pulls on OLS with",
    "statistics": "consistent|aims at the truth",
    "squares": "Newton|arrives at the MLE|settled",
    "classes": "masking\\*|loses much|middle class",
    "losses": r"proper|tells? the truth about|80\.0%",
    "curves": "Still one bowl|bends down nowhere|survives",
    "holdout": "It finds|always class 0",
    "networks": "so it is not convex|Convexity is (gone|lost)",
}


@pytest.mark.parametrize("page", GIVEAWAYS)
def test_a_prediction_is_not_given_away_and_gets_its_reason_beside_it(page):
    before = view_of(page, presets.opening())
    assert not re.search(GIVEAWAYS[page], words(before))
    assert node(before, f"{page}.prediction")["right"] is None
    verdicts = []
    for option in (1, 2, 3):
        after = view_of(page, changed(presets.opening(), {f"{page}.prediction": option}))
        verdicts.append(node(after, f"{page}.prediction")["children"][0]["passages"][0].startswith("**Right"))
    assert re.search(GIVEAWAYS[page], words(after))
    assert verdicts == [option == node(after, f"{page}.prediction")["right"] for option in (1, 2, 3)]


def test_the_summary_waits_for_the_last_vote():
    scene = presets.opening()
    for claim in CLAIMS:
        assert not panels(view_of("answer", scene))
        scene = changed(scene, {f"answer.votes.{claim.key}": 1})
    view = view_of("answer", scene)
    assert len(panels(view)) == 3
    assert numbers(node(view, "score")["text"]) == [4, 12]


EVIDENCE = {
    "convex": "which a convex loss never does",
    "fades": "pulls on OLS with",
    "irls": "settled at the MLE",
    "efficient": "MLE is tighter",
    "exists": "MLE has no best fit",
    "traps": "the one minimum found",
    "biased": "Nine in ten",
    "worse": "OLS wins on clean new data",
    "proper": "This loss is proper",
    "curved": "With 10 coefficients, the log loss bends down nowhere",
    "accurate": "always naming class 0 gets 99.0%",
    "networks": "MLE is clearly",
}


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.key)
def test_each_claim_leads_to_the_figure_that_shows_it(claim):
    before = {
        "convexity.own_data": True,
        "convexity.blend": 0.1,
        "speed.prediction": 2,
        "answer.prediction": SKIPPED,
    }
    before = changed(presets.opening(), before)
    link = node(view_of("answer", before), f"show_{claim.key}")
    scene = presets.staged(before, link["page"], link["changes"])
    view = view_of(claim.page, scene)
    if claim.page != "lab":
        view = replace(view, nodes=[node(view, link["anchor"])])
    assert EVIDENCE[claim.key] in words(view)
    assert scene.speed.prediction == 2


@pytest.mark.parametrize("page", [page for page in SCRIPTS if page != "answer"])  # that has no control
def test_every_figure_follows_a_drag_of_its_own_controls(page):
    """Other figures may wait for the release."""
    scene, cache = scene_with({"page": page, "statistics.replicates": 200}), {}
    at_rest = PAGES[page](Visit(scene, cache=cache))
    figures = [each for each in nodes(at_rest) if isinstance(each, dict) and each["key"].endswith("_figure")]
    dragged = []
    for figure in figures:
        parts = list(walk([figure]))
        controls = [part["key"] for part in parts if isinstance(part, dict) and part["kind"] == "slider"]
        controls += [m["key"] for part in parts for m in getattr(part, "marks", ()) if m["type"] == "handle"]
        dragged += controls
        for control in controls:
            before = node(PAGES[page](Visit(scene, "another control", cache=cache)), figure["key"])
            during = node(PAGES[page](Visit(scene, control, cache=cache)), figure["key"])
            assert during["children"][0]["children"][0] is not before["children"][0]["children"][0], control
    assert dragged
