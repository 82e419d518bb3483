"""The Lab's sidebar."""

from logreg.data.settings import GENERATED, REAL
from logreg.estimate.firth import firth_applies
from logreg.experiments.study import Study
from logreg.model.loss_properties import curvature_is_bounded
from logreg.optimize.methods import METHODS
from logreg.scene import presets
from logreg.views import nodes as ui
from logreg.views.visit import Visit


def sidebar(visit: Visit, study: Study) -> list[ui.Node]:
    return [
        ui.text("question", visit.t("lab.question"), "question"),
        ui.text("guide", visit.t("lab.guide")),
        _preset(visit),
        ui.action("upload", visit.t("upload.open"), "upload"),
        ui.group(visit, "lab.data", *_data(visit), opened=True),
        ui.group(visit, "lab.optimiser", *_optimiser(visit, study)),
        ui.group(visit, "lab.model", *_model(visit, study)),
    ]


def _preset(visit: Visit) -> ui.Node:
    scene = visit.scene
    control = ui.choice(visit, "preset", action="preset")
    named = presets.with_preset(scene, scene.preset)
    if (scene.data, scene.model, scene.run) == (named.data, named.model, named.run):
        return control
    own = {"value": "", "text": visit.t("lab.own_scene"), "hidden": True}  # the name would no longer be true
    return control | {"options": [*control["options"], own], "value": ""}


def _data(visit: Visit) -> list[ui.Node]:
    t, source = visit.t, visit.scene.data.source
    sources = [*GENERATED, *REAL, "blank"]
    if visit.scene.upload or source == "upload":
        sources.append("upload")
    names = {name: t(f"setting.data.source.{name}") for name in sources}
    controls: list[ui.Node] = [ui.choice(visit, "data.source", names=names, action="source")]
    if source in GENERATED:
        main = ("separation", "noise", "far_count")
        more = (
            ui.slider(visit, f"data.{name}")
            for name in ("far_distance", "size", "balance", "flipped", "seed")
        )
        controls += [
            *(ui.slider(visit, f"data.{name}") for name in main),
            ui.group(visit, "lab.more_data", *more),
        ]
    if source in REAL:
        columns = {i: t(f"{source}.column{i}") for i in range(4)}
        species = {i: t(f"{source}.class{i}") for i in range(4)}
        controls += [
            ui.choice(visit, "data.first_column", names=columns),
            ui.choice(visit, "data.second_column", names=columns),
            ui.choice(visit, "data.positive", names={i: species[i] for i in range(3)}),
            ui.choice(visit, "data.negative", names=species),
            ui.text("credit", t(f"{source}.credit")),
        ]
    return controls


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
    return t.join(
        t("lab.fair_step"), "" if curvature_is_bounded("mle", scene.model.link) else t("lab.guarded_step")
    )


def _model(visit: Visit, study: Study) -> list[ui.Node]:
    controls: list[ui.Node] = []
    if study.dataset.points.X.shape[1] == 2:
        controls.append(ui.choice(visit, "model.mode"))
    if study.model.mode == "held":
        controls.append(ui.slider(visit, "model.intercept"))
    controls += [ui.choice(visit, "model.link"), ui.slider(visit, "model.ridge")]
    if firth_applies(link=study.model.link):
        controls.append(ui.toggle(visit, "model.firth"))
    return controls
