"""The files that classes use: their formats, the guesses about them, and that no row comes or goes unseen."""

import io
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import logreg
from logreg.tables import Choice, guess, read_table, select
from tests.support import ROOT
from tests.test_tables import archive, quick, read, refusal, table, workbook

HOURS = [1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5]
SLEEP = [6.2, 7.4, 5.1, 8.3, 6.6, 7.9, 5.5, 6.1, 8.8, 7.2]
PASSED = [0, 0, 1, 0, 0, 1, 0, 1, 1, 1]
STUDY = pd.DataFrame({"hours": HOURS, "sleep": SLEEP, "passed": PASSED})
GAPPED = STUDY.set_axis([1, 2, 3, 4, 6, 7, 8, 9, 10, 11])
CELLS = [list(STUDY), *map(list, zip(HOURS, SLEEP, PASSED, strict=True))]
CSV = STUDY.to_csv(index=False)
CODEBOOK = [["No.", "variable", "type"], [1, "hours", "number"], [2, "sleep", "number"], [3, "passed", "0/1"]]
DOSES = "dose,n,dead\n1.6,50,5\n1.7,50,14\n1.8,50,30\n1.9,50,44\n2.0,50,49\n"


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(*sheets, active=0, merge=None):
    book = xlwt.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.add_sheet(f"Sheet{number}")
        for row, cells in rows.items() if isinstance(rows, dict) else enumerate(rows):
            for column, cell in enumerate(cells):
                if cell is not None:
                    sheet.write(row, column, cell)
    for top, bottom in merge or []:
        sheet.merge(top, bottom, 1, 1)
    book.active_sheet = active
    return saved(book)


def ods(*sheets, active=0):
    """A cell or a row that starts with "<" is taken as XML."""

    def cell(value):
        if isinstance(value, str):
            text = f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
            return value if value.startswith("<") else text
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def row(cells):
        return (
            cells
            if isinstance(cells, str)
            else f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>"
        )

    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    body = "".join(
        f'<table:table table:name="Sheet{number}">{"".join(map(row, rows))}</table:table>'
        for number, rows in enumerate(sheets)
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "settings.xml": f'<item config:name="ActiveTable" config:type="string">Sheet{active}</item>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def xlsx(*sheets, active=0, merge=(), **cells):
    book = openpyxl.load_workbook(io.BytesIO(workbook(*sheets, **cells)))
    for number, sheet in enumerate(book):
        sheet.title = f"Sheet{number}"
    for area in merge:
        sheet.merge_cells(area)
    book.active = active
    return saved(book)


def savetxt(**options):
    np.savetxt(file := io.StringIO(), STUDY, **options)
    return file.getvalue()


def write_table(separator):
    return STUDY.set_axis(map(str, range(1, 11))).to_csv(sep=separator, quoting=2, index_label=False)


ARFF = "% A study\n@relation study\n@attribute 'study hours' numeric\n@ATTRIBUTE sleep real\n"
ARFF += "@attribute passed {0,1}\n\n@data\n% ten rows, complete\n" + STUDY.to_csv(index=False, header=False)
THE_STUDY = {
    "aligned": STUDY.to_string(index=False),
    "printed data frame": STUDY.to_string(),
    "spaces and tabs": CSV.replace(",", " \t", 7).replace(",", "  "),
    "spaces and decimal commas": STUDY.to_csv(sep=" ", decimal=",", index=False, header=False),
    "write.table": write_table(" "),
    "write.table with tabs": write_table("\t"),
    "write.table without row names": STUDY.to_csv(sep=" ", quoting=2, index=False),
    "savetxt": savetxt(),
    "savetxt with names": savetxt(header="hours sleep passed"),
    "savetxt with commas": savetxt(header="hours,sleep,passed", delimiter=","),
    "arff": ARFF,
    "index with a gap": GAPPED.to_csv(),
    "shuffled index": STUDY.set_axis([7, 2, 9, 4, 0, 5, 1, 8, 3, 6]).to_csv(),
    "row.names": GAPPED.to_csv(index_label="row.names"),
    "numbered students": GAPPED.to_csv(index_label="Student"),
    "pandas' default header": STUDY.set_axis([0, 1, 2], axis=1).to_csv(),
    "not admitted": STUDY.replace({"passed": {0: "Not admitted", 1: "Admitted"}}).to_csv(index=False),
    "units below the names": CSV.replace("passed\n", "passed\nh,h,0/1\n"),
    "an index and units": GAPPED.to_csv().replace("passed\n", "passed\nno,h,h,0/1\n"),
    "autosum": CSV + "60,69.1,5\n",
    "autosum after a blank line": CSV + "\n60,69.1,5\n",
    "sum and mean": CSV + ",,\n60,69.1,5\n6,6.91,0.5\n",
    "xls": xls(CELLS),
    "ods": ods(CELLS),
    "xlsx with a far cell": xlsx(CELLS, XFD1048576="note"),
    **{f"{book.__name__} behind a codebook": book(CODEBOOK, CELLS) for book in (xlsx, xls, ods)},
}


@pytest.mark.parametrize("content", THE_STUDY.values(), ids=THE_STUDY)
@pytest.mark.parametrize("reader", [table, read])
def test_the_default_choice_gives_the_right_fit(reader, content):
    source = reader(content)
    data = select(source, guess(source))
    assert_allclose(logreg.fit(data.X, data.y).coef, [-2.58158, 0.55191, -0.10585], atol=1e-5)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("12% 7.5% 0 NA", [0.12, 0.075, 0, np.nan]),
        ("$45,000 $1,250 -$3,500", [45000, 1250, -3500]),
        ("45,000 950 1,234", [45000, 950, 1234]),
        ("(1.5) 2.5- 3", [-1.5, -2.5, 3]),
        ("45,000 52,500", [45000, 52500]),
        ("3,5€ 1.200€", [3.5, 1200]),
    ],
)
def test_units_and_thousands(cells, expected):
    assert_allclose(read("\ufeffx\ty\n" + "".join(f"{cell}\t1\n" for cell in cells.split()))["x"], expected)


