"""The Lab's headline, put into words from the race's verdict."""

from logreg.data.settings import REAL
from logreg.experiments.race import Advice, Ending, Lead, Race, Side, Verdict
from logreg.experiments.study import Study
from logreg.figures.numbers import percent
from logreg.limits import FARTHEST_PLACE
from logreg.model.loss_properties import Tail, tail_of
from logreg.optimize.status import Status
from logreg.scene.lab import MAX_STEPS
from logreg.text import Text
from logreg.views import nodes as ui
from logreg.views.lab.names import model_terms, short_name
from logreg.views.lab.race import Standing, changes_race
from logreg.views.visit import Visit


def headline(visit: Visit, standing: Standing) -> list[ui.Node]:
    t, study, race = visit.t, standing.study, standing.race
    if race is None:
        key = "lab.let_go" if changes_race(visit.dragging) else "lab.working"
        return _sentences(t(key, count=len(study.y)), t("lab.sketch"))
    if study.shortage:
        cause = "same_species" if _same_species(visit) else study.shortage
        return [ui.text("headline", t(f"shortage.{cause}"), "headline")]
    if race.verdict is None:
        return _no_best_fit(visit, race)
    endings = _endings(t, race, race.verdict)
    remarks = t.join(
        *_runaways(t, race), _lead(t, race, race.verdict), _advice(t, race.verdict), _firth_trouble(t, race)
    )
    step = visit.scene.display.playback.step
    if any(step < side.trace.steps for side in race.sides):
        return _sentences(_at_step(t, race, step), t.join(endings, remarks))
    return [*_sentences(endings, remarks), *_way_to_the_win(visit, race, race.verdict)]


def _way_to_the_win(visit: Visit, race: Race, verdict: Verdict) -> list[ui.Node]:
    if verdict.lead != Lead.MISSED:
        return []
    lowest = race.study.complete(race.sides[1].minima[0].beta).clip(-FARTHEST_PLACE, FARTHEST_PLACE)
    return [ui.button(visit, "lab.start_there", {"run.start": lowest.tolist()})]


def _sentences(first: str, second: str) -> list[ui.Node]:
    lines = (ui.text("headline", first, "headline"), ui.text("comparison", second, "prose"))
    return [ui.row("sentences", "stack", *lines)]


def _at_step(t: Text, race: Race, step: int) -> str:
    return _sentence(t, race.study, t("ending.at_step", step=step), _shares(t, race, step))


def _shares(t: Text, race: Race, step: int) -> str:
    left, right = (short_name(t, side) for side in race.sides)
    shares = [percent(side.trace.accuracy[min(step, side.trace.steps)]) for side in race.sides]
    return t("ending.shares", left=left, right=right, left_share=shares[0], right_share=shares[1])


def _sentence(t: Text, study: Study, when: str, clause: str) -> str:
    """A result, with the step that it holds at and any penalty or link."""
    terms = model_terms(t, study.model)
    return t("ending.with_terms" if terms else "ending.plain", when=when, terms=terms, clause=clause)


def _endings(t: Text, race: Race, verdict: Verdict) -> str:
    left, right = (
        t(key, clause=_ending(t, side, ending), share=percent(side.trace.accuracy[-1]))
        for key, side, ending in zip(
            ("ending.first", "ending.second"), race.sides, verdict.endings, strict=True
        )
    )
    return t.join(_sentence(t, race.study, t("ending.by_the_end"), left), right)


def _ending(t: Text, side: Side, ending: Ending) -> str:
    count = len(side.minima)
    of_few = count <= 2 and ending in (Ending.LOWEST, Ending.LOCAL)
    key = f"ending.{ending}_of_few" if of_few else f"ending.{ending}"
    return t(key, name=short_name(t, side), count=count, steps=side.trace.steps)


def _runaways(t: Text, race: Race) -> list[str]:
    return [
        t("ending.lower_at_infinity" if side.minima else "ending.no_finite_best", name=short_name(t, side))
        for side in race.sides
        if side.no_finite_best
    ]


def _lead(t: Text, race: Race, verdict: Verdict) -> str:
    left, right = (short_name(t, side) for side in race.sides)
    match verdict.lead:
        case _ if Advice.OVERSHOT in verdict.advice:
            return ""
        case Lead.LEFT if verdict.given_up:
            return t(
                "ending.given_up" if verdict.given_up > 1 else "ending.given_up_one",
                name=right,
                count=verdict.given_up,
            )
        case Lead.LEFT:
            return t("ending.ahead", name=left)
        case Lead.RIGHT:
            return t("ending.ahead", name=right)
        case Lead.MISSED:
            assert verdict.missed_accuracy is not None
            return t("ending.missed", name=right, best=percent(verdict.missed_accuracy))
        case Lead.NEITHER:
            return t("ending.alike")


def _advice(t: Text, verdict: Verdict) -> str:
    return t(f"ending.try.{'_or_'.join(verdict.advice)}") if verdict.advice else ""


def _no_best_fit(visit: Visit, race: Race) -> list[ui.Node]:
    t, study = visit.t, race.study
    remedies = [ui.button(visit, "lab.add_ridge", {"model.ridge": 1.0})]
    if race.firth_would_help:
        remedies.append(ui.button(visit, "lab.use_firth", {"model.firth": True}))
    firth = _firth_trouble(t, race) if race.firth is None else t("lab.firth_shown")
    apart = t("ending.apart", clause=_shares(t, race, MAX_STEPS)) if race.ends_apart else ""
    return [
        *_sentences(_obstacle(visit, study), t.join(_rival_on_separated(t, race), apart, firth)),
        *remedies,
    ]


def _rival_on_separated(t: Text, race: Race) -> str:
    """What separation does to the right-hand loss depends on how that treats a point that is surely right."""
    study, side = race.study, race.sides[1]
    if study.obstacle == Status.RANK_DEFICIENT or (study.at_one_place and study.obstacle != Status.SEPARATED):
        return ""
    tail = tail_of(side.loss, study.model.link)
    if tail == Tail.RISES and study.obstacle_to(side.loss):
        return ""
    return t(f"shortage.rival_{tail.name.lower()}", name=short_name(t, side))


def _obstacle(visit: Visit, study: Study) -> str:
    """Why these data have no single best fit, and what the reader can do to the data about it."""
    t, data = visit.t, visit.scene.data
    if study.obstacle != Status.SEPARATED and study.at_one_place:
        cause, remedy = "duplicates", "add_elsewhere"
    elif study.obstacle != Status.RANK_DEFICIENT:
        return t(f"shortage.{study.obstacle}")
    elif data.source in REAL and data.first_column == data.second_column:
        return t("shortage.same_feature")
    else:
        cause, remedy = "rank-deficient", "add_off_line"
    return t.join(t(f"shortage.{cause}"), "" if study.dataset.large else t(f"shortage.{remedy}"))


def _firth_trouble(t: Text, race: Race) -> str:
    """Why Firth's estimate was asked for and is not shown, if so."""
    if "firth" not in race.fits or race.firth is not None:
        return ""
    return t(
        "lab.firth_not_unique" if race.fits["firth"].status == Status.RANK_DEFICIENT else "lab.firth_failed"
    )


def _same_species(visit: Visit) -> bool:
    data = visit.scene.data
    return data.source in REAL and data.positive == data.negative
