"""The lessons' results against independent calculations on the actual rows, over seeded random scenes.

Set LOGREG_SCENES to run more of them on each page.
"""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from logreg.experiments import classes, convexity, sampling, sigmoid, speed, squares
from logreg.experiments.slices import Plane
from logreg.experiments.work import complete
from logreg.figures.numbers import percent, plain
from logreg.limits import changed
from logreg.model.landscape import Definiteness
from logreg.model.links import LINKS
from logreg.model.losses import BOTH_LOSSES
from logreg.optimize.descent import descend, finish
from logreg.optimize.methods import METHODS
from logreg.scene import presets
from logreg.scene.lab import Model
from logreg.views.lessons.data import lesson_data
from logreg.views.map_panel import loss_map
from logreg.views.visit import Visit
from tests import faults
from tests.pages import PAGES, node, reading, scene_with, view_in_slices, view_of, words
from tests.test_lab_verdicts import random_data, rows_of, uploaded_scene

SEEDS = range(int(os.environ.get("LOGREG_SCENES", "6")))


def visit_to(page, rng, changes, drags, mode="learned"):
    """On random data from the Lab, whose ridge and link a lesson must not use. Half are amid a drag."""
    lab = {"model.ridge": rng.choice([0, 3]), "model.link": rng.choice(list(LINKS))}
    lab |= {"model.mode": rng.choice(["learned", "held", "single"]), "model.intercept": rng.choice([0, -0.7])}
    while True:
        scene = changed(random_data(rng), lab | changes | {"page": page, f"{page}.own_data": True})
        visit = Visit(scene, rng.choice([None, rng.choice(drags)]))
        study = lesson_data(visit, scene.data, mode).study
        if not study.shortage:
            plain_model = Model("single" if lab["model.mode"] == "single" else mode, lab["model.intercept"])
            return visit, study, rows_of(replace(scene, model=plain_model))


def derivatives(rows, beta, blend):
    """The gradient and the Hessian, by the textbook formulas."""
    z = rows.offset + rows.design @ beta
    chance, w = expit(z), expit(z) * expit(-z)
    error = np.where(rows.y, -expit(-z), chance)
    slope = error * (1 - blend + blend * w)
    curvature = (1 - blend) * w + blend * w * (w + error * (1 - 2 * chance))
    return slope @ rows.design, rows.design.T * curvature @ rows.design, curvature


def is_minimum(rows, beta, blend):
    gradient, hessian, _ = derivatives(rows, beta, blend)
    step = np.linalg.solve(hessian, gradient)
    return np.linalg.eigvalsh(hessian)[0] > 0 and (np.abs(step) <= 1e-4 * (1 + np.abs(beta))).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_sigmoid(seed):
    rng = random.Random(seed)
    link, threshold = rng.choice(list(LINKS)), rng.randint(2, 98) / 100
    changes = {"sigmoid.link": link, "sigmoid.threshold": threshold}
    visit, study, rows = visit_to("sigmoid", rng, changes, ["sigmoid.threshold", "sigmoid.probe"])
    fit = complete(sigmoid.fit_links(study))[link]
    assert fit.ridged == bool(rows.obstacle())
    rows, beta = replace(rows, link=link, ridge=fit.ridged * (np.array(study.free) > 0)), fit.beta[study.free]
    assert rows.value(beta) <= rows.lowest_near(beta) + 1e-6
    if not fit.ridged:
        assert fit.deviance == pytest.approx(2 * rows.value(beta))
    chance = np.exp(replace(rows, y=np.ones(len(rows.y), bool)).log_chances(beta)[0])
    decision, called = sigmoid.decide(sigmoid.steepened(fit, 1), threshold), chance > threshold
    doubt = np.mean(np.abs(chance - threshold) < 1e-5) + 1e-12
    assert_allclose(
        [decision.positive, decision.right], [called.mean(), np.mean(called == rows.y)], atol=doubt
    )
    said = reading(PAGES["sigmoid"](visit), "threshold")
    assert f"{percent(decision.right)} of all" in said
    assert ("ridge of 1" in said) == fit.ridged


