"""The figures of the page on speed, and what each one says."""

import math
from dataclasses import replace

import numpy as np

from logreg.experiments import speed
from logreg.experiments.runs import searching, tracing
from logreg.experiments.slices import Plane
from logreg.experiments.speed import PATIENCE, Course
from logreg.experiments.study import SUMMARY_CELLS
from logreg.figures import colors
from logreg.figures import speed as charts
from logreg.figures.numbers import percent, plain
from logreg.figures.panel import handle
from logreg.model.losses import BOTH_LOSSES, LIKELIHOOD
from logreg.optimize.methods import METHODS
from logreg.scene.lab import MAX_STEPS, Run
from logreg.scene.presets import TWO_MINIMA
from logreg.views import nodes as ui
from logreg.views.lessons.data import LessonData, lesson_data
from logreg.views.lessons.essay import Figure, figure, has_predicted
from logreg.views.lessons.maps import steady_window
from logreg.views.map_panel import map_panel
from logreg.views.visit import Visit

_NEWTON_STEPS = 60
_NEWTON_ZOOM = 1.4  # closer to the example's saddle, with both minima still in view
_FAINT = 0.001  # a smaller pull is only said to be less than this


def has_no_finish(visit: Visit, data: LessonData) -> bool:
    course = visit.eventually(speed.survey_course, data.study)
    return course is not None and not course.searches["mle"].minima


@figure("speed.wrongness")
def race(visit: Visit, data: LessonData) -> Figure:
    t, study, wrongness = visit.t, data.study, visit.scene.speed.wrongness
    if not (course := visit.eventually(speed.survey_course, study)):
        return Figure()
    start, traces = study.complete(course.start(wrongness)), {}
    # While the pointer is down, only the start is shown: a race of 2,000 steps would lag behind it.
    held = visit.dragging == "speed.wrongness"
    found = None if held else visit.eventually(speed.race, course, wrongness)
    if found:
        for loss, steps in found.steps.items():
            run = Run("gd", int(np.clip(steps, 1, MAX_STEPS)), start=tuple(start))
            if trace := visit.eventually(tracing, study, loss, run):
                traces[loss] = trace
    runners = [
        charts.runner_panel(t, study, data.names, loss, traces[loss].beta if loss in traces else start)
        for loss in BOTH_LOSSES
    ]
    last = max((trace.steps for trace in traces.values()), default=0)
    waiting = t("speed.let_go" if held else "lesson.computing")
    return Figure(
        [*runners, replace(charts.progress_panel(t, traces), message="" if traces else waiting)],
        [ui.player(visit, "speed.playback", last), ui.slider(visit, "speed.wrongness", main=True)],
        _race_words(visit, found) if found else waiting,
    )


def _race_words(visit: Visit, found: speed.Race) -> str:
    t, sentences = visit.t, []
    for loss, steps in found.steps.items():
        if loss == "mle" or found.result != speed.Result.NO_OLS_FINISH:
            key = "speed.arrives" if math.isfinite(steps) else "speed.never"
            sentences.append(t(key, name=loss.upper(), steps=int(min(steps, PATIENCE))))
    sentences.append(t(f"speed.result.{found.result}"))
    if found.ols_trapped:
        sentences.append(t("speed.trapped"))
    if max(found.steps.values()) > MAX_STEPS:
        sentences.append(t("speed.cut_short", steps=MAX_STEPS))
    return t.join(*sentences)


@figure("speed.wrongness")
def pull(visit: Visit, data: LessonData) -> Figure:
    """The pull of OLS is what the reader predicts, so it appears only afterwards."""
    t, study, wrongness = visit.t, data.study, visit.scene.speed.wrongness
    if not (course := visit.eventually(speed.survey_course, study)):
        return Figure()
    losses = BOTH_LOSSES if has_predicted(visit) else (LIKELIHOOD,)
    margins = charts.shown_margins(study, study.complete(course.start(wrongness)))
    worst = speed.worst_point(course, wrongness)
    said = [t("speed.worst", chance=percent(worst.chance))]
    for loss in losses:
        key = "speed.worst_pull" if worst.pulls[loss] >= _FAINT else "speed.faint_pull"
        said.append(t(key, name=loss.upper(), pull=plain(max(worst.pulls[loss], _FAINT))))
    controls = [ui.slider(visit, "speed.wrongness", main=True)]
    return Figure([charts.pull_panel(t, losses, margins)], controls, t.join(*said))


