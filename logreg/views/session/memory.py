"""What the browser keeps, so that neither a reload nor a restart of the server loses anything."""

from dataclasses import asdict, replace

from logreg.figures.panel import Json
from logreg.scene import codec, presets
from logreg.views.session.history import History, Snapshot, Steps
from logreg.views.session.state import Dialog, Session


def remember(session: Session) -> Json:
    """It holds no row of an uploaded file, only the browser's id for that file."""
    scene, origin = session.work.scene, session.work.origin
    untouched = scene == replace(presets.opening(scene.language), page=scene.page)
    return {
        "work": {"token": codec.to_token(scene), "origin": origin and asdict(origin)},
        "inAddress": scene.data.source != "upload" and not untouched,
        "past": session.history.past,
        "future": session.history.future,
        "dialog": session.dialog and asdict(session.dialog),
    }


def restore(session: Session, event: Json) -> None:
    """The page comes from the address, and all else from the memory."""
    saved = event["memory"]
    session.work = to_work(saved["work"]).updated({"page": event["page"]})
    session.history = History(_steps(saved["past"]), _steps(saved["future"]))
    session.dialog = Dialog(**saved["dialog"]) if saved["dialog"] else None
    session.gesture = session.notice = None


def to_work(saved: Json) -> Snapshot:
    return Snapshot(replace(codec.from_token(saved["token"]), upload=None)).updated(
        {"origin": saved["origin"]}
    )


def _steps(saved: Json) -> dict[str, Steps]:
    return {page: tuple(map(str, steps)) for page, steps in saved.items()}
