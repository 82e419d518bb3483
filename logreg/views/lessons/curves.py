"""The figures of the page on curved boundaries, and what each one says."""

from dataclasses import dataclass, fields, replace

import numpy as np

from logreg.data.dataset import Dataset, Window, load
from logreg.data.settings import Data
from logreg.data.unseen import Split, split
from logreg.experiments import curves
from logreg.experiments.curves import MOST_FITTED, Curve, Ending, Problem
from logreg.experiments.study import prepare
from logreg.figures import colors
from logreg.figures import curves as charts
from logreg.figures.data import names_of, two_class_chips
from logreg.figures.numbers import percent, plain
from logreg.figures.panel import Panel
from logreg.model.losses import LIKELIHOOD, SQUARES
from logreg.scene.further import Terms
from logreg.scene.lab import Model
from logreg.views import nodes as ui
from logreg.views.lessons.data import left_behind
from logreg.views.lessons.essay import Figure, figure
from logreg.views.visit import Visit

_FRAME = np.array([4.2, 3.2])
_EVERY_TERM = Terms(first_square=True, second_square=True, product=True, cubes=True)
_POINTS = ("curves", "curves.size", "curves.noise", "curves.seed")  # the drags that change them


@dataclass(frozen=True, eq=False)
class CurveData:
    settings: Data
    whole: Dataset
    parts: Split | None

    @property
    def fitted(self) -> Dataset:
        """Every point, unless the data are large."""
        return self.parts.seen if self.parts and self.whole.large else self.whole

    @property
    def has_two_features(self) -> bool:
        return self.whole.points.X.shape[1] == 2


def data_of(visit: Visit) -> CurveData:
    scene = visit.scene
    settings = scene.data if scene.curves.own_data else scene.curves.data
    whole = visit.cached(load, settings, scene.upload)
    return CurveData(settings, whole, visit.cached(split, settings, whole, 1, MOST_FITTED))


@figure("curves.lift")
def lift(visit: Visit) -> Figure:
    t, share = visit.t, visit.scene.curves.lift
    found = visit.cached(curves.lifted, share)
    feature = {0.0: "x₂", 1.0: "x₁x₂"}.get(share, f"{1 - share:.2f} x₂ + {share:.2f} x₁x₂")
    ends = [ui.tinted(name, colors.INK) for name in ("x₂", "x₁x₂")]
    return Figure(
        charts.lift_panels(t, found),
        [ui.slider(visit, "curves.lift", main=True, ends=ends)],
        t("curves.lift", feature=feature, accuracy=percent(found.accuracy)),
    )


def source(visit: Visit, data: CurveData) -> ui.Node:
    """The choice of data. Among the figure's own controls, it would always cover part of a phone's screen."""
    t, lab, switch = visit.t, visit.scene.model, ui.toggle(visit, "curves.own_data")
    if not visit.scene.curves.own_data:
        settings = () if data.settings.source == "blank" else ("size", "noise", "seed")
        sliders = (ui.slider(visit, f"curves.{name}") for name in settings)
        setup = ui.row("setup", "controls setup", ui.choice(visit, "curves.source"), *sliders)
        return ui.row("source", "source", switch, setup)
    notes = t.join(
        t("lesson.own_rows", count=len(data.whole.points.y)),
        "" if data.fitted is data.whole else t("curves.sampled", seen=len(data.fitted.points.y)),
        *left_behind(visit),
        t("lesson.mode.learned") if lab.mode == "held" else "",
    )
    return ui.row("source", "source", switch, ui.text("left_behind", notes))


@figure(*_POINTS)
def terms(visit: Visit, data: CurveData) -> Figure:
    t, problem = visit.t, _problem(visit, data, visit.scene.curves.terms)
    fits = visit.eventually(curves.fitting, problem) if problem else None
    panels = []
    for loss, color in colors.BY_LOSS.items():
        panel = _panel(visit, data, data.fitted, fits[loss].curve if fits else None, color)
        panels.append(replace(panel, key=loss, title=t(f"curves.{loss}")))
    controls = [_switches(visit)]
    if not visit.scene.curves.own_data:  # the Lab's points are edited in the Lab, where Undo knows of them
        chips, count = two_class_chips(t), len(data.whole.points.y)
        brush = {"key": "curves", "flat": False, "classes": chips}
        panels = [
            replace(each, brush=brush, message="" if count else t("curves.draw_here")) for each in panels
        ]
        controls.append(ui.brush_tools(visit, "curves", chips, count > 0))
    if not (problem and fits):
        return Figure(panels, controls, t("lesson.computing") if problem else _shortage(visit, data))
    accuracies = {loss: percent(fitted.accuracy) for loss, fitted in fits.items()}
    said = t.join(
        t("curves.compared", count=len(problem.powers) + 1, **accuracies),
        t("curves.straight") if visit.scene.curves.terms == Terms() else "",
        t("curves.redundant", count=problem.redundant) if problem.redundant else "",
        _endings(visit, {loss: fitted.ending for loss, fitted in fits.items()}),
    )
    return Figure(panels, controls, said)


