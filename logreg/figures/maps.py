"""Grounds for a plane of coefficients: loss contours, curvature, basins and the 3D surface."""

from collections.abc import Sequence

import numpy as np

from logreg.experiments.slices import Basins, Plane
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.numbers import percent, plain
from logreg.figures.panel import Json, axis_title, base_layout, chip, figure, label, points
from logreg.model.landscape import Definiteness, LossMap
from logreg.numerics.checks import Array
from logreg.text import Text

SYMBOLS = ("β₀", "β₁", "β₂")
_LEVELS = 13
_CURVATURE_SCALE = [
    [0, colors.SADDLE],
    [0.4999, colors.SADDLE_FAINT],
    [0.5, colors.BOWL_FAINT],
    [1, colors.BOWL],
]
_KIND_COLORS = dict(zip(Definiteness, (colors.BOWL, colors.SADDLE, colors.DOME, colors.FLAT), strict=True))


def map_figure(t: Text, plane: Plane, traces: Sequence[Json]) -> Json:
    x, y = (t(f"map.axis{axis}") for axis in plane.axes)
    return figure(traces, plane.window, x, y)


def loss_ground(plane: Plane, found: LossMap, minima: Sequence[float] = ()) -> list[Json]:
    """Contours of the loss, veiled where it is not convex."""
    # Even levels would miss a shallow minimum. These crowd toward the low ground, with one more just
    # above each minimum's value.
    value = np.minimum(found.value, 1e300)
    levels = np.quantile(value, np.linspace(0, 1, _LEVELS + 1) ** 2.2)
    rings = [low + 0.012 * (levels[-1] - levels[0]) for low in minima[1:] if levels[0] < low < levels[-2]]
    levels = np.unique([*levels, *rings])
    rank = np.interp(value, levels, np.linspace(1, 0, len(levels))[::-1])
    gap = 1 / max(len(levels) - 1, 1)
    contours = _grid("contour", plane, rank) | {
        "contours": {"start": gap, "end": 1 - gap / 2, "size": gap},
        "colorscale": [[0, colors.VALLEY], [1, colors.RIDGE]],
        "line": {"color": colors.RULE, "width": 0.7, "smoothing": 0},
    }
    return [
        contours,
        *_region(plane, _negative(found.min_eigenvalue, found), colors.SADDLE_VEIL, colors.SADDLE),
    ]


def curvature_ground(plane: Plane, found: LossMap) -> list[Json]:
    """The smallest eigenvalue on a symmetric log scale, with its zero contour."""
    shade = _signed_log(found.min_eigenvalue)
    look = {"colorscale": _CURVATURE_SCALE, "zmin": -1, "zmax": 1, "zsmooth": "fast"}
    return [
        _grid("heatmap", plane, shade) | look,
        *_region(plane, (found.definiteness == Definiteness.FLAT) - 0.5, colors.FLAT, colors.FLAT),
        *_region(plane, _negative(found.max_eigenvalue, found), colors.DOME, colors.DOME),
        *_region(plane, _negative(found.min_eigenvalue, found), colors.CLEAR, colors.INK),
    ]


def basin_ground(plane: Plane, found: Basins, most_steps: int) -> list[Json]:
    """A hue for each minimum, shaded by the steps taken."""
    shades = [(colors.GRID, colors.GRID), *colors.BASINS]
    z = np.minimum(found.minimum + 1, len(colors.BASINS)) + 0.01 + 0.97 * found.steps / most_steps
    scale = [[(i + end) / len(shades), pair[end]] for i, pair in enumerate(shades) for end in (0, 1)]
    return [_grid("heatmap", plane, z) | {"colorscale": scale, "zmin": 0, "zmax": len(shades)}]


def surface_figure(plane: Plane, found: LossMap, beta: Array, value: Array, color: str) -> Json:
    """The path is drawn at its true loss, so it leaves a surface that is only a slice."""
    height = np.minimum(found.value, 1e30)
    surface = {
        "type": "surface",
        "x": plane.x,
        "y": plane.y,
        "z": height,
        "showscale": False,
        "opacity": 0.95,
    }
    surface |= {
        "surfacecolor": _signed_log(found.min_eigenvalue),
        "colorscale": _CURVATURE_SCALE,
        "cmin": -1,
        "cmax": 1,
    }
    mesh = {"show": True, "highlight": False, "color": colors.RULE, "width": 1}
    surface |= {"contours": {"x": mesh, "y": mesh, "z": {"highlight": False}}, "lighting": {"ambient": 0.8}}
    path = {"type": "scatter3d", "x": beta[:, plane.axes[0]], "y": beta[:, plane.axes[1]], "z": value}
    trail = path | {"mode": "lines", "line": {"color": color, "width": 8}, "meta": "trail"}
    head = path | {"mode": "markers", "marker": {"color": color, "size": 6}, "meta": "head"}
    low, high = min(height.min(), value.min()), height.max()
    ranges = (plane.window[:2], plane.window[2:], (low - 0.03 * (high - low), high))
    titles = (*(SYMBOLS[axis] for axis in plane.axes), "")
    axes = {
        f"{name}axis": {"title": axis_title(title), "range": list(ends), "nticks": 4, "showspikes": False}
        | {"gridcolor": colors.RULE, "zeroline": False, "tickfont": {"size": 11}}
        for name, title, ends in zip("xyz", titles, ranges, strict=True)
    }
    scene = axes | {"aspectratio": {"x": 1, "y": 1, "z": 0.7}, "dragmode": "turntable", "hovermode": False}
    return {"data": [surface, trail, head], "layout": base_layout(l=0, r=0, t=0, b=0) | {"scene": scene}}


