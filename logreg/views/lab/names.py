"""What the Lab calls its runs and fits."""

from logreg.experiments.race import Side
from logreg.model.losses import AnyLoss, loss_named
from logreg.scene.lab import Model
from logreg.text import Text


def short_name(t: Text, side: Side) -> str:
    return side.loss.upper() if isinstance(side.loss, str) else t("lab.blend")


def title_of(t: Text, loss: AnyLoss) -> str:
    """`logreg.plot` brings any loss here, a reader's own included."""
    if isinstance(loss, float):
        return t("lab.blended", blend=f"{loss:.2f}")
    return t(f"lab.{loss}") if loss in ("mle", "ols") else loss_named(loss).title


def qualified(t: Text, model: Model, name: str) -> str:
    """`name` with any penalty or link, since with one it is no longer the plain estimate."""
    terms = model_terms(t, model)
    return t("lab.with.name", name=name, terms=terms) if terms else name


def model_terms(t: Text, model: Model) -> str:
    """The ridge and the link in words, or nothing for the plain logistic model."""
    ridge = t("lab.with.ridge", ridge=f"{model.ridge:g}") if model.ridge else ""
    link = t(f"lab.with.{model.link}") if model.link != "logit" else ""
    return t("lab.with.both", ridge=ridge, link=link) if ridge and link else ridge or link
