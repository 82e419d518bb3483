"""A panel: a Plotly figure for its axes and still curves, and marks that the browser draws and animates.

Where a mark's coordinates or sizes have two axes, the first is the playback step. In a panel with a
camera, marks have a height `z` too, and the figure only gives the ranges and titles of the axes.
"""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.figures import colors
from logreg.numerics.checks import Array

Json = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Panel:
    key: str
    title: str
    description: str  # for readers who cannot see the chart
    figure: Json
    marks: Sequence[Json] = ()
    note: str = ""
    legend: Sequence[Json] = ()
    color: str = colors.INK
    hint: str = ""  # what to do with it
    message: str = ""  # in place of a picture
    brush: Json | None = None
    zoom: Json | None = None  # the setting that holds the window, and its value
    camera: Json | None = None  # likewise, for a 3D figure
    ground: Sequence[Json] = ()  # large marks below the others, sent and drawn only when they change
    aspect: float | None = None  # width over height of the plotted area, where both axes share a unit
    coefficients: Json | None = None  # of a map: (β₀, β₁, β₂) on its plane, and the two `slots` it varies
    pointed_title: str = ""  # while its `mixed` values follow the coefficients that the reader points at
    tips: Json | None = None  # what to say of each point under the pointer
    tools: Sequence[Json] = ()  # controls beside the title


def figure(
    traces: Sequence[Json], window: Sequence[float], x_title: str, y_title: str, **layout: Any
) -> Json:
    """Margins and ranges are fixed, which lets the browser place marks without asking Plotly."""
    return {
        "data": list(traces),
        "layout": base_layout(l=48, r=6, t=4, b=46 if x_title else 22)
        | {"xaxis": _axis(x_title, window[:2]) | layout.pop("xaxis", {})}
        | {"yaxis": _axis(y_title, window[2:]) | layout.pop("yaxis", {})}
        | layout,
    }


def aspect_of(window: Sequence[float]) -> float:
    return float((window[1] - window[0]) / (window[3] - window[2]))


def base_layout(**margin: int) -> Json:
    return {
        "margin": margin,
        "font": {"size": 13, "color": colors.SOFT},
        "paper_bgcolor": colors.CLEAR,
        "plot_bgcolor": colors.CLEAR,
        "showlegend": False,
        "hovermode": False,
    }


def axis_title(text: str) -> Json:
    """Plotly reads titles as markup, and a title may be a column of the reader's file."""
    return {"text": html.escape(text, quote=False), "font": {"color": colors.INK}}


def _axis(title: str, ends: Sequence[float]) -> Json:
    return {
        "title": axis_title(title) | {"standoff": 2},
        "range": [float(end) for end in ends],
        "fixedrange": True,
        "automargin": False,
        "gridcolor": colors.GRID,
        "zeroline": False,
        "showline": True,
        "mirror": True,
        "linecolor": colors.RULE,
        "nticks": 7,
    }


def line(
    x: ArrayLike, y: ArrayLike, color: str, width: float = 2.5, dashed: bool = False, fill: float = 0
) -> Json:
    """NaN lifts the pen. With `fill`, an opacity, the line is a polygon."""
    return _mark("line", x, y, color) | {"width": width, "dashed": dashed, "fill": fill}


def points(
    x: ArrayLike, y: ArrayLike, color: str, symbol: str = "circle", size: ArrayLike = 4, opacity: float = 0.85
) -> Json:
    """With the further entry `where`, only the points at which that is positive are drawn."""
    return _mark("points", x, y, color) | {"symbol": symbol, "size": size, "opacity": opacity}


def trail(x: ArrayLike, y: ArrayLike, color: str, dashed: bool = False) -> Json:
    """A path that is walked as the steps play. It is dotted where a further entry, `faint`, is 1."""
    return _mark("trail", x, y, color) | {"dashed": dashed}


def field(window: Sequence[float], z: Array, bands: Sequence[Json], every: int = 1) -> Json:
    """A (rows, columns) grid of values over `window`, bottom row first, painted by `bands` in their order.

    With a third axis in front, there is a grid for `every` playback steps.
    """
    grid = {"window": [float(edge) for edge in window], "columns": z.shape[-1], "every": every}
    return {"type": "field", "z": z.reshape(*z.shape[:-2], -1), "bands": bands} | grid


def band(
    level: float,
    fill: str | None = None,
    opacity: float = 1,
    edge: str | None = None,
    width: float = 1,
    below: bool = False,
    hatched: bool = False,
) -> Json:
    """The part of a field at or above `level`, or `below` it. Its edge is a contour line."""
    paint = {"fill": fill, "opacity": opacity, "edge": edge, "width": width, "hatched": hatched}
    return {"level": float(level), "below": below} | paint


def mixed(weights: Array, basis: Array, offset: Array) -> Json:
    """The values weights @ basis + offset, for (steps, k) weights or one set of k.

    The browser multiplies them out, which sends k numbers a step and lets the pointer supply the weights.
    """
    return {"weights": weights, "basis": basis, "offset": offset}


def pin(x: float, y: float, coefficients: Array, text: str) -> Json:
    """A place on a map that can be clicked. The data then show these coefficients, under the title `text`."""
    return {"type": "pin", "x": float(x), "y": float(y), "coefficients": coefficients.tolist(), "text": text}


def label(x: float, y: float, text: str, color: str = colors.INK) -> Json:
    return {"type": "label", "x": float(x), "y": float(y), "text": text, "color": color}


def handle(
    key: str,
    value: Sequence[float],
    name: str,
    slots: Sequence[int] = (0, 1),
    origin: ArrayLike = (0, 0),
    unit: ArrayLike = (1, 1),
    labelled: bool = True,
    prompt: str = "",
) -> Json:
    """A draggable point at origin + unit × the two `slots` of the setting `key`.

    A `prompt` stands in place of its label, except in a picture or a file, where nothing can be dragged.
    """
    place = {"slots": slots, "origin": np.asarray(origin).tolist(), "unit": np.asarray(unit).tolist()}
    words = {"name": name, "text": name if labelled else "", "prompt": prompt}
    return {"type": "handle", "key": key, "value": value, "color": colors.INK} | place | words


def chip(text: str, color: str, symbol: str = "square") -> Json:
    """An entry of a legend."""
    return {"text": text, "color": color, "symbol": symbol}


def scale_key(text: str, low: str, high: str, steps: Sequence[str]) -> Json:
    """An entry of a legend for a scale of colours, with what its ends stand for."""
    return {"text": f"{text} {low}", "color": steps[0], "symbol": "scale", "steps": steps, "after": high}


def _mark(kind: str, x: ArrayLike, y: ArrayLike, color: str) -> Json:
    return {"type": kind, "x": np.atleast_1d(x), "y": np.atleast_1d(y), "color": color}
