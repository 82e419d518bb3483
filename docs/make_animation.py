"""Records convexity.gif from the real app: `python -m docs.make_animation`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import driver

BLENDS = [
    1,
    0.5,
    0.6,
    0.65,
    0.7,
    0.75,
    0.8,
    0.85,
    0.9,
    0.95,
]
PAUSES_MS = {1: 2200, 0.5: 1200}

with driver.serve() as (url, _), sync_playwright() as playwright:
    page = driver.visit(driver.launch(playwright).new_page(**driver.PROJECTOR), url)
    frames = []
    for blend in BLENDS:
        driver.part(page, "display.blend", "input").fill(str(blend))
        driver.settle(page)
        page.evaluate("document.activeElement.blur()")
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))

palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
durations = [PAUSES_MS.get(blend, 220) for blend in BLENDS]
first.save(
    Path(__file__).with_name("convexity.gif"), save_all=True, append_images=others, duration=durations, loop=0
)
