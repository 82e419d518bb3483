"""Ordinary line charts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.figures import colors
from logreg.figures.numbers import plain
from logreg.figures.panel import Json, Panel, chip, figure, label, line, points
from logreg.text import Text

_MARGINS = {"l": 60, "r": 12}  # room for a title beside a tick such as 100%, and for the last tick below


def chart(
    t: Text,
    key: str,
    window: Sequence[float],
    curves: Sequence[Json] = (),
    marks: Sequence[Json] = (),
    axes: Json | None = None,
    **options: Any,
) -> Panel:
    """Its words are `key`.title, .note, .x and .y in the catalogue."""
    title, note, x, y = (t(f"{key}.{part}") for part in ("title", "note", "x", "y"))
    hover = {"hovermode": "closest"} if curves else {}
    ground = figure(curves, window, x, y, **hover, **(axes or {}))
    ground["layout"]["margin"] |= _MARGINS
    description = t("chart.description", x=x or t("chart.step"), y=y or title)
    return Panel(key.rpartition(".")[2], title, description, ground, marks, note, **options)


def curve(x: ArrayLike, y: ArrayLike, color: str, width: float = 3, dashed: bool = False) -> Json:
    style = {"color": color, "width": width, "dash": "dash" if dashed else "solid"}
    trace = {"type": "scatter", "mode": "lines", "x": np.asarray(x), "y": np.asarray(y), "line": style}
    return trace | {"hovertemplate": "%{y:.3g}<extra></extra>"}


def level(y: float, window: Sequence[float]) -> Json:
    return line(window[:2], [y, y], colors.SOFT, 1.2, dashed=True)


def upright(x: float, window: Sequence[float]) -> Json:
    return line([x, x], window[2:], colors.SOFT, 1.2, dashed=True)


def dot(x: float, y: float, window: Sequence[float], color: str) -> list[Json]:
    """The reader's place on a curve. Above the chart, it is an arrowhead at the top edge with its value."""
    if y <= window[3]:
        return [points(x, y, color, size=7, opacity=1)]
    edge = window[3] - 0.04 * (window[3] - window[2])
    return [points(x, edge, color, "triangle", 7, 1), label(x, edge, plain(y), color)]


def span(*values: ArrayLike, pad: float = 0.08) -> tuple[float, float]:
    """An axis range that holds every finite value."""
    joined = np.concatenate([np.ravel(each) for each in values])
    finite = joined[np.isfinite(joined)].clip(-1e100, 1e100)
    low, high = (finite.min(), finite.max()) if finite.size else (0, 1)
    room = pad * (high - low) if high - low > 1e-9 * max(abs(high), 1e-9) else max(abs(high), 1) / 10
    return float(low - room), float(high + room)


def log_ticks(values: Sequence[float]) -> Json:
    """For an axis whose coordinates are log₁₀ of the values."""
    return {"tickvals": np.log10(values).tolist(), "ticktext": [f"{value:g}" for value in values]}


def percent_ticks(values: Sequence[float] = (0, 0.25, 0.5, 0.75, 1)) -> Json:
    return {"tickvals": list(values), "ticktext": [f"{value:.0%}".replace("-", "−") for value in values]}


def stalks(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, color: str, width: float) -> Json:
    """Separate strokes, each from (x0, y0) to (x1, y1)."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return line(np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel(), color, width)


def boxes(
    left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike, color: str, opacity: float
) -> Json:
    """Filled rectangles: the bars of a chart, or a band behind it."""
    left, right, bottom, top, gap = np.broadcast_arrays(left, right, bottom, top, np.nan)
    x, y = np.column_stack([left, right, right, left, gap]), np.column_stack([bottom, bottom, top, top, gap])
    return line(x.ravel(), y.ravel(), color, fill=opacity)


def impossible_bands(t: Text, window: Sequence[float]) -> list[Json]:
    """Shades what lies outside 0 to 1 on an axis of probability."""
    bands = boxes(window[0], window[1], [window[2], 1], [0, window[3]], colors.RULE, 0.25)
    return [bands, label(window[0], (1 + window[3]) / 2, t("lesson.impossible"), colors.SOFT)]


def downward_band(t: Text, window: Sequence[float]) -> list[Json]:
    """Shades what lies below 0 on an axis of curvature."""
    band = boxes(window[0], window[1], window[2], 0, colors.DOWNWARD, 0.1)
    return [band, level(0, window), label(window[1], window[2] / 2, t("lesson.bends_down"), colors.DOWNWARD)]


def loss_line(loss: str, x: ArrayLike, y: ArrayLike) -> Json:
    """In the style that `loss_chips` shows."""
    return line(x, y, colors.BY_LOSS[loss], 3, dashed=loss == "ols")


def loss_chips() -> list[Json]:
    """OLS is dashed, so that the two differ without colour, and both show where they agree."""
    return [chip("MLE", colors.MLE, "line"), chip("OLS", colors.OLS, "dashes")]
