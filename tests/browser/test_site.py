"""What only the static site has: views built in advance, a Python that is slow to come, and failures."""

import gzip
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from logreg.scene import codec
from logreg.views.pages import pages
from tests.browser.driver import (
    PHONE,
    control,
    count,
    go_to,
    link_to,
    part,
    pick_table,
    press,
    scene_of,
    settle,
    shared_link,
    spot,
    spray,
    upload,
    visit,
)
from tests.browser.test_sharing import download
from tests.reader import Reader, table
from tests.test_released import EXAMPLES, NUMBERS

WASM = "**/pyodide.asm.wasm"


def status(page):
    return page.locator("#status")


def hold_python(page):
    """Keeps Python from arriving until the function that it gives is called."""
    held = []
    page.context.route(WASM, lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()

    return release


def words(page):
    texts = page.locator(
        ".page :is(p, td, th, figcaption):not(.markdown *), .page .markdown"
    ).all_text_contents()
    return ["".join(text.split()) for text in texts if text]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_and_its_prose_show_without_python(new_page, site_url, language):
    page = new_page(PHONE | {"locale": language})
    hold_python(page)
    page.goto(f"{site_url}index.html")
    for name in [*list(pages())[1:], "lab"]:
        part(page, f"to_{name}").dispatch_event("click")
        part(page, f"page_{name}").wait_for()
        assert page.url == site_url + ("" if name == "lab" else f"{name}/")
        assert page.locator("html").get_attribute("lang").startswith(language)
        expect(page.locator(".markdown:empty, .katex-error, .waiting")).to_have_count(0)
        assert not re.search(r"\$|\*\*|&emsp;", "".join(page.locator(".markdown").all_text_contents()))
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(part(page, "data", ".ground svg")).to_be_attached()


def test_playback_needs_no_python_and_a_gesture_waits_for_it(new_page, site_url):
    page = new_page()
    release = hold_python(page)
    page.goto(site_url)
    part(page, "data", ".ground svg").wait_for()
    before = count(page)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(part(page, "display.playback", ".value")).to_contain_text("step 1 of")
    page.mouse.click(*spot(part(page, "data", ".area"), 0.1, 0.1))
    expect(status(page)).to_contain_text("Your changes will show in a moment")
    expect(status(page).locator("progress")).to_be_visible()
    release()
    settle(page)
    assert count(page) == before + 1
    expect(status(page)).to_be_hidden()


def test_a_link_says_that_it_is_loading_and_shows_no_other_scene(new_page, site_url):
    page = new_page()
    release = hold_python(page)
    page.goto(link_to(site_url, preset="agree"))
    expect(status(page)).to_contain_text("Loading the shared scene")
    page.wait_for_timeout(500)
    expect(page.locator(".panel")).to_have_count(0)
    release()
    settle(page)
    assert count(page) == 400


def test_links_cross_between_the_hosts_with_the_same_numbers(new_page, site_url, streamlit_url):
    there = visit(new_page(), link_to(streamlit_url, {"data.source": "penguins"}))
    spray(there)
    here = visit(new_page(), shared_link(there).replace(streamlit_url, site_url))
    assert_same_words(words(here), words(there))
    go_to(here, "convexity")
    here.locator(".figure .slider input").first.press("End")
    settle(here)
    visit(there, shared_link(here).replace(site_url, streamlit_url))
    assert_same_words(words(here), words(there))


def assert_same_words(ours, theirs):
    """What is left of a gradient at a minimum is rounding, which differs between processors."""
    tiny = r"−?\d(\.\d+)?e−(0[5-9]|[1-9]\d)"
    assert len(ours) > 5
    assert [re.sub(tiny, "0", text) for text in ours] == [re.sub(tiny, "0", text) for text in theirs]


def test_released_links_and_files_give_the_same_points_and_runs_as_in_cpython(new_page, site_url):
    """One Python opens them all, as scene files: a link holds the same JSON."""
    page = visit(new_page(), f"{site_url}?s={NUMBERS[0]['token']}")
    press(page, "Share")
    for example in NUMBERS:
        content = (
            codec.inflate(example["token"])
            if "token" in example
            else (EXAMPLES / example["file"]).read_bytes()
        )
        document = json.loads(content)
        document["settings"] |= {"page": "lab", "language": "en", "display.map": "loss"}
        content = json.dumps(document).encode()
        page.locator("input[type=file]").set_input_files(
            {"name": "a.json", "mimeType": "text/plain", "buffer": content}
        )
        page.locator("dialog").wait_for(state="detached")
        press(page, "Share")
        reader = Reader().offer("open_scene_file", content)
        assert download(page, part(page, "files", "[data-key=data]")).read_bytes() == reader.saved("data")
        ours = last_steps(download(page, part(page, "paths")).read_bytes())
        np.testing.assert_allclose(ours, last_steps(reader.saved("paths")), rtol=1e-4, atol=1e-5)


def last_steps(paths):
    rows = [line.split(",") for line in paths.decode().splitlines()[1:]]
    return list({row[0]: [float(cell) for cell in row[2:6]] for row in rows}.values())


def test_an_upload_sends_nothing_and_the_page_says_so(new_page, site_url, tmp_path):
    page, requests = visit(new_page(), site_url), []
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    control(page, "upload").click()
    expect(page.locator("dialog")).to_contain_text("never leave your device")
    page.keyboard.press("Escape")
    (tmp_path / "own.csv").write_bytes(table(rows=33))
    upload(page, tmp_path / "own.csv")
    assert count(page) == 33
    assert requests
    assert all(
        method == "GET" and re.fullmatch(rf"{site_url}assets-[\w/.-]+|blob:.*|data:.*", url)
        for method, url in requests
    )


def test_a_failed_download_gets_a_message_and_loses_no_gesture(new_page, site_url):
    page = new_page()
    page.context.route("**/plotly.min.js", lambda route: route.abort(), times=1)
    page.context.route(WASM, lambda route: route.fulfill(status=503), times=1)
    page.goto(site_url)
    expect(status(page)).to_contain_text("could not be downloaded")
    with page.expect_navigation():
        status(page).get_by_role("button", name="Try again").click()
    part(page, "data", ".ground svg").wait_for()
    before = count(page)
    expect(status(page)).to_contain_text("could not be downloaded", timeout=30_000)
    page.mouse.click(*spot(part(page, "data", ".area"), 0.1, 0.1))
    with page.expect_navigation():
        status(page).get_by_role("button", name="Try again").click()
    settle(page)
    assert count(page) == before + 1


@pytest.mark.parametrize("missing", ["window.WebAssembly", "Element.prototype.ariaLabel"])
def test_an_old_browser_gets_a_message(new_page, site_url, missing):
    page = new_page(PHONE)
    page.add_init_script(f"delete {missing}")
    page.goto(site_url)
    expect(status(page)).to_contain_text("浏览器版本太旧")


def test_opened_as_a_file_it_asks_for_a_server(new_page, site):
    page = new_page()
    page.goto((site[1] / "index.html").as_uri())
    expect(status(page)).to_contain_text("need a web server")


def test_running_out_of_memory_gets_a_message_and_loses_nothing(new_page, site_url, tmp_path):
    page = visit(new_page(), link_to(site_url))
    spray(page)
    scene = scene_of(page)
    # As on a small phone: from here on, the browser gives Python no more memory.
    page.workers[0].evaluate("void (WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); })")
    (tmp_path / "large.csv").write_bytes(
        b"a,b,y\n" + b"1.2345678901,2.3456789012,0\n3.4567890123,4.5,1\n" * 450_000
    )
    pick_table(page, tmp_path / "large.csv")
    expect(page.get_by_text("ran out of memory")).to_be_visible(timeout=90_000)
    if status(page).is_visible():
        status(page).get_by_role("button", name="Try again").click()
        status(page).wait_for(state="hidden", timeout=90_000)
    settle(page)
    assert scene_of(page) == scene


def test_a_python_that_has_stopped_starts_again_with_the_work(new_page, site_url):
    page = visit(new_page(), link_to(site_url))
    spray(page)
    drawn = count(page)
    press(page, "Share")
    page.workers[0].evaluate(
        "void (JSON.stringify = () => { throw new WebAssembly.RuntimeError('unreachable'); })"
    )
    part(page, "paths").click()
    expect(status(page)).to_contain_text("ran out of memory")
    status(page).get_by_role("button", name="Try again").click()
    status(page).wait_for(state="hidden", timeout=90_000)
    settle(page)
    assert count(page) == drawn
    press(page, "Undo")
    assert count(page) == 110


def test_the_first_gesture_takes_at_most_11_mb(new_page, site):
    (url, folder), page, paths = site, new_page(), set()
    page.context.on("request", lambda request: paths.add(request.url))
    spray(visit(page, url))
    files = [folder / (path.removeprefix(url) or "index.html") for path in paths if path.startswith(url)]
    assert any(file.suffix == ".wasm" for file in files)
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 11e6


def test_the_licences_are_there(site):
    notices = (site[1] / "licences.txt").read_text("utf-8")
    for name in (
        "Mozilla Public License",
        "NumPy Developers",
        "Khan Academy",
        "Plotly",
        "SIL OPEN FONT LICENSE",
    ):
        assert name in notices
