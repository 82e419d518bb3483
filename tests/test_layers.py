"""Imports run one way, and only a host knows its host."""

import ast
import subprocess
import sys

from tests.support import ROOT

LAYERS = [
    *("installed", "text", "limits", "numerics", "model", "optimize", "estimate"),
    *("data", "tables", "scene", "experiments", "figures", "views", "datasets", "plot", "hosts"),
]
WITHOUT_HOST = """
import sys
sys.modules.update(dict.fromkeys(["streamlit", "pandas", "pyarrow", "plotly"]))
from logreg.views.exports import EXPORTS
from logreg.views.pages import pages
from tests.reader import Reader, table

reader = Reader().source("iris").source("penguins")
assert len(reader.rows) == 342
reader.offer("pick_table", table()).view()
assert len(reader.act("use_table").rows) == 40
for page in pages():
    view = reader.act("go", page=page).view()
    assert reader.link() and reader.notice is None
    print(view["page"])
reader.act("go", page="lab")
assert all(reader.saved(export) for export in EXPORTS)
"""


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("logreg."):
            yield node.module.split(".")[1]


def test_each_folder_imports_only_those_below_it():
    upward = [
        (str(path.relative_to(ROOT)), used)
        for path in (ROOT / "logreg").rglob("*.py")
        if (layer := path.relative_to(ROOT / "logreg").parts[0].removesuffix(".py")) != "__init__"
        for used in imports_of(path)
        if LAYERS.index(used) > LAYERS.index(layer)
    ]
    assert upward == []


def test_every_page_dialog_and_export_runs_without_streamlit_pandas_pyarrow_and_plotly():
    shown = subprocess.check_output([sys.executable, "-c", WITHOUT_HOST], cwd=ROOT, text=True).split()
    assert len(set(shown)) == 1 + len(list((ROOT / "pages").glob("*.py")))