@pytest.mark.parametrize("cells", ["12% 15 9%", "$5 €6 $7"])
def test_mixed_units_are_not_numbers(cells):
    found = table("x,y\n" + "".join(f"{cell},{row % 2}\n" for row, cell in enumerate(cells.split())))
    assert refusal(select, found, guess(found))[0] == "not_a_number"


@pytest.mark.parametrize("book", [xlsx, xls, ods])
def test_the_active_sheet_comes_first_and_another_can_be_chosen(book):
    content = book(CELLS[:7], CELLS, active=1)
    assert (table(content).settings["sheet"], table(content).options["sheet"]) == (
        "Sheet1",
        ["Sheet0", "Sheet1"],
    )
    assert [len(table(content, sheet=name).lines) for name in ("Sheet0", "Sheet1")] == [6, 10]


def test_a_label_merged_down_its_group():
    rows = [["x", "group"], *([x + 0.5, {0: "ill", 6: "well"}.get(x)] for x in range(12))]
    spanning = (
        '<table:table-cell table:number-rows-spanned="6" office:value-type="string"><text:p>{}</text:p>'
    )
    spanned = [
        [x, spanning.format(y) + "</table:table-cell>" if y else "<table:covered-table-cell/>"]
        for x, y in rows[1:]
    ]
    for content in (
        xlsx(rows, merge=["B2:B7", "B8:B13"]),
        xlsx([[], [], *rows], merge=["B4:B9", "B10:B15"], ZZ900000="far"),
        xls(rows, merge=[(1, 6), (7, 12)]),
        ods([rows[0], *spanned]),
    ):
        assert read(content)["group"].tolist() == ["ill"] * 6 + ["well"] * 6


def test_every_line_is_a_row_or_the_header_or_listed():
    found = table("Exam\n\n" + CSV.replace("3.5", "# resit\n3.5") + "\n60,69.1,5\nSource: made up\n")
    assert (found.settings["header"], list(found.lines)) == (3, [4, 5, *range(7, 15)])
    assert found.skipped == {1: "Exam", 6: "# resit", 16: "60 | 69.1 | 5", 17: "Source: made up"}


STATES = "state,x,y\nAL,1.5,0\nAK,2.5,1\nOH,4.5,0\nTX,3.5,1\n"


@pytest.mark.parametrize(
    ("ending", "rows"),
    [
        ("SD,3.2,1\n", 5),
        ("Total Wine,3.2,0\n", 5),
        ("\nWY,3,1\nWI,2,0\n", 6),
        ("\nWY,3,2\n", 5),
        ("SD,1.29,0.58\n", 4),
        ("Mean,3,0.5\nSD,1.29,0.58\n", 4),
        ("Total,12,2\n", 4),
        ("\n,12,2\n", 4),
    ],
)
def test_a_last_row_is_judged_by_its_values(ending, rows):
    assert len(read(STATES + ending)) == rows


