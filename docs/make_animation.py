"""Records lab.gif from the real app: `python -m docs.make_animation`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import driver

STEPS = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 23, 26, 30]
BLENDS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1]
SCREEN = {"x": 0, "y": 44, "width": 1366, "height": 700}

frames, durations = [], []


def record(page, milliseconds):
    driver.settle(page)
    page.evaluate("document.activeElement.blur()")
    frames.append(Image.open(io.BytesIO(page.screenshot(clip=SCREEN))).convert("RGB"))
    durations.append(milliseconds)


with driver.serve() as (url, _), sync_playwright() as playwright:
    page = driver.visit(driver.launch(playwright).new_page(**driver.PROJECTOR), url)
    record(page, 2600)  # the first frame is the finished race, for viewers that do not animate
    for step in STEPS:
        driver.part(page, "display.playback", "input").fill(str(step))
        record(page, 160 if step else 700)
    page.keyboard.press("End")
    record(page, 2000)
    driver.part(page, "guide.bend").click()
    page.mouse.move(0, 0)
    record(page, 1600)
    for blend in BLENDS:
        driver.part(page, "display.blend", "input").fill(str(blend))
        record(page, 380)

palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(
    Path(__file__).with_name("lab.gif"), save_all=True, append_images=others, duration=durations, loop=0
)
