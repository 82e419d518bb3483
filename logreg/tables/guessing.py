"""A first choice of columns and of the positive class, for the reader to change."""

import re
from typing import TYPE_CHECKING

import numpy as np

from logreg.numerics.checks import Array
from logreg.tables.choice import Choice, as_table
from logreg.tables.table import Table, shorten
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
    "amount": "x.?|.*(hour|dose|time|age|year|day|week|month|时|龄|量).*",
    "trials": "(n|total)([ _.]?(total|trials|obs|tested))?|m|trials|tested|exposed|总数|总人数|试验数",
    "frequency": "n|freq.*|counts?|weight|wt|频数|人数",
    "yes": r"yes|y|true|t|\+|pos|positive|pass(ed)?|ja|oui|admitted"
    "|(n|num|number)?[ _.]?(dead|died|killed|cases?|success(es)?)|是|有|真|阳性|成功|患病|恶性|死亡数?",
    "no": r"n|(no|not|never)\b.*|(un|non|neg|reject|den[iy]|n?control|[不未非无没否]).*|false|absent"
    "|.*(alive|surviv|fail).*|benign|healthy|normal|lo(w|ss|st|se)|stay.*|阴性|失败|良性|正常|健康|存活数?",
}


def is_answer(value: str) -> bool:
    """Whether it is a yes or a no, which means nothing without its column's name."""
    return value in ("0", "1") or _is("yes", value) or _is("no", value)


def _is(kind: str, name: str) -> bool:
    return bool(re.fullmatch(NAMES[kind], str(name), re.IGNORECASE))


def guess(source: "Table | DataFrame", form: str = "", label: str = "", counts: str = "") -> Choice:
    """The likeliest choice. A `form` that is given is kept, and with it a `label` and `counts`."""
    table = as_table(source)
    numeric = [name for name, column in table.columns.items() if column.is_numeric]
    if not numeric:
        raise InputError("tables.no_features")
    if form in ("trials", "failures"):
        if len(numeric) < 3:
            raise InputError("tables.no_counts")
        return _grouped(table, numeric, form, label, counts)
    if not label and (constant := _constant_outcome(table)):
        (value,) = table.columns[constant].classes
        raise InputError("tables.one_outcome", column=shorten(constant), value=shorten(value))
    if not form and len(numeric) > 2:
        grouped = _grouped(table, numeric)
        if _is_clearly_grouped(table, grouped):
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


def _constant_outcome(table: Table) -> str:
    """The column that is meant as the label but has one value, if any. No other may silently stand in."""
    sizes = {name: len(column.classes) for name, column in table.columns.items()}
    varying = [name for name, size in sizes.items() if size > 1]
    if any(_is(kind, name) for name in varying for kind in ("label", "event", "either")):
        return ""
    if any(_is("trials", name) for name in sizes):  # Counts of successes may well be alike.
        return ""
    has_binary = 2 in sizes.values()  # A table of one species may well ask for the sex.
    for name in (name for name, size in sizes.items() if size == 1):
        (value,) = table.columns[name].classes
        suggestive = _is("either", name) or (is_answer(value) and name == list(sizes)[-1])
        if _is("label", name) or _is("event", name) or (suggestive and not has_binary):
            return name
    return ""


def _label_rank(table: Table, name: str) -> tuple[int, ...]:
    """A telling name decides, then having two classes, then standing at either end."""
    count, position = len(table.columns[name].classes), list(table.columns).index(name)
    named = _is("label", name) or (count == 2 and _is("event", name))
    binary = count == 2 and not _is("frequency", name)
    binary_outcome = binary and not _is("trait", name)  # Sex, say, is more often a feature.
    last = position == len(table.columns) - 1 and not _is("id", name)
    first = position == (1 if _is_row_number(table, next(iter(table.columns))) else 0)
    repeats = count <= len(table.lines) / 2
    return named, binary, binary_outcome, repeats, last, _is("either", name), first, position