def landmarks(
    t: Text, plane: Plane, minima: Sequence[Array], saddles: Sequence[Array] = (), sliced: bool = False
) -> list[Json]:
    """Minima, lowest first, and saddles, each given as (β₀, β₁, β₂)."""
    names = ["minimum"] if len(minima) == 1 else ["lowest", *["local"] * len(minima)]
    named = [*zip(minima, names, strict=False), *((saddle, "saddle") for saddle in saddles)]
    marks = []
    for beta, name in named:
        x, y = beta[list(plane.axes)]
        if sliced and abs(np.delete(beta, plane.axes).item() - plane.level) > 10:
            continue  # too far from the slice to mean anything on it
        symbol = "diamond" if name == "saddle" else "cross"
        marks += [points(x, y, colors.INK, symbol, 4), label(x, y, t(f"map.{name}"))]
    return marks


def shares_legend(t: Text, found: LossMap, every_kind: bool, approximate: bool) -> list[Json]:
    shares = found.shares()

    def entry(name: str, share: float, color: str) -> Json:
        return chip(t(f"map.{name}", share=_share(t, share, approximate)), color)

    if every_kind:
        return [entry(kind.name.lower(), share, _KIND_COLORS[kind]) for kind, share in shares.items()]
    legend = [
        entry("not_convex", shares[Definiteness.INDEFINITE] + shares[Definiteness.NEGATIVE], colors.SADDLE)
    ]
    if shares[Definiteness.FLAT] > 0.5:
        legend.append(entry("flat", shares[Definiteness.FLAT], colors.FLAT))
    return legend


def basin_legend(t: Text, found: Basins, approximate: bool) -> list[Json]:
    which = np.minimum(found.minimum, len(colors.BASINS) - 1)
    names = ["minimum"] if len(found.minima) == 1 else ["lowest", "local", "further"][: len(found.minima)]
    entries = [(i, name, colors.BASINS[i][1]) for i, name in enumerate(names)]
    chips = [
        chip(f"{t(f'map.{name}')} {_share(t, np.mean(which == i), approximate)}", color)
        for i, name, color in [*entries, (-1, "nowhere", colors.RULE)]
    ]
    return [*chips, chip(t("map.slower"), colors.BASINS[0][1], "diamond")]


def _share(t: Text, share: float, approximate: bool) -> str:
    return t("map.about", share=percent(share)) if approximate else percent(share)


def slice_note(t: Text, plane: Plane, study: Study) -> str:
    """What the map shows of the whole loss."""
    (across,) = {0, 1, 2} - set(plane.axes)
    if study.model.mode == "learned":
        shown = t("map.slice", name=SYMBOLS[across], value=plain(plane.level))
    else:
        shown = t(f"map.{study.model.mode}", value=plain(study.model.intercept))
    return t.join(shown, "" if study.dataset.units.plain else t("map.standardised"))


def _signed_log(eigenvalue: Array) -> Array:
    """Into [−1, 1] over three decades. The small jump at zero keeps the sign of the faintest value."""
    size = np.abs(eigenvalue) / max(np.abs(eigenvalue).max(), 1e-300)
    return np.sign(eigenvalue) * (0.002 + np.log10(1 + 999 * size) / 3.01)


def _negative(eigenvalue: Array, found: LossMap) -> Array:
    """Positive where `eigenvalue` is negative, and smooth across zero, which keeps the outline smooth."""
    size = np.maximum(np.maximum(found.max_eigenvalue, -found.min_eigenvalue), 1e-300)
    return -eigenvalue / size - 2e-6 * np.sign(eigenvalue)


def _grid(kind: str, plane: Plane, z: Array) -> Json:
    return {"type": kind, "x": plane.x, "y": plane.y, "z": z, "showscale": False}


def _region(plane: Plane, z: Array, fill: str, edge: str) -> list[Json]:
    """The area where z is positive."""
    if z.max() <= 0:
        return []
    style = {"contours": {"start": 1e-6, "end": 2e-6, "size": 2}, "line": {"color": edge, "width": 1.2}}
    return [_grid("contour", plane, z) | style | {"colorscale": [[0, colors.CLEAR], [1, fill]]}]
