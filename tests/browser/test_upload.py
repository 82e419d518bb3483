"""The upload dialog, used as a reader would."""

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import control, count, part, pick_table, settle, use_table
from tests.test_table_files import CELLS, CODEBOOK, CSV, DOSES, xlsx


@pytest.fixture
def write(tmp_path):
    def to_file(content):
        (path := tmp_path / "table").write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return to_file


def choose(page, key, label):
    page.locator(f'dialog [data-key="{key}"] select').select_option(label=label)
    settle(page)


def test_a_workbook_is_corrected_used_and_changed_after_a_reload(lab, write):
    pick_table(lab, write(xlsx(CODEBOOK, CELLS[:8], [["Spring"], *CELLS, [], [60, 69.1, 5]])))
    expect(part(lab, "kept")).to_contain_text("7 points")
    choose(lab, "sheet", "Sheet2")
    expect(part(lab, "line 14")).to_be_visible()
    lab.get_by_text("How the file was read").click()
    choose(lab, "last", "Line 11")
    use_table(lab)
    assert count(lab) == 9
    lab.reload()
    settle(lab)
    control(lab, "upload").click()
    choose(lab, "first", "sleep")
    choose(lab, "positive", "0")
    expect(part(lab, "kept")).to_have_text("9 points: 5 of “0” against 4 of “1”.")
    use_table(lab)
    expect(part(lab, "data", ".xtitle")).to_have_text("sleep")


def test_pasted_cells_get_a_question_and_keep_their_symbols(lab):
    control(lab, "upload").click()
    lab.locator(".paste textarea").fill("€\ty\n1.234\t✓\n2.345\t✗\n")
    driver.press(lab, "Read the pasted cells")
    expect(part(lab, "use")).to_have_count(0)
    driver.press(lab, "Comma, as in 1.234,5")
    expect(part(lab, "preview")).to_contain_text("1234✓")


def test_a_dose_table_takes_one_button(lab, write):
    driver.upload(lab, write(DOSES))
    assert count(lab) == 250


def test_wrong_files_get_a_message_in_view_on_a_phone(new_page, url, write):
    page = driver.visit(new_page(driver.PHONE), url)
    pick_table(page, write(bytes(112 * 2**20)))
    expect(page.locator("dialog").get_by_text("这个文件有 112 MB")).to_be_in_viewport(ratio=0.9)
    driver.close_dialog(page)
    page.reload()
    settle(page)
    part(page, "share").click()
    page.locator("input[type=file]").set_input_files(write(CSV))
    expect(page.locator("dialog").get_by_text("这不是场景文件")).to_be_in_viewport(ratio=0.9)
