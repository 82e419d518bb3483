"""Charts of a network as it learns, of the walk to its twin, and of ever more confident starts."""

from collections.abc import Sequence

import numpy as np

from logreg.data.dataset import Window
from logreg.data.points import Points
from logreg.experiments.networks import STEPS, Race, Walk
from logreg.figures import colors
from logreg.figures.charts import (
    chart,
    log_ticks,
    loss_chips,
    loss_line,
    percent_ticks,
    upright,
)
from logreg.figures.data import class_marks, two_class_chips
from logreg.figures.panel import Json, Panel, aspect_of, chip, line, points
from logreg.figures.prediction import prediction_field
from logreg.model.network import layers_of
from logreg.model.sample import with_ones
from logreg.numerics.checks import Array
from logreg.scene.further import CONFIDENCES, STARTS
from logreg.text import Text

_PLANE: Window = (-3.5, 3.5, -3.1, 3.1)
_REACH = 6.0  # half the length of a unit's line, which is enough to cross the plane
_SIDE = 34  # cells along each side of the grid of scores
_EVERY = 2  # steps between two pictures: the quickest rates zigzag, so a picture of each step would flicker
_DOT_SIZES = {"mle": 6, "ols": 4}  # so that both show where they coincide
_START_TICKS: Json = {"tickvals": list(range(0, STARTS + 1, 4))}


def network_panel(t: Text, key: str, data: Points, beta: Array, color: str) -> Panel:
    """For (steps, parameters): the prediction, and the line of each hidden unit."""
    layers = layers_of(beta[::_EVERY])
    ground = [
        prediction_field(lambda X: layers.scores(with_ones(X.T)), _PLANE, color, side=_SIDE, every=_EVERY),
        _unit_lines(layers.hidden.repeat(_EVERY, axis=0)),
    ]
    marks = class_marks(data.X[:, 0], data.X[:, 1], data.y)
    legend = [*two_class_chips(t), chip(t("networks.unit"), colors.RULE, "line")]
    return chart(
        t,
        f"networks.{key}",
        _PLANE,
        marks=marks,
        ground=ground,
        legend=legend,
        color=color,
        aspect=aspect_of(_PLANE),
    )


def _unit_lines(hidden: Array) -> Json:
    """Where each unit changes its sign, for (steps, units, 3) weights."""
    length = np.linalg.norm(hidden[..., 1:], axis=2, keepdims=True)
    normal = hidden[..., 1:] / length
    foot = -normal * hidden[..., :1] / length  # the line's nearest point to the origin
    along = np.array([-_REACH, _REACH, np.nan])
    x, y = foot[..., :1] - normal[..., 1:] * along, foot[..., 1:] + normal[..., :1] * along
    return line(x.reshape(len(x), -1), y.reshape(len(y), -1), colors.RULE, 1)


def learning_panel(t: Text, race: Race) -> Panel:
    """How many starts have arrived by each step. A dot on each curve follows the playback."""
    steps, marks = np.arange(STEPS + 1), []
    for loss, training in race.trainings.items():
        arrived, color = (training.arrivals <= steps[:, None]).sum(axis=1), colors.BY_LOSS[loss]
        marks.append(loss_line(loss, steps, arrived))
        marks.append(points(steps[:, None], arrived[:, None], color, size=_DOT_SIZES[loss], opacity=1))
    window = (-0.03 * STEPS, 1.03 * STEPS, -0.04 * STARTS, 1.06 * STARTS)
    axes = {"yaxis": _START_TICKS}
    return chart(t, "networks.learning", window, marks=marks, axes=axes, legend=loss_chips())


def hill_panel(t: Text, walk: Walk, share: float) -> Panel:
    """Each loss is divided by its own peak, since their sizes cannot be compared."""
    window = (-0.03, 1.03, 0, 1.08)
    marks = [upright(share, window)]
    for loss, values in walk.losses.items():
        color, heights = colors.BY_LOSS[loss], values / values.max()
        here = np.interp(share, walk.share, heights)
        marks.append(loss_line(loss, walk.share, heights))
        marks.append(points(share, here, color, size=_DOT_SIZES[loss], opacity=1))
    axes = {"yaxis": percent_ticks()}
    return chart(t, "networks.hill", window, marks=marks, axes=axes, legend=loss_chips())


def sweep_panels(t: Text, races: Sequence[Race], confidence: float) -> list[Panel]:
    """The races that are over, from the most timid start on."""
    places, panels = np.log10([race.confidence for race in races]), []
    left, right = np.log10([CONFIDENCES[0] / 1.2, CONFIDENCES[-1] * 1.2])
    ticks = {"pull": percent_ticks(), "learnt": _START_TICKS}
    for measure, top in (("pull", 1), ("learnt", STARTS)):
        window = (left, right, -0.04 * top, 1.06 * top)
        marks = [upright(np.log10(confidence), window)]
        for loss, color in colors.BY_LOSS.items():
            heights = np.array([getattr(race.trainings[loss], measure) for race in races])
            marks.append(loss_line(loss, places, heights))
            marks.append(points(places, heights, color, size=_DOT_SIZES[loss], opacity=1))
        axes = {"xaxis": log_ticks(CONFIDENCES), "yaxis": ticks[measure]}
        panels.append(chart(t, f"networks.{measure}", window, marks=marks, axes=axes, legend=loss_chips()))
    return panels
