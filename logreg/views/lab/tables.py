"""The Lab's numbers, for those who ask: the runs step by step, and the estimates."""

import numpy as np

from logreg.estimate.result import Fit
from logreg.experiments.race import Side
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.charts import chart, span
from logreg.figures.data import Names
from logreg.figures.maps import SYMBOLS
from logreg.figures.numbers import plain
from logreg.figures.panel import Panel, label, trail
from logreg.optimize.status import Status
from logreg.text import Text
from logreg.views import nodes as ui
from logreg.views.lab.names import loss_name, qualified, short_name
from logreg.views.lab.race import Standing
from logreg.views.visit import Visit

_PENDING = "…"
_UNFINISHED = (Status.SADDLE, Status.PLATEAU, Status.MAX_STEPS)  # where such a fit stopped is no estimate


def readouts(visit: Visit, standing: Standing, names: Names) -> list[ui.Node]:
    switch = ui.toggle(visit, "display.numbers")
    if not visit.scene.display.numbers:
        return [switch]
    runs = ui.row("runs", "third low", _progress(visit, standing), _runs(visit.t, standing))
    return [switch, runs, *_estimates(visit, standing, names)]


def _progress(visit: Visit, standing: Standing) -> Panel:
    t, sides, last = visit.t, standing.sides, standing.last_step
    marks = [
        trail(np.arange(len(side.trace.brier)), side.trace.brier, colors.BY_LOSS[side.key], dashed)
        for side, dashed in zip(sides, (False, True), strict=False)
    ]
    right = 1.03 * (max(last, 1) if last < 20 else -(-last // 50) * 50)
    top = np.ceil(5 * span([0], *(side.trace.brier for side in sides))[1]) / 5
    window = visit.steady("progress", visit.dragging and sides, lambda: (0, right, 0, top))
    for side, share in zip(sides, (0.45, 0.75), strict=False):
        marks.append(
            label(share * window[1], 0.85 * window[3], short_name(t, side), colors.BY_LOSS[side.key])
        )
    message = "" if sides else t("lab.nothing_to_fit")
    return chart(t, "lab.progress", window, marks=marks, axes={"yaxis": {"nticks": 4}}, message=message)


def _runs(t: Text, standing: Standing) -> ui.Node:
    study = standing.study
    measures = ("loss", "gradient", "eigenvalue", "accuracy", "outcome")
    head = [*(SYMBOLS[i] for i in study.free), *(t(f"numbers.{name}") for name in measures)]
    rows = [
        [
            ui.tinted(qualified(t, study.model, short_name(t, side)), colors.BY_LOSS[side.key]),
            *(_run_cells(t, study, side) if standing.race else [_PENDING] * len(head)),
        ]
        for side in standing.sides
    ]
    return ui.table("numbers", t("numbers.title"), ["", *head], rows)


def _run_cells(t: Text, study: Study, side: Side) -> list[object]:
    run = side.trace
    return [
        *(ui.per_step(run.beta[:, i]) for i in study.free),
        *map(ui.per_step, (run.path.value, run.gradient_norm, run.min_eigenvalue)),
        ui.per_step(run.accuracy, percent=True),
        t("numbers.ended", status=t(f"status.{run.path.status}"), steps=run.steps),
    ]


def _estimates(visit: Visit, standing: Standing, names: Names) -> list[ui.Node]:
    t, display, study, race = visit.t, visit.scene.display, standing.study, standing.race
    if study.shortage:
        return []
    rival = loss_name(t, display.rival)
    titles = {
        "mle": ("MLE", colors.MLE),
        display.rival: (rival if study.obstacle else t("estimates.rival", name=rival), colors.OLS),
        "firth": (t("lab.firth"), colors.INK),
    }
    terms = [t("estimates.intercept"), *names.features[: study.features]]
    head = [*terms, t("estimates.loglik"), t("numbers.outcome")]
    rows = [
        [
            ui.tinted(qualified(t, study.model, titles[key][0]), titles[key][1]),
            *(_fit_cells(t, race.fits[key], display.digits) if race else [_PENDING] * len(head)),
        ]
        for key in (race.fits if race else ("mle", display.rival))
    ]
    notes = {
        "note": True,
        "edited": study.dataset.edits_measurements,
        "errors": True,
        "local": race and race.rival_fit_is_local,
        "standardised": not study.dataset.units.plain,
        "ridge": study.model.ridge,
        "held": study.model.mode == "held",
    }
    values = {"count": len(study.y), "name": names.classes[1]}
    note = t.join(*(t(f"estimates.{key}", **values) for key, applies in notes.items() if applies))
    return [
        ui.text("estimates", t("estimates.title"), "heading"),
        ui.table("estimates", t("estimates.title"), ["", *head], rows),
        ui.text("estimates_note", note),
        ui.toggle(visit, "display.digits"),
    ]


def _fit_cells(t: Text, fit: Fit, many_digits: bool) -> list[object]:
    digits, error_digits = (7, 5) if many_digits else (3, 3)
    cells = [
        plain(np.nan if fit.status in _UNFINISHED else coef, digits)
        + (f" ± {plain(error, error_digits)}" if np.isfinite(error) else "")
        for coef, error in zip(fit.coef, fit.stderr, strict=True)
    ]
    loglik = -np.inf if fit.status == Status.DIVERGED else fit.loglik  # some point is wrong, ever more surely
    return [*cells, plain(loglik, digits), t(f"status.{fit.status}")]
