"""The app's data as arrays: its sources, its named scenes and its shared links."""

from dataclasses import fields, replace
from typing import Any
from urllib.parse import parse_qs, urlsplit

import numpy as np

from logreg.data.points import MAX_ROWS
from logreg.data.settings import GENERATED, REAL, Data
from logreg.experiments.classes import points_of
from logreg.limits import OneOf, Range, rules
from logreg.numerics.checks import Array
from logreg.scene import codec, presets
from logreg.scene.arrays import arrays_of
from logreg.scene.lab import PRESETS

__all__ = ["NAMES", "from_link", "load"]

NAMES = tuple(dict.fromkeys([*GENERATED, *REAL, *PRESETS]))

_REAL_SETTINGS = ("first_column", "second_column", "positive", "negative")
_NOT_GENERATING = ("source", "drawing", "erased_in_units", *_REAL_SETTINGS)
_GENERATED_SETTINGS = tuple(field.name for field in fields(Data) if field.name not in _NOT_GENERATING)
_RULES = rules(Data) | {"size": Range(2, MAX_ROWS, 1)}  # a slider stops sooner


def load(name: str, **settings: float) -> tuple[Array, Array]:
    """X, (n, 2), and y, of 0 and 1, for one of `NAMES`. The settings are those of the Lab's controls.

    Generated data take size, seed, separation, noise, balance, flipped, far_count, far_distance and
    far_turn. Iris and penguins take first_column, second_column, positive and negative.
    """
    if name not in NAMES:
        raise ValueError(f"There are no data called {name!r}. Choose one of {', '.join(NAMES)}.")
    choose = presets.with_source if name in (*GENERATED, *REAL) else presets.with_preset
    scene = choose(presets.opening(), name)
    known = _REAL_SETTINGS if scene.data.source in REAL else _GENERATED_SETTINGS
    if unknown := [key for key in settings if key not in known]:
        raise ValueError(f"{name!r} has no setting {unknown[0]!r}. It has {', '.join(known)}.")
    checked = {key: _checked(key, value) for key, value in settings.items()}
    return arrays_of(replace(scene, data=replace(scene.data, **checked)))


def from_link(url: str) -> tuple[Array, Array]:
    """X and y as a shared link shows them, drawn points included. Nothing is fetched."""
    if not (tokens := parse_qs(urlsplit(url.strip()).query).get("s")):
        raise ValueError(
            "This address holds no scene. Copy the link from Share in the app; it has '?s=' in it."
        )
    scene = codec.from_token(tokens[0])
    if scene.page == "classes":
        points = points_of(scene.classes)
        return points.X, points.y.astype(int)
    if not scene.shows_lab_data:
        raise ValueError(
            f"This link shows the example of the lesson {scene.page!r}. Share a link from the Lab."
        )
    return arrays_of(scene)


def _checked(name: str, value: Any) -> Any:
    rule = _RULES[name]
    try:
        return rule(value.item() if isinstance(value, np.generic) else value)
    except ValueError:
        assert isinstance(rule, Range | OneOf)
        if isinstance(rule, OneOf):
            allowed = f"one of {rule.options}"
        else:
            allowed = (
                f"a {'whole ' if isinstance(rule.step, int) else ''}number from {rule.low} to {rule.high:,}"
            )
        raise ValueError(f"{name} must be {allowed}, not {value!r}.") from None
