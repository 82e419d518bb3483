"""The browser component, which draws a view and reports gestures."""

from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component

from logreg.views import wire
from logreg.views.nodes import View, text
from logreg.views.session import Session

STATIC = Path(__file__).parents[1] / "web"
PLOTLY = Path(str(files("plotly"))) / "package_data"
_BOOT = (STATIC / "boot.js").read_text("utf-8")


def prepare(session: Session) -> None:
    """Call this early in each run, and outside the fragment."""
    # Declaring a component serves its folder from the app's own server, under any base path and with a
    # plain `streamlit run`. These two are never shown.
    declare_component("static", path=STATIC)
    declare_component("plotly", path=PLOTLY)
    # The lifeline starts the scripts loading while the page computes. It also carries requests that got
    # no answer: a restarted server knows no fragment, so only a full run can wake it.
    _component()(key="lifeline", data="lifeline", on_request_change=lambda: _receive(session, "lifeline"))


def reserve_aside(session: Session) -> None:
    _component()(key=f"aside_{session.scene.page}", data="aside")


def _receive(session: Session, key: str) -> None:
    if request := st.session_state.get(key, {}).get("request"):
        with session.lock:
            session.handle(request)


def draw(session: Session, view: View, progress: float) -> None:
    t = session.visit().t
    if session.problem:
        view = replace(view, nodes=[*view.nodes, text("problem", session.problem.message(t), "alert")])
    envelope = {
        "session": session.id,
        "fromLink": session.from_link,
        "answered": session.answered,
        "progress": progress,
        "dragging": bool(session.dragging),
        "memory": None if session.dragging else session.memory(),
    }
    payload = wire.encode(view, t, envelope, session.held).encode()
    session.held = []
    key = f"stage_{session.scene.page}"
    _component()(key=key, data=payload, on_request_change=lambda: _receive(session, key))


def _component() -> Callable[..., object]:
    return st.components.v2.component("logreg", js=_BOOT, isolate_styles=False)
