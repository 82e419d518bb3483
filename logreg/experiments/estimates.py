"""The fits of the Lab's table of estimates."""

from dataclasses import dataclass

from logreg.data.dataset import Dataset
from logreg.estimate.firth import firth_applies
from logreg.estimate.result import Fit
from logreg.experiments.study import estimate
from logreg.experiments.work import Work


@dataclass(frozen=True, eq=False)
class Estimates:
    fits: dict[str, Fit]  # "mle", "ols" and perhaps "firth"


def estimating(dataset: Dataset, features: int, link: str, ridge: float, firth: bool) -> Work[Estimates]:
    wanted = {"mle": ("mle", False), "ols": ("ols", False)}
    if firth and firth_applies(link=link):
        wanted["firth"] = ("mle", True)
    fits = {}
    for name, (loss, corrected) in wanted.items():
        fits[name] = estimate(dataset, features, link, ridge, loss, corrected)
        yield len(fits) / len(wanted)
    return Estimates(fits)
