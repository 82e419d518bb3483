"""The Lab's jobs done with stock Streamlit widgets. `?job=` picks one."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
job = st.query_params.get("job")
if job == "empty":
    st.plotly_chart(go.Figure(go.Scatter(y=[1, 3, 2])))
    st.stop()

from plotly.subplots import make_subplots  # noqa: E402

from benchmarks.peers.broadcast import plain_maps  # noqa: E402
from logreg.data.generators import generate  # noqa: E402
from logreg.scene.presets import STRANDED  # noqa: E402

separation = st.slider("Separation", 0.0, 6.0, STRANDED.separation, 0.1)
points = generate(replace(STRANDED, seed=5, size=180, far_count=20, separation=separation))
axis = np.linspace(-5, 5, 128)
maps = plain_maps(points.X, points.y, np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)).reshape(
    4, 128, 128
)
contours = [go.Contour(x=axis, y=axis, z=maps[i], showscale=False) for i in (0, 2)]

if job == "slider":
    for column, contour in zip(st.columns(3), contours, strict=False):
        layout = {"height": 300, "margin": {"l": 40, "r": 8, "t": 4, "b": 40}, "meta": separation}
        column.plotly_chart(go.Figure(contour, layout))
    st.text(f"bends down: {np.mean(maps[3] < 0):.0%}")
else:
    walk = np.linspace(-2, 1, 200)
    figure = make_subplots(cols=2).update_layout(height=380)
    for column, contour in enumerate(contours, 1):
        figure.add_traces([contour, go.Scatter(x=walk[:1], y=walk[:1])], rows=1, cols=column)
    figure.frames = [
        go.Frame(data=[go.Scatter(x=walk[:i], y=walk[:i])] * 2, traces=[1, 3]) for i in range(1, 200)
    ]
    play = {
        "label": "Play",
        "method": "animate",
        "args": [None, {"frame": {"duration": 0}, "transition": {"duration": 0}}],
    }
    st.plotly_chart(figure.update_layout(updatemenus=[{"type": "buttons", "buttons": [play]}]))
