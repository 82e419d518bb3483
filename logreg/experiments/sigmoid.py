"""A fitted model that the reader makes steeper, or reads at another threshold."""

from dataclasses import dataclass, replace

import numpy as np

from logreg.experiments.study import Study, finite_fit, on_map
from logreg.experiments.work import Work
from logreg.model.links import LINKS, class_one, score_at
from logreg.model.objective import Objective
from logreg.numerics.checks import Array


@dataclass(frozen=True, eq=False)
class LinkFit:
    study: Study  # with this link
    beta: Array  # (β₀, β₁, β₂), for standardised features
    ridged: bool  # there is no MLE, so a ridge of 1 stands in
    deviance: float


def fit_links(study: Study) -> Work[dict[str, LinkFit]]:
    fits: dict[str, LinkFit] = {}
    for link in LINKS:
        yield len(fits) / len(LINKS)
        fit, ridged = finite_fit(study.dataset, study.features, link)
        linked = replace(study, model=replace(study.model, link=link))
        fits[link] = LinkFit(linked, on_map(study.dataset, fit.coef), ridged, fit.deviance)
    return fits


@dataclass(frozen=True, eq=False)
class Model:
    study: Study
    beta: Array

    @property
    def coef(self) -> Array:
        """In the reader's units."""
        features = self.study.features
        return self.study.dataset.units.to_user(features) @ self.beta[: 1 + features]

    @property
    def slope(self) -> float:
        """How fast the score rises on a walk straight across the boundary."""
        return max(float(np.linalg.norm(self.beta[1:])), 1e-9)

    def score(self, place: tuple[float, ...]) -> float:
        return float(self.beta[0] + self.beta[1:] @ place)

    def chance(self, score: float) -> float:
        return float(class_one(np.array(score), self.study.model.link).s.item())

    @property
    def log_loss(self) -> float:
        """On every row."""
        rows = Objective(self.study.X, self.study.y, link=self.study.model.link)
        return float(rows.value(self.beta[: 1 + self.study.features]))

    def distance(self, score: Array | float) -> Array:
        """From the 50% line, toward class 1."""
        return np.asarray((score - self.study.even_score) / self.slope)


def steepened(fit: LinkFit, factor: float) -> Model:
    """`factor` times as steep, with the 50% line left where it is."""
    even = np.array([fit.study.even_score, 0, 0])
    return Model(fit.study, even + factor * (fit.beta - even))


@dataclass(frozen=True)
class Decision:
    cut: float  # the score at the threshold
    positive: float  # the share of all rows that are called class 1
    right: float


def decide(model: Model, threshold: float) -> Decision:
    study, cut = model.study, score_at(threshold, model.study.model.link)
    called = study.row_scores(model.beta) > cut
    return Decision(cut, float(called.mean()), float(np.mean(called == study.y)))
