from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import driver


def require(found, reason):
    if not found:
        pytest.skip(reason)


@pytest.fixture(scope="package")
def browser():
    require(driver.CHROMIUM, "Chromium is not on PATH, and CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield driver.launch(playwright)


@pytest.fixture(scope="package")
def url(browser):
    with driver.serve() as (address, _):
        yield address


@pytest.fixture
def new_page(browser):
    """Makes separate visitors. None may hit a script error or call on another server."""
    contexts, faults = [], []

    def note_outside_request(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(request.url)

    def make(device=driver.PROJECTOR):
        contexts.append(browser.new_context(**device))
        contexts[-1].on("weberror", lambda fault: faults.append(fault.error.stack))
        contexts[-1].on("request", note_outside_request)
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def lab(new_page, url):
    """A scene that the tests know, whichever one the app opens with."""
    return driver.visit(new_page(), driver.link_to(url))
