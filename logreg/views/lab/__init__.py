"""The Lab: the data, and both losses side by side."""

from logreg.figures.data import names_of
from logreg.views import nodes as ui
from logreg.views.lab import controls
from logreg.views.lab.data import data_chart
from logreg.views.lab.guide import guide, reopen_button
from logreg.views.lab.maps import map_panels
from logreg.views.lab.race import standing_of
from logreg.views.lab.tables import readouts
from logreg.views.lab.verdict import headline
from logreg.views.visit import Visit


def lab(visit: Visit) -> ui.View:
    t, scene = visit.t, visit.scene
    standing = standing_of(visit)
    names = names_of(t, scene.data, standing.study)
    left, right = map_panels(visit, standing)
    data = [data_chart(visit, standing, names), *controls.under_data(visit, standing.study, names)]
    maps = [
        ui.row("left_side", "stack", left, *controls.under_left_map(visit, standing)),
        ui.row("right_side", "stack", right, controls.under_right_map(visit)),
    ]
    return ui.View(
        [
            ui.row("top", "top", ui.text("question", t("lab.question"), "title"), *reopen_button(visit)),
            ui.text("premise", t("lab.premise"), "premise"),
            *guide(visit, standing),
            ui.row(
                "board",
                f"board at-{scene.guide.step}",
                ui.row("data_figure", "figure stack", *data),
                ui.row("maps_figure", "figure maps", *maps),
                ui.row("lead", "lead", *headline(visit, standing), *_way_to_curves(visit)),
            ),
            ui.row("readouts", "stack readouts", *readouts(visit, standing, names)),
            ui.markdown("more", t("lab.more"), "prose about"),
            ui.row(
                "onward",
                "about",
                ui.link("held_out", t("lab.held_out"), "holdout", {"holdout.own_data": True}),
            ),
        ],
        controls.settings(visit, standing.study),
    )


def _way_to_curves(visit: Visit) -> list[ui.Node]:
    if visit.scene.data.source not in ("moons", "xor"):
        return []
    return [ui.link("bend_it", visit.t("lab.bend_it"), "curves", {"curves.own_data": True}, "source")]
