"""The Lab, by real gestures."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from logreg.data.dataset import load
from logreg.scene import presets
from tests.browser.driver import (
    PHONE,
    PROJECTOR,
    choose,
    control,
    count,
    drag,
    link_to,
    part,
    press,
    scene_of,
    settle,
    shared_link,
    spot,
    touch_drag,
    visit,
)


def path(page, key):
    return part(page, key, ".trail").get_attribute("d")


@pytest.fixture
def opening(new_page, url):
    return visit(new_page(), url)


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def rings(page):
    return part(page, "data", ".moving path").get_attribute("d").count("M")


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_the_first_screen_is_whole_and_fits_a_projector(new_page, url, locale):
    page = visit(new_page(PROJECTOR | {"locale": locale}), url)
    expect(page.locator("h1")).to_contain_text(re.compile("Why is logistic|为什么"))
    for kind in range(4):
        part(page, "display.map").get_by_role("button").nth(kind).click()
        settle(page)
        assert bottom(part(page, "lead")) <= 768
        for key in ("data", "mle", "ols"):
            box = part(page, key, ".area").bounding_box()
            assert min(box["width"], box["height"]) >= 360
            expect(part(page, key, ":is(.under path, canvas):visible")).to_be_attached()


def test_a_phone_shows_the_question_the_map_and_its_slider_first(new_page, url):
    page = visit(new_page(PHONE), url)
    bottoms = [bottom(part(page, key)) for key in ("question", "ols", "display.blend", "headline")]
    assert bottoms == sorted(bottoms)
    assert bottoms[-1] <= 844
    assert page.evaluate("document.querySelector('.stage').scrollWidth") <= 390


def test_the_race_plays_once_but_not_from_a_link(new_page, url):
    moving, pause = PROJECTOR | {"reduced_motion": "no-preference"}, "[aria-label^=Pause]"
    page = new_page(moving)
    page.goto(url)
    page.locator(pause).wait_for(timeout=60_000)
    page.locator(pause).wait_for(state="detached", timeout=60_000)
    for step in ("bend", "own"):  # which ends where it began
        part(page, f"guide.{step}").click()
        settle(page)
    assert page.locator(pause).count() == 0
    part(page, "guide.race").click()
    page.locator(pause).wait_for()
    assert visit(new_page(moving), link_to(url, preset="stranded")).locator(pause).count() == 0


def test_the_steps_can_be_closed_and_stay_closed(opening):
    press(opening, "Close the steps")
    opening.reload()
    settle(opening)
    expect(part(opening, "guide")).to_have_count(0)
    press(opening, "Steps and challenges")
    expect(part(opening, "told")).to_be_visible()


def test_pointing_at_a_map_and_clicking_a_minimum_show_that_classifier(opening):
    points, title = load(presets.STRANDED, None).points, part(opening, "data", "h3")
    trapped = rings(opening)
    opening.mouse.move(*spot(part(opening, "mle", ".area"), 0.1, 0.5))  # the slopes (−4, 0)
    expect(title).to_have_text("The boundary that you point at")
    assert rings(opening) == pytest.approx(np.sum((points.X[:, 0] < 0) != points.y), abs=1)
    part(opening, "ols", ".pin").click()
    opening.mouse.move(0, 0)
    expect(title).to_contain_text("OLS, lowest minimum: 89% right")
    assert round(100 - 100 * rings(opening) / len(points.y)) == 89
    press(opening, "Show MLE")
    expect(title).to_contain_text("as MLE predicts")
    press(opening, "Show OLS")
    assert rings(opening) == trapped


def test_pointing_at_a_stranded_point_shows_that_only_mle_feels_it(opening):
    left, right, low, high = load(presets.STRANDED, None).window
    x, y = load(presets.STRANDED, None).points.X[-1]
    opening.mouse.move(
        *spot(part(opening, "data", ".area"), (x - left) / (right - left), (high - y) / (high - low))
    )
    cells = part(opening, "data", ".tip").locator("tr:has(th) td").all_inner_texts()
    mle_cost, mle_pull, ols_cost, ols_pull = (float(cell.replace("−", "-")) for cell in cells)
    assert (mle_cost > 10, mle_pull, ols_cost, ols_pull < 1e-4) == (True, 1, 0.5, True)


def test_a_challenge_is_solved_by_hand_and_handed_in(opening, new_page):
    press(opening, "Challenges")
    press(opening, "Free OLS")
    expect(part(opening, "progress_made")).to_contain_text("Not yet")
    opening.mouse.click(*spot(part(opening, "ols", ".area"), 0.6, 0.9))
    expect(part(opening, "hand_in")).to_be_visible()
    expect(part(visit(new_page(), shared_link(opening)), "progress_made")).to_contain_text("Solved")


def test_convexity_breaks_while_the_pointer_is_down(lab):
    slider, caption = part(lab, "display.blend", "input"), part(lab, "ols", "figcaption")
    lab.evaluate("window.plot = document.querySelector('[data-key=ols] .main-svg')")
    drag(lab, slider, (0.99, 0.5), (0.4, 0.5), release=False)
    expect(caption).to_contain_text("bends down: 0%")
    lab.mouse.move(*spot(slider, 0.85, 0.5), steps=5)
    expect(caption).to_contain_text(re.compile(r"bends down: [3-7]\d%"))
    assert lab.evaluate("window.plot.isConnected")


def test_a_data_slider_is_live(lab):
    drag(lab, part(lab, "data.far_count", "input"), (0.26, 0.5), (1, 0.5), release=False)
    assert count(lab) == 140


def test_dragging_the_start_moves_both_paths_to_where_the_axes_say(lab):
    before = path(lab, "mle"), path(lab, "ols")
    x = lab.locator("[data-key=ols] .xtick text").get_by_text("4", exact=True).bounding_box()
    y = lab.locator("[data-key=ols] .ytick text").get_by_text("2", exact=True).bounding_box()
    lab.mouse.move(*spot(part(lab, "ols", ".handle"), 0.5, 0.5))
    lab.mouse.down()
    lab.mouse.move(x["x"] + x["width"] / 2, y["y"] + y["height"] / 2, steps=6)
    settle(lab)
    assert path(lab, "mle") != before[0]
    assert path(lab, "ols") != before[1]
    lab.mouse.up()
    settle(lab)
    assert scene_of(lab).run.start == pytest.approx((0, 4, 2), abs=0.1)


def test_draw_two_classes_then_erase_move_undo_and_redo(lab):
    area = part(lab, "data", ".area")
    press(lab, "Clear all points")
    expect(part(lab, "headline")).to_contain_text("no points yet")
    lab.mouse.click(*spot(area, 0.1, 0.1))
    expect(part(lab, "headline")).to_contain_text("One point")
    drag(lab, area, (0.2, 0.9), (0.3, 0.5))
    expect(part(lab, "headline")).to_contain_text("one class")
    press(lab, "class 1")
    drag(lab, area, (0.7, 0.9), (0.8, 0.3))
    expect(part(lab, "headline")).to_contain_text("classifies every point")
    drawn = count(lab)
    press(lab, "Move a point")
    drag(lab, area, (0.1, 0.1), (0.95, 0.6))
    assert count(lab) == drawn
    expect(part(lab, "headline")).to_contain_text("MLE")
    press(lab, "Erase")
    drag(lab, area, (0.7, 0.9), (0.75, 0.6))
    erased = count(lab)
    assert erased < drawn
    press(lab, "Undo")
    assert count(lab) == drawn
    lab.keyboard.press("Control+Shift+Z")
    settle(lab)
    assert count(lab) == erased


def test_one_click_mends_separation_and_one_resets(lab):
    choose(lab, "preset", "Separable data")
    press(lab, "Add ridge")
    expect(part(lab, "headline")).to_contain_text("MLE is at its best fit")
    press(lab, "Reset")
    expect(part(lab, "headline")).to_contain_text("classifies every point")


def test_penguins_in_each_parameter_mode(lab):
    choose(lab, "data.source", "Palmer penguins")
    expect(part(lab, "data")).to_contain_text("bill length (mm)")
    expect(part(lab, "mle", ".note")).to_contain_text("Only β₀ = ")
    choose(lab, "model.mode", "Intercept held")
    expect(part(lab, "mle", ".note")).to_contain_text("with intercept 0")
    choose(lab, "model.mode", "One feature")
    expect(part(lab, "data")).to_contain_text("probability of Chinstrap")


def test_a_slider_that_was_clicked_keeps_the_keys_that_move_it(lab):
    control(lab, "data.noise", "input").click()
    for key in ("Home", "ArrowRight"):
        lab.keyboard.press(key)
    settle(lab)
    assert scene_of(lab).data.noise == pytest.approx(0.15)


def test_playback_by_keyboard_keeps_everything_in_step_without_the_server(new_page, url):
    page, connected = new_page(), [True]

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: connected[0] and server.send(message))

    page.route_web_socket(re.compile("stream"), relay)
    visit(page, link_to(url, {"display.numbers": True, "model.mode": "held"}))
    connected[0] = False
    counter, table = part(page, "display.playback", ".value"), part(page, "numbers", "tbody")
    page.keyboard.press("Home")
    expect(table).to_contain_text("−2−2")
    boundary = part(page, "data", ".under path").get_attribute("d")
    page.keyboard.press("ArrowRight")
    expect(counter).to_contain_text("step 1 of")
    assert (path(page, "mle").count("L"), path(page, "progress").count("L")) == (1, 1)
    assert part(page, "data", ".under path").get_attribute("d") != boundary
    page.keyboard.press("+")
    page.keyboard.press("Space")
    expect(counter).to_have_text(re.compile(r"step (\d{3}) of \1"), timeout=20_000)
    drag_from = spot(part(page, "data", ".area"), 0.1, 0.1)
    marks = page.locator("[data-key=data] .area path").count()
    page.mouse.click(*drag_from)
    assert page.locator("[data-key=data] .area path").count() == marks + 1  # the brush does not wait either


def test_space_plays_after_a_click_on_another_control(lab):
    press(lab, "中文")
    lab.keyboard.press("Space")
    expect(lab.get_by_role("button", name="暂停")).to_be_visible()


def test_a_link_keeps_the_zoom(lab, new_page):
    part(lab, "ols", "summary").click()
    part(lab, "ols", "[aria-label^='Zoom in']").click()
    settle(lab)
    other = visit(new_page(), shared_link(lab))
    assert other.evaluate(
        "document.querySelector('[data-key=mle] .ground').layout.xaxis.range[1]"
    ) == pytest.approx(10 / 3, abs=1e-3)


def test_the_start_moves_by_arrow_keys(lab):
    part(lab, "mle", ".handle").focus()
    for _ in range(5):
        lab.keyboard.press("ArrowUp")
    settle(lab)
    expect(part(lab, "mle", ".handle")).to_be_focused()
    assert scene_of(lab).run.start == pytest.approx((0, -2, -1), abs=0.01)


def test_full_screen_keeps_both_maps_the_slider_and_the_player(lab):
    part(lab, "ols", "[aria-label='Fill the screen']").click()
    lab.wait_for_function("document.querySelector('[data-key=ols] .area').offsetWidth > 480")
    for key in ("mle", "ols", "display.blend", "display.playback"):
        assert part(lab, key).evaluate("(part) => document.fullscreenElement.contains(part)")
        expect(part(lab, key)).to_be_in_viewport(ratio=1)


def test_the_theme_follows_the_system(lab):
    lab.emulate_media(color_scheme="dark")
    expect(part(lab, "mle", ".trail")).to_have_attribute("stroke", "#5fb6f2")


def test_a_finger_draws_and_drags_without_scrolling(new_page, url):
    page = visit(new_page(PHONE), link_to(url, {"language": "zh"}))
    press(page, "类别 0")
    expect(part(page, "headline")).to_contain_text("最低点")
    for key, inside, start, end in (
        ("data", ".area", (0.2, 0.6), (0.3, 0.1)),
        ("mle", ".handle", (0.5, 0.5), (3, -2)),
    ):
        target = part(page, key, inside)
        target.scroll_into_view_if_needed()
        top = part(page, key).bounding_box()["y"]
        touch_drag(page, target, start, end)
        assert part(page, key).bounding_box()["y"] == pytest.approx(top, abs=1)
    scene = scene_of(page)
    assert len(scene.data.drawing.dots) > 5
    assert min(scene.run.start[1:]) > -1
