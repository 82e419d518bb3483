"""The Lab's challenges. Each is judged afresh from the scene, so a link to a solved one proves it."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from logreg.data.settings import Drawing
from logreg.experiments.race import Ending, Race
from logreg.model.losses import SQUARES
from logreg.optimize.status import Status
from logreg.scene import Scene
from logreg.scene.presets import STRANDED

FEWEST_SEPARATED = 20
HIGHEST_BLEND = 0.6
WINNING_LEAD = 0.1
MOST_TRAPPING = 6


class Progress(StrEnum):
    """Solved, or the first condition that is not met."""

    SOLVED = "solved"
    PLAIN_MODEL = "plain_model"
    FULL_BLEND = "full_blend"
    LOW_BLEND = "low_blend"
    SAME_DATA = "same_data"
    NOT_LOWEST = "not_lowest"
    MORE_POINTS = "more_points"
    BRUSH_ONLY = "brush_only"
    OVERLAP = "overlap"
    BENDS_UP = "bends_up"
    NO_MLE = "no_mle"
    MLE_NOT_ARRIVED = "mle_not_arrived"
    SMALL_LEAD = "small_lead"
    FEWER_POINTS = "fewer_points"
    NOT_TRAPPED = "not_trapped"


def progress_of(scene: Scene, race: Race) -> Progress:
    if scene.model.ridge or scene.model.link != "logit" or scene.display.rival != SQUARES:
        return Progress.PLAIN_MODEL
    if scene.guide.challenge != "bend" and scene.display.blend != 1:
        return Progress.FULL_BLEND
    return _JUDGES[scene.guide.challenge](scene, race)


def _free(scene: Scene, race: Race) -> Progress:
    if scene.data != STRANDED or scene.model.mode == "single" or not race.verdict:
        return Progress.SAME_DATA
    return Progress.SOLVED if race.verdict.endings[1] == Ending.LOWEST else Progress.NOT_LOWEST


def _separate(scene: Scene, race: Race) -> Progress:
    if replace(scene.data, drawing=Drawing()) != replace(STRANDED, far_count=0):
        return Progress.BRUSH_ONLY
    if len(race.study.y) < FEWEST_SEPARATED or race.study.shortage:
        return Progress.MORE_POINTS
    is_separated = race.study.obstacle in (Status.SEPARATED, Status.QUASI_SEPARATED)
    return Progress.SOLVED if is_separated else Progress.OVERLAP


def _bend(scene: Scene, race: Race) -> Progress:
    if scene.display.blend > HIGHEST_BLEND:
        return Progress.LOW_BLEND
    return Progress.SOLVED if race.sides and race.sides[1].trace.min_eigenvalue[0] < 0 else Progress.BENDS_UP


def _beat(scene: Scene, race: Race) -> Progress:
    if not race.verdict:
        return Progress.NO_MLE
    if race.verdict.endings[0] != Ending.ONLY:
        return Progress.MLE_NOT_ARRIVED
    mle, ols = (side.trace.accuracy[-1] for side in race.sides)
    return Progress.SOLVED if ols - mle >= WINNING_LEAD - 1e-9 else Progress.SMALL_LEAD


def _six(scene: Scene, race: Race) -> Progress:
    if len(race.study.y) > MOST_TRAPPING:
        return Progress.FEWER_POINTS
    if not race.verdict:
        return Progress.NO_MLE
    return Progress.SOLVED if race.verdict.endings[1] == Ending.LOCAL else Progress.NOT_TRAPPED


_JUDGES: dict[str, Callable[[Scene, Race], Progress]] = {
    "free": _free,
    "separate": _separate,
    "bend": _bend,
    "beat": _beat,
    "six": _six,
}
