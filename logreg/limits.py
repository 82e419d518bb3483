"""The limits of each setting. Controls, links and files all pass through the same ones."""

from collections.abc import Callable, Iterator
from dataclasses import Field, dataclass, field, fields, is_dataclass, replace
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from logreg.text import InputError

T = TypeVar("T")

FARTHEST_PLACE = 1000  # of a handle or the camera
FARTHEST_EDGE, NARROWEST_WINDOW = 1e6, 1e-4  # of a zoomed chart

# A rule gives back the value in its stored form, or raises ValueError.
Rule = Callable[[Any], Any]


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    step: float = 0.01  # of the slider; an int step admits whole numbers only

    def __call__(self, value: Any) -> float:
        whole = isinstance(self.step, int)
        if type(value) not in ((int,) if whole else (int, float)) or not self.low <= value <= self.high:
            raise ValueError
        return value if whole else float(value)


@dataclass(frozen=True)
class OneOf:
    options: tuple[Any, ...]

    def __call__(self, value: Any) -> Any:
        return self.options[self.options.index(value)]


@dataclass(frozen=True)
class Several:
    each: Rule
    least: int
    most: int

    def __call__(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or not self.least <= len(value) <= self.most:
            raise ValueError
        return tuple(map(self.each, value))


def window(value: Any) -> tuple[float, ...]:
    """Left, right, bottom and top of a zoomed chart, or nothing for the automatic view."""
    if value in ([], ()):
        return ()
    edges = Several(Range(-FARTHEST_EDGE, FARTHEST_EDGE), 4, 4)(value)
    if min(edges[1] - edges[0], edges[3] - edges[2]) < NARROWEST_WINDOW:
        raise ValueError
    return edges


def setting(default: T, rule: Rule, before: T | None = None) -> T:
    """A field of the scene. A link that lacks it gets `default`.

    If the default of a new setting changes what old links show, give the value that does not as `before`.
    Links leave that value out, so once it is released it stays, even if the default changes.
    """
    return field(default=default, metadata={"rule": rule, "before": default if before is None else before})


def number(default: T, low: float, high: float, step: float, before: T | None = None) -> T:
    return setting(default, Range(low, high, step), before)


def choice(default: T, *options: T, before: T | None = None) -> T:
    return setting(default, OneOf(options), before)


def flag(default: bool = False, before: bool | None = None) -> bool:
    return choice(default, False, True, before=before)


def place(*default: float) -> tuple[float, ...]:
    return setting(default, Several(Range(-FARTHEST_PLACE, FARTHEST_PLACE), len(default), len(default)))


@cache
def rules(kind: type) -> dict[str, Rule]:
    """Dotted path -> rule, for every setting in a dataclass and the ones nested in it."""
    return {path: part.metadata["rule"] for path, part in _settings(kind)}


@cache
def values_before(kind: type) -> dict[str, Any]:
    """Dotted path -> the value for a link that was made before the setting existed."""
    return {path: part.metadata["before"] for path, part in _settings(kind)}


def _settings(kind: type, prefix: str = "") -> Iterator[tuple[str, Field[Any]]]:
    for part in fields(kind):
        if is_dataclass(part.default):
            yield from _settings(type(part.default), f"{prefix}{part.name}.")
        elif "rule" in part.metadata:
            yield prefix + part.name, part


def get(value: Any, path: str) -> Any:
    return attrgetter(path)(value)


def put(whole: Any, path: str, value: Any) -> Any:
    name, _, rest = path.partition(".")
    return replace(whole, **{name: put(getattr(whole, name), rest, value) if rest else value})


def changed(whole: T, changes: dict[str, Any]) -> T:
    """`whole` with new values at dotted paths, each checked against its limits."""
    kind: type = type(whole)
    for path, value in changes.items():
        try:
            checked = rules(kind)[path](value)
        except (KeyError, ValueError, TypeError):
            raise InputError("error.setting", name=path[:40]) from None
        whole = put(whole, path, checked)
    return whole
