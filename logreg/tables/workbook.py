"""An xlsx workbook to a grid of text, indexed by row number."""

import io
import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import pandas as pd
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from logreg.tables.cells import AMBIGUOUS
from logreg.tables.limits import MAX_BYTES, check_shape
from logreg.text import InputError

MAX_UNPACKED = 4 * MAX_BYTES  # A million rows of three numbers are about 150 MB of XML.
MAX_SHEET_CELLS = 10_000_000


def read_workbook(data: bytes) -> pd.DataFrame:
    """The first visible sheet with at least two rows and two columns."""
    try:
        _check_size(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if min(sheet.height, sheet.width) >= 2:
                rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
                return pd.DataFrame(rows, range(1, len(rows) + 1), dtype="str")
    except InputError:
        raise
    except Exception as error:  # The zip, XML and workbook layers each have many exception types.
        raise InputError("tables.broken_workbook") from error
    raise InputError("tables.empty")


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    # A stored number is never in doubt, so 1.234 is spelled 1.2340.
    return text + "0" if re.fullmatch(AMBIGUOUS, text) else text


def _check_size(archive: ZipFile) -> None:
    """Calamine allocates a sheet's whole rectangle and aborts the process if it cannot, so measure first."""
    archive.getinfo("xl/workbook.xml")  # Calamine also opens other formats, which this does not measure.
    unpacked = sum(member.file_size for member in archive.infolist())
    _check_unpacked(unpacked)
    lengths = [
        len("".join(string.itertext()))
        for part in archive.namelist()
        if part.lower() == "xl/sharedstrings.xml"
        for string in _elements(archive, part, "si")
    ]
    for part in filter(re.compile(r"(?i)xl/.*sheet[^.]*\.xml$").match, archive.namelist()):
        row_number = height = width = 0
        for row in _elements(archive, part, "row"):
            row_number, column = int(row.get("r", row_number + 1)), 0
            for cell in row:
                address = cell.get("r", "")  # Without one, a cell follows the previous cell.
                letters = address.rstrip("0123456789")
                column = _column_number(letters) if letters else column + 1
                if len(cell):  # A cell that is only formatted takes no room.
                    height, width = (
                        max(height, int(address[len(letters) :] or row_number)),
                        max(width, column),
                    )
                    if cell.get("t") == "s" and cell[-1].text:  # Each use of a shared string is a copy.
                        unpacked += lengths[int(cell[-1].text)]
            check_shape(height, width, MAX_SHEET_CELLS)
            _check_unpacked(unpacked)


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise InputError("tables.unpacks_too_large", limit=MAX_UNPACKED // 2**20)


def _elements(archive: ZipFile, part: str, tag: str) -> Iterator[Element]:
    for _, element in iterparse(archive.open(part)):
        if element.tag.endswith(tag):
            yield element
            element.clear()


@cache
def _column_number(letters: str) -> int:
    """A is 1 and AA is 27."""
    return 26 * _column_number(letters[:-1]) + ord(letters[-1].upper()) - ord("A") + 1 if letters else 0
