"""Getting the race for a visit: at once on small data, and a slice at a time on large data."""

from dataclasses import dataclass, replace

from logreg.data.dataset import load
from logreg.experiments.estimates import Estimates, estimating
from logreg.experiments.race import Race, Side, judge, losses_of
from logreg.experiments.runs import propose_minima, searching, sketch_trace, tracing
from logreg.experiments.study import Study, prepare
from logreg.views.visit import Visit

_LIVE_ROWS = 1200  # up to here, the rows themselves keep up with the pointer


@dataclass(frozen=True, eq=False)
class Standing:
    """Pictures draw `sides`. Numbers and sentences come from `race` alone."""

    study: Study
    sides: list[Side]  # the race's, or sketches until there is one
    race: Race | None

    @property
    def last_step(self) -> int:
        return max((side.trace.steps for side in self.sides), default=0)


def standing_of(visit: Visit) -> Standing:
    study = _study(visit)
    if not study.shortage and changes_race(visit.dragging) and len(study.y) > _LIVE_ROWS:
        return Standing(study, _sketches(visit, study), None)
    if study.shortage or not study.dataset.large:
        finished = run_race(visit)
        return Standing(study, finished.sides, finished)
    sketches = _sketches(visit, study)  # first, so that their time counts against this visit's slice
    race = _race(visit, study)
    return Standing(study, race.sides if race else sketches, race)


def run_race(visit: Visit) -> Race:
    """The finished race, however long the rows take."""
    race = _race(replace(visit, patient=True), _study(visit))
    assert race is not None
    return race


def changes_race(dragging: str | None) -> bool:
    return dragging is not None and (dragging == "display.blend" or not dragging.startswith("display."))


def _study(visit: Visit) -> Study:
    scene = visit.scene
    return visit.cached(prepare, visit.cached(load, scene.data, scene.upload), scene.model)


def _sketches(visit: Visit, study: Study) -> list[Side]:
    """The sides as a summary of the rows gives them."""
    run, losses = visit.scene.run, losses_of(visit.scene.display.blend, visit.scene.display.rival)
    return [
        Side(
            key,
            loss,
            visit.cached(sketch_trace, study, loss, run),
            visit.cached(propose_minima, study, loss, True),
        )
        for key, loss in losses.items()
    ]


def _race(visit: Visit, study: Study) -> Race | None:
    """Each part is kept by itself, so that a control recomputes only what depends on it."""
    if study.shortage:
        return Race(study, [], {}, None)
    model, run, display = study.model, visit.scene.run, visit.scene.display
    losses = losses_of(display.blend, display.rival).values()
    hurried = changes_race(visit.dragging) and not str(visit.dragging).startswith("run.")
    # With the intercept held, the fits are of another model, and only their table and Firth's mark use them.
    unused = hurried and model.mode == "held" and not (display.numbers or model.firth or study.obstacle)
    fitted = study.dataset, study.features, model.link, model.ridge, model.firth, display.rival
    estimates = Estimates({}) if unused else visit.eventually(estimating, *fitted)
    searches = tuple(filter(None, [visit.eventually(searching, study, loss, hurried) for loss in losses]))
    traces = tuple(filter(None, [visit.eventually(tracing, study, loss, run) for loss in losses]))
    ready, parts = (estimates is not None) + len(searches) + len(traces), 1 + 2 * len(losses)
    if estimates is None or ready < parts:
        visit.progress = (ready + visit.progress) / parts
        return None
    return visit.cached(judge, study, run, display.blend, display.rival, estimates, traces, searches)
