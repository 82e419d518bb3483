import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import driver

# Each visit to the site starts Pyodide, which takes seconds. So the files that test only what is drawn, by
# the same code on either host, run on Streamlit alone unless LOGREG_BOTH_HOSTS is set.
ON_BOTH_HOSTS = {"test_embeds", "test_frames", "test_lab", "test_memory", "test_sharing", "test_upload"}


def require(found, reason):
    if not found:
        pytest.skip(reason)


@pytest.fixture(scope="package")
def playwright():
    require(driver.CHROMIUM, "Chromium is not on PATH, and CHROMIUM does not name it")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    return driver.launch(playwright)


@pytest.fixture(scope="package")
def streamlit_url(browser):
    with driver.serve() as (address, _):
        yield address


@pytest.fixture(scope="package")
def site(browser):
    """The static site's address and folder."""
    require(shutil.which("npm"), "npm is not installed")
    with driver.serve_site() as served:
        yield served


@pytest.fixture(scope="package")
def site_url(site):
    return site[0]


def pytest_generate_tests(metafunc):
    """A test that takes `url` runs on the hosts of its file, unless the mark `hosts` names others."""
    if "url" in metafunc.fixturenames:
        both = metafunc.definition.path.stem in ON_BOTH_HOSTS or os.environ.get("LOGREG_BOTH_HOSTS")
        mark = metafunc.definition.get_closest_marker("hosts")
        metafunc.parametrize("host", mark.args if mark else ["streamlit", "site"] if both else ["streamlit"])


@pytest.fixture
def url(request, host):
    return request.getfixturevalue(f"{host}_url")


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