@pytest.mark.parametrize("summed", [slice(None), slice(14, 17)])
def test_the_total_of_a_wide_table(summed):
    frame = pd.DataFrame(np.random.default_rng(0).normal(5, size=(40, 30))).add_prefix("v")
    frame.loc[40] = frame.sum().iloc[summed]
    assert len(read(frame.to_csv(index=False))) == 40


def test_rows_that_only_happen_to_add_up_are_data():
    assert len(read("x,y\n1,1\n1,0\n" + "0,0\n" * 300)) == 302
    assert len(read("age,gain,y\n" + "30,0,0\n41,0,1\n" * 150 + "52,9000,1\n")) == 301
    assert len(read("x,y\n0,0\n0,1\n1,0\n0,0\n1,1\n")) == 5


def test_a_first_row_with_a_fault_is_still_data():
    assert list(table(GAPPED.to_csv().replace("1.5", "about 1.5")).lines) == list(range(2, 12))
    assert list(table("NA,yes\n1.5,no\n2.5,yes\n").lines) == [1, 2, 3]


@pytest.mark.parametrize("rows", [499, 500, 501, 1000, 1499, 1700])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("label", [lambda row: row % 2, lambda row: row % 3, lambda row: (row < 20) * 1])
def test_the_total_of_a_long_table(rows, gap, label):
    x, y = np.random.default_rng(rows).normal(size=rows), label(np.arange(rows))
    content = pd.DataFrame({"x": x, "y": y}).to_csv(index=False) + f"{gap}{x.sum()},{y.sum()}\n"
    assert read(content)["x"].tolist() == x.tolist()


@quick
@given(st.integers(0, 99), st.integers(12, 1300), st.sampled_from(",;\t "), st.sampled_from([0, 0.002, 0.3]))
def test_rows_survive_blank_lines_quotes_and_gaps(seed, count, separator, share):
    rng = np.random.default_rng(seed)
    x = np.where(rng.random(count) < share, np.nan, rng.normal(size=count))
    words = rng.choice(["a", "b c", f'd{separator}"e"', "f\ng"], count, p=[0.5, 0.3, 0.199, 0.001])
    frame = pd.DataFrame({"x": x, "word": words, "y": rng.integers(0, 2, count)})
    lines = frame.to_csv(index=False, sep=separator, na_rep="NA", lineterminator="\0\n").split("\0\n")
    content = "".join(line + ("\n\n" if rng.random() < share else "\n") for line in lines)
    found = table(content)
    assert [content.split("\n")[line - 1][:9] for line in found.lines] == [
        row.split("\n")[0][:9] for row in lines[1:-1]
    ]
    expected = frame.assign(word=frame["word"].str.replace("\n", " "), y=frame["y"] * 1.0)
    pd.testing.assert_frame_equal(read(content), expected, check_exact=True)


@pytest.mark.parametrize(
    ("content", "setting", "answers"),
    [
        ("x;y\n1,234;0\n2,345;1\n", "decimal", {",": [1.234, 2.345], ".": [1234, 2345]}),
        ("0,1,2\n0.5,0.7,1\n", "header", {1: [0.5], 0: [0, 0.5]}),
        ("1,5 yes\n2,5 no\n", "separator", {",": [1, 2], " ": [1.5, 2.5]}),
    ],
)
def test_an_ambiguous_file_gets_a_question(content, setting, answers):
    assert (list(table(content).questions), table(content).problem) == ([setting], None)
    for answer, first_column in answers.items():
        assert (
            read_table(io.BytesIO(content.encode()), **{setting: answer}).iloc[:, 0].tolist() == first_column
        )


