"""Panels as one ordinary Plotly figure, for use outside the app. What plays is shown at its last step."""

import html
import textwrap
from collections.abc import Iterator, Sequence

from logreg.figures import colors
from logreg.figures.panel import Json, Panel
from logreg.figures.traces import chip_trace, color_scale, traces_of

# In pixels: the plotted area, and the room to its left, to its right and above it.
_SIDE, _LEFT, _RIGHT, _ABOVE = 340, 76, 28, 68
_WIDTH = _LEFT + _SIDE + _RIGHT
_AXIS, _SCALE, _ENTRY = 50, 36, 20  # Below it: the height of the axis, a colour bar and a line of the legend.
_NOTE_WIDTH = 60  # characters


def side_by_side(panels: Sequence[Panel]) -> Json:
    """The `data` and `layout` of a figure."""
    count, data = len(panels), []
    below = max(map(_legend_bottom, panels)) + 16
    layout: Json = {
        "template": "none",
        "width": count * _WIDTH,
        "height": _ABOVE + _SIDE + below,
        "margin": {"l": 0, "r": 0, "t": _ABOVE, "b": below, "autoexpand": False},
        "font": {"size": 13, "color": colors.SOFT, "family": "system-ui, sans-serif"},
        "paper_bgcolor": colors.PAPER,
        "plot_bgcolor": colors.PAPER,
        "annotations": [],
    }
    for place, panel in enumerate(panels):
        number = str(place + 1) if place else ""
        span = [(place * _WIDTH + edge) / (count * _WIDTH) for edge in (_LEFT, _LEFT + _SIDE)]
        own = {"scene": f"scene{number}"} if panel.camera else {"xaxis": f"x{number}", "yaxis": f"y{number}"}
        marks = [
            mark for mark in (*panel.ground, *panel.marks) if not (panel.camera and mark["type"] == "label")
        ]
        drawn = [trace for mark in marks for trace in traces_of(mark, spatial=bool(panel.camera))]
        for trace in [*panel.figure["data"], *drawn]:
            data.append(_readable(trace, panel) | own | {"showlegend": False})
        data += [trace | own | {"legend": f"legend{number}"} for trace in _legend_traces(panel, span)]
        whole = [place / count, (place + 1) / count]  # a 3D scene holds its own axes
        layout |= _scene(panel, number, whole) if panel.camera else _axes(panel, number, span)
        corner = {"x": span[0], "y": -_legend_top(panel) / _SIDE, "xanchor": "left", "yanchor": "top"}
        layout[f"legend{number}"] = corner | {
            "itemclick": False,
            "itemdoubleclick": False,
            "tracegroupgap": 0,
        }
        layout["annotations"].append(_heading(panel, span[0]))
    return {"data": data, "layout": layout | {"showlegend": True}}


def _legend_top(panel: Panel) -> int:
    return _AXIS + (_SCALE if any("steps" in entry for entry in panel.legend) else 0)


def _legend_bottom(panel: Panel) -> int:
    return _legend_top(panel) + _ENTRY * sum("steps" not in entry for entry in panel.legend)


def _readable(trace: Json, panel: Panel) -> Json:
    """Plotly cuts a label off at the edge of its chart, so one near a side runs toward the middle."""
    if "textposition" not in trace:
        return trace
    left, right = panel.figure["layout"]["xaxis"]["range"]
    share = (trace["x"][0] - left) / (right - left)
    return trace | {
        "textposition": "top " + ("right" if share < 0.3 else "left" if share > 0.7 else "center")
    }


def _axes(panel: Panel, number: str, span: list[float]) -> Json:
    x, y = (panel.figure["layout"][axis] | {"fixedrange": False} for axis in ("xaxis", "yaxis"))
    x |= {"domain": span, "anchor": f"y{number}", "constrain": "domain", "constraintoward": "left"}
    y |= {"anchor": f"x{number}", "constrain": "domain"}
    if panel.aspect:
        (left, right), (bottom, top) = x["range"], y["range"]
        y |= {"scaleanchor": f"x{number}", "scaleratio": (right - left) / (top - bottom) / panel.aspect}
    return {f"xaxis{number}": x, f"yaxis{number}": y}


def _scene(panel: Panel, number: str, span: list[float]) -> Json:
    assert panel.camera
    eye, centre = (dict(zip("xyz", panel.camera["value"][at : at + 3], strict=True)) for at in (0, 3))
    place = {"domain": {"x": span, "y": [0, 1]}, "camera": {"eye": eye, "center": centre}}
    scene = panel.figure["layout"]["scene"]
    low, high = scene["zaxis"]["range"]
    height = scene["zaxis"] | {"range": [low - 0.05 * (high - low), high]}  # a minimum lies below the grid
    # As traces, labels would be hidden in the valleys that they name.
    labels = [
        {
            "x": mark["x"],
            "y": mark["y"],
            "z": float(mark["z"]),
            "text": html.escape(mark["text"], quote=False),
        }
        | {"font": {"color": mark["color"]}, "bgcolor": colors.PAPER, "arrowwidth": 1, "arrowhead": 0}
        for mark in panel.marks
        if mark["type"] == "label"
    ]
    return {f"scene{number}": scene | place | {"zaxis": height, "annotations": labels}}


def _heading(panel: Panel, left: float) -> Json:
    is_chinese = any(character >= "\u3000" for character in panel.note)  # its characters are twice as wide
    lines = textwrap.wrap(panel.note, _NOTE_WIDTH // 2 if is_chinese else _NOTE_WIDTH)
    title = f'<b style="color:{panel.color};font-size:15px">{html.escape(panel.title, quote=False)}</b>'
    text = "<br>".join([title, *(html.escape(line, quote=False) for line in lines)])
    place = {"xref": "paper", "yref": "paper", "x": left, "y": 1, "xanchor": "left", "yanchor": "bottom"}
    return place | {"text": text, "align": "left", "showarrow": False, "font": {"size": 12}}


def _legend_traces(panel: Panel, span: list[float]) -> Iterator[Json]:
    """Traces without points, which are there for their entry in the legend or for their colour bar."""
    for entry in panel.legend:
        trace = chip_trace(entry, spatial=bool(panel.camera))
        if steps := entry.get("steps"):
            ends = {"tickvals": [0, 1], "ticktext": [entry["text"], entry["after"]], "outlinewidth": 0.5}
            place = {
                "x": span[0],
                "xanchor": "left",
                "y": -_AXIS / _SIDE,
                "yanchor": "top",
                "xpad": 0,
                "ypad": 0,
            }
            size = {"orientation": "h", "thickness": 8, "len": span[1] - span[0]}
            scale = {"color": [0], "cmin": 0, "cmax": 1, "colorscale": color_scale(steps), "showscale": True}
            trace |= {"marker": scale | {"colorbar": ends | place | size}, "showlegend": False}
        yield trace
