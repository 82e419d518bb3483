"""How soon each host shows its first picture and answers its first gesture, and how much it downloads."""

import asyncio
import gzip
import mimetypes
import os
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.measure import problem
from tests.browser import driver

REPEATS = int(os.environ.get("REPEATS", "3"))
# Notes when the first chart has been painted, and when Python's first view has.
WATCH = """const painted = (holds) => new Promise((done) => {
    const stop = () => setTimeout(() => done(performance.now()));
    const look = () => (holds() ? requestAnimationFrame(stop) : setTimeout(look, 20));
    look();
});
window.picture = painted(() => document.querySelector(".js-plotly-plot svg"));
window.live = painted(() => document.querySelector(".stage")?.dataset.answered);"""


@contextmanager
def static_host(folder):
    """Serves as static hosts do, with gzip. At worst, as here, the browser revalidates every file."""
    packed = cache(lambda path: gzip.compress(path.read_bytes(), 6))
    for path in folder.rglob("*.*"):
        if path.is_file():
            packed(path)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            path = folder / (urlsplit(self.path).path.lstrip("/") or "index.html")
            known = self.headers["If-None-Match"] == '"same"'
            body = b"" if known else packed(path)
            self.send_response(304 if known else 200)
            headers = {
                "Content-Type": mimetypes.guess_type(path)[0],
                "Content-Encoding": "gzip",
                "ETag": '"same"',
            }
            for name, value in (headers | ({} if known else {"Content-Length": len(body)})).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def line_to(url, bits_per_second):
    """A relay whose connections share one rate. Yields its address, and the sizes of all that comes down."""
    loop, port, sizes = asyncio.new_event_loop(), driver.free_port(), []
    free_at = 0.0

    async def pump(reader, writer, down):
        nonlocal free_at
        with suppress(ConnectionError):
            while chunk := await reader.read(2**14 if bits_per_second else 2**20):
                if down:
                    sizes.append(len(chunk))
                if down and bits_per_second:
                    # A late timer is made up for, so that it does not lower the rate.
                    free_at = max(free_at, loop.time() - 0.02) + 8 * len(chunk) / bits_per_second
                    await asyncio.sleep(free_at - loop.time())
                writer.write(chunk)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        await asyncio.gather(pump(reader, far_writer, False), pump(far_reader, writer, True))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, "127.0.0.1", port), loop).result()
    yield f"http://127.0.0.1:{port}/", sizes
    loop.call_soon_threadsafe(server.close)


def two_visits(playwright, url, query, bits_per_second):
    """Seconds to the picture, seconds until live, and megabytes: for a new profile, and for its return."""
    with tempfile.TemporaryDirectory() as profile, line_to(url, bits_per_second) as (address, sizes):
        context = driver.launch_with_profile(playwright, profile)
        context.add_init_script(WATCH)
        visits = []
        for _ in range(2):
            sizes.clear()
            page = context.new_page()
            page.goto(address + query, wait_until="commit")
            picture = page.evaluate("picture")
            live = picture if query else page.evaluate("live")
            visits.append((picture / 1000, live / 1000, sum(sizes) / 1e6))
            page.close()
        context.close()
    return visits


def visits():
    with ExitStack() as stack:
        _, folder = stack.enter_context(driver.serve_site())
        hosts = {
            "empty Streamlit app": (
                stack.enter_context(driver.serve(script="benchmarks/peers/stock_app.py"))[0],
                "?job=empty",
            ),
            "Streamlit host": (stack.enter_context(driver.serve())[0], ""),
            "static site": (stack.enter_context(static_host(folder)), ""),
        }
        playwright = stack.enter_context(sync_playwright())
        yield (
            "line",
            "visit",
            "host",
            "first picture",
            "live",
            "downloaded",
            "picture ÷ empty app's",
            "live ÷ Streamlit host's picture",
        )
        for line, rate in (("loopback", None), ("10 Mbit/s", 10e6)):
            # The hosts take turns, so that a change in the machine's load falls on all.
            rounds = [
                {name: two_visits(playwright, *host, rate) for name, host in hosts.items()}
                for _ in range(REPEATS)
            ]
            for i, visit in enumerate(("first", "second")):
                medians = {
                    name: [*map(median, zip(*(each[name][i] for each in rounds), strict=True))]
                    for name in hosts
                }
                for name, (picture, live, size) in medians.items():
                    ratios = picture / medians["empty Streamlit app"][0], live / medians["Streamlit host"][0]
                    yield (
                        line,
                        visit,
                        name,
                        f"{picture:.1f} s",
                        f"{live:.1f} s",
                        f"{size:.2f} MB",
                        *(f"{r:.2f}" for r in ratios),
                    )


# WebAssembly's memory only grows, so its last size is its peak.
NOTE_GROWTH = """() => {
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = function (pages) {
        self.memory = this;
        return grow.call(this, pages);
    };
}"""


def largest_upload():
    """A CSV file at both limits, from choosing it until the Lab has fitted it."""
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "large.csv"
        np.savetxt(
            path, np.column_stack(problem(1_000_000, 5)), "%.16g", ",", header="a,b,c,d,e,y", comments=""
        )
        hosts = {"Streamlit host": driver.serve(), "static site": driver.serve_site()}
        browser = driver.launch(stack.enter_context(sync_playwright()))
        for name, served in hosts.items():
            with served as (url, _), browser.new_context(**driver.PROJECTOR) as context:
                context.set_default_timeout(900_000)
                page = driver.visit(context.new_page(), url)
                for worker in page.workers:
                    worker.evaluate(NOTE_GROWTH)
                start = time.perf_counter()
                driver.pick_table(page, path)
                driver.part(page, "use").click()
                page.locator("dialog").wait_for(state="detached")
                page.wait_for_function("document.querySelector('.stage').ariaBusy === 'false'")
                seconds = time.perf_counter() - start
                assert driver.count(page) == 1_000_000
                peaks = (worker.evaluate("memory.buffer.byteLength") / 2**20 for worker in page.workers)
                yield (
                    name,
                    f"{path.stat().st_size / 2**20:.0f} MB",
                    f"{seconds:.0f} s",
                    *(f"{peak:.0f} MB of memory" for peak in peaks),
                )
