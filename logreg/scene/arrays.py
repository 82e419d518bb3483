"""Between a program's X and y and the points of a scene."""

import numpy as np
from numpy.typing import ArrayLike

from logreg.data.dataset import load
from logreg.data.points import MAX_NAME, MAX_ROWS, Points
from logreg.estimate.specification import column_names
from logreg.numerics.checks import Array
from logreg.numerics.observations import read_observations, require_two_classes
from logreg.scene import Scene


def points_of(X: ArrayLike, y: ArrayLike) -> Points:
    """A copy, with the names of the columns and of the classes. Class 1 is the one that `fit` models."""
    seen = read_observations(X, y)
    count, rows = seen.features.shape
    require_two_classes(seen.classes)
    if count not in (1, 2):
        raise ValueError(f"A picture has room for one or two features, but X has {count}. Pass some of them.")
    if len(seen.classes) > 2:
        raise ValueError(
            f"A picture has room for two classes, but y has {len(seen.classes)}. "
            f"To set one against the rest, pass y == {seen.classes.tolist()[-1]!r}."
        )
    if rows > MAX_ROWS:
        raise ValueError(f"X has more than {MAX_ROWS:,} rows. Pass a sample of them.")
    features = tuple(name[:MAX_NAME] for name in column_names(X, count))
    classes = tuple(str(name)[:MAX_NAME] for name in seen.classes)
    return Points(seen.features.T, seen.codes.astype(np.int8), features, classes)


def arrays_of(scene: Scene) -> tuple[Array, Array]:
    """Copies of the rows that the Lab fits, in the reader's units."""
    points = load(scene.data, scene.upload).points
    return points.X[:, : 1 if scene.model.mode == "single" else 2].copy(), points.y.astype(int)
