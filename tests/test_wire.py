"""What a reply leaves out must be just what the browser already has."""

import gc
import json
import random
import weakref

from logreg.views.reply import reply
from logreg.views.session import requests
from tests.reader import Reader


def test_replies_to_a_browser_that_keeps_its_parts_add_up_to_the_whole_view():
    rng, session, kept = random.Random(4), requests.start("lab", "en"), {}
    moves = {
        "run.start": lambda: [0, rng.uniform(-4, 4), rng.uniform(-4, 4)],
        "display.blend": lambda: rng.randint(0, 100) / 100,
        "data.far_count": lambda: rng.randint(0, 40),
        "language": lambda: rng.choice(["en", "zh"]),
    }
    for number in range(1, 25):
        path = rng.choice(list(moves))
        events = [{"name": "set", "changes": {path: moves[path]()}}]
        dragging = rng.choice([path, None])
        requests.handle(session, {"id": number, "events": events, "dragging": dragging, "held": list(kept)})
        view = json.loads(reply(session, patient=True).json)
        assert not view["parts"].keys() & kept.keys()
        kept = {digest: (kept | view["parts"])[digest] for digest in view["digests"]}
        session.sent = ()  # so that everything is dumped afresh
        assert kept == json.loads(reply(session, patient=True).json)["parts"]


def test_a_drag_of_the_start_sends_neither_the_maps_nor_the_controls_again():
    reader = Reader()
    reader.send({"name": "set", "changes": {"run.start": [0, 1, 1]}}, dragging="run.start")
    held = reader.view()["digests"]
    reader.send({"name": "set", "changes": {"run.start": [0, 1, 2]}}, dragging="run.start")
    reader.session.held = held
    sent = json.loads(reply(reader.session).json)["parts"].values()
    assert sorted(part["key"] for part in sent if isinstance(part, dict)) == ["data", "mle", "ols"]
    assert [mark["columns"] for part in sent if isinstance(part, list) for mark in part] == [2]  # the shading


def test_an_old_reply_is_freed_without_waiting_for_the_garbage_collector():
    reader = Reader()
    gc.disable()
    try:
        largest = weakref.ref(max(reply(reader.session).parts, key=lambda part: len(part.json)))
        reader.set({"data.seed": 7}).view()
        assert largest() is None
    finally:
        gc.enable()
