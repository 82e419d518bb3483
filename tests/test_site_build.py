"""`logreg-site`, as far as it goes without a download. tests/browser builds and uses the whole site."""

import json
import re
import subprocess
import sys

import pytest

from logreg.hosts import downloads
from logreg.hosts.site import bridge, build
from logreg.views.dialogs import upload
from tests.reader import Reader, table
from tests.support import ROOT


def refusal(folder, **options):
    command = [sys.executable, "-m", "logreg.hosts.site.build", folder]
    finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **options)
    assert finished.returncode == 1
    assert "Traceback" not in finished.stderr
    return finished.stderr


def test_without_npm_it_says_what_to_install(tmp_path):
    assert re.search("npm was not found.*Node.js", refusal(tmp_path / "site", env={"PATH": str(tmp_path)}))
    assert not (tmp_path / "site").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "Name a new folder" in refusal(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_second_build_replaces_the_first_and_keeps_what_was_added(tmp_path):
    for version in ("1", "2"):
        (tmp_path / version / f"assets-{version}/web").mkdir(parents=True)
        (tmp_path / version / f"assets-{version}/web/app.js").write_text(version)
        build.replace_build(tmp_path / "site", tmp_path / version)
        (tmp_path / "site/CNAME").touch()
    assert {path.name for path in (tmp_path / "site").iterdir()} == {".logreg-site", "CNAME", "assets-2"}


def test_a_download_that_differs_from_its_pin_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "program", str)
    monkeypatch.setattr(downloads, "run", lambda *command, folder: (folder / "katex.tgz").write_text("other"))
    with pytest.raises(downloads.BuildError, match="checksum"):
        downloads.fetch_npm(downloads.KATEX, tmp_path / "katex")


def test_the_app_uses_no_part_of_numpy_that_the_site_leaves_out():
    left_out = "|".join(name for name in build.UNUSED if name.isidentifier())
    files = [*ROOT.glob("logreg/**/*.py"), *ROOT.glob("pages/*.py")]
    assert [
        file.name for file in files if re.search(rf"\b(np|numpy)\.({left_out})\b", file.read_text("utf-8"))
    ] == []


def test_a_file_that_exhausts_the_memory_leaves_the_earlier_upload(monkeypatch):
    def exhausted(*arguments):
        raise MemoryError

    reader = Reader().upload(table(rows=30)).offer("pick_table", table(rows=60))
    rows = reader.rows
    reader.view()
    monkeypatch.setattr(upload.tables, "select", exhausted)
    view = json.loads(bridge.answer(reader.session).splitlines()[1])
    assert "ran out of memory" in view["nodes"][-1]["text"]
    assert reader.rows == rows
