"""What the Lab calls its runs and fits."""

from logreg.experiments.race import Side
from logreg.figures.numbers import fixed
from logreg.model.custom_loss import Loss
from logreg.model.losses import LIKELIHOOD, AnyLoss, Blend, PureLoss
from logreg.scene.lab import Model
from logreg.text import Text


def short_name(t: Text, side: Side) -> str:
    return loss_name(t, side.loss) if isinstance(side.loss, str | Loss) else t("lab.blend")


def loss_name(t: Text, loss: PureLoss) -> str:
    if isinstance(loss, Loss):  # a reader's own, from `logreg.plot`
        return loss.name
    return "MLE" if loss == LIKELIHOOD else t(f"setting.display.rival.{loss}.short")


def title_of(t: Text, loss: AnyLoss) -> str:
    if isinstance(loss, Loss):
        return loss.name
    if isinstance(loss, str):
        return t("lab.mle" if loss == LIKELIHOOD else f"setting.display.rival.{loss}")
    blend = loss if isinstance(loss, Blend) else Blend(loss)
    return t("lab.blended", name=loss_name(t, blend.far), blend=fixed(blend.share, 0.01))


def qualified(t: Text, model: Model, name: str) -> str:
    """`name` with any penalty or link, since with one it is no longer the plain estimate."""
    terms = model_terms(t, model)
    return t("lab.with.name", name=name, terms=terms) if terms else name


def model_terms(t: Text, model: Model) -> str:
    """The ridge and the link in words, or nothing for the plain logistic model."""
    ridge = t("lab.with.ridge", ridge=f"{model.ridge:g}") if model.ridge else ""
    link = t(f"lab.with.{model.link}") if model.link != "logit" else ""
    return t("lab.with.both", ridge=ridge, link=link) if ridge and link else ridge or link
