"""What `fit` returns. A number that does not exist is NaN, and one that runs away is ±infinity."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.prediction import Predictor, new_features
from logreg.model.links import class_one
from logreg.model.sample import with_ones
from logreg.numerics.checks import Array
from logreg.optimize.status import Status

_EXPLANATIONS = {
    Status.CONVERGED: "a strict local minimum.",
    Status.SEPARATED: "a boundary classifies every point, so no finite estimate exists.",
    Status.QUASI_SEPARATED: "a boundary classifies every point that is not on it, so some coefficients "
    "have no finite estimate. Those shown are limits.",
    Status.RANK_DEFICIENT: "some columns are combinations of others, so not every coefficient is unique.",
    Status.DIVERGED: "the loss keeps falling as the coefficients run to infinity.",
    Status.SADDLE: "the search stopped at a saddle or maximum. This is no estimate.",
    Status.PLATEAU: "the search stopped where the loss is flat. This is no estimate.",
    Status.MAX_STEPS: "the search ran out of steps. This is no estimate.",
}


@dataclass(frozen=True, eq=False)
class Fit:
    status: Status
    coef: Array  # (k,), intercept first; with K > 2 classes (K − 1, k), against the first class
    covariance: Array  # of the flattened coefficients
    loglik: float  # unpenalised; under separation, its upper limit
    value: float  # of the loss that was minimised, penalty included
    classes: Array
    names: tuple[str, ...]  # of the coefficients
    named: bool  # the names came with the data
    method: str
    link: str
    n: float  # rows, or their total weight
    predictor: Predictor = field(repr=False)
    direction: Array | None = None  # in which the coefficients run to infinity
    redundant: tuple[int, ...] = ()  # columns of X that earlier ones and the intercept explain
    reduced: "Fit | None" = None  # the fit without those columns

    @property
    def stderr(self) -> Array:
        variance = self.covariance.diagonal().reshape(self.coef.shape)
        return np.sqrt(np.where(variance > 0, variance, np.nan))  # rounding can leave none

    @property
    def z(self) -> Array:
        return self.coef / self.stderr

    @property
    def p_values(self) -> Array:
        """Two-sided, from the normal distribution."""
        return 2 * class_one(-np.abs(self.z), "probit").s

    @property
    def odds_ratios(self) -> Array:
        if self.link != "logit":
            raise ValueError(f"Coefficients are log odds ratios under the logit link only, not {self.link}.")
        with np.errstate(over="ignore"):
            return np.exp(self.coef)

    @property
    def deviance(self) -> float:
        return 0 - 2 * self.loglik

    def intervals(self, level: float = 0.95) -> Array:
        """Wald intervals, with a last axis of (lower, upper)."""
        if not 0 < level < 1:
            raise ValueError(f"level must lie between 0 and 1, not {level!r}.")
        half = NormalDist().inv_cdf((1 + level) / 2) * self.stderr
        return np.stack([self.coef - half, self.coef + half], axis=-1)

    def predict_proba(self, X: ArrayLike) -> Array:
        """(n, K), in the order of `classes`. Under separation, the limit along `direction`.

        If the model was fitted to a data frame, a data frame's columns are matched by name and the
        others are ignored. A flat X is one row, unless the model has only one feature.
        """
        features = new_features(X, self.names[1:], self.named)
        return self.predictor.probabilities(with_ones(features), self.link)

    def summary(self) -> str:
        lines = [f"{self.method}, {self.link} link, n = {self.n:.10g}"]
        lines.append(f"Status: {self.status}: {_EXPLANATIONS[self.status]}")
        if self.redundant:
            lines.append("Redundant: " + ", ".join(self.names[column + 1] for column in self.redundant))
        if self.direction is not None:
            lines.append(f"Direction: {np.array2string(self.direction, precision=4)}")
        columns = {"coef": self.coef, "stderr": self.stderr, "z": self.z, "p": self.p_values}
        columns |= {"2.5%": self.intervals()[..., 0], "97.5%": self.intervals()[..., 1]}
        if self.link == "logit":
            columns["odds ratio"] = self.odds_ratios
        table = np.stack([np.atleast_2d(column) for column in columns.values()], axis=-1)
        width = max(map(len, self.names))
        reference, *modelled = self.classes.tolist()
        for label, rows in zip(modelled, table, strict=True):
            lines += ["", f"Class {label!r} against {reference!r}"]
            lines.append(" " * width + "".join(f"{title:>13}" for title in columns))
            for name, row in zip(self.names, rows, strict=True):
                lines.append(name.ljust(width) + "".join(f"{_number(cell):>13}" for cell in row))
        return "\n".join([*lines, "", f"Log-likelihood {self.loglik:.7g}, deviance {self.deviance:.7g}"])


def _number(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.6g}"
