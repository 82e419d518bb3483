"""The app, in Chromium."""

import math
import os
import re
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.latency import delayed
from benchmarks.measure import ms, problem, row
from logreg.limits import changed
from logreg.scene import codec, presets
from tests.browser import driver
from tests.browser.driver import part, settle, spot, visit

# From the reader's gesture until `ready()` holds and that frame has been painted.
TIMER = """([gesture, ready]) => {
    window.took = new Promise((done) => addEventListener(gesture, (event) => {
        const isReady = eval(ready)(), stop = () => done(performance.now() - event.timeStamp);
        const check = () => (isReady() ? setTimeout(stop) : requestAnimationFrame(check));
        requestAnimationFrame(check);
    }, { once: true, capture: true }));
}"""
ANSWERED = """() => {
    const now = () => document.querySelector('.stage').dataset.answered, before = now();
    return () => now() !== before;
}"""
STOCK_REDRAWN = """() => {
    const now = () => [...document.querySelectorAll('.js-plotly-plot')]
        .filter((plot) => plot.querySelector('.contourlevel')).map((plot) => plot.layout.meta);
    const [before] = now();
    return () => now().length === 2 && !now().includes(before);
}"""
PAINTED = """(selector) => document.querySelector(selector)
    && new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"""
# Counts animation frames, and those in which `watched()` has changed.
COUNTER = """(watched) => {
    const read = eval(watched);
    const counts = (window.counts = { frames: 0, changes: 0, start: performance.now() });
    let last = read();
    requestAnimationFrame(function tick() {
        counts.frames++;
        counts.changes += last !== (last = read());
        requestAnimationFrame(tick);
    });
}"""
RATES = "[counts.changes, counts.frames].map((count) => (1000 * count) / (performance.now() - counts.start))"


@contextmanager
def apps():
    """A maker of fresh pages, the Lab's address, and that of the stock app."""
    os.environ["PYTHONPATH"] = str(driver.ROOT)
    with (
        driver.serve() as (url, _),
        driver.serve(script="benchmarks/peers/stock_app.py") as (stock, _),
        sync_playwright() as playwright,
    ):
        browser = driver.launch(playwright)

        def new_page():
            for context in browser.contexts:
                context.close()
            return browser.new_context(**driver.PROJECTOR).new_page()

        yield new_page, url, stock


def lab_link(url, **changes):
    """The opening scene, with 200 points."""
    settings = {"data.size": 190} | {path.replace("_", "."): value for path, value in changes.items()}
    return codec.to_link(changed(presets.opening(), settings), url)


def timed(page, gesture, ready, act):
    page.evaluate(TIMER, [gesture, ready])
    act()
    return page.evaluate("window.took") / 1000


def nudges(page, locator, count):
    """Seconds to answer each of `count` presses of an arrow key, at full resolution."""
    low_end = locator.evaluate("(input) => +input.value < (+input.min + +input.max) / 2")
    times = []
    for _ in range(count):
        times.append(
            timed(page, "keydown", ANSWERED, lambda: locator.press("ArrowRight" if low_end else "ArrowLeft"))
        )
        settle(page)
    return times


def drag_steps(page, locator, count):
    """Seconds to answer each of `count` moves of a pointer that stays down."""
    page.mouse.move(*spot(locator, 0.3, 0.5))
    page.mouse.down()
    times = []
    for i in range(1, count + 1):
        settle(page)
        place = spot(locator, 0.3 + 0.04 * i, 0.5)
        times.append(timed(page, "pointermove", ANSWERED, lambda place=place: page.mouse.move(*place)))
    page.mouse.up()
    settle(page)
    return times


def slider():
    with apps() as (new_page, url, stock):
        page = visit(new_page(), lab_link(url, model_mode="held"))
        share = re.search(r"not convex: \d+%", part(page, "ols", "figcaption").inner_text())[0]
        own = {
            f"{name} slider, {how}": median(measure(page, part(page, key, "input"), 11))
            for name, key in (("data", "data.separation"), ("blend", "display.blend"))
            for how, measure in (("dragged (56 × 56)", drag_steps), ("set (128 × 128)", nudges))
        }
        page = new_page()
        page.goto(f"{stock}?job=slider")
        page.get_by_text(share).wait_for()  # the same answer
        page.locator(".contourlevel").first.wait_for(state="attached")
        times = []
        for i in range(11):
            page.wait_for_timeout(500)
            x, y = spot(page.get_by_test_id("stSlider"), 0.4 + 0.04 * i, 0.7)
            times.append(timed(page, "pointerup", STOCK_REDRAWN, lambda x=x, y=y: page.mouse.click(x, y)))
        for name, took in own.items():
            yield row(name, took, "stock widgets", median(times))


def frame_rate(page, watched, start):
    start()
    page.evaluate(COUNTER, watched)
    page.wait_for_timeout(2300)
    return page.evaluate(RATES)[0]


