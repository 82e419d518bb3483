"""What the web worker calls. Requests and replies cross as JSON."""

import json

from logreg.views.reply import reply
from logreg.views.session import requests
from logreg.views.session.state import Session
from logreg.views.wire import Message


def start(page: str, language: str, token: str | None = None, figure: str | None = None) -> Session:
    session = requests.start(page, language, token, figure=figure)
    session.inbox.local = True
    return session


def answer(session: Session, request: str | None = None) -> str:
    """Without a request, it gives the session's first view."""
    try:
        if request:
            requests.handle(session, json.loads(request))
        return packed(reply(session))
    except MemoryError:
        pass  # Leaving this block frees what the traceback holds.
    requests.recover_memory(session)
    return packed(reply(session))


def packed(message: Message) -> str:
    """The passages on the first line, and the view on the second."""
    return f"{json.dumps(message.markdown)}\n{message.json}"
