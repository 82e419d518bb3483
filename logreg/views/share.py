"""The Share dialog: a link, files to save, and a file to open."""

from dataclasses import replace
from functools import partial

import streamlit as st

from logreg.scene import Scene, codec
from logreg.text import InputError, Text
from logreg.views import exports
from logreg.views.native import file_input, show_error
from logreg.views.session import Session
from logreg.views.visit import Visit


def share_dialog(session: Session, scripts: dict[str, str]) -> None:
    t = Text(session.scene.language)
    st.dialog(t("share.open"), width="medium")(_contents)(session, scripts, t)


def _contents(session: Session, scripts: dict[str, str], t: Text) -> None:
    scene = session.scene
    _link(scene, t)
    files = {"scene": ("logreg-scene.json", partial(codec.to_file, scene))}
    if scene.page == "lab":
        files["data"] = exports.DATA_FILE, partial(exports.data_csv, Visit(scene))
        files["paths"] = "logreg-paths.csv", partial(exports.paths_csv, Visit(scene))
        files["html"] = "logreg-lab.html", partial(exports.offline_page, scene)
    with st.container(horizontal=True, gap="xsmall"):
        for key, (name, content) in files.items():
            st.download_button(t(f"share.{key}"), content, name, on_click="ignore")
    st.caption(t("share.images"))
    if scene.page == "lab":
        with st.expander(t("share.snippet")):
            st.code(exports.snippet(scene))
    if file := file_input(t("share.load"), "scene_file", t):
        try:
            opened = codec.from_file(file.getvalue())
        except InputError as error:
            show_error(error, t)
        else:
            session.adopt(replace(opened, upload=opened.upload or scene.upload))
            st.switch_page(scripts.get(opened.page, scripts["lab"]))


def _link(scene: Scene, t: Text) -> None:
    link = codec.to_link(scene, (st.context.url or "").rstrip("/") + "/" * (scene.page == "lab"))
    if link is None:
        st.info(t("share.too_large"))
    elif scene.data.source != "upload" or st.checkbox(t("share.include")):
        st.markdown(t("share.link"))
        with st.container(key="link"):
            st.code(link, language=None)
