"""A short visit in Firefox and in WebKit, on each host."""

import pytest

from tests.browser import other_browsers
from tests.browser.driver import link_to

LIVE = "document.querySelector('.stage[aria-busy=false]')?.dataset.answered"
DESCRIBED = "document.querySelector('[data-key=data] .ground:has(svg)')?.ariaLabel"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other(request):
    with getattr(other_browsers, request.param)() as browser:
        yield browser


@pytest.mark.hosts("streamlit", "site")
def test_draw_reload_and_read_a_lesson(other, url):
    other.goto(link_to(url))
    other.wait_for(LIVE)
    before = other.wait_for(DESCRIBED)
    address = other.evaluate("location.href")
    other.drag("[data-key=data] .area", (0.1, 0.1), (0.4, 0.1))
    other.wait_for(f"location.href !== '{address}' && {LIVE} && {DESCRIBED} !== '{before}'")
    drawn = other.evaluate(DESCRIBED)
    assert other.evaluate("getSelection().toString()") == ""

    other.evaluate("(window.old = true) && location.reload()")
    assert other.wait_for(f"!window.old && {LIVE} && {DESCRIBED}") == drawn

    other.evaluate("document.querySelector('[data-key=to_sigmoid]').click()")
    other.wait_for(f"document.querySelector('.essay .katex') && {LIVE}")
    reading = "document.querySelector('.figure:has(.slider) .reading').textContent"
    shown = other.evaluate(reading)
    other.drag(".figure .slider input", (0.5, 0.5), (0.93, 0.5))
    other.wait_for(f"{reading} !== {shown!r}")
