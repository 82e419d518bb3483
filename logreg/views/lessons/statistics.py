"""The figures of the page on repeated samples, and what each one says."""

import numpy as np

from logreg.estimate.simulate import Draws
from logreg.experiments import sampling
from logreg.figures import colors
from logreg.figures import sampling as charts
from logreg.figures.numbers import percent, plain, tex
from logreg.numerics.checks import Array
from logreg.text import Text
from logreg.views import nodes as ui
from logreg.views.lessons.essay import Figure, figure, formula
from logreg.views.visit import Visit


@figure("statistics.size")
def heaps(visit: Visit) -> Figure:
    t, slope, draws = visit.t, visit.scene.statistics.slope, _draws(visit)
    scatters = {loss: sampling.scatter_of(drawn, slope) for loss, drawn in draws.items()}
    samples, wanted = len(draws["mle"].status), visit.scene.statistics.replicates
    if samples < wanted:  # a few samples would favour either loss by chance
        said = t("statistics.so_far", samples=samples, wanted=wanted)
    else:
        said = _tighter(t, scatters, samples)
    return Figure(
        [charts.histograms(t, slope, draws, scatters)],
        [ui.slider(visit, "statistics.size", main=True)],
        t.join(t("statistics.truth_is", slope=plain(slope)), said),
    )


def _tighter(t: Text, scatters: dict[str, sampling.Scatter], samples: int) -> str:
    mle, ols = scatters["mle"], scatters["ols"]
    verdict, sentences = sampling.tighter(mle, ols, samples), []
    if verdict != sampling.Tighter.UNKNOWN:
        ranges = {
            loss: t("statistics.range", low=plain(s.low), high=plain(s.high)) for loss, s in scatters.items()
        }
        sentences.append(t("statistics.ranges", **ranges))
    sentences.append(
        t(f"statistics.tighter.{verdict}", ratio=plain(ols.width / mle.width if mle.width else np.nan))
    )
    if mle.missing or ols.missing:
        sentences.append(t("statistics.no_estimate", samples=samples, mle=mle.missing, ols=ols.missing))
    return t.join(*sentences)


@figure()
def errors(visit: Visit) -> Figure:
    settings = visit.scene.statistics
    return Figure(
        [charts.errors(visit.t, visit.gradually(sampling.error_by_size, settings.slope, settings.seed))]
    )


@figure("statistics.slope")
def clouds(visit: Visit) -> Figure:
    t, slope, draws, expected = visit.t, visit.scene.statistics.slope, _draws(visit), _theory(visit)
    settings, found = visit.scene.statistics, sampling.efficiency(draws, expected, slope)
    words = _fraction(*(rf"\text{{{t('statistics.variance', name=name)}}}" for name in ("MLE", "OLS")))
    numbers = _fraction(tex(expected["mle"][1, 1]), tex(expected["ols"][1, 1]))
    by_slope = visit.cached(sampling.efficiency_by_slope, settings.size, settings.seed)
    return Figure(
        [charts.efficiency_panel(t, by_slope, slope, found.theory), charts.clouds(t, slope, draws, expected)],
        [ui.slider(visit, "statistics.slope", main=True)],
        t("statistics.in_theory", points=round(100 * found.theory)),
        [formula(f"{words}={numbers}={tex(found.theory, 2)}")],
    )


def _fraction(above: str, below: str) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


@figure("statistics.replicates", "statistics.seed")
def checks(visit: Visit) -> Figure:
    t, slope, draws, expected = visit.t, visit.scene.statistics.slope, _draws(visit), _theory(visit)
    rows = []
    for loss, drawn in draws.items():
        scatter = sampling.scatter_of(drawn, slope)
        spread = map(plain, (scatter.median, scatter.deviation, np.sqrt(expected[loss][1, 1])))
        missing = f"{scatter.missing:,} / {len(drawn.status):,}"
        rows.append([_name(loss), *spread, percent(scatter.coverage), missing])
    head = ["", *(t(f"statistics.{name}") for name in ("median", "spread", "theory", "coverage", "missing"))]
    return Figure(
        [charts.quantiles(t, slope, draws, expected)],
        [ui.slider(visit, "statistics.replicates"), ui.slider(visit, "statistics.seed")],
        _measured(t, sampling.efficiency(draws, expected, slope)),
        [ui.table("sampling", t("statistics.clouds.title"), head, rows)],
    )


def _measured(t: Text, found: sampling.Efficiency) -> str:
    theory, measured, tamed = (plain(each, 2) for each in (found.theory, found.measured, found.without_wild))
    wild = t("statistics.wild", count=found.wild, wildest=plain(found.wildest), efficiency=tamed)
    said = t("statistics.measured", theory=theory, samples=found.samples, efficiency=measured)
    return t.join(said, wild if found.wild else "")


@figure("statistics.contamination")
def mislabels(visit: Visit) -> Figure:
    t, settings = visit.t, visit.scene.statistics
    held_out = visit.cached(sampling.contaminated, settings.slope, settings.contamination, settings.seed)
    log_losses = {loss: f"{scores['log_loss']:.3f}" for loss, scores in held_out.scores.items()}
    rows = [
        [_name(loss), log_losses[loss], f"{scores['brier']:.3f}", f"{scores['accuracy']:.1%}"]
        for loss, scores in held_out.scores.items()
    ]
    head = ["", *(t(f"statistics.{name}") for name in ("log_loss", "brier", "accuracy"))]
    return Figure(
        charts.contamination(t, settings.slope, held_out),
        [ui.slider(visit, "statistics.contamination", main=True)],
        t(f"statistics.winner.{held_out.winner}", share=f"{settings.contamination:.1%}", **log_losses),
        [
            ui.table("scores", t("statistics.calibration.title"), head, rows),
            ui.text("trials", t("statistics.trials", used=held_out.used, trials=held_out.trials)),
        ],
    )


def _draws(visit: Visit) -> dict[str, Draws]:
    settings = visit.scene.statistics
    return visit.gradually(sampling.repeat, settings.slope, settings.size, settings.replicates, settings.seed)


def _theory(visit: Visit) -> dict[str, Array]:
    settings = visit.scene.statistics
    return visit.cached(sampling.theory, settings.slope, settings.size, settings.seed)


def _name(loss: str) -> object:
    return ui.tinted(loss.upper(), colors.BY_LOSS[loss])