@pytest.mark.parametrize("seed", SEEDS)
def test_convexity(seed):
    rng = random.Random(1000 + seed)
    blend = rng.choice([0, 0.3, 0.5, 0.55, 0.7, 0.9, 1, 1])
    places = {
        name: (rng.uniform(-4.5, 4.5), rng.uniform(-4.5, 4.5)) for name in ("probe", "chord_from", "chord_to")
    }
    changes = {f"convexity.{name}": value for name, value in (places | {"blend": blend}).items()}
    visit, study, rows = visit_to("convexity", rng, changes, list(changes), "held")
    view, rows = PAGES["convexity"](visit), replace(rows, blend=blend)

    _, hessian, curvature = derivatives(rows, np.array(places["probe"]), blend)
    probe, (low, high) = convexity.probe(study, blend, places["probe"]), np.linalg.eigvalsh(hessian)
    size = np.abs(curvature) @ (rows.design**2).sum(axis=1)
    assert_allclose(probe.hessian, hessian, atol=1e-9 * size)
    if min(abs(low), abs(high)) > 1e-9 * size:
        kind = (
            Definiteness.NEGATIVE
            if high < 0
            else Definiteness.INDEFINITE
            if low < 0
            else Definiteness.POSITIVE
        )
        assert probe.kind == kind
        shape = {"POSITIVE": "bowl", "INDEFINITE": "saddle", "NEGATIVE": "dome"}[kind.name]
        assert shape in reading(view, "hessian")
    assert np.mean(curvature < -1e-8) <= probe.culprits <= np.mean(curvature < 1e-15)

    values = np.array(
        [rows.value(beta) for beta in np.linspace(places["chord_from"], places["chord_to"], 121)]
    )
    rise = complete(convexity.chord(study, blend, places["chord_from"], places["chord_to"])).rise
    assert rise == pytest.approx((values - np.linspace(*values[[0, -1]], 121)).max(), abs=2e-9 * values.max())
    assert (f"rises {plain(rise)} above" if rise else "does not rise") in reading(view, "chord")

    plane = Plane(tuple(study.free), (-5, 5, -5, 5), 15, cells=400)
    verdict = convexity.judge_convexity(
        study, blend, plane, loss_map(Visit(scene_with()), study, blend, plane)
    )
    bends = [
        np.linalg.eigvalsh(derivatives(rows, beta, blend)[1]) for beta in plane.grid(study).reshape(-1, 2)
    ]
    assert (verdict == convexity.Convexity.ALWAYS) == (blend <= 0.5)
    if verdict == convexity.Convexity.BROKEN:
        assert min(low for low, _ in bends) < 0
    else:
        assert all(low > -1e-3 * abs(high) - 1e-12 for low, high in bends)


def first_arrival(rows, path, finishes):
    scale = np.sqrt((rows.design**2).mean(axis=0))
    near = [(np.abs(path - end) * scale <= 0.01 * (1 + np.abs(end) * scale)).all(axis=1) for end in finishes]
    steps = np.flatnonzero(np.any(near, axis=0))
    return steps[0] if steps.size else np.inf


def plain_descent(rows, start, blend):
    peak = 0.077029285 if blend else 0.25
    rate, path = 1 / (peak * np.linalg.eigvalsh(rows.design.T @ rows.design)[-1]), [start]
    for _ in range(speed.PATIENCE):
        chance = expit(rows.design @ path[-1])
        path.append(path[-1] - rate * ((chance - rows.y) * (chance * (1 - chance)) ** blend) @ rows.design)
    return np.array(path)


