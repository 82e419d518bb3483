"""Links: how a linear score z becomes the probability of each point's true class.

`sign` is +1 for class 1 and −1 for class 0, and the margin is m = sign·z. A link takes the wrongness
u = −m. Nothing is computed as `1 − probability`, which would round to zero in
the tails.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from logreg.numerics.checks import Array
from logreg.numerics.normal_tail import hazard_excess

_MAX_EXPONENT = 700.0  # exp overflows soon after; probabilities out here are below 1e-304
MAX_LOG_LOSS = 600.0  # a loss that grows exponentially is capped at e^600, so that its sums stay finite


class Outcome(NamedTuple):
    """All that a loss needs to know about a point. The functions are parts that not every step needs."""

    link: "Link"
    wrongness: Array
    sign: Array
    s: Array  # the probability of its true class
    r: Array  # the probability of the other class
    density: Array  # dr/du
    log_density_slope: Callable[[], Array]  # d(log density)/dm, as a new array
    log_loss: Callable[[], Array]  # −log s
    log_loss_slope: Array  # its derivative in the wrongness u
    log_loss_curvature: Array  # its second derivative

    def other_label(self) -> "Outcome":
        """How the same points would fare in the other class."""
        return self.link(-self.wrongness, -self.sign)


Link = Callable[[Array, Array], Outcome]


def logit(wrongness: Array, sign: Array) -> Outcome:
    huge = wrongness.max(initial=0) > _MAX_EXPONENT
    odds_against = np.exp(np.minimum(wrongness, _MAX_EXPONENT) if huge else wrongness)
    s = 1 + odds_against
    np.divide(1, s, out=s)
    r = odds_against * s
    density = s * r

    def log_loss() -> Array:
        softplus = np.log1p(odds_against)
        return np.maximum(softplus, wrongness) if huge else softplus  # out there, log(1 + e^u) is u

    return Outcome(logit, wrongness, sign, s, r, density, lambda: r - s, log_loss, r, density)


def probit(wrongness: Array, sign: Array) -> Outcome:
    distance, wrong = np.abs(wrongness), wrongness > 0
    excess = hazard_excess(distance)
    tail_hazard = distance + excess
    log_density = -0.5 * distance * distance - 0.5 * math.log(2 * math.pi)
    density = np.exp(log_density)
    tail = density / tail_hazard
    body = 1 - tail
    hazard = np.where(wrong, tail_hazard, density / body)
    return Outcome(
        probit,
        wrongness,
        sign,
        np.where(wrong, tail, body),
        np.where(wrong, body, tail),
        density,
        wrongness.copy,
        lambda: np.where(wrong, np.log(tail_hazard) - log_density, -np.log1p(-tail)),
        hazard,
        hazard * np.where(wrong, excess, hazard + distance),
    )


def cloglog(wrongness: Array, sign: Array) -> Outcome:
    """P(class 1) = 1 − exp(−e^z): the chance of at least one event at the rate e^z."""
    z = wrongness * -sign
    rate = np.exp(np.clip(z, -_MAX_EXPONENT, MAX_LOG_LOSS))
    none, some = np.exp(-rate), -np.expm1(-rate)
    one = sign > 0
    ratio = rate / some
    hazard = ratio * none
    low = np.minimum(rate, 0.01)  # there `ratio − 1` cancels, so use its series
    ratio_excess = np.where(rate < 0.01, low * (1 / 2 + low * (1 / 12 - low * low / 720)), ratio - 1)

    def log_loss() -> Array:
        of_some = np.where(none > 0.5, np.log(ratio) - z, -np.log1p(-np.minimum(none, 0.5)))
        return np.where(one, of_some, rate)

    return Outcome(
        cloglog,
        wrongness,
        sign,
        np.where(one, some, none),
        np.where(one, none, some),
        rate * none,
        lambda: sign * (1 - rate),
        log_loss,
        np.where(one, hazard, rate),
        np.where(one, hazard * ratio_excess, rate),
    )


LINKS: dict[str, Link] = {"logit": logit, "probit": probit, "cloglog": cloglog}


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
