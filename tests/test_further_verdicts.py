"""The results on curves, new data and networks against independent calculations, over seeded random scenes.

Set LOGREG_SCENES to run more of them on each page.
"""

import os
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import binomtest, sem

from logreg.data.dataset import load
from logreg.data.unseen import split
from logreg.experiments import curves, holdout, networks
from logreg.experiments.curves import Ending, Suitability
from logreg.experiments.holdout import Lead
from logreg.experiments.work import complete
from logreg.figures.numbers import percent
from logreg.limits import changed
from logreg.model.links import LINKS
from logreg.scene.further import CONFIDENCES, STARTS, Terms
from logreg.scene.lab import Model
from logreg.views.lessons.curves import data_of
from logreg.views.visit import Visit
from tests import faults
from tests.exact import is_separable
from tests.pages import node, reading, view_of, words
from tests.test_lab_verdicts import Rows, random_data, uploaded_scene
from tests.test_network import FORMULAS, margins

SEEDS = range(int(os.environ.get("LOGREG_SCENES", "6")))


def columns(dataset, powers):
    first, second = ((dataset.points.X - dataset.units.centre) / dataset.units.scale).T
    return np.column_stack([first**i * second**j for i, j in ((0, 0), *powers)])


def orthonormal_rows(dataset, powers, blend=0.0):
    """The same model, in coordinates that SciPy can work in."""
    design = columns(dataset, powers)
    axes, _ = np.linalg.qr(design / np.linalg.norm(design, axis=0))
    return Rows(axes * len(axes) ** 0.5, dataset.points.y == 1, 0, "logit", np.zeros(len(axes.T)), blend)


def check_curve(dataset, fitted, blend):
    rows = orthonormal_rows(dataset, fitted.curve.powers, blend)
    z = columns(dataset, fitted.curve.powers) @ fitted.curve.coef
    doubt = np.mean(np.abs(z) < 1e-7)
    assert fitted.accuracy == pytest.approx(np.mean((z > 0) == rows.y), abs=doubt + 1e-12)
    if fitted.ending == Ending.SETTLED:
        beta = rows.design.T @ z / len(z)
        assert minimize(rows.value, beta, options={"maxiter": 5}).fun >= rows.value(beta) * (1 - 1e-6)
    separable = is_separable(dataset.points.X, dataset.units.centre, dataset.points.y, fitted.curve.powers)
    assert (fitted.ending == Ending.SEPARATED) == separable


@pytest.mark.parametrize(("rows", "first_separating"), [(150, 4), (300, 5)])
def test_separation_by_the_powers_of_a_long_tail_is_neither_missed_nor_imagined(rows, first_separating):
    *_, (_, X, y) = faults.awkward_uploads(rows)
    scene = changed(uploaded_scene(X, y), {"curves.own_data": True, "curves.degree": 4})
    parts = data_of(Visit(scene)).parts
    fits = complete(curves.fitting_every_degree(parts)).fits
    separating = [degree for degree, fitted in enumerate(fits, 1) if fitted.ending == Ending.SEPARATED]
    assert separating == list(range(first_separating, 6))
    check_curve(parts.seen, fits[3], 0)
    said = reading(view_of("curves", scene), "degrees")
    assert ("no best fit" if first_separating == 4 else "runs out of digits") in said


