"""A view as JSON for the browser. What is large goes by its digest, and is not sent twice."""

import base64
import hashlib
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from logreg import limits
from logreg.figures import colors
from logreg.figures.panel import Json, Panel
from logreg.text import Text, catalogue
from logreg.views.nodes import Node

_LOCALES = {"en": "en", "zh": "zh-CN"}


@dataclass(frozen=True)
class Message:
    json: str
    markdown: dict[str, str]  # digest -> a passage that the host has yet to render


def encode(
    nodes: Sequence[Node],
    t: Text,
    envelope: Json | None = None,
    held: Collection[str] = (),
    memory: Json | None = None,
) -> Message:
    parts: dict[str, str] = {}
    passages: dict[str, str] = {}

    def by_digest(text: str, store: dict[str, str]) -> str:
        digest = hashlib.sha256(text.encode()).hexdigest()[:16]
        store[digest] = text
        return digest

    def plain(node: Node) -> Json:
        if isinstance(node, Panel):
            large = {
                name: by_digest(_dump(getattr(node, name)), parts) for name in ("figure", "ground", "tips")
            }
            return vars(node) | {"kind": "panel"} | large
        if node["kind"] == "markdown":
            return node | {"passages": [by_digest(source, passages) for source in node["passages"]]}
        if "children" in node:
            return node | {"children": [plain(child) for child in node["children"]]}
        return node

    page = {"nodes": [plain(node) for node in nodes], "memory": memory and by_digest(_dump(memory), parts)}
    listed = {"digests": list(parts), "passages": list(passages)}
    body = _dump({"progress": 1} | _constants(t) | page | listed | (envelope or {}))
    # The parts are JSON already, so they are spliced in.
    new = ",".join(f'"{digest}":{part}' for digest, part in parts.items() if digest not in held)
    unrendered = {digest: source for digest, source in passages.items() if digest not in held}
    return Message(f'{body[:-1]},"parts":{{{new}}}}}', unrendered)


@cache
def _constants(t: Text) -> Json:
    return {
        "text": {key.removeprefix("ui."): t(key) for key in catalogue() if key.startswith("ui.")},
        "locale": _LOCALES[t.language],
        "darkColors": colors.DARK,
        "paper": colors.PAPER,
        "ink": colors.INK,
        "limits": {
            "place": limits.FARTHEST_PLACE,
            "edge": limits.FARTHEST_EDGE,
            "width": limits.NARROWEST_WINDOW,
        },
    }


def _dump(value: object) -> str:
    return json.dumps(value, default=_plain_numbers, allow_nan=False, separators=(",", ":"))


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
