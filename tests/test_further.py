"""The lessons on curves, new data and networks show what their prose says, and take the reader's data."""

from dataclasses import astuple

import numpy as np
import pytest

import logreg
from logreg.data.dataset import load
from logreg.data.settings import Data, Drawing
from logreg.data.unseen import split
from logreg.experiments import networks
from logreg.experiments.holdout import Lead
from logreg.experiments.work import complete
from logreg.figures.numbers import percent
from logreg.limits import changed
from logreg.model.losses import LOSSES
from logreg.scene import presets
from logreg.scene.further import CONFIDENCES
from logreg.text import Text
from tests.pages import node, panels, reading, scene_with, view_in_slices, view_of, words
from tests.reader import Reader
from tests.support import random_problem
from tests.test_lab_verdicts import uploaded_scene
from tests.test_lessons import numbers


def said(page, figure, **settings):
    return reading(view_of(page, scene_with({f"{page}.{k}": v for k, v in settings.items()})), figure)


def test_the_product_sorts_xor_and_cubes_sort_the_moons():
    assert numbers(said("curves", "lift"))[-1] < 65
    assert numbers(said("curves", "lift", lift=1.0))[-1] == 100
    straight, cubic = (numbers(said("curves", "terms", **{"terms.cubes": on}))[1] for on in (False, True))
    assert cubic > straight + 8
    assert "With 10 coefficients" in said("curves", "bowl")
    assert "too stiff" in said("curves", "degrees", degree=1)
    assert "No other degree" in said("curves", "degrees", degree=3)
    assert "It overfits" in said("curves", "degrees", degree=5)
    assert "no best fit" in said("curves", "degrees", degree=5)


def test_a_ring_is_drawn_undone_and_kept_over_other_settings():
    reader, turns = Reader("curves"), np.linspace(0, 6, 12)
    reader.act("clear", part="curves").stroke(0, *np.c_[3 * np.cos(turns), 3 * np.sin(turns)], part="curves")
    reader.stroke(1, (0, 0), (0.5, 0), (0, 0.5), part="curves")
    reader.set({"curves.terms.first_square": True, "curves.terms.second_square": True})
    assert "MLE gets 100%" in reading(view_of("curves", reader.scene), "terms")
    assert len(reader.set({"curves.source": "xor"}).scene.curves.drawing.dots) == 15
    assert len(reader.act("undo").act("undo").act("undo").scene.curves.drawing.dots) == 12
    assert reader.scene.data.drawing == Drawing()


def test_the_lab_leads_xor_to_a_curve_on_the_same_points():
    assert "need a curve" not in words(view_of("lab", scene_with()))
    scene = presets.with_source(scene_with(), "xor")
    there = presets.staged(scene, "curves", node(view_of("lab", scene), "bend_it")["changes"])
    said = reading(view_of("curves", changed(there, {"curves.terms.product": True})), "terms")
    assert there.shows_lab_data
    assert numbers(said)[1] > 90


def test_terms_that_repeat_others_are_left_out():
    X, y = random_problem(0)
    X[:, 0] = X[:, 0] > 0  # so its square is itself
    scene = changed(uploaded_scene(X, y), {"curves.own_data": True, "curves.terms.first_square": True})
    assert "With 3 coefficients" in reading(view_of("curves", scene), "terms")
    assert "repeat the others: 1" in reading(view_of("curves", scene), "terms")


def test_the_curves_page_says_that_one_feature_is_too_few():
    reader = Reader().upload(b"x,y\n1.5,0\n2.5,1\n3.5,0\n4.5,1\n").set({"curves.own_data": True})
    view = view_of("curves", changed(reader.scene, {"curves.prediction": 1}))
    for figure in ("terms", "bowl", "degrees"):
        assert "this page needs two" in reading(view, figure)


def test_new_data_show_what_the_prose_promises():
    assert "flatters both" in said("holdout", "exam")
    assert "flatters neither" in said("holdout", "exam", size=1280)
    accuracy, _, majority, recall, *_ = numbers(said("holdout", "rare"))
    assert round(accuracy) == majority == 99
    assert recall < 25
    accuracy, _, _, recall, *_ = numbers(said("holdout", "rare", balance=0.5))
    assert recall == pytest.approx(accuracy, abs=3)
    assert "Neither score" in said("holdout", "reliability", far_count=0)
    spoiled = said("holdout", "reliability")
    assert "MLE has the better log loss" in spoiled
    assert "OLS the better Brier score" in spoiled


