"""The figures of the page on other losses, and what each one says."""

import math
from dataclasses import asdict, fields

from logreg.experiments.losses import Properties, best_report, properties_of
from logreg.figures import losses as charts
from logreg.figures.numbers import percent
from logreg.model.losses import LIKELIHOOD, LOSSES
from logreg.views import nodes as ui
from logreg.views.lessons.essay import Figure, figure
from logreg.views.visit import Visit


@figure()
def shapes(visit: Visit) -> Figure:
    t, loss = visit.t, visit.scene.losses.loss
    found = properties_of(loss)
    return Figure(
        [charts.shape_panel(t, part, loss) for part in ("value", "slope", "curvature")],
        [_choice(visit, buttons=True)],
        t.join(
            t("losses.is.convex" if found.convex else "losses.is_not.convex"),
            t("losses.is.bounded" if found.bounded else "losses.is_not.bounded"),
            t("losses.is.bounded_pull" if found.bounded_pull else "losses.is_not.bounded_pull"),
        ),
        [ui.markdown("about", t(f"losses.about.{loss}"))],
    )


@figure("losses.chance")
def report(visit: Visit) -> Figure:
    t, settings = visit.t, visit.scene.losses
    loss, chance = settings.loss, settings.chance
    reported = best_report(loss, chance)
    said = t(
        "losses.indifferent" if math.isnan(reported) else "losses.reported",
        chance=percent(chance),
        report=percent(reported, 1),
    )
    rows = [[_name(visit, each), percent(best_report(each, chance), 1)] for each in LOSSES]
    head = [t("losses.loss"), t("losses.report_at", chance=percent(chance))]
    return Figure(
        [charts.expected_panel(t, loss, chance), charts.reports_panel(t, loss, chance)],
        [ui.slider(visit, "losses.chance", main=True), _choice(visit, buttons=False)],
        t.join(said, t("losses.is.proper" if properties_of(loss).proper else "losses.is_not.proper")),
        [ui.table("reported", head[1], head, rows)],
    )


def properties(visit: Visit) -> ui.Node:
    t, by_loss = visit.t, {loss: properties_of(loss) for loss in LOSSES}
    head = [t("losses.loss"), *(t(f"losses.column.{part.name}") for part in fields(Properties))]
    rows = [
        [_name(visit, loss), *(t("losses.yes" if has else "losses.no") for has in asdict(found).values())]
        for loss, found in by_loss.items()
    ]
    winners = [charts.name_of(t, loss) for loss, found in by_loss.items() if found.has_it_all]
    said = t("losses.winners", count=len(LOSSES), names=t("losses.comma").join(winners))
    table = ui.table("properties", t("losses.properties"), head, rows)
    return ui.row("properties_figure", "figure", table, ui.text("reading", said, "reading"))


def to_lab(visit: Visit) -> list[ui.Node]:
    """The log loss is on the Lab's left already."""
    if (loss := visit.scene.losses.loss) == LIKELIHOOD:
        return []
    words = visit.t("losses.to_lab", name=charts.name_of(visit.t, loss))
    return [ui.link("race_it", words, "lab", {"display.rival": loss})]


def _choice(visit: Visit, buttons: bool) -> ui.Node:
    return ui.choice(visit, "losses.loss", buttons, {loss: charts.name_of(visit.t, loss) for loss in LOSSES})


def _name(visit: Visit, loss: str) -> object:
    """In its colour if it is on the charts."""
    name = charts.name_of(visit.t, loss)
    return ui.tinted(name, charts.color_of(loss)) if loss in (LIKELIHOOD, visit.scene.losses.loss) else name
