"""The Lab's results against independent calculations on the actual rows, over seeded random scenes.

Set LOGREG_SCENES to run more of them.
"""

import os
import random
from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import log_expit, log_ndtr

from logreg.data.dataset import load
from logreg.data.points import Points
from logreg.experiments.race import NOTABLE_ACCURACY, Advice, Ending, Lead
from logreg.figures.numbers import percent
from logreg.limits import changed
from logreg.model.links import LINKS
from logreg.optimize.methods import METHODS
from logreg.scene import presets
from logreg.scene.lab import MAX_STEPS, RIVALS
from logreg.views.lab import lab
from logreg.views.lab.race import run_race, standing_of
from logreg.views.visit import Visit
from tests import faults
from tests.pages import node, scene_with

SCENES = int(os.environ.get("LOGREG_SCENES", "72"))
MODES = ("learned", "held", "single")
IN_A_MINIMUM = (Ending.ONLY, Ending.SINGLE, Ending.LOWEST, Ending.TIED, Ending.LOCAL)
# From the logs of the chances of a row's own class and of the other, and its margin.
RIVAL_LOSSES = {
    "ols": lambda own, other, margin: np.exp(2 * other) / 2,
    "exponential": lambda own, other, margin: np.exp((other - own) / 2),
    "squared-hinge": lambda own, other, margin: np.maximum(0, 1 - margin) ** 2 / 2,
    "smoothed": lambda own, other, margin: -0.95 * own - 0.05 * other,
    "focal": lambda own, other, margin: -np.exp(2 * other) * own,
    "absolute": lambda own, other, margin: np.exp(other),
}


@dataclass(frozen=True)
class Rows:
    """A scene's loss, written out afresh."""

    design: np.ndarray  # (n, free coefficients)
    y: np.ndarray
    offset: float
    link: str
    ridge: np.ndarray  # for each free coefficient
    blend: float = 0.0
    rival: str = "ols"

    def log_chances(self, beta):
        """Of each row's own class, and of the other."""
        z = self.offset + self.design @ beta
        if self.link == "cloglog":
            rate = np.exp(z.clip(-700, 700))
            one, zero = np.where(z < -40, z, np.log(-np.expm1(-rate))), -rate
        else:
            log_cdf = log_expit if self.link == "logit" else log_ndtr
            one, zero = log_cdf(z), log_cdf(-z)
        return np.where(self.y, one, zero), np.where(self.y, zero, one)

    def value(self, beta):
        own, other = self.log_chances(beta)
        margin = np.where(self.y, 1, -1) * (self.offset + self.design @ beta)
        with np.errstate(over="ignore"):
            log_loss = -own.sum() if self.blend < 1 else 0
            rival = RIVAL_LOSSES[self.rival](own, other, margin).sum() if self.blend else 0
        return (1 - self.blend) * log_loss + self.blend * rival + self.ridge @ beta**2 / 2

    def accuracy(self, beta):
        """The least and the most that it can be, as rounding decides for rows on the boundary."""
        own, other = self.log_chances(beta)
        doubt = 1e-12 * (1 + np.abs(self.design) @ np.abs(beta))
        return np.mean(own - other > doubt), np.mean(own - other >= -doubt)

    def lowest_near(self, beta):
        """What SciPy reaches from just beside `beta`."""
        simplex = beta + 1e-4 * np.vstack([np.zeros(len(beta)), np.diag(1 + np.abs(beta))])
        options = {"initial_simplex": simplex, "xatol": 1e-6, "fatol": 1e-10, "maxfev": 300}
        return minimize(self.value, beta, method="Nelder-Mead", options=options).fun

    def obstacle(self):
        """By linear programs: can every margin be positive, or some with none negative?"""
        if self.ridge.any():
            return None
        signed = np.where(self.y[:, None], self.design, -self.design)
        signed /= np.linalg.norm(signed, axis=1, keepdims=True) + 1e-300
        count, size = signed.shape
        if linprog(np.zeros(size), -signed, -np.ones(count), bounds=(None, None)).status == 0:
            return "separated"
        if linprog(-signed.sum(axis=0), -signed, np.zeros(count), bounds=(-1, 1)).fun < -1e-6:
            return "quasi-separated"
        return "rank-deficient" if np.linalg.matrix_rank(self.design) < size else None