@pytest.mark.parametrize("rival", [loss for loss in LOSSES if loss != "mle"])
@pytest.mark.parametrize("preset", ["two_minima", "separable"])
def test_the_labs_right_hand_loss_is_the_one_that_is_tried(preset, rival):
    scene = scene_with({"holdout.own_data": True, "display.rival": rival, "model.link": "probit"}, preset)
    view, (X, y) = view_of("holdout", scene), astuple(load(scene.data, None).points)[:2]
    name, accuracy, *_ = node(view, "scores")["rows"][1]
    assert name["text"].startswith(Text()(f"setting.display.rival.{rival}.short"))
    objective = logreg.Objective(X, y, rival, "probit", l2=float(preset == "separable"))
    if minima := logreg.minima(objective):
        assert accuracy == percent(np.mean((minima[0].beta[0] + X @ minima[0].beta[1:] > 0) == y), 1)


def test_fresh_points_are_new_and_of_the_same_kind():
    data = Data(size=200, balance=0.01, far_count=10)
    parts = split(data, load(data, None), 1)
    X, y = parts.unseen.points.X, parts.unseen.points.y
    assert (len(y), y.sum(), (X[:, 0] > 5.2).sum()) == (21_000, 200, 1000)
    assert not {*map(tuple, X[:200])} & {*map(tuple, parts.seen.points.X)}


def test_rows_are_held_back_from_each_class_by_the_seed():
    scene = uploaded_scene(random_problem(0, 1000)[0], np.arange(1000) < 10)
    first, again, other = (split(scene.data, load(scene.data, scene.upload), seed) for seed in (1, 1, 2))
    assert np.bincount(first.unseen.points.y).tolist() == [297, 3]
    assert np.array_equal(first.seen.points.X, again.seen.points.X)
    assert not np.array_equal(first.seen.points.X, other.seen.points.X)


@pytest.mark.parametrize("page", ["curves", "holdout"])
def test_large_data_are_worked_through_in_slices_to_the_same_words(page, monkeypatch):
    monkeypatch.setattr("logreg.views.visit._PATIENCE_SECONDS", 0)
    scene = changed(uploaded_scene(*random_problem(0, 30_000)), {f"{page}.own_data": True})
    view, requests = view_in_slices(page, scene)
    assert requests > 5
    assert words(view) == words(view_of(page, scene))


@pytest.mark.parametrize("method", networks.RATES)
@pytest.mark.parametrize("source", ["xor", "moons"])
def test_the_race_goes_as_the_prose_says(source, method):
    contest = networks.Contest(source, method)
    timid, confident = (complete(networks.racing(contest, CONFIDENCES[end])) for end in (0, -1))
    assert min(training.learnt for training in timid.trainings.values()) >= 15
    assert timid.more_reliable == Lead.NEITHER
    assert Lead.LEFT in (confident.more_reliable, confident.faster)
    for training in timid.trainings.values():  # no better rate lies beyond those that were tried
        assert networks.RATES[method][0] < training.rate < networks.RATES[method][-1]
    for trained in timid.trainings["mle"].beta[-1]:
        walk = networks.walk_to_twin(contest.points, trained)
        assert walk.rises("mle")
        assert walk.rises("ols")


def test_the_animation_shows_the_chosen_start_to_the_end():
    view = view_of("networks", scene_with({"networks.confidence": 16.0, "networks.start": 3}))
    left, right = (panels(view)[loss].ground[0]["z"] for loss in ("mle", "ols"))
    assert 2 * (len(left) - 1) == node(view, "networks.playback")["last"]
    assert np.array_equal(left[0], right[0])
    assert not np.allclose(left[-1], right[-1])
    arrived = [mark["y"][-1] for mark in panels(view)["learning"].marks if mark["type"] == "line"]
    _, _, mle, _, ols, *_ = numbers(reading(view, "race"))
    assert arrived == [mle, ols]
    assert reading(view, "race") in reading(view, "confidence")
    assert "MLE is clearly the more reliable" in reading(view, "race")


def test_a_finer_percentage_still_tells_some_from_none():
    assert [percent(share, 1) for share in (0, 1e-5, 0.9912, 0.99999, 1)] == [
        *("0.0%", "<0.1%", "99.1%", ">99.9%", "100.0%")
    ]
