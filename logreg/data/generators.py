"""Seeded data sets. Links rebuild their points from these formulas, so a released one must not change."""

from collections.abc import Callable

import numpy as np

from logreg.data.points import Points
from logreg.data.settings import Clouds, Data
from logreg.model.links import class_one, score_at
from logreg.numerics import randomness
from logreg.numerics.checks import Array

_AXES = np.array([[0.8, 0.6], [-0.6, 0.8]])  # along and across the direction that parts the classes
_FAR_DIRECTION = np.array([0.96, 0.28])

# From the settings, standard normal pairs, uniform numbers and labels of the right balance, to X and y.
Generator = Callable[[Data, Array, Array, Array], tuple[Array, Array]]


def clouds(data: Data, normal: Array, uniform: Array, y: Array) -> tuple[Array, Array]:
    return data.noise * normal + np.outer(y - 0.5, data.separation * _AXES[0]), y


def logistic(data: Data, normal: Array, uniform: Array, y: Array) -> tuple[Array, Array]:
    X = 1.3 * normal
    z = score_at(data.balance) + data.separation / data.noise * X @ _AXES[0]
    return X, uniform < class_one(z).s


def separable(data: Data, normal: Array, uniform: Array, y: Array) -> tuple[Array, Array]:
    along = (2 * y - 1) * (0.05 + data.separation / 4 + data.noise * np.abs(normal[:, 0]))
    return np.column_stack([along, 1.3 * normal[:, 1]]) @ _AXES, y


def moons(data: Data, normal: Array, uniform: Array, y: Array) -> tuple[Array, Array]:
    arc = np.column_stack(
        [np.cos(np.pi * uniform) - 0.5, np.sin(np.pi * uniform) + (data.separation - 4) / 8]
    )
    return 2 * arc * (2 * y[:, None] - 1) + 0.3 * data.noise * normal, y


def xor(data: Data, normal: Array, uniform: Array, y: Array) -> tuple[Array, Array]:
    side = np.where(uniform < 0.5, -1, 1)
    return 0.7 * data.separation * np.column_stack([side, side * (1 - 2 * y)]) + 0.7 * data.noise * normal, y


GENERATORS: dict[str, Generator] = {g.__name__: g for g in (clouds, logistic, separable, moons, xor)}


def generate(data: Data) -> Points:
    seed, size = data.seed, data.size
    balanced = np.diff(np.arange(size + 1) * round(100 * data.balance) // 100)
    normal, uniform = randomness.normal(seed, 0, size), randomness.uniform(seed, 1, size)
    X, y = GENERATORS[data.source](data, normal, uniform, balanced)
    y = y ^ (randomness.uniform(seed, 2, size) < data.flipped)
    cos, sin = np.cos(np.radians(data.far_turn)), np.sin(np.radians(data.far_turn))
    direction = np.array([[cos, -sin], [sin, cos]]) @ _FAR_DIRECTION
    far = data.far_distance * direction + 0.35 * randomness.normal(seed, 3, data.far_count)
    return _points(np.vstack([X, far]), np.append(y, np.zeros(data.far_count)))


def generate_classes(classes: Clouds) -> Points:
    """Clouds along a row that `bend` curls into a ring."""
    y = np.arange(classes.size) % classes.count
    heading = (
        2 * np.pi / classes.count * classes.bend * (np.arange(classes.count - 1) - classes.count / 2 + 1)
    )
    strides = 2.6 * np.column_stack([np.cos(heading), np.sin(heading)])
    centres = np.vstack([[0, 0], strides.cumsum(axis=0)])
    noise = classes.noise * randomness.normal(classes.seed, 0, len(y))
    return _points((centres - centres.mean(axis=0))[y] @ _AXES + noise, y)


def _points(X: Array, y: Array) -> Points:
    # Rounding hides the last bit of sin and log, which differs between processors.
    return Points(X.round(3), y.astype(np.int8))
