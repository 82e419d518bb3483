"""The points, and what a model makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.data.dataset import Dataset, Window
from logreg.data.settings import REAL, Data
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.panel import Json, Panel, aspect_of, band, chip, field, figure, line, mixed, points
from logreg.model.links import class_one, score_at
from logreg.numerics.checks import Array
from logreg.text import Text

_SMALLEST, _LARGEST = 1.8, 11  # the radii of marks that stand for many rows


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


def two_class_chips(t: Text) -> list[Json]:
    return class_chips([t("data.class", name=number) for number in (0, 1)])


def class_marks(x: Array, y: Array, labels: Array, size: ArrayLike | None = None) -> list[Json]:
    """`size` may give one radius for each point, and for each step."""
    usual, marks = _usual_radius(len(labels)), []
    for number in np.unique(labels):
        own = labels == number
        sizes = usual if size is None else np.asarray(size)[..., own]
        marks.append(points(x[..., own], y[..., own], colors.CLASSES[number], colors.SYMBOLS[number], sizes))
    return marks


def _usual_radius(count: int) -> float:
    return 4 if count < 300 else 3 if count < 1000 else 2.2


def _radii(study: Study) -> Array | None:
    """Where rows share a place, the area of their mark goes by their number."""
    if (repeats := study.dataset.repeats) is None:
        return None
    of_one = min(_usual_radius(len(repeats)), _LARGEST / np.sqrt(repeats.max()))
    return np.maximum(of_one * np.sqrt(repeats), _SMALLEST)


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
    predicting: Array | None = None,
) -> Panel:
    """`window` is in standardised units; the axes are in the reader's.

    `predicting` holds (3,) or (steps, 3) coefficients, whose prediction is shaded behind the points.
    """
    edges = _edges(study, window)
    flat, data = study.features == 1, study.dataset.points
    y_title = t("data.probability", name=_short(names.classes[1])) if flat else names.features[1]
    counts = np.bincount(data.y, minlength=2)
    radii = _radii(study) if size is None else None
    return Panel(
        "data",
        t("data.title"),
        t("data.description", zeros=counts[0], zero=names.classes[0], ones=counts[1], one=names.classes[1]),
        figure([], edges, _short(names.features[0], 40), _short(y_title, 36)),
        [*class_marks(*places(study), study.shown_y, size if radii is None else radii), *marks],
        t.join(_count(t, study.dataset), "" if radii is None else t("data.repeats")),
        [*class_chips(names.classes), *legend],
        ground=[] if predicting is None else [prediction_shading(study, predicting, window)],
        aspect=None if flat else aspect_of(window),
    )


def _count(t: Text, dataset: Dataset) -> str:
    """Edits to measured data are owned up to, since one stray click changes every estimate."""
    count, dropped = len(dataset.points.y), dataset.points.dropped
    if dataset.large:
        told = t("data.shown", count=count, shown=len(dataset.shown))
    elif dataset.edits_measurements:
        told = t("data.edited", count=count, drawn=dataset.drawn, erased=dataset.erased)
    else:
        told = t("data.count", count=count)
    return t.join(told, t("data.dropped", count=dropped) if dropped else "")


def shading_bands(link: str = "logit") -> list[Json]:
    """For a `field` of scores: the colour of the likelier class, deeper as its probability grows."""
    bands = []
    for chance, opacity in ((0.5, 0.08), (0.7, 0.05), (0.9, 0.05)):
        bands.append(band(score_at(1 - chance, link), colors.CLASSES[0], opacity, below=True))
        bands.append(band(score_at(chance, link), colors.CLASSES[1], opacity))
    return [*bands, band(score_at(0.5, link), edge=colors.SOFT, width=1.2)]


def prediction_shading(study: Study, beta: Array, window: Window) -> Json:
    """The score is linear in the features, so its values at the four corners give it exactly."""
    x, y = np.meshgrid(window[:2], window[2:])
    corners = np.array([np.ones(4), x.ravel(), y.ravel() * (study.features == 2)])
    shading = field(_edges(study, window), x, shading_bands(study.model.link))
    return shading | {"z": mixed(beta, corners, np.zeros(4))}


def mistake_rings(study: Study, beta: Array) -> Json:
    """A ring on each point that (3,) or (steps, 3) coefficients put on the wrong side."""
    away = 1.0 - 2 * study.shown_y  # the sign of a wrong score
    size = 6.5 if len(away) < 300 else 4.5 if len(away) < 1000 else 3.2
    radii = _radii(study)
    rings = points(*places(study), colors.SOFT, "thin_ring", size if radii is None else radii + 2.5)
    return rings | {"where": mixed(beta, study.scores(np.eye(3)) * away, -study.even_score * away)}


def mistake_chip(t: Text) -> Json:
    return chip(t("data.mistake"), colors.SOFT, "thin_ring")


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
    """The line on which z equals `score`, with an arrow into the side of class 1."""
    corners = np.reshape(window, (2, 2))
    centre, reach = corners.mean(axis=1), np.hypot(*np.ptp(corners, axis=1))
    with np.errstate(all="ignore"):  # without slopes there is no line, and NaN draws nothing
        length = np.hypot(beta[..., 1], beta[..., 2])[..., None]
        normal = beta[..., 1:] / length
        distance = (score - beta[..., :1] - (beta[..., 1:] @ centre)[..., None]) / length
    foot, along = centre + normal * distance.clip(-reach, reach), np.array([-reach, reach])
    x, y = _to_user(study, foot[..., :1] - normal[..., 1:] * along, foot[..., 1:] + normal[..., :1] * along)
    if study.features == 1:
        y = 0.5 + np.sign(beta[..., 1:2]) * np.array([-1.5, 1.5])
    return line(x, y, color, 3, dashed) | {"arrow": colors.CLASSES[1]}  # it points to the line's right


def _edges(study: Study, window: Window) -> Window:
    """The window in the reader's units. With one feature, the height is a probability."""
    x, y = _to_user(study, np.array(window[:2]), np.array(window[2:]))
    return (*x, *((-0.15, 1.15) if study.features == 1 else y))


def _to_user(study: Study, x: Array, y: Array) -> tuple[Array, Array]:
    centre, scale = study.dataset.units.centre, study.dataset.units.scale
    return centre[0] + scale[0] * x, centre[1] + scale[1] * y


def _short(name: str, most: int = 22) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"
