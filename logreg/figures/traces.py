"""Marks as Plotly traces. In the app, `web/marks.js` draws the same marks."""

import html
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from logreg.figures import colors
from logreg.figures.panel import Json
from logreg.numerics.checks import Array

_SYMBOLS = {"triangle": "triangle-up", "wedge": "triangle-down", "cross": "x-thin", "hatching": "square"}
_RINGS = {"ring": 2, "thin_ring": 1.2, "dotted": 1}  # the width of each
_HATCH_COVER = 0.3  # Plotly cannot hatch a region, so it gets a tint
_EVERYTHING = -1e20  # a band below this level covers the whole field


def traces_of(mark: Json, spatial: bool = False) -> Iterator[Json]:
    """If `spatial`, the mark has a height `z`."""
    kind = mark["type"]
    if kind == "field":
        yield from _contours(mark)
    elif kind == "surface":
        yield _surface(mark)
    elif kind == "handle":
        x, y = np.add(mark["origin"], np.multiply(mark["unit"], np.take(mark["value"], mark["slots"])))
        ring = {
            "type": "points",
            "x": [x],
            "y": [y],
            "symbol": "dotted" if mark.get("faint") else "ring",
            "size": 7,
        }
        yield from traces_of(mark | ring)
        yield from traces_of(mark | ring | {"type": "label"})
    elif kind != "pin":  # that is only a place to click
        places = {axis: _last(mark[axis]) for axis in ("xyz" if spatial else "xy")}
        if "where" in mark:
            places = {axis: values[_last(mark["where"]) > 0] for axis, values in places.items()}
        for style in _STYLES[kind](mark, spatial):
            yield {"type": "scatter3d" if spatial else "scatter", "name": kind} | places | style


def chip_trace(chip: Json, spatial: bool) -> Json:
    nowhere = {axis: [None] for axis in ("xyz" if spatial else "xy")}
    color = _tint(chip["color"], 2 * _HATCH_COVER) if chip["symbol"] == "hatching" else chip["color"]
    look = chip | {"color": color, "size": 5.5, "width": 3, "dashed": chip["symbol"] == "dashes"}
    draw = _line if chip["symbol"] in ("line", "dashes") else _points
    (style,) = draw(look, spatial)
    name = html.escape(chip["text"], quote=False)
    return {"type": "scatter3d" if spatial else "scatter", "name": name} | nowhere | style


def color_scale(steps: Sequence[str]) -> list[tuple[float, str]]:
    """Equal steps that do not blend."""
    return [((number + side) / len(steps), color) for number, color in enumerate(steps) for side in (0, 1)]


def _last(values: Any) -> Array:
    """A mark's values at the last step."""
    if isinstance(values, dict):
        return _last(values["weights"]) @ values["basis"] + values["offset"]
    return np.atleast_2d(values)[-1]


def _tint(color: str, opacity: float) -> str:
    return color if opacity == 1 else "rgba({},{},{},{:g})".format(*bytes.fromhex(color[1:]), opacity)


def _line(mark: Json, spatial: bool) -> Iterator[Json]:
    dash = "dash" if mark["dashed"] else "solid"
    line = {"color": mark["color"], "width": 0 if mark.get("fill") else mark["width"], "dash": dash}
    fill = {"fill": "toself", "fillcolor": _tint(mark["color"], mark["fill"])} if mark.get("fill") else {}
    yield {"mode": "lines", "line": line, "hoverinfo": "skip"} | fill


def _points(mark: Json, spatial: bool) -> Iterator[Json]:
    symbol, radii = mark["symbol"], _last(mark["size"])
    size = 2 * (radii[0] if len(radii) == 1 else radii) + 1  # one diameter for all, or one for each
    marker = {"color": mark["color"], "size": size, "opacity": mark.get("opacity", 1)}
    if spatial:  # it has few symbols, and draws them larger
        marker |= {"symbol": "square" if symbol in ("square", "hatching") else "circle", "size": 0.6 * size}
    elif symbol in _RINGS:
        marker |= {"symbol": "circle-open", "line": {"width": _RINGS[symbol]}}
    else:
        edge = (
            {"color": mark["color"], "width": 2}
            if symbol == "cross"
            else {"color": colors.PAPER, "width": 0.5}
        )
        marker |= {"symbol": _SYMBOLS.get(symbol, symbol), "line": edge}
        if symbol in ("triangle", "wedge"):  # Plotly's are smaller than its circles
            marker["size"] = 1.25 * size
    yield {"mode": "markers", "marker": marker, "hoverinfo": "x+y+z" if spatial else "x+y"}


