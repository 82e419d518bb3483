"""Charts saved for print."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from logreg.figures import colors
from tests.browser.driver import PHONE, PROJECTOR, link_to, part, visit
from tests.browser.test_sharing import download

SVG = "{http://www.w3.org/2000/svg}"


def open_dialog(page, panel):
    part(page, panel, ".head summary").click()
    part(page, panel, ".head .menu button:not(.square)").click()
    return page.locator("dialog")


def saved(page, name):
    return download(page, page.locator("dialog").get_by_role("button", name=name))


@pytest.mark.hosts("streamlit", "site")
def test_the_pair_is_saved_at_the_chosen_size_with_its_keys_and_plain_lettering(lab):
    shown = [
        words
        for key in ("mle", "ols")
        for words in part(lab, key).locator("h3, figcaption > span").all_text_contents()
    ]
    dialog = open_dialog(lab, "ols")
    dialog.get_by_label("Charts").select_option("all")
    dialog.get_by_label("Width (mm)").fill("200")
    svg = ElementTree.parse(saved(lab, "SVG")).getroot()
    assert (svg.get("width"), svg.get("height")) == ("200mm", "100mm")
    assert len(shown) == 8
    assert all(words.strip() in "".join(svg.itertext()) for words in shown)
    assert [text.text for text in svg.iter(f"{SVG}text") if "start" in (text.text or "")] == ["start"] * 2
    assert not [text for text in svg.iter(f"{SVG}text") if text.get("textLength")]
    keys = [each for each in svg.iter(f"{SVG}svg") if each.get("class") == "symbol scale"]
    assert len(keys) == 2
    assert all(len({step.get("fill") for step in key}) > 5 for key in keys)
    with Image.open(saved(lab, "PNG")) as png:
        assert np.divide(png.size, png.info["dpi"]) * 25.4 == pytest.approx([200, 100], abs=0.1)
    dialog.get_by_label("Width (mm)").fill("5000")
    dialog.get_by_role("button", name="PNG").click()
    expect(dialog.locator("input:invalid")).to_be_focused()


@pytest.mark.parametrize("kind", ["loss", "surface"])
def test_a_dark_phone_saves_one_chart_on_white(new_page, url, kind):
    page = visit(new_page(PHONE), link_to(url, {"display.map": kind}))
    open_dialog(page, "ols")
    with Image.open(saved(page, "PNG")) as png:
        pixels = np.asarray(png.convert("RGB"))
    assert pixels.shape == (1181, 1004, 3)
    assert (pixels[[0, -1]] == 255).all()
    assert (pixels[400:700, 400:700] < 250).any(axis=2).mean() > 0.5  # the map


def test_a_printed_page_is_light_and_each_chart_fills_its_box(new_page, url):
    page = visit(new_page(PROJECTOR | {"color_scheme": "dark"}), url)
    title = part(page, "mle", "h3")
    on_screen = title.evaluate("(title) => title.style.color")
    # The sheet is narrower than the screen, and the browser gives no script the time to redraw for it.
    misfits = page.evaluate("""() => {
        dispatchEvent(new Event("beforeprint"));
        const sheets = [...document.querySelector("link[href$='index.css']").sheet.cssRules];
        const rules = sheets.flatMap(({ styleSheet }) => [...styleSheet.cssRules]);
        for (const { media } of rules) if (media?.mediaText === "print") media.mediaText = "all";
        document.querySelector(".stage").style.width = "900px";
        return [...document.querySelectorAll(".canvas")].flatMap((canvas) => {
            const box = canvas.getBoundingClientRect();
            const chart = canvas.querySelector(".main-svg").getBoundingClientRect();
            return ["left", "right", "top", "bottom"].map((side) => Math.abs(box[side] - chart[side]));
        });
    }""")
    assert (len(misfits), max(misfits) < 1.5) == (12, True)
    expect(title).to_have_css("color", "rgb({}, {}, {})".format(*ImageColor.getrgb(colors.MLE)))
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(title).to_have_css("color", on_screen)
