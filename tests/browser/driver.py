"""Starts the app and drives it in Chromium. The browser tests, benchmarks and README pictures share it."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PROJECTOR = {"viewport": {"width": 1366, "height": 768}, "locale": "en-GB"}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "locale": "zh-CN",
    "color_scheme": "dark",
    "has_touch": True,
    "is_mobile": True,
}


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def running(command, health_url, cwd=ROOT):
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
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


def launch(playwright):
    software_3d = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=software_3d)


def settle(page):
    """Wait until the server has answered every gesture and the charts are drawn."""
    page.wait_for_timeout(130)  # the page refreshes aria-busy ten times a second
    page.wait_for_function(
        """() => document.querySelector('.stage')?.ariaBusy === 'false'
            && document.querySelector('.stApp')?.dataset.testScriptState === 'notRunning'
            && [...document.querySelectorAll('.ground')]
                .every((ground) => ground.querySelector('svg') && !ground.dataset.notice)""",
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
    part(page, key, "select").select_option(label=label)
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


def upload(page, path):
    press(page, "Your own data")
    page.locator("input[type=file]").set_input_files(path)
    use_table(page)


def use_table(page):
    page.get_by_role("button", name="Use these data").click(timeout=90_000)
    page.get_by_role("dialog").wait_for(state="detached")
    settle(page)


def shared_link(page):
    page.locator(".st-key-share button").click()
    link = page.locator(".st-key-link code").inner_text()
    page.keyboard.press("Escape")
    page.get_by_role("dialog").wait_for(state="detached")
    return link
