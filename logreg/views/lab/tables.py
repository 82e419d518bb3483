"""The Lab's two tables: the runs step by step, and the estimates."""

import numpy as np

from logreg.estimate.result import Fit
from logreg.experiments.race import Side
from logreg.experiments.study import Study
from logreg.figures import colors
from logreg.figures.data import Names
from logreg.figures.maps import SYMBOLS
from logreg.figures.numbers import plain
from logreg.optimize.status import Status
from logreg.text import Text
from logreg.views import nodes as ui
from logreg.views.lab.names import qualified, short_name
from logreg.views.lab.race import Standing

_PENDING = "…"
_UNFINISHED = (Status.SADDLE, Status.PLATEAU, Status.MAX_STEPS)  # where such a fit stopped is no estimate


def numbers(t: Text, standing: Standing) -> ui.Node:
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


def estimates(t: Text, standing: Standing, names: Names) -> list[ui.Node]:
    study, race = standing.study, standing.race
    if study.shortage:
        return []
    terms = [t("estimates.intercept"), *names.features[: study.features]]
    head = [*terms, t("estimates.loglik"), t("numbers.outcome")]
    rows = [
        [
            ui.tinted(qualified(t, study.model, t(f"estimates.{key}")), colors.BY_LOSS.get(key, colors.INK)),
            *(_fit_cells(t, race.fits[key]) if race else [_PENDING] * len(head)),
        ]
        for key in (race.fits if race else ("mle", "ols"))
    ]
    notes = {
        "note": True,
        "local": race and race.ols_fit_is_local,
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
    ]


def _fit_cells(t: Text, fit: Fit) -> list[object]:
    cells = [
        plain(np.nan if fit.status in _UNFINISHED else coef, 7)
        + (f" ± {plain(error, 5)}" if np.isfinite(error) else "")
        for coef, error in zip(fit.coef, fit.stderr, strict=True)
    ]
    loglik = -np.inf if fit.status == Status.DIVERGED else fit.loglik  # some point is wrong, ever more surely
    return [*cells, plain(loglik, 6), t(f"status.{fit.status}")]
