"""The frame that every page shares.

Pages use the `pages/` folder's own routing, so a link to any of them works on a server that has just started.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import streamlit as st

from logreg.scene import codec, presets
from logreg.text import InputError, Text
from logreg.ui import stage
from logreg.ui.session import Session
from logreg.ui.view import View
from logreg.ui.visit import Visit

Page = Callable[[Visit], View]


def show(page: Page, script: str, after: Callable[[Session, dict[str, str]], None] | None = None) -> None:
    """Run the page in the file `script`. `after` adds Streamlit elements of its own below the stage."""
    scripts, name = _scripts(Path(script))
    session = _session()
    if session.scene.page != name:
        session.scene, session.dragging = replace(session.scene, page=name), None
    t = Text(session.scene.language)
    st.set_page_config(f"{t(f'{name}.title')} · logreg", "📉", "wide", initial_sidebar_state=250)
    st.html(stage.STATIC / "streamlit.css")
    stage.prepare(session)
    if name == "lab":
        _sidebar(session, t)
    _top_bar(session, scripts, t)
    if name != "lab":
        st.title(t(f"{name}.title"), anchor=False)
        st.markdown(t(f"{name}.intro"))
    _live(page, session, t, lambda: after and after(session, scripts))
    st.markdown(t(f"{name}.more"))
    _neighbours(scripts, name, t)


@st.fragment
def _live(page: Page, session: Session, t: Text, after: Callable[[], object]) -> None:
    """The part that reruns at each gesture."""
    if session.scene.language != t.language:  # a restored scene brought its own
        st.rerun()
    with session.lock:
        visit = session.visit()
        stage.draw(session, view := page(visit), visit.progress)
    if session.scene.page != "lab":
        with st.container(horizontal=True, vertical_alignment="center", key="formulas"):
            for formula in view.formulas:
                st.markdown(rf"$\displaystyle {formula}$", width="content")
        stage.reserve_aside(session)
    if view.verdict:
        with st.container(border=True, key="verdict" if view.revealed else "no_verdict"):
            st.markdown(view.verdict)
    after()


def _scripts(script: Path) -> tuple[dict[str, str], str]:
    """Page name -> script, in the order of the lesson, and the name of this one."""
    lesson = script.parent.name == "pages"
    folder = script.parent if lesson else script.parent / "pages"
    lessons = sorted(folder.glob("[0-9]*_*.py"), key=lambda path: int(path.stem.partition("_")[0]))
    scripts = {"lab": "app.py"} | {path.stem.partition("_")[2]: f"pages/{path.name}" for path in lessons}
    return scripts, script.stem.partition("_")[2] if lesson else "lab"


def _session() -> Session:
    if "session" not in st.session_state:
        session = Session(presets.opening("zh" if (st.context.locale or "").startswith("zh") else "en"))
        if (token := st.query_params.get("s")) is not None:
            try:
                session.adopt(codec.from_token(token))
                session.histories.clear()
                session.from_link = True
            except InputError as error:
                session.problem = error
        st.session_state["session"] = session
    return st.session_state["session"]


def _sidebar(session: Session, t: Text) -> None:
    with st.sidebar:
        stage.reserve_aside(session)
        uploading = st.button(t("upload.open"), key="upload", width="stretch")
    if uploading:
        from logreg.ui.upload import upload_dialog  # pandas is slow to import, and few readers need it

        upload_dialog(session)


def _top_bar(session: Session, scripts: dict[str, str], t: Text) -> None:
    def switch_language() -> None:
        session.scene = replace(session.scene, language="zh" if t.language == "en" else "en")

    with st.container(horizontal=True, vertical_alignment="center", key="top", gap="xsmall"):
        with st.container(horizontal=True, gap=None, key="pages"):
            for number, (name, script) in enumerate(scripts.items()):
                st.page_link(script, label=f"{number or ''} {t(f'{name}.name')}".strip())
        with st.container(horizontal=True, gap="xxsmall", width="content", key="tools"):
            st.button(
                t("shell.reset"), key="reset", on_click=lambda: session.adopt(presets.reset(session.scene))
            )
            sharing = st.button(t("share.open"), key="share")
            st.button(t("shell.other_language"), key="language", on_click=switch_language)
    if sharing:
        from logreg.ui.share import share_dialog

        share_dialog(session, scripts)


def _neighbours(scripts: dict[str, str], name: str, t: Text) -> None:
    names = list(scripts)
    place = names.index(name)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for key, others in (("previous", names[:place][-1:]), ("next", names[place + 1 :][:1])):
            for other in others:
                st.page_link(scripts[other], label=t(f"shell.{key}", title=t(f"{other}.title")))
