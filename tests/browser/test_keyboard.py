"""Everything can be done without a pointer, and the focus is never lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import count, go_to, link_to, part, scene_of, settle, visit

pytestmark = pytest.mark.hosts("streamlit", "site")


def press(page, locator, *keys):
    page.keyboard.press("Tab")  # so that the browser knows that a keyboard is in use
    locator.focus()
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def test_points_are_drawn_moved_and_erased_with_the_cursor(new_page, url):
    page = visit(new_page(), link_to(url, {"data.source": "blank"}))
    cursor, tools = part(page, "data", ".cursor"), page.locator(".brush button")
    press(page, cursor, "Enter", "Shift+ArrowRight", "Enter")
    first, second = scene_of(page).data.drawing.dots
    assert first == (0, 0, 0)
    assert second == pytest.approx((0.86, 0, 0))  # a tenth of the chart
    press(page, tools.nth(3), "Enter")
    press(page, cursor, "Enter", "Shift+ArrowUp", "Shift+ArrowUp", "Enter", "ArrowUp")
    assert scene_of(page).data.drawing.dots[1] == pytest.approx((second[0], 2 * second[0], 0), abs=0.02)
    press(page, tools.nth(2), "Enter")
    press(page, cursor, "Enter")
    assert scene_of(page).data.drawing.dots == (first,)


def test_the_focus_stays_near_a_control_that_goes_away(lab):
    press(lab, lab.get_by_role("button", name="Clear all points"), "Enter")
    assert count(lab) == 0
    expect(lab.locator(".brush :focus")).to_be_enabled()
    press(lab, part(lab, "guide.close"), "Enter")
    expect(part(lab, "guide.open")).to_be_focused()
    press(lab, part(lab, "ols", "summary"), "Enter")
    press(lab, part(lab, "ols").get_by_role("button", name="Save as picture"), "Enter", "Escape")
    expect(part(lab, "ols", "summary")).to_be_focused()
    press(lab, part(lab, "next"), "Enter")
    expect(part(lab, "page_likelihood", "h1")).to_be_focused()


def test_back_returns_to_the_place_that_the_reader_left(lab):
    go_to(lab, "convexity")
    part(lab, "next").click()
    expect(part(lab, "page_speed", "h1")).to_be_in_viewport(timeout=30_000)
    settle(lab)
    lab.go_back()
    expect(part(lab, "page_convexity")).to_be_attached(timeout=30_000)
    expect(part(lab, "next")).to_be_in_viewport(timeout=30_000)
