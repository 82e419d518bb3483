"""Every way of turning the 3D view is kept by the next change, and by links."""

import pytest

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

SURFACE = {"display.map": "surface"}


def eyes(page):
    """Where Plotly itself has its two cameras."""
    page.wait_for_timeout(100)
    return page.evaluate(
        """[...document.querySelectorAll('.ground')]
            .flatMap((ground) => Object.values(ground._fullLayout.scene?._scene.getCamera().eye ?? {}))"""
    )


def assert_kept(page, before):
    turned = eyes(page)
    assert turned != pytest.approx(before, abs=0.02)
    part(page, "display.blend", "input").press("ArrowLeft")
    settle(page)
    assert eyes(page) == pytest.approx(turned, abs=0.01)
    assert turned == pytest.approx(scene_of(page).display.camera[:3] * 2, abs=0.01)
    return turned


def test_by_mouse_and_wheel(new_page, url):
    page = visit(new_page(), link_to(url, SURFACE))
    opening, area = eyes(page), part(page, "ols", ".area")
    drag(page, area, (0.5, 0.5), (-0.4, 0.5))  # released outside the chart
    outside = assert_kept(page, opening)
    drag(page, area, (0.5, 0.1), (0.5, 0.95))
    above = assert_kept(page, outside)
    assert above[2] > 10 * abs(above[0])
    page.mouse.move(*spot(area, 0.5, 0.5))
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    settle(page)
    nearer = assert_kept(page, above)
    assert eyes(visit(new_page(), shared_link(page))) == pytest.approx(nearer, abs=0.01)

    page.mouse.move(*spot(area, 0.5, 0.5))
    top = area.bounding_box()["y"]
    page.mouse.wheel(0, 100)
    page.wait_for_timeout(500)
    assert area.bounding_box()["y"] < top
    assert eyes(page) == pytest.approx(nearer, abs=0.01)
    part(page, "ols", "summary").click()
    part(page, "ols", "[aria-label='Automatic zoom']").click()
    settle(page)
    assert eyes(page) == pytest.approx(opening, abs=0.01)


def test_by_touch(new_page, url):
    page = visit(new_page(PHONE), link_to(url, SURFACE))
    opening = eyes(page)
    touch_drag(page, part(page, "ols", ".area"), (0.2, 0.5), (0.7, 0.55))
    assert_kept(page, opening)
