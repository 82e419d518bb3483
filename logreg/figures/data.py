"""The points, and what a model makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.data.dataset import Window
from logreg.data.settings import REAL, Data
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.panel import Json, Panel, chip, figure, line, points
from logreg.model.links import class_one
from logreg.numerics.checks import Array
from logreg.text import Text


@dataclass(frozen=True)
class Names:
    features: tuple[str, ...]
    classes: tuple[str, ...]


def names_of(t: Text, data: Data, study: Study) -> Names:
    if study.dataset.base.features:
        return Names(study.dataset.base.features, study.dataset.base.classes)
    if data.source in REAL:
        columns = (t(f"{data.source}.column{i}") for i in (data.first_column, data.second_column))
        return Names(
            tuple(columns), tuple(t(f"{data.source}.class{i}") for i in (data.negative, data.positive))
        )
    return Names(("x₁", "x₂"), (t("data.class", name=0), t("data.class", name=1)))


def class_chips(names: Sequence[str]) -> list[Json]:
    return [
        chip(_short(name), *look) for name, *look in zip(names, colors.CLASSES, colors.SYMBOLS, strict=False)
    ]


def class_marks(x: Array, y: Array, labels: Array, size: ArrayLike | None = None) -> list[Json]:
    """`size` may give one radius for each point, and for each step."""
    usual, marks = 4 if len(labels) < 300 else 3 if len(labels) < 1000 else 2.2, []
    for number in np.unique(labels):
        own = labels == number
        sizes = usual if size is None else np.asarray(size)[..., own]
        marks.append(points(x[..., own], y[..., own], colors.CLASSES[number], colors.SYMBOLS[number], sizes))
    return marks


def places(study: Study) -> tuple[Array, Array]:
    """Where the points are drawn. With one feature, the height is the class."""
    X = study.dataset.points.X[study.dataset.shown]
    return X[:, 0], X[:, 1] if study.features == 2 else study.shown_y.astype(float)


def data_panel(
    t: Text,
    study: Study,
    names: Names,
    window: Window,
    marks: Sequence[Json] = (),
    legend: Sequence[Json] = (),
    size: ArrayLike | None = None,
    ground: Sequence[Json] = (),
) -> Panel:
    """`window` is in standardised units; the axes are in the reader's."""
    x, y = _to_user(study, np.array(window[:2]), np.array(window[2:]))
    flat, data = study.features == 1, study.dataset.points
    y_title = t("data.probability", name=_short(names.classes[1])) if flat else names.features[1]
    counts = np.bincount(data.y, minlength=2)
    note = t(
        "data.shown" if study.dataset.large else "data.count", count=len(data.y), shown=len(study.shown_y)
    )
    return Panel(
        "data",
        t("data.title"),
        t("data.description", zeros=counts[0], zero=names.classes[0], ones=counts[1], one=names.classes[1]),
        figure(
            ground, [*x, *((-0.15, 1.15) if flat else y)], _short(names.features[0], 40), _short(y_title, 36)
        ),
        [*class_marks(*places(study), study.shown_y, size), *marks],
        note + (t("data.dropped", count=data.dropped) if data.dropped else ""),
        [*class_chips(names.classes), *legend],
    )


def model_mark(study: Study, beta: Array, window: Window, color: str, dashed: bool = False) -> Json:
    """For (..., 3) coefficients: the decision boundary, or with one feature the fitted curve."""
    if study.features == 2:
        return boundary(study, beta, window, color, study.even_score, dashed)
    x = np.linspace(window[0], window[1], 90)
    probability = class_one(beta[..., :1] + beta[..., 1:2] * x, study.model.link).s
    return line(_to_user(study, x, x)[0], probability, color, 3, dashed)


def boundary(
    study: Study, beta: Array, window: Window, color: str, score: float, dashed: bool = False
) -> Json:
    """The line on which z equals `score`."""
    corners = np.reshape(window, (2, 2))
    centre, reach = corners.mean(axis=1), np.hypot(*np.ptp(corners, axis=1))
    with np.errstate(all="ignore"):  # without slopes there is no line, and NaN draws nothing
        length = np.hypot(beta[..., 1], beta[..., 2])[..., None]
        normal = beta[..., 1:] / length
        distance = (score - beta[..., :1] - (beta[..., 1:] @ centre)[..., None]) / length
    foot, along = centre + normal * distance.clip(-reach, reach), np.array([-reach, reach])
    x, y = _to_user(study, foot[..., :1] - normal[..., 1:] * along, foot[..., 1:] + normal[..., :1] * along)
    return line(x, y if study.features == 2 else np.array([-1, 2]), color, 3, dashed)


def probability_wash(study: Study, beta: Array, window: Window, side: int = 96) -> Json:
    x, y = np.linspace(window[0], window[1], side), np.linspace(window[2], window[3], side)
    probability = class_one(beta[0] + beta[1] * x + beta[2] * y[:, None], study.model.link).s
    user_x, user_y = _to_user(study, x, y)
    scale = [[0, colors.CLASS_WASHES[0]], [0.5, colors.PAPER], [1, colors.CLASS_WASHES[1]]]
    look = {"colorscale": scale, "zmin": 0, "zmax": 1, "zsmooth": "fast", "showscale": False}
    return {"type": "heatmap", "x": user_x, "y": user_y, "z": probability} | look


def _to_user(study: Study, x: Array, y: Array) -> tuple[Array, Array]:
    centre, scale = study.dataset.units.centre, study.dataset.units.scale
    return centre[0] + scale[0] * x, centre[1] + scale[1] * y


def _short(name: str, most: int = 22) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"
