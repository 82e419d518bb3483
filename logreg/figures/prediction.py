"""The prediction of a model whose boundary may be curved, painted behind the points."""

from collections.abc import Callable

import numpy as np

from logreg.data.dataset import Window
from logreg.data.points import PLAIN_UNITS, Units
from logreg.figures.data import shading_bands
from logreg.figures.panel import Json, band, field
from logreg.numerics.checks import Array


def prediction_field(
    scores: Callable[[Array], Array],
    window: Window,
    color: str,
    units: Units = PLAIN_UNITS,
    side: int = 80,
    every: int = 1,
) -> Json:
    """`scores` takes (n, 2) places to (n,) or (pictures, n), with a picture for `every` steps.

    The places and `window` are in standardised units.
    """
    x, y = np.meshgrid(np.linspace(window[0], window[1], side), np.linspace(window[2], window[3], side))
    z = scores(np.column_stack([x.ravel(), y.ravel()]))
    edges = np.repeat(units.centre, 2) + np.repeat(units.scale, 2) * window
    bands = [*shading_bands(), band(0, edge=color, width=3)]
    return field(edges.tolist(), z.reshape(*z.shape[:-1], side, side), bands, every)
