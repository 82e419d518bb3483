"""The unit tests of the browser's code."""

import shutil
import subprocess

import pytest

from tests.support import ROOT


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize("script", sorted(ROOT.glob("tests/web/*.test.js")), ids=lambda script: script.name)
def test_in_node(script):
    finished = subprocess.run(["node", "--test", script], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout
