"""Text cells to values: missing markers, numbers in either decimal convention, and class names."""

import pandas as pd

from logreg.tables.limits import shorten
from logreg.text import InputError

MISSING = [
    *("", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "missing", "缺失"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
    *(".", "..", "-", "--", "---", "–", "—", "——", "/", "none", "无"),
]
COULD_BE_CLASSES = ["none", "无"]  # As in none, mild, severe.
GROUPING = "[ '’\u00a0\u202f\u2009]"  # These separate thousands in either convention.
AMBIGUOUS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"  # 1,234 is a little over one, or over a thousand.


def _number(decimal: str, thousands: str) -> str:
    whole = f"(?:[0-9]+|[1-9][0-9]?[0-9]?(?:(?:[{thousands}][0-9]{{3}})+|(?:{GROUPING}[0-9]{{3}})+))"
    return (
        rf"[-+]?(?:(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:inf|infinity))"
    )


PLAIN = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
WITH_POINT, WITH_COMMA = _number(".", ","), _number(",", ".")
NUMBER = f"−?(?:{WITH_POINT}|{WITH_COMMA})"
NUMBER_LIKE = f"[$€£¥￥(]?{NUMBER} ?[%€)]?"  # Meant as a number, though the unit has to go.


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(MISSING)


def parse_columns(table: pd.DataFrame, comma_separated: bool) -> pd.DataFrame:
    """A column becomes numeric if all that it holds are numbers."""
    present = {name: _in_ascii(table[name][~is_missing(table[name])]) for name in table.columns}
    numeric = {
        name: cells
        for name, cells in present.items()
        # The first cells rule out most text columns at no cost.
        if cells.head(10).str.fullmatch(NUMBER).all() and cells.str.fullmatch(NUMBER).all()
    }
    marks = {name: _decimal_marks(cells, comma_separated) for name, cells in numeric.items()}
    table_marks = set().union(*marks.values()) or ({"."} if comma_separated else set())
    columns = {
        name: _numbers(numeric[name], marks[name] or table_marks) if name in numeric else _words(table[name])
        for name in table.columns
    }
    return pd.DataFrame(columns, index=table.index)


def _in_ascii(cells: pd.Series) -> pd.Series:
    """Numbers with a typographic minus, or typed in the full-width digits of a Chinese keyboard."""
    if cells.str.isascii().all():
        return cells
    for wide, plain in zip("０１２３４５６７８９．－−", "0123456789.--", strict=True):
        cells = cells.str.replace(wide, plain)
    return cells


def _decimal_marks(cells: pd.Series, comma_separated: bool) -> set[str]:
    """The decimal marks that these numbers prove: 1.5 and 1,234,567 prove the point, 1.234 nothing."""
    point, comma = cells.str.fullmatch(WITH_POINT), cells.str.fullmatch(WITH_COMMA)
    if comma_separated:  # Here a lone point is a decimal point.
        comma &= ~(point & cells.str.contains(".", regex=False))
    return {mark for mark, proof in ((".", point & ~comma), (",", comma & ~point)) if proof.any()}


def _numbers(cells: pd.Series, marks: set[str]) -> pd.Series:
    if marks == {"."} and cells.str.fullmatch(PLAIN).all():
        return _floats(cells)
    if len(marks) != 1 and len(unclear := cells[cells.str.fullmatch(AMBIGUOUS)]):
        value = unclear.iloc[0]
        raise InputError(
            "tables.ambiguous_number",
            line=unclear.index[0],
            column=shorten(cells.name),
            value=value,
            whole=value.replace(",", "").replace(".", ""),
            fraction=value + "0",
        )
    with_comma = cells.str.fullmatch(WITH_COMMA) if marks == {","} else ~cells.str.fullmatch(WITH_POINT)
    cells = cells.mask(with_comma, cells.str.replace(".", "").str.replace(",", "."))
    return _floats(cells.str.replace(f",|{GROUPING}", "", regex=True))


def _floats(cells: pd.Series) -> pd.Series:
    """Arrow rounds correctly, which pandas.to_numeric does not."""
    return cells.astype("float64[pyarrow]").astype("float64")


def _words(cells: pd.Series) -> pd.Series:
    """Yes, yes and YES all become the commonest of the three."""
    signs = ["-"] if cells.eq("+").any() else []
    cells = cells.mask(is_missing(cells) & ~cells.str.lower().isin(COULD_BE_CLASSES + signs))
    spellings = cells.value_counts().index.to_series()
    commonest = spellings.groupby(spellings.str.lower(), sort=False).transform("first")
    # If case is all that tells the values apart, as in AA, Aa and aa, it is meant.
    return cells.map(commonest) if 1 < commonest.nunique() < len(spellings) else cells