def playback():
    with apps() as (new_page, url, stock), delayed(url, 0.1) as far:
        page = new_page()
        page.goto(f"{stock}?job=frames")
        play = page.locator(".updatemenu-button")
        peer = frame_rate(page, "() => document.querySelector('.js-line')?.getAttribute('d')", play.click)
        for name, address in (("playback", url), ("playback, 100 ms away", far)):
            page = visit(new_page(), lab_link(address, display_playback_speed=2, run_start=(0, 3, -3)))
            watched = "() => document.querySelector('.player input').value"
            own = frame_rate(page, watched, lambda page=page: page.keyboard.press("Space"))
            yield name, f"{own:.0f} fps", f"Plotly frames {peer:.0f} fps", f"{own / peer:.1f}x"


def wiggle(page, locator, centre, radius):
    """Updates from the server and painted frames per second, while the pointer circles."""
    x, y = spot(locator, *centre)
    page.mouse.move(x + radius[0], y)
    page.mouse.down()
    page.evaluate(COUNTER, "() => document.querySelector('.stage').dataset.answered")
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 3:
        page.mouse.move(x + radius[0] * math.cos(4 * elapsed), y + radius[1] * math.sin(4 * elapsed))
    rates = page.evaluate(RATES)
    page.mouse.up()
    settle(page)
    return rates


GESTURES = {
    "blend slider": ("display.blend", "input", (0.6, 0.5), (200, 0)),
    "data slider": ("data.separation", "input", (0.4, 0.5), (70, 0)),
    "start point": ("ols", ".area", (0.5, 0.5), (70, 70)),
    "brush": ("data", ".area", (0.4, 0.5), (45, 45)),
}


def large_lab(new_page, url):
    page = visit(new_page(), url)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "large.csv"
        np.savetxt(file, np.column_stack(problem(100_000)), "%.6g", ",", header="a,b,y", comments="")
        driver.upload(page, file)
    return page


def dragging():
    with apps() as (new_page, url, _), delayed(url, 0.1) as far:
        yield "gesture", "200 points", "100 ms away", "100,000 rows"
        for name, (key, inside, *path) in GESTURES.items():
            cells = []
            for address in (url, far, None):
                if address is None and key.startswith("data"):
                    cells.append("")
                    continue
                page = visit(new_page(), lab_link(address)) if address else large_lab(new_page, url)
                cells.append("{:.0f}/s at {:.0f} fps".format(*wiggle(page, part(page, key, inside), *path)))
            yield name, *cells


def loading():
    with apps() as (new_page, url, stock):

        def first_picture(address, selector):
            page = new_page()
            page.goto(address, wait_until="commit")
            return page.wait_for_function(PAINTED, arg=selector).json_value() / 1000

        pairs = [
            (
                first_picture(url, "[data-key=progress] .xtick"),
                first_picture(f"{stock}?job=empty", ".js-line"),
            )
            for _ in range(8)
        ]
        own, peer = (median(times) for times in zip(*pairs[1:], strict=True))
        yield "first complete picture", ms(own), f"empty app {ms(peer)}", f"{own / peer:.2f}x as long"


def _each_control(page):
    """Setting -> seconds to the first answer. Long work goes on behind a progress bar after that."""
    page.evaluate(
        "document.querySelectorAll('.logreg details.group').forEach((group) => (group.open = true))"
    )
    times = {}
    for key in page.eval_on_selector_all(
        ".logreg :is(.slider, .choice)", "(all) => all.map((each) => each.dataset.key)"
    ):
        if key in ("preset", "data.source", "classes.source"):  # they would swap the data under test
            continue
        if part(page, key, "input").count():
            times[key] = median(nudges(page, part(page, key, "input"), 2))
        elif (box := part(page, key, "select")).count():
            first = box.evaluate("(list) => list.selectedIndex")
            for index in [*(i for i in range(box.locator("option").count()) if i != first), first]:
                times[f"{key} {index}"] = timed(
                    page, "change", ANSWERED, lambda i=index, b=box: b.select_option(index=i)
                )
                settle(page)
        else:
            for button in page.locator(f'.logreg [data-key="{key}"] button').all()[::-1]:
                times[f"{key} {button.inner_text()}"] = timed(page, "click", ANSWERED, button.click)
                settle(page)
    return times


def controls():
    with apps() as (new_page, url, _):
        for name, make in (
            ("200 points", lambda: visit(new_page(), lab_link(url))),
            ("100,000 rows", lambda: large_lab(new_page, url)),
        ):
            page = make()
            for number in range(8):
                if number:
                    page.get_by_role("link", name="Next:").click()
                    page.get_by_role("heading", level=1).wait_for()
                    page.wait_for_timeout(500)
                    settle(page)
                if number == 1:
                    part(page, "own_data", "input").click()
                    settle(page)
                times = _each_control(page)
                slowest = max(times, key=times.get)
                title = page.title().partition(" ·")[0]
                yield (
                    name,
                    title,
                    f"median {ms(median(times.values()))}",
                    f"slowest {ms(times[slowest])} ({slowest})",
                )
