"""Every page, for readers with a projector, a phone or no mouse."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import require
from tests.browser.driver import PHONE, PROJECTOR, ROOT, drag, part, press, settle, visit
from tests.pages import SCRIPTS

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PATHS = ["", *SCRIPTS]


def test_the_lesson_reads_in_order_and_keeps_the_scene(lab):
    drag(lab, part(lab, "data", ".area"), (0.1, 0.1), (0.3, 0.1))
    drawn = part(lab, "data", ".note").inner_text().partition(".")[0]
    for name in SCRIPTS:
        lab.get_by_role("link", name="Next:").click()
        expect(part(lab, f"{name}.prediction")).to_be_visible()
        settle(lab)
        expect(lab.get_by_text(re.compile("Verdict|overstated"))).to_have_count(0)
        part(lab, f"{name}.prediction", "button").click()
        expect(lab.get_by_text(re.compile("Verdict|overstated")).first).to_be_visible()
        expect(lab.locator(".katex-error, [data-testid=stException]")).to_have_count(0)
    lab.get_by_role("button", name="Show me", exact=True).first.click()
    expect(lab.locator(".st-key-verdict")).to_contain_text("not convex")
    part(lab, "own_data", "input").click()
    expect(part(lab, "data", ".note")).to_contain_text(drawn)


def test_the_probe_and_the_chord_follow_the_pointer(new_page, url):
    page = visit(new_page(), f"{url}convexity")
    press(page, "Just show me")
    verdict, area = page.locator(".st-key-verdict"), part(page, "map", ".area")
    drag(page, area, (0.1, 0.1), (0.8, 0.29), release=False)
    expect(verdict).to_contain_text("positive definite")
    page.mouse.up()
    drag(page, area, (0.09, 0.86), (0.7, 0.35))
    drag(page, area, (0.5, 0.5), (0.8, 0.25))
    expect(verdict).to_contain_text("does not rise above")
    press(page, "Find a chord that the loss rises above")
    expect(verdict).to_contain_text("which a convex loss never does")


def test_drawing_a_fourth_class(new_page, url):
    page = visit(new_page(), f"{url}classes")
    part(page, "classes.count", "input").press("ArrowRight")
    settle(page)
    press(page, "Clear all points")
    for name, y in (("class 0", 0.2), ("class 3", 0.8)):
        press(page, name)
        drag(page, part(page, "linear", ".area"), (0.2, y), (0.8, y))
    expect(part(page, "recall", "thead")).to_have_text("points rightclass 0class 3")


@pytest.mark.parametrize("path", PATHS)
def test_on_a_chinese_phone_everything_fits_and_is_translated(new_page, url, path):
    page = visit(new_page(PHONE), url + path)
    if path:
        press(page, "直接看结论")
    parts = page.locator(".stMain :is(.panel, .katex-html .base, .slider, .choice, .table, a, p)")
    assert max(parts.evaluate_all("(all) => all.map((node) => node.getBoundingClientRect().right)")) <= 390
    assert len({panel.bounding_box()["x"] for panel in page.locator(".panel").all()}) <= 1
    page.evaluate(
        "document.querySelectorAll('.katex, code, [data-testid=stIconMaterial]').forEach((n) => n.remove())"
    )
    english = set(re.findall(r"[A-Za-z]{4,}", page.locator(".stMain").inner_text()))
    assert english <= {"English", "IRLS", "Adam", "softmax", "Probit"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_page, url, scheme):
    require(AXE.exists(), "axe-core is missing; `npm install` fetches it")
    page = new_page(PROJECTOR | {"color_scheme": scheme})
    for path in PATHS:
        visit(page, url + path)
        page.evaluate(
            "document.querySelectorAll('.logreg details.group').forEach((group) => (group.open = true))"
        )
        page.evaluate(AXE.read_text("utf-8"))
        violations = page.evaluate("axe.run('.logreg').then((result) => result.violations)")
        serious = [
            (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        ]
        assert not serious, path
        assert all(ground.get_attribute("aria-label") for ground in page.locator(".ground").all())
