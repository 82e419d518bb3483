"""The main host. Streamlit routes by the `pages/` folder, carries the requests and renders the Markdown."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component

from logreg.installed import WEB, package_file
from logreg.scene import codec
from logreg.text import Text
from logreg.views.pages import name_of
from logreg.views.reply import reply
from logreg.views.session import requests
from logreg.views.session.state import Session

_ASSETS = Path(__file__).parent / "assets"
_BOOT = (_ASSETS / "boot.js").read_text("utf-8").replace("PLOTLY_VERSION", version("plotly"))
_PLOTLY = package_file("plotly", "package_data")


@dataclass
class _Visitor:
    session: Session
    # Streamlit starts a new run without waiting for the one that it interrupts.
    lock: threading.Lock = field(default_factory=threading.Lock)


def show(script: str) -> None:
    """Run the app. `script` decides the first page; after that, the session knows where the reader is."""
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = _Visitor(_start(name_of(Path(script))))
    visitor: _Visitor = st.session_state["visitor"]
    scene = visitor.session.work.scene
    st.set_page_config(f"{Text(scene.language)(f'{name_of(Path(script))}.title')} · logreg", "📉", "wide")
    st.html(_ASSETS / "streamlit.css")
    # Declaring a component serves its folder from the app's own server, under any base path and with a
    # plain `streamlit run`. These three are never shown.
    for name, folder in (("web", WEB), ("assets", _ASSETS), ("plotly", _PLOTLY)):
        declare_component(name, path=folder)
    # The lifeline starts the scripts loading while the page computes. It also carries requests that got
    # no answer: a restarted server knows no fragment, so only a full run can wake it.
    _mount(visitor, "lifeline", "lifeline")
    _live(visitor)


def _start(page: str) -> Session:
    query = st.query_params
    language = "zh" if query.get("lang", st.context.locale or "").startswith("zh") else "en"
    file_limit = min(st.get_option("server.maxUploadSize") * 2**20, codec.MAX_FILE)
    return requests.start(page, language, query.get("s"), file_limit, query.get("figure"))


@st.fragment
def _live(visitor: _Visitor) -> None:
    """The part that reruns at each gesture."""
    with visitor.lock:
        message = reply(visitor.session)
    _mount(visitor, "stage", message.json.encode())
    if message.markdown:  # each element, even an empty one, makes Streamlit render its whole page again
        # Out of sight. `markdown.js` copies each passage to its place in the view.
        passages = (f"\n\n---\n\n{digest}\n\n{source}" for digest, source in message.markdown.items())
        st.container(key="passages").markdown("".join(passages))


def _mount(visitor: _Visitor, key: str, data: str | bytes) -> None:
    def receive() -> None:
        if request := st.session_state.get(key, {}).get("request"):
            with visitor.lock:
                requests.handle(visitor.session, request)

    component: Callable[..., object] = st.components.v2.component("logreg", js=_BOOT, isolate_styles=False)
    component(key=key, data=data, on_request_change=receive)
