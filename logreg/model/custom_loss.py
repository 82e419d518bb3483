"""A loss of the user's own, written as a function of the margin."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from logreg.numerics.checks import Array

OfMargin = Callable[[Array], ArrayLike]

_STEP = 2.0**-12  # near the fourth root of the rounding error, which suits a second difference
_WIDE_STEP = 0.25
_ROUNDING = 8 * np.finfo(float).eps
_TRIAL_MARGINS = np.array([[-2.71, -1.23, -0.37], [0.19, 0.83, 2.57]])  # clear of the usual corners


@dataclass(frozen=True)
class Loss:
    """What one point costs at its margin m, which is its score z in class 1 and −z in class 0.

    Each function takes a NumPy array of margins, as in `Loss(lambda m: np.exp(-m))`. `slope` and `curvature`
    are the first and second derivative in m. One that is left out is found by finite differences.
    """

    value: OfMargin
    slope: OfMargin | None = None
    curvature: OfMargin | None = None
    name: str = "Custom loss"

    def __post_init__(self) -> None:
        """Try the functions at once, so that a slip is named here and never becomes a wrong fit."""
        _try_out(self.value, "value")
        slope, curvature = _differences(self.value, _TRIAL_MARGINS)
        if self.slope is not None:
            _require_match(self.slope, "slope", slope)
        if self.curvature is not None:
            _require_match(self.curvature, "curvature", curvature)

    def __repr__(self) -> str:
        return f"Loss({self.name!r})"

    @cached_property
    def corner(self) -> float | None:
        """A margin at which the slope jumps up, as that of the hinge loss does at 1."""
        margins = np.linspace(-10, 10, 2001)
        slope = self.slope_at(margins)
        rise = slope[2:] - slope[:-2]
        nearby = np.maximum(np.abs(rise[:-6]), np.abs(rise[6:]))
        jumps = rise[3:-3] > 20 * nearby + 1e-4 * np.abs(slope[np.abs(margins) < 2]).max()
        return round(float(margins[4:-4][jumps][0]), 1) + 0.0 if jumps.any() else None

    def value_at(self, margins: Array) -> Array:
        return _call(self.value, margins)

    def slope_at(self, margins: Array) -> Array:
        return _call(self.slope, margins) if self.slope else _differences(self.value, margins)[0]

    def curvature_at(self, margins: Array) -> Array:
        return _call(self.curvature, margins) if self.curvature else _differences(self.value, margins)[1]


@np.errstate(all="ignore")
def _call(function: OfMargin, margins: Array) -> Array:
    """A new array of the margins' shape, even if the function returns a constant or changes its argument."""
    return np.full(margins.shape, function(margins.copy()), float)


@np.errstate(all="ignore")
def _differences(value: OfMargin, margins: Array) -> tuple[Array, Array]:
    """The slope and the curvature. Rounding noise must neither bend the loss down nor make a minimum."""
    steps = (-_WIDE_STEP, -_STEP, 0, _STEP, _WIDE_STEP)
    far_left, left, middle, right, far_right = (_call(value, margins + step) for step in steps)
    rounding = _ROUNDING * (np.abs(middle) + np.abs(_call(value, np.array([-1.0, 0.0]))).max())
    slope, curvature = (right - left) / (2 * _STEP), (right - 2 * middle + left) / _STEP**2
    # In a tail, only a wide step sees the faint curvature. If it sees more, it has reached past a bend.
    wide, faint = (far_right - 2 * middle + far_left) / _WIDE_STEP**2, rounding / _STEP**2
    is_seen = (np.abs(wide) > rounding / _WIDE_STEP**2) & (np.abs(wide) < 2 * faint)
    curvature = np.where(np.abs(curvature) > faint, curvature, np.where(is_seen, wide, 0))
    # Further out still, the two vanish together. Curvature without a slope would pass for a minimum.
    is_flat = np.abs(far_left - middle) + np.abs(far_right - middle) < 1e4 * rounding
    return np.where(is_flat, 0, slope), np.where(is_flat, 0, curvature)


def _try_out(function: OfMargin, part: str) -> Array:
    try:
        results = _call(function, _TRIAL_MARGINS)
        alone = _call(function, _TRIAL_MARGINS[:1, :1]).item()
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"The {part} of a Loss must be a function that takes an array of margins and gives a number for "
            "each. Write it with NumPy: np.maximum for max, np.where for if, and np.exp for math.exp."
        ) from error
    if not np.isfinite(results).all():
        margin = _TRIAL_MARGINS[~np.isfinite(results)][0]
        raise ValueError(f"The {part} of this Loss is not finite at the margin {margin}.")
    if not np.isclose(alone, results[0, 0]):
        raise ValueError(f"The {part} of a Loss must give a number for each margin, not their sum or mean.")
    return results


def _require_match(derivative: OfMargin, part: str, expected: Array) -> None:
    given = _try_out(derivative, part)
    worst = np.abs(given - expected).argmax()
    if abs(given.flat[worst] - expected.flat[worst]) > 1e-3 * np.abs(expected).max() + 1e-6:
        raise ValueError(
            f"The {part} of this Loss is {given.flat[worst]:.4g} at the margin {_TRIAL_MARGINS.flat[worst]}, "
            f"but its value implies {expected.flat[worst]:.4g}. Correct the {part} or leave it out."
        )
