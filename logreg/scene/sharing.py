"""What of a scene may leave the reader's hands, in a link or a file."""

from dataclasses import replace

from logreg.data.brush import without_erased
from logreg.scene import Scene, presets


def shareable(scene: Scene) -> Scene:
    """The same page, with no uploaded row that it does not show."""
    if scene.data.source != "upload" or not scene.upload:
        return replace(scene, upload=None)
    if not scene.shows_lab_data:
        # Dots drawn on the upload, and a start or zoom chosen for it, tell of it too.
        return replace(presets.with_preset(scene, scene.preset), upload=None)
    data = replace(scene.data, drawing=replace(scene.data.drawing, erased=()), erased_in_units=False)
    return replace(scene, data=data, upload=without_erased(scene.upload, scene.data.drawing))
