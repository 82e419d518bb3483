"""Edits stay with what they were made on, and Undo takes back one action at a time."""

import numpy as np
import pytest

from logreg.data.settings import MAX_DRAWN
from logreg.views.session import memory, requests
from tests.pages import panels, view_of
from tests.reader import Reader, table


@pytest.fixture
def reader():
    return Reader().preset("two_minima")


def setting(changes, continues=False):
    return {"name": "set", "changes": changes, "continues": continues}


def test_the_brush_paints_erases_moves_and_clears(reader):
    base = reader.points
    assert reader.stroke(1, (-3.456, 3.001)).points.X[-1].tolist() == [-3.46, 3]
    assert len(reader.stroke("erase", (6.7, 2), radius=2).rows) == 101
    moved = reader.stroke("move", base.X[0], (3, -3)).points
    assert (moved.X[-1].tolist(), moved.y[-1], len(moved.y)) == ([3, -3], base.y[0], 101)
    assert reader.act("clear", part="data").rows == []
    assert [len(reader.act("undo").rows) for _ in range(4)] == [101, 101, 111, 110]
    assert len(reader.act("redo").rows) == 111


@pytest.mark.parametrize(
    "change", [{"data.second_column": 1}, {"data.first_column": 3}, {"data.positive": 2}]
)
def test_a_drawn_penguin_is_set_aside_when_it_would_mean_something_else(reader, change):
    drawn = reader.source("penguins").stroke(1, (45, 210)).rows
    assert reader.set(change).rows == Reader().source("penguins").set(change).rows
    assert reader.notice == "notice.set_aside"
    assert reader.act("undo").rows == drawn


def test_erased_flowers_stay_erased_and_no_others_vanish(reader):
    versicolor = reader.source("iris").points.X[:25]
    left = np.bincount(reader.stroke("erase", *versicolor).points.y)
    assert left[0] <= 25
    assert np.bincount(reader.set({"data.first_column": 1}).points.y).tolist() == left.tolist()
    assert np.bincount(reader.set({"data.negative": 3}).points.y).tolist() == [50 + left[0], left[1]]
    assert reader.notice is None
    assert np.bincount(reader.set({"data.negative": 0}).points.y).tolist() == [50, left[1]]
    assert reader.notice == "notice.set_aside"


def test_erased_far_points_stay_erased_among_more_points(reader):
    reader.stroke("erase", (6.7, 2), radius=2).set({"data.size": 200})
    assert reader.rows == Reader().preset("two_minima").set({"data.size": 200, "data.far_count": 0}).rows
    assert reader.notice is None


def test_a_slider_that_passes_over_an_erased_point_and_returns_loses_nothing(reader):
    erased = reader.stroke("erase", (6.7, 2), radius=2).rows
    reader.send(setting({"data.far_count": 0}), dragging="data.far_count")
    assert reader.send(setting({"data.far_count": 10}, continues=True)).rows == erased
    assert reader.notice is None


def test_a_dot_drawn_with_one_feature_never_gets_a_second(reader):
    before = reader.source("penguins").rows
    assert len(reader.set({"model.mode": "single"}).stroke(1, (45, 1), flat=True).rows) == len(before) + 1
    assert len(reader.restart().stroke("move", (45, 1), (50, 1), flat=True).rows) == len(before) + 1
    assert reader.set({"model.mode": "learned"}).rows == before
    assert reader.notice == "notice.set_aside"


def test_an_erasure_among_more_classes_does_not_pass_to_another_point():
    reader = Reader("classes").stroke("erase", (0, 0), radius=1, part="classes")
    erased = reader.scene.classes.drawing.erased
    assert erased
    assert reader.set({"classes.bend": 0.5}).scene.classes.drawing.erased == erased
    assert reader.set({"classes.count": 4}).scene.classes.drawing.erased == ()
    assert reader.notice == "notice.set_aside"


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("second", ["table", "scene file"])
def test_undo_brings_back_an_upload_with_its_own_edits(reader, second, restart):
    reader.upload(table(1))
    first = reader.stroke("erase", reader.points.X[3]).stroke(1, (180, 75)).rows
    other = Reader().upload(table(2, 25))
    if second == "table":
        reader.upload(table(2, 25))
    else:
        reader.offer("open_scene_file", other.saved("scene"))
    assert reader.rows == other.rows
    if restart:
        reader.restart()
    assert reader.act("undo").rows == first
    assert reader.act("redo").rows == other.rows


def test_one_undo_takes_back_one_action(reader):
    scenes = [reader.scene, reader.stroke(0, (1, 1)).scene, reader.set({"data.noise": 2}).scene]
    for step, blend in enumerate((0.9, 0.8, 0.7)):  # one drag, while the player runs
        reader.send(setting({"display.blend": blend}, step > 0), setting({"display.playback.speed": 1}))
    assert [reader.act("undo").scene for _ in scenes] == scenes[::-1]


def test_undo_never_changes_another_page(reader):
    drawn = reader.stroke(0, (1, 1)).rows
    reader.act("go", page="statistics").set({"statistics.seed": 7}).act("undo").act("undo")
    assert (reader.rows, reader.scene.statistics.seed) == (drawn, 1)


def test_an_example_announces_what_it_replaces_and_undo_outlives_a_reload(reader):
    drawn = reader.stroke(0, (1, 1)).scene
    reader.act("go", page="answer").act("go", page="lab", changes={"preset": "separable"})
    assert (reader.scene.data.source, reader.notice) == ("separable", "notice.shown")
    assert reader.restart().act("undo").scene == drawn
    assert Reader().act("go", page="lab", changes={"preset": "separable"}).notice is None