def rows_of(scene):
    dataset, model = load(scene.data, scene.upload), scene.model
    X = (dataset.points.X - dataset.units.centre) / dataset.units.scale
    free = {"learned": [0, 1, 2], "held": [1, 2], "single": [0, 1]}[model.mode]
    offset = model.intercept if model.mode == "held" else 0.0
    ridge = model.ridge * (np.array(free) > 0)
    return Rows(np.c_[np.ones(len(X)), X][:, free], dataset.points.y == 1, offset, model.link, ridge)


def uploaded_scene(X, y):
    upload = Points(np.array(X, float), np.array(y, np.int8), ("a", "b"), ("no", "yes"))
    return replace(presets.with_source(scene_with(), "upload"), upload=upload)


def random_data(rng):
    kind = rng.choice(["generated", "generated", "drawing", "drawing", "real", "upload"])
    if kind == "upload":
        _, X, y = rng.choice(
            [*faults.awkward_uploads(rng.choice([3000, 8000])), ("", *faults.thin_overlap())]
        )
        return uploaded_scene(X, y)
    if kind == "real":
        choices = {"first_column": 4, "second_column": 4, "positive": 3, "negative": 4}
        data = {"source": rng.choice(["iris", "penguins"])} | {
            k: rng.randrange(n) for k, n in choices.items()
        }
    elif kind == "drawing":
        grain, count = rng.choice([1, 10]), rng.choice([2, 3, 5, 8, 12, 20])
        places = [[rng.randint(-3 * grain, 3 * grain) / grain for _ in "xy"] for _ in range(count)]
        data = {"source": "blank", "drawing.dots": [[x, y, int(x + rng.gauss(0, 2) > 0)] for x, y in places]}
    else:
        data = {
            "source": rng.choice(["clouds", "clouds", "logistic", "separable", "moons", "xor"]),
            "seed": rng.randrange(9999),
            "size": rng.choice([10, 40, 100, 1000, 2000]),
            "separation": rng.choice([0, 1, 2, 4, 6]),
            "noise": rng.choice([0.1, 1, 1, 2.5]),
            "balance": rng.choice([0.1, 0.5, 0.5]),
            "far_count": rng.choice([0, 0, 3, 10]),
        }
    return scene_with({f"data.{name}": value for name, value in data.items()})