@figure()
def bowl(visit: Visit, data: CurveData) -> Figure:
    t = visit.t
    if not (problem := _problem(visit, data, _EVERY_TERM)):
        return Figure([_panel(visit, data, data.fitted, None, colors.INK)], reading=_shortage(visit, data))
    if not (fits := visit.eventually(curves.fitting, problem)):
        return Figure()
    walk = visit.cached(curves.walk_through, problem, fits[LIKELIHOOD])
    lowest = plain(walk.min_eigenvalue[SQUARES].min(), 2)
    said = t.join(
        t("curves.bends.mle.up", count=len(problem.powers) + 1),
        t("curves.bends.ols.down", value=lowest) if walk.bends_down(SQUARES) else t("curves.bends.ols.up"),
    )
    return Figure(charts.walk_panels(t, walk), reading=said)


@figure("curves.degree")
def degrees(visit: Visit, data: CurveData) -> Figure:
    t, degree, parts = visit.t, visit.scene.curves.degree, data.parts
    controls = [ui.slider(visit, "curves.degree", main=True)]
    if not (parts and data.has_two_features and visit.cached(curves.problem_of, parts.seen, curves.STRAIGHT)):
        why = t("curves.too_few" if data.has_two_features else "curves.one_feature")
        return Figure([_panel(visit, data, data.fitted, None, colors.INK)], controls, why)
    if not (by_degree := visit.eventually(curves.fitting_every_degree, parts)):
        return Figure(controls=controls)
    fitted, unseen = by_degree.fits[degree - 1], by_degree.unseen
    panel = replace(
        _panel(visit, data, parts.seen, fitted.curve, colors.MLE),
        title=t("curves.of_degree", degree=degree),
        note=t("curves.fitted_to", count=len(fitted.curve.coef), seen=len(parts.seen.points.y)),
    )
    said = t.join(
        t(
            "curves.accuracies",
            degree=degree,
            seen=percent(fitted.accuracy),
            unseen=percent(unseen[degree - 1]),
        ),
        t(
            f"curves.suitability.{by_degree.suitability(degree)}",
            best=by_degree.best,
            most=percent(unseen.max()),
        ),
        _endings(visit, {LIKELIHOOD: fitted.ending}),
    )
    return Figure([panel, charts.degrees_panel(t, by_degree, degree, parts.fresh)], controls, said)


def _problem(visit: Visit, data: CurveData, chosen: Terms) -> Problem | None:
    if not data.has_two_features:
        return None
    return visit.cached(curves.problem_of, data.fitted, curves.powers_of(chosen))


def _panel(visit: Visit, data: CurveData, shown: Dataset, curve: Curve | None, color: str) -> Panel:
    t, study = visit.t, visit.cached(prepare, shown, Model())
    window = visit.steady("window", visit.dragging == "curves", lambda: _window(visit, data.fitted))
    panel = charts.curve_panel(t, study, names_of(t, data.settings, study), window, curve, color)
    return replace(panel, message="" if len(study.y) else t("lesson.no_points"))


def _window(visit: Visit, dataset: Dataset) -> Window:
    """The page's own points get a wide frame, which shows the moons larger."""
    if visit.scene.curves.own_data:
        return dataset.window
    reach = np.abs(dataset.standardised).max(axis=0, initial=0) / _FRAME
    x, y = _FRAME * max(np.ceil(10 * reach.max()) / 10, 1)
    return -x, x, -y, y


def _switches(visit: Visit) -> ui.Node:
    return ui.row(
        "terms",
        "controls switches",
        *(ui.toggle(visit, f"curves.terms.{term.name}") for term in fields(Terms)),
    )


def _shortage(visit: Visit, data: CurveData) -> str:
    return visit.t("curves.shortage" if data.has_two_features else "curves.one_feature")


def _endings(visit: Visit, endings: dict[str, Ending]) -> str:
    if Ending.SEPARATED in endings.values():
        return visit.t("curves.separated")
    unsettled = (loss for loss, ending in endings.items() if ending == Ending.UNSETTLED)
    return visit.t.join(*(visit.t(f"curves.unsettled.{loss}") for loss in unsettled))