@pytest.mark.parametrize("seed", SEEDS)
def test_speed(seed):
    rng = random.Random(2000 + seed)
    wrongness = rng.randint(0, 32) / 2
    visit, study, rows = visit_to("speed", rng, {"speed.wrongness": wrongness}, ["speed.newton_start"])
    course = complete(speed.survey_course(study))
    assert bool(course.searches["mle"].minima) == (not rows.obstacle())
    if rows.obstacle():
        assert "no finish line" in node(PAGES["speed"](visit), "headline")["text"]
        return
    race, start = complete(speed.race(course, wrongness)), course.start(wrongness)
    for blend, loss in enumerate(BOTH_LOSSES):
        assert all(is_minimum(rows, beta, blend) for beta in course.finishes(loss))
        path = plain_descent(rows, start, blend)
        assert race.steps[loss] == pytest.approx(first_arrival(rows, path, course.finishes(loss)), abs=1)
    mle, ols = race.steps.values()
    allowed = {
        speed.Result.NO_OLS_FINISH: not len(course.finishes("ols")),
        speed.Result.MLE_FASTER: 1.2 * mle < min(ols, speed.PATIENCE),
        speed.Result.OLS_FASTER: 1.2 * ols < min(mle, speed.PATIENCE),
        speed.Result.LEVEL: max(mle, ols) <= 1.2 * min(mle, ols) < np.inf,
        speed.Result.OUT_OF_TIME: max(mle, ols) == np.inf,
    }
    assert allowed[race.result]
    if race.result == speed.Result.NO_OLS_FINISH:  # nor does SciPy find a minimum from the MLE
        end = minimize(replace(rows, blend=1).value, course.finishes("mle")[0], tol=1e-12).x
        assert np.abs(end).max() > 10 or not is_minimum(rows, end, 1)
    expected = f"MLE arrives at step {mle:,.0f}." if mle < np.inf else "MLE has not arrived"
    assert expected in reading(PAGES["speed"](visit), "race")


def test_the_table_of_optimisers_counts_first_arrivals_at_true_minima():
    wrongness = 14
    scene = replace(scene_with({"page": "speed"}), data=presets.OVERLAPPING)
    study, rows = lesson_data(Visit(scene), presets.OVERLAPPING).study, rows_of(replace(scene, model=Model()))
    course = complete(speed.survey_course(study))
    _, table = finish(speed.steps_by_method(course, wrongness))
    assert len(table) == 2 * len(METHODS)
    for (name, loss), entry in table.items():
        objective, method = study.objective(loss), METHODS[name]

        def arrival(rate, steps, objective=objective, name=name, loss=loss):
            path = descend(objective, course.start(wrongness), name, steps, rate).beta
            return first_arrival(rows, path, course.finishes(loss))

        assert entry.fair == arrival(None, speed.PATIENCE)
        if not method.second_order:
            rates, steps = (
                method.default_rate(objective) * 2.0 ** np.arange(-3, 11),
                int(min(entry.best, 2000)),
            )
            assert entry.best == min(arrival(rate, steps) for rate in rates)


@pytest.mark.parametrize("seed", SEEDS)
def test_squares(seed):
    rng = random.Random(3000 + seed)
    visit, study, rows = visit_to("squares", rng, {}, ["squares.far", "squares.playback"])
    view = PAGES["squares"](visit)
    if np.linalg.matrix_rank(rows.design) < len(study.free):
        assert "on one line" in node(view, "headline")["text"]
        return
    steps = complete(squares.reweighting(study))
    for beta, result in list(zip(steps.beta[:, study.free], steps.result[:, study.free], strict=True))[:5]:
        gradient, hessian, _ = derivatives(rows, beta, 0)
        assert_allclose(result, beta - np.linalg.solve(hessian, gradient), rtol=1e-5, atol=1e-7)
    assert (steps.ending == squares.Ending.SEPARATED) == bool(rows.obstacle())
    assert ("separated" in reading(view, "reweighting")) == bool(rows.obstacle())
    if steps.ending == squares.Ending.SETTLED:
        assert is_minimum(rows, steps.beta[-1, study.free], 0)
        assert steps.gap < 1e-6


