"""Every page, for readers with a projector, a phone or no mouse."""

import re

import pytest
from playwright.sync_api import expect

from logreg.scene.lessons import SKIPPED
from tests.browser.conftest import require
from tests.browser.driver import (
    PHONE,
    PROJECTOR,
    ROOT,
    drag,
    link_to,
    part,
    press,
    settle,
    spot,
    touch_drag,
    visit,
)
from tests.browser.test_touch import scrolled_by
from tests.pages import SCRIPTS

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PATHS = ["", *SCRIPTS]


def revealed(page, url, name, changes=None):
    """A lesson with nothing held back."""
    if not name:
        return visit(page, url)
    language = "zh" if page.evaluate("navigator.language").startswith("zh") else "en"
    opened = {"page": name, f"{name}.prediction": SKIPPED, "language": language}
    return visit(page, link_to(url + name, opened | (changes or {})))


def reading(page, figure):
    return part(page, f"{figure}_figure", ".reading")


def open_folds(page):
    page.evaluate("document.querySelectorAll('.logreg details.group').forEach((fold) => (fold.open = true))")
    settle(page)


def test_the_lessons_read_in_order_and_a_first_answer_stands(lab):
    for name in SCRIPTS:
        lab.get_by_role("link", name="Next:").click()
        part(lab, f"page_{name}").wait_for()
        settle(lab)
        quiz = lab.locator(".quiz").first
        first, second = (quiz.locator("button").nth(number) for number in (0, 1))
        expect(quiz.locator(".after")).to_be_hidden()
        first.click()
        expect(quiz.locator(".after")).to_contain_text(re.compile(r"^(Right|Not quite)\."))
        second.click(force=True)
        settle(lab)
        expect(first).to_have_attribute("aria-pressed", "true")
        expect(second).to_have_attribute("aria-pressed", "false")
        expect(lab.locator(".katex-error, [data-testid=stException]")).to_have_count(0)


@pytest.mark.parametrize(("claim", "figure"), [("convex", "chord"), ("worse", "mislabels")])
def test_show_me_lands_on_its_figure(new_page, url, claim, figure):
    page = revealed(new_page(), url, "answer")
    part(page, f"show_{claim}").click()
    part(page, f"{figure}_figure").wait_for()
    settle(page)
    assert 0 <= part(page, f"{figure}_figure").bounding_box()["y"] < 150
    expect(reading(page, figure)).to_be_in_viewport()


HANDLES = {
    "likelihood": [("by_hand", 0), ("product", 0)],
    "sigmoid": [("new_point", 0)],
    "convexity": [("chord", 0), ("chord", 1), ("hessian", 0)],
    "speed": [("newton", 0)],
}


@pytest.mark.parametrize("device", [PROJECTOR, PHONE], ids=["mouse", "touch"])
@pytest.mark.parametrize("name", HANDLES)
def test_every_handle_can_be_dragged_twice(new_page, url, name, device):
    page = revealed(new_page(device), url, name)
    for figure, number in HANDLES[name]:
        box = part(page, f"{figure}_figure")
        handle = box.locator(".handle").nth(number)
        for stride in (45, -25):
            handle.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
            (x, y), before = spot(handle, 0.5, 0.5), box.inner_html()
            if device is PHONE:
                touch_drag(page, handle, (0.5, 0.5), (0.5 + stride / handle.bounding_box()["width"], 0.5))
            else:
                drag(page, handle, (0.5, 0.5), (0.5 + stride / handle.bounding_box()["width"], 0.5))
            assert spot(handle, 0.5, 0.5) == pytest.approx((x + stride, y), abs=3), (figure, stride)
            assert box.inner_html() != before


def test_the_probe_and_the_chord_follow_the_pointer(new_page, url):
    page = revealed(new_page(), url, "convexity")
    drag(page, part(page, "probe_map", ".area"), (0.1, 0.1), (0.8, 0.29), release=False)
    expect(reading(page, "hessian")).to_contain_text("like a bowl")
    page.mouse.up()
    area = part(page, "chord_map", ".area")
    drag(page, area, (0.09, 0.86), (0.7, 0.35))
    drag(page, area, (0.5, 0.5), (0.8, 0.25))
    expect(reading(page, "chord")).to_contain_text("does not rise above")
    press(page, "Find a chord that the loss rises above")
    expect(reading(page, "chord")).to_contain_text("which a convex loss never does")


