"""Logistic regression by maximum likelihood and by least squares, in plain NumPy."""

from logreg.descent import Path, descend
from logreg.fitting import fit
from logreg.least_squares import Regression, berkson, irls, linear_probability
from logreg.maps import Definiteness, LossMap, landscape
from logreg.objective import Objective
from logreg.result import Fit
from logreg.simulation import Draws, simulate
from logreg.softmax import Softmax
from logreg.stationary import Stationary, minima
from logreg.status import Status

__all__ = [
    "Definiteness",
    "Draws",
    "Fit",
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
