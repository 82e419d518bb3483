"""The app's pictures as ordinary Plotly figures."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from plotly.graph_objects import Figure

from logreg.data.dataset import Dataset, Window
from logreg.data.points import PLAIN_UNITS, standard_units
from logreg.estimate.result import Fit
from logreg.experiments.race import Race, Side, side_of
from logreg.experiments.runs import STEEP, searching, trace
from logreg.experiments.slices import window_around
from logreg.experiments.study import Study, on_map, prepare
from logreg.experiments.work import complete
from logreg.figures import colors
from logreg.figures.data import Names, data_panel, mistake_chip, mistake_rings, model_mark
from logreg.figures.maps import SYMBOLS
from logreg.figures.numbers import plain
from logreg.figures.panel import Panel, chip
from logreg.figures.standalone import side_by_side
from logreg.model.losses import LIKELIHOOD, AnyLoss, is_likelihood, loss_named
from logreg.numerics.checks import Array, as_count, as_numbers, as_parameters
from logreg.scene import Scene
from logreg.scene.arrays import points_of
from logreg.scene.lab import Display, Model, Playback, Run
from logreg.text import LANGUAGES, Text
from logreg.views.lab.maps import map_panels
from logreg.views.lab.names import qualified
from logreg.views.lab.race import Standing
from logreg.views.visit import Visit

__all__ = ["data", "landscape"]

T = TypeVar("T")

_KINDS = ("loss", "surface", "curvature", "basins")
_NEAR = 15  # the app's generated points lie within this distance of the origin


def data(
    X: ArrayLike, y: ArrayLike, fit: Fit | Sequence[Fit] | None = None, *, language: str = "en"
) -> Figure:
    """The points, with the boundary of each fit or, for one feature, its curve.

    The first fit also shades the ground by its prediction, and rings its mistakes.
    """
    t, points = Text(_one_of(LANGUAGES, language, "language")), points_of(X, y)
    # Features that are spread about the origin, like the app's own, get equal units on both axes.
    central = points.X.min() < 0 and np.abs(points.X).max() < _NEAR and (_magnitudes(points.X) == 1).all()
    dataset = Dataset(points, points, PLAIN_UNITS if central else standard_units(points.X))
    names, window = Names(points.features, points.classes), dataset.window
    fits: list[Fit] = [] if fit is None else _listed(fit)
    betas = [on_map(dataset, _coefficients(each, names, hasattr(X, "columns"))) for each in fits]
    studies = [prepare(dataset, Model("learned", link=each.link)) for each in fits]
    if not fits:
        return Figure(side_by_side([data_panel(t, prepare(dataset, Model("learned")), names, window)]))
    marks, legend = [mistake_rings(studies[0], betas[0])], [mistake_chip(t)]
    rivals = iter([colors.OLS, colors.INK])
    for each, study, beta in zip(fits, studies, betas, strict=True):
        likelihood = each.method == loss_named(LIKELIHOOD).title
        color = colors.MLE if likelihood else next(rivals, colors.SOFT)
        marks.append(model_mark(study, beta, window, color, dashed=not likelihood))
        name = qualified(t, study.model, each.method)
        name += "" if each.status == "converged" else f" ({t(f'status.{each.status}')})"
        legend.append(chip(name, color, "line" if likelihood else "dashes"))
    return Figure(
        side_by_side([data_panel(t, studies[0], names, window, marks, legend, predicting=betas[0])])
    )


def landscape(
    X: ArrayLike,
    y: ArrayLike,
    loss: AnyLoss | Sequence[AnyLoss] = "ols",
    kind: str = "loss",
    start: ArrayLike | None = None,
    *,
    link: str = "logit",
    l2: float = 0.0,
    intercept: float | None = None,
    method: str = "gd",
    steps: int = 300,
    rate: float | None = None,
    across: int = 0,
    window: Sequence[float] | None = None,
    language: str = "en",
) -> Figure:
    """A map of the loss with its minima, and with the path from `start`. Several losses stand side by side.

    `kind` is "loss", "surface", "curvature" or "basins". `link`, `l2` and `intercept` are as for `Objective`,
    and `start`, `method`, `steps` and `rate` as for `descend`. `window` is (left, right, bottom, top).

    With three free coefficients the map is a slice. It fixes the one numbered `across` where the path ends,
    or else at the lowest minimum.
    """
    points = points_of(X, y)
    if intercept is not None and points.X.shape[1] == 1:
        raise ValueError("With one feature, the map shows the intercept and the slope. Leave out intercept.")
    mode = "single" if points.X.shape[1] == 1 else "learned" if intercept is None else "held"
    model = Model(mode, intercept=intercept or 0.0, link=link, ridge=l2)
    study = Study(Dataset(points, points, PLAIN_UNITS), model, points.X, points.y)
    losses: list[AnyLoss] = _listed(loss)
    if not losses:
        raise ValueError("loss is an empty list. Name at least one loss.")
    run = Run(method=method, steps=as_count(steps, "steps", 1))
    if rate is not None:
        run = replace(run, shared_rate=True, rate=rate)
    if start is not None:
        first = as_parameters(start, len(study.free), "start").reshape(len(study.free))
        run = replace(run, start=tuple(study.complete(first).tolist()))
    sides = [_side(study, each, run, start is not None) for each in losses]
    axes = study.axes(_one_of((0, 1, 2), across, "across"))
    display = Display(
        map=_one_of(_KINDS, kind, "kind"),
        across=across,
        map_zoom=_window(study, sides, axes) if window is None else _edges(window),
        playback=Playback(step=steps),
    )
    visit = Visit(
        Scene(language=_one_of(LANGUAGES, language, "language"), model=model, run=run, display=display)
    )
    panels = map_panels(visit, Standing(study, sides, Race(study, sides, {}, None)))
    if start is None:
        panels = [_without_path(visit.t, study, *pair, across) for pair in zip(sides, panels, strict=True)]
    return Figure(side_by_side([_finished(visit.t, study, panel) for panel in panels]))


def _side(study: Study, loss: AnyLoss, run: Run, has_start: bool) -> Side:
    """Without a start, the run stays at the lowest minimum, which is then where a slice passes."""
    search = complete(searching(study, loss))
    if not has_start:
        lowest = search.minima[0].beta if search.minima else np.zeros(len(study.free))
        run = Run("damped-newton", steps=1, start=tuple(study.complete(lowest).tolist()))
    return side_of(
        study, "mle" if is_likelihood(loss) else "ols", loss, trace(study, loss, run), search, None
    )


def _window(study: Study, sides: list[Side], axes: list[int]) -> Window:
    """Room for the minima and the ends of each path. A feature in thousands has slopes in thousandths."""
    unit = np.append(1, 1 / _magnitudes(study.X))[axes]
    places = [study.complete(minimum.beta) for side in sides for minimum in side.minima[:4]]
    for side in sides:
        places.append(side.trace.beta[0])
        if not side.runs_away:
            places.append(side.trace.beta[-1])
    return tuple((unit.repeat(2) * window_around(place[axes] / unit for place in places)).tolist())


def _magnitudes(X: Array) -> Array:
    """The power of ten that is nearest to each feature's spread."""
    return 10 ** np.round(np.log10(standard_units(X).scale[: X.shape[1]]))


