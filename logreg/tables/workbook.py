"""Workbooks to blocks of rows.

Calamine allocates each sheet's whole rectangle, however empty, and aborts the process if it cannot. So each
format is surveyed first, which also finds what calamine does not report, such as the active sheet.
"""

import io
import math
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import unescape
from itertools import islice, product
from string import ascii_uppercase
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from logreg.tables.table import BLOCK_ROWS, MAX_BYTES, Block
from logreg.text import InputError

MAX_UNPACKED = 4 * MAX_BYTES  # A million rows of three numbers are about 150 MB of XML.
MAX_SHEET_CELLS = 10_000_000
SMALL_SHEET = 1_000_000  # cells, which may all be empty
LETTERS = ["".join(letters) for length in range(4) for letters in product(ascii_uppercase, repeat=length)]
NUMBERS = {letters: number for number, letters in enumerate(LETTERS)}  # A is 1 and AA is 27.
ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Survey:
    data: bytes
    active: int | str = 0  # The place of the sheet that was open, or in ods its name.
    rows: Sequence[int] = range(1, 2**31)  # The number on the sheet of each row and column in `data`.
    columns: Sequence[int] = range(1, 2**31)
    merges: dict[str, list[Any]] = field(default_factory=dict)  # By sheet, for ods.


def read_sheets(data: bytes) -> dict[str, Iterator[Block]]:
    """The visible sheets, with the active one first. Each is read when its rows are asked for."""
    try:
        survey = _survey_zip(data) if data.startswith(b"PK") else _survey_xls(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(survey.data))
    except InputError:
        raise
    except Exception as error:  # The zip, XML and workbook layers each have many exception types.
        raise InputError(
            "tables.password" if isinstance(error, PasswordError) else "tables.broken_workbook"
        ) from error
    names: list[str] = []
    for place, sheet in enumerate(book.sheets_metadata):
        if sheet.visible == SheetVisibleEnum.Visible:
            names.insert(0 if survey.active in (place, sheet.name) else len(names), sheet.name)
    return {name: _blocks(book, name, survey) for name in names}


