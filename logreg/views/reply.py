"""The answer to a request. With `session.requests`, this is all that a host calls."""

import base64

from logreg.figures.panel import Json
from logreg.scene import codec
from logreg.views import embeds, wire
from logreg.views import nodes as ui
from logreg.views.exports import EXPORTS
from logreg.views.frame import framed
from logreg.views.pages import pages
from logreg.views.session import memory
from logreg.views.session.state import Session
from logreg.views.visit import Visit


def reply(session: Session, patient: bool = False) -> wire.Message:
    """If `patient`, long work is finished first."""
    if session.work.scene.page not in pages():  # a scene file can name any page
        session.work = session.work.updated({"page": "lab"})
    visit, page = session.visit(), session.work.scene.page
    visit.patient = patient
    if not session.has_upload:
        view = ui.View([ui.text("loading", visit.t("shell.loading_upload"), "headline")])
    elif session.figure is None:
        view = pages()[page](visit)
    else:
        view = embeds.view(visit, session.figure)
    nodes, download = framed(session, visit, view), _download(session, visit)
    settled = session.has_upload and not (session.dragging or session.waiting)
    envelope = {
        "session": session.id,
        "answered": session.answered,
        "page": page,
        "title": f"{visit.t(f'{page}.title')} · logreg",
        "dragging": bool(session.dragging),
        "progress": min(session.inbox.progress, 0.99) if session.inbox.wanted else visit.progress,
        "wanted": session.inbox.request(),
        "download": download,
        "longestAddress": codec.MAX_LINK,
    }
    # What the browser held is known only for the first reply to a request.
    held, session.held = session.held, []
    remembered = memory.remember(session) if settled else None
    message = wire.encode(nodes, visit.t, envelope, held, remembered, session.sent)
    session.sent = message.parts
    return message


def _download(session: Session, visit: Visit) -> Json | None:
    """The file that the reader asked for, once the page's long work is done."""
    if not session.saving or session.waiting or visit.progress < 1:
        return None
    export, session.saving = EXPORTS[session.saving], None
    return {"name": export.name, "content": base64.b64encode(export.write(visit)).decode()}
