"""Text files and pasted cells to blocks of rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, tee
from statistics import mode

import numpy as np

from logreg.tables.cells import is_word, marks_of
from logreg.tables.table import BLOCK_ROWS, MAX_COLUMNS, Block, Table, shorten
from logreg.text import InputError

DETECTED = ["utf_8", "utf_16", "gb18030", "cp1252"]
ENCODINGS = [*DETECTED, "big5", "cp932", "cp949", "cp1250", "cp1251", "mac_roman"]
SEPARATORS = [",", ";", "\t", "|", " "]
MAX_SEPARATORS = 10 * BLOCK_ROWS * MAX_COLUMNS  # in a block, with room for spaces that align columns


def read_delimited(data: bytes, table: Table) -> Iterator[Block]:
    from charset_normalizer import from_bytes  # here, so that the static site can start without it

    # Rows of numbers and symbols look like noise in every encoding, so no reading is too noisy to count.
    best = from_bytes(data, threshold=100, cp_isolation=DETECTED).best()
    encoding = table.settle("encoding", best.encoding if best else "cp1252", ENCODINGS)
    if encoding == "utf_16":  # Python's own choice of byte order fails without a mark.
        encoding += "_be" if data.startswith(b"\xfe\xff") else "_le"
    file = _decoded(data, encoding)
    top = file.read(2**20).removeprefix("\ufeff")
    is_binary = "\0" in top and re.search("[\x01-\x08]", top)  # A table with a stray NUL has no such codes.
    if is_binary or top.startswith(("%PDF", "{", "<!", "<?", "<html")):
        raise InputError("tables.not_text")
    if b"\0" in data:  # In UTF-16, this byte is also half of an ordinary letter.
        _refuse_nul(_decoded(data, encoding))
    # Excel's `sep=;` line and the preamble of an ARFF file say how to read the lines below them.
    declared = re.match(r'"?sep=([\t !#-~])"?[,;\t]*\n', top)
    arff = re.search(r"(?im)^@data\s*?\n", top)
    preamble = declared or arff
    start = preamble.end() if preamble else 0
    guess, doubt = (declared[1], None) if declared else _find_separator(top[start:])
    separator = table.settle("separator", guess, list(dict.fromkeys([*SEPARATORS, guess])), doubt)
    lines = chain(io.StringIO(top[start:] + file.readline()), file)  # `top` may end within a line.
    first = top.count("\n", 0, start) + 1
    if not arff:
        return _blocks(lines, first, separator, '"')
    names = re.findall(r"""(?im)^\s*@attribute\s+(?:['"](.*?)['"]|(\S+))""", top[:start])
    header = separator.join(f"'{quoted or bare}'" for quoted, bare in names) + "\n"
    table.skipped |= {n: line for n, line in enumerate(top[:start].split("\n"), 1) if line.startswith("%")}
    return _blocks(chain([header], lines), first - 1, separator, "'")


def _decoded(data: bytes, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")


def _refuse_nul(lines: Iterator[str]) -> None:
    """It is invisible, but would make a number a word, or a label a class of its own."""
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise InputError("tables.nul", line=number)


def _find_separator(top: str) -> tuple[str, InputError | None]:
    """The first separator that does about as well as any. Commas and spaces also occur inside numbers."""
    # Each quoted cell becomes a 0. That hides any separator in it, and rewards a split at its two ends.
    lines = [line for line in re.sub(r'"[^"]*"', "0", top[: 2**17]).split("\n") if line.strip()][:200]
    scores = {separator: _score(lines, separator) for separator in SEPARATORS}
    preferred = ["\t", ";", "|", "," if scores[","] >= scores[" "] else " "]
    best = next(separator for separator in preferred if scores[separator] >= 0.6 * max(scores.values()))
    tied = best == "," and scores[","] == scores[" "]
    return best, InputError("tables.unclear_separator", value=shorten(lines[-1])) if tied else None


def _score(lines: list[str], separator: str) -> int:
    """A point for each row of the usual width that is split cleanly, and two more if it has a number."""
    split = (line.split(_delimiter(separator)) for line in lines)
    rows = [row for row in split if len(row) > 1]
    if not rows:
        return 0
    # A cell that another separator would have split.
    unsplit = r".*[,;|].*" if separator == " " else r" *[-\d.,]+( +[-\d.,]+)+ *"
    width, score = mode(map(len, rows)), 0
    for row in rows:
        words = [cell for cell in row[:50] if is_word(cell)]
        if len(row) == width and not any(re.fullmatch(unsplit, word) for word in words):
            score += 3 if any(map(marks_of, row)) else 1
    return score


def _delimiter(separator: str) -> str | None:
    """To `str.split` and to NumPy, None means any run of white space."""
    return None if separator == " " else separator


def _blocks(source: Iterator[str], first: int, separator: str, quote: str) -> Iterator[Block]:
    blank = re.compile(rf"\n[\s{quote}{re.escape(separator)}]*?(?:\n|\Z)")
    while lines := list(islice(source, BLOCK_ROWS)):
        text = "\n" + "".join(lines).removesuffix("\n")
        if len(text) > MAX_SEPARATORS and text.count(separator) > MAX_SEPARATORS:
            raise InputError("tables.too_many_columns", limit=MAX_COLUMNS)
        tidy, filled, cells = lines, np.arange(len(lines)), None
        if blank.search(text) or f"{separator} {quote}" in text:
            filled = np.flatnonzero([not blank.match("\n" + line) for line in lines])
            tidy = [lines[at].replace(f"{separator} {quote}", separator + quote) for at in filled.tolist()]
        # NumPy splits lines much faster than `csv`, but only if they are all alike.
        if len(tidy) > BLOCK_ROWS / 3 and text.count(quote) % 2 == 0:
            with suppress(ValueError):
                cells = np.loadtxt(
                    tidy, object, comments=None, delimiter=_delimiter(separator), quotechar=quote, ndmin=2
                )
        if cells is not None and len(cells) == len(tidy):
            yield first + filled, cells
            first += len(lines)
        elif rows := list(islice(_rows(chain(lines, source), first, separator, quote), BLOCK_ROWS)):
            starts, ends, lists = zip(*rows, strict=True)
            yield starts, lists
            first = ends[-1]


def _rows(
    lines: Iterator[str], first: int, separator: str, quote: str
) -> Iterator[tuple[int, int, list[str]]]:
    """The rows that are not blank, each with its first line and the line after its last."""
    split = partial(csv.reader, delimiter=separator, quotechar=quote, skipinitialspace=True)
    for line in lines:
        own, spare = tee(chain([line.expandtabs(1) if separator == " " else line], lines))
        try:
            reader = split(own)
            row = next(reader)
            if reader.line_num > 1:  # Read again strictly, because a stray quote would swallow rows.
                row = [cell.replace("\n", " ") for cell in next(split(spare, strict=True))]
        except csv.Error as error:
            key = "tables.open_quote" if quote in line else "tables.long_cell"
            raise InputError(key, line=first, value=shorten(line)) from error
        if "".join(row).strip():
            yield first, first + reader.line_num, row
        first += reader.line_num
