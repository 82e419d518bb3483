"""Text to values. A column arrives as one string, with a line break before each cell."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count, islice
from typing import Any

import numpy as np

MISSING = {"", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "missing", "缺失", "none", "无", "/"}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
MISSING |= {".", "..", "-", "--", "---", "–", "—", "——"}
IN_ASCII = str.maketrans("０１２３４５６７８９．％－−’\u00a0\u202f\u2009", "0123456789.%--'   ")
SHAPE = str.maketrans("23456789", "1" * 8)  # Many numbers share a shape, which is matched only once.
CURRENCY = "[$€£¥￥元]"
NUMBER = {  # By decimal mark. The other mark, a space or an apostrophe may separate thousands.
    mark: re.compile(
        rf"[-+]?(?:{CURRENCY} ?-?)?(?=[{mark}]?\d)(?:\d*|[1-9]\d?\d?([{other} '])\d\d\d(?:\1\d\d\d)*)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?(?: ?%| ?{CURRENCY})?|[-+]?(?i:inf|infinity)"
    )
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True, eq=False)
class Column:
    values: Any  # An array of numbers, or of positions in `words`, with NaN where a cell is missing.
    words: Any = None  # An array of texts, unless the column holds only numbers.

    def text(self, value: float) -> str:
        """Of a cell that is not missing."""
        if self.words is not None:
            return str(self.words[int(value)])
        return str(float(value) + 0).removesuffix(".0")  # Adding 0 turns -0 into 0.

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most cells are numbers. `select` names any stray word if the column is chosen."""
        first = self.values[~np.isnan(self.values)][:100]
        return len(first) > 0 and sum(is_word(self.text(value)) for value in first) <= len(first) / 2

    @cached_property
    def classes(self) -> dict[str, float]:
        """Name -> value, in numeric or alphabetical order. Empty if there are more than 20."""
        distinct = np.unique(self.values[~np.isnan(self.values)])
        if len(distinct) > 20:
            return {}
        named = [(self.text(value), value) for value in distinct]
        if self.words is not None:
            named.sort(key=lambda pair: (pair[0].lower(), pair))
        return dict(named)


def _in_ascii(cell: str) -> str:
    """With ordinary digits and signs, and with -5 where accountants write (5) or 5-."""
    return re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", cell.translate(IN_ASCII).strip())


def marks_of(cell: str) -> list[str]:
    """The decimal marks under which a cell is a number: one for 1.5, both for 1.234, none for a word."""
    return _marks_of_shape(cell.translate(SHAPE))


@lru_cache(4096)
def _marks_of_shape(shape: str) -> list[str]:
    return [mark for mark, pattern in NUMBER.items() if pattern.fullmatch(_in_ascii(shape))]


def is_word(cell: str) -> bool:
    return cell.strip().lower() not in MISSING and not marks_of(cell)


@lru_cache(4096)
def to_number(cell: str, mark: str = ".") -> float:
    """`mark` decides only what could be read both ways. 12% is 0.12, as in a spreadsheet."""
    if cell.strip().lower() in MISSING:
        return np.nan
    if mark == "." and cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return float(cell)
    if not (marks := marks_of(cell)):
        raise ValueError(cell)
    decimal = mark if mark in marks else marks[0]
    thousands = "," if decimal == "." else "."
    plain = re.sub(f"[{thousands} '%]|{CURRENCY}", "", _in_ascii(cell)).replace(",", ".")
    return float(plain) / 100 if cell.rstrip().endswith(("%", "％")) else float(plain)


def marked_numbers(text: str) -> list[str]:
    """The first number of each shape with a point or a comma, if the column starts like one of numbers."""
    if not ("." in text or "," in text) or sum(map(is_word, text[:200].split("\n")[:-1])) > 1:
        return []
    cells = (found[1].strip() for found in islice(re.finditer(r"\n(.*[.,].*)", text), 200))
    shapes: dict[str, str] = {}
    for cell in cells:
        shapes.setdefault(cell.translate(SHAPE), cell)
    return list(filter(marks_of, shapes.values()))


def parse_column(text: str, mark: str) -> Column:
    """Numbers if every cell is one, all in the same unit, and otherwise words."""
    with suppress(ValueError), np.errstate(over="ignore"):
        pieces = re.finditer(r"(?s).{1,30000}[^\n]*", text)  # Whole cells, few enough to stay in the cache.
        numbers = np.concatenate([_numbers(piece[0], mark) for piece in pieces])
        some_percent = "%" in text and text.count("%") < np.count_nonzero(np.abs(numbers) > 0)
        if not some_percent and sum(sign in text for sign in "$€£¥") <= 1:
            narrow = numbers.astype(np.float32)  # Half the memory for the small integers of a wide file.
            return Column(narrow if ((narrow == numbers) | np.isnan(numbers)).all() else numbers)
    return parse_words(text[1:].split("\n"))


def _numbers(text: str, mark: str) -> Any:
    def plain(cells: str) -> Any:
        one_line = cells[1:].replace(",", ".").replace("\n", ",")
        return np.loadtxt([one_line], comments=None, delimiter=",", ndmin=1)

    other_mark = "," if mark == "." else "."
    with suppress(ValueError):
        if other_mark not in text and text.strip():
            return plain(text)
    unusual = rf"\n(?!-?[0-9]++[{mark}]?[0-9]*+(?![^\n]))(.*)"  # Only these cells are visited in Python.
    return plain(re.sub(unusual, lambda cell: f"\n{to_number(cell[1], mark)}", text))


def parse_words(cells: list[str]) -> Column:
    """Yes, yes and YES all become the commonest of the three."""
    seen: dict[str, int] = defaultdict(count().__next__)  # Each new spelling gets the next number.
    codes = np.fromiter(map(seen.__getitem__, cells), np.int32)
    spellings = [cell.strip() for cell in seen]
    missing = MISSING - {"none", "无"}  # Among words, these are classes.
    if "+" in spellings:
        missing -= {"-"}
    keys = [word.lower() for word in spellings]
    values = np.where([key in missing for key in keys], np.nan, np.arange(len(keys), dtype=np.float32))
    if len(keys) < 1000:  # More are not classes, and would take long.
        if len(set(keys) - missing) <= 1:  # In AA, Aa and aa, only the case tells the classes apart.
            keys = spellings
        commonest: dict[str, int] = {}
        for code in np.argsort(-np.bincount(codes), kind="stable"):
            commonest.setdefault(keys[code], code)
        values = values[[commonest[key] for key in keys]]
    return Column(values[codes], np.array(spellings, np.dtypes.StringDType()))
