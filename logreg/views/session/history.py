"""Undo and Redo. Each page has its own, so that Undo never changes something out of sight."""

import json
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate

from logreg.figures.panel import Json
from logreg.limits import changed, get, rules
from logreg.scene import Scene, codec
from logreg.views.uploads import Origin

# A step is deflated JSON of the settings to put back, which lets the browser keep it as it is.
Steps = tuple[str, ...]

_MOST_STEPS = 200
_MOST_CHARACTERS = 500_000  # about 45 steps on the largest drawing


def undone_on(scene: Scene, path: str) -> str | None:
    """The page whose Undo takes back a change of this setting. Playing is not work, so it has none."""
    return None if ".playback." in path else scene.page_of(path)


@dataclass(frozen=True)
class Snapshot:
    """All that Undo can bring back. The scene is without its upload, for which `origin` stands."""

    scene: Scene
    origin: Origin | None = None

    def differences(self, other: "Snapshot") -> dict[str, Json]:
        """Page -> the settings that would turn `other` into this."""
        found: dict[str, Json] = {}
        for path in rules(Scene):
            page, value = undone_on(self.scene, path), get(self.scene, path)
            if page and value != get(other.scene, path):
                found.setdefault(page, {})[path] = value
        if self.origin != other.origin:
            found.setdefault("lab", {})["origin"] = self.origin and asdict(self.origin)
        return found

    def updated(self, settings: Json) -> "Snapshot":
        scene = changed(self.scene, {path: value for path, value in settings.items() if path != "origin"})
        if "origin" not in settings:
            return replace(self, scene=scene)
        return Snapshot(scene, Origin(**settings["origin"]) if settings["origin"] else None)


@dataclass(frozen=True)
class History:
    past: dict[str, Steps] = field(default_factory=dict)
    future: dict[str, Steps] = field(default_factory=dict)

    def recorded(self, before: Snapshot, after: Snapshot) -> "History":
        """With one more step on each page that has changed."""
        past, future = dict(self.past), dict(self.future)
        for page, settings in before.differences(after).items():
            past[page], future[page] = _pushed(past.get(page, ()), settings), ()
        return History(past, future)

    def undone(self, work: Snapshot, page: str) -> tuple["History", Snapshot]:
        if not (steps := self.past.get(page)):
            return self, work
        earlier = work.updated(json.loads(codec.inflate(steps[-1])))
        future = _pushed(self.future.get(page, ()), work.differences(earlier).get(page, {}))
        return History(self.past | {page: steps[:-1]}, self.future | {page: future}), earlier

    def redone(self, work: Snapshot, page: str) -> tuple["History", Snapshot]:
        mirrored, later = History(self.future, self.past).undone(work, page)
        return History(mirrored.future, mirrored.past), later


def _pushed(steps: Steps, settings: Json) -> Steps:
    newest_first = [codec.deflate(json.dumps(settings, separators=(",", ":")).encode()), *reversed(steps)]
    fitting = sum(size <= _MOST_CHARACTERS for size in accumulate(map(len, newest_first)))
    return tuple(reversed(newest_first[: min(fitting, _MOST_STEPS)]))