def random_visit(seed):
    """Any 24 seeds in a row pair every optimiser with every link, and any 72 with every mode too."""
    rng = random.Random(seed)
    reach = rng.choice([1, 3, 3, 20])
    settings = {
        "run.method": list(METHODS)[seed % len(METHODS)],
        "model.link": list(LINKS)[seed % 3],
        "model.mode": MODES[(seed + seed // 3) % 3],
        "model.intercept": rng.choice([0, 0, -1.5, 2]),
        "model.ridge": rng.choice([0, 0, 0, 0.01, 1, 30]),
        "model.firth": rng.random() < 0.2,
        "run.steps": rng.choice([10, 100, 300, 300, MAX_STEPS]),
        "run.shared_rate": rng.random() < 0.15,
        "run.rate": rng.choice([0.001, 0.1, 3]),
        "run.start": [rng.uniform(-reach, reach) for _ in range(3)],
        "display.blend": rng.choice([1, 1, 1, 1, 0.9, 0.5, 0.2, 0]),
    }
    dragging = rng.choice([None, None, "data", "display.blend", "run.start"])
    scene = changed(random_data(rng), settings)
    return Visit(changed(scene, {"display.rival": rng.choice(["ols"] * 4 + list(RIVALS))}), dragging)


def check_run(rows, side, free):
    trace = side.trace
    for step in {0, trace.steps // 2, trace.steps}:
        beta = trace.beta[step, free]
        least, most = rows.accuracy(beta)
        assert least - 1e-12 <= trace.accuracy[step] <= most + 1e-12
        assert trace.brier[step] == pytest.approx(np.mean(np.exp(2 * rows.log_chances(beta)[1])), abs=1e-9)
        if rows.value(beta) < 1e200:
            assert trace.path.value[step] == pytest.approx(rows.value(beta), rel=1e-7, abs=1e-12)


def check_minima(rows, side):
    for minimum in side.minima:
        assert minimum.value == pytest.approx(rows.value(minimum.beta), rel=1e-7)
        assert rows.lowest_near(minimum.beta) > minimum.value * (1 - 1e-7)
    limit = {"ols": 0.5 if rows.link == "logit" else 0.2, "squared-hinge": 1, "smoothed": 1}.get(
        rows.rival, 0
    )
    if convex := rows.blend <= limit:
        assert (len(side.minima), side.no_finite_best) == (1, False)
    found = minimize(rows.value, np.zeros(len(rows.ridge)), method="Nelder-Mead")
    lowest = found.fun
    assert side.no_finite_best or side.minima[0].value < lowest * 1.000001 or not convex
    if side.no_finite_best:
        assert rows.blend == 1
        assert rows.ridge @ side.escape**2 < 1e-12  # a ridge leaves only the intercept free to run away
        steep = rows.value(1e9 * side.escape)
        assert all(steep < minimum.value for minimum in side.minima)
        assert steep <= side.trace.path.value.min() * 1.000001
        assert min(steep, rows.value(1e9 * found.x)) <= lowest * 1.000001  # SciPy may run away too
    assert side.minima or side.no_finite_best


def check_ending(rows, side, ending, run):
    path = side.trace.path
    end, values = path.beta[-1], [minimum.value for minimum in side.minima]
    value = rows.value(end)
    if ending in IN_A_MINIMUM:
        assert rows.lowest_near(end) > value * (1 - 1e-7)
        assert value == pytest.approx(min(values, key=lambda other: abs(other - value)), rel=1e-7)
        false = side.no_finite_best or values[0] < value * (1 - 1e-8)  # `check_minima` has checked both
        assert false == (ending == Ending.LOCAL)
        assert (len(values) == 1 and not false) == (ending in (Ending.ONLY, Ending.SINGLE))
    if ending == Ending.SADDLE:
        beyond_rounding = np.minimum(*rows.log_chances(end)).max() < -30  # every row is all but certain
        assert beyond_rounding or rows.lowest_near(end) < value
    if ending == Ending.MOVING:
        assert side.trace.steps == run.steps
    if ending == Ending.DIVERGED and run.method in ("damped-newton", "gauss-newton"):
        assert rows.value(1e9 * end) <= value * 1.000001


def check_lead(rows, race):
    left, right = (side.trace.accuracy[-1] for side in race.sides)
    verdict = race.verdict
    assert (verdict.lead == Lead.LEFT) == (left - right >= NOTABLE_ACCURACY)
    assert (verdict.lead == Lead.RIGHT) == (right - left >= NOTABLE_ACCURACY)
    if verdict.lead == Lead.MISSED:
        least, most = rows.accuracy(race.sides[1].minima[0].beta)
        assert left < least - 1e-12 <= verdict.missed_accuracy <= most + 1e-12


@pytest.mark.parametrize("seed", range(SCENES))
def test_the_verdict_is_what_the_rows_give(seed):
    visit = random_visit(seed)
    scene, rows = visit.scene, rows_of(visit.scene)
    view, race = lab(visit), standing_of(visit).race
    if race is None:
        assert visit.dragging
        assert len(rows.y) > 1200
        assert "%" not in node(view, "headline")["text"] + node(view, "comparison")["text"]
        visit = replace(visit, dragging=None)
        view, race = lab(visit), run_race(visit)
    assert (not race.sides) == (len(set(rows.y)) < 2)
    if not race.sides:
        return
    assert race.study.obstacle == rows.obstacle()
    assert (race.verdict is None) == bool(race.study.obstacle)
    losses = [rows, replace(rows, blend=scene.display.blend, rival=scene.display.rival)]
    for loss, side in zip(losses, race.sides, strict=True):
        check_run(loss, side, race.study.free)
    if race.verdict is None:
        return
    for loss, side, ending in zip(losses, race.sides, race.verdict.endings, strict=True):
        check_minima(loss, side)
        check_ending(loss, side, ending, scene.run)
    check_lead(rows, race)
    assert percent(race.sides[0].trace.accuracy[-1]) in node(view, "headline")["text"]
    if race.verdict.given_up:
        own, _ = rows.log_chances(race.sides[1].trace.path.beta[-1])
        assert race.verdict.given_up == np.sum(np.exp(own) < 0.02)
        assert (scene.display.blend, scene.display.rival in ("ols", "absolute")) == (1, True)
    assert not (Advice.LINE_SEARCH in race.verdict.advice and scene.run.method == "damped-newton")
    assert not (Advice.MORE_STEPS in race.verdict.advice and scene.run.steps == MAX_STEPS)
    if scene.model.mode != "held":
        assert race.fits["mle"].value == pytest.approx(race.sides[0].minima[0].value, rel=1e-7)
        if race.fits[scene.display.rival].status == "diverged" and scene.display.blend == 1:
            right = race.sides[1]
            assert (
                right.no_finite_best
                or right.minima[0].value <= race.fits[scene.display.rival].value * 1.000001
            )
