"""What a page is given: the scene, the reader's language, and that reader's cache."""

import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from logreg.experiments.work import Work
from logreg.scene import Scene
from logreg.text import Text

T = TypeVar("T")

_KEPT = 4  # results for each function: both losses, rough and fine
_SLICE_SECONDS = 0.06  # of long work between two looks at the reader's controls
_PATIENCE_SECONDS = 0.25  # the same, for work that has nothing to show until it is done


@dataclass
class _Job(Generic[T]):
    steps: Iterator[tuple[float, T]] | None
    done: float = 0.0
    latest: T | None = None


@dataclass
class Visit:
    scene: Scene
    dragging: str | None = None  # the setting under the pointer
    undoable: Callable[[str], tuple[bool, bool]] = lambda part: (False, False)
    cache: dict[str, dict[Hashable, Any]] = field(default_factory=dict)
    patient: bool = True  # finish long work at once, as exports and tests want
    figure: str | None = None  # the key of the only figure that will be shown, in an embed
    linked: bool = False  # the reader came by a link to a scene
    progress: float = 1.0
    began: float = field(default_factory=time.perf_counter)

    @property
    def t(self) -> Text:
        return Text(self.scene.language)

    def cached(self, function: Callable[..., T], *arguments: Hashable, most: int = _KEPT) -> T:
        """`most` is how many of the function's latest results are kept."""
        return self._keep(_name(function), arguments, lambda: function(*arguments), most)

    def steady(self, name: str, frozen: object, compute: Callable[[], T]) -> T:
        """`compute()`, or while `frozen` whatever it last gave: axes must not move under the pointer."""
        slot = self.cache.setdefault(f"{self.scene.page} {name}", {})
        if not (frozen and slot):
            slot[None] = compute()
        return slot[None]

    def gradually(self, function: Callable[..., Iterator[tuple[float, T]]], *arguments: Hashable) -> T:
        """The latest result of long work that yields (share done, result so far).

        Each visit does a slice of it, and the browser asks again until it is done. Changing a control
        changes the arguments, and so the old work simply stops.
        """
        job: _Job[T] = self._keep(_name(function), arguments, lambda: _Job(function(*arguments)))
        deadline = time.perf_counter() + (_SLICE_SECONDS if self.progress == 1 and not self.dragging else 0)
        while job.steps and (self.patient or job.latest is None or time.perf_counter() < deadline):
            try:
                job.done, job.latest = next(job.steps)
            except StopIteration:
                job.steps = None
        if job.steps:
            self.progress = min(self.progress, job.done, 0.99)
        assert job.latest is not None
        return job.latest

    def eventually(self, function: Callable[..., Work[T]], *arguments: Hashable) -> T | None:
        """The result of long work that has nothing to show before, or None while the browser must ask again.

        One such work runs at a time, in the order asked. Starting another drops it, with all its memory.
        """
        name = _name(function)
        if arguments in self.cache.get(name, {}):
            return self._keep(name, arguments, lambda: None)
        if self.progress < 1 and not self.patient:
            return None
        work: Work[T] = self.cache.pop("running", {}).get((name, arguments)) or function(*arguments)
        try:
            done = next(work)
            while self.patient or time.perf_counter() < self.began + _PATIENCE_SECONDS:
                done = next(work)
        except StopIteration as finished:
            result: T = finished.value
            return self._keep(name, arguments, lambda: result)
        self.cache["running"], self.progress = {(name, arguments): work}, min(float(done), 0.99)
        return None

    def _keep(self, name: str, key: Hashable, compute: Callable[[], T], most: int = _KEPT) -> T:
        results = self.cache.setdefault(name, {})
        results[key] = result = results.pop(key) if key in results else compute()
        if len(results) > most:
            del results[next(iter(results))]
        return result


def _name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"
