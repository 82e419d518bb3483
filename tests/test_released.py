"""Links and scene files made by released versions open whole, with the numbers that they showed then.

The files in tests/examples were written by those versions, and must never be regenerated.
"""

import base64
import hashlib
import json
import zlib
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

from logreg.experiments.classes import points_of
from logreg.experiments.study import load
from logreg.scene import codec
from logreg.scene.limits import get
from logreg.ui.lab.race import run_race
from logreg.ui.visit import Visit
from tests.support import read_json

EXAMPLES = Path(__file__).parent / "examples"
each_example = pytest.mark.parametrize(
    "example", read_json(EXAMPLES / "numbers-v1.json"), ids=lambda example: example["name"]
)


def fingerprint(points):
    listed = json.dumps([(points.X + 0.0).tolist(), points.y.tolist()])
    return hashlib.sha256(listed.encode()).hexdigest()[:16]


def opened(example):
    """The scene, and the settings as the released version stored them."""
    if "file" in example:
        content = (EXAMPLES / example["file"]).read_bytes()
        return codec.from_file(content), json.loads(content)["settings"]
    content = zlib.decompress(base64.urlsafe_b64decode(example["token"] + "=="))
    return codec.from_token(example["token"]), json.loads(content)["settings"]


@each_example
def test_every_setting_and_point_arrives(example):
    scene, stored = opened(example)
    assert json.loads(json.dumps({path: get(scene, path) for path in stored})) == stored
    assert fingerprint(load(scene.data, scene.upload).points) == example["points"]
    assert fingerprint(points_of(scene.classes)) == example["classes"]


@each_example
def test_the_estimates_and_runs_are_the_same(example):
    race = run_race(Visit(opened(example)[0]))
    assert race.fits.keys() == example["fits"].keys()
    for key, then in example["fits"].items():
        assert race.fits[key].status == then["status"]
        if "coef" in then:
            now = race.fits[key]
            assert_allclose([now.coef, now.stderr], [then["coef"], then["stderr"]], rtol=1e-6, atol=1e-9)
    for side in race.sides:
        assert_allclose(side.trace.beta[-1], example["ends"][side.key], rtol=1e-4, atol=1e-5)
