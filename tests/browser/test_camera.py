"""Every way of turning the 3D view is kept by the next change, and by links."""

from tests.browser.driver import (
    PHONE,
    drag,
    link_to,
    part,
    scene_of,
    settle,
    shared_link,
    spot,
    touch_drag,
    visit,
)

SURFACE = {"display.map": "surface", "model.mode": "held"}


def outlook(page):
    """Where the path and the floor are drawn on the left, which the blend does not move."""
    page.wait_for_timeout(100)
    return part(page, "mle", ".trail").get_attribute("d"), part(
        page, "mle", ".area > svg:not([class]) path"
    ).get_attribute("d")


def assert_kept(page, before):
    turned = outlook(page)
    assert turned != before
    part(page, "display.blend", "input").press("ArrowLeft")
    settle(page)
    assert outlook(page) == turned
    return turned


def test_by_mouse_and_wheel(new_page, url):
    page = visit(new_page(), link_to(url, SURFACE))
    opening, area = outlook(page), part(page, "ols", ".area")
    drag(page, area, (0.5, 0.5), (-0.4, 0.5))  # released outside the chart
    outside = assert_kept(page, opening)
    drag(page, area, (0.5, 0.1), (0.5, 0.95))
    above = assert_kept(page, outside)
    eye = scene_of(page).display.camera
    assert eye[2] > 10 * abs(eye[0])
    page.mouse.move(*spot(area, 0.5, 0.5))
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    settle(page)
    nearer = assert_kept(page, above)
    assert outlook(visit(new_page(), shared_link(page))) == nearer

    page.mouse.move(*spot(area, 0.5, 0.5))
    top = area.bounding_box()["y"]
    page.mouse.wheel(0, 100)
    page.wait_for_timeout(500)
    assert area.bounding_box()["y"] < top
    assert outlook(page) == nearer
    part(page, "ols", "summary").click()
    part(page, "ols", "[aria-label='Automatic zoom']").click()
    settle(page)
    assert outlook(page) == opening


def test_by_touch(new_page, url):
    page = visit(new_page(PHONE), link_to(url, SURFACE))
    opening = outlook(page)
    touch_drag(page, part(page, "ols", ".area"), (0.2, 0.5), (0.7, 0.55))
    assert_kept(page, opening)
