"""`logreg.lab` in JupyterLab, with two Labs in one notebook."""

import os
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import count, part

CELLS = [
    'import logreg\nfirst = logreg.lab(*logreg.datasets.load("moons", size=60))\nfirst',
    'second = logreg.lab(language="zh")\nsecond',
    'print("rows:", len(first.y), first.X.shape, len(second.y))',
    "first",
    'logreg.plot.landscape(second.X, second.y, ["mle", "ols"], start=(3, -3.5, 2.5))',
]


@pytest.fixture(scope="module")
def jupyter(browser, tmp_path_factory):
    """The server's address. It has settings and a folder of its own, and calls on no other server."""
    home, port = tmp_path_factory.mktemp("jupyter"), driver.free_port()
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), home / "labs.ipynb")
    settings = home / ".JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')  # or a box asks
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--log-level=ERROR"),
        *("--IdentityProvider.token=test", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
        *("--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"),
    ]
    url = f"http://127.0.0.1:{port}/"
    with pytest.MonkeyPatch.context() as patch:
        for name in folders:
            patch.setenv(name, str(home / f".{name}"))
        patch.setenv("PYTHONPATH", str(driver.ROOT), prepend=os.pathsep)
        with driver.running([sys.executable, "-m", "jupyterlab", *options], f"{url}api", cwd=home):
            yield url


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments]
    )


def run_cell(page, number):
    page.evaluate("(number) => { jupyterapp.shell.currentWidget.content.activeCellIndex = number; }", number)
    command(page, "notebook:run-cell")
    return page.locator(f'.jp-Cell[data-windowed-list-index="{number}"]')


def lab_in(cell):
    cell.locator("iframe").scroll_into_view_if_needed(timeout=60_000)
    settled(lab := cell.locator("iframe").content_frame)
    return lab


def settled(lab):
    lab.owner.page.wait_for_timeout(150)
    expect(lab.locator('.stage[aria-busy="false"] .ground svg').first).to_be_attached(timeout=60_000)


def draw(page, lab):
    """A click with the brush, and the number of points that the Lab then has."""
    before = count(lab)
    page.mouse.click(*driver.spot(part(lab, "data", ".area"), 0.2, 0.15))
    settled(lab)
    assert count(lab) > before
    return count(lab)


def test_two_labs_keep_their_own_points_and_keys_through_a_reload(jupyter, new_page):
    page = new_page({"viewport": {"width": 1366, "height": 1000}, "locale": "en-GB"})
    page.set_default_timeout(90_000)
    page.goto(f"{jupyter}lab/tree/labs.ipynb?token=test")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=90_000,
    )
    first, second = (lab_in(run_cell(page, number)) for number in (0, 1))
    address, title, history = page.url, page.title(), page.evaluate("history.length")
    opening = count(second)
    expect(part(second, "share")).to_have_text("分享")

    drawn = draw(page, first)
    assert (drawn > 60, draw(page, second) > opening) == (True, True)
    page.keyboard.press("Control+z")
    page.keyboard.press("Home")
    settled(second)
    assert (count(first), count(second)) == (drawn, opening)
    expect(second.locator(".player input")).to_have_value("0")
    expect(first.locator(".player input")).not_to_have_value("0")
    expect(run_cell(page, 2)).to_contain_text(f"rows: {drawn} ({drawn}, 2) {opening}")

    part(second, "share").click()
    with page.expect_download() as saving:
        part(second, "scene").click()
    part(first, "share").dispatch_event("click")
    first.locator("input[type=file]").set_input_files(saving.value.path())
    expect(first.locator(".notice")).to_be_attached()
    settled(first)
    assert count(first) == opening
    first.locator(".notice button").first.dispatch_event("click")  # Undo
    settled(first)
    assert count(first) == drawn

    again = lab_in(run_cell(page, 3))
    drawn = draw(page, again)
    settled(first)
    assert count(first) == drawn
    part(again, "to_sigmoid").dispatch_event("click")
    expect(again.locator(".markdown math").first).to_be_attached()
    part(again, "to_lab").dispatch_event("click")
    expect(part(again, "page_lab")).to_be_attached()
    assert (page.url, page.title(), page.evaluate("history.length")) == (address, title, history)

    maps = run_cell(page, 4)
    maps.scroll_into_view_if_needed()
    expect(maps.locator(".contour .contourfill path").first).to_be_attached(timeout=60_000)

    command(page, "docmanager:save")
    page.reload()
    first = lab_in(page.locator('.jp-Cell[data-windowed-list-index="0"]'))
    assert count(first) == drawn
    assert draw(page, first) > drawn
