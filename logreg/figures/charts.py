"""Ordinary line charts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg.figures import colors
from logreg.figures.panel import Json, Panel, figure, line
from logreg.text import Text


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
    description = t("chart.description", title=title, note=note, x=x or t("chart.step"), y=y or title)
    return Panel(key.rpartition(".")[2], title, description, ground, marks, note, **options)


def curve(x: ArrayLike, y: ArrayLike, color: str, width: float = 3, dashed: bool = False) -> Json:
    style = {"color": color, "width": width, "dash": "dash" if dashed else "solid"}
    trace = {"type": "scatter", "mode": "lines", "x": np.asarray(x), "y": np.asarray(y), "line": style}
    return trace | {"hovertemplate": "%{y:.3g}<extra></extra>"}


def level(y: float, window: Sequence[float]) -> Json:
    return line(window[:2], [y, y], colors.SOFT, 1.2, dashed=True)


def upright(x: float, window: Sequence[float]) -> Json:
    return line([x, x], window[2:], colors.SOFT, 1.2, dashed=True)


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
