"""A scene's data and model, made ready for maps, runs and fits."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from logreg.data.dataset import Dataset
from logreg.data.settings import MAX_EDITABLE
from logreg.data.summary import summarise
from logreg.estimate.fit import fit
from logreg.estimate.result import Fit
from logreg.model.links import score_at
from logreg.model.loss_properties import Tail, tail_of
from logreg.model.losses import LIKELIHOOD, AnyLoss
from logreg.model.objective import Objective
from logreg.numerics.checks import SMALLEST, Array
from logreg.optimize.existence import obstacle
from logreg.optimize.status import Status
from logreg.scene.lab import Model

SUMMARY_CELLS = MAX_EDITABLE  # so that data which can be drawn on are mapped from their rows
DRAFT_CELLS = 200  # while the pointer is down

# By features and cells. They belong to the data, so that a change of the model does not make them again.
_SUMMARIES: WeakKeyDictionary[Dataset, dict[tuple[int, int], tuple[Array, Array, Array]]] = (
    WeakKeyDictionary()
)


@dataclass(frozen=True, eq=False)
class Study:
    """Coefficients are numbered as in (β₀, β₁, β₂), whichever of them the mode leaves free."""

    dataset: Dataset
    model: Model
    X: Array  # every row, standardised
    y: Array

    @property
    def features(self) -> int:
        return self.X.shape[1]

    @property
    def free(self) -> list[int]:
        return {"learned": [0, 1, 2], "held": [1, 2], "single": [0, 1]}[self.model.mode]

    def axes(self, across: int = 0) -> list[int]:
        """The two coefficients on a map."""
        return [i for i in self.free if i != across] if len(self.free) == 3 else self.free

    @property
    def shortage(self) -> str | None:
        """Why there is nothing to fit, if so."""
        if len(self.y) < 2:
            return "one_point" if len(self.y) else "empty"
        return "one_class" if self.y.min() == self.y.max() else None

    @cached_property
    def obstacle(self) -> Status | None:
        """Why the log loss has no single best fit on these rows, if so."""
        return obstacle(self.objective("mle"))

    def obstacle_to(self, loss: AnyLoss) -> Status | None:
        """Separation does not hinder a loss that punishes certainty, as label smoothing does."""
        if self.obstacle and tail_of(loss, self.model.link) == Tail.RISES:
            return obstacle(self.objective(loss))
        return self.obstacle

    @property
    def at_one_place(self) -> bool:
        return not np.ptp(self.X, axis=0).any()

    @property
    def even_score(self) -> float:
        """The z at which both classes are equally likely."""
        return score_at(0.5, self.model.link)

    def objective(self, loss: AnyLoss) -> Objective:
        """The loss on every row. Each number and sentence comes from this one."""
        return self._on_every_row.with_loss(loss)

    @cached_property
    def _on_every_row(self) -> Objective:
        return self._objective(LIKELIHOOD, self.X, self.y, None)

    def summary_objective(self, loss: AnyLoss, cells: int = SUMMARY_CELLS) -> Objective:
        """The loss on at most `cells` weighted points: to draw a ground, or to propose what rows confirm."""
        if len(self.y) <= cells:
            return self.objective(loss)
        made = _SUMMARIES.setdefault(self.dataset, {})
        if (self.features, cells) not in made:
            made[self.features, cells] = summarise(self.X, self.y, cells)
        return self._objective(loss, *made[self.features, cells])

    def _objective(self, loss: AnyLoss, X: Array, y: Array, weights: Array | None) -> Objective:
        model = self.model
        held = model.intercept if model.mode == "held" else None
        return Objective(X, y, loss, model.link, model.ridge, weights, held)

    def complete(self, beta: Array) -> Array:
        """From (..., free) to (..., 3) coefficients."""
        full = np.zeros((*beta.shape[:-1], 3))
        full[..., 0] = self.model.intercept
        full[..., self.free] = beta
        return full

    def scores(self, full: Array) -> Array:
        """z of the rows on screen, for (..., 3) coefficients."""
        return full[..., :1] + full[..., 1 : 1 + self.features] @ self.shown_X.T

    def row_scores(self, full: Array, rows: slice = slice(None)) -> Array:
        """z of the rows, whether on screen or not, for one (β₀, β₁, β₂)."""
        return full[0] + self.X[rows] @ full[1 : 1 + self.features]

    @cached_property
    def shown_X(self) -> Array:
        return self.X[self.dataset.shown]

    @property
    def shown_y(self) -> Array:
        return self.dataset.points.y[self.dataset.shown]


def prepare(dataset: Dataset, model: Model) -> Study:
    if dataset.points.X.shape[1] == 1:
        model = replace(model, mode="single")
    return Study(
        dataset, model, dataset.standardised[:, : 1 if model.mode == "single" else 2], dataset.points.y
    )


def estimate(
    dataset: Dataset,
    features: int,
    link: str,
    ridge: float,
    loss: str,
    firth: bool = False,
    start: Array | None = None,
) -> Fit:
    """The fit to every row, in the reader's units. A ridge and a start are in the units of the maps."""
    points, to_user = dataset.points, dataset.units.to_user(features)
    if not ridge:
        X, start = points.X[:, :features], None if start is None else to_user @ start
        return fit(np.where(np.abs(X) < SMALLEST, 0, X), points.y, loss, link, firth=firth, start=start)
    found = fit(dataset.standardised[:, :features], points.y, loss, link, ridge, firth, start=start)
    with np.errstate(invalid="ignore"):
        return replace(found, coef=to_user @ found.coef, covariance=to_user @ found.covariance @ to_user.T)


def on_map(dataset: Dataset, coef: Array) -> Array:
    """Coefficients in the reader's units as (β₀, β₁, β₂) on the maps."""
    return np.append(np.linalg.solve(dataset.units.to_user(len(coef) - 1), coef), [0] * (3 - len(coef)))


def finite_fit(dataset: Dataset, features: int, link: str) -> tuple[Fit, bool]:
    """The MLE, or a ridge fit where there is none; and whether it took the ridge."""
    found = estimate(dataset, features, link, 0, "mle")
    if found.status == Status.CONVERGED:
        return found, False
    return estimate(dataset, features, link, 1, "mle"), True