@pytest.mark.parametrize("seed", SEEDS)
def test_statistics(seed):
    rng = random.Random(4000 + seed)
    slope, size, share = rng.randint(5, 40) / 10, rng.choice([25, 50, 100, 400]), rng.randint(0, 30) / 200
    settings = {"slope": slope, "size": size, "replicates": 200, "seed": seed, "contamination": share}
    scene = scene_with(
        {f"statistics.{name}": value for name, value in settings.items()} | {"page": "statistics"}
    )
    view = PAGES["statistics"](Visit(scene, rng.choice([None, "statistics.size", "statistics.slope"])))
    _, draws = finish(sampling.repeat(slope, size, 200, seed))
    mle, ols = (draws[loss].coef[:, 1] for loss in BOTH_LOSSES)

    said = reading(view, "heaps")
    if max(np.isnan(mle).mean(), np.isnan(ols).mean()) > 0.1:
        assert "says little" in said
    else:
        ratio = np.ptp(np.nanpercentile(ols, [5, 95])) / np.ptp(np.nanpercentile(mle, [5, 95]))
        assert ("MLE is tighter" in said) == (ratio > 1.02)
        assert ("OLS happens" in said) == (ratio < 1 / 1.02)

    x = sampling._population(slope, size, seed)[0]
    design, w = np.c_[np.ones(size), x.T], expit(slope * x[0]) * expit(-slope * x[0])
    A, C, B = (design.T * w**power @ design for power in (1, 2, 3))
    variances = np.linalg.inv(A)[1, 1], (np.linalg.inv(C) @ B @ np.linalg.inv(C))[1, 1]
    found, both = (
        sampling.efficiency(draws, sampling.theory(slope, size, seed), slope),
        np.isfinite(mle + ols),
    )
    assert found.theory == pytest.approx(variances[0] / variances[1])
    assert found.measured == pytest.approx(mle[both].var() / ols[both].var())
    assert found.wild == np.sum(np.maximum(abs(mle - slope), abs(ols - slope)) > 4 * np.sqrt(variances[1]))
    assert ("off the chart" in reading(view, "checks")) == bool(found.wild)

    said = reading(view, "mislabels")
    scores = {
        loss: float(name_and_scores[1])
        for loss, name_and_scores in zip(draws, node(view, "scores")["rows"], strict=True)
    }
    if "wins" in said:
        assert f"{min(scores, key=scores.get).upper()} wins" in said
    else:
        assert min(scores.values()) >= 0.693 if "both fail" in said else np.ptp([*scores.values()]) <= 0.006


@pytest.mark.parametrize("seed", SEEDS)
def test_classes(seed):
    rng = random.Random(5000 + seed)
    count = rng.randint(3, 5)
    dots = [
        [rng.uniform(-5, 5), rng.uniform(-5, 5), rng.randrange(count)] for _ in range(rng.choice([0, 0, 12]))
    ]
    settings = {"count": count, "bend": rng.choice([0, 0.12, rng.random()]), "noise": rng.uniform(0.2, 1.5)}
    settings |= {
        "seed": seed,
        "drawing.dots": dots,
        "source": rng.choice(["clouds", "blank" if dots else "clouds"]),
    }
    scene = scene_with({f"classes.{name}": value for name, value in settings.items()} | {"page": "classes"})
    groups = classes.groups_of(scene.classes)
    design, members = np.c_[np.ones(len(groups.X)), groups.X], groups.labels[:, None] == groups.present

    def recall(scores):
        return (members * (scores == scores.max(axis=1, keepdims=True))).sum(axis=0) / members.sum(axis=0)

    def surprise(coef):
        return -(log_softmax(design @ coef.reshape(3, -1), axis=1) * members).sum()

    coef = groups.mle.coef[-1].T
    assert surprise(coef) <= minimize(surprise, np.zeros(coef.size)).fun + 0.01
    linear, softmax = recall(design @ np.linalg.lstsq(design, members)[0]), recall(design @ coef)
    found, gap = classes.masking(groups), round((softmax - linear).max(), 9)
    assert found.softmax - found.linear == pytest.approx(gap, abs=1e-8)
    said = reading(PAGES["classes"](Visit(scene, rng.choice([None, "classes", "classes.bend"]))), "regions")
    assert ("loses much" if gap >= 0.2 else "a little behind" if gap >= 0.1 else "keeps up") in said


@pytest.mark.parametrize("page", ["sigmoid", "convexity", "speed", "squares"])
def test_work_in_slices_ends_in_the_same_words(page, monkeypatch):
    monkeypatch.setattr("logreg.views.visit._PATIENCE_SECONDS", 0)
    monkeypatch.setattr(speed, "PATIENCE", 60)
    _, X, y = next(faults.awkward_uploads(3000))
    scene = changed(uploaded_scene(X, y), {f"{page}.own_data": True})
    view, requests = view_in_slices(page, scene)
    assert requests > 2
    assert words(view) == words(view_of(page, scene))