def test_going_back_restores_that_page_and_keeps_the_others(reader):
    then, rows = memory.remember(reader.session)["work"], reader.rows
    later = reader.stroke(0, (1, 1)).rows
    reader.act("go", page="statistics").set({"statistics.slope": 3}).act("revisit", page="lab", work=then)
    assert (reader.scene.page, reader.rows, reader.scene.statistics.slope) == ("lab", rows, 3)
    assert reader.act("undo").rows == later


def test_events_in_one_request_apply_in_order(reader):
    preset = {"name": "preset", "changes": {"preset": "agree"}}
    assert reader.send(setting({"data.noise": 2}), preset).scene.data.noise == 1
    assert reader.send(preset, setting({"data.noise": 2})).scene.data.noise == 2


@pytest.mark.parametrize("bad", [{"name": "preset", "changes": {"preset": "?"}}, {"name": "stroke"}, {}])
def test_a_failing_event_leaves_the_others_alone(reader, bad):
    reader.send(setting({"data.noise": 2}), bad, setting({"data.size": 50}), bad)
    assert (reader.scene.data.noise, reader.scene.data.size, reader.notice) == (2, 50, "error.setting")


def test_reset_on_one_lesson_leaves_the_others(reader):
    reader.set({"convexity.own_data": True, "speed.own_data": True}).act("go", page="speed").act("reset")
    assert (reader.scene.convexity.own_data, reader.scene.speed.own_data) == (True, False)


def test_a_full_drawing_says_so_and_stays(reader):
    reader.set({"data.drawing.dots": [[0, 0, 1]] * MAX_DRAWN}).stroke(0, (1, 1))
    assert (len(reader.rows), reader.notice) == (110 + MAX_DRAWN, "error.drawing_full")


def test_a_repeated_request_is_applied_once(reader):
    reader.stroke(0, (1, 1)).stroke(0, (2, 2))
    again = {"id": reader.session.answered, "events": [{"name": "undo"}], "dragging": None, "held": []}
    requests.handle(reader.session, again)
    assert len(reader.scene.data.drawing.dots) == 2


def test_a_stroke_waits_for_the_upload_that_it_was_made_on(reader):
    saved, row = memory.remember(reader.upload(table()).session), reader.points.X[5].tolist()
    reader.session = requests.start("lab", "en")
    erase = {"name": "stroke", "part": "data", "tool": "erase", "places": [row], "radius": [1e-6] * 2}
    reader.send({"name": "restore", "memory": saved, "page": "lab"}, erase | {"flat": False})
    assert reader.scene.data.drawing.erased == (5,)


def test_an_upload_that_the_browser_has_lost_is_said_to_be_gone(reader):
    reader.upload(table()).set({"run.steps": 50}).files.clear()
    assert (reader.restart().notice, reader.scene.run.steps) == ("error.upload_gone", 50)
    assert reader.view()["memory"]


def test_an_open_dialog_outlives_a_restart_while_another_upload_is_in_use(reader):
    reader.upload(table(1)).offer("pick_table", table(2, 25)).restart()
    assert reader.node("use")
    assert len(reader.act("use_table").rows) == 25


def test_a_file_over_the_limit_is_refused_before_it_is_sent():
    reader = Reader(file_limit=100).offer("pick_table", table())
    assert (reader.notice, reader.view()["wanted"]) == ("error.file_size", None)


def test_the_history_of_the_largest_drawing_fits_the_browsers_storage(reader):
    dots = [[*place, 1] for place in np.random.default_rng(0).uniform(-4, 4, (1900, 2)).round(2).tolist()]
    reader.set({"data.drawing.dots": dots})
    for x in range(70):
        reader.stroke(0, (x, 0))
    assert len(str(memory.remember(reader.session))) < 550_000
    assert len(reader.session.history.past["lab"]) > 40


def test_reset_returns_to_the_chosen_scene_and_then_to_the_opening_one():
    reader = Reader().preset("separable")
    chosen = reader.scene
    assert reader.set({"data.seed": 9}).act("reset").scene == chosen
    assert reader.act("reset").scene == Reader().scene
    assert reader.act("undo").scene == chosen


def test_a_source_that_moves_the_sliders_says_so_and_can_be_undone():
    reader = Reader()
    before = reader.scene
    reader.source("moons")
    assert reader.notice == "notice.fresh_data"
    reader.source("xor")
    assert not reader.notice
    for _ in range(2):
        reader.act("undo")
    assert reader.scene == before


def test_a_challenge_that_was_not_touched_is_not_called_the_readers_work():
    reader = Reader().set({"guide.step": "challenges"})

    def begin(name):
        return reader.act("go", **reader.node(f"challenge_{name}")["details"])

    assert [begin(name).notice for name in ("separate", "bend", "six")] == [None] * 3
    reader.stroke(0, (1, 1))
    assert begin("free").notice == "notice.shown"


def test_an_upload_shows_its_repeated_rows_its_label_and_any_stray_click():
    rows = ["1,0"] * 9 + ["1,1"] + ["2,0"] * 4 + ["2,1"] * 4
    reader = Reader().upload("\n".join(["dose,died", *rows]).encode()).set({"display.numbers": True})
    chart = panels(view_of("lab", reader.scene))["data"]
    assert [entry["text"] for entry in chart.legend[:2]] == ["died = 0", "died = 1"]
    areas = np.concatenate([mark["size"] for mark in chart.marks[:2]]) ** 2
    assert (areas / areas.min()).round().tolist() == [9] * 9 + [4] * 4 + [1] + [4] * 4
    assert "edited" not in reader.node("estimates_note")["text"]
    reader.stroke(1, (3, 1), flat=True)
    assert "19 (1 drawn, 0 erased)" in reader.node("data")["note"]
    assert "edited" in reader.node("estimates_note")["text"]
