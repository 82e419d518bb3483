"""Links and scene files made by released versions open whole, with the numbers that they showed then.

The files in tests/examples were written by those versions, and must never be regenerated.
"""

import base64
import hashlib
import json
import zlib
from pathlib import Path

import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logreg.data.dataset import load
from logreg.data.generators import generate_classes
from logreg.data.settings import GENERATED
from logreg.experiments.classes import points_of
from logreg.limits import get, values_before
from logreg.scene import Scene, codec
from logreg.scene.lessons import SKIPPED
from logreg.views.lab.race import run_race
from logreg.views.visit import Visit
from tests.pages import node, view_of, words
from tests.support import read_json

EXAMPLES = Path(__file__).parent / "examples"
NUMBERS, SOURCES = read_json(EXAMPLES / "numbers-v1.json"), read_json(EXAMPLES / "links-v1.json")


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


def moved(stored):
    """Version 1's settings under today's names."""
    own_data = stored.pop("own_data")
    stored["likelihood.line_slope"] = stored.pop("statistics.line_slope")
    stored["sigmoid.prediction"] = SKIPPED if stored["sigmoid.prediction"] else 0
    return stored | {f"{page}.own_data": own_data for page in ("sigmoid", "convexity", "speed", "squares")}


@pytest.mark.parametrize("example", [*NUMBERS, *SOURCES], ids=lambda example: example["name"])
def test_every_setting_and_point_arrives(example):
    scene, stored = opened(example)
    stored = moved(stored)
    assert json.loads(json.dumps({path: get(scene, path) for path in stored})) == stored
    assert fingerprint(load(scene.data, scene.upload).points) == example["points"]
    classes = points_of if example in NUMBERS else generate_classes
    assert fingerprint(classes(scene.classes)) == example["classes"]


@pytest.mark.parametrize("example", NUMBERS, ids=lambda example: example["name"])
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


def test_the_examples_cover_every_source():
    assert {opened(example)[0].data.source for example in SOURCES} >= {*GENERATED, "iris", "penguins"}


def test_a_version_1_file_opens_whole():
    scene = codec.from_file((EXAMPLES / "scene-v1.json").read_bytes())
    assert (scene.page, scene.language, scene.upload.features) == ("convexity", "zh", ("身高", "weight"))
    assert_array_equal(scene.upload.X, [[170.5, 60], [0.1, 1e-7], [165, 72.25]])


@pytest.mark.parametrize("answer", [1, 2, 3])
def test_an_answer_to_a_question_that_is_gone_is_not_marked(answer):
    document = json.loads((EXAMPLES / "scene-v1.json").read_bytes())
    document["settings"] |= {"language": "en", "sigmoid.prediction": answer, "speed.prediction": answer}
    scene = codec.from_file(json.dumps(document).encode())
    view = view_of("sigmoid", scene)
    assert "**Right" not in words(view)
    assert "**Not quite" not in words(view)
    assert node(view, "odds_figure")
    assert scene.speed.prediction == answer


def test_a_setting_that_a_link_leaves_out_keeps_its_meaning():
    """If a default has to change, keep the old one as `before=`."""
    recorded = json.loads((EXAMPLES / "assumed-v2.json").read_text("utf-8"))
    assumed = json.loads(json.dumps(values_before(Scene)))
    assert {path: assumed[path] for path in recorded} == recorded
