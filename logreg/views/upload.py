"""The dialog in which readers bring their own data. The Lab keeps its data until they confirm."""

import io
from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from logreg import tables
from logreg.data.points import MAX_NAME, Points
from logreg.text import InputError, Text
from logreg.views.native import file_input, show_error
from logreg.views.session import Session


@dataclass(frozen=True, eq=False)
class _Table:
    source: str  # the upload's id, or the pasted text
    frame: pd.DataFrame
    features: list[str]
    labels: list[str]
    guess: tables.Choice


def upload_dialog(session: Session) -> None:
    t = Text(session.scene.language)
    st.dialog(t("upload.open"), width="medium", on_dismiss=_forget)(_contents)(session, t)


def _contents(session: Session, t: Text) -> None:
    file = file_input(t("upload.file"), "table_file", t)
    pasted = ""
    if not file:
        with st.form("paste", border=False, enter_to_submit=False):
            pasted = st.text_area(t("upload.paste"), height=90)
            st.form_submit_button(t("upload.read"))
    if not (file or pasted.strip()):
        return
    try:
        with st.spinner(t("upload.reading")):
            table = (
                _read(file.file_id, file)
                if file
                else _read(pasted, io.BytesIO(pasted.encode(errors="replace")))
            )
        _preview(table.frame, t)
        choice = _choose(table, t)
        selection = tables.select(table.frame, choice)
    except InputError as error:
        show_error(error, t)
        return
    st.text(t("upload.kept", rows=len(selection.y), dropped=selection.dropped))
    if st.button(t("upload.use"), type="primary"):
        classes = (" / ".join(selection.negatives)[:MAX_NAME], choice.positive[:MAX_NAME])
        features = tuple(name[:MAX_NAME] for name in choice.features)
        session.use_upload(
            Points(selection.X, selection.y.astype(np.int8), features, classes, selection.dropped)
        )
        _forget()
        st.rerun()


def _read(source: str, file: io.BytesIO) -> _Table:
    table: _Table | None = st.session_state.get("table")
    if table is None or table.source != source:
        frame = tables.read_table(file)
        table = _Table(
            source, frame, tables.feature_columns(frame), tables.label_columns(frame), tables.guess(frame)
        )
        st.session_state["table"] = table
    return table


def _forget() -> None:
    st.session_state.pop("table", None)


def _preview(frame: pd.DataFrame, t: Text) -> None:
    head = frame.iloc[:4, :40].set_axis(range(1, min(len(frame), 4) + 1))
    with st.container(key="preview"):
        st.html(head.to_html(escape=True, na_rep="–", border=0))
    st.caption(t("upload.size", rows=len(frame), columns=frame.shape[1]))


def _choose(table: _Table, t: Text) -> tables.Choice:
    guess, features = table.guess, table.features
    seconds = ["", *features]
    left, right = st.columns(2)
    first = left.selectbox(t("upload.first"), features, features.index(guess.features[0]))
    second = right.selectbox(
        t("upload.second"),
        seconds,
        seconds.index((*guess.features, "")[1]),
        lambda name: name or t("upload.none"),
    )
    label = left.selectbox(t("upload.label"), table.labels, table.labels.index(guess.label))
    classes = tables.class_names(table.frame, label)
    positive = right.selectbox(t("upload.positive"), classes, classes.index(tables.guess_positive(classes)))
    return tables.Choice((first, second) if second else (first,), label, positive)
