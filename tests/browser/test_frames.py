"""The app inside another page, and on plain http."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    count,
    go_to,
    link_to,
    part,
    serve,
    serve_files,
    settle,
    shared_link,
    spot,
    visit,
)

PLAIN = '<iframe src="{}" width=1340 height=740></iframe>'
# As Community Cloud does: the iframe starts from the outer address, which then follows the app's messages.
WRAPPER = """<iframe width=1340 height=740></iframe><script>
document.querySelector("iframe").src = "/~/+" + location.pathname + location.search;
onmessage = ({ data }) => {
  const follow = (address) => history.replaceState(null, "", address);
  if (data.type === "SET_QUERY_PARAM") follow(location.pathname + data.queryParams);
  if (data.type === "SET_CURRENT_PAGE_NAME") follow(`/${data.currentPageName}${location.search}`);
};
</script>"""


@pytest.fixture
def other_site(tmp_path):
    """Its address, and the file that it serves there."""
    with serve_files(tmp_path) as address:
        yield address, tmp_path / "index.html"


def answer_with(page, addresses, html):
    page.route(addresses, lambda route: route.fulfill(content_type="text/html", body=html))


def framed(page):
    frame = page.locator("iframe").element_handle().content_frame()
    settle(frame)
    return frame


def add_a_point(page, frame):
    page.mouse.click(*spot(part(frame, "data", ".area"), 0.1, 0.1))
    settle(frame)


def test_in_a_wrapper_the_address_follows_and_a_link_opens_as_it_was_sent(new_page):
    with serve(base="/~/+") as (inner, _):
        page, outer = new_page(), inner.removesuffix("~/+/")
        answer_with(page, lambda address: not address.startswith(inner), WRAPPER)
        page.goto(link := link_to(outer))
        add_a_point(page, frame := framed(page))
        go_to(frame, "answer")
        go_to(frame, "lab")
        page.wait_for_url(lambda address: "?s=" in address and address != link)
        assert shared_link(frame) == page.url
        page.reload()
        frame = framed(page)
        assert count(frame) == 111
        expect(frame.get_by_role("button", name="Undo")).to_be_enabled()
        page.goto(link)
        assert count(framed(page)) == 110
        page.go_back()
        assert count(framed(page)) == 111


@pytest.mark.parametrize("same_origin", [True, False])
def test_in_a_slide_a_reload_keeps_the_work_and_share_gives_a_live_link(
    new_page, url, other_site, same_origin
):
    page, (address, file) = new_page(), other_site
    file.write_text(PLAIN.format(link_to(url) + "&embed=true"))
    slide = f"{url}slides/one.html" if same_origin else address
    answer_with(page, f"{url}slides/one.html", file.read_text())
    page.goto(slide)
    add_a_point(page, frame := framed(page))
    go_to(frame, "answer")
    go_to(frame, "lab")
    page.reload()
    frame = framed(page)
    assert count(frame) == 111
    assert count(visit(new_page(), copied_link(page, frame))) == 111
    if same_origin:
        page.goto("about:blank")
        page.goto(slide)
        assert count(framed(page)) == 110


def copied_link(page, frame):
    part(frame, "share").click()
    part(frame, "link", "button").click()
    expect(part(frame, "link", "button")).to_have_text("Copied")
    part(frame, "link", "textarea").evaluate("(area) => Object.assign(area, { value: '', readOnly: false })")
    page.keyboard.press("Control+v")
    return part(frame, "link", "textarea").input_value()


def test_copy_works_without_the_clipboard_interface_as_on_plain_http(new_page, url):
    page = new_page()
    page.add_init_script("delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID")
    visit(page, link_to(url))
    assert copied_link(page, page) == link_to(url)
