"""How a document of one format version becomes one of the next."""

from collections.abc import Callable
from typing import Any

from logreg.scene.lessons import SKIPPED

Document = dict[str, Any]


def _from_version_1(document: Document) -> Document:
    settings = {**document["settings"]}
    # One switch gave the Lab's data to all lessons; now each has its own.
    own_data = settings.pop("own_data", False)
    for lesson in ("sigmoid", "convexity", "speed", "squares"):
        settings[f"{lesson}.own_data"] = own_data
    settings["data.erased_in_units"] = bool(document["upload"] and settings.get("data.drawing.erased"))
    if "statistics.line_slope" in settings:  # its figure has moved to another page
        settings["likelihood.line_slope"] = settings.pop("statistics.line_slope")
    if settings.get("sigmoid.prediction"):  # it answered another question, but what it revealed stays open
        settings["sigmoid.prediction"] = SKIPPED
    return document | {"settings": settings}


MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: _from_version_1}
