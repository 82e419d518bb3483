"""The licence notices of all that the site holds from other projects."""

import json
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from logreg.data import real

FILE = "licences.txt"

_INTRODUCTION = """This site includes the works below, each under its own licence.

Python's standard library and NumPy are included in part, and partly compiled. Their code is unchanged.
The iris data are by Anderson (1935) and Fisher (1936). The penguin data are by Gorman, Williams and
Fraser (2014) and Palmer Station LTER, under CC0."""
# Pyodide's package holds no licence text.
_PYODIDE = """Pyodide is subject to the terms of the Mozilla Public License, version 2.0, which is at
https://mozilla.org/MPL/2.0/. Its source code, with the sources and licences of the libraries that are
compiled into it, is at https://github.com/pyodide/pyodide."""


def text(work: Path, npm_folders: Iterable[str]) -> str:
    """`work` holds the unpacked npm packages, and the unpacked wheels in `wheels`."""
    wheels = sorted(distributions(path=[str(work / "wheels")]), key=lambda wheel: wheel.name)
    installed = [distribution(package) for package, *_ in real.FILES.values()]  # Plotly.js comes from one
    notices = [
        *(_of_npm(work / name) for name in npm_folders),
        ("Python", _python_licence()),
        *(notice for package in [*wheels, *installed] for notice in _of_distribution(package)),
    ]
    rule = "=" * 79
    return "\n\n".join([_INTRODUCTION, *(f"{rule}\n{title}\n{rule}\n\n{body}" for title, body in notices)])


def _of_npm(folder: Path) -> tuple[str, str]:
    about = json.loads((folder / "package.json").read_text("utf-8"))
    licence = _PYODIDE if about["name"] == "pyodide" else (folder / "LICENSE").read_text("utf-8")
    return f"{about['name']} {about['version']} ({about['license']})", licence


def _of_distribution(package: Distribution) -> Iterator[tuple[str, str]]:
    for file in package.files or ():
        if file.parts[0].endswith(".dist-info") and file.parts[1] == "licenses":
            yield f"{package.name} {package.version}: {'/'.join(file.parts[2:])}", file.read_text("utf-8")


def _python_licence() -> str:
    """That of the Python that runs the build. Windows keeps it above the standard library."""
    files = [Path(folder) / "LICENSE.txt" for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    texts = (file.read_text("utf-8") for file in files if file.exists())
    return next(texts, "Python is under the PSF License, which is at https://docs.python.org/3/license.html.")
