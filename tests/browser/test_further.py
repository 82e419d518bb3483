"""Drawing a curved boundary, and playing the network's race."""

from playwright.sync_api import expect

from tests.browser.driver import choose, drag, part, press, settle, visit


def test_drawing_three_stripes_needs_a_square(new_page, url):
    page = visit(new_page(), f"{url}curves")
    reading = part(page, "terms_figure", ".reading")
    press(page, "Clear all points")
    expect(reading).to_contain_text("both classes")
    for name, x in (("class 0", 0.15), ("class 1", 0.5), ("class 0", 0.85)):
        press(page, name)
        drag(page, part(page, "mle", ".area"), (x, 0.2), (x, 0.8))
    expect(reading).to_contain_text("both boundaries are straight")
    part(page, "curves.terms.first_square", "input").click()
    expect(reading).to_contain_text("MLE gets 100%")
    expect(part(page, "ladder", "figcaption")).to_contain_text("points held back")
    page.reload()
    settle(page)
    expect(reading).to_contain_text("MLE gets 100%")


def test_the_networks_boundary_moves_as_the_race_plays(new_page, url):
    page = visit(new_page(), f"{url}networks")
    area = part(page, "ols", ".area")
    at_the_start = area.inner_html()
    part(page, "networks.playback", ".play").click()
    expect(part(page, "networks.playback", ".value")).to_have_text("step 100 of 100", timeout=30_000)
    assert area.inner_html() != at_the_start
    choose(page, "networks.source", "XOR")
    for start, end, verdict in ((0.02, 0.98, "MLE is clearly"), (0.98, 0.02, "Neither has a clear lead")):
        drag(page, part(page, "networks.confidence", "input"), (start, 0.5), (end, 0.5))
        expect(part(page, "race_figure", ".reading")).to_contain_text(verdict)
