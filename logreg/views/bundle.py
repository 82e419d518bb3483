"""The browser's code as part of one HTML document, for a page that has no server behind it."""

import base64
import json
import re
from collections.abc import Iterable
from pathlib import Path

from logreg.installed import WEB, package_file


def head(more_modules: Iterable[Path] = ()) -> str:
    """The styles, Plotly, and an import map that has each module under the name of its file."""
    stylesheets = re.findall(r'@import "(.*)"', (WEB / "index.css").read_text("utf-8"))
    imports = {path.name: _module_url(path.read_text("utf-8")) for path in [*WEB.glob("*.js"), *more_modules]}
    return f"""<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<style>{"".join((WEB / name).read_text("utf-8") for name in stylesheets)}</style>
<script>{package_file("plotly", "package_data/plotly.min.js").read_text("utf-8")}</script>
<script type="importmap">{json.dumps({"imports": imports})}</script>"""


def _module_url(source: str) -> str:
    """A data URL has no folder, so its imports go by the names in the import map."""
    content = base64.b64encode(source.replace('from "./', 'from "').encode())
    return f"data:text/javascript;base64,{content.decode()}"
