"""The figures of the page on new data, and what each one says."""

from dataclasses import dataclass

from logreg.data.dataset import Window, load
from logreg.data.settings import Data
from logreg.data.unseen import Split, split
from logreg.experiments.holdout import (
    STAND_IN_RIDGE,
    Evaluation,
    Lead,
    Scores,
    evaluating,
    evaluating_example,
)
from logreg.figures import holdout as charts
from logreg.figures.data import Names, names_of
from logreg.figures.numbers import percent, plain
from logreg.figures.panel import Panel
from logreg.views import nodes as ui
from logreg.views.lab.names import loss_name, model_terms
from logreg.views.lessons.essay import Figure, figure
from logreg.views.visit import Visit

_CLOUDS: Window = (-4.3, 4.3, -4.3, 4.3)
_SEEDS = 10_000


@dataclass(frozen=True, eq=False)
class Result:
    evaluation: Evaluation
    names: Names
    fit_names: tuple[str, str]

    def panel(self, visit: Visit, part: str, window: Window) -> Panel:
        return charts.points_panel(visit.t, part, self.evaluation, self.names, window, self.fit_names[1])


@figure("holdout.size")
def exam(visit: Visit) -> Figure:
    t, settings = visit.t, visit.scene.holdout
    controls = [
        ui.slider(visit, "holdout.size", main=True),
        ui.button(visit, "holdout.another", {"holdout.seed": (settings.seed + 1) % _SEEDS}),
    ]
    if not (result := _example(visit, Data(seed=settings.seed, size=settings.size, separation=1.5))):
        return Figure(controls=controls)
    panels = [result.panel(visit, part, _CLOUDS) for part in ("seen", "unseen")]
    return Figure(panels, controls, t.join(_flattery(visit, result), _caveats(visit, result)))


@figure("holdout.balance")
def rare(visit: Visit) -> Figure:
    t, controls = visit.t, [ui.slider(visit, "holdout.balance", main=True)]
    if not (result := _example(visit, Data(size=2000, balance=visit.scene.holdout.balance))):
        return Figure(controls=controls)
    left, right = (fit.unseen for fit in result.evaluation.fits)
    said = t(
        "holdout.found",
        accuracy=percent(left.accuracy, 1),
        majority=percent(result.evaluation.majority, 1),
        recall=percent(left.recall),
        other=percent(right.recall),
    )
    panels = [
        result.panel(visit, "unseen", _CLOUDS),
        charts.bars_panel(t, result.evaluation, result.fit_names[1]),
    ]
    return Figure(panels, controls, t.join(said, _caveats(visit, result)))


@figure("holdout.far_count")
def reliability(visit: Visit) -> Figure:
    t, controls = visit.t, [ui.slider(visit, "holdout.far_count", main=True)]
    if not (result := _example(visit, Data(size=400, far_count=visit.scene.holdout.far_count))):
        return Figure(controls=controls)
    left, right = (f"{100 * fit.unseen.calibration.error:.1f}" for fit in result.evaluation.fits)
    off = t("holdout.off", left=left, right=right, name=result.fit_names[1])
    return Figure(
        [
            result.panel(visit, "seen", (-4.3, 8.3, -4.3, 4.3)),
            charts.reliability_panel(t, result.evaluation, result.fit_names[1]),
        ],
        controls,
        t.join(off, _leads(visit, result), _caveats(visit, result)),
        [_table(visit, result)],
    )


def own_data(visit: Visit) -> list[ui.Node]:
    """The switch, and while it is on the whole report on the Lab's data."""
    t, scene, switch = visit.t, visit.scene, ui.toggle(visit, "holdout.own_data")
    if not scene.holdout.own_data:
        return [ui.row("source", "source", switch)]
    parts = visit.cached(split, scene.data, visit.cached(load, scene.data, scene.upload), scene.holdout.split)
    if not parts:
        return [ui.row("source", "source", switch, ui.text("left_behind", t("holdout.too_few")))]
    lab, sizes = scene.model, {"seen": len(parts.seen.points.y), "unseen": len(parts.unseen.points.y)}
    terms = model_terms(t, lab)
    notes = t.join(
        t("holdout.fresh" if parts.fresh else "holdout.held_back", **sizes),
        t("holdout.model", terms=terms) if terms else "",
        t("lesson.no_firth") if lab.firth else "",
        t("holdout.held", value=plain(lab.intercept)) if lab.mode == "held" else "",
        t("holdout.lowest"),
    )
    return [
        ui.row("source", "source", switch, ui.text("left_behind", notes)),
        your_own(visit, parts),
        ui.text("explained", t("holdout.explained")),
    ]


