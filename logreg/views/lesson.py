"""What the lesson pages share: their data, the prediction, and the verdict that it unlocks."""

from collections.abc import Sequence
from dataclasses import replace

from logreg.data.dataset import load
from logreg.data.settings import Data
from logreg.experiments.study import Study, prepare
from logreg.figures.data import Names, data_panel, names_of
from logreg.limits import get
from logreg.scene.lab import Model
from logreg.scene.lessons import SKIPPED
from logreg.views import nodes as ui
from logreg.views.visit import Visit


def study_of(visit: Visit, example: Data, mode: str = "learned") -> tuple[Study, Names]:
    """The example or the Lab's data, always with the plain logit model that the lesson's claims are about."""
    scene = visit.scene
    data = scene.data if scene.shows_lab_data else example
    if scene.shows_lab_data and scene.model.mode == "single":
        mode = "single"
    model = Model(mode, scene.model.intercept if scene.shows_lab_data else 0.0)
    study = visit.cached(prepare, visit.cached(load, data, scene.upload), model)
    return study, names_of(visit.t, data, study)


def tools(visit: Visit, *controls: ui.Node) -> ui.Node:
    """The lesser controls of a lesson that can use the Lab's data."""
    return ui.row(
        "tools", "line", *controls, ui.toggle(visit, f"{visit.scene.page}.own_data", words="own_data")
    )


def unusable(visit: Visit, study: Study, names: Names, why: str) -> ui.View:
    """In place of a lesson that the Lab's data cannot show."""
    lead = [
        ui.text("headline", why, "headline"),
        ui.button(visit, "lesson.use_example", {f"{visit.scene.page}.own_data": False}),
    ]
    panel = data_panel(visit.t, study, names, study.dataset.window)
    panel = replace(panel, message="" if len(study.y) else visit.t("lab.nothing_to_fit"))
    return ui.View([ui.row("lead", "lead", *lead), ui.row("panels", "two", panel)])


def shortage(visit: Visit, study: Study) -> str:
    return visit.t("lesson.shortage") if study.shortage else ""


def prediction(visit: Visit, page: str, right: int) -> ui.Node:
    t, path = visit.t, f"{page}.prediction"
    guess = get(visit.scene, path)
    names = {i: t(f"{page}.option{i}") for i in (1, 2, 3)} | {SKIPPED: t("lesson.skip")}
    if guess:
        names |= {guess: f"✗ {names[guess]}"} if guess != SKIPPED else {}
        names[right] = "✓ " + t(f"{page}.option{right}")
    words = {"label": t("lesson.predict", question=t(f"{page}.question")), "help": t("lesson.hidden")}
    options = [{"value": value, "text": name} for value, name in names.items()]
    return {"kind": "choice", "key": path, "value": guess, "buttons": True, "options": options} | words


def lesson(
    visit: Visit,
    page: str,
    right: int,
    main: Sequence[ui.Node],
    formulas: Sequence[str],
    verdict: Sequence[str],
    further: Sequence[ui.Node] = (),
) -> ui.View:
    """`right` is the number of the correct prediction. `further` experiments follow the formulas."""
    t = visit.t
    revealed = bool(get(visit.scene, f"{page}.prediction"))
    shown = t.join(t("lesson.verdict"), *verdict) if revealed else t("lesson.hidden")
    return ui.View(
        [
            ui.text("title", t(f"{page}.title"), "title"),
            ui.markdown("intro", t(f"{page}.intro")),
            prediction(visit, page, right),
            ui.row("lesson", "stack lesson", *main),
            ui.markdown("formulas", " &emsp; ".join(rf"$\displaystyle {formula}$" for formula in formulas)),
            ui.row("further", "stack short", *further),
            ui.markdown("verdict", shown),
            ui.markdown("more", t(f"{page}.more")),
        ]
    )
