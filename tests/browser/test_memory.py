"""Nothing that a reader makes is lost: not by Back, a reload, a second tab or a restart of the server."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from tests.browser.driver import (
    choose,
    control,
    count,
    drag,
    free_port,
    go_to,
    link_to,
    part,
    pick_table,
    press,
    scene_of,
    serve,
    settle,
    spot,
    spray,
    upload,
    use_table,
    visit,
)
from tests.reader import table
from tests.support import random_problem


@pytest.fixture
def write_table(tmp_path):
    def write(rows):
        (tmp_path / f"{rows}.csv").write_bytes(table(rows, rows))
        return tmp_path / f"{rows}.csv"

    return write


def reload(page):
    page.reload()
    settle(page)


def back(page):
    page.go_back()
    settle(page)


def undo(page):
    page.keyboard.press("Control+z")
    settle(page)


def test_a_drawn_penguin_is_set_aside_with_a_notice_and_undo(lab):
    choose(lab, "data.source", "Palmer penguins")
    part(lab, "data", ".area").click()
    choose(lab, "data.second_column", "bill depth (mm)")
    assert count(lab) == 342
    lab.get_by_role("alert").get_by_role("button", name="Undo").click()
    settle(lab)
    assert (count(lab), scene_of(lab).data.second_column) == (343, 2)


def test_each_drag_and_each_held_key_is_one_undo(lab):
    spray(lab)
    scenes = [scene_of(lab)]
    for key in ("display.blend", "data.noise", "data.noise"):
        drag(lab, control(lab, key, "input"), (0.9, 0.5), (0.6 - 0.1 * len(scenes), 0.5))
        scenes.append(scene_of(lab))
    control(lab, "data.noise", "input").focus()
    for _ in range(9):
        lab.keyboard.down("ArrowRight")
    lab.keyboard.up("ArrowRight")
    settle(lab)
    for scene in reversed(scenes):
        undo(lab)
        assert scene_of(lab) == scene


def test_undo_brings_back_an_earlier_upload_after_a_reload(lab, write_table):
    upload(lab, write_table(30))
    spray(lab)
    edited = count(lab)
    upload(lab, write_table(60))
    reload(lab)
    assert count(lab) == 60
    undo(lab)
    assert count(lab) == edited > 30


def test_each_entry_of_the_history_keeps_its_own_scene(lab, url, write_table):
    upload(lab, write_table(30))
    spray(lab)
    edited = count(lab)
    assert count(visit(lab, link_to(url, preset="agree"))) == 400
    spray(lab)
    other = count(lab)
    back(lab)
    assert count(lab) == edited
    lab.go_forward()
    settle(lab)
    assert count(lab) == other


def test_back_within_the_app_restores_that_page_and_drawing_adds_no_entries(new_page, url):
    page = new_page()
    page.goto("data:text/plain,elsewhere")
    spray(visit(page, link_to(url)))
    first = count(page)
    go_to(page, "answer")
    go_to(page, "lab")
    spray(page, 0.3)
    second = count(page)
    back(page)
    expect(part(page, "page_answer")).to_be_visible()
    back(page)
    assert count(page) == first
    undo(page)
    assert count(page) == second
    page.go_back()
    assert page.url.endswith("elsewhere")


def test_an_upload_in_a_duplicate_tab_leaves_the_first_alone(lab, write_table):
    upload(lab, write_table(30))
    with lab.expect_popup() as opened:
        lab.evaluate("void open(location.href)")  # as duplicating does, this copies the tab's storage
    settle(opened.value)
    assert count(opened.value) == 30
    upload(opened.value, write_table(60))
    reload(lab)
    assert count(lab) == 30


def reconnect(page):
    page.wait_for_function(
        "document.querySelector('.stApp').dataset.testConnectionState === 'CONNECTED'", timeout=90_000
    )
    page.wait_for_timeout(500)
    settle(page)


# As with a large file, or a busy disk.
READ_FILES_SLOWLY = """() => {
    const read = FileReader.prototype.readAsDataURL;
    FileReader.prototype.readAsDataURL = function (blob) { setTimeout(() => read.call(this, blob), 1500); };
}"""


def test_a_restart_loses_neither_a_stroke_nor_an_open_dialog(new_page, write_table):
    port, drawing, choosing = free_port(), new_page(), new_page()
    with serve(port=port) as (url, _):
        upload(visit(drawing, url), write_table(30))
        spray(drawing, release=False)
        on_screen, further = count(drawing), spot(part(drawing, "data", ".area"), 0.4, 0.3)
        pick_table(visit(choosing, url), write_table(60))
        part(choosing, "use").wait_for()
    drawing.evaluate(READ_FILES_SLOWLY)
    drawing.mouse.move(*further, steps=4)
    with serve(port=port):
        drawing.mouse.up()
        reconnect(drawing)
        assert count(drawing) > on_screen > 30
        undo(drawing)
        assert count(drawing) == 30
        reconnect(choosing)
        use_table(choosing)
        assert count(choosing) == 60


def test_a_million_rows_at_full_precision_outlive_a_reload(lab, tmp_path):
    columns = np.column_stack(random_problem(0, 1_000_000))
    np.savetxt(tmp_path / "large.csv", columns, "%.17g", ",", header="a,b,y", comments="")
    assert (tmp_path / "large.csv").stat().st_size > 40e6
    pick_table(lab, tmp_path / "large.csv")
    part(lab, "use").click(timeout=90_000)
    lab.reload()  # without waiting for the answer
    expect(part(lab, "data", ".ground")).to_have_attribute(
        "aria-label", re.compile(r"\d{3},\d{3}"), timeout=90_000
    )
    assert count(lab) == 1_000_000


@pytest.mark.hosts("streamlit")
def test_a_reload_keeps_what_a_busy_server_never_answered(new_page, url, write_table):
    page, listening = new_page(), [True]

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: listening[0] and server.send(message))

    page.route_web_socket(re.compile("stream"), relay)
    pick_table(visit(page, url), write_table(30))
    part(page, "use").wait_for()
    listening[0] = False
    part(page, "use").click()
    page.wait_for_timeout(200)
    listening[0] = True
    reload(page)
    assert count(page) == 30


def test_show_me_says_what_it_replaced_and_undo_outlives_a_reload(lab):
    spray(lab)
    drawn = count(lab)
    go_to(lab, "answer")
    part(lab, "answer.votes.exists", "button").click()
    part(lab, "show_exists").dispatch_event("click")
    expect(lab.get_by_role("alert")).to_contain_text("took the place of your own work")
    reload(lab)
    assert count(lab) == 60
    undo(lab)
    assert count(lab) == drawn


def test_a_held_key_stays_within_webkits_limit_and_a_reload_has_the_last_value(new_page, url):
    page = new_page()
    page.add_init_script(
        """const replace = history.replaceState.bind(history);
        window.replaced = [];
        history.replaceState = (...all) => (replaced.push(performance.now()), replace(...all));"""
    )
    control(visit(page, link_to(url, {"data.seed": 0})), "data.seed", "input").focus()
    for _ in range(60):
        page.keyboard.down("ArrowRight")
        page.wait_for_timeout(30)
    times, shown = page.evaluate("[replaced, document.activeElement.value]")
    reload(page)
    assert np.diff(times[1:]).min() > 10_000 / 100
    assert shown == "60"
    assert scene_of(page).data.seed == 60


def test_a_reload_keeps_the_work_though_the_address_changes_while_it_is_under_way(lab):
    spray(lab)
    held, before = [], lab.url
    lab.route(lambda address: address == before, lambda route: held.append(route))
    with lab.expect_navigation(url=before):
        # The old page lives on until the new one arrives, but Playwright no longer reaches it.
        control(lab, "data.noise", "input").evaluate(
            """(input) => {
                location.reload();
                setTimeout(() => Object.assign(input, { value: 0.3 }).dispatchEvent(new Event("input")), 100);
            }"""
        )
        lab.wait_for_timeout(2500)
        held[0].continue_()
    settle(lab)
    assert scene_of(lab).data.noise == 0.3
    undo(lab)
    undo(lab)
    assert count(lab) == 110


def test_the_app_works_where_storage_is_denied(new_page, url, write_table):
    page = new_page()
    page.add_init_script(
        """for (const name of ["sessionStorage", "indexedDB"])
            Object.defineProperty(window, name, { get() { throw new DOMException("denied"); } });"""
    )
    pick_table(visit(page, url), write_table(30))
    expect(page.get_by_role("alert")).to_contain_text("does not let the app keep your file")
    use_table(page)
    go_to(page, "answer")
    back(page)
    assert count(page) == 30
    press(page, "Reset")
    undo(page)
    assert count(page) == 30


@pytest.mark.hosts("streamlit")
def test_no_request_reaches_a_page_that_streamlit_is_leaving(new_page, url):
    """Streamlit would answer it into a tree that it has cleared, and the page would stay blank."""
    page, fragment_runs = new_page(), []

    def note(frame):
        fragment_runs.append(bool(BackMsg.FromString(frame).rerun_script.fragment_id))

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: (note(frame), holding or server.send(frame)))

    holding = False
    page.route_web_socket(re.compile("stream"), relay)
    go_to(visit(page, url), "answer")
    holding = True
    fragment_runs.clear()
    page.go_back()
    page.wait_for_timeout(1000)
    assert fragment_runs
    assert not any(fragment_runs)
