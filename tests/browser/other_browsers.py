"""Drives Debian's Firefox and WebKit, which Playwright cannot: it needs builds of its own.

Firefox speaks WebDriver BiDi itself, and WebKit has a classic WebDriver.
"""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from websockets.sync.client import connect

from tests.browser.conftest import require
from tests.browser.driver import free_port


@dataclass(frozen=True)
class Browser:
    goto: Callable
    evaluate_text: Callable  # takes an expression whose value is a string
    perform: Callable  # takes WebDriver's input actions

    def evaluate(self, expression):
        return json.loads(self.evaluate_text(f"JSON.stringify(({expression}) ?? null)"))

    def wait_for(self, expression, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, (expression, self.evaluate("document.body.innerText"))
            time.sleep(0.2)
        return value

    def drag(self, selector, start, end):
        """From and to shares of an element's width and height."""
        self.evaluate(f"document.querySelector('{selector}').scrollIntoView({{ block: 'nearest' }})")
        box = self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect()")
        first, last = (
            {
                "type": "pointerMove",
                "x": int(box["x"] + x * box["width"]),
                "y": int(box["y"] + y * box["height"]),
            }
            for x, y in (start, end)
        )
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        self.perform([{"type": "pointer", "id": "mouse", "actions": [first, down, last, up]}])


@contextmanager
def listening(command, port):
    """It starts processes of its own, so the whole group is stopped."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(
            command(home), env=os.environ | {"HOME": home}, start_new_session=True, **quiet
        )
        try:
            for _ in range(600):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "Firefox is not installed")
    port, numbers = free_port(), itertools.count()
    options = ["--headless", "--no-remote", "--width=1366", "--height=900", f"--remote-debugging-port={port}"]
    with (
        listening(lambda home: [program, *options, "--profile", home], port),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60, ping_interval=None) as line,
    ):

        def call(method, **params):
            line.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            answer = json.loads(line.recv(timeout=120))
            assert answer["type"] == "success", answer
            return answer["result"]

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.getTree")["contexts"][0]["context"]}
        yield Browser(
            lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab),
            lambda code: call("script.evaluate", expression=code, target=tab, awaitPromise=False)["result"][
                "value"
            ],
            lambda actions: call("input.performActions", actions=actions, **tab),
        )


@contextmanager
def webkit():
    require(
        shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"), "WebKitWebDriver or xvfb is missing"
    )
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver"]

    def call(path, **body):
        request = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode())
        with urllib.request.urlopen(request, timeout=120) as answer:
            return json.load(answer)["value"]

    with listening(lambda home: [*command, f"--port={port}"], port):
        session = f"session/{call('session', capabilities={})['sessionId']}"
        call(f"{session}/window/rect", width=1366, height=900)
        yield Browser(
            lambda url: call(f"{session}/url", url=url),
            lambda code: call(f"{session}/execute/sync", script=f"return {code}", args=[]),
            lambda actions: call(f"{session}/actions", actions=actions),
        )
