"""What each point on screen costs, and how hard it pulls, under one classifier."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg.experiments.study import Study
from logreg.model.links import link_named
from logreg.model.losses import AnyLoss, loss_named
from logreg.numerics.checks import Array


@dataclass(frozen=True, eq=False)
class Pulls:
    chance: Array  # that the classifier gives each point's true class
    cost: list[Array]  # for each loss
    pull: list[Array]


@np.errstate(over="ignore", under="ignore")
def pulls_at(study: Study, beta: Array, losses: Sequence[AnyLoss]) -> Pulls:
    """`beta` is (β₀, β₁, β₂)."""
    signs = 2.0 * study.shown_y - 1
    points = link_named(study.model.link)(-signs * study.scores(beta), signs)
    formulas = [loss_named(loss) for loss in losses]
    return Pulls(
        points.s, [each.value(points) for each in formulas], [each.slope(points) for each in formulas]
    )
