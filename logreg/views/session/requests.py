"""How a session starts, and how it takes the browser's requests."""

from dataclasses import replace

from logreg.data.points import Points
from logreg.figures.panel import Json
from logreg.scene import codec, presets
from logreg.text import InputError
from logreg.views.dialogs import upload
from logreg.views.session.events import EVENTS, use_points
from logreg.views.session.history import History, Snapshot
from logreg.views.session.state import Notice, Session
from logreg.views.uploads import Inbox, NotHereYet, Origin


def start(
    page: str,
    language: str,
    token: str | None = None,
    file_limit: int = codec.MAX_FILE,
    figure: str | None = None,
) -> Session:
    """`token` is the scene in the reader's link, and `figure` names the one that it embeds, if any."""
    work = Snapshot(replace(presets.opening(language), page=page))
    session = Session(work, figure=figure, inbox=Inbox(file_limit))
    if token is not None:
        try:
            scene = codec.from_token(token)
        except InputError as error:
            session.notice = Notice(error.key, error.values)
        else:
            origin = Origin(link=token) if scene.upload else None
            session.work = Snapshot(replace(scene, page=page, upload=None), origin)
            session.hold(origin, scene.upload)
            session.linked = True
    return session


def start_with(points: Points, language: str) -> Session:
    """The Lab on points that a program gives, as if the reader had just uploaded them."""
    session = start("lab", language)
    session.given = points
    use_points(session, Origin(), points)
    session.work = session.work.updated({"guide.step": "closed"})  # the tour is for a reader without data
    session.history, session.gesture = History(), None
    return session


def handle(session: Session, request: Json) -> None:
    """Apply a request's events in order, and only once however often it is sent."""
    if request["id"] <= session.answered:
        return
    session.answered, session.dragging, session.held = request["id"], request["dragging"], request["held"]
    if piece := request.get("piece"):
        session.inbox.receive(piece)
    session.waiting += request["events"]
    try:
        _rebuild_upload(session)
        while session.waiting:
            _apply(session, session.waiting[0])
            del session.waiting[0]
            _rebuild_upload(session)
    except NotHereYet:
        return  # the rest waits, since a stroke, say, needs the points that it was made on
    if not (session.dialog and "file" in session.dialog.values):
        session.inbox.empty()


def recover_memory(session: Session) -> None:
    """After a MemoryError: give up the file under way, or else the uploaded rows. The work stays."""
    with_file = session.saving or session.waiting or (session.dialog and "file" in session.dialog.values)
    session.hold(session.work.origin, session.scene.upload if with_file else None)
    session.inbox.empty()
    session.waiting, session.saving, session.dialog = [], None, None
    session.notice = Notice("site.no_memory")


def _apply(session: Session, event: Json) -> None:
    """An event that fails says why, and leaves the others alone."""
    try:
        EVENTS[event["name"]](session, event)
    except InputError as error:
        session.notice = Notice(error.key, error.values)
    except (ValueError, LookupError, TypeError):
        session.notice = Notice("error.setting", {"name": str(event.get("name"))[:40]})


def _rebuild_upload(session: Session) -> None:
    if session.has_upload:
        return
    origin = session.work.origin
    try:
        session.hold(origin, _points(session, origin) if origin else None)
    except InputError as error:
        session.hold(origin, None)
        if session.work.scene.data.source == "upload":
            session.notice = Notice(error.key, error.values)


def _points(session: Session, origin: Origin) -> Points | None:
    if origin.link:
        return codec.from_token(origin.link).upload
    if not origin.file:
        return session.given
    file = session.inbox.open(origin.file)
    if origin.choices is None:
        return codec.from_file(file.content).upload
    return upload.points_from(file, origin.choices)
