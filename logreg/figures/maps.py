"""Grounds for a plane of coefficients: loss contours, curvature, basins and the 3D surface."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from logreg.data.dataset import Window
from logreg.experiments.ranks import Rank
from logreg.experiments.slices import Basins, Plane
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.numbers import percent, plain
from logreg.figures.panel import (
    Json,
    axis_title,
    band,
    base_layout,
    chip,
    field,
    figure,
    label,
    points,
    scale_key,
)
from logreg.model.landscape import Definiteness, LossMap
from logreg.numerics.checks import Array
from logreg.text import Text

SYMBOLS = ("β₀", "β₁", "β₂")
_ALL = -1e30  # a level below every value
_TALLEST = 10  # times the median height above the lowest spot
_OFF_SLICE = 0.02  # of the map's width


def map_figure(t: Text, plane: Plane) -> Json:
    x, y = (t(f"map.axis{axis}") for axis in plane.axes)
    return figure([], plane.window, x, y)


def loss_ground(plane: Plane, found: LossMap, minima: Sequence[float] = ()) -> list[Json]:
    """Contours of the loss, hatched where it bends down. `minima` are the values of its minima."""
    low, quartile, high = _quantiles(found.value)
    knee = max(4 * (quartile - low), 1e-12 * (high - low), 1e-200)

    def tone(value: ArrayLike) -> Array:
        """By the square root a bowl's contours are evenly spaced, and by the logarithm a wall's are too."""
        rise = np.log1p((np.clip(value, low, 1e100) - low) / knee)
        return np.sqrt(rise / max(np.log1p((high - low) / knee), 1e-9)).clip(max=2)

    heights = [
        band(level, color, edge=colors.CONTOUR, width=0.7)
        for level, color in zip(_levels(tone(minima[1:2])), colors.HEIGHTS, strict=True)
    ]
    hatching = band(0, colors.DOWNWARD, 0.55, colors.DOWNWARD, 0.9, hatched=True)
    return [
        field(plane.window, tone(found.value), heights),
        *_region(plane, _negative(found.min_eigenvalue, found), hatching),
    ]


def _levels(traps: Array) -> Array:
    """Where each colour begins. A shallow minimum could lie between two, so two are moved close around it."""
    count = len(colors.HEIGHTS)
    levels = np.arange(count) / count
    for trap in traps:
        if 1 <= (ring := round(trap * count)) < count - 1:
            levels = np.interp(range(count), [0, ring, ring + 1, count], [0, trap + 0.004, trap + 0.022, 1])
    return np.append(_ALL, levels[1:])


def _quantiles(value: Array) -> list[float]:
    """The lowest value, the lower quartile, and the top of the scale of colours, above most cells."""
    ranks = (np.array([0, 0.25, 0.98]) * (value.size - 1)).astype(int)
    return np.partition(value, ranks, axis=None)[ranks].clip(max=1e100).tolist()


def curvature_ground(plane: Plane, found: LossMap) -> list[Json]:
    """The smallest eigenvalue, in steps of half a decade either way from zero."""
    count = len(colors.BENDS_UP)
    size = np.abs(found.min_eigenvalue) / max(np.abs(found.min_eigenvalue).max(), 1e-300)
    steps = np.sign(found.min_eigenvalue) * count / 3 * np.log10(1 + 999 * size)
    up = [band(i or _ALL, color) for i, color in enumerate(colors.BENDS_UP)]
    down = [band(-i, color, below=True) for i, color in enumerate(colors.BENDS_DOWN) if i]
    bends_down = _negative(found.min_eigenvalue, found)
    return [
        field(plane.window, steps, up),
        *_region(plane, bends_down, band(0, colors.BENDS_DOWN[0])),
        field(plane.window, steps, down),
        *_region(plane, (found.definiteness == Definiteness.FLAT) - 0.5, band(0, colors.FLAT)),
        *_region(plane, _negative(found.max_eigenvalue, found), band(0, colors.INK, 0.6, hatched=True)),
        *_region(plane, bends_down, band(0, edge=colors.DOWNWARD, width=1.5)),
    ]


def basin_ground(plane: Plane, found: Basins, ranks: Sequence[Rank], most_steps: int) -> list[Json]:
    """A hue for each minimum, stronger where the run took more steps."""
    ground = [field(plane.window, np.zeros((2, 2)), [band(_ALL, colors.GRID)])]
    which = _hues(ranks)[found.minimum]
    for number, (quick, slow) in enumerate(colors.BASINS):
        ground += _region(plane, (which == number) - 0.5, band(0, quick))
        slowness = np.where(which == number, found.steps / most_steps, 0)
        ground += _region(plane, slowness, *(band(level / 8, slow, 0.22) for level in range(1, 8)))
    return ground


def _hues(ranks: Sequence[Rank]) -> Array:
    """For each minimum, its place in `colors.BASINS`, and lastly −1 for none. No false one has the first."""
    first = int(Rank.FALSE in ranks[:1])
    return np.append(np.minimum(first + np.arange(len(ranks)), len(colors.BASINS) - 1), -1)


def surface_figure(plane: Plane, found: LossMap, lowest: float) -> Json:
    """The box around a surface. `lowest` is the least loss on the path, which may leave a slice."""
    low, top = min(found.value.min(), lowest, 1e30), _ceiling(found)
    ranges = (plane.window[:2], plane.window[2:], (low, max(top, low + 1e-9 * abs(low) + 1e-300)))
    titles = (*(SYMBOLS[axis] for axis in plane.axes), "")
    axes = {
        f"{name}axis": {"title": axis_title(title), "range": [float(end) for end in ends]}
        for name, title, ends in zip("xyz", titles, ranges, strict=True)
    }
    scene = axes | {"aspectratio": {"x": 1, "y": 1, "z": 0.7}}
    return {"data": [], "layout": base_layout(l=0, r=0, t=0, b=0) | {"scene": scene}}


def _ceiling(found: LossMap) -> float:
    """A surface is cut off here, or one steep wall would flatten all the rest."""
    low, middle, high = np.quantile(found.value.clip(max=1e30), [0, 0.5, 1]).tolist()
    return min(high, low + _TALLEST * (middle - low)) if middle > low else high


def surface_ground(plane: Plane, found: LossMap, minima: Sequence[float]) -> list[Json]:
    """The loss map, draped over the loss."""
    grid = field(plane.window, np.minimum(found.value, 3 * _ceiling(found)), [])
    return [grid | {"type": "surface", "drape": loss_ground(plane, found, minima)}]


def off_slice(plane: Plane, beta: Array) -> Array:
    """Whether each of (..., 3) coefficients lies visibly before or behind a slice."""
    (across,) = {0, 1, 2} - set(plane.axes)
    return np.abs(beta[..., across] - plane.level) > _OFF_SLICE * (plane.window[1] - plane.window[0])


def landmarks(t: Text, plane: Plane, named: Iterable[tuple[Array, str]], sliced: bool = False) -> list[Json]:
    """A point and its label for each (β₀, β₁, β₂) and the name of its kind."""
    marks = []
    for beta, name in named:
        x, y = beta[list(plane.axes)]
        text = t(f"map.{name}")
        if beyond := edge_marks(t, plane.window, x, y, text):
            marks += beyond
        elif sliced and off_slice(plane, beta):
            marks += _elsewhere(x, y, t("map.off_slice", name=text))
        else:
            marks += [points(x, y, colors.INK, "diamond" if name == "saddle" else "cross"), label(x, y, text)]
    return marks


def edge_marks(t: Text, window: Window, x: float, y: float, text: str) -> list[Json]:
    """For a place outside the window, a point and a label at the edge that lies toward it."""
    corners = np.reshape(window, (2, 2))
    centre, half = corners.mean(axis=1), np.ptp(corners, axis=1) / 2
    distance = np.abs(((x, y) - centre) / half).max()
    if not distance > 1:
        return []
    x, y = centre + 0.96 * ((x, y) - centre) / distance
    return _elsewhere(x, y, t("map.off_map", name=text))


def _elsewhere(x: float, y: float, text: str) -> list[Json]:
    return [points(x, y, colors.SOFT, "dotted", 6), label(x, y, text, colors.SOFT)]


def loss_legend(t: Text, found: LossMap, approximate: bool) -> list[Json]:
    shares, (low, _, high) = found.shares(), _quantiles(found.value)
    down = shares[Definiteness.INDEFINITE] + shares[Definiteness.NEGATIVE]
    legend = [
        scale_key(t("map.loss"), plain(low, 2), plain(high, 2), colors.HEIGHTS),
        chip(t("map.not_convex", share=_share(t, down, approximate)), colors.DOWNWARD, "hatching"),
    ]
    if (flat := shares[Definiteness.FLAT]) > 0.5:
        legend.append(chip(t("map.flat", share=_share(t, flat, approximate)), colors.FLAT))
    return legend


def curvature_legend(t: Text, found: LossMap, approximate: bool) -> list[Json]:
    looks = {
        Definiteness.POSITIVE: (colors.BENDS_UP[3], "square"),
        Definiteness.INDEFINITE: (colors.BENDS_DOWN[3], "square"),
        Definiteness.NEGATIVE: (colors.INK, "hatching"),
        Definiteness.FLAT: (colors.FLAT, "square"),
    }
    return [
        chip(t(f"map.{kind.name.lower()}", share=_share(t, share, approximate)), *looks[kind])
        for kind, share in found.shares().items()
        if share or kind in (Definiteness.POSITIVE, Definiteness.INDEFINITE)
    ]


def basin_legend(t: Text, found: Basins, ranks: Sequence[Rank], approximate: bool) -> list[Json]:
    hues, last = _hues(ranks), len(colors.BASINS) - 1
    which = hues[found.minimum]
    names = {hue: "further" if hue == last else rank for hue, rank in zip(hues, ranks, strict=False)}
    entries = [(hue, name, colors.BASINS[hue][1]) for hue, name in names.items()]
    chips = [
        chip(f"{t(f'map.basin.{name}')} {_share(t, np.mean(which == i), approximate)}", color)
        for i, name, color in [*entries, (-1, "nowhere", colors.RULE)]
    ]
    return [*chips, chip(t("map.slower"), colors.BASINS[max(hues[0], 0)][1], "diamond")]


def _share(t: Text, share: float, approximate: bool) -> str:
    return t("map.about", share=percent(share)) if approximate else percent(share)


def slice_note(t: Text, plane: Plane, study: Study, kind: str = "loss") -> str:
    """What a map of this kind shows of the whole loss."""
    (across,) = {0, 1, 2} - set(plane.axes)
    if study.model.mode == "learned":
        shown = t("map.slice", name=SYMBOLS[across], value=plain(plane.level))
    else:
        shown = t(f"map.of_{kind}.{study.model.mode}", value=plain(study.model.intercept))
    return t.join(shown, "" if study.dataset.units.plain else t("map.standardised"))


def _negative(eigenvalue: Array, found: LossMap) -> Array:
    """Positive where `eigenvalue` is negative, and smooth across zero, which keeps the outline smooth."""
    # The curvature spans many decades, so it is measured against its size in the cells around.
    size = np.pad(np.maximum(found.max_eigenvalue, -found.min_eigenvalue).clip(1e-300, 1e300), 1, "edge")
    size = size[:-2] + size[1:-1] + size[2:]
    size = size[:, :-2] + size[:, 1:-1] + size[:, 2:]
    return np.where(eigenvalue < 0, 1e-6, -1e-6) - eigenvalue / size


def _region(plane: Plane, z: Array, *bands: Json) -> list[Json]:
    """A field of which only positive parts are painted, or nothing if it has none."""
    return [field(plane.window, z, bands)] if z.max() > 0 else []
