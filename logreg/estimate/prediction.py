"""From new rows to the probabilities of a fitted model."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg.model.links import class_one
from logreg.model.softmax_losses import probabilities, with_reference
from logreg.numerics.checks import Array, as_features

_CERTAIN = 1e9  # a score that every link turns into 0 or 1


@dataclass(frozen=True, eq=False)
class Predictor:
    """The limit of a model whose coefficients run to infinity along `directions`, if there are any."""

    coef: Array  # (K − 1, k), finite: it decides among the classes that the directions leave tied
    directions: tuple[Array, ...] = ()  # each (K − 1, k)

    def probabilities(self, design: Array, link: str) -> Array:
        """From a (k, n) design to (n, K)."""
        scores = with_reference(self.coef @ design)
        for direction in self.directions:
            lead = np.where(np.isfinite(scores), with_reference(direction @ design), -np.inf)
            rounding = 1e-12 * (np.abs(direction) @ np.abs(design)).max(axis=0)
            scores[lead < lead.max(axis=0) - rounding] = -np.inf
        if len(scores) > 2:
            return probabilities(scores).T
        outcome = class_one(np.clip(scores[1] - scores[0], -_CERTAIN, _CERTAIN), link)
        return np.column_stack([outcome.r, outcome.s])

    def widened(self, kept: Array, size: int) -> "Predictor":
        """For a design with `size` rows, of which this model has only those `kept`."""
        placing = np.eye(size)[kept]
        return Predictor(self.coef @ placing, tuple(direction @ placing for direction in self.directions))


def new_features(X: Any, names: tuple[str, ...], by_name: bool) -> Array:
    """(p, n) features. A flat X is one row, unless the model has only one feature."""
    if by_name and hasattr(X, "columns"):
        X = _pick(X, list(X.columns), names)
    elif by_name and hasattr(X, "iloc") and not set(names).isdisjoint(map(str, X.index)):  # a frame's row
        X = _pick(X, list(X.index), names)
    features = as_features(X)
    if features.shape == (1, len(names)) and np.ndim(X) == 1:
        features = features.T
    if len(features) != len(names):
        raise ValueError(f"X has {len(features)} columns, but the model has {len(names)}.")
    return features


def _pick(X: Any, labels: list[Any], wanted: tuple[str, ...]) -> Any:
    names = [str(label) for label in labels]
    if names == list(wanted):
        return X
    for name in wanted:
        if (names.count(name), wanted.count(name)) != (1, 1):
            raise ValueError(f"X needs exactly one column named {name!r}, as in the fit.")
    return X[[labels[names.index(name)] for name in wanted]]