def test_each_guess_can_be_overridden():
    assert list(table("años,µg\n1,0\n".encode("cp1252"), encoding="cp1252").columns) == ["años", "µg"]
    assert list(table("возраст,y\n1,0\n".encode("cp1251"), encoding="cp1251").columns) == ["возраст", "y"]
    assert list(table("a,b\nc,d\n1,2\n", header=2).columns) == ["c", "d"]
    assert [len(table(CSV + "\n60,69.1,5\n", last=line).lines) for line in (13, 9)] == [11, 8]
    wrong = table(CSV, separator=";")
    assert (wrong.problem.key, wrong.settings["separator"]) == ("tables.one_column", ";")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("age,default,deposit\n23,no,no\n26,yes,no\n29,no,yes\n", Choice(("age",), "deposit", "yes")),
        ("default,x,student\n0,2.5,0\n1,1.5,1\n1,3.5,0\n", Choice(("x",), "default", "1")),
        ("x,status\n2.5,Unemployed\n1.5,Employed\n", Choice(("x",), "status", "Employed")),
        ("Flight,temperature,y\n1,66,0\n2,70,1\n3,69,0\n", Choice(("temperature",), "y", "1")),
        ("842302,M,17.9\n8510426,B,13.5\n84358402,M,11.4\n", Choice(("column 3",), "column 2", "M")),
        (",low,age,ht,kg\n85,0,19,0,2.5\n86,1,33,1,2.1\n88,0,20,1,2.9\n", Choice(("age", "kg"), "low", "1")),
        (
            "dose,numdead,numalive\n0,1,19\n1,4,16\n2,9,11\n",
            Choice(("dose",), "numdead", "", "failures", "numalive"),
        ),
        ("PassengerId,y\n1,0\n2,1\n3,0\n", Choice((), "y", "1")),
        ("Frequency,x,y\n5,1.5,0\n2,2.5,1\n7,3.5,0\n", Choice(("Frequency", "x"), "y", "1")),
    ],
)
def test_defaults(content, expected):
    assert guess(table(content)) == expected


DEAD = {1.6: 5, 1.7: 14, 1.8: 30, 1.9: 44, 2.0: 49}
GROUPED = {
    "trials": DOSES,
    "failures": "dose,alive,dead\n" + "".join(f"{dose},{50 - k},{k}\n" for dose, k in DEAD.items()),
    "frequency": "dose,died,count\n" + "".join(f"{d},yes,{k}\n{d},no,{50 - k}\n" for d, k in DEAD.items()),
}


@pytest.mark.parametrize(("form", "content"), [*GROUPED.items(), ("trials", DOSES.split("\n", 1)[1])])
def test_grouped_counts_fit_as_a_binomial_glm_does(form, content):
    choice = guess(table(content))
    data = select(table(content), choice)
    counts = [[dead, 50 - dead] for dead in DEAD.values()]
    expected = sm.GLM(counts, sm.add_constant(list(DEAD)), sm.families.Binomial()).fit()
    assert (choice.form, len(data.y)) == (form, 250)
    assert_allclose(logreg.fit(data.X, data.y).coef, expected.params, rtol=1e-6)


@pytest.mark.parametrize(
    ("row", "key"),
    [
        ("2.1,50,2.5", "not_a_count"),
        ("2.1,50,-1", "not_a_count"),
        ("2.1,50,51", "above_trials"),
        ("2.1,1e30,5", "too_many_cases"),
    ],
)
def test_counts_that_cannot_be(row, key):
    found = table(DOSES + row)
    assert refusal(select, found, guess(found))[0] == key


def test_a_nearly_empty_rectangle_is_refused_where_it_cannot_be_closed_up():
    gap = '<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
    far = ['<table:table-cell table:number-columns-repeated="900"/>', 1]
    for content in (ods([*CELLS, gap, far]), xls({**dict(enumerate(CELLS)), 60_000: [None] * 255 + [1]})):
        assert table(content).problem.key == "tables.far_cell"
    assert len(table(ods([*CELLS, gap])).lines) == 10


CAPPED = """
import resource, sys
sys.modules["pandas"] = sys.modules["pyarrow"] = None
from logreg.tables import guess, read, select
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + int(sys.argv[1]) * 10**6,) * 2)
table = read(sys.stdin.buffer.read())
print(len(select(table, guess(table)).y))
"""
WIDE = b"".join(b",".join([b"%d" % (row % 7)] * 999 + [b"%d\n" % (row % 2)]) for row in range(14))


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory is Linux's.")
@pytest.mark.parametrize(
    ("make", "megabytes", "rows"),
    [
        (lambda: b"x,y\n" + b"1.5,0\n2.5,1\n" * 24_000 + b"," * 999, 60, 48_000),
        (lambda: xlsx(CELLS, ALL9999="far"), 60, 10),
        (lambda: WIDE * 3571, 550, 49_994),
    ],
    ids=["a line of commas", "a far cell", "100 MB in 1,000 columns"],
)
def test_memory_follows_the_content_and_pandas_is_not_needed(make, megabytes, rows):
    command = [sys.executable, "-c", CAPPED, str(megabytes)]
    result = subprocess.run(command, input=make(), capture_output=True, cwd=ROOT, check=False)
    assert result.stdout.split() == [b"%d" % rows], result.stderr.decode()[-500:]