@pytest.mark.parametrize("seed", SEEDS)
def test_curves(seed):
    rng = random.Random(seed)
    terms = ("first_square", "second_square", "product", "cubes")
    settings = {f"terms.{term}": rng.random() < 0.6 for term in terms} | {
        "own_data": seed % 2 == 1,
        "source": rng.choice(["moons", "xor", "clouds"]),
        "size": rng.choice([20, 100, 500]),
        "noise": rng.choice([0.3, 1.5, 2.5]),
        "seed": rng.randrange(9999),
        "degree": rng.randint(1, 5),
        "drawing.dots": [[rng.uniform(-4, 4), rng.uniform(-4, 4), 1] for _ in range(rng.choice([0, 0, 9]))],
    }
    while True:
        scene = changed(random_data(rng), {f"curves.{name}": value for name, value in settings.items()})
        data, degree = data_of(Visit(scene)), scene.curves.degree
        if data.parts and curves.problem_of(data.parts.seen, curves.STRAIGHT):
            break
    view, problem = (
        view_of("curves", scene),
        curves.problem_of(data.fitted, curves.powers_of(scene.curves.terms)),
    )
    fits = complete(curves.fitting(problem))
    for blend, fitted in enumerate(fits.values()):
        check_curve(data.fitted, fitted, blend)
        assert percent(fitted.accuracy) in reading(view, "terms")
    assert ("no best fit" in reading(view, "terms")) == (fits["mle"].ending == Ending.SEPARATED)

    problem = curves.problem_of(data.fitted, curves.powers_of(Terms(True, True, True, True)))
    fits = complete(curves.fitting(problem))
    walk, design = (
        curves.walk_through(problem, fits["mle"]),
        orthonormal_rows(data.fitted, problem.powers).design,
    )
    z = columns(data.fitted, problem.powers) @ fits["mle"].curve.coef
    if z.std() > 1e-6:
        s = expit(np.outer(walk.distance, z / np.mean(z * z) ** 0.5 * (2 * problem.y - 1)))
        for loss, bends in (("mle", s * (1 - s)), ("ols", s * (1 - s) ** 2 * (3 * s - 1))):
            lowest = [np.linalg.eigvalsh(design.T * bend @ design)[0] / len(z) for bend in bends]
            assert_allclose(walk.min_eigenvalue[loss], lowest, atol=1e-5)
    assert not walk.bends_down("mle")
    assert ("The squared loss does" in reading(view, "bowl")) == walk.bends_down("ols")

    by_degree, unseen = complete(curves.fitting_every_degree(data.parts)), data.parts.unseen
    check_curve(data.parts.seen, by_degree.fits[degree - 1], 0)
    scores = np.array([columns(unseen, fit.curve.powers) @ fit.curve.coef for fit in by_degree.fits])
    if np.abs(scores).min() > 1e-9:  # else rounding decides
        right = (scores > 0) == unseen.points.y
        assert_allclose(by_degree.unseen, right.mean(axis=1))
        best = right.mean(axis=1).argmax()
        gained = right[best].astype(int) - right[degree - 1]
        expected = Suitability.OVERFITS if degree - 1 > best else Suitability.TOO_STIFF
        expected = expected if gained.sum() ** 2 > 4 * np.abs(gained).sum() else Suitability.UNCLEAR
        assert by_degree.suitability(degree) == (
            expected if gained.mean() > 0.02 - 1e-9 else Suitability.SUITABLE
        )
    assert ("It overfits" in reading(view, "degrees")) == (
        by_degree.suitability(degree) == Suitability.OVERFITS
    )


def rows_of(dataset, model, blend):
    X = ((dataset.points.X - dataset.units.centre) / dataset.units.scale)[
        :, : 1 if model.mode == "single" else 2
    ]
    y = dataset.points.y == 1
    if model.mode == "held":
        return Rows(X, y, model.intercept, model.link, np.full(2, model.ridge), blend)
    ridge = model.ridge * (np.arange(X.shape[1] + 1) > 0)
    return Rows(np.c_[np.ones(len(X)), X], y, 0, model.link, ridge, blend)


def check_scores(rows, beta, scores):
    """It gives each row's log loss and squared error."""
    own, other = rows.log_chances(beta)
    least, most = rows.accuracy(beta)
    assert least - 1e-12 <= scores.accuracy <= most + 1e-12
    assert scores.brier == pytest.approx(np.mean(np.exp(2 * other)), abs=1e-9)
    assert min(scores.log_loss, 1e200) == pytest.approx(min(-own.mean(), 1e200), rel=1e-6, abs=1e-12)
    if least == most:
        assert scores.recall == pytest.approx(np.mean((own > other)[rows.y]))
    chance = np.exp(np.where(rows.y, own, other))
    inner_edges = np.arange(1, 10) / 10
    if np.abs(chance[:, None] - inner_edges).min() > 1e-9:
        bins = np.digitize(chance, inner_edges)
        gaps = [abs((chance - rows.y)[bins == number].sum()) for number in range(10)]
        assert scores.calibration.error == pytest.approx(sum(gaps) / len(chance), abs=1e-9)
    return -own, np.exp(2 * other)


