"""One figure in someone else's article."""

import html
import re

import pytest
from playwright.sync_api import expect

from logreg.views import embeds
from logreg.views.pages import pages
from tests.browser.driver import part, press, serve_files, settle, visit

# How far the figure sticks out of its frame, down and across.
OVERFLOW = """() => {
    const parts = document.querySelectorAll(".embedded, .embedded :is(.panel, label, button, .table)");
    const shown = [...parts].filter((part) => part.checkVisibility());
    const farthest = (side) => Math.max(...shown.map((part) => part.getBoundingClientRect()[side]));
    return [farthest("bottom") - innerHeight, farthest("right") - innerWidth];
}"""


def embed_code(page, figure):
    """As a reader gets it, from the menu of the figure's first panel."""
    menu = part(page, f"{figure}_figure", ".panel details")
    menu.locator("summary").click()
    menu.get_by_role("button", name="Embed").click()
    code = part(page, "code", "textarea").input_value()
    part(page, "code").get_by_role("button", name="Copy embed code").click()
    expect(part(page, "code", "button")).to_have_text("Copied")
    page.keyboard.press("Escape")
    settle(page)
    return code


@pytest.fixture
def publish(tmp_path, new_page):
    """Opens an article, on another origin, that holds the pieces of code in a column of some width."""
    with serve_files(tmp_path) as address:

        def article(codes, width=700):
            (tmp_path / "index.html").write_text(
                f'<main style="width: {width}px">{"".join(codes)}</main>', "utf-8"
            )
            page = new_page({"viewport": {"width": 1000, "height": 2400}, "locale": "zh-CN"})
            page.goto(address)
            return page, [frame.content_frame() for frame in page.query_selector_all("iframe")]

        yield article


def slide(figure):
    """Move its first slider to the end, and give the words that it then has."""
    before = figure.locator(".reading").inner_text()
    figure.locator(".slider input").first.press("End")
    expect(figure.locator(".reading")).not_to_have_text(before, timeout=90_000)
    return figure.locator(".reading").inner_text()


def test_an_embed_is_the_figure_as_it_was_left_alone_and_live(new_page, url, host, publish):
    page = visit(new_page(), f"{url}convexity")
    untouched = embed_code(page, "one_point")
    reading = slide(part(page, "one_point_figure"))
    article, (first, second) = publish([untouched, embed_code(page, "one_point")])
    if host == "site":
        first.locator(".ground svg").first.wait_for()
        second.get_by_role("button", name="Show this figure").wait_for()
        assert not article.workers
        press(second, "▶ Show this figure")
        assert len(article.workers) == 1
    expect(second.locator(".reading")).to_have_text(reading, timeout=90_000)
    expect(first.locator(".figure")).to_have_count(1)
    expect(first.locator(".logreg :is(nav, a, .prose, h1)")).to_have_count(0)
    assert slide(first) == reading  # and so in the author's language, not the reader's


@pytest.mark.hosts("streamlit")
def test_an_unknown_figure_gets_a_message(new_page, url):
    expect(visit(new_page(), f"{url}convexity?figure=gone").get_by_role("alert")).to_contain_text(
        "no such figure"
    )


@pytest.mark.hosts("streamlit")
def test_the_two_maps_stand_side_by_side_in_an_article_and_in_order_on_a_phone(new_page, url):
    page = visit(new_page(), f"{url}?figure=maps")
    for width, along, across in ((700, "x", "y"), (360, "y", "x")):
        page.set_viewport_size({"width": width, "height": 900})
        mle, ols = (part(page, key).bounding_box() for key in ("mle", "ols"))
        assert (mle[along] < ols[along], mle[across]) == (True, ols[across])


@pytest.mark.parametrize("name", pages())
def test_every_figure_fits_its_iframe_from_360_to_700_px(new_page, streamlit_url, site_url, name):
    """The code comes from one host and the figure from the other, so that Pyodide never has to start."""
    author, reader = visit(new_page(), streamlit_url + name.replace("lab", "")), new_page()
    if (skip := author.locator(".withheld button")).count():
        skip.first.click()
        settle(author)
    for figure in embeds.figures_of(name):
        part(author, f"{figure}_figure", ".panel .embed").dispatch_event("click")
        code = part(author, "code", "textarea").input_value()
        author.keyboard.press("Escape")
        author.locator("dialog").wait_for(state="detached")
        wide, narrow = map(int, re.search(r"clamp\((\d+)px.* (\d+)px\)", code).groups())
        address = html.unescape(re.search('src="(.*?)"', code)[1])
        reader.goto(re.sub(r"s=[\w-]+&", "", address.replace(streamlit_url, site_url)))
        reader.locator(".ground svg").first.wait_for()
        for width, height in ((700, wide), (560, wide), (559, narrow), (360, narrow)):
            reader.set_viewport_size({"width": width, "height": height})
            reader.wait_for_timeout(50)
            assert max(reader.evaluate(OVERFLOW)) <= 0, (figure, width)
    assert not reader.workers
