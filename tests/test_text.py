import re
import string

import pytest

from logreg.text import LANGUAGES, catalogue
from tests.pages import PAGES, scene_with, view_of, words

# Names that Chinese texts in the field leave as they are.
UNTRANSLATED = {"MLE", "OLS", "IRLS", "Adam", "softmax", "Firth", "Probit", "sigmoid"}
TEX = r"\$+[^$]+\$+"
CITATION = r"- \*[^*]+\*"


def placeholders(template):
    without_tex = re.sub(TEX, "", template)
    return {name for _, name, _, _ in string.Formatter().parse(without_tex) if name}


def test_every_text_exists_in_both_languages_with_the_same_blanks():
    for key, entry in catalogue().items():
        assert entry.keys() == set(LANGUAGES), key
        assert placeholders(entry["en"]) == placeholders(entry["zh"]), key
        assert bool(entry["en"]) == bool(entry["zh"]), key


@pytest.mark.parametrize("page", PAGES)
def test_no_english_is_left_on_a_chinese_page(page):
    view = view_of(page, scene_with({"language": "zh"}))
    prose = re.sub(f"{TEX}|{CITATION}|&emsp;", "", words(view))
    assert set(re.findall(r"[A-Za-z]{4,}|MLE|OLS", prose)) <= UNTRANSLATED
