"""Finds the table among a file's rows: below any titles, above any notes and totals."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import isclose
from statistics import median, mode

import numpy as np

from logreg.tables.cells import is_word, marks_of, to_number
from logreg.tables.table import Block, Table, check_shape, shorten
from logreg.text import InputError

SAMPLE = 200  # The header and the footer are looked for in this many rows.
SUMMARY = re.compile(
    r"(?i)(grand |sub)?totals?\b|(sum|summe|gesamt|mean|average|median|sd|std|count|notes?|source)\s*([:(]|$)"
    r"|([合总小共]计|平均[值分数]?|均值|标准差|备?注|说明|(数据|资料)?来源)([:：(（]|$)"
)
Rows = dict[int, list[str]]  # by line
Columns = list[tuple[str, ...]]


def find_columns(blocks: Iterator[Block], table: Table) -> dict[str, str]:
    """Name -> the column's cells, each after a line break. Records the lines that are kept and skipped."""
    header, rows = _split_header(_by_line(next(blocks, ((), ()))), table)
    held: list[Block] = [(list(rows), list(rows.values()))]
    packed, count = [], 0
    for block in blocks:
        held.append(block)
        if len(held) > 2:  # The last two blocks may hold the footer.
            packed.append(_pack(held.pop(0), header, table))
            block_lines, block_texts = packed[-1]
            count += len(block_lines)
            check_shape(count, sum(map(bool, block_texts)))
    rows = _without_footer(_by_line(*held), table)
    lines, texts = zip(*packed, _pack((list(rows), list(rows.values())), header, table), strict=True)
    table.lines = np.concatenate(lines)
    columns: dict[str, str] = {}
    for cell, *pieces in zip_longest(header, *texts, fillvalue=""):
        if any(pieces):
            number = len(columns) + 1
            check_shape(len(table.lines), number)
            name = " ".join(cell.split()).strip("'") or f"column {number}"
            while name in columns:
                name += f" ({number})"
            columns[name] = "".join(text or "\n" * len(at) for text, at in zip(pieces, lines, strict=True))
    return columns


def _by_line(*blocks: Block) -> Rows:
    pairs = (pair for block in blocks for pair in zip(*block, strict=True))
    return {int(line): [cell.strip() for cell in row] for line, row in pairs}


def _shown(row: Sequence[str]) -> str:
    return shorten(" | ".join(filter(None, row)), 80)


def _pack(block: Block, header: list[str], table: Table) -> tuple[np.ndarray, list[str]]:
    """The block's lines, and one string for each column, which is empty if all its cells are."""
    lines, rows = block
    named = max((position + 1 for position, name in enumerate(header) if name), default=len(header))
    columns = rows.T.tolist() if isinstance(rows, np.ndarray) else []
    firsts = "".join(columns[0]) if columns else ""
    may_have_comments = "# " in firsts or "% " in firsts
    if may_have_comments or not named <= len(columns) <= len(header):
        kept = {}
        for line, row in zip(lines, rows, strict=True):
            if row[0].startswith(("# ", "% ") if len(row) >= named else ("#", "%")):
                table.skipped[int(line)] = _shown(row)
            elif len(row) < named or "".join(row[len(header) :]).strip():  # No telling which cell is wrong.
                raise InputError(
                    "tables.ragged", line=line, value=_shown(row), found=len(row), expected=named
                )
            else:
                kept[line] = row[: len(header)]
        lines, columns = list(kept), zip_longest(*kept.values(), fillvalue="")
    texts = ("\n" + "\n".join(cells) for cells in columns)
    return np.array(lines, np.int32), [text if text.strip() else "" for text in texts]


def _columns(rows: list[list[str]]) -> Columns:
    """The columns of the rows that have the usual number of cells."""
    width = mode(map(len, reversed(rows))) if rows else 0
    return list(zip(*(row for row in rows if len(row) == width), strict=True))


def _is_numeric(cells: Sequence[str]) -> bool:
    return sum(map(bool, map(marks_of, cells[-20:]))) > sum(map(is_word, cells[-20:]))


def _has_word_among_numbers(row: list[str], columns: Columns) -> bool:
    """Whether the row has a word where the other rows have numbers."""
    return any(is_word(cell) and _is_numeric(cells) for cell, cells in zip(row, columns, strict=False))


def _has_new_class(row: list[str], columns: Columns) -> bool:
    """Whether a column repeats two or three classes, and the row has none of them."""
    pairs = zip(row, (set(map(str.lower, cells)) for cells in columns), strict=False)
    return any(
        cell.lower() not in seen and 1 < len(seen) <= min(3, len(columns[0]) / 2) for cell, seen in pairs
    )