def _trail(mark: Json, spatial: bool) -> Iterator[Json]:
    """The whole path is dotted. A solid line covers it wherever it is not faint."""
    steps = np.arange(len(mark["x"]))
    solid = {"mode": "lines", "hoverinfo": "skip", "x": np.where(mark.get("faint", 0), np.nan, mark["x"])}
    if not spatial:
        yield solid | {"name": "halo", "line": {"color": colors.PAPER, "width": 5}}
    yield solid | {"name": "on the map", "line": {"color": mark["color"], "width": 6 if spatial else 3}}
    yield {
        "name": "path",
        "mode": "lines+markers",
        "line": {"color": mark["color"], "width": 2.5, "dash": "dot"},
        "marker": {"color": mark["color"], "size": np.where(steps == steps[-1], 11, 0), "opacity": 1},
        "text": steps,
        "hovertemplate": "%{text}: (%{x:.3g}, %{y:.3g})<extra></extra>",
    }


def _label(mark: Json, spatial: bool) -> Iterator[Json]:
    font = {"color": mark["color"], "shadow": "auto"}
    text = html.escape(mark["text"], quote=False)
    clear = {"size": 14, "opacity": 0}  # a marker's size keeps the text away from the place
    words = {"text": [text], "textposition": "top center", "textfont": font}
    yield {"mode": "markers+text", "marker": clear, "hoverinfo": "skip"} | words


_STYLES = {"line": _line, "points": _points, "trail": _trail, "label": _label}


def _grid(field: Json) -> Json:
    z, (left, right, bottom, top) = _last(field["z"]).reshape(-1, field["columns"]), field["window"]
    return {"x": np.linspace(left, right, z.shape[1]), "y": np.linspace(bottom, top, z.shape[0]), "z": z}


def _contours(field: Json) -> Iterator[Json]:
    """Each trace holds the grid again, so bands share one if they can: its levels must be evenly spaced."""
    grid = _grid(field)
    for (below, *_), alike in groupby(
        field["bands"], lambda band: (band["below"], band["edge"], band["width"])
    ):
        sign, bands = -1 if below else 1, list(alike)
        gaps = np.diff([sign * band["level"] for band in bands if band["level"] > _EVERYTHING])
        shared = (gaps > 0).all() and np.allclose(gaps, gaps[:1])
        for some in [bands] if shared else [[band] for band in bands]:
            yield grid | _contour(sign * grid["z"], [band | {"level": sign * band["level"]} for band in some])


def _contour(z: Array, bands: list[Json]) -> Json:
    """Plotly paints the whole rectangle in the first colour, and each further one from its level up."""
    fills, levels = [_fill(band) for band in bands], [band["level"] for band in bands]
    if levels[0] > _EVERYTHING:
        fills.insert(0, colors.CLEAR)
    else:
        levels = levels[1:] or [z.max() + 1]
    size = levels[1] - levels[0] if len(levels) > 1 else 1
    scale = [(number / len(levels), fills[min(number, len(fills) - 1)]) for number in range(len(levels) + 1)]
    return {
        "type": "contour",
        "name": "ground",
        "z": z.clip(-1e30, 1e30).astype(np.float32),
        "autocontour": False,
        "contours": {
            "start": levels[0],
            "end": levels[-1],
            "size": size,
            "showlines": bool(bands[0]["edge"]),
        },
        "line": {"color": bands[0]["edge"], "width": bands[0]["width"], "smoothing": 0},
        "colorscale": scale,
        "showscale": False,
        "hoverinfo": "skip",
    }


def _fill(band: Json) -> str:
    cover = band["opacity"] * (_HATCH_COVER if band["hatched"] else 1)
    return _tint(band["fill"], cover) if band["fill"] else colors.CLEAR


def _surface(mark: Json) -> Json:
    """A surface has only one colour scale. Where the loss bends down, it uses a tinted half below zero."""
    heights, *bends = mark["drape"]
    steps, tones = [band["fill"] for band in heights["bands"]], _grid(heights)["z"].clip(1e-3)
    tinted = steps
    for bend in bends:
        tones = np.where(_grid(bend)["z"] > 0, -tones, tones)
        tinted = [_blend(step, bend["bands"][0]["fill"], _HATCH_COVER / 2) for step in steps]
    scale = {"colorscale": color_scale([*tinted[::-1], *steps]), "cmin": -len(steps), "cmax": len(steps)}
    look = {"surfacecolor": tones.astype(np.float32), "showscale": False, "hoverinfo": "x+y+z"}
    look["lighting"] = {"ambient": 0.75, "diffuse": 0.4, "specular": 0, "fresnel": 0}
    return {"type": "surface", "name": "ground"} | _grid(mark) | scale | look


def _blend(under: str, over: str, share: float) -> str:
    channels = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return "#" + bytes(round(low + share * (high - low)) for low, high in channels).hex()