def _features(table: Table, numeric: list[str], *taken: str) -> tuple[str, ...]:
    """Measurements, or failing those 0/1 columns. Never row numbers or identifiers."""
    free = {name: table.columns[name] for name in numeric if name not in taken}
    flaws = {  # From the worst: constant, mostly missing, and only two values.
        name: (len(column.classes) == 1, np.isnan(column.values).mean() > 0.5, len(column.classes) == 2)
        for name, column in free.items()
        if not (_is("id", name) or (len(free) > 1 and _is_row_number(table, name)))
    }
    return tuple(name for name in flaws if flaws[name] == min(flaws.values()))[:2]


def _is_row_number(table: Table, name: str) -> bool:
    values, unnamed = table.columns[name].values, name == "column 1"
    if table.columns[name].words is not None or len(values) < 2 or not (np.floor(values) == values).all():
        return False
    if unnamed and np.median(values) > 100_000:  # Sample codes, as in files without a header.
        return True
    if _is("member", name) or (unnamed and table.settings.get("header") != 0):
        return len(np.unique(values)) == len(values)
    steps = np.diff(values)
    counts_up = steps.min() == 1 and np.median(steps) == 1 and not 1 < values[0] < 100  # Ages also count up.
    return counts_up and not (_is("amount", name) and len(values) <= 20)


def _is_cross_table(table: Table, label: str, counts: str) -> bool:
    """Whether the other columns list each of their combinations once for every class."""
    if counts == label or not _is("frequency", counts) or len(table.lines) > 1000:
        return False
    others = [name for name in table.columns if name not in (label, counts)]
    keys = [
        table.columns[name].values for name in others if not (_is("id", name) or _is_row_number(table, name))
    ]
    groups, cells = set(zip(*keys, strict=True)), set(zip(*keys, table.columns[label].values, strict=True))
    return bool(groups) and len(cells) == len(table.lines) and len(cells) >= 1.5 * len(groups)


def _grouped(
    table: Table, numeric: list[str], form: str = "", successes: str = "", counts: str = ""
) -> Choice:
    """The likeliest successes, with their trials or failures, among three or more columns of numbers."""
    whole = [name for name in numeric if _holds_counts(table, name)]
    pool = [name for name in (whole if len(whole) > 1 else numeric) if name != successes]
    trials, failures = ([name for name in pool if _is(kind, name)] for kind in ("trials", "no"))
    form = form or ("failures" if failures and not trials else "trials")
    if not counts and form == "trials":
        counts = trials[0] if trials else max(pool[-2:], key=lambda name: _zero_if_missing(table, name).max())
    elif not counts:
        counts = failures[0] if failures else pool[-1]

    def rank(name: str) -> tuple[bool, ...]:
        within = form == "failures" or bool(
            (_zero_if_missing(table, name) <= _zero_if_missing(table, counts)).all()
        )
        return name != counts, _is("yes", name), within, not _is("no", name)

    successes = successes or max(reversed(pool), key=rank)
    return Choice(_features(table, numeric, successes, counts)[:1], successes, "", form, counts)


def _is_clearly_grouped(table: Table, grouped: Choice) -> bool:
    """Whether no column looks like a label, and the names or else the numbers say that rows are groups."""
    others = (name for name in table.columns if name != grouped.counts and not _is("trait", name))
    sizes = [len(table.columns[name].classes) for name in others]
    named = _is("trials" if grouped.form == "trials" else "no", grouped.counts)
    if 2 in sizes:
        return False
    if named and _is("yes", grouped.label):
        return True
    successes, trials = _zero_if_missing(table, grouped.label), _zero_if_missing(table, grouped.counts)
    whole = _holds_counts(table, grouped.label) and _holds_counts(table, grouped.counts)
    possible = grouped.form == "trials" and whole and bool((successes <= trials).all() and trials.max() > 1)
    repeats = any(1 < size <= len(table.lines) / 2 for size in sizes)
    return possible and (named or (len(table.columns) == 3 and len(table.lines) <= 20 and not repeats))


def _zero_if_missing(table: Table, name: str) -> Array:
    return np.nan_to_num(table.columns[name].values)


def _holds_counts(table: Table, name: str) -> bool:
    values = _zero_if_missing(table, name)
    return bool((np.abs(np.floor(values)) == values).all())
