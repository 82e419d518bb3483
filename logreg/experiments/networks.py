"""A race between both losses through a hidden layer, and a walk that shows that neither is convex there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import comb

import numpy as np

from logreg.data.generators import generate
from logreg.data.points import Points
from logreg.data.settings import Data
from logreg.experiments.holdout import Lead
from logreg.experiments.work import Work
from logreg.model.links import class_one
from logreg.model.losses import BOTH_LOSSES, LIKELIHOOD, LOSSES
from logreg.model.network import Layers, NetworkLoss, layers_of, network_loss
from logreg.model.sample import with_ones
from logreg.numerics import randomness
from logreg.numerics.checks import Array
from logreg.optimize.methods import METHODS, Tick, state_at
from logreg.optimize.quadratic import Quadratic
from logreg.scene.further import CONFIDENCES, STARTS

UNITS, STEPS, POINTS = 6, 100, 80
GOAL = 0.95  # a network has learnt once it gets this share of the points right, and stays there
# Each loss tries them all. Adam's rate is the length of a step, and the others multiply a sum over points.
_RATES = np.array([0.1, 0.3, 1, 3, 10, 30, 100, 300])
RATES = {"gd": _RATES / POINTS, "momentum": _RATES / POINTS, "adam": _RATES / 10}
# The classes hardly overlap, so that a network can reach the goal.
_DATA = {
    "moons": Data("moons", size=POINTS, separation=1.0, noise=0.5),
    "xor": Data("xor", size=POINTS, noise=0.7),
}
_CHANCE_OF_A_FALSE_LEAD = 0.05
_WALK = np.linspace(0, 1, 51)


@dataclass(frozen=True)
class Contest:
    source: str
    method: str
    seed: int = 1  # of the points and the starts

    @property
    def points(self) -> Points:
        return generate(replace(_DATA[self.source], seed=self.seed))


def starts_of(points: Points, confidence: float, seed: int) -> Array:
    """Random networks, whose output is scaled until the root mean square of the scores is `confidence`."""
    size = network_loss(points.X, points.y, LIKELIHOOD, UNITS).size
    layers = layers_of(randomness.normal(seed, 10, STARTS * size)[:, 0].reshape(STARTS, size))
    layers = layers._replace(hidden=layers.hidden / np.sqrt(3))  # the usual scale for three inputs
    factor = confidence / np.sqrt((layers.scores(with_ones(points.X.T)) ** 2).mean(axis=1, keepdims=True))
    return Layers(layers.hidden, factor * layers.output, factor * layers.bias).flat


@dataclass(frozen=True, eq=False)
class Training:
    """Every start under one loss, at the rate that suits that loss best."""

    rate: float
    beta: Array  # (STEPS + 1, STARTS, parameters)
    accuracy: Array  # (STEPS + 1, STARTS)
    pull: float  # the mean slope of the loss at the start's wrong points, as a share of its steepest slope

    @property
    def arrivals(self) -> Array:
        return _arrivals(self.accuracy)

    @property
    def learnt(self) -> int:
        return int((self.arrivals <= STEPS).sum())


@dataclass(frozen=True, eq=False)
class Race:
    confidence: float
    trainings: dict[str, Training]

    @property
    def wins(self) -> tuple[int, int]:
        """From how many starts each loss takes under half the steps. A smaller lead may be luck."""
        left, right = (self.trainings[loss].arrivals for loss in BOTH_LOSSES)
        return int((2 * left < right).sum()), int((2 * right < left).sum())

    @property
    def more_reliable(self) -> Lead:
        """Which loss learns from more starts."""
        left, right = (self.trainings[loss].arrivals <= STEPS for loss in BOTH_LOSSES)
        return _sign_test(int((left & ~right).sum()), int((right & ~left).sum()))

    @property
    def faster(self) -> Lead:
        return _sign_test(*self.wins)


def _sign_test(left: int, right: int) -> Lead:
    """A side leads if coin tosses would seldom share the wins so unevenly."""
    as_uneven = 2 * sum(comb(left + right, few) for few in range(min(left, right) + 1))
    if as_uneven > _CHANCE_OF_A_FALSE_LEAD * 2 ** (left + right):
        return Lead.NEITHER
    return Lead.LEFT if left > right else Lead.RIGHT


# There are only a few dozen, and none depends on anything of a reader's, so a whole class can share them.
_RACES: dict[tuple[Contest, float], Race] = {}


def racing(contest: Contest, confidence: float) -> Work[Race]:
    if (contest, confidence) not in _RACES:
        _RACES[contest, confidence] = yield from _racing(contest, confidence)
    return _RACES[contest, confidence]


def _racing(contest: Contest, confidence: float) -> Work[Race]:
    points, trainings = contest.points, dict[str, Training]()
    starts, rates = starts_of(points, confidence, contest.seed), RATES[contest.method]
    for loss in BOTH_LOSSES:
        objective, trail, accuracy = network_loss(points.X, points.y, loss, UNITS), [], []
        for beta in _train(objective, contest.method, starts, rates):
            trail.append(beta.reshape(len(rates), STARTS, -1))
            accuracy.append(accuracy_of(points, beta).reshape(len(rates), STARTS))
            yield (len(trainings) + len(trail) / (STEPS + 1)) / len(BOTH_LOSSES)
        # The best rate takes the fewest steps in all. Among equals, it gets the most points right on the way.
        right = np.array(accuracy)
        best = np.lexsort([-right.sum(axis=(0, 2)), _arrivals(right).sum(axis=1)])[0]
        chosen, pull = np.array([each[best] for each in trail]), _pull(loss, _margins(points, starts))
        trainings[loss] = Training(float(rates[best]), chosen, right[:, best].copy(), pull)
    return Race(confidence, trainings)


def sweeping(contest: Contest) -> Iterator[tuple[float, tuple[Race, ...]]]:
    """The races so far, from the most timid start to the most confident."""
    races: tuple[Race, ...] = ()
    for confidence in CONFIDENCES:
        work = racing(contest, confidence)
        try:
            while True:
                yield (len(races) + next(work)) / len(CONFIDENCES), races
        except StopIteration as finished:
            races += (finished.value,)
    yield 1, races


def _train(objective: NetworkLoss, method: str, starts: Array, rates: Array) -> Iterator[Array]:
    """Every start at every rate, as one batch: first the starts, and then each step."""
    beta = np.tile(starts, (len(rates), 1))
    unused = Quadratic._make(np.empty((len(Quadratic._fields), 0)))  # only second-order methods read it
    state = state_at(unused._replace(beta=beta), np.repeat(rates, len(starts))[:, None])
    yield beta
    for step in range(1, STEPS + 1):
        state = METHODS[method].step(objective, state, Tick(step, seed=0, guarded=False))
        yield state.beta


def accuracy_of(points: Points, beta: Array) -> Array:
    """From (networks, parameters) to (networks,)."""
    return (_margins(points, beta) > 0).mean(axis=1)


def _margins(points: Points, beta: Array) -> Array:
    return layers_of(beta).scores(with_ones(points.X.T)) * (2 * points.y - 1)


def _arrivals(accuracy: Array) -> Array:
    """The step from which each run stays at the goal, or STEPS + 1 if it ends below it."""
    return len(accuracy) - np.logical_and.accumulate(accuracy[::-1] >= GOAL).sum(axis=0)


def _pull(loss: str, margins: Array) -> float:
    slope = LOSSES[loss].slope
    most = slope(class_one(np.linspace(-40, 0, 4001))).max()
    return float(slope(class_one(margins[margins < 0])).mean() / most)


@dataclass(frozen=True, eq=False)
class Walk:
    """In a straight line from a trained network to its twin, which has the same units in reverse order."""

    ends: Array  # (2, parameters)
    share: Array  # of the way, from 0 to 1
    losses: dict[str, Array]  # the mean over the points

    def at(self, share: float) -> Array:
        return (1 - share) * self.ends[0] + share * self.ends[1]

    def rises(self, loss: str) -> bool:
        """Whether the loss is anywhere above both ends, as no convex loss can be."""
        return bool(self.losses[loss].max() > 1.001 * self.losses[loss][[0, -1]].max())


def walk_to_twin(points: Points, beta: Array) -> Walk:
    layers = layers_of(beta[None])
    twin = Layers(layers.hidden[:, ::-1], layers.output[:, ::-1], layers.bias).flat[0]
    along = beta + np.outer(_WALK, twin - beta)
    losses = {
        loss: network_loss(points.X, points.y, loss, UNITS).value(along) / POINTS for loss in BOTH_LOSSES
    }
    return Walk(np.array([beta, twin]), _WALK, losses)
