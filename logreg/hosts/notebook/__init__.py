"""The Lab in a notebook's cell. The kernel computes, and anywidget carries the requests."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from logreg.numerics.checks import as_count
from logreg.scene.arrays import points_of
from logreg.text import LANGUAGES
from logreg.views.session import requests

if TYPE_CHECKING:
    from logreg.hosts.notebook.widget import Lab

_EXTRA = ("anywidget", "latex2mathml", "markdown_it", "mdit_py_plugins")


def lab(
    X: ArrayLike | None = None, y: ArrayLike | None = None, *, language: str = "en", height: int = 760
) -> "Lab":
    """The live Lab on one or two features and two classes, or without them as the app opens.

    Its `X` and `y` are the points on screen, drawn ones included. `height` is in pixels.
    """
    if not all(map(find_spec, _EXTRA)):
        raise ImportError(
            'logreg.lab needs the "notebook" extra. In logreg\'s folder, run: pip install ".[notebook]"'
        )
    from logreg.hosts.notebook.widget import Lab

    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}.")
    height = as_count(height, "height", 200)
    if X is None and y is None:
        return Lab(requests.start("lab", language), height)
    if X is None or y is None:
        raise ValueError("Pass both X and y, or neither.")
    return Lab(requests.start_with(points_of(X, y), language), height)
