"""The app on both browser hosts, in Chromium. The baseline is a page of stock Streamlit widgets."""

import math
import os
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
from logreg.scene.lessons import SKIPPED
from logreg.views.pages import pages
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
# Counts animation frames, and those in which `watched()` has changed.
COUNTER = """(watched) => {
    const read = eval(watched);
    const counts = (window.counts = { frames: 0, changes: 0, start: performance.now() });
    let last = read();
    requestAnimationFrame(function tick() {
        counts.frames++;
        const now = read();
        if (now !== last) counts.changes++;
        last = now;
        requestAnimationFrame(tick);
    });
}"""
RATES = "[counts.changes, counts.frames].map((count) => (1000 * count) / (performance.now() - counts.start))"


@contextmanager
def apps():
    """A maker of fresh pages, the address of each host, and that of the stock app."""
    os.environ["PYTHONPATH"] = str(driver.ROOT)
    with (
        driver.serve() as (url, _),
        driver.serve_site() as (site, _),
        driver.serve(script="benchmarks/peers/stock_app.py") as (stock, _),
        sync_playwright() as playwright,
    ):
        browser = driver.launch(playwright)

        def new_page():
            for context in browser.contexts:
                context.close()
            return browser.new_context(**driver.PROJECTOR).new_page()

        yield new_page, {"Streamlit": url, "site": site}, stock


def lab_link(url, changes=None):
    """Like the opening scene, but on 200 points of a seed that nothing was tuned to."""
    settings = {"data.seed": 5, "data.size": 180, "data.far_count": 20} | (changes or {})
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


def stock_time(new_page, stock, share=""):
    """Seconds from the release of a stock slider to its two maps."""
    page = new_page()
    page.goto(f"{stock}?job=slider")
    page.get_by_text(f"bends down: {share}").wait_for()
    page.locator(".contourlevel").first.wait_for(state="attached")
    times = []
    for i in range(11):
        page.wait_for_timeout(500)
        x, y = spot(page.get_by_test_id("stSlider"), 0.4 + 0.04 * i, 0.7)
        times.append(timed(page, "pointerup", STOCK_REDRAWN, lambda x=x, y=y: page.mouse.click(x, y)))
    return median(times)


def slider():
    with apps() as (new_page, hosts, stock):
        own = {}
        for host, url in hosts.items():
            page = visit(new_page(), lab_link(url))
            share = part(page, "ols", "figcaption").inner_text().rpartition("bends down: ")[2].strip()
            for name, key in (("blend", "display.blend"), ("data", "data.separation")):
                own[f"{host}: {name} slider, to full-size maps"] = median(
                    nudges(page, part(page, key, "input"), 11)
                )
        peer = stock_time(new_page, stock, share)  # which must give the same answer
        for name, took in own.items():
            yield row(name, took, "stock widgets", peer)


def frame_rate(page, watched, start):
    start()
    page.evaluate(COUNTER, watched)
    page.wait_for_timeout(2300)
    return page.evaluate(RATES)[0]


def playback():
    with apps() as (new_page, hosts, stock):
        page = new_page()
        page.goto(f"{stock}?job=frames")
        play = page.locator(".updatemenu-button")
        peer = frame_rate(page, "() => document.querySelector('.js-line')?.getAttribute('d')", play.click)
        long_run = {
            "run.method": "sgd",
            "run.steps": 1000,
            "display.playback.step": 200,
            "display.playback.speed": 0.5,
        }
        for host, url in hosts.items():
            for kind in ("loss", "surface"):
                page = visit(new_page(), lab_link(url, long_run | {"display.map": kind}))
                page.wait_for_timeout(500)
                watched = "() => document.querySelector('[data-key=mle] .trail').getAttribute('d')"
                own = frame_rate(page, watched, lambda page=page: page.keyboard.press("Space"))
                yield (
                    f"{host}: {kind}",
                    f"{own:.0f} fps",
                    f"Plotly frames {peer:.0f} fps",
                    f"{own / peer:.1f}x",
                )


