"""The points that a lesson works on: its example, or the reader's data from the Lab."""

from dataclasses import dataclass, replace

from logreg.data.dataset import load
from logreg.data.settings import Data
from logreg.experiments.study import Study, prepare
from logreg.figures.data import Names, data_panel, names_of
from logreg.figures.numbers import plain
from logreg.scene.lab import Model
from logreg.views import nodes as ui
from logreg.views.lessons.essay import essay
from logreg.views.visit import Visit


@dataclass(frozen=True, eq=False)
class LessonData:
    study: Study
    names: Names


def lesson_data(visit: Visit, example: Data, mode: str = "learned") -> LessonData:
    """Always with the plain logit model that the lessons' claims are about."""
    scene = visit.scene
    data, model = example, Model(mode, 0.0)
    if scene.shows_lab_data:
        data = scene.data
        model = Model("single" if scene.model.mode == "single" else mode, scene.model.intercept)
    study = visit.cached(prepare, visit.cached(load, data, scene.upload), model)
    return LessonData(study, names_of(visit.t, data, study))


def data_switch(visit: Visit, data: LessonData) -> ui.Node:
    """The choice of data, with each of the Lab's settings that the lesson leaves behind."""
    t, lab, used = visit.t, visit.scene.model, data.study.model
    switch = ui.toggle(visit, f"{visit.scene.page}.own_data", words="own_data")
    if not visit.scene.shows_lab_data:
        return ui.row("source", "source", switch)
    notes = [t("lesson.own_rows", count=len(data.study.y)), *left_behind(visit)]
    if lab.mode != used.mode or used.mode == "single":
        notes.append(t(f"lesson.mode.{used.mode}", value=plain(used.intercept)))
    return ui.row("source", "source", switch, ui.text("left_behind", t.join(*notes)))


def left_behind(visit: Visit) -> list[str]:
    """A sentence for each way in which the Lab's model is not the plain logistic one."""
    t, lab, notes = visit.t, visit.scene.model, []
    if lab.ridge:
        notes.append(t("lesson.no_ridge", ridge=plain(lab.ridge)))
    if lab.firth:
        notes.append(t("lesson.no_firth"))
    if lab.link != "logit":
        notes.append(t("lesson.no_link", link=t(f"setting.sigmoid.link.{lab.link}")))
    return notes


def unusable(visit: Visit, data: LessonData, why: str) -> ui.View:
    """In place of a lesson that the Lab's data cannot show. `why` is a key of the catalogue."""
    t, study = visit.t, data.study
    panel = data_panel(t, study, data.names, study.dataset.window)
    return essay(
        visit,
        data_switch(visit, data),
        ui.text("headline", t(why), "headline"),
        ui.button(visit, "lesson.use_example", {f"{visit.scene.page}.own_data": False}),
        replace(panel, message="" if len(study.y) else t("lesson.no_points")),
    )
