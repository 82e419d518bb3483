"""Nodes that only dialogs have. Their values go into the dialog, and not into the scene."""

from collections.abc import Mapping
from typing import Any

from logreg.figures.panel import Json
from logreg.text import Text


def select(key: str, label: str, options: Mapping[Any, str], value: Any) -> Json:
    listed = [{"value": option, "text": name} for option, name in options.items()]
    return _field("choice", key, label, value) | {"options": listed, "buttons": False}


def checkbox(key: str, label: str, value: bool) -> Json:
    return _field("toggle", key, label, value)


def file_input(t: Text, event: str, label: str, limit: int, name: str = "") -> Json:
    """The browser keeps the file, unless it has more than `limit` bytes, and sends `event` with its id."""
    words = {"label": label, "button": t("upload.browse"), "name": name}
    return {"kind": "file", "key": event, "limit": limit} | words


def paste_box(event: str, label: str, button: str, name: str, limit: int) -> Json:
    """As `file_input`, for text that is typed or pasted. `name` stands for a file's."""
    return {"kind": "paste", "key": event, "label": label, "button": button, "name": name, "limit": limit}


def copyable(key: str, label: str, text: str) -> Json:
    return {"kind": "copyable", "key": key, "label": label, "text": text}


def _field(kind: str, key: str, label: str, value: Any) -> Json:
    return {"kind": kind, "key": key, "label": label, "help": "", "value": value, "action": "fill"}
