"""Brush strokes, as changes to a drawing that lies on top of other points."""

import math
from dataclasses import dataclass, replace

import numpy as np

from logreg.data.points import Points, Units
from logreg.data.settings import MAX_DRAWN, MAX_EDITABLE, Dot, Drawing
from logreg.numerics.checks import Array
from logreg.text import InputError


@dataclass(frozen=True, eq=False)
class Stroke:
    tool: int | str  # a class to paint, "erase" or "move"
    places: Array  # (m, 2); for "move", from the first to the last
    radius: Array  # of the brush, along each axis
    first: bool  # the pointer has just gone down
    flat: bool = False  # the chart shows one feature, with the class as the height


def with_drawing(base: Points, drawing: Drawing) -> Points:
    if drawing == Drawing() or len(base.y) > MAX_EDITABLE:
        return base
    kept, dots = _kept(base, drawing), np.array(drawing.dots, float).reshape(-1, 3)
    # A dot without x₂ is only ever used with one feature. The middle keeps it from stretching a chart.
    dots[np.isnan(dots)] = base.X[kept, -1].mean() if kept.size else 0
    X = np.vstack([base.X[kept], dots[:, : base.X.shape[1]]])
    return replace(base, X=X, y=np.append(base.y[kept], dots[:, 2]).astype(np.int8))


def without_erased(base: Points, drawing: Drawing) -> Points:
    return with_drawing(base, replace(drawing, dots=()))


def apply_stroke(base: Points, units: Units, drawing: Drawing, stroke: Stroke) -> Drawing:
    if isinstance(stroke.tool, int):
        dots = [_snap(units, x, None if stroke.flat else y, stroke.tool) for x, y in stroke.places]
        return _add(drawing, dots)
    points = with_drawing(base, drawing)
    shown = np.column_stack([points.X[:, 0], points.y if stroke.flat else points.X[:, 1]])
    touched = stroke.places if stroke.tool == "erase" else stroke.places[:1]
    distance = np.linalg.norm((shown[:, None] - touched) / stroke.radius, axis=2).min(axis=1)
    hit = np.flatnonzero(distance <= 1)
    if stroke.tool == "erase" or not hit.size:
        return _remove(base, drawing, hit)
    # A moved point becomes the last dot, which is how a drag keeps hold of it among its neighbours.
    moved = distance.argmin() if stroke.first else hit[-1]
    x, y = stroke.places[-1]
    if stroke.flat:
        y = [*base.X[_kept(base, drawing), -1], *(dot[1] for dot in drawing.dots)][moved]
    return _add(_remove(base, drawing, np.array([moved])), [_snap(units, x, y, int(points.y[moved]))])


def _snap(units: Units, x: float, y: float | None, label: int) -> Dot:
    """Onto a decimal grid finer than a pixel, so that a link holds the dot exactly in few digits."""
    x_digits, y_digits = (2 - round(math.log10(scale)) for scale in units.scale)
    return round(float(x), x_digits) + 0.0, None if y is None else round(float(y), y_digits) + 0.0, label


def _add(drawing: Drawing, dots: list[Dot]) -> Drawing:
    if len(drawing.dots) >= MAX_DRAWN:
        raise InputError("error.drawing_full", limit=MAX_DRAWN)
    return replace(drawing, dots=(*drawing.dots, *dots)[:MAX_DRAWN])


def _remove(base: Points, drawing: Drawing, rows: Array) -> Drawing:
    """`rows` count through the points on screen: what is left of the base, then the dots."""
    kept = _kept(base, drawing)
    erased = {*drawing.erased, *kept[rows[rows < len(kept)]].tolist()}
    gone = set((rows - len(kept)).tolist())
    return Drawing(tuple(dot for i, dot in enumerate(drawing.dots) if i not in gone), tuple(sorted(erased)))


def _kept(base: Points, drawing: Drawing) -> Array:
    return np.setdiff1d(np.arange(len(base.y)), drawing.erased)
