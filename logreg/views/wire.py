"""A view as JSON for the browser. What is large or seldom changes goes by its digest, and only once."""

import base64
import hashlib
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from logreg import limits
from logreg.figures import colors
from logreg.figures.panel import Json, Panel
from logreg.text import Text, catalogue
from logreg.views.nodes import Node

_LOCALES = {"en": "en", "zh": "zh-CN"}
_SELDOM_CHANGED = ("navigation", "drawer", "slider", "choice")  # these nodes go by their digest, as panels do


@dataclass(frozen=True, eq=False)
class Part:
    value: object
    json: str
    digest: str


@dataclass(frozen=True)
class Message:
    json: str
    markdown: dict[str, str]  # digest -> a passage that the host has yet to render
    parts: Sequence[Part]


def encode(
    nodes: Sequence[Node],
    t: Text,
    envelope: Json | None = None,
    held: Collection[str] = (),
    memory: Json | None = None,
    earlier: Sequence[Part] = (),
) -> Message:
    """`earlier` holds the last message's parts, so that the very same object is not dumped again."""
    packer = _Packer({id(part.value): part for part in earlier})
    page = {
        "nodes": [packer.node(node) for node in nodes],
        "memory": memory and packer.part(memory),
        "constants": packer.part(_constants(t)),
    }
    parts, passages = packer.parts, packer.passages
    listed = {"digests": list(parts), "passages": list(passages)}
    body = _dump({"progress": 1} | page | listed | (envelope or {}))
    # The parts are JSON already, so they are spliced in.
    new = ",".join(f'"{digest}":{part.json}' for digest, part in parts.items() if digest not in held)
    unrendered = {digest: source for digest, source in passages.items() if digest not in held}
    return Message(f'{body[:-1]},"parts":{{{new}}}}}', unrendered, list(parts.values()))


@dataclass(frozen=True)
class _Packer:
    """Each method gives what stands for its argument in the message, and collects the rest by digest."""

    known: dict[int, Part]  # by the identity of their values
    parts: dict[str, Part] = field(default_factory=dict)
    passages: dict[str, str] = field(default_factory=dict)

    def node(self, node: Node) -> Json:
        if isinstance(node, Panel):
            large = {name: self.part(getattr(node, name)) for name in ("figure", "ground", "tips")}
            return {"part": self.part(vars(node) | {"kind": "panel"} | large)}
        if node["kind"] == "markdown":
            return node | {"passages": [self.passage(source) for source in node["passages"]]}
        if "children" in node:
            node = node | {"children": [self.node(child) for child in node["children"]]}
        return {"part": self.part(node)} if node["kind"] in _SELDOM_CHANGED else node

    def part(self, value: object) -> str:
        part = self.known.get(id(value))
        if part is None:
            text = _dump(value)
            part = Part(value, text, _digest(text))
        self.parts[part.digest] = part
        return part.digest

    def passage(self, source: str) -> str:
        digest = _digest(source)
        self.passages[digest] = source
        return digest


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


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


_dump = json.JSONEncoder(default=_plain_numbers, allow_nan=False, separators=(",", ":")).encode
