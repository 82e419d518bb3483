"""Links: how a linear score z becomes the probability of each point's true class.

`sign` is +1 for class 1 and −1 for class 0, and the margin is m = sign·z. A link takes the wrongness
u = −m. Nothing is computed as `1 − probability`, which would round to zero in
the tails.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from logreg.numerics.checks import Array
from logreg.numerics.normal_tail import hazard_excess

_MAX_EXPONENT = 700.0  # exp overflows soon after; probabilities out here are below 1e-304
MAX_LOG_LOSS = 600.0  # a loss that grows exponentially is capped at e^600, so that its sums stay finite
_LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)


class Outcome(ABC):
    """All that a loss needs to know about some points. Each link is a subclass.

    What not every step needs is worked out on demand. Derivatives are in u, unless they say otherwise.
    """

    wrongness: Array
    sign: Array
    s: Array  # the probability of the true class
    r: Array  # the probability of the other class
    density: Array  # the slope of r
    log_loss_slope: Array

    @abstractmethod
    def __init__(self, wrongness: Array, sign: Array) -> None: ...

    @abstractmethod
    def log_loss(self) -> Array:
        """−log s."""

    @property
    @abstractmethod
    def log_loss_curvature(self) -> Array: ...

    @abstractmethod
    def log_density_slope(self) -> Array:
        """d(log density)/dm, as a new array."""

    def other_label(self) -> Self:
        """How the same points would fare in the other class."""
        return type(self)(-self.wrongness, -self.sign)


class Logit(Outcome):
    """s = 1 / (1 + e^u)."""

    def __init__(self, wrongness: Array, sign: Array) -> None:
        self.wrongness, self.sign = wrongness, sign
        self._capped = wrongness.max(initial=0) > _MAX_EXPONENT
        self._odds_against = np.exp(np.minimum(wrongness, _MAX_EXPONENT) if self._capped else wrongness)
        self.s = 1.0 + self._odds_against
        np.divide(1.0, self.s, out=self.s)
        self.r = self.log_loss_slope = self._odds_against * self.s
        self.density = self.s * self.r

    def log_loss(self) -> Array:
        softplus = np.log1p(self._odds_against)
        return np.maximum(softplus, self.wrongness) if self._capped else softplus  # far out, it is u

    @property
    def log_loss_curvature(self) -> Array:
        return self.density

    def log_density_slope(self) -> Array:
        return self.r - self.s


class Probit(Outcome):
    """s = Φ(−u). Everything comes from the smaller tail, Φ(−|u|), and its hazard φ(u) / Φ(−|u|)."""

    def __init__(self, wrongness: Array, sign: Array) -> None:
        self.wrongness, self.sign = wrongness, sign
        distance, self._wrong = np.abs(wrongness), wrongness > 0.0
        self._excess = hazard_excess(distance)
        self._tail_hazard = distance + self._excess
        self._log_density = -0.5 * distance * distance - _LOG_ROOT_TWO_PI
        self.density = np.exp(self._log_density)
        self._tail = self.density / self._tail_hazard
        self._body = 1.0 - self._tail
        self.log_loss_slope = np.where(self._wrong, self._tail_hazard, self.density / self._body)

    @cached_property
    def s(self) -> Array:  # type: ignore[override]
        return np.where(self._wrong, self._tail, self._body)

    @cached_property
    def r(self) -> Array:  # type: ignore[override]
        return np.where(self._wrong, self._body, self._tail)

    def log_loss(self) -> Array:
        return np.where(self._wrong, np.log(self._tail_hazard) - self._log_density, -np.log1p(-self._tail))

    @property
    def log_loss_curvature(self) -> Array:
        """hazard·(hazard − u). For a wrong point that difference would cancel, but it is the excess."""
        hazard = self.log_loss_slope
        return hazard * np.where(self._wrong, self._excess, hazard - self.wrongness)

    def log_density_slope(self) -> Array:
        return self.wrongness.copy()


class Cloglog(Outcome):
    """P(class 1) = 1 − exp(−e^z): the chance of at least one event at the rate e^z."""

    def __init__(self, wrongness: Array, sign: Array) -> None:
        self.wrongness, self.sign = wrongness, sign
        self._z, self._one = wrongness * -sign, sign > 0.0
        self._rate = np.exp(np.minimum(np.maximum(self._z, -_MAX_EXPONENT), MAX_LOG_LOSS))
        self._none, some = np.exp(-self._rate), -np.expm1(-self._rate)
        self._ratio = self._rate / some
        self.s, self.r = np.where(self._one, some, self._none), np.where(self._one, self._none, some)
        self.density = self._rate * self._none
        self._hazard = self._ratio * self._none
        self.log_loss_slope = np.where(self._one, self._hazard, self._rate)

    def log_loss(self) -> Array:
        none = self._none
        of_some = np.where(none > 0.5, np.log(self._ratio) - self._z, -np.log1p(-np.minimum(none, 0.5)))
        return np.where(self._one, of_some, self._rate)

    @property
    def log_loss_curvature(self) -> Array:
        low = np.minimum(self._rate, 0.01)  # there `ratio − 1` cancels, so use its series
        excess = np.where(low < 0.01, low * (1 / 2 + low * (1 / 12 - low * low / 720)), self._ratio - 1)
        return np.where(self._one, self._hazard * excess, self._rate)

    def log_density_slope(self) -> Array:
        return self.sign * (1 - self._rate)


Link = Callable[[Array, Array], Outcome]
LINKS: dict[str, Link] = {"logit": Logit, "probit": Probit, "cloglog": Cloglog}


def link_named(name: str) -> Link:
    if not isinstance(name, str) or name not in LINKS:
        raise ValueError(f"link must be one of {', '.join(LINKS)}, not {name!r}.")
    return LINKS[name]


def class_one(z: Array, link: str = "logit") -> Outcome:
    """The outcome for a point of class 1, so `s` is the predicted probability ŷ and `r` is 1 − ŷ."""
    return link_named(link)(-np.array(z, float, copy=None, ndmin=1), np.ones(1))


@lru_cache
def score_at(probability: float, link: str = "logit") -> float:
    """The z at which the link gives `probability`."""
    z = np.linspace(-12, 12, 4801)
    return float(np.interp(probability, class_one(z, link).s, z))
