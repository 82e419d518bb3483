"""What `fit` returns. A number that does not exist is NaN, and one that runs away is ±infinity."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.prediction import Predictor, new_features
from logreg.estimate.summary import Report, summary_of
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
_LEVEL_REGION = (
    "a boundary classifies every point that is not on it, so this loss is lowest on a whole region."
)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    status: Status
    coef: Array  # (k,), intercept first; with K > 2 classes (K − 1, k), against the first class
    covariance: Array  # of the flattened coefficients
    loglik: float  # unpenalised; under separation, its upper limit, or NaN if the loss levels off
    value: float  # of the loss that was minimised, penalty included
    classes: Array
    names: tuple[str, ...]  # of the coefficients
    named: bool  # the names came with the data
    method: str
    link: str
    n: float  # rows, or their total weight
    predictor: Predictor
    direction: Array | None = None  # in which the coefficients run to infinity
    redundant: tuple[int, ...] = ()  # columns of X that earlier ones and the intercept explain
    reduced: "Fit | None" = None  # the fit without those columns
    ones: tuple[int, ...] = ()  # those of them that hold nothing but 1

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
        return 0 - 2 * self.loglik  # a plain minus would give a perfect fit the deviance −0

    @property
    def aic(self) -> float:
        """Akaike's criterion: the deviance plus twice the number of coefficients that are not redundant."""
        return self.deviance + 2 * (self.reduced or self).coef.size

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

    def predict(self, X: ArrayLike) -> Array:
        """(n,): the most probable class of each row."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def summary(self) -> str:
        """A table of the coefficients, to print, or to show in a notebook."""
        return summary_of(self._report())

    def __repr__(self) -> str:
        coef = " ".join(np.array2string(self.coef, precision=4, threshold=12, separator=", ").split())
        return "<" + ". ".join([f"Fit: {self.method}, {self.status}, coef={coef}", *self._advice()]) + ">"

    def _repr_html_(self) -> str:
        return self._report().html()

    def _advice(self) -> list[str]:
        return [
            f"Column {self.names[column + 1]!r} is all ones, but fit adds the intercept itself. "
            "Pass X without that column, and leave out add_constant."
            for column in self.ones
        ]

    def _report(self) -> Report:
        is_region = self.direction is not None and not np.isinf(self.coef).any()
        heading = [f"{self.method}, {self.link} link, n = {self.n:.10g}"]
        heading.append(f"Status: {self.status}: {_LEVEL_REGION if is_region else _EXPLANATIONS[self.status]}")
        if self.redundant:
            heading.append("Redundant: " + ", ".join(self.names[column + 1] for column in self.redundant))
        if self.direction is not None:
            heading.append(f"Direction: {np.array2string(self.direction, precision=4)}")
        columns = {"coef": self.coef, "stderr": self.stderr, "z": self.z, "p": self.p_values}
        columns |= {"2.5%": self.intervals()[..., 0], "97.5%": self.intervals()[..., 1]}
        if self.link == "logit":
            columns["odds ratio"] = self.odds_ratios
        tables = np.stack([np.atleast_2d(column) for column in columns.values()], axis=-1)
        reference, *modelled = self.classes.tolist()
        captions = [f"Class {label!r} against {reference!r}" for label in modelled]
        return Report(
            [*heading, *self._advice()],
            self.names,
            tuple(columns),
            dict(zip(captions, tables, strict=True)),
            f"Log-likelihood {self.loglik:.7g}, deviance {self.deviance:.7g}",
        )
