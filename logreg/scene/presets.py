"""The named scenes of the Lab."""

from dataclasses import replace
from typing import Any

from logreg.data.settings import GENERATED, Data
from logreg.limits import changed
from logreg.scene import Scene
from logreg.scene.lab import Display, Model, Playback, Run

STRANDED = Data(seed=111, separation=2.6, far_count=22, far_distance=6.0, far_turn=70)
TWO_MINIMA = Data(seed=88, far_count=10)
OVERLAPPING = Data(seed=3, size=120, separation=2.2)

OPENING = "stranded"
_PRESETS = {
    # With the intercept held, each map is the whole loss and not a slice of it.
    "stranded": (STRANDED, Model(mode="held"), Run("adaptive-gd", start=(0.0, -3.5, 2.5))),
    "two_minima": (TWO_MINIMA, Model(), Run(start=(0.0, -2.0, -2.0))),
    "wrong_start": (OVERLAPPING, Model(), Run(start=(0.0, -18.0, -14.0))),
    "agree": (
        Data(source="logistic", seed=2, size=400, separation=1.0),
        Model(),
        Run("adaptive-gd", start=(0.0, -1.5, 2.5)),
    ),
    "separable": (Data(source="separable", size=60), Model(), Run(start=(0.0, -1.0, 1.0))),
}

# How each challenge begins, as changes to a named scene.
CHALLENGE_SCENES: dict[str, dict[str, Any]] = {
    "free": {"preset": "stranded"},
    "separate": {"preset": "stranded", "data.far_count": 0},
    "bend": {
        "preset": "stranded",
        "data.far_count": 0,
        "data.separation": 2.0,
        "display.blend": 0.6,
        "run.start": (0.0, 3.0, -1.0),
    },
    "beat": {"preset": "stranded", "data.far_count": 0, "run.start": (0.0, 2.0, 2.0)},
    "six": {"preset": "stranded", "data.source": "blank", "run.method": "damped-newton"},
}

# Where each real data set opens: two species that overlap.
_REAL_DATA = {
    "iris": Data(source="iris", first_column=0, second_column=3, positive=2, negative=1),
    "penguins": Data(source="penguins", first_column=0, second_column=2, positive=1, negative=3),
}


def with_preset(scene: Scene, name: str) -> Scene:
    data, model, run = _PRESETS[name]
    display = Display(numbers=scene.display.numbers, digits=scene.display.digits)
    return replace(scene, preset=name, data=data, run=run, model=model, display=display)


def with_source(scene: Scene, source: str) -> Scene:
    """New data start clean: without the last data's penalties and link, and with their runs played out."""
    model = Model(mode=scene.model.mode, intercept=scene.model.intercept)
    if model.mode == "held" and source not in GENERATED:  # only those are made to be parted at the origin
        model = Model()
    playback = Playback(speed=scene.display.playback.speed)
    display = replace(scene.display, map_zoom=(), data_zoom=(), playback=playback)
    return replace(scene, data=_REAL_DATA.get(source, Data(source=source)), model=model, display=display)


def opening(language: str = "en") -> Scene:
    return with_preset(Scene(language=language), OPENING)


def reset(scene: Scene) -> Scene:
    """The current page as it opens."""
    if scene.page == "lab":
        return with_preset(scene, scene.preset)
    part = {scene.page: getattr(Scene(), scene.page)} if hasattr(scene, scene.page) else {}
    return replace(scene, **part)


def staged(scene: Scene, page: str, changes: dict[str, Any]) -> Scene:
    """`page` as it opens, but for `changes`. They may name the Lab's preset, so they come first too."""
    return changed(reset(changed(scene, changes | {"page": page})), changes)


def beginnings(scene: Scene) -> list[Scene]:
    """The current page as it opens, and as any challenge on it begins. Neither holds work of the reader's."""
    challenge = CHALLENGE_SCENES.get(scene.guide.challenge) if scene.page == "lab" else None
    return [reset(scene), *([staged(scene, "lab", challenge)] if challenge else [])]