def _without_path(t: Text, study: Study, side: Side, panel: Panel, across: int) -> Panel:
    sliced = t("plot.slice", name=SYMBOLS[across], value=plain(side.trace.beta[-1, across]))
    marks = [mark for mark in panel.marks if mark["type"] not in ("trail", "handle")]
    return replace(panel, marks=marks, note=sliced if len(study.free) == 3 else panel.note)


def _finished(t: Text, study: Study, panel: Panel) -> Panel:
    """Nothing can be dragged here, and no headline says why a map has no minimum."""
    marks = [mark | {"text": t("plot.start")} if mark["type"] == "handle" else mark for mark in panel.marks]
    note = t.join(panel.note, t(f"plot.{study.obstacle}") if study.obstacle else "")
    return replace(panel, note=note, marks=marks, aspect=1)


def _coefficients(fit: object, names: Names, named: bool) -> Array:
    """Where they run to infinity, they are given far along that direction."""
    if not isinstance(fit, Fit):
        raise ValueError(
            f"fit must be what logreg.fit returns, or a list of those, not {type(fit).__name__}."
        )
    if fit.coef.shape != (1 + len(names.features),) or (
        named and fit.named and fit.names[1:] != names.features
    ):
        raise ValueError(f"The fit has the features {fit.names[1:]}, but X has {names.features}.")
    if tuple(map(str, fit.classes[::-1])) == names.classes:
        raise ValueError(
            f"The fit models the class {names.classes[0]!r}, but y orders its classes the other way."
        )
    coef = fit.coef if fit.direction is None else STEEP * fit.direction
    if not np.isfinite(coef).all():
        raise ValueError(f"The fit is {fit.status}, so it has no one boundary to draw.")
    return coef


def _edges(window: Sequence[float]) -> Window:
    edges = as_numbers(window, "window")
    if edges.shape != (4,) or not np.isfinite(edges).all() or not (edges[::2] < edges[1::2]).all():
        raise ValueError(f"window must be (left, right, bottom, top), in rising pairs, not {window!r}.")
    return tuple(edges.tolist())


def _listed(one_or_several: Any) -> list[Any]:
    return list(one_or_several) if isinstance(one_or_several, list | tuple) else [one_or_several]


def _one_of(options: tuple[T, ...], value: T, name: str) -> T:
    if value not in options:
        raise ValueError(f"{name} must be one of {options}, not {value!r}.")
    return value
