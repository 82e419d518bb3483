"""A panel: a Plotly figure as its ground, and marks that the browser draws and animates on top.

Where a mark's coordinates or sizes have two axes, the first is the playback step.
"""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.figures import colors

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


def figure(
    traces: Sequence[Json], window: Sequence[float], x_title: str, y_title: str, **layout: Any
) -> Json:
    """Margins and ranges are fixed, which lets the browser place marks without asking Plotly."""
    return {
        "data": list(traces),
        "layout": base_layout(l=54, r=8, t=4, b=44 if x_title else 22)
        | {"xaxis": _axis(x_title, window[:2]) | layout.pop("xaxis", {})}
        | {"yaxis": _axis(y_title, window[2:]) | layout.pop("yaxis", {})}
        | layout,
    }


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
    return _mark("points", x, y, color) | {"symbol": symbol, "size": size, "opacity": opacity}


def trail(x: ArrayLike, y: ArrayLike, color: str, dashed: bool = False) -> Json:
    """A path that is walked as the steps play."""
    return _mark("trail", x, y, color) | {"dashed": dashed}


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
) -> Json:
    """A draggable point at origin + unit × the two `slots` of the setting `key`."""
    place = {"slots": slots, "origin": np.asarray(origin).tolist(), "unit": np.asarray(unit).tolist()}
    words = {"name": name, "text": name if labelled else ""}
    return {"type": "handle", "key": key, "value": value, "color": colors.INK} | place | words


def chip(text: str, color: str, symbol: str = "square") -> Json:
    """An entry of a legend."""
    return {"text": text, "color": color, "symbol": symbol}


def _mark(kind: str, x: ArrayLike, y: ArrayLike, color: str) -> Json:
    return {"type": kind, "x": np.atleast_1d(x), "y": np.atleast_1d(y), "color": color}
