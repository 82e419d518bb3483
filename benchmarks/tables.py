"""The table reader: its processor time on a million rows, and its memory on awkward files."""

import io
import subprocess
import sys
import time
from functools import partial

import numpy as np
import openpyxl
import pandas as pd

from benchmarks.measure import best_time, problem, row
from logreg.tables import read_table

PEAK = """
import re, sys
from logreg.tables import guess, read, select
table = read(sys.stdin.buffer.read())
select(table, guess(table))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def reading():
    full = pd.DataFrame(np.column_stack(problem(1_000_000)), columns=["a", "b", "y"])
    short = full.round(3).assign(y=np.where(full["y"], "Yes", "No"))
    gaps = short.assign(a=short["a"].mask(short.index % 50 == 0))
    for name, frame, style in (
        ("17 digits", full, {}),
        ("3 decimals and words", short, {}),
        ("decimal commas and gaps", gaps, {"sep": ";", "decimal": ","}),
    ):
        content = frame.to_csv(index=False, **style).encode()
        pd.testing.assert_frame_equal(_parse(read_table, content), frame, check_exact=True)
        own, peer = (
            best_time(partial(_parse, r, content), clock=time.process_time)
            for r in (read_table, partial(pd.read_csv, **style))
        )
        yield row(f"`read_table`, 1,000,000 × 3, {name}", own, "plain `read_csv`", peer)


def _parse(reader, content):
    return reader(io.BytesIO(content))


def reading_memory():
    """The peak of a whole process that reads the file and selects its default columns. Linux only."""
    book = openpyxl.Workbook()
    for cells in [["x", "y"], *([number / 3, number % 2] for number in range(40))]:
        book.active.append(cells)
    book.active["ALL9999"] = "far"
    book.save(far := io.BytesIO())
    digits = np.random.default_rng(0).integers(0, 10, (100, 1000))
    digits[:, -1] %= 2
    for name, content in (
        ("ends in a line of 999 commas", b"x,y\n" + b"1.5,0\n2.5,1\n" * 24_000 + b"," * 999),
        ("a workbook with one far cell", far.getvalue()),
        ("1,000 columns", pd.DataFrame(digits).to_csv(index=False, header=False).encode() * 500),
    ):
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK], input=content))
        yield f"{len(content) / 1000:,.0f} kB, {name}", f"peak memory {peak * 1024 / 1e6:.0f} MB"