def _blocks(book: CalamineWorkbook, name: str, survey: Survey) -> Iterator[Block]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=not survey.merges)
        merges = survey.merges[name] if survey.merges else sheet.merged_cell_ranges
    except Exception as error:
        raise InputError("tables.broken_workbook") from error
    grid = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in merges:
        row, column = bisect(survey.rows, top), bisect(survey.columns, left)
        if top + 1 in survey.rows[row : row + 1] and left + 1 in survey.columns[column : column + 1]:
            for cells in grid[row + 1 : bisect(survey.rows, bottom + 1)]:  # A label merged down its group.
                if any(cell != "" for cell in cells):
                    cells[column : column + 1] = grid[row][column : column + 1]
    texts = zip(survey.rows, (list(map(_text, row)) for row in grid), strict=False)
    filled = ((line, row) for line, row in texts if "".join(row).strip())
    while block := dict(islice(filled, BLOCK_ROWS)):
        yield list(block), list(block.values())


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).replace("\n", " ")
    text = repr(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." else text  # 1.234 might be read as thousands, but 1.2340 cannot.


def _check_rectangle(rows: int, columns: int, size: float = math.inf) -> None:
    if rows * columns > max(SMALL_SHEET, size):  # Far more than `size` bytes could fill.
        raise InputError("tables.far_cell", rows=rows, columns=columns)
    if rows * columns > MAX_SHEET_CELLS:
        raise InputError("tables.too_many_cells", rows=rows, columns=columns, limit=MAX_SHEET_CELLS)


def _survey_xls(data: bytes) -> Survey:
    for rows, columns in re.findall(rb"(?s)\x00\x02\x0e\x00..\0\0(...\0).\0(..)\0\0", data):  # DIMENSIONS
        _check_rectangle(int.from_bytes(rows, "little"), int.from_bytes(columns, "little"), len(data))
    window = re.search(rb"(?s)\x3d\x00\x12\x00.{10}(.)\0", data)  # WINDOW1
    return Survey(data, window[1][0] if window else 0)


def _survey_zip(data: bytes) -> Survey:
    archive = ZipFile(io.BytesIO(data))
    size = sum(member.file_size for member in archive.infolist())
    _check_unpacked(size)
    if "xl/workbook.xml" not in archive.namelist():
        return _survey_ods(archive, Survey(data), size)
    tab = re.search(rb'activeTab="(\d+)"', archive.read("xl/workbook.xml"))
    survey, used = Survey(data, int(tab[1]) if tab else 0), _used_in_xlsx(archive, size)
    if any(
        max(rows) * max(columns) > max(SMALL_SHEET, 2 * len(rows) * len(columns)) for rows, columns in used
    ):
        survey.rows, survey.columns = (sorted(set().union(*sets)) for sets in zip(*used, strict=True))
        survey.data = _without_gaps(archive, survey.rows, survey.columns)
        used = _used_in_xlsx(ZipFile(io.BytesIO(survey.data)), size)
    for rows, columns in used:
        _check_rectangle(max(rows), max(columns))
    return survey


def _without_gaps(archive: ZipFile, rows: Sequence[int], columns: Sequence[int]) -> bytes:
    """A copy of an xlsx workbook in which the given rows and columns follow each other directly."""

    def renumbered(address: re.Match[bytes]) -> bytes:
        letters, row = address[1].decode(), max(bisect(rows, int(address[2])), 1)
        if letters:  # A cell has them, and a row has only its number.
            letters = LETTERS[max(bisect(columns, NUMBERS[letters]), 1)]
        return f' r="{letters}{row}"'.encode()

    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for part in archive.namelist():
            copy.writestr(part, re.sub(rb' r="([A-Z]*)(\d+)"', renumbered, archive.read(part)))
    return file.getvalue()


def _used_in_xlsx(archive: ZipFile, size: int) -> list[tuple[set[int], set[int]]]:
    """The rows and the columns that hold anything, on each sheet."""
    strings = (part for part in archive.namelist() if part.lower() == "xl/sharedstrings.xml")
    lengths = [
        len("".join(string.itertext())) for part in strings for string in _elements(archive, part, "si")
    ]
    used: dict[str, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    for part in filter(re.compile(r"(?i)xl/.*sheet[^.]*\.xml$").match, archive.namelist()):
        line = 0
        for row in _elements(archive, part, "row"):
            line, column = int(row.get("r", line + 1)), 0
            for cell in row:
                address = cell.get("r", "")
                letters = address.rstrip("0123456789")
                column = NUMBERS[letters] if letters else column + 1
                if len(cell):  # A cell that is only formatted takes no room.
                    used[part][0].add(int(address[len(letters) :] or line))
                    used[part][1].add(column)
                    if cell.get("t") == "s" and cell[-1].text:  # Each use of a shared string is a copy.
                        size += lengths[int(cell[-1].text)]
                        _check_unpacked(size)
    return list(used.values())


def _survey_ods(archive: ZipFile, survey: Survey, size: int) -> Survey:
    settings = archive.read("settings.xml").decode() if "settings.xml" in archive.namelist() else ""
    if active := re.search('"ActiveTable"[^>]*>([^<]*)', settings):
        survey.active = unescape(active[1])
    line = width = 0
    merges: list[Any] = []
    for element in _elements(archive, "content.xml", ("}table-row", "}table")):
        if element.tag == ODF + "table":
            survey.merges[element.get(ODF + "name", "")] = merges  # A sheet ends after its rows.
            merges, line, width = [], 0, 0
            continue
        height, column = int(element.get(ODF + "number-rows-repeated", 1)), 0
        for cell in element:
            if (span := int(cell.get(ODF + "number-rows-spanned", 1))) > 1:
                merges.append(((line, column), (line + span - 1, column)))
            repeats = int(cell.get(ODF + "number-columns-repeated", 1))
            column += repeats
            if len(cell) or any("value" in name for name in cell.attrib):
                width = max(width, column)
                _check_rectangle(line + height, width, size)
                if height * repeats > 1:
                    _check_unpacked(size + height * repeats * len("".join(cell.itertext())))
        line += height
    return survey


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise InputError("tables.unpacks_too_large", limit=MAX_UNPACKED // 2**20)


def _elements(archive: ZipFile, part: str, tags: str | tuple[str, ...]) -> Iterator[Element]:
    for _, element in iterparse(archive.open(part)):
        if element.tag.endswith(tags):
            yield element
            element.clear()