@figure("speed.wrongness")
def pulling_points(visit: Visit, data: LessonData) -> Figure:
    if not (course := visit.eventually(speed.survey_course, data.study)):
        return Figure()
    start = data.study.complete(course.start(visit.scene.speed.wrongness))
    return Figure(
        [charts.pulling_points_panel(visit.t, data.study, data.names, loss, start) for loss in BOTH_LOSSES],
        [ui.slider(visit, "speed.wrongness", main=True)],
    )


@figure("speed.wrongness")
def every_start(visit: Visit, data: LessonData) -> Figure:
    if not (course := visit.eventually(speed.survey_course, data.study)):
        return Figure()
    steps = visit.gradually(speed.steps_by_wrongness, course)
    drawn = {loss: counts for loss, counts in steps.items() if course.searches[loss].minima}
    summarised = len(data.study.y) > SUMMARY_CELLS
    return Figure(
        [charts.steps_panel(visit.t, drawn, visit.scene.speed.wrongness, summarised)],
        [ui.slider(visit, "speed.wrongness", main=True)],
    )


def optimisers_on_request(visit: Visit, data: LessonData) -> list[ui.Node]:
    """The table of optimisers, behind a switch. A closed fold would still have to work it out."""
    switch = ui.row("every_optimiser", "source", ui.toggle(visit, "speed.every_optimiser"))
    return [switch, optimisers(visit, data)] if visit.scene.speed.every_optimiser else [switch]


@figure()
def optimisers(visit: Visit, data: LessonData) -> Figure:
    t, wrongness = visit.t, visit.scene.speed.wrongness
    if not (course := visit.eventually(speed.survey_course, data.study)):
        return Figure()
    table = visit.gradually(speed.steps_by_method, course, wrongness)
    columns = [(rate, loss) for rate in ("fair", "best") for loss in BOTH_LOSSES]
    rows = [
        [
            t(f"setting.run.method.{method}"),
            *(_cell(visit, course, loss, table.get((method, loss)), rate) for rate, loss in columns),
        ]
        for method in METHODS
    ]
    head = ["", *(t(f"speed.{rate}", name=loss.upper()) for rate, loss in columns)]
    note = t.join(t("speed.table_note", wrongness=plain(wrongness), patience=PATIENCE), t("speed.best_step"))
    return Figure([ui.table("methods", t("speed.all_optimisers"), head, rows)], reading=note)


def _cell(visit: Visit, course: Course, loss: str, entry: speed.Entry | None, rate: str) -> str:
    if not course.searches[loss].minima:
        return visit.t("speed.no_minimum")
    if entry is None:
        return "…"
    steps = entry.fair if rate == "fair" else entry.best
    return f"{steps:,.0f}" if math.isfinite(steps) else "–"


@figure("speed.newton_start")
def newton(visit: Visit) -> Figure:
    t, start = visit.t, visit.scene.speed.newton_start
    study = lesson_data(visit, TWO_MINIMA, "held").study
    run = Run("newton", _NEWTON_STEPS, start=tuple(study.complete(np.array(start))))
    search, trace = visit.eventually(searching, study, "ols"), visit.eventually(tracing, study, "ols", run)
    window = steady_window(
        visit, "newton", [np.array(start)], zoom=1 if visit.scene.speed.own_data else _NEWTON_ZOOM
    )
    plane = Plane(tuple(study.free), window, 0)
    panel = map_panel(visit, study, "ols", plane, "loss", search.minima if search else [], run)
    marks, said = [*panel.marks, handle("speed.newton_start", start, t("speed.start"))], t("lesson.computing")
    if trace:
        marks = [*charts.jumps(t, trace.path.beta, window), *marks]
        said = t("speed.newton_ended", steps=trace.steps, ending=t(f"speed.ending.{trace.path.status}"))
    return Figure(
        [replace(panel, key="newton", title=t("speed.newton"), color=colors.OLS, marks=marks)], reading=said
    )
