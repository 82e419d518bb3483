"""A first choice of features, label and positive class, for the reader to change."""

import re
from collections.abc import Sequence

import pandas as pd
from pandas.api.types import is_numeric_dtype

from logreg.tables.choice import Choice, class_names, feature_columns, label_columns
from logreg.tables.layout import UNNAMED
from logreg.text import InputError

LABEL_NAME = re.compile(
    r"(?i)^(y|label|class|target|outcome|result|response|diagnosis|pass(ed)?|admit(ted)?|default|survived"
    r"|churn|success|died|killed)$|是否|标签|类别|结果|通过|录取|违约|诊断"
)
ID_NAME = re.compile(
    r"(?i:^(index|row|rownames|no\.?|nr\.?|#|unnamed: 0)$|(^|[ _.-])id$)|[a-z]I[dD]$|[序编学]号$"
)
POSITIVE = {"yes", "y", "true", "t", "1", "+", "positive", "pos", "pass", "passed", "success", "ja", "oui"}
POSITIVE |= {"是", "有", "真", "阳性", "通过", "及格", "合格", "成功", "录取", "违约", "患病", "恶性"}


def guess(frame: pd.DataFrame) -> Choice:
    features, labels = feature_columns(frame), label_columns(frame)
    if not features:
        raise InputError("tables.no_features")
    labels = [name for name in labels if features != [name]]
    if not labels:
        raise InputError("tables.no_labels")
    # Of equally likely labels, max takes the first, so look from the last column.
    label = max(labels[::-1], key=lambda name: (frame[name].nunique() == 2, bool(LABEL_NAME.search(name))))
    # Measurements come first, then 0/1 columns, then row numbers, then constants.
    flaws = {name: _flaws(frame[name]) for name in features if name != label}
    best = [name for name in flaws if flaws[name] == min(flaws.values())]
    return Choice(tuple(best[:2]), label, guess_positive(class_names(frame, label)))


def _flaws(values: pd.Series) -> tuple[bool, ...]:
    name, numeric, distinct = str(values.name), is_numeric_dtype(values), values.nunique()
    counts_up = numeric and values.iloc[0] in (0, 1) and bool(values.diff().iloc[1:].eq(1).all())
    # A short 1, 2, 3 under a name of its own is more likely hours or doses.
    is_id = bool(ID_NAME.search(name)) or (counts_up and (len(values) > 20 or name.startswith(UNNAMED)))
    return distinct == 1, is_id, numeric and distinct == 2


def guess_positive(names: Sequence[str]) -> str:
    """A name that means yes, or else the last of the names as `class_names` sorts them."""
    if not names:
        raise InputError("tables.no_labels")
    return next((name for name in names if name.lower() in POSITIVE), names[-1])
