"""Which pages there are. A lesson is a script in `pages/`, whose name gives its place and its address."""

import runpy
from collections.abc import Callable
from functools import cache
from pathlib import Path

from logreg.installed import SCRIPTS
from logreg.views.lab import lab
from logreg.views.nodes import View
from logreg.views.visit import Visit

Page = Callable[[Visit], View]

# A lesson that is not listed here goes under "The argument".
FURTHER = ("squares", "classes", "losses", "curves", "holdout", "networks")
ON_THEIR_OWN = ("lab", "answer")


@cache
def pages() -> dict[str, Page]:
    """Name -> page, in reading order."""
    scripts = sorted(
        (SCRIPTS / "pages").glob("[0-9]*_*.py"), key=lambda path: int(path.stem.partition("_")[0])
    )
    return {"lab": lab} | {name_of(script): runpy.run_path(str(script))["page"] for script in scripts}


def name_of(script: Path) -> str:
    return script.stem.partition("_")[2] if script.parent.name == "pages" else "lab"


def menu_of(page: str) -> str | None:
    if page in ON_THEIR_OWN:
        return None
    return "further" if page in FURTHER else "argument"
