"""Changes to a scene that must take care of the reader's drawings."""

from dataclasses import replace

from logreg.data.brush import Stroke, apply_stroke
from logreg.data.carry import carried
from logreg.data.dataset import load
from logreg.data.generators import generate_classes
from logreg.data.points import PLAIN_UNITS
from logreg.data.settings import Drawing
from logreg.limits import get, put
from logreg.scene import Scene

DRAWABLE = ("data", "classes", "curves")  # the parts of a scene that have a brush


def with_drawings_of(old: Scene, new: Scene) -> Scene:
    """`new`, with as much of the drawings in `old` as still means the same."""
    drawing = carried(old.data, new.data)
    if _one_feature(old) and not _one_feature(new):
        drawing = replace(drawing, dots=tuple(dot for dot in drawing.dots if dot[1] is not None))
    new = put(new, "classes.drawing", carried(old.classes, new.classes))
    new = put(new, "curves.drawing", carried(old.curves.data, new.curves.data))
    return put(new, "data.drawing", drawing)


def count_edits(scene: Scene) -> int:
    drawings = (get(scene, f"{part}.drawing") for part in DRAWABLE)
    return sum(len(drawing.dots) + len(drawing.erased) for drawing in drawings)


def with_stroke(scene: Scene, part: str, stroke: Stroke) -> Scene:
    if part == "classes":
        base, units = generate_classes(scene.classes), PLAIN_UNITS
    else:
        dataset = load(scene.data if part == "data" else scene.curves.data, scene.upload)
        if dataset.large:
            return scene
        base, units = dataset.base, dataset.units
    path = f"{part}.drawing"
    return put(scene, path, apply_stroke(base, units, get(scene, path), stroke))


def cleared(scene: Scene, part: str) -> Scene:
    return put(put(scene, f"{part}.source", "blank"), f"{part}.drawing", Drawing())


def _one_feature(scene: Scene) -> bool:
    upload = scene.upload if scene.data.source == "upload" else None
    return scene.model.mode == "single" or (upload is not None and upload.X.shape[1] == 1)
