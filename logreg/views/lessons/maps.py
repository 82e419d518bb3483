"""The frame of a lesson's map."""

from collections.abc import Sequence

from logreg.data.dataset import Window
from logreg.experiments.slices import window_around
from logreg.numerics.checks import Array
from logreg.views.visit import Visit

_INSIDE = 0.97  # a handle that is released at the very edge must not make the window grow


def steady_window(visit: Visit, name: str, places: Sequence[Array], zoom: float = 1) -> Window:
    """Room for `places`, which stays as it is while the pointer is down."""

    def window() -> Window:
        return tuple(edge / zoom for edge in window_around(_INSIDE * zoom * place for place in places))

    return visit.steady(f"{name} window", visit.dragging, window)
