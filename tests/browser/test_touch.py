"""A swipe scrolls, until the reader means something else."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE, count, go_to, link_to, part, scene_of, settle, spot, touch_drag, visit


def scrolled_by(page, locator, start, end):
    locator.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
    top = locator.bounding_box()["y"]
    touch_drag(page, locator, start, end)
    page.wait_for_timeout(400)  # the scroll glides on
    return top - locator.bounding_box()["y"]


def test_a_swipe_over_the_data_scrolls_until_a_tool_is_picked(new_page, url):
    page = visit(new_page(PHONE), link_to(url))
    area, ink = part(page, "data", ".area"), page.locator(".brush button").first
    assert scrolled_by(page, area, (0.3, 0.7), (0.3, 0.3)) > 20
    assert count(page) == 110
    ink.tap()
    assert scrolled_by(page, area, (0.3, 0.7), (0.3, 0.3)) == 0
    assert count(page) > 115
    ink.tap()
    assert scrolled_by(page, area, (0.3, 0.7), (0.3, 0.3)) > 20


def test_a_scroll_that_starts_on_a_slider_leaves_it_but_a_tap_or_a_drag_moves_it(new_page, url):
    page = visit(new_page(PHONE), link_to(url))
    slider = part(page, "display.blend", "input")
    assert scrolled_by(page, slider, (0.2, 0.5), (0.2, -5)) > 20
    assert (slider.input_value(), scene_of(page).display.blend) == ("1", 1)
    page.touchscreen.tap(*spot(slider, 0.2, 0.5))
    settle(page)
    assert scene_of(page).display.blend < 0.3
    touch_drag(page, slider, (0.2, 0.5), (0.7, 0.5))
    assert 0.6 < scene_of(page).display.blend == float(slider.input_value()) < 0.8


def test_a_handle_can_be_dragged_again_and_again(new_page, url):
    page, starts = visit(new_page(PHONE), link_to(url)), set()
    for end in ((2.5, -1), (2.5, 0.5), (-2, 2)):
        touch_drag(page, part(page, "ols", ".handle"), (0.5, 0.5), end)
        starts.add(scene_of(page).run.start)
    assert len(starts) == 3


def test_each_entry_of_the_folded_menu_opens_its_own_page(new_page, url):
    page = visit(new_page(PHONE), url)
    for name in ("squares", "holdout", "answer", "sigmoid"):
        part(page, "pages", "> button").tap()
        page.touchscreen.tap(*spot(part(page, f"to_{name}"), 0.3, 0.5))
        expect(part(page, f"page_{name}")).to_be_visible(timeout=30_000)
        settle(page)


def test_a_swipe_over_a_chart_of_curves_scrolls(new_page, url):
    page = visit(new_page(PHONE), url)
    go_to(page, "convexity")
    assert scrolled_by(page, page.locator(".canvas:has(.js-line)").first, (0.5, 0.7), (0.5, 0.3)) > 20


def test_the_tip_on_a_point_closes_at_a_tap_elsewhere_and_when_its_numbers_change(new_page, url):
    points = {"data.source": "blank", "data.drawing.dots": [[0, 0, 0], [1, 2, 1], [2, 1, 0], [-1, 1, 1]]}
    page = visit(new_page(PHONE), link_to(url, points))
    tip = part(page, "data", ".tip")
    for leave in (part(page, "headline").tap, lambda: part(page, "display.blend", "input").press("Home")):
        page.touchscreen.tap(*spot(part(page, "data", ".area"), 0.5, 0.5))
        expect(tip).to_be_visible()
        leave()
        expect(tip).to_be_hidden()
