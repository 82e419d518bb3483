"""The Lab's controls: a few under the chart that each one changes, and the rest in the settings."""

from logreg.data.settings import GENERATED, REAL
from logreg.estimate.firth import firth_applies
from logreg.experiments.study import Study
from logreg.figures.data import Names, class_chips
from logreg.model.loss_properties import curvature_is_bounded
from logreg.model.losses import LIKELIHOOD
from logreg.optimize.methods import METHODS
from logreg.scene import presets
from logreg.views import nodes as ui
from logreg.views.blend_slider import blend_slider
from logreg.views.lab.race import Standing
from logreg.views.visit import Visit


def under_data(visit: Visit, study: Study, names: Names) -> list[ui.Node]:
    t, source, large = visit.t, visit.scene.data.source, study.dataset.large
    inks = [] if large else class_chips(names.classes)
    tools = ui.row(
        "data_tools", "pair", ui.brush_tools(visit, "data", inks, len(study.y) > 0), _preset(visit)
    )
    below: list[ui.Node] = []
    if source in GENERATED:
        below = [ui.slider(visit, "data.far_count"), ui.slider(visit, "data.separation")]
    elif source in REAL:
        below = [_column(visit, "data.first_column"), _column(visit, "data.second_column")]
    elif source == "upload":
        below = [ui.action("columns", t("lab.columns"), "upload")]
        below += [ui.text("no_brush", t("lab.no_brush"))] if large else []
    return [tools, ui.row("data_settings", "pair", *below)]


def under_left_map(visit: Visit, standing: Standing) -> list[ui.Node]:
    scene = visit.scene
    followed = standing.study.model.mode == "learned" and scene.display.map != "basins"
    player = ui.player(visit, "display.playback", standing.last_step, followed)
    opening = presets.opening()
    is_opening = (scene.data, scene.model, scene.run, scene.display) == (
        opening.data,
        opening.model,
        opening.run,
        opening.display,
    )
    return [
        player | {"autoplay": is_opening and not visit.linked},
        ui.choice(visit, "display.map", buttons=True),
    ]


def under_right_map(visit: Visit) -> ui.Node:
    return blend_slider(visit, "display.blend", visit.scene.model.link, visit.scene.display.rival)


def settings(visit: Visit, study: Study) -> list[ui.Node]:
    return [
        ui.action("upload", visit.t("upload.open"), "upload"),
        ui.group(visit, "lab.data", *_data(visit), opened=True),
        ui.group(visit, "lab.optimiser", *_optimiser(visit, study), opened=True),
        ui.group(visit, "lab.model", *_model(visit, study), opened=True),
    ]


def _preset(visit: Visit) -> ui.Node:
    scene = visit.scene
    control = ui.choice(visit, "preset", action="preset")
    named = presets.with_preset(scene, scene.preset)
    if (scene.data, scene.model, scene.run) == (named.data, named.model, named.run):
        return control
    source = scene.data.source
    words = "lab.own_scene" if source == named.data.source else f"setting.data.source.{source}"
    own = {"value": "", "text": visit.t(words), "hidden": True}  # the scene's name would no longer be true
    return control | {"options": [*control["options"], own], "value": ""}


def _data(visit: Visit) -> list[ui.Node]:
    t, source = visit.t, visit.scene.data.source
    sources = [*GENERATED, *REAL, "blank"]
    if visit.scene.upload or source == "upload":
        sources.append("upload")
    names = {name: t(f"setting.data.source.{name}") for name in sources}
    controls: list[ui.Node] = [ui.choice(visit, "data.source", names=names, action="source")]
    if source in GENERATED:
        more = ("noise", "size", "balance", "flipped", "far_distance", "far_turn", "seed")
        controls += [ui.slider(visit, f"data.{name}") for name in more]
    if source in REAL:
        species = {i: t(f"{source}.class{i}") for i in range(4)}
        controls += [
            ui.choice(visit, "data.positive", names={i: species[i] for i in range(3)}),
            ui.choice(visit, "data.negative", names=species),
            ui.text("credit", t(f"{source}.credit")),
        ]
    return controls


def _column(visit: Visit, path: str) -> ui.Node:
    return ui.choice(
        visit, path, names={i: visit.t(f"{visit.scene.data.source}.column{i}") for i in range(4)}
    )


def _optimiser(visit: Visit, study: Study) -> list[ui.Node]:
    run = visit.scene.run
    controls: list[ui.Node] = [ui.choice(visit, "run.method"), ui.slider(visit, "run.steps")]
    if METHODS[run.method].second_order:
        return controls
    rate = ui.slider(visit, "run.rate") if run.shared_rate else ui.text("fair", _default_step(visit))
    return [*controls, ui.toggle(visit, "run.shared_rate"), rate]


def _default_step(visit: Visit) -> str:
    t, scene = visit.t, visit.scene
    if scene.run.method == "adam":
        return t("lab.adam_step")
    if scene.run.method == "adaptive-gd":
        return t("lab.adaptive_step")
    is_safe = all(curvature_is_bounded(loss, scene.model.link) for loss in (LIKELIHOOD, scene.display.rival))
    return t.join(t("lab.fair_step"), "" if is_safe else t("lab.guarded_step"))


def _model(visit: Visit, study: Study) -> list[ui.Node]:
    controls: list[ui.Node] = [ui.choice(visit, "display.rival")]
    if study.dataset.points.X.shape[1] == 2:
        controls.append(ui.choice(visit, "model.mode"))
    if study.model.mode == "held":
        controls.append(ui.slider(visit, "model.intercept"))
    if study.model.mode == "learned":
        controls.append(ui.choice(visit, "display.across"))
    controls += [ui.choice(visit, "model.link"), ui.slider(visit, "model.ridge")]
    if firth_applies(link=study.model.link):
        controls.append(ui.toggle(visit, "model.firth"))
    return controls
