"""Starts the app and drives it in Chromium. The browser tests, benchmarks and README pictures share it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from logreg.limits import changed
from logreg.scene import codec, presets

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
SOFTWARE_3D = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
PROJECTOR = {"viewport": {"width": 1366, "height": 768}, "locale": "en-GB", "reduced_motion": "reduce"}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "locale": "zh-CN",
    "color_scheme": "dark",
    "has_touch": True,
    "is_mobile": True,
    "reduced_motion": "reduce",
}


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def running(command, health_url, cwd=ROOT, stderr=None):
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=stderr)
    try:
        for _ in range(600):
            try:
                urllib.request.urlopen(health_url).close()
                break
            except OSError:
                assert process.poll() is None, f"{command[0]} stopped"
                time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def serve(*options, script="app.py", port=None, base=""):
    """Yields the app's address and its process."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true", *options]
    command += [f"--server.port={port}", "--server.address=127.0.0.1", "--server.fileWatcherType=none"]
    url = f"http://127.0.0.1:{port}{base}/"
    with running([*command, f"--server.baseUrlPath={base}"], f"{url}_stcore/health") as process:
        yield url, process


@contextmanager
def serve_files(folder):
    """Yields the address of a folder under `python -m http.server`."""
    port = free_port()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with running(command, url := f"http://127.0.0.1:{port}/", cwd=folder, stderr=subprocess.DEVNULL):
        yield url


@contextmanager
def serve_site():
    """Builds the static site, and yields its address, under a sub-path, and its folder.

    To spare the build, LOGREG_SITE can name the folder of an earlier one.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "logreg"
        if built := os.environ.get("LOGREG_SITE"):
            shutil.copytree(built, folder)
        else:
            subprocess.run([sys.executable, "-m", "logreg.hosts.site.build", folder], cwd=ROOT, check=True)
        with serve_files(name) as url:
            yield f"{url}logreg/", folder


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=SOFTWARE_3D)


def launch_with_profile(playwright, folder):
    """A context with a cache on disk, as readers have. Other contexts keep no large file."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=CHROMIUM, args=SOFTWARE_3D, **PROJECTOR
    )


def settle(page):
    """Wait until Python has answered every gesture and the charts are drawn, on either host."""
    page.wait_for_timeout(130)  # the page refreshes aria-busy ten times a second
    page.wait_for_function(
        """() => document.querySelector('.stage')?.ariaBusy === 'false'
            && document.querySelector('.stage').dataset.answered
            && (document.querySelector('.stApp')?.dataset.testScriptState ?? 'notRunning') === 'notRunning'
            && [...document.querySelectorAll('.ground')]
                .filter((ground) => ground.checkVisibility())
                .every((ground) => ground.parentNode.querySelector('.ground svg, canvas:not([hidden])'))""",
        timeout=90_000,
    )


def visit(page, url):
    page.goto(url)
    settle(page)
    return page


def part(page, key, inside=""):
    return page.locator(f'.logreg [data-key="{key}"] {inside}').first


def spot(locator, x, y):
    """The pixel at shares of an element's width and height."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(page, locator, start, end, release=True, steps=8):
    page.mouse.move(*spot(locator, *start))
    page.mouse.down()
    page.mouse.move(*spot(locator, *end), steps=steps)
    if release:
        page.mouse.up()
    settle(page)


def choose(page, key, label):
    control(page, key, "select").select_option(label=label)
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def touch_drag(page, locator, start, end, steps=8):
    (x0, y0), (x1, y1) = spot(locator, *start), spot(locator, *end)
    screen = page.context.new_cdp_session(page)
    for i in range(steps + 1):
        finger = {"x": x0 + (x1 - x0) * i / steps, "y": y0 + (y1 - y0) * i / steps}
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if i else "touchStart", "touchPoints": [finger]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)


def open_settings(page):
    """Open the drawer, and every fold in it."""
    opener = part(page, "settings", "> button")
    if opener.get_attribute("aria-expanded") != "true":
        opener.click()
    part(page, "settings").evaluate(
        "(box) => box.querySelectorAll('details').forEach((d) => (d.open = true))"
    )
    settle(page)


def control(page, key, inside=""):
    """A part of the page, wherever it is tucked away."""
    if not part(page, key).is_visible():
        open_settings(page)
    return part(page, key, inside)


def go_to(page, name):
    """Another page, by the navigation."""
    part(page, f"to_{name}").dispatch_event("click")
    part(page, f"page_{name}").wait_for()
    settle(page)


def pick_table(page, path):
    control(page, "upload").click()
    page.locator("input[type=file]").set_input_files(path)


def upload(page, path):
    pick_table(page, path)
    expect(page.locator(".file")).to_contain_text(Path(path).name, timeout=60_000)
    use_table(page)


def use_table(page):
    part(page, "use").click(timeout=90_000)
    page.locator("dialog").wait_for(state="detached")
    settle(page)


def close_dialog(page):
    page.locator("dialog > header button").click()
    page.locator("dialog").wait_for(state="detached")


def shared_link(page):
    part(page, "share").click()
    link = part(page, "link", "textarea").input_value()
    close_dialog(page)
    return link


def consenting_link(page):
    """A link with the upload in it."""
    part(page, "share").click()
    expect(part(page, "include")).to_be_visible()
    expect(part(page, "link")).to_have_count(0)
    part(page, "include", "input").click()
    link = part(page, "link", "textarea").input_value()
    close_dialog(page)
    return link


def scene_of(page):
    return codec.from_token(shared_link(page).partition("?s=")[2])


def count(page):
    """How many points the Lab's data chart says that it has."""
    described = part(page, "data", ".ground").get_attribute("aria-label")
    return sum(int(number.replace(",", "")) for number in re.findall(r"([\d,]+) (?:points|个点)", described))


def link_to(url, changes=None, preset="two_minima"):
    scene = changed(presets.with_preset(presets.opening(), preset), changes or {})
    return codec.to_link(scene, url)


def spray(page, y=0.1, release=True):
    """A stroke on the Lab's data chart."""
    drag(page, part(page, "data", ".area"), (0.1, y), (0.4, y), release)
