"""One reader's state, and how the browser's requests change it."""

import secrets
import threading
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from logreg.data.brush import Stroke, apply_stroke
from logreg.data.dataset import load
from logreg.data.generators import generate_classes
from logreg.data.points import PLAIN_UNITS, Points
from logreg.data.settings import Drawing
from logreg.figures.panel import Json
from logreg.limits import OneOf, Range, Several, changed, put
from logreg.scene import Scene, codec, presets
from logreg.text import InputError
from logreg.views.visit import Visit

_UNDO_DEPTH = 50
# For each part with a brush, all that its Undo can bring back.
_UNDOABLE = {"data": ("data", "model", "run", "display", "preset"), "classes": ("classes",)}
_DRAWABLE = OneOf(tuple(_UNDOABLE))
_PLACES = Several(Several(Range(-1e100, 1e100), 2, 2), 1, 500)
_RADIUS = Several(Range(1e-200, 1e100), 2, 2)


@dataclass
class History:
    past: deque[Any] = field(default_factory=lambda: deque(maxlen=_UNDO_DEPTH))
    future: deque[Any] = field(default_factory=deque)


@dataclass
class Session:
    scene: Scene
    from_link: bool = False
    problem: InputError | None = None  # shown until the next change
    id: str = field(default_factory=secrets.token_hex)
    upload_id: str | None = None  # under which the browser keeps the upload
    answered: int = 0
    dragging: str | None = None
    held: list[str] = field(default_factory=list)  # the figures that the browser has
    upload_wanted: bool = False
    histories: dict[str, History] = field(default_factory=lambda: defaultdict(History))
    cache: dict[str, dict[Hashable, Any]] = field(default_factory=dict)

    # Streamlit starts a new run without waiting for the one that it interrupts.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def visit(self) -> Visit:
        def undoable(part: str) -> tuple[bool, bool]:
            return bool(self.histories[part].past), bool(self.histories[part].future)

        return Visit(self.scene, self.dragging, undoable, self.cache, patient=False)

    def adopt(self, scene: Scene) -> None:
        """Change much at once, so that undo can bring back what this replaces."""
        for part, names in _UNDOABLE.items():
            if replaced := [name for name in names if getattr(scene, name) != getattr(self.scene, name)]:
                self._checkpoint(part, replaced)
        if scene.upload is not self.scene.upload:
            self.upload_id = secrets.token_hex() if scene.upload else None
            self.cache.clear()
        self.scene = scene

    def use_upload(self, points: Points) -> None:
        scene = presets.with_source(self.scene, "upload")
        self.adopt(replace(scene, upload=points))

    def handle(self, request: Json) -> None:
        """Apply a request, once however often it is sent."""
        if request["id"] <= self.answered:
            return
        self.answered, self.dragging, self.held = request["id"], request["dragging"], request["held"]
        if request["changes"] or any(
            action["name"] not in ("restore", "keep") for action in request["actions"]
        ):
            self.problem = None
        try:
            for action in request["actions"]:
                self._act(action)
            self.scene = changed(self.scene, request["changes"])
        except InputError as error:
            self.problem = error
        except (ValueError, LookupError, TypeError):
            self.problem = InputError("error.setting", name="request")

    def memory(self) -> Json:
        """What the browser keeps, so that a reload loses nothing. The upload goes only when asked for."""
        scene = self.scene
        untouched = scene == replace(presets.opening(scene.language), page=scene.page)
        memory = {
            "token": codec.to_token(replace(scene, upload=None), level=6),
            "inAddress": not (scene.upload or untouched),
            "longest": codec.MAX_LINK,
            "uploadId": self.upload_id,
        }
        if self.upload_wanted:
            self.upload_wanted = False
            memory["upload"] = codec.to_token(
                put(Scene(upload=scene.upload), "data.source", "upload"), level=1
            )
        return memory

    def _act(self, action: Json) -> None:
        match action["name"]:
            case "preset":
                self.adopt(presets.with_preset(self.scene, action["value"]))
            case "source":
                source = changed(self.scene, {"data.source": action["value"]}).data.source
                self.adopt(presets.with_source(self.scene, source))
            case "stroke":
                self._stroke(_DRAWABLE(action["part"]), action)
            case "clear":
                part = _DRAWABLE(action["part"])
                self.adopt(put(put(self.scene, f"{part}.source", "blank"), f"{part}.drawing", Drawing()))
            case "undo" | "redo" as direction:
                self._travel(_DRAWABLE(action["part"]), back=direction == "undo")
            case "restore":
                self._restore(action)
            case "keep":
                self.upload_wanted = True

    def _snapshot(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: getattr(self.scene, name) for name in names}

    def _checkpoint(self, part: str, names: Iterable[str]) -> None:
        self.histories[part].past.append(self._snapshot(names))
        self.histories[part].future.clear()

    def _travel(self, part: str, back: bool) -> None:
        history = self.histories[part]
        source, target = (history.past, history.future) if back else (history.future, history.past)
        if source:
            target.append(self._snapshot(source[-1]))
            self.scene = replace(self.scene, **source.pop())

    def _stroke(self, part: str, action: Json) -> None:
        tool = OneOf(("erase", "move", *range(5)))(action["tool"])
        places, radius = np.array(_PLACES(action["places"])), np.array(_RADIUS(action["radius"]))
        stroke = Stroke(tool, places, radius, bool(action["first"]), bool(action["flat"]))
        if part == "data":
            dataset = self.visit().cached(
                load, replace(self.scene.data, drawing=Drawing()), self.scene.upload
            )
            if dataset.large:
                return
            base, units = dataset.base, dataset.units
        else:
            base, units = generate_classes(self.scene.classes), PLAIN_UNITS
        drawing = apply_stroke(base, units, getattr(self.scene, part).drawing, stroke)
        if stroke.first:
            self._checkpoint(part, [part])
        self.scene = put(self.scene, f"{part}.drawing", drawing)

    def _restore(self, saved: Json) -> None:
        upload = codec.from_token(saved["upload"], codec.MAX_FILE).upload if saved.get("upload") else None
        self.scene = replace(codec.from_token(saved["token"]), upload=upload, page=self.scene.page)
        self.upload_id = saved["uploadId"] if upload else None
        if self.scene.data.source == "upload" and not upload:
            raise InputError("error.upload_gone")
