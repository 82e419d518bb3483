"""What the Lab calls its runs and fits."""

from logreg.experiments.race import Side
from logreg.experiments.study import Study
from logreg.scene.lab import Model
from logreg.text import Text


def short_name(t: Text, side: Side) -> str:
    return side.loss.upper() if isinstance(side.loss, str) else t("lab.blend")


def full_name(t: Text, study: Study, side: Side) -> str:
    return qualified(t, study.model, short_name(t, side))


def qualified(t: Text, model: Model, name: str) -> str:
    """`name` with any penalty or link, since with one it is no longer the plain estimate."""
    link = t(f"lab.link.{model.link}") if model.link != "logit" else ""
    if not (model.ridge or link):
        return name
    kind = "ridge_and_link" if model.ridge and link else "ridge" if model.ridge else "link"
    return t(f"lab.with.{kind}", name=name, ridge=f"{model.ridge:g}", link=link)
