"""The upload dialog, without a browser."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from logreg.text import Text
from logreg.views.dialogs import upload
from logreg.views.nodes import walk
from tests.reader import Reader
from tests.test_table_files import CELLS, CODEBOOK, CSV, DOSES, GROUPED, HOURS, SLEEP, xlsx
from tests.test_tables import quick


def picked(content):
    reader = Reader().offer("pick_table", content.encode() if isinstance(content, str) else content)
    shown(reader)  # asks for the file
    return reader.send()


def shown(reader):
    session = reader.session
    nodes = upload.contents(session.visit(), session.dialog.values, session.inbox)
    return {node["key"]: node for node in walk(nodes)}


def fill(reader, **changes):
    return shown(reader.set(changes, "fill"))


def test_the_report_accounts_for_every_line():
    nodes = shown(picked("Exam\n" + CSV.replace("7.4", "").replace("5.1", "NA") + "\n60,69.1,5\n"))
    assert [row[0] for row in nodes["preview"]["rows"]] == ["3", "4", "5", "⋮", "10", "11", "12"]
    assert [nodes[f"line {line}"]["text"] for line in (1, 14)] == ["Line 1: Exam", "Line 14: 60 | 69.1 | 5"]
    assert nodes["kept"]["text"] == "8 points: 4 of “1” against 4 of “0”."
    assert "4–5" in nodes["dropped"]["text"]


def test_a_question_must_be_answered_and_the_answer_survives_a_reload():
    reader = picked("x;y\n1,234;0\n2,345;1\n")
    assert "use" not in shown(reader)
    assert reader.act("use_table").notice == "tables.ambiguous_number"
    reader.act("fill", **shown(reader)["answer.comma"]["details"]).act("use_table").restart()
    assert reader.scene.upload.X.tolist() == [[1.234], [2.345]]


def test_a_wrong_setting_leaves_its_control():
    reader = picked(CSV)
    assert {"problem", "separator"} <= fill(reader, separator=";").keys()
    assert "use" in fill(reader, separator=",")


def test_another_sheet_starts_afresh():
    reader = picked(xlsx([["Title"], *CELLS], CELLS, CODEBOOK))
    fill(reader, header=2, first="sleep")
    nodes = fill(reader, sheet="Sheet1")
    assert (nodes["header"]["value"], nodes["first"]["value"]) == (1, "hours")


def test_columns_change_later_and_undo_brings_the_old_ones_back():
    reader = picked(CSV).act("use_table").act("upload")
    reader.view()
    assert fill(reader, first="sleep", positive="0")["second"]["value"] == "hours"
    assert reader.act("use_table").scene.upload.X.T.tolist() == [SLEEP, HOURS]
    assert reader.scene.upload.classes == ("passed = 1", "passed = 0")
    assert reader.act("undo").scene.upload.X.T.tolist() == [HOURS, SLEEP]


def test_choosing_two_features_shows_two():
    reader = Reader().set({"model.mode": "single"}).upload(CSV.encode())
    assert reader.scene.model.mode != "single"
    assert reader.set({"model.mode": "single"}).act("upload").act("use_table").scene.model.mode != "single"


def test_counts_can_be_chosen_where_they_were_not_guessed():
    reader = picked("x,a,b,site\n1.5,2,8,p\n2.5,5,5,p\n3.5,9,1,q\n")
    assert fill(reader, form="failures")["kept"]["text"] == "30 points: 16 of “a” against 14 of “b”."
    assert fill(reader, label="b")["kept"]["text"] == "30 points: 14 of “b” against 16 of “a”."
    assert "more than the number of trials" in fill(reader, form="trials")["problem"]["text"]


def test_a_table_and_a_scene_file_are_told_apart():
    assert Reader().offer("open_scene_file", CSV.encode()).notice == "error.not_scene"
    scene_file = Reader().saved("scene")
    assert Reader().offer("open_scene_file", scene_file[:-9]).notice == "error.damaged"
    assert shown(picked(scene_file))["problem"]["text"] == Text()("upload.scene_file")


FILES = [CSV, DOSES, *GROUPED.values(), "id,a\n1,u\n2,v\n", "a,b\n1.5,2\n2.5,3\n3.5,4\n4.5,5\n"]


@pytest.mark.parametrize("content", [*FILES, xlsx(CODEBOOK, CELLS, [])], ids=lambda _: "")
@settings(quick, max_examples=12)
@given(st.data())
def test_any_run_of_choices_shows_what_was_chosen_and_uses_what_is_shown(content, data):
    reader = picked(content)
    for _ in range(5):
        controls = {key: node for key, node in shown(reader).items() if node["kind"] == "choice"}
        key = data.draw(st.sampled_from(list(controls)))
        value = data.draw(st.sampled_from(controls[key]["options"]))["value"]
        nodes = fill(reader, **{key: value})
        assert key not in nodes or nodes[key]["value"] == value
    assert len(nodes.keys() & {"use", "problem", "question"}) == 1
    if "use" in nodes:
        points = reader.act("use_table").scene.upload
        assert list(points.features) == [
            nodes[key]["value"] for key in ("first", "second") if nodes[key]["value"]
        ]
        assert_array_equal(reader.restart().scene.upload.X, points.X)
