"""Own data, links, reloads and exports."""

import numpy as np
import pytest
from playwright.sync_api import expect

from logreg.scene import codec
from tests.browser.driver import (
    consenting_link,
    count,
    drag,
    free_port,
    go_to,
    part,
    pick_table,
    press,
    serve,
    settle,
    shared_link,
    upload,
    use_table,
    visit,
)
from tests.support import PUBLISHED, needs_published, random_problem, read_json

HOSTILE = "<img src=x onerror=alert(1)></script>**a**"


def write_table(folder, rows, first_name="height"):
    X, y = random_problem(0, rows)
    lines = [
        f"{first_name},weight,ill",
        *(f"{a:.4f},{b:.4f},{c}" for (a, b), c in zip(X, y, strict=True)),
        "1,,1",
    ]
    (folder / "table.csv").write_text("\n".join(lines))
    return folder / "table.csv"


def show_numbers(page):
    for key in ("display.numbers", "display.digits"):
        if not (switch := part(page, key, "input")).is_checked():
            switch.dispatch_event("click")
            settle(page)


def readouts(page):
    show_numbers(page)
    return [part(page, key).inner_text() for key in ("lead", "data", "ols", "numbers", "display.playback")]


def download(page, locator):
    with page.expect_download() as waiting:
        locator.click()
    return waiting.value.path()


def test_links_open_on_any_page_of_a_server_that_has_just_started(new_page):
    port, page = free_port(), new_page()
    with serve(port=port) as (url, _):
        visit(page, url)
        drag(page, part(page, "data", ".area"), (0.1, 0.1), (0.4, 0.2))
        drag(page, part(page, "display.playback", "input"), (0.99, 0.5), (0.1, 0.5))
        press(page, "Curvature")
        press(page, "中文")
        lab_link, seen = shared_link(page), readouts(page)
        go_to(page, "speed")
        page.locator(".figure .slider input").first.press("End")
        speed_link, reading = shared_link(page), page.locator(".figure .reading").first.inner_text()
    with serve(port=port):
        lesson = visit(new_page(), speed_link)
        expect(part(lesson, "to_speed")).to_have_text("速度")
        expect(lesson.locator(".figure .reading").first).to_have_text(reading)
        assert readouts(visit(new_page(), lab_link)) == seen


def test_a_damaged_link_gets_a_message_and_a_working_app(lab, new_page):
    page = visit(new_page(), shared_link(lab)[:-20])
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    press(page, "Curvature")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_upload_stays_text_stays_private_and_survives_a_reload(lab, new_page, url, tmp_path):
    lab.on("dialog", lambda dialog: pytest.fail("a column's name ran as a script"))
    upload(lab, write_table(tmp_path, 60, HOSTILE))
    show_numbers(lab)
    expect(part(lab, "estimates", "thead")).to_contain_text(HOSTILE)
    expect(part(lab, "data", ".xtitle")).to_contain_text(HOSTILE[:30])
    expect(part(lab, "data", ".note")).to_contain_text("Left out for missing values: 1")
    assert "s=" not in lab.url
    assert count(visit(new_page(), url)) != 60
    seen = readouts(lab)
    lab.reload()
    settle(lab)
    assert readouts(lab) == seen
    assert readouts(visit(new_page(), consenting_link(lab))) == seen
    press(lab, "Share")

    offline = new_page()
    saved = download(lab, lab.get_by_role("button", name="Lab for slides")).rename(tmp_path / "lab.html")
    offline.context.set_offline(True)
    offline.goto(saved.as_uri())
    expect(part(offline, "data", ".xtitle")).to_contain_text(HOSTILE[:30])
    offline.keyboard.press("Home")
    expect(part(offline, "display.playback", ".value")).to_contain_text("step 0 of")
    offline.keyboard.press("Space")
    expect(part(offline, "numbers", "tbody")).to_have_text(
        part(lab, "numbers", "tbody").text_content(), timeout=20_000
    )


def test_large_data_travel_as_a_scene_file(lab, new_page, url, tmp_path):
    upload(lab, write_table(tmp_path, 30_000))
    expect(part(lab, "no_brush")).to_contain_text("the brush is off")
    seen = readouts(lab)
    press(lab, "Share")
    expect(lab.get_by_text("do not fit in a link")).to_be_visible()
    saved = download(lab, lab.get_by_role("button", name="Scene file", exact=True))
    assert len(codec.from_file(saved.read_bytes()).upload.y) == 30_000
    other = visit(new_page(), f"{url}answer")
    press(other, "Share")
    other.locator("input[type=file]").set_input_files(saved)
    part(other, "no_brush").wait_for()
    settle(other)
    assert readouts(other) == seen


@needs_published
@pytest.mark.hosts("streamlit")
@pytest.mark.parametrize("name", ["challenger", "hours", "bliss_logit", "vaso", "penguins_gentoo_sex"])
def test_the_screen_agrees_with_published_fits(lab, name):
    case = next(case for case in read_json(PUBLISHED / "fits.json") if case["name"] == name)
    pick_table(lab, PUBLISHED / case["csv"])
    for key, column in zip(("first", "second"), [*case["features"], "(none)"], strict=False):
        part(lab, key, "select").select_option(label=column)
        settle(lab)
    use_table(lab)
    show_numbers(lab)
    cells = [
        c.replace("−", "-")
        for c in lab.locator("[data-key=estimates] tbody tr").first.locator("td").all_inner_texts()
    ]
    coef, stderr = np.array([cell.split("±") for cell in cells[:-2]], float).T
    assert (np.abs(coef - case["coef"]) <= np.add(case["atol"]["coef"], 1e-6 * np.abs(coef))).all()
    assert (np.abs(stderr - case["se"]) <= np.add(case["atol"]["se"], 1e-4 * stderr)).all()
