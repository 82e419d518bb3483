"""A view as JSON for the browser. Figures go by digest, so one that is on screen is not sent again."""

import base64
import hashlib
import json
from collections.abc import Collection
from typing import Any

import numpy as np

from logreg.figures import colors
from logreg.figures.panel import Json, Panel
from logreg.text import Text, catalogue
from logreg.views.nodes import View

_LOCALES = {"en": "en", "zh": "zh-CN"}


def encode(view: View, t: Text, envelope: Json, held: Collection[str] = ()) -> str:
    figures: dict[str, str] = {}

    def plain(value: Any) -> Any:
        if not isinstance(value, Panel):
            return _plain_numbers(value)
        figure = json.dumps(value.figure, default=_plain_numbers, allow_nan=False)
        digest = hashlib.sha256(figure.encode()).hexdigest()[:16]
        figures[digest] = figure
        return vars(value) | {"kind": "panel", "figure": digest}

    words = {key[3:]: entry[t.language] for key, entry in catalogue().items() if key.startswith("ui.")}
    theme = {"darkColors": colors.DARK, "paper": colors.PAPER, "ink": colors.INK}
    page = {"nodes": view.nodes, "aside": view.settings, "text": words, "locale": _LOCALES[t.language]}
    body = json.dumps({"progress": 1} | page | theme | envelope, default=plain, allow_nan=False)
    new = ",".join(f'"{digest}":{figure}' for digest, figure in figures.items() if digest not in held)
    return f'{body[:-1]},"digests":{json.dumps(list(figures))},"figures":{{{new}}}}}'


def _plain_numbers(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    array = np.asarray(value, float)
    # Half the bytes will do, unless the numbers differ only in late digits, as timestamps do.
    low, high = np.fmin.reduce(array, None, initial=np.inf), np.fmax.reduce(array, None, initial=-np.inf)
    size = max(abs(low), abs(high))
    kind = "float32" if 1e-30 < size < 1e30 and size < 100 * (high - low) else "float64"
    content = array.astype(np.dtype(kind).newbyteorder("<")).tobytes()
    return {"base64": base64.b64encode(content).decode(), "type": kind, "shape": array.shape}
