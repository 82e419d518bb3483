"""Statistics: both estimators find the truth, MLE with less scatter, and OLS shrugs off far mislabels."""

import numpy as np

from logreg.estimate.simulate import Draws
from logreg.experiments.sampling import ESTIMATORS, HeldOut, contaminated, error_by_size, repeat, theory
from logreg.figures import colors
from logreg.figures import sampling as figures
from logreg.figures.numbers import percent, plain, tex
from logreg.numerics.checks import Array
from logreg.text import Text
from logreg.views import lesson
from logreg.views import nodes as ui
from logreg.views.visit import Visit


def page(visit: Visit) -> ui.View:
    t, settings = visit.t, visit.scene.statistics
    slope, seed = settings.slope, settings.seed
    expected = visit.cached(theory, slope, settings.size, seed)
    draws = visit.gradually(repeat, slope, settings.size, settings.replicates, seed)
    elsewhere = visit.dragging in ("statistics.slope", "statistics.seed")  # these catch up on release
    errors = visit.steady("errors", elsewhere, lambda: visit.gradually(error_by_size, slope, seed))
    held_out = visit.steady(
        "held out", elsewhere, lambda: visit.cached(contaminated, slope, settings.contamination, seed)
    )

    both = draws["mle"].converged & draws["ols"].converged
    variances = [float(draws[loss].coef[both, 1].var()) if both.sum() > 1 else np.nan for loss in ESTIMATORS]
    measured, predicted = variances[0] / variances[1], expected["mle"][1, 1] / expected["ols"][1, 1]
    panels = (
        figures.clouds(t, slope, draws, expected),
        figures.errors(t, errors),
        figures.quantiles(t, slope, draws, expected),
    )
    nodes = [
        ui.slider(visit, "statistics.slope", main=True),
        ui.row("panels", "three", *panels),
        ui.row(
            "tools",
            "line",
            *(ui.slider(visit, f"statistics.{name}") for name in ("size", "replicates", "seed")),
        ),
    ]
    further = [
        _sampling_table(t, slope, draws, expected),
        *ui.section(visit, "statistics.mislabels"),
        ui.slider(visit, "statistics.contamination"),
        ui.row("contamination", "two", *figures.contamination(t, held_out)),
        _scores_table(t, held_out),
        ui.text("trials", t("statistics.trials", used=held_out.used, trials=held_out.trials)),
        *ui.section(visit, "statistics.gaussian"),
        ui.slider(visit, "statistics.line_slope"),
        ui.row("gaussian", "two", *figures.gaussian(t, seed, settings.line_slope)),
    ]
    mle, ols = (held_out.scores[loss]["log_loss"] for loss in ESTIMATORS)
    spread = "tighter" if measured < 1 else "not_tighter"
    winner = "both_fail" if min(mle, ols) >= np.log(2) else "level" if abs(mle - ols) < 0.005 else None
    scores = {"share": f"{settings.contamination:.1%}", "mle": f"{mle:.3f}", "ols": f"{ols:.3f}"}
    verdict = [
        t(f"statistics.{spread if both.mean() >= 0.9 else 'too_few'}"),
        t(
            "statistics.efficiency",
            count=int(both.sum()),
            measured=plain(measured, 2),
            theory=plain(predicted, 2),
        ),
        t(f"statistics.{winner or ('ols_wins' if ols < mle else 'mle_wins')}", **scores),
    ]
    words = "".join(rf"{{\text{{{t('statistics.variance', name=loss.upper())}}}}}" for loss in ESTIMATORS)
    numbers = "".join(f"{{{tex(expected[loss][1, 1])}}}" for loss in ESTIMATORS)
    formulas = [rf"\text{{{t('statistics.theoretical')}}}=\frac{words}=\frac{numbers}={tex(predicted, 2)}"]
    return lesson.lesson(visit, "statistics", 2, nodes, formulas, verdict, further)


def _sampling_table(t: Text, slope: float, draws: dict[str, Draws], expected: dict[str, Array]) -> ui.Node:
    rows = []
    for loss, drawn in draws.items():
        found, stderr = drawn.coef[drawn.converged, 1], drawn.stderr[drawn.converged, 1]
        covered = np.abs(found - slope) <= 1.959964 * stderr
        median, spread, coverage = (
            (np.median(found), found.std(), covered.mean()) if found.size else [np.nan] * 3
        )
        cells = [plain(median), plain(spread), plain(np.sqrt(expected[loss][1, 1])), percent(coverage)]
        missing = f"{np.sum(~drawn.converged):,} / {len(drawn.status):,}"
        rows.append([ui.tinted(loss.upper(), colors.BY_LOSS[loss]), *cells, missing])
    head = ["", *(t(f"statistics.{name}") for name in ("median", "spread", "theory", "coverage", "missing"))]
    return ui.table("sampling", t("statistics.clouds.title"), head, rows)


def _scores_table(t: Text, held_out: HeldOut) -> ui.Node:
    rows = [
        [
            ui.tinted(loss.upper(), colors.BY_LOSS[loss]),
            f"{s['log_loss']:.3f}",
            f"{s['brier']:.3f}",
            f"{s['accuracy']:.1%}",
        ]
        for loss, s in held_out.scores.items()
    ]
    head = ["", *(t(f"statistics.{name}") for name in ("log_loss", "brier", "accuracy"))]
    return ui.table("scores", t("statistics.mislabels"), head, rows)


if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
