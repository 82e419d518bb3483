"""Logistic regression by maximum likelihood and by least squares, in plain NumPy."""

from importlib import import_module
from typing import TYPE_CHECKING

from logreg.estimate.fit import fit
from logreg.estimate.least_squares import Regression, berkson, irls, linear_probability
from logreg.estimate.result import Fit
from logreg.estimate.simulate import Draws, simulate
from logreg.model.custom_loss import Loss
from logreg.model.landscape import Definiteness, LossMap, landscape
from logreg.model.losses import Blend
from logreg.model.objective import Objective
from logreg.model.softmax import Softmax
from logreg.optimize.descent import Path, descend
from logreg.optimize.minima import Stationary, minima
from logreg.optimize.status import Status

if TYPE_CHECKING:
    from logreg import datasets as datasets
    from logreg import plot as plot
    from logreg.hosts.notebook import lab as lab

__all__ = [
    "Blend",
    "Definiteness",
    "Draws",
    "Fit",
    "Loss",
    "LossMap",
    "Objective",
    "Path",
    "Regression",
    "Softmax",
    "Stationary",
    "Status",
    "berkson",
    "descend",
    "fit",
    "irls",
    "landscape",
    "linear_probability",
    "minima",
    "simulate",
]


def __getattr__(name: str) -> object:
    """The notebook's names load when they are first used, so that `import logreg` needs only NumPy."""
    if name in ("datasets", "plot"):
        return import_module(f"logreg.{name}")
    if name == "lab":
        return import_module("logreg.hosts.notebook").lab
    raise AttributeError(f"module 'logreg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), "datasets", "lab", "plot"})
