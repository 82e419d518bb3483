"""Reading the reader's own tables, and choosing columns from them."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg import tables
from logreg.data.points import MAX_ROWS
from logreg.tables import MAX_BYTES, Choice, guess, read_table, select
from logreg.text import LANGUAGES, InputError, Text, catalogue

CLEAN = "hours,income,passed\n0.5,1234.5,No\n1.25,22000,No\n2.5,-310.25,Yes\n4,5000,Yes\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
VALUES = {
    "hours": [0.5, 1.25, 2.5, 4.0],
    "income": [1234.5, 22000.0, -310.25, 5000.0],
    "passed": ["No", "No", "Yes", "Yes"],
}
ROWS = [list(VALUES), *zip(*VALUES.values(), strict=True)]
quick = settings(derandomize=True, deadline=None, max_examples=40, database=None)


def read(content):
    return read_table(io.BytesIO(content.encode() if isinstance(content, str) else content))


def table(content, **overrides):
    return tables.read(content.encode() if isinstance(content, str) else content, overrides)


def refusal(function, *arguments):
    with pytest.raises(InputError) as caught:
        function(*arguments)
    assert all(caught.value.message(Text(language)) for language in LANGUAGES)
    return caught.value.key.removeprefix("tables."), caught.value.values


def workbook(*sheets, **cells):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for address, value in cells.items():
        sheet[address] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "decimal commas": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + GERMAN,
    "title": "Exam results\n\n" + CLEAN,
    "padded title": "Exam results,,\nYear,2024,\n,,\n" + CLEAN,
    "title with commas": "Results, spring, 2024, all groups, final\n\n" + GERMAN,
    "blank rows": "\n" + CLEAN.replace("No\n", "No\n\n  \n,,\n"),
    "empty columns": CLEAN.replace(",", ",,"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on some rows": CLEAN.replace("Yes\n", "Yes,,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "spaces and quotes": CLEAN.replace(",No", ', "No"'),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"').replace("22000", '"22,000"'),
    "thousands points": GERMAN.replace("22000", "22.000"),
    "thousands spaces": GERMAN.replace("22000", "22\u00a0000"),
    "signs and exponents": CLEAN.replace("-", "−").replace("5000", "+5E3").encode("utf-8-sig"),
    "full-width digits": CLEAN.replace("1.25", "１．２５"),
    "footer": CLEAN + "Total,27924.25,2\n\nSource: a survey, 2024\nAll figures are made up\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "xlsx": workbook(ROWS),
    "xlsx with an empty first sheet": workbook([], [["Title"], [], *ROWS, ["合计", 27924.25]]),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them(content):
    pd.testing.assert_frame_equal(read(content), pd.DataFrame(VALUES), check_exact=True)


def test_paths_and_files_that_were_read_before(tmp_path):
    (path := tmp_path / "data.txt").write_bytes(workbook(ROWS))
    with path.open("rb") as file:
        assert all(read_table(source).to_dict("list") == VALUES for source in (path, str(path), file, file))
    assert refusal(read_table, tmp_path / "absent.csv")[0] == "cannot_open"


@pytest.mark.parametrize(
    ("encoding", "names", "word"),
    [
        ("gbk", ["学习时间", "是否通过"], "是"),
        ("gbk", ["x", "y"], "是"),
        ("gbk", ["年齡", "姓名"], "王玥"),
        ("cp1252", ["Größe", "y"], "ja"),
        ("gbk", ["BMI值", "患病"], "是"),
        ("utf-8-sig", ["€", "y"], "✓"),
        ("cp1252", ["Größe", "Prüfung"], "ja"),
        ("cp1252", ["durée", "résultat"], "échoué"),
    ],
)
def test_encodings_of_short_files(encoding, names, word):
    frame = read(f"{','.join(names)}\n1,{word}\n".encode(encoding))
    assert frame.to_dict("list") == {names[0]: [1], names[1]: [word]}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("1.5,a\n2,b\n", {"column 1": [1.5, 2], "column 2": ["a", "b"]}),
        ("Title\n1,5;0\n2,5;1\n", {"column 1": [1.5, 2.5], "column 2": [0, 1]}),
        (",x,x\n0,1,2\n", {"column 1": [0], "x": [1], "x (3)": [2]}),
        ("Source,me\n\nx,y\n1,0\n2,1\n", {"x": [1, 2], "y": [0, 1]}),
        ("2024,y\n1,a\n2,a\n3,b\n4,b\n", {"2024": [1, 2, 3, 4], "y": ["a", "a", "b", "b"]}),
        ("y,x\naverage,1\ngood,2\naverage,3\n", {"y": ["average", "good", "average"], "x": [1, 2, 3]}),
        ("Year,2024\nname,x,y\nAl,1,0\nBo,2,1\n", {"name": ["Al", "Bo"], "x": [1, 2], "y": [0, 1]}),
        ("x,y\n1,a;b\n2,c;d\n", {"x": [1, 2], "y": ["a;b", "c;d"]}),
        ('x,y\n1,"a\nb"\n2,c\n', {"x": [1, 2], "y": ["a b", "c"]}),
        ("x,y\n1.234,0\n", {"x": [1.234], "y": [0]}),
        ("x;z\n1.234;0,5\n", {"x": [1234], "z": [0.5]}),
        ("x;y\n1 234,567;0\n", {"x": [1234.567], "y": [0]}),
        ("x\tz\n1.234\t0.5\n", {"x": [1.234], "z": [0.5]}),
        (
            workbook([["x", "y"], [1.234, True], [2.345, False]]),
            {"x": [1.234, 2.345], "y": ["True", "False"]},
        ),
    ],
    ids=lambda value: "" if isinstance(value, dict | bytes) else None,
)
def test_headers_and_close_calls(content, expected):
    assert read(content).to_dict("list") == expected


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("YES Yes Yes yes no", ["no", "Yes"]),
        ("AA Aa aa", ["AA", "Aa", "aa"]),
        ("+ - NA", ["+", "-"]),
        ("yes - no", ["no", "yes"]),
        ("None mild", ["mild", "None"]),
        ("10 1.0 2 1 -0 0.5", ["0", "0.5", "1", "2", "10"]),
    ],
)
def test_class_names(labels, expected):
    assert (
        list(table("x,y\n" + "".join(f"1,{label}\n" for label in labels.split())).columns["y"].classes)
        == expected
    )


REFUSED = [
    (b"", "empty", {}),
    ("x,y\n", "empty", {}),
    (workbook([]), "empty", {}),
    ("x\n1\n2\n", "one_column", {}),
    (bytes(range(256)), "not_text", {}),
    (CLEAN.replace("22000", "22\x00000"), "nul", {"line": 3}),
    (CLEAN.replace("Yes", "Yes\0").replace("\n", "\r").encode("utf-16"), "nul", {"line": 4}),
    ("x,y\n" + "1.5,no\n" * 160_000 + "2.5,no\0\n", "nul", {"line": 160_002}),
    (b"%PDF-1.7\n1,2\n", "not_text", {}),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "broken_workbook", {}),
    (workbook(ROWS)[:-40], "broken_workbook", {}),
    (archive({"word/document.xml": "<a/>"}), "broken_workbook", {}),
    ("Title\n\nx;y\n7;0\n1,234;1\n", "ambiguous_number", {"line": 5, "value": "1,234"}),
    ("x\ty\n1.234\t0\n", "ambiguous_number", {"line": 2}),
    ("x;y\n1.5;0\n2,5;1\n1,234;0\n", "ambiguous_number", {"line": 4}),
    ('x,y\n1.234,0\n"2,5",1\n', "ambiguous_number", {"line": 2}),
    (workbook([["x", "y"], ["1,234", 0]]), "ambiguous_number", {"line": 2}),
    (CLEAN + "\n5,Yes\n", "ragged", {"line": 7, "value": "5 | Yes", "found": 2, "expected": 3}),
    ("x,y\n1,5,0\n2,5,1\n", "ragged", {"line": 2, "found": 3, "expected": 2}),
    ('x,y\n1,"a\nb"\n2,c,d\n3,e\n', "ragged", {"line": 4}),
    ('x,y\n1,a\n2,"b\n3,a\n', "open_quote", {"line": 3}),
    ('x,y\n1,"a\n2,b\n3,"a\n', "open_quote", {"line": 2}),
    ("0,1,2\n0.5,0.7,1\n", "unclear_header", {"line": 1}),
    ("x,y\n\n1," + "a" * 200_000, "long_cell", {}),
    ("1," * 2000, "too_many_columns", {}),
]


@pytest.mark.parametrize(("content", "key", "values"), REFUSED, ids=[key for _, key, _ in REFUSED])
def test_refusals_name_the_place(content, key, values):
    found_key, found_values = refusal(read, content)
    assert found_key == key
    assert values.items() <= found_values.items()


def test_size_limits():
    assert len(read("x,y\n" + "1,0\n" * MAX_ROWS)) == MAX_ROWS
    assert refusal(read, "x,y\n" + "1,0\n" * (MAX_ROWS + 1))[0] == "too_many_rows"
    assert refusal(read, bytes(MAX_BYTES + 1))[0] == "too_large"


def test_text_in_a_shared_table_as_excel_stores_it():
    with zipfile.ZipFile(io.BytesIO(workbook([["x", "y"], [1, 777]]))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace('t="n"><v>777<', 't="s"><v>1<')
    parts["xl/sharedStrings.xml"] = '<sst uniqueCount="2"><si><t>no</t></si><si><t>yes</t></si></sst>'
    assert read(archive(parts)).to_dict("list") == {"x": [1], "y": ["yes"]}


def test_a_long_string_repeated_counts_as_unpacked_size():
    parts = {
        "xl/workbook.xml": "<workbook/>",
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": "<sheetData>"
        + '<row><c t="s"><v>0</v></c></row>' * 20_000
        + "</sheetData>",
    }
    assert refusal(read, archive(parts))[0] == "unpacks_too_large"


@quick
@given(st.lists(st.floats(allow_nan=False), min_size=1, max_size=20), st.sampled_from([",.", ";,", "\t."]))
def test_floats_round_trip(numbers, style):
    separator, mark = style
    lines = [f"{number!r}{separator}0.5".replace(".", mark) for number in numbers]
    assert read("\n".join([f"x{separator}z", *lines]))["x"].tolist() == numbers


PIECES = [*',,;\t\n\n\n\r" 01.-ax是', "1,234", "NA", "Total", "sep=", "\ufeff"]
NOISE = st.lists(st.sampled_from(PIECES), min_size=5, max_size=40).map("".join)
# Noise alone hardly ever makes a table, so only these come as far as a selection.
DAMAGED = st.builds(
    lambda at, piece: CLEAN[:at] + piece + CLEAN[at:], st.integers(0, len(CLEAN)), st.sampled_from(PIECES)
)


@settings(quick, max_examples=180)
@given(st.binary(max_size=40) | NOISE | DAMAGED)
def test_any_bytes_give_a_selection_or_a_message(content):
    try:
        frame = read(content)
        selection = select(frame, guess(frame))
    except InputError:
        return
    assert np.isfinite(selection.X).all()
    assert len(selection.y) + selection.dropped == len(frame)


def test_select_drops_incomplete_rows_and_pools_the_other_classes():
    frame = read("a,b,unused,y\n1,2,,p\nNA,3,1,p\n4,#DIV/0!,1,s\n5,6,1,?\n7,8,1,q\n9,10,1,r\n,,,p\n")
    selection = select(frame, Choice(("b", "a"), "y", "q"))
    assert selection.X.tolist() == [[2, 1], [8, 7], [10, 9]]
    assert (selection.X.dtype, selection.y.dtype) == (np.float64, bool)
    assert selection.y.tolist() == [False, True, False]
    assert (selection.negatives, selection.dropped) == (("p", "r"), 4)


@pytest.mark.parametrize(
    ("choice", "key", "values"),
    [
        (Choice((), "y", "1"), "feature_count", {}),
        (Choice(("x", "x"), "y", "1"), "twice", {}),
        (Choice(("y",), "y", "1"), "twice", {}),
        (Choice(("w",), "y", "1"), "unknown_column", {}),
        (Choice(("x",), "y", "2"), "one_class", {}),
        (Choice(("early",), "y", "0"), "one_class", {}),
        (Choice(("early", "late"), "y", "1"), "no_complete_rows", {}),
        (Choice(("stray",), "y", "1"), "not_a_number", {"line": 3, "value": "about 3"}),
        (Choice(("huge",), "y", "1"), "huge_number", {"line": 4, "value": "-1e+101"}),
    ],
)
def test_choices_that_cannot_be_fitted(choice, key, values):
    frame = table("x,early,late,stray,huge,y\n1,1,,1,1e100,0\n2,,1,about 3,1,1\n3,,2,4,-1e101,1\n")
    found_key, found_values = refusal(select, frame, choice)
    assert found_key == key
    assert values.items() <= found_values.items()


def test_columns_on_offer():
    rows = [f"n{i},{i / 4},{'oops' if i == 0 else i},{i}%,{i % 3},k,{'ab'[i % 2]}" for i in range(30)]
    columns = table("\n".join(["name,x,stray,share,group,same,y", *rows])).columns
    assert [name for name in columns if columns[name].is_numeric] == ["x", "stray", "share", "group"]
    assert [name for name in columns if len(columns[name].classes) > 1] == ["group", "y"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (CLEAN, Choice(("hours", "income"), "passed", "Yes")),
        ("admit,male,gre,rank2\n0,0,380,1\n1,1,660,0\n1,0,800,0\n", Choice(("gre",), "admit", "1")),
        ("学号,时间,是否通过\n7,1,否\n9,2,是\n12,3,是\n", Choice(("时间",), "是否通过", "是")),
        (",x,a,b\n0,5,u,m\n1,3,v,m\n2,4,v,f\n", Choice(("x",), "b", "m")),
        ("1,0\n2,0\n3,1\n", Choice(("column 1",), "column 2", "1")),
    ],
)
def test_guess(content, expected):
    assert guess(read(content)) == expected


def test_guess_says_what_the_table_lacks():
    assert refusal(guess, read("a,b\nu,v\nw,x\n"))[0] == "no_features"
    assert refusal(guess, read("a,b\n1,v\n2,v\n"))[0] == "no_labels"


@pytest.mark.parametrize(
    ("names", "expected"),
    [(["不及格", "及格"], "及格"), (["+", "-"], "+"), (["TRUE", "unknown"], "TRUE"), (["2", "10"], "10")],
)
def test_guess_positive(names, expected):
    assert guess(table("x,y\n" + "".join(f"1.5,{name}\n" for name in names))).positive == expected


def test_every_message_exists_and_is_used():
    source = "".join(path.read_text("utf-8") for path in Path(tables.__file__).parent.glob("*.py"))
    keys = set(re.findall(r'"(tables\.\w+)"', source))
    assert keys == {key for key in catalogue() if key.startswith("tables.")}


@pytest.mark.parametrize(
    "text",
    [
        "hours,sleep,passed\n5.5,7,1\n8,6,1\n9.5,8,1\n7,5,1\n",
        "hours,sleep,passed\n" + "".join(f"{i / 7},{5 + i % 4},0\n" for i in range(60)),
        "hours,sex,outcome\n" + "".join(f"{i / 7},{'fm'[i % 2]},cured\n" for i in range(60)),
        "a,b,c\n" + "".join(f"{i / 7},{5 + i % 4},yes\n" for i in range(60)),
    ],
    ids=["like counts", "like classes", "beside a trait", "unnamed"],
)
def test_no_other_column_stands_in_for_a_label_with_one_value(text):
    key, values = refusal(guess, read(text))
    assert (key, values["column"]) == ("one_outcome", text.partition("\n")[0].split(",")[2])


def test_a_constant_column_does_not_hide_a_label_that_varies():
    rows = "".join(f"{i / 7},{i % 2},1\n" for i in range(60))
    assert guess(read("hours,passed,class\n" + rows)).label == "passed"
    assert guess(read("a,b,c\n" + rows)).label == "b"
    assert guess(read("mass,sex,species\n" + rows)).label == "sex"
    assert guess(read("hours,sleep,passed\n" + rows), label="sleep").label == "sleep"