def _split_header(rows: Rows, table: Table) -> tuple[list[str], Rows]:
    """A name or "" for each column, and the rows of data."""
    if max(map(len, rows.values()), default=0) < 2:
        raise InputError("tables.one_column" if rows else "tables.empty")
    lines = list(rows)[:SAMPLE]
    sizes = {line: sum(map(bool, rows[line])) for line in lines}
    check_shape(0, max(sizes.values()))
    lower = lines[len(lines) // 2 :]  # The lower half is past the titles.
    columns, usual = _columns([rows[line] for line in lower]), median(sizes[line] for line in lower)
    width, only_words = len(columns), not any(map(_is_numeric, columns))
    # R's header has no cell for the row names. Among commas, decimal commas are the likelier cause.
    row_names = len(set(columns[0])) == len(columns[0]) and table.settings.get("separator") != ","

    def names(line: int) -> list[str]:
        row = rows[line]
        if row[0] == "#" and len(row) > width:  # NumPy's `savetxt` starts its header so.
            row = row[1:]
        unnamed = row_names and any(columns[-1]) and len(row) == width - 1
        return ["", *row] if unnamed else [row[0].removeprefix("# "), *row[1:]]

    def rank(line: int) -> tuple[int, int, int]:
        """The header has the most names. Of equals, it is the row after a blank line, or else the first."""
        words = sum(map(is_word, names(line)[:width]))
        if not names(line)[0]:  # An index column has no name.
            words += 1
        return words, min(sizes[line], width), 0 if line - 1 in rows else line

    # The header is among the rows of words that come before the first full row of data.
    wordy = [line for line in lines if only_words or _has_word_among_numbers(names(line), columns)]
    start = next((line for line in lines if sizes[line] >= usual and line not in wordy), lines[-1] + 1)
    above = [line for line in wordy if line < start and (sizes[line] > 1 or len(rows[line]) == width == 2)]
    guess, doubt = max(above, key=rank, default=0), None
    top = guess or next((line for line in lines if sizes[line] > 1 or line not in wordy), lines[0])
    if not guess and all(is_word(cell) or cell.isdigit() for cell in rows[top] if cell):  # Numbers as names?
        row, below = rows[top], _columns([rows[line] for line in lines if line > top])
        numbered = [str(number) for number in range(width)]  # as pandas names columns by default
        numbered_after_index = width > 2 and row == ["", *numbered[:-1]]
        if width > 2 and row == numbered:
            guess, doubt = top, InputError("tables.unclear_header", line=top, value=_shown(row))
        elif numbered_after_index or (any(map(is_word, row)) and _has_new_class(row, below)):
            guess = top
    header = table.settle("header", guess, sorted({0, guess, *lines[:30]}), doubt)
    if header:  # Between the names and the numbers there may be units or explanations.
        data = (line for line in lines if line not in wordy or any(map(marks_of, rows[line])))
        top = next((line for line in data if line > header), header + 1)
    table.skipped |= {line: _shown(rows[line]) for line in lines if header != line < top}
    return names(header) if header else [""] * width, {line: rows[line] for line in rows if line >= top}


def _without_footer(rows: Rows, table: Table) -> Rows:
    if not rows:
        raise InputError("tables.empty")
    lines, cells, end = list(rows), list(rows.values()), len(rows)
    for start in range(end - 1, max(0, end - SAMPLE), -1):
        above, apart = _columns(cells[max(0, start - SAMPLE) : start]), lines[start] - lines[start - 1] > 1
        if all(_is_footer(row, above, apart) for row in cells[start:end]):
            end = start
        if end - start > 8:  # A summary can pass for data while others are above it, so look on a little.
            break
    last = table.settle("last", lines[end - 1], sorted({lines[end - 1], *lines[-30:]}))
    table.skipped |= {line: _shown(row) for line, row in rows.items() if line > last}
    return {line: row for line, row in rows.items() if line <= last}


def _is_footer(row: list[str], above: Columns, apart: bool) -> bool:
    """A note, or a summary of the rows above. A word alone never decides: SD is also South Dakota."""
    first, *others = filter(None, row)
    if is_word(first) and not first[0].isdigit() and not any(first in cells for cells in above):
        misfit = len(row) != len(above) or _has_word_among_numbers(row, above) or _has_new_class(row, above)
        if not others or (SUMMARY.match(first) and misfit):
            return True
    return not any(map(is_word, others)) and _is_total(row, above, apart)


def _is_total(row: list[str], above: Columns, apart: bool) -> bool:
    """Whether the row's numbers sum up those above. `apart` says that a blank line comes between."""
    unnamed = not any(map(is_word, row))
    pairs = [(cell, cells) for cell, cells in zip(row, above, strict=False) if marks_of(cell)]
    sums, at_least_sums, exceeds_every_row, counts_a_class = [], [], False, False
    for cell, cells in pairs[:3] + pairs[3:][-3:]:  # Of a wide table only both ends, where labels stand.
        if not (numbers := [to_number(other) for other in cells if marks_of(other)]):
            continue
        value, total, low, high = to_number(cell), sum(numbers), min(numbers), max(numbers)
        distinct = set(numbers)
        third_class = len(distinct) == 2 and value not in distinct
        if apart and unnamed and third_class and (low < value < high or value == total):
            return True  # the share or the count of a class
        sums.append(len(numbers) > (1 if apart else 3) and isclose(value, total, rel_tol=1e-3))
        exceeds_every_row |= abs(value) > max(
            -low, high
        )  # Without this, a row of zeros would be a total of zeros.
        # Of a long table only the last rows are at hand. Its total is at least theirs, and in a column
        # of classes it is far above any class.
        at_least_sums.append(value >= total or low < 0)
        counts_a_class |= len(numbers) > SAMPLE / 2 and len(distinct) <= 5 and value > 2 * high + 2
    return (exceeds_every_row and all(sums)) or (counts_a_class and all(at_least_sums))
