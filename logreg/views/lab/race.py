"""Getting the race for a visit: at once on small data, and a slice at a time on large data."""

from dataclasses import dataclass, replace

from logreg.data.dataset import load
from logreg.experiments.estimates import estimating
from logreg.experiments.race import Race, Side, judge, losses_of, sketch
from logreg.experiments.runs import searching, tracing
from logreg.experiments.study import Study, prepare
from logreg.views.visit import Visit


@dataclass(frozen=True, eq=False)
class Standing:
    """Pictures draw `sides`. Numbers and sentences come from `race` alone."""

    study: Study
    sides: list[Side]  # the race's, or sketches until there is one
    race: Race | None


def standing_of(visit: Visit) -> Standing:
    scene, study = visit.scene, _study(visit)
    if not study.dataset.large or study.shortage:
        race: Race | None = run_race(visit)
    else:  # what the rows said would be out of date at the pointer's next move
        race = None if changes_race(visit.dragging) else _race(visit, study)
    if race:
        return Standing(study, race.sides, race)
    losses = losses_of(scene.display.blend)
    return Standing(study, [visit.cached(sketch, study, *side, scene.run) for side in losses.items()], None)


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


def _race(visit: Visit, study: Study) -> Race | None:
    """Each part is kept by itself, so that a control recomputes only what depends on it."""
    if study.shortage:
        return Race(study, [], {}, None)
    model, run, blend = study.model, visit.scene.run, visit.scene.display.blend
    losses = losses_of(blend).values()
    hurried = changes_race(visit.dragging) and not str(visit.dragging).startswith("run.")
    estimates = visit.eventually(
        estimating, study.dataset, study.features, model.link, model.ridge, model.firth
    )
    searches = tuple(filter(None, [visit.eventually(searching, study, loss, hurried) for loss in losses]))
    traces = tuple(filter(None, [visit.eventually(tracing, study, loss, run) for loss in losses]))
    if estimates is None or len(searches) < len(losses) or len(traces) < len(losses):
        return None
    return visit.cached(judge, study, run, blend, estimates, traces, searches)