def wiggle(page, locator, centre, radius, presses=True):
    """Updates and painted frames per second, while the pointer circles."""
    x, y = spot(locator, *centre)
    page.mouse.move(x + radius[0], y)
    if presses:
        page.mouse.down()
    shading = "() => document.querySelector('[data-key=data] .under path:last-child').getAttribute('d')"
    page.evaluate(COUNTER, "() => document.querySelector('.stage').dataset.answered" if presses else shading)
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 3:
        page.mouse.move(x + radius[0] * math.cos(4 * elapsed), y + radius[1] * math.sin(4 * elapsed))
    rates = page.evaluate(RATES)
    page.mouse.up()
    settle(page)
    return rates


# The part, the centre and the radius of the pointer's path, and the settings.
GESTURES = {
    "blend slider": ("display.blend", "input", (0.55, 0.5), (130, 0), {}),
    "data slider": ("data.separation", "input", (0.4, 0.5), (60, 0), {}),
    "brush": ("data", ".area", (0.4, 0.5), (45, 45), {}),
    "start point": ("ols", ".area", (0.5, 0.5), (70, 70), {}),
    "pointing": ("ols", ".area", (0.5, 0.5), (70, 70), {}),
    "blend slider in 3D": ("display.blend", "input", (0.55, 0.5), (130, 0), {"display.map": "surface"}),
}


def large_lab(new_page, url):
    page = visit(new_page(), url)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "large.csv"
        np.savetxt(file, np.column_stack(problem(100_000)), "%.6g", ",", header="a,b,y", comments="")
        driver.upload(page, file)
    return page


def dragging():
    with apps() as (new_page, hosts, stock), delayed(hosts["Streamlit"], 0.1) as far:
        baseline = 1 / stock_time(new_page, stock)
        yield "baseline", f"{baseline:.1f}/s"
        cases = {
            f"{host}, {size + 20:,} points": (url, size)
            for size in (180, 1980)
            for host, url in hosts.items()
        }
        cases["Streamlit, 100 ms away"] = far, 180
        yield "gesture", *cases
        for name, (key, inside, centre, radius, settings) in GESTURES.items():
            cells = []
            for url, size in cases.values():
                page = visit(new_page(), lab_link(url, settings | {"data.size": size}))
                path = part(page, key, inside), centre, radius, name != "pointing"
                first, _ = wiggle(page, *path)  # during which the browser is still compiling the code
                if name == "brush":  # or the second stroke would begin with hundreds of points more
                    page.keyboard.press("Control+z")
                    settle(page)
                second, frames = wiggle(page, *path)
                cells.append(f"{first:.0f} then {second:.0f}/s at {frames:.0f} fps, {second / baseline:.1f}x")
            yield name, *cells


def _each_control(page):
    """Setting -> seconds to the first answer. Long work goes on behind a progress bar after that."""
    if part(page, "settings").count():
        driver.open_settings(page)
    times = {}
    keys = "(all) => all.filter((each) => each.checkVisibility()).map((each) => each.dataset.key)"
    for key in dict.fromkeys(page.eval_on_selector_all(".logreg :is(.slider, .choice)", keys)):
        if key.endswith(("preset", "source")) or not part(page, key).is_visible():  # these swap the data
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
            for button in part(page, key).get_by_role("button").all()[::-1]:
                times[f"{key} {button.inner_text()}"] = timed(page, "click", ANSWERED, button.click)
                settle(page)
    return times


def _summary(page):
    times = _each_control(page)
    slowest = max(times, key=times.get)
    return (
        f"{len(times)} changes, median {ms(median(times.values()))}, slowest {ms(times[slowest])} ({slowest})"
    )


def controls():
    lessons = [name for name in pages() if name not in ("lab", "answer")]
    revealed = {f"{name}.prediction": SKIPPED for name in lessons}
    with apps() as (new_page, hosts, _):
        for host, url in hosts.items():
            yield host, "lab, 100,000 rows", _summary(large_lab(new_page, url))
            page = visit(new_page(), lab_link(url, revealed))
            for name in ("lab", *lessons):
                driver.go_to(page, name)
                yield host, name, _summary(page)
