"""The figures of the page on several classes, and what each one says."""

from dataclasses import fields, replace

import numpy as np

from logreg.data.dataset import Window
from logreg.data.settings import Clouds
from logreg.experiments.classes import Classifier, Descent, Groups, groups_of, masking, train, walk_along
from logreg.figures import classes as charts
from logreg.figures.data import class_chips
from logreg.figures.numbers import percent, plain
from logreg.figures.panel import Panel
from logreg.views import nodes as ui
from logreg.views.lessons.essay import Figure, figure
from logreg.views.visit import Visit


@figure("classes.bend")
def regions(visit: Visit) -> Figure:
    groups = _groups(visit)
    fits = {"mle": groups.mle, "linear": groups.linear} if groups.fittable else {}
    return Figure(
        [_regions(visit, method, fits.get(method)) for method in ("mle", "linear")],
        [ui.slider(visit, "classes.bend", main=True, ends=_bend_ends(visit))],
        _masking(visit, groups),
    )


@figure("classes.noise")
def scores(visit: Visit) -> Figure:
    """Always of classes in a row: a walk through a ring would miss one, and that looks like masking."""
    t, settings = visit.t, visit.scene.classes
    row = Clouds(count=settings.count, bend=0, noise=settings.noise, seed=settings.seed)
    groups, names = visit.cached(groups_of, row), _names(visit)[: settings.count]
    walk = walk_along(groups)
    rarest = walk.on_top.argmin()
    said = t("classes.on_top", name=names[groups.present[rarest]], share=percent(walk.on_top[rarest]))
    return Figure(
        charts.walk_panels(t, groups, walk, names),
        [ui.slider(visit, "classes.noise", main=True)],
        t.join(said, _masking(visit, groups)),
    )


@figure("classes.wrongness")
def softmax_race(visit: Visit) -> Figure:
    t, groups, wrongness = visit.t, _groups(visit), ui.slider(visit, "classes.wrongness", main=True)
    if not groups.fittable:
        return Figure([_regions(visit, "ols", None)], [wrongness], t("classes.shortage"))
    descents = {loss: _trained(visit, loss) for loss in ("mle", "ols")}
    fits, ols = {loss: descent.classifier for loss, descent in descents.items()}, descents["ols"]
    last = max(len(fit.coef) for fit in fits.values()) - 1
    return Figure(
        [*(_regions(visit, *each) for each in fits.items()), charts.bend_panel(t, descents)],
        [ui.player(visit, "classes.playback", last), wrongness],
        t.join(
            t(
                "classes.bends" if ols.bends_down else "classes.no_bend",
                value=plain(ols.min_eigenvalue.min(), 2),
            ),
            t("classes.separated") if descents["mle"].separated else "",
            t("classes.unfinished") if (fits["mle"].recall[-1] != groups.mle.recall[-1]).any() else "",
        ),
        [_recall_table(visit, groups, fits | {"linear": groups.linear})],
    )


@figure("classes", "classes.count", "classes.noise", "classes.seed")
def your_own(visit: Visit) -> Figure:
    t, groups, chips = visit.t, _groups(visit), class_chips(_names(visit))
    fits: dict[str, Classifier] = {}
    if groups.fittable:
        fits = {"mle": groups.mle, "linear": groups.linear}
        fits["ols"] = _trained(visit, "ols").classifier.end
    brush = {"key": "classes", "flat": False, "classes": chips}
    message = "" if len(groups.labels) else t("classes.draw_here")
    # The sliders have a row of their own, above the brush, whose width follows the number of classes.
    sliders = ui.row(
        "sliders", "controls", *(ui.slider(visit, f"classes.{name}") for name in ("count", "noise", "seed"))
    )
    tools = ui.brush_tools(visit, "classes", chips, len(groups.labels) > 0)
    return Figure(
        [
            replace(_regions(visit, method, fits.get(method)), brush=brush, message=message, legend=())
            for method in charts.TONES
        ],
        [sliders, ui.row("tools", "line", tools, ui.choice(visit, "classes.source"))],
        _masking(visit, groups),
    )


def _groups(visit: Visit) -> Groups:
    """Only the settings of the points count, so that playing or predicting refits nothing."""
    clouds = Clouds(**{part.name: getattr(visit.scene.classes, part.name) for part in fields(Clouds)})
    return visit.cached(groups_of, clouds)


def _trained(visit: Visit, loss: str) -> Descent:
    return visit.cached(train, _groups(visit), loss, visit.scene.classes.wrongness)


def _names(visit: Visit) -> list[str]:
    count = max(visit.scene.classes.count, _groups(visit).labels.max(initial=0) + 1)
    return [visit.t("data.class", name=number) for number in range(count)]


def _window(visit: Visit) -> Window:
    """Room for the row of clouds, and for whatever has been drawn."""
    settings, X = visit.scene.classes, _groups(visit).X
    drawn = X[len(X) - len(settings.drawing.dots) :]
    half = max(settings.count + 2, np.ceil(np.abs(drawn).max(initial=0)))
    return -half, half, -half, half


def _regions(visit: Visit, method: str, fit: Classifier | None) -> Panel:
    return charts.regions_panel(visit.t, method, _groups(visit), fit, _window(visit), _names(visit))


def _bend_ends(visit: Visit) -> list[object]:
    return [ui.tinted(visit.t(f"classes.{end}"), charts.TONES["linear"]) for end in ("row", "ring")]


def _masking(visit: Visit, groups: Groups) -> str:
    if not groups.fittable:
        return visit.t("classes.shortage")
    found = masking(groups)
    shares = {"linear": percent(found.linear), "softmax": percent(found.softmax)}
    return visit.t(f"classes.shortfall.{found.shortfall}", name=_names(visit)[found.label], **shares)


def _recall_table(visit: Visit, groups: Groups, fits: dict[str, Classifier]) -> ui.Node:
    t, names = visit.t, _names(visit)
    rows = [
        [
            ui.tinted(t(f"classes.{method}.name"), charts.TONES[method]),
            *(ui.per_step(recall, percent=True) for recall in fit.recall.T),
        ]
        for method, fit in fits.items()
    ]
    return ui.table(
        "recall", t("classes.recall"), [t("classes.recall"), *(names[i] for i in groups.present)], rows
    )