@figure("holdout.split")
def your_own(visit: Visit, parts: Split) -> Figure:
    t, scene, controls = visit.t, visit.scene, [ui.slider(visit, "holdout.split")]
    if not (evaluation := visit.eventually(evaluating, parts, scene.model, scene.display.rival)):
        return Figure(controls=controls)
    result = Result(
        evaluation, names_of(t, scene.data, evaluation.seen), ("MLE", loss_name(t, scene.display.rival))
    )
    window = visit.cached(load, scene.data, scene.upload).window
    return Figure(
        [
            *(result.panel(visit, part, window) for part in ("seen", "unseen")),
            charts.reliability_panel(t, evaluation, result.fit_names[1]),
        ],
        controls,
        t.join(_flattery(visit, result), _leads(visit, result), _caveats(visit, result)),
        [_table(visit, result)],
    )


def _example(visit: Visit, data: Data) -> Result | None:
    evaluation = visit.eventually(evaluating_example, data)
    return (
        Result(evaluation, names_of(visit.t, data, evaluation.seen), ("MLE", "OLS")) if evaluation else None
    )


def _flattery(visit: Visit, result: Result) -> str:
    t, named = visit.t, dict(zip(result.fit_names, result.evaluation.fits, strict=True))
    accuracies = (
        t(
            "holdout.accuracies",
            name=name,
            seen=percent(each.seen.accuracy),
            unseen=percent(each.unseen.accuracy),
        )
        for name, each in named.items()
    )
    flattered = [name for name, each in named.items() if each.flattered]
    if len(flattered) == 1:
        return t.join(*accuracies, t("holdout.flattered.one", name=flattered[0]))
    return t.join(*accuracies, t("holdout.flattered.both" if flattered else "holdout.flattered.neither"))


def _leads(visit: Visit, result: Result) -> str:
    t, evaluation, names = (
        visit.t,
        result.evaluation,
        dict(zip((Lead.LEFT, Lead.RIGHT), result.fit_names, strict=True)),
    )
    leads = {"log_loss": evaluation.log_loss_lead, "brier": evaluation.brier_lead}
    winners = {score: names[lead] for score, lead in leads.items() if lead in names}
    if not winners:
        return t("holdout.lead.none")
    if len(winners) == 1:
        score, name = winners.popitem()
        return t(f"holdout.lead.{score}", name=name)
    if evaluation.log_loss_lead == evaluation.brier_lead:
        return t("holdout.lead.both", name=winners["brier"])
    return t("holdout.lead.split", **winners)


def _caveats(visit: Visit, result: Result) -> str:
    t, named = visit.t, zip(result.fit_names, result.evaluation.fits, strict=True)
    return t.join(
        t("holdout.took_ridge", ridge=plain(STAND_IN_RIDGE)) if result.evaluation.took_ridge else "",
        *(t("holdout.runs_away", name=name) for name, fit in named if fit.runs_away),
    )


def _table(visit: Visit, result: Result) -> ui.Node:
    t = visit.t

    def cells(scores: Scores) -> list[str]:
        shares = (percent(share, 1) for share in (scores.accuracy, scores.recall))
        return [*shares, plain(scores.log_loss), plain(scores.brier)]

    rows = [
        [ui.tinted(t(f"holdout.on_{part}", name=name), tone), *cells(getattr(fit, part))]
        for part in ("seen", "unseen")
        for name, tone, fit in zip(result.fit_names, charts.TONES, result.evaluation.fits, strict=True)
    ]
    head = ["", *(t(f"holdout.{score}") for score in ("accuracy", "recall", "log_loss", "brier"))]
    return ui.table("scores", t("holdout.scores"), head, rows)
