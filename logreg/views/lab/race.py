"""The results that the Lab shows: a run on each loss, and the fits to every row."""

from dataclasses import dataclass

from logreg.data.dataset import load
from logreg.estimate.firth import firth_applies
from logreg.estimate.result import Fit
from logreg.experiments.runs import Trace, find_minima, trace
from logreg.experiments.study import Study, estimate, on_map, prepare
from logreg.figures import colors
from logreg.numerics.checks import Array
from logreg.optimize.minima import Stationary
from logreg.optimize.status import Status
from logreg.views.visit import Visit

NO_MINIMUM = (Status.SEPARATED, Status.QUASI_SEPARATED, Status.RANK_DEFICIENT)


@dataclass(frozen=True, eq=False)
class Side:
    key: str  # "mle" on the left; "ols" on the right, which the blend slider moves
    loss: str | float
    name: str
    trace: Trace
    minima: list[Stationary]

    @property
    def color(self) -> str:
        return colors.BY_LOSS[self.key]


@dataclass(frozen=True, eq=False)
class Race:
    study: Study
    sides: list[Side]  # none if there is nothing to fit
    fits: dict[str, Fit]

    @property
    def firth(self) -> Array | None:
        """Firth's estimate as (β₀, β₁, β₂) on the maps, if it was asked for and exists."""
        fit = self.fits.get("firth")
        return on_map(self.study.dataset, fit.coef) if fit and fit.status == Status.CONVERGED else None


def run_race(visit: Visit) -> Race:
    scene = visit.scene
    study = visit.cached(prepare, visit.cached(load, scene.data, scene.upload), scene.model)
    if study.shortage:
        return Race(study, [], {})
    hurried = visit.dragging not in (None, "display.playback")
    # The table of estimates is out of sight during a drag, but Firth's boundary is not.
    later = hurried and (study.dataset.large or not study.model.firth)
    fits = visit.steady("fits", later, lambda: _fits(visit, study))
    blend = scene.display.blend
    name = "OLS" if blend == 1 else visit.t("lab.blend")
    sides = []
    for key, loss, label in (("mle", "mle", "MLE"), ("ols", "ols" if blend == 1 else blend, name)):
        run = visit.cached(trace, study, loss, scene.run)
        searched = run.path.status not in NO_MINIMUM
        sides.append(
            Side(key, loss, label, run, visit.cached(find_minima, study, loss, hurried) if searched else [])
        )
    return Race(study, sides, fits)


def _fits(visit: Visit, study: Study) -> dict[str, Fit]:
    model = study.model
    given = (study.dataset, study.features, model.link, model.ridge)
    fits = {loss: visit.cached(estimate, *given, loss) for loss in ("mle", "ols")}
    if model.firth and firth_applies(link=model.link):
        fits["firth"] = visit.cached(estimate, *given, "mle", True)
    return fits
