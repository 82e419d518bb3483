"""The arguments of `fit`, checked and in the form that the solvers take."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.estimate.firth import Firth, firth_applies
from logreg.model.basis import Basis
from logreg.model.links import link_named
from logreg.model.objective import Objective
from logreg.model.softmax import Softmax
from logreg.model.summed_loss import SummedLoss
from logreg.numerics.checks import (
    Array,
    as_classes,
    as_features,
    as_numbers,
    as_parameters,
    as_penalty,
    as_weights,
    require_two_classes,
)


@dataclass(frozen=True, eq=False)
class Task:
    features: Array  # (p, n)
    codes: Array
    weights: Array | None
    classes: Array
    names: tuple[str, ...]
    named: bool
    loss: str | float
    link: str
    l2: float
    firth: bool
    start: Array | None  # (K − 1, k)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.classes) - 1, len(self.names)

    def objective(self, basis: Basis) -> SummedLoss:
        if len(self.classes) > 2:
            return Softmax.in_basis(basis, self.codes, self.weights, self.loss, len(self.classes), self.l2)
        model = Firth if self.firth else Objective
        return model.in_basis(basis, self.codes, self.weights, self.loss, self.link, self.l2)

    def rows(self, kept: Array) -> "Task":
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, features=self.features[:, kept], codes=self.codes[kept], weights=weights)


def read_task(
    X: ArrayLike,
    y: ArrayLike,
    loss: str | float,
    link: str,
    l2: float,
    firth: bool,
    weights: ArrayLike | None,
    start: ArrayLike | None,
) -> Task:
    features = as_features(X)
    classes, codes = as_classes(y, features.shape[1])
    columns = getattr(X, "columns", [f"x{column + 1}" for column in range(len(features))])
    names = ("intercept", *map(str, columns))
    counts = as_weights(weights, len(codes))
    task = Task(
        features,
        codes,
        counts,
        classes,
        names,
        hasattr(X, "columns"),
        loss,
        link,
        as_penalty(l2),
        firth,
        None,
    )
    if counts is not None and not counts.all():
        task = task.rows(counts > 0)
        present, codes = np.unique(task.codes, return_inverse=True)
        task = replace(task, classes=classes[present], codes=codes)
    _check(task)
    if start is not None:
        first = as_parameters(as_numbers(start, "start").ravel(), task.shape[0] * task.shape[1], "start")
        task = replace(task, start=first.reshape(task.shape))
    return task


def _check(task: Task) -> None:
    link_named(task.link)
    require_two_classes(task.classes)
    if len(task.classes) > 2 and task.link != "logit":
        raise ValueError(f"y has {len(task.classes)} classes, but the {task.link} link takes two.")
    if task.firth and not firth_applies(task.loss, task.link, len(task.classes)):
        raise ValueError('firth needs loss="mle", link="logit" and two classes.')
