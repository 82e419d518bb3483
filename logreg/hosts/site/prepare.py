"""The part of the build that runs under Pyodide, in Node.js. `assets/prepare.mjs` calls it.

It computes the opening views, and then compiles the modules that those needed: in the browser, compiling
them would take longer than all the rest of the start.
"""

import importlib.util
import marshal
import sys
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from logreg.hosts.site import bridge
from logreg.text import LANGUAGES
from logreg.views import embeds
from logreg.views.pages import pages
from logreg.views.reply import reply

# Large parts of the standard library that nothing here can reach.
_UNUSED = (
    *("_pyrepl/", "http/", "multiprocessing/", "unittest/", "wsgiref/", "xml/dom/", "xmlrpc/"),
    *("bdb.", "doctest.", "ftplib.", "imaplib.", "mailbox.", "optparse.", "pdb.", "pickletools.", "pydoc."),
    *("_pydatetime.", "_pyio.", "argparse.", "configparser.", "modulefinder.", "plistlib.", "poplib."),
    *("dbm/", "sqlite3/", "xml/sax/", "profile.", "pstats.", "smtplib.", "tarfile.", "trace."),
)
# Only uploads and exports need these, so they are fetched for the first of those.
_EXTRAS = ("charset_normalizer/", "python_calamine/", "logreg/web/")


def main(packages: str, output: str) -> None:
    _write_views(Path(output) / "views")
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as archive:
        files = [(name, archive.read(name)) for name in archive.namelist() if not name.startswith(_UNUSED)]
    _write_archive(Path(output) / "python_stdlib.zip", files, library, used)
    paths = (path for path in Path(packages).rglob("*") if path.is_file())
    files = [(str(path.relative_to(packages)), path.read_bytes()) for path in paths]
    for name, later in (("packages.zip", False), ("extras.zip", True)):
        chosen = (file for file in files if file[0].startswith(_EXTRAS) == later)
        _write_archive(Path(output) / name, chosen, packages, used)


def _write_views(folder: Path) -> None:
    """PAGE.LANGUAGE.txt for each page, and PAGE.FIGURE.LANGUAGE.txt for each of its figures."""
    folder.mkdir()
    for page in pages():
        cache: dict[str, dict[Hashable, Any]] = {}
        for figure in [None, *embeds.figures_of(page, cache)]:
            for language in LANGUAGES:
                session = bridge.start(page, language, figure=figure)
                session.id, session.cache = "", cache  # a random id would make each build differ
                name = ".".join(filter(None, [page, figure, language, "txt"]))
                (folder / name).write_text(bridge.packed(reply(session, patient=True)), "utf-8")


def _write_archive(path: Path, files: Iterable[tuple[str, bytes]], root: str, used: set[str | None]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in sorted(files):
            if name.endswith(".py") and f"{root}/{name}" in used:
                name, content = f"{name}c", _compiled(content, name)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


def _compiled(source: bytes, name: str) -> bytes:
    """A .pyc file without docstrings. The rest of its header (PEP 552) matters only beside a source."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
