"""A figure by itself, and the code that embeds it."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from logreg.scene import codec
from logreg.views import embeds
from logreg.views.nodes import walk
from logreg.views.pages import pages
from logreg.views.session.history import Snapshot
from tests.reader import ADDRESS, Reader, table


def ask(reader, figure="one_point"):
    return reader.act("embed", address=ADDRESS, figure=figure, heights=[400, 700])


def query_of(reader):
    return parse_qs(urlsplit(html.unescape(re.search('src="(.*?)"', reader.node("code")["text"])[1])).query)


@pytest.mark.parametrize("page", pages())
def test_an_embed_has_its_figure_as_the_page_shows_it_and_nothing_else(page):
    whole = Reader(page)
    whole.session.work = Snapshot(embeds.revealed(whole.scene))
    names = embeds.figures_of(page, whole.session.cache)
    assert names
    for name in names:
        alone = Reader(page, figure=name)
        alone.session.cache = whole.session.cache
        nodes = [node for node in walk(alone.view()["nodes"]) if node["kind"] != "row"]
        figure = walk([whole.node(f"{name}_figure")])
        expected = [node for node in figure if node["kind"] not in ("row", "link")]
        assert [node["key"] for node in nodes] == [node["key"] for node in expected]
        assert [node.get("figure") for node in nodes] == [node.get("figure") for node in expected]


def test_only_a_changed_page_needs_a_scene_in_the_address():
    reader = Reader().set({"data.seed": 3}).act("go", page="convexity").set({"convexity.prediction": 1})
    assert query_of(ask(reader)) == {"figure": ["one_point"], "lang": ["en"], "embed": ["true"]}
    reader.set({"convexity.own_data": True})
    assert codec.from_token(query_of(ask(reader))["s"][0]) == reader.scene


@pytest.mark.parametrize("dialog", ["share", "embed"])
def test_an_address_on_the_readers_own_computer_is_explained(dialog):
    def note(address):
        return Reader().act(dialog, address=address, figure="maps", heights=[400, 700]).node("local")

    assert note("http://localhost:8501/")["text"].startswith("http://localhost:8501 is your own computer")
    assert note(ADDRESS) is None


def test_uploaded_rows_are_embedded_only_with_consent_and_only_if_they_fit():
    reader = ask(Reader().upload(table(rows=30)))
    assert reader.node("code") is reader.node("link") is None
    assert len(codec.from_token(query_of(reader.set({"include": True}, "fill"))["s"][0]).upload.y) == 30
    assert "cannot be embedded" in ask(reader.act("close").upload(table(rows=2000))).node("too_large")["text"]
