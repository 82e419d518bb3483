"""The widget. A notebook can show it in several places, and each of these *cells* numbers its own requests.

From `assets/widget.js`: {"wants": "document"}, or {"cell", "request"}, where no request asks for the view.
To it: {"document": True} with the HTML as a buffer, or {"cell", "passages", "changed"} with the view as one.
"""

from functools import cache
from pathlib import Path

from anywidget import AnyWidget
from traitlets import Int, Unicode

from logreg.figures.panel import Json
from logreg.hosts.notebook.markdown import to_html
from logreg.numerics.checks import Array
from logreg.scene.arrays import arrays_of
from logreg.views import bundle
from logreg.views.reply import reply
from logreg.views.session import requests
from logreg.views.session.state import Session

_ASSETS = Path(__file__).parent / "assets"


class Lab(AnyWidget):
    """The live Lab. The kernel holds its work, so reloading the notebook loses nothing."""

    _esm = (_ASSETS / "widget.js").read_text("utf-8")
    _waiting = Unicode().tag(sync=True)
    height = Int(min=200).tag(sync=True)

    def __init__(self, session: Session, height: int) -> None:
        super().__init__(height=height, _waiting=session.visit().t("notebook.waiting"))
        self._session = session
        self._answered: dict[str, int] = {}  # by cell
        self.on_msg(self._receive)

    @property
    def X(self) -> Array:
        """The features of the points on screen, (n, 1) or (n, 2), in their own units."""
        return arrays_of(self._session.scene)[0]

    @property
    def y(self) -> Array:
        """The class of each point on screen, 0 or 1."""
        return arrays_of(self._session.scene)[1]

    def __repr__(self) -> str:
        return f"<logreg Lab with {len(self.y):,} points; run this cell in Jupyter to use it>"

    def _receive(self, widget: object, message: Json, buffers: object) -> None:
        if message.get("wants") == "document":
            self.send({"document": True}, [_document()])
            return
        session, cell, request = self._session, message["cell"], message.get("request")
        session.answered = self._answered.get(cell, 0)
        work, was_dragging = session.work, bool(session.dragging)
        if request:
            requests.handle(session, request)
        self._answered[cell] = session.answered
        answer = reply(session)
        passages = {digest: to_html(source) for digest, source in answer.markdown.items()}
        # The other cells then ask for the view. During a drag they wait for its end.
        changed = bool(request) and not session.dragging and (was_dragging or session.work != work)
        self.send({"cell": cell, "passages": passages, "changed": changed}, [answer.json.encode()])


@cache
def _document() -> bytes:
    """It goes as a message, and not as state, which a notebook might save with every Lab."""
    return f"""<!doctype html>
{bundle.head([_ASSETS / "cell.js"])}
<style>{(_ASSETS / "cell.css").read_text("utf-8")}</style>
<script type="module">import {{ start }} from "cell.js"; window.start = start;</script>
<body>""".encode()
