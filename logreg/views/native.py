"""Helpers for Streamlit's own widgets."""

import json

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from logreg.text import InputError, Text


def show_error(error: InputError, t: Text) -> None:
    """As plain text: the message may quote the reader's file, and `st.error` would read that as Markdown."""
    with st.container(border=True, key="error"):
        st.text(error.message(t))


def file_input(label: str, key: str, t: Text) -> UploadedFile | None:
    """Streamlit's uploader has English words of its own, which streamlit.css swaps for these."""
    st.html(f"<style>:root {{ --browse: {json.dumps(t('upload.browse'), ensure_ascii=False)} }}</style>")
    return st.file_uploader(label, key=key)
