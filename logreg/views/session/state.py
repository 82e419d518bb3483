"""One reader's work, and the few ways in which it can change."""

import secrets
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from logreg.data.points import Points
from logreg.figures.panel import Json
from logreg.scene import Scene, codec
from logreg.views.session.history import History, Snapshot
from logreg.views.uploads import Inbox, Origin
from logreg.views.visit import Visit
from logreg.views.wire import Part


@dataclass(frozen=True)
class Notice:
    """Said until the next change."""

    key: str
    values: dict[str, object] = field(default_factory=dict)
    undoable: bool = False  # otherwise it tells of an error


@dataclass(frozen=True)
class Dialog:
    name: str
    values: Json = field(default_factory=dict)  # what the reader has set in it


@dataclass(frozen=True)
class Gesture:
    """The latest action, and how things stood before it. A drag goes on changing one step of the history."""

    kind: Hashable
    work: Snapshot
    history: History


@dataclass
class Session:
    work: Snapshot
    history: History = field(default_factory=History)
    gesture: Gesture | None = None
    notice: Notice | None = None
    dialog: Dialog | None = None
    saving: str | None = None  # the export that the reader has asked for
    figure: str | None = None  # the name of the one figure that an embed shows

    inbox: Inbox = field(default_factory=lambda: Inbox(codec.MAX_FILE))
    upload: tuple[Origin | None, Points | None] = None, None  # the points, and from what they were built
    given: Points | None = None  # by the program that started the session
    cache: dict[str, dict[Hashable, Any]] = field(default_factory=dict)

    id: str = field(default_factory=secrets.token_hex)
    linked: bool = False  # it began with the scene of a link
    answered: int = 0  # the number of the latest request
    dragging: str | None = None  # the setting under the pointer
    held: list[str] = field(default_factory=list)  # digests of what the browser has already
    sent: Sequence[Part] = ()  # in the latest reply
    waiting: list[Json] = field(default_factory=list)  # events that wait for a file

    @property
    def has_upload(self) -> bool:
        """Whether the points at hand are those of the work."""
        return self.upload[0] == self.work.origin

    @property
    def scene(self) -> Scene:
        return replace(self.work.scene, upload=self.upload[1] if self.has_upload else None)

    def visit(self) -> Visit:
        page = self.work.scene.page
        possible = bool(self.history.past.get(page)), bool(self.history.future.get(page))
        return Visit(
            self.scene, self.dragging, lambda part: possible, self.cache, patient=False, linked=self.linked
        )

    def begin(self, kind: Hashable = None, continues: bool = False) -> Gesture:
        if not (continues and self.gesture and self.gesture.kind == kind):
            self.gesture = Gesture(kind, self.work, self.history)
        return self.gesture

    def change(self, gesture: Gesture, scene: Scene, origin: Origin | None = None) -> None:
        """Every change that Undo can take back passes here. With `origin`, the scene brings a new upload."""
        if origin:
            self.hold(origin, scene.upload)
        self.work = Snapshot(replace(scene, upload=None), origin or self.work.origin)
        self.history, self.notice = gesture.history.recorded(gesture.work, self.work), None

    def hold(self, origin: Origin | None, points: Points | None) -> None:
        self.upload = origin, points
        self.cache.clear()  # or the results for earlier uploads would keep all their rows alive