@pytest.mark.parametrize("seed", SEEDS)
def test_holdout(seed):
    rng = random.Random(seed)
    model = Model(
        rng.choice(["learned", "held", "single"]), -0.7, rng.choice(list(LINKS)), rng.choice([0.0, 0.0, 3.0])
    )
    while True:
        scene = replace(random_data(rng), model=model)
        scene = changed(scene, {"holdout.own_data": True, "holdout.split": rng.randint(1, 100)})
        scene = changed(scene, {"data.balance": rng.choice([0.01, 0.1, 0.5])})
        whole = load(scene.data, scene.upload)
        if parts := split(scene.data, whole, scene.holdout.split):
            break
    seen, unseen, every = (
        Counter(map(tuple, np.c_[each.points.X, each.points.y])) for each in (parts.seen, parts.unseen, whole)
    )
    assert (seen if parts.fresh else seen + unseen) == every

    evaluation, errors = complete(holdout.evaluating(parts, model, "ols")), []
    assert evaluation.took_ridge == (rows_of(parts.seen, model, 0).obstacle() is not None)
    used = replace(model, ridge=1.0) if evaluation.took_ridge else model
    for blend, fit in enumerate(evaluation.fits):
        rows = rows_of(parts.seen, used, blend)
        beta = fit.beta[int(model.mode == "held") :][: len(rows.ridge)]
        if not fit.runs_away:
            assert rows.lowest_near(beta) >= rows.value(beta) * (1 - 1e-7)
        check_scores(rows, beta, fit.seen)
        errors.append(check_scores(rows_of(parts.unseen, used, blend), beta, fit.unseen))
    assert not evaluation.fits[0].runs_away
    for lead, left, right in zip((evaluation.log_loss_lead, evaluation.brier_lead), *errors, strict=True):
        if max(left.max(), right.max()) < 1e100:
            gap = np.mean(right - left)
            clear = abs(gap) > max(2 * sem(right - left, ddof=0), min(left.mean(), right.mean()) / 100)
            assert lead == (Lead.NEITHER if not clear else Lead.LEFT if gap > 0 else Lead.RIGHT)

    view = view_of("holdout", scene)
    said, table = reading(view, "your_own"), node(view, "scores")["rows"]
    assert [row[1] for row in table[2:]] == [percent(each.unseen.accuracy, 1) for each in evaluation.fits]
    gaps = [each.seen.accuracy - each.unseen.accuracy for each in evaluation.fits]
    assert ("flatters both" in said) == (min(gaps) > 0.02 - 1e-9)
    assert ("flatters neither" in said) == (max(gaps) < 0.02 - 1e-9)
    assert ("Neither score" in said) == (evaluation.log_loss_lead == evaluation.brier_lead == Lead.NEITHER)
    assert ("held back" in words(view)) != parts.fresh


def gradient(beta, X, y, loss):
    """By a complex step, which is exact to rounding and shares nothing with backpropagation."""
    steps = margins_of_many(beta + 1e-30j * np.eye(len(beta)), X, y).imag / 1e-30
    s = expit(margins(beta, X, y))
    return -steps @ (1 - s if loss == "mle" else s * (1 - s) ** 2)


def margins_of_many(betas, X, y):
    return np.array([margins(beta, X, y) for beta in betas])


@pytest.mark.parametrize("seed", SEEDS)
def test_networks(seed):
    rng = random.Random(seed)
    contest = networks.Contest(rng.choice(["xor", "moons"]), list(networks.RATES)[seed % 3], seed)
    confidence, (X, y) = rng.choice(CONFIDENCES), (contest.points.X, contest.points.y)
    race, arrivals, run = complete(networks.racing(contest, confidence)), [], rng.randrange(STARTS)
    starts = race.trainings["mle"].beta[0]
    assert_allclose(np.mean(margins_of_many(starts, X, y) ** 2, axis=1), confidence**2)
    for loss, training in race.trainings.items():
        assert_allclose(training.beta[0], starts)
        slope = gradient(starts[run], X, y, loss)
        step = slope / (np.abs(slope) + 1e-8) if contest.method == "adam" else slope
        assert_allclose(training.beta[1, run], starts[run] - training.rate * step, atol=1e-5)
        right = [[np.sum(margins(beta, X, y) > 0) for beta in path] for path in training.beta.swapaxes(0, 1)]
        arrivals.append([max(np.flatnonzero(np.array(counts) < 76), default=-1) + 1 for counts in right])
        assert training.arrivals.tolist() == arrivals[-1]
        s = expit(margins_of_many(starts, X, y))
        pulls = 1 - s if loss == "mle" else s * (1 - s) ** 2 * 27 / 4
        assert training.pull == pytest.approx(pulls[s < 0.5].mean(), rel=1e-3)
    left, right = np.array(arrivals)
    for lead, gains in (
        (race.faster, 1 * (right > 2 * left) - (left > 2 * right)),
        (race.more_reliable, 1 * (right > 100) - (left > 100)),
    ):
        clear = gains.any() and binomtest(int((gains > 0).sum()), int(np.abs(gains).sum())).pvalue <= 0.05
        assert lead == (Lead.NEITHER if not clear else Lead.LEFT if gains.sum() > 0 else Lead.RIGHT)

    walk = networks.walk_to_twin(contest.points, race.trainings["mle"].beta[-1, run])
    assert_allclose(*margins_of_many(walk.ends, X, y), atol=1e-8)
    for loss, cost in FORMULAS.items():
        along = cost(margins_of_many([walk.at(share) for share in walk.share], X, y)).mean(axis=1)
        assert_allclose(walk.losses[loss], along, atol=1e-9)
        assert walk.rises(loss) == (along.max() > 1.001 * along[0])
