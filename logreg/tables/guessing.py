"""A first choice of columns and of the positive class, for the reader to change."""

import re
from typing import TYPE_CHECKING

import numpy as np

from logreg.tables.choice import Choice, as_table
from logreg.tables.table import Table
from logreg.text import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

NAMES = {  # What the whole name of a column or a class says about it.
    "label": "label|target|outcome|response|diagnosis|.*(标签|结果|诊断).*",
    "event": "y|class|result|pass(ed)?|admit(ted)?|churn(ed)?|success|died|dead|death|killed|surviv.*"
    "|.*(是否|类别|通过|录取|违约).*",
    "either": "default|species|attrition|approved|accepted|fraud|spam|switch|disease|purchased|status",
    "trait": "sex|gender|male|female|student|married|smoker?|group|treat.*|性别",
    "id": r"index|row|row.?names?|nr\.?|no\.|#|unnamed: 0|obs|(.*[ _.-])?id|id[ _.-].*|(?-i:.*[a-z]I[dD])"
    "|identifier|individual|(sample|serial|record|case)[ _.]?(no|number)|.*[序编学工]号",
    "member": r"(.*[ _.])?(no\.?|num|number)|case|subject|patient|student|person|participant|column",
    "trials": "(n|total)([ _.]?(total|trials|obs|tested))?|m|trials|tested|exposed|总数|总人数|试验数",
    "frequency": "n|freq.*|counts?|weight|wt|频数|人数",
    "yes": r"yes|y|true|t|\+|pos|positive|pass(ed)?|success(es)?|ja|oui|dead|died|killed|admitted|n?cases?"
    "|是|有|真|阳性|成功|患病|恶性|死亡数?",
    "no": r"(no|not|never|n)\b.*|(un|non|fail|neg|reject|den[iy]|n?control|[不未非无没否]).*|false|absent"
    "|alive|surviv.*|benign|healthy|normal|lo(w|ss|st|se)|stay.*|阴性|失败|良性|正常|健康|存活数?",
}


def _is(kind: str, name: str) -> bool:
    return bool(re.fullmatch(NAMES[kind], str(name), re.IGNORECASE))


def guess(source: "Table | DataFrame", form: str = "", label: str = "", counts: str = "") -> Choice:
    """The likeliest choice. A `form` that is given is kept, and with it a `label` and `counts`."""
    table = as_table(source)
    numeric = [name for name, column in table.columns.items() if column.is_numeric]
    if not numeric:
        raise InputError("tables.no_features")
    if form not in ("rows", "frequency") and (grouped := _guess_grouped(table, numeric, form, label, counts)):
        return grouped
    sizes = {name: len(column.classes) for name, column in table.columns.items() if numeric != [name]}
    most = max(3, len(table.lines) / 2)  # Numbers that seldom repeat are measurements.
    labels = [name for name, size in sizes.items() if size > 1 and (size <= most or name not in numeric)]
    if not (label or labels):
        raise InputError("tables.no_labels")
    label = label or max(labels, key=lambda name: (name != counts, _label_rank(table, name)))
    counts = counts or max(reversed(numeric), key=lambda name: (name != label, _is("frequency", name)))
    form = form or ("frequency" if _is_cross_table(table, label, counts) else "rows")
    counts = counts if form == "frequency" else ""
    classes = reversed(table.columns[label].classes)
    positive = max(classes, key=lambda name: (_is("yes", name), not _is("no", name)))
    return Choice(_features(table, numeric, label, counts), label, positive, form, counts)


def holds_data(table: Table) -> bool:
    """Whether the table is more than a codebook or a note: it has a feature, and classes that repeat."""
    try:
        choice = guess(table)
    except InputError:
        return False
    repeats = len(table.columns[choice.label].classes) <= len(table.lines) / 2
    return bool(choice.features) and (repeats or choice.form != "rows")


