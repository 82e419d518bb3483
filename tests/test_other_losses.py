"""The page on other losses, against SciPy's minima of formulas that are written out afresh."""

import random

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_expit, logit

from logreg.experiments import losses
from logreg.figures.numbers import percent
from logreg.model.losses import LOSSES
from logreg.scene import presets
from tests.pages import node, reading, scene_with, view_of, words
from tests.test_further import said
from tests.test_further_verdicts import SEEDS
from tests.test_network import FORMULAS

OF_THE_MARGIN = FORMULAS | {
    "exponential": lambda m: np.exp(-m / 2),
    "squared-hinge": lambda m: np.maximum(0, 1 - m) ** 2 / 2,
    "smoothed": lambda m: -0.95 * log_expit(m) - 0.05 * log_expit(-m),
    "focal": lambda m: -(expit(-m) ** 2) * log_expit(m),
    "absolute": lambda m: expit(-m),
}


@pytest.mark.parametrize("seed", range(max(len(SEEDS), len(OF_THE_MARGIN))))
def test_each_verdict(seed):
    rng = random.Random(seed)
    loss, chance = (
        list(OF_THE_MARGIN)[seed % len(OF_THE_MARGIN)],
        rng.choice([*range(1, 50), *range(51, 100)]) / 100,
    )
    cost = OF_THE_MARGIN[loss]

    def report(p):
        return minimize_scalar(lambda q: p * cost(logit(q)) + (1 - p) * cost(-logit(q)), bounds=(0, 1)).x

    assert losses.best_report(loss, chance) == pytest.approx(report(chance), abs=6e-4)
    values = cost(np.arange(-12, 12, 0.05))
    expected = losses.Properties(
        convex=np.diff(values, 2).min() > -1e-12,
        proper=all(abs(report(p) - p) < 1e-4 for p in (0.1, 0.3, 0.8)),
        bounded_pull=cost(-81) - cost(-80) < 1.01 * (cost(-41) - cost(-40)) + 1e-9,
        bounded=cost(-80) < 1.01 * cost(-40),
    )
    assert losses.properties_of(loss) == expected
    view = view_of("losses", scene_with({"losses.loss": loss, "losses.chance": chance}))
    assert ("is not convex" in reading(view, "shapes")) != expected.convex
    assert ("no ceiling" in reading(view, "shapes")) != expected.bounded
    assert ("without limit" in reading(view, "shapes")) != expected.bounded_pull
    assert ("is not proper" in reading(view, "report")) != expected.proper
    assert percent(losses.best_report(loss, chance), 1) in reading(view, "report")


def test_only_the_log_loss_grants_all_three_wishes():
    view = view_of("losses", scene_with())
    assert reading(view, "properties").endswith(": Log loss (MLE).")
    reported = dict(zip(LOSSES, (row[1] for row in node(view, "reported")["rows"]), strict=True))
    assert [reported[loss] for loss in ("mle", "ols", "exponential")] == ["80.0%"] * 3
    assert [reported[loss] for loss in ("squared-hinge", "smoothed", "focal", "absolute")] == [
        *("64.6%", "77.0%", "62.7%", "100.0%")
    ]
    assert "Brier score" in words(view)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("loss", LOSSES)
def test_every_loss_has_its_words_and_its_way_to_the_lab(loss, language):
    scene = scene_with({"losses.loss": loss, "language": language})
    view = view_of("losses", scene)
    assert node(view, "about")["passages"][0]
    if loss != "mle":
        assert presets.staged(scene, "lab", node(view, "race_it")["changes"]).display.rival == loss


def test_the_absolute_error_does_not_care_at_even_odds():
    assert "every report costs the same" in said("losses", "report", loss="absolute", chance=0.5)
