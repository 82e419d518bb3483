"""What each thing that a reader does means. An event is a dictionary with a "name"; see `channel.js`."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from logreg.data.brush import Stroke
from logreg.data.points import Points
from logreg.data.settings import GENERATED
from logreg.figures.panel import Json
from logreg.limits import OneOf, Range, Several, changed
from logreg.scene import Scene, codec, edits, presets
from logreg.text import InputError
from logreg.views.dialogs import upload
from logreg.views.exports import EXPORTS
from logreg.views.session import memory
from logreg.views.session.history import undone_on
from logreg.views.session.state import Dialog, Gesture, Notice, Session
from logreg.views.uploads import Origin

_PART = OneOf(edits.DRAWABLE)
_TOOL = OneOf(("erase", "move", *range(5)))
_PLACES = Several(Several(Range(-1e100, 1e100), 2, 2), 1, 500)
_RADIUS = Several(Range(1e-200, 1e100), 2, 2)


def set_settings(session: Session, event: Json) -> None:
    changes = event["changes"]
    scene = changed(session.scene, changes)
    if not any(undone_on(scene, path) for path in changes):
        session.work = session.work.updated(changes)
        return
    gesture = session.begin(tuple(changes), event.get("continues", False))
    # From where the drag began, so that a slider which passes over a point and returns loses nothing.
    before = replace(gesture.work.scene, upload=scene.upload)
    _replace(session, gesture, changed(edits.with_drawings_of(before, scene), changes))


def stroke(session: Session, event: Json) -> None:
    continues = event.get("continues", False)
    gesture = session.begin("stroke", continues)
    places, radius = np.array(_PLACES(event["places"])), np.array(_RADIUS(event["radius"]))
    drawn = Stroke(_TOOL(event["tool"]), places, radius, not continues, bool(event["flat"]))
    session.change(gesture, edits.with_stroke(session.scene, _PART(event["part"]), drawn))


def clear(session: Session, event: Json) -> None:
    session.change(session.begin(), edits.cleared(session.scene, _PART(event["part"])))


def choose_preset(session: Session, event: Json) -> None:
    name = changed(session.scene, event["changes"]).preset
    _replace(session, session.begin(), presets.with_preset(session.scene, name))


def choose_source(session: Session, event: Json) -> None:
    """The generated sources share their sliders, so it needs a word if those jump."""
    before, source = session.scene.data, changed(session.scene, event["changes"]).data.source
    _replace(session, session.begin(), presets.with_source(session.scene, source))
    jumped = replace(before, source=source) != session.scene.data
    if jumped and before.source in GENERATED and source in GENERATED:
        session.notice = session.notice or Notice("notice.fresh_data", undoable=True)


def reset(session: Session, event: Json) -> None:
    """The Lab returns to its named scene or, if it is there already, to the one that it opens with."""
    scene = presets.reset(session.scene)
    if scene.page == "lab" and scene == session.scene:
        scene = presets.with_preset(scene, presets.OPENING)
    _replace_page(session, scene, "notice.reset")


def go(session: Session, event: Json) -> None:
    """Follow a link to another page, which may set that page up to show something."""
    session.work = session.work.updated({"page": event["page"]})
    session.dialog = session.notice = None
    if event.get("changes") is not None:
        _replace_page(session, presets.staged(session.scene, event["page"], event["changes"]), "notice.shown")


def revisit(session: Session, event: Json) -> None:
    """Back or Forward in the browser. That page returns to how it was left, and the others stay."""
    page = event["page"]
    session.work = session.work.updated({"page": page})
    session.dialog = session.notice = None
    if event.get("work") and (settings := memory.to_work(event["work"]).differences(session.work).get(page)):
        before, session.work, session.gesture = session.work, session.work.updated(settings), None
        session.history = session.history.recorded(before, session.work)
        session.notice = Notice("notice.revisited", undoable=True)


def undo(session: Session, event: Json) -> None:
    session.history, session.work = session.history.undone(session.work, session.work.scene.page)
    session.gesture = session.notice = None


def redo(session: Session, event: Json) -> None:
    session.history, session.work = session.history.redone(session.work, session.work.scene.page)
    session.gesture = session.notice = None


def dismiss(session: Session, event: Json) -> None:
    session.notice = None


def open_share(session: Session, event: Json) -> None:
    """Only the browser knows the app's public address."""
    session.dialog, session.notice = Dialog("share", {"address": str(event["address"])}), None


