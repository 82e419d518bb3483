"""Only what was meant leaves in a link or a file."""

import pytest
from numpy.testing import assert_array_equal

from logreg.data.dataset import load
from logreg.scene import codec
from logreg.views.session import memory
from tests.reader import ADDRESS, Reader, table


@pytest.fixture
def reader():
    return Reader().upload(table(names=("salary", "debt")))


def test_erased_rows_leave_in_nothing_and_the_numbers_stay_the_same(reader):
    secret = reader.points.X[7]
    reader.stroke("erase", secret).stroke(1, (180, 75)).set({"model.ridge": 1})
    token = reader.link()
    for content in (codec.inflate(token), *map(reader.saved, ("scene", "data"))):
        assert str(secret[0]).encode() not in content
        assert str(reader.points.X[0, 0]).encode() in content
    other = Reader(token=token)
    assert other.rows == reader.rows
    assert other.saved("paths") == reader.saved("paths")
    # A mean that counted the erased row would give it away.
    assert_array_equal(
        load(reader.scene.data, reader.scene.upload).units.centre, other.scene.upload.X.mean(0)
    )


def test_a_link_with_an_upload_needs_consent_each_time(reader):
    reader.link()
    assert reader.act("share", address=ADDRESS).node("link") is None


def test_a_lesson_that_does_not_use_the_upload_is_shared_without_it(reader):
    reader.stroke(1, (181.5, 75)).act("go", page="statistics").set({"statistics.slope": 3})
    assert reader.act("share", address=ADDRESS).node("include") is None
    for content in (codec.inflate(reader.link()), reader.saved("scene")):
        assert b"salary" not in content
        assert b"181.5" not in content
        assert codec.from_file(content).statistics.slope == 3


def test_a_lesson_that_uses_the_upload_asks_first(reader):
    reader.act("go", page="sigmoid").set({"sigmoid.own_data": True})
    assert reader.act("share", address=ADDRESS).node("link") is None
    assert Reader("sigmoid", reader.link()).rows == reader.rows


def test_an_upload_stays_out_of_the_address_and_of_other_scenes(reader):
    kept = memory.remember(reader.session)
    assert not kept["inAddress"]
    assert codec.from_token(kept["work"]["token"]).upload is None
    assert codec.from_token(reader.source("moons").link()).upload is None


def test_an_upload_that_came_in_a_link_outlives_a_reload(reader):
    assert Reader(token=reader.link()).restart().rows == reader.rows