def test_releasing_the_probe_beyond_the_edge_leaves_the_axes_alone(new_page, url):
    page = revealed(new_page(), url, "convexity")
    ticks = part(page, "probe_map").locator(".xtick")
    before = ticks.all_text_contents()
    assert before
    for _ in range(2):
        drag(page, part(page, "probe_map", ".area"), (0.5, 0.5), (1.1, 0.5))
        assert ticks.all_text_contents() == before


def test_the_irls_equation_follows_the_player(new_page, url):
    page = revealed(new_page(), url, "squares")
    equation, printed = part(page, "reweighting_figure", ".formula"), set()
    for _ in range(3):
        printed.add(equation.inner_text())
        page.keyboard.press("ArrowRight")
        settle(page)
    assert len(printed) == 3


def test_the_table_of_optimisers_comes_on_request(new_page, url):
    page = revealed(new_page(), url, "speed")
    expect(part(page, "methods")).to_have_count(0)
    part(page, "speed.every_optimiser", "input").click()
    expect(part(page, "methods")).to_contain_text("716")


def test_the_classes_slider_stays_under_the_pointer(new_page, url):
    page = revealed(new_page(), url, "classes")
    slider = part(page, "classes.count", "input")
    page.mouse.move(*spot(slider, 0.05, 0.5))
    place = slider.bounding_box()
    page.mouse.down()
    for share, count in ((0.4, "4"), (0.45, "4"), (0.5, "4"), (0.95, "5"), (0.05, "3")):
        page.mouse.move(place["x"] + share * place["width"], place["y"] + place["height"] / 2)
        settle(page)
        assert (slider.input_value(), slider.bounding_box()) == (count, pytest.approx(place, abs=1))
    page.mouse.up()


def test_drawing_a_fourth_class(new_page, url):
    page = revealed(new_page(), url, "classes")
    part(page, "classes.count", "input").press("ArrowRight")
    settle(page)
    press(page, "Clear all points")
    for name, y in (("class 0", 0.2), ("class 3", 0.8)):
        press(page, name)
        drag(page, part(page, "your_own_figure", ".area"), (0.2, y), (0.8, y))
    expect(part(page, "recall", "thead")).to_have_text("points rightclass 0class 3")


def test_a_swipe_over_the_classes_scrolls_and_draws_nothing(new_page, url):
    page = revealed(new_page(PHONE), url, "classes")
    area = part(page, "your_own_figure", ".area")
    before = area.inner_html()
    assert scrolled_by(page, area, (0.3, 0.7), (0.3, 0.3)) > 20
    assert area.inner_html() == before


@pytest.mark.parametrize("path", PATHS)
def test_on_a_chinese_phone_everything_fits_and_is_translated(new_page, url, path):
    page = revealed(new_page(PHONE), url, path, {"speed.every_optimiser": True})
    open_folds(page)
    parts = page.locator(".stage :is(.panel, .katex-html .base, .slider, .choice, .table, a, p)")
    beyond = "(all) => all.filter((n) => n.getBoundingClientRect().right > 390).map((n) => n.textContent)"
    assert parts.count()
    assert not parts.evaluate_all(beyond)
    # Titles of papers are in italics, and stay in English.
    page.evaluate("document.querySelectorAll('.katex, code, em').forEach((node) => node.remove())")
    english = set(re.findall(r"[A-Za-z]{4,}", page.locator(".stage").inner_text()))
    assert english <= {"English", "IRLS", "Adam", "softmax", "sigmoid", "Probit", "Firth"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_page, url, scheme):
    require(AXE.exists(), "axe-core is missing; `npm install` fetches it")
    page = new_page(PROJECTOR | {"color_scheme": scheme})
    for path in PATHS:
        open_folds(revealed(page, url, path))
        page.evaluate(AXE.read_text("utf-8"))
        violations = page.evaluate("axe.run('.logreg').then((result) => result.violations)")
        serious = [
            (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        ]
        assert not serious, path
        assert all(ground.get_attribute("aria-label") for ground in page.locator(".ground").all())
