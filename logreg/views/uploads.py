"""The reader's files. The browser keeps them, and sends one in pieces whenever Python asks for it.

So a reload, a restart or an Undo can always rebuild an upload, and Python holds a file only while it
reads it.
"""

import base64
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from logreg.figures.panel import Json
from logreg.text import InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Origin:
    """From what an upload is rebuilt: a table and the choices made about it, a scene file, or a link.

    With none of them, it stands for the points that the session was given.
    """

    file: str = ""  # the browser's id for it
    name: str = ""
    choices: Json | None = None  # a scene file has none
    link: str = ""


@dataclass(eq=False)
class File:
    content: bytes
    _latest: dict[Callable[..., Any], tuple[Hashable, Any]] = field(default_factory=dict)

    def read(self, reader: Callable[..., T], *options: Hashable) -> T:
        """`reader(content, *options)`, kept for as long as the options stay the same."""
        if reader not in self._latest or self._latest[reader][0] != options:
            self._latest.pop(reader, None)  # first, so that two readings are never held at once
            self._latest[reader] = options, reader(self.content, *options)
        return self._latest[reader][1]


class NotHereYet(Exception):
    """The browser has been asked for a file."""


@dataclass
class Inbox:
    """One file at a time."""

    limit: int  # bytes
    local: bool = False  # whether Python runs on the reader's own device
    wanted: bool = False
    _id: str = ""
    _size: int = 1
    _received: bytearray = field(default_factory=bytearray)
    _outcome: File | InputError | None = None

    def open(self, file_id: str) -> File:
        if file_id != self._id:
            self.empty()
            self._id = file_id
        self.wanted = self._outcome is None
        if self._outcome is None:
            raise NotHereYet
        if isinstance(self._outcome, InputError):
            raise self._outcome
        return self._outcome

    def receive(self, piece: Json) -> None:
        """A piece without content says that the browser no longer has the file."""
        if self._outcome or (piece["file"], piece["offset"]) != (self._id, len(self._received)):
            return
        if piece["base64"] is None:
            self._outcome = InputError("error.upload_gone")
            return
        self._size = piece["size"]
        self._received += base64.b64decode(piece["base64"])
        try:
            self.check_size(max(self._size, len(self._received)))
        except InputError as error:
            self._outcome = error
        else:
            if len(self._received) >= self._size:
                self._outcome, self._received = File(bytes(self._received)), bytearray()

    def check_size(self, size: int) -> None:
        if size > self.limit:
            raise InputError("error.file_size", size=math.ceil(size / 2**20), limit=self.limit // 2**20)

    def empty(self) -> None:
        self.wanted, self._id, self._size, self._received, self._outcome = False, "", 1, bytearray(), None

    @property
    def progress(self) -> float:
        return len(self._received) / max(self._size, 1)

    def request(self) -> Json | None:
        return (
            {"file": self._id, "offset": len(self._received)} if self.wanted and not self._outcome else None
        )
