"""The figures of the page on neural networks, and what each one says."""

from dataclasses import replace

from logreg.experiments import networks
from logreg.experiments.holdout import Lead
from logreg.experiments.networks import GOAL, STEPS, Contest, Race
from logreg.figures import colors
from logreg.figures import networks as charts
from logreg.figures.numbers import percent, plain
from logreg.model.losses import LIKELIHOOD
from logreg.scene.further import CONFIDENCES, STARTS
from logreg.views import nodes as ui
from logreg.views.lessons.essay import Figure, figure
from logreg.views.visit import Visit

_NAMES = {Lead.LEFT: "MLE", Lead.RIGHT: "OLS"}


def setup(visit: Visit) -> ui.Node:
    choices = (ui.choice(visit, f"networks.{name}") for name in ("source", "method"))
    sliders = (ui.slider(visit, f"networks.{name}") for name in ("start", "confidence"))
    return ui.row("setup", "controls setup", *choices, *sliders)


@figure("networks.start", "networks.confidence")
def race(visit: Visit) -> Figure:
    t, settings, contest = visit.t, visit.scene.networks, _contest(visit)
    controls = [ui.player(visit, "networks.playback", STEPS)]
    if not (found := visit.eventually(networks.racing, contest, settings.confidence)):
        return Figure(controls=controls)
    panels, shown = [], settings.start - 1
    for loss, training in found.trainings.items():
        panel = charts.network_panel(t, loss, contest.points, training.beta[:, shown], colors.BY_LOSS[loss])
        panels.append(replace(panel, note=t("networks.rate", name=panel.note, rate=plain(training.rate))))
    return Figure([*panels, charts.learning_panel(t, found)], controls, _verdict(visit, found))


@figure("networks.along")
def twins(visit: Visit) -> Figure:
    t, share, contest = visit.t, visit.scene.networks.along, _contest(visit)
    controls = [ui.slider(visit, "networks.along", main=True)]
    if not (timid := visit.eventually(networks.racing, contest, CONFIDENCES[0])):
        return Figure(controls=controls)
    trained = timid.trainings[LIKELIHOOD].beta[-1, visit.scene.networks.start - 1]
    walk = networks.walk_to_twin(contest.points, trained)
    sentences = [
        t(
            "networks.rises" if walk.rises(loss) else "networks.stays",
            loss=t(f"networks.loss.{loss}"),
            ends=plain(values[0], 2),
            top=plain(values.max(), 2),
        )
        for loss, values in walk.losses.items()
    ]
    here = walk.at(share)[None]
    accuracy = percent(networks.accuracy_of(contest.points, here).item())
    return Figure(
        [
            charts.network_panel(t, "between", contest.points, here, colors.INK),
            charts.hill_panel(t, walk, share),
        ],
        controls,
        t.join(t("networks.here", accuracy=accuracy), *sentences),
    )


@figure("networks.confidence")
def confidence(visit: Visit) -> Figure:
    t, chosen = visit.t, visit.scene.networks.confidence
    races = visit.gradually(networks.sweeping, _contest(visit))
    found = next((each for each in races if each.confidence == chosen), None)
    said = t("lesson.computing")
    if found:
        pulls = {loss: percent(training.pull) for loss, training in found.trainings.items()}
        said = t.join(t("networks.pulls", confidence=plain(chosen), **pulls), _verdict(visit, found))
    return Figure(
        charts.sweep_panels(t, races, chosen), [ui.slider(visit, "networks.confidence", main=True)], said
    )


def _contest(visit: Visit) -> Contest:
    return Contest(visit.scene.networks.source, visit.scene.networks.method)


def _verdict(visit: Visit, found: Race) -> str:
    t, (left, right) = visit.t, found.wins
    learnt = {loss: training.learnt for loss, training in found.trainings.items()}
    if found.more_reliable in _NAMES:
        lead = t("networks.more_reliable", name=_NAMES[found.more_reliable])
    elif found.faster in _NAMES:
        lead = t("networks.faster", name=_NAMES[found.faster])
    else:
        lead = t("networks.draw")
    return t.join(
        t("networks.reached", steps=STEPS, goal=percent(GOAL), starts=STARTS, **learnt),
        t("networks.first", mle=left, ols=right) if left or right else "",
        lead,
    )
