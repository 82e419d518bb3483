"""The figures of the page on likelihood, and what each one says."""

from logreg.experiments import likelihood as story
from logreg.figures import likelihood as charts
from logreg.figures.charts import percent_ticks
from logreg.figures.numbers import percent, plain
from logreg.views import nodes as ui
from logreg.views.lessons.essay import Figure, figure
from logreg.views.visit import Visit

_CURVE = ("likelihood.middle", "likelihood.steepness")


@figure("likelihood.hours")
def straight_line(visit: Visit) -> Figure:
    t, hours = visit.t, visit.scene.likelihood.hours
    chance = float(story.straight_chance(hours))
    said = t("likelihood.line_says", hours=plain(hours), chance=f"{chance:.0%}".replace("-", "−"))
    return Figure(
        [charts.straight_panel(t, hours)],
        [ui.slider(visit, "likelihood.hours", main=True)],
        t.join(said, t("likelihood.line_possible" if 0 <= chance <= 1 else "likelihood.line_impossible")),
    )


@figure(*_CURVE)
def by_hand(visit: Visit) -> Figure:
    t, curve = visit.t, _curve(visit)
    early, late = map(percent, story.sigmoid_chance(story.TEN.hours[[1, -2]], curve.middle, curve.slope))
    return Figure(
        [charts.curve_panel(t, curve, with_bars=False)],
        [ui.slider(visit, "likelihood.steepness", main=True)],
        t("likelihood.curve_says", early=early, late=late),
    )


@figure(*_CURVE)
def product(visit: Visit) -> Figure:
    t, curve, best = visit.t, _curve(visit), story.best_curve()
    factors = " × ".join(plain(chance, 2) for chance in curve.chances)
    to_best = {"likelihood.middle": [best.middle], "likelihood.steepness": best.slope}
    return Figure(
        [
            charts.curve_panel(t, curve, with_bars=True),
            charts.bars_panel(t, "chances", curve.chances, 1.05, percent_ticks()),
        ],
        [
            ui.slider(visit, "likelihood.steepness", main=True),
            ui.button(visit, "likelihood.to_best", to_best),
        ],
        t.join(
            t("likelihood.product", factors=factors, likelihood=plain(curve.likelihood)),
            t(
                "likelihood.found" if curve.is_best else "likelihood.short",
                share=percent(curve.share_of_best),
            ),
        ),
    )


@figure(*_CURVE)
def log_loss(visit: Visit) -> Figure:
    t, curve = visit.t, _curve(visit)
    terms = " + ".join(f"{cost:.2f}" for cost in curve.costs)
    least = story.best_curve().costs.sum()
    return Figure(
        charts.cost_panels(t, curve),
        [ui.slider(visit, "likelihood.steepness", main=True)],
        t("likelihood.sum", terms=terms, loss=f"{curve.costs.sum():.2f}", least=f"{least:.2f}"),
    )


@figure("likelihood.valley_slope")
def valleys(visit: Visit) -> Figure:
    t, slope = visit.t, visit.scene.likelihood.valley_slope
    found = {loss: story.valleys(loss, slope) for loss in ("mle", "ols")}
    ends = {loss: plain(story.SLOPES[each.bottoms[each.downhill]], 2) for loss, each in found.items()}
    return Figure(
        [charts.untidy_panel(t, slope), *(charts.valley_panel(t, *each, slope) for each in found.items())],
        [ui.slider(visit, "likelihood.valley_slope", main=True)],
        t("likelihood.trapped" if found["ols"].downhill else "likelihood.not_trapped", **ends),
    )


@figure("likelihood.line_slope")
def bells(visit: Visit) -> Figure:
    t, slope = visit.t, visit.scene.likelihood.line_slope
    here = story.line_losses(slope)
    numbers = {"mle": here["mle"], "ols": here["ols"], "gap": here["mle"] - here["ols"]}
    shown = {name: f"{value:.2f}" for name, value in numbers.items()}
    return Figure(
        [charts.bells_panel(t, slope), charts.coincide_panel(t, slope)],
        [ui.slider(visit, "likelihood.line_slope", main=True)],
        t("likelihood.same_line", best=f"{story.best_line_slope():.2f}", **shown),
    )


def _curve(visit: Visit) -> story.Curve:
    settings = visit.scene.likelihood
    return story.judge_curve(settings.middle[0], settings.steepness)