def open_embed(session: Session, event: Json) -> None:
    values = {"address": str(event["address"]), "figure": str(event["figure"])}
    session.dialog = Dialog("embed", values | {"heights": [int(height) for height in event["heights"]]})
    session.notice = None


def open_upload(session: Session, event: Json) -> None:
    origin = session.work.origin
    values = {}
    if origin and origin.choices is not None:
        values = {"file": origin.file, "name": origin.name} | origin.choices
    session.dialog, session.notice = Dialog("upload", values), None


def fill_dialog(session: Session, event: Json) -> None:
    if dialog := session.dialog:
        values = upload.changed(dialog.values, event["changes"])
        session.dialog, session.notice = replace(dialog, values=values), None


def close_dialog(session: Session, event: Json) -> None:
    session.dialog = session.notice = session.saving = None


def pick_table(session: Session, event: Json) -> None:
    session.dialog, session.notice = Dialog("upload"), None
    session.inbox.check_size(event["size"])
    session.dialog = Dialog("upload", {"file": event["file"], "name": event["fileName"]})
    if not event["kept"]:
        session.notice = Notice("error.not_kept")


def use_table(session: Session, event: Json) -> None:
    if not session.dialog:
        return
    choices = dict(session.dialog.values)
    origin = Origin(choices.pop("file"), choices.pop("name"), choices)
    points = upload.points_from(session.inbox.open(origin.file), choices)
    session.dialog = None
    use_points(session, origin, points)


def use_points(session: Session, origin: Origin, points: Points) -> None:
    scene = session.scene
    if origin != session.work.origin or scene.data.source != "upload":
        scene = presets.with_source(replace(scene, upload=points), "upload")
    if len(points.features) == 2 and scene.model.mode == "single":  # or the second would not be shown
        scene = changed(scene, {"model.mode": "learned"})
    if scene != session.scene:
        _replace(session, session.begin(), scene, origin)


def open_scene_file(session: Session, event: Json) -> None:
    session.inbox.check_size(event["size"])
    content = session.inbox.open(event["file"]).content
    if not codec.is_scene_file(content):
        raise InputError("error.not_scene")
    scene = codec.from_file(content)
    session.change(session.begin(), scene, Origin(event["file"], event["fileName"]) if scene.upload else None)
    session.dialog, session.notice = None, Notice("notice.opened", undoable=True)


def save(session: Session, event: Json) -> None:
    session.saving = OneOf(tuple(EXPORTS))(event["export"])


def _replace(session: Session, gesture: Gesture, scene: Scene, origin: Origin | None = None) -> None:
    """Say so if the new scene has no place for some of the reader's edits."""
    session.change(gesture, scene, origin)
    if (lost := edits.count_edits(gesture.work.scene) - edits.count_edits(scene)) > 0:
        session.notice = Notice("notice.set_aside", {"count": lost}, undoable=True)


def _replace_page(session: Session, scene: Scene, notice: str) -> None:
    """Say so unless the page was as it opens."""
    before = session.work
    session.change(session.begin(), scene)
    was_changed = all(
        before.differences(replace(before, scene=each)) for each in presets.beginnings(before.scene)
    )
    if was_changed and before.differences(session.work):
        session.notice = Notice(notice, undoable=True)


EVENTS: dict[str, Callable[[Session, Json], None]] = {
    "set": set_settings,
    "stroke": stroke,
    "clear": clear,
    "preset": choose_preset,
    "source": choose_source,
    "reset": reset,
    "go": go,
    "revisit": revisit,
    "undo": undo,
    "redo": redo,
    "dismiss": dismiss,
    "share": open_share,
    "embed": open_embed,
    "upload": open_upload,
    "fill": fill_dialog,
    "close": close_dialog,
    "pick_table": pick_table,
    "use_table": use_table,
    "open_scene_file": open_scene_file,
    "save": save,
    "restore": memory.restore,
}