def _label_rank(table: Table, name: str) -> tuple[int, ...]:
    """A telling name decides, then having two classes, then standing at either end."""
    count, position = len(table.columns[name].classes), list(table.columns).index(name)
    named = _is("label", name) or (count == 2 and _is("event", name))
    two = (count == 2 and not _is("frequency", name)) * (1 if _is("trait", name) else 2)
    last = position == len(table.columns) - 1 and not _is("id", name)
    return named, two, count <= len(table.lines) / 2, last, _is("either", name), position == 0, position


def _features(table: Table, numeric: list[str], *taken: str) -> tuple[str, ...]:
    """Measurements, or failing those 0/1 columns. Never row numbers or identifiers."""
    free = {name: table.columns[name] for name in numeric if name not in taken}
    flaws = {
        name: (len(column.classes) == 1, np.isnan(column.values).mean() > 0.5, len(column.classes) == 2)
        for name, column in free.items()
        if not (_is("id", name) or (len(free) > 1 and _numbers_rows(table, name)))
    }
    return tuple(name for name in flaws if flaws[name] == min(flaws.values()))[:2]


def _numbers_rows(table: Table, name: str) -> bool:
    values, unnamed = table.columns[name].values, name == "column 1"
    if table.columns[name].words is not None or len(values) < 2 or not (np.floor(values) == values).all():
        return False
    if _is("member", name) or (unnamed and table.settings.get("header") != 0):
        return len(np.unique(values)) == len(values)
    counts_up = np.diff(values).min() == 1 == np.median(np.diff(values)) and not 1 < values[0] < 100
    # A short 1, 2, 3 under a name of its own is more likely hours or doses.
    return counts_up and (len(values) > 20 or unnamed)


def _is_cross_table(table: Table, label: str, counts: str) -> bool:
    """Whether the other columns list each of their combinations once for every class."""
    if counts == label or not _is("frequency", counts) or len(table.lines) > 1000:
        return False
    others = [name for name in table.columns if name not in (label, counts)]
    keys = [
        table.columns[name].values for name in others if not (_is("id", name) or _numbers_rows(table, name))
    ]
    groups, cells = set(zip(*keys, strict=True)), set(zip(*keys, table.columns[label].values, strict=True))
    return len(table.lines) == len(cells) >= 1.5 * len(groups) > 0


def _guess_grouped(table: Table, numeric: list[str], form: str, label: str, counts: str) -> Choice | None:
    """Successes with their trials or failures, if they are asked for or no column looks like a label."""
    if len(numeric) < 3:
        if form:
            raise InputError("tables.no_counts")
        return None
    values = {name: np.nan_to_num(table.columns[name].values) for name in numeric}
    whole = [name for name in values if (np.abs(np.floor(values[name])) == values[name]).all()]
    pool = whole if len(whole) > 1 else list(values)
    trials, failures = (
        [name for name in pool if _is(kind, name) and name != label] for kind in ("trials", "no")
    )
    opposed = failures and not trials and any(_is("yes", name) for name in pool)
    kind, last = form or ("failures" if opposed else "trials"), [name for name in pool if name != label][-2:]
    largest = max(last, key=lambda name: values[name].max())
    counts = counts or ([*trials, largest][0] if kind == "trials" else [*failures, last[-1]][0])
    within = {
        name: kind == "failures" or (values[name] <= values[counts]).all() for name in pool if name != counts
    }
    successes = label or max(reversed(within), key=lambda n: (_is("yes", n), within[n], not _is("no", n)))
    sizes = [
        len(column.classes)
        for name, column in table.columns.items()
        if name != counts and not _is("trait", name)
    ]
    unlabelled = (
        len(table.columns) == 3
        and len(table.lines) <= 20
        and not any(1 < size <= len(table.lines) / 2 for size in sizes)
    )
    evident = _is("yes", successes) and (trials or opposed)
    if form or (
        2 not in sizes
        and (
            evident
            or (pool is whole and within[successes] and values[counts].max() > 1 and (trials or unlabelled))
        )
    ):
        return Choice(_features(table, numeric, successes, counts)[:1], successes, "", kind, counts)
    return None
