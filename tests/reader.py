"""A stand-in for the browser: it sends events, hands over files, and keeps the memory."""

import base64
import json

from logreg.data.dataset import load
from logreg.views.nodes import walk
from logreg.views.reply import reply
from logreg.views.session import memory, requests
from tests.support import random_problem

ADDRESS = "https://example.org/logreg/"


def table(seed=0, rows=40, names=("height", "weight")):
    X, y = random_problem(seed, rows)
    lines = (f"{170 + 10 * a:.4f},{70 + 8 * b:.4f},{label}" for (a, b), label in zip(X, y, strict=True))
    return "\n".join([f"{names[0]},{names[1]},ill", *lines]).encode()


def decoded(message):
    """A view with its nodes in place of their digests, as the browser has it."""
    view = json.loads(message)

    def whole(node):
        node = view["parts"][node["part"]] if "part" in node else node
        return (
            node | {"children": [whole(child) for child in node["children"]]} if "children" in node else node
        )

    return view | {"nodes": [whole(node) for node in view["nodes"]]}


class Reader:
    piece_bytes = 700

    def __init__(self, page="lab", token=None, **options):
        self.files = {}
        self.session = requests.start(page, "en", token, **options)

    def request(self, events, dragging=None, piece=None):
        number = self.session.answered + 1
        requests.handle(
            self.session, {"id": number, "events": events, "dragging": dragging, "held": [], "piece": piece}
        )

    def send(self, *events, dragging=None):
        self.request(list(events), dragging)
        self._hand_over_files()
        return self

    def _hand_over_files(self):
        while wanted := self.session.inbox.request():
            content, start = self.files.get(wanted["file"]), wanted["offset"]
            piece = {"base64": None}
            if content is not None:
                piece = {
                    "size": len(content),
                    "base64": base64.b64encode(content[start:][: self.piece_bytes]),
                }
            self.request([], piece=wanted | piece)

    def act(self, name, **details):
        return self.send({"name": name} | details)

    def set(self, changes, name="set"):
        return self.act(name, changes=changes)

    def preset(self, name):
        return self.set({"preset": name}, "preset")

    def source(self, name):
        return self.set({"data.source": name}, "source")

    def stroke(self, tool, *places, radius=1e-6, part="data", flat=False):
        places = [[float(x), float(y)] for x, y in places]
        return self.act("stroke", part=part, tool=tool, places=places, radius=[radius] * 2, flat=flat)

    def offer(self, event, content):
        file = f"file {len(self.files)}"
        self.files[file] = content
        return self.act(event, file=file, fileName="data.csv", size=len(content), kept=True)

    def upload(self, content):
        return self.offer("pick_table", content).act("use_table")

    def restart(self):
        """A reload, or a new server."""
        saved, page = json.loads(json.dumps(memory.remember(self.session))), self.scene.page
        self.session = requests.start(page, "en")
        return self.act("restore", memory=saved, page=page)

    def view(self):
        """The encoded view, once there is nothing left to fetch or compute."""
        while True:
            view = decoded(reply(self.session).json)
            if view["progress"] == 1:
                return view
            self.send()

    def node(self, key):
        return next((node for node in walk(self.view()["nodes"]) if node["key"] == key), None)

    def link(self):
        """The token in the Share dialog's link, with the reader's consent where it is asked for."""
        shown = self.act("share", address=ADDRESS).set({"include": True}, "fill").node("link")
        self.act("close")
        return shown["text"].partition("?s=")[2]

    def saved(self, export):
        return base64.b64decode(self.act("save", export=export).view()["download"]["content"])

    @property
    def scene(self):
        return self.session.scene

    @property
    def notice(self):
        return self.session.notice and self.session.notice.key

    @property
    def points(self):
        return load(self.scene.data, self.scene.upload).points

    @property
    def rows(self):
        return sorted((*x, y) for x, y in zip(self.points.X.tolist(), self.points.y.tolist(), strict=True))
