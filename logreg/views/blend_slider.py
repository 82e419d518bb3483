"""The slider from MLE to another loss, as the Lab and the page on convexity show it."""

import math

from logreg.figures import colors
from logreg.model.loss_properties import convex_blend_limit
from logreg.model.losses import SQUARES
from logreg.views import nodes as ui
from logreg.views.visit import Visit


def blend_slider(visit: Visit, path: str, link: str, far: str = SQUARES) -> ui.Node:
    t, limit = visit.t, convex_blend_limit(link, far)
    if limit in (0, 1):
        tick = {"at": 0.5, "text": t("lab.always_convex" if limit else "lab.never_convex"), "bare": True}
    else:
        shown = "½" if limit == 0.5 else math.floor(100 * limit) / 100
        tick = {"at": limit, "text": t("lab.convex_limit", limit=shown)}
    ends = [ui.tinted("MLE", colors.MLE), ui.tinted(t(f"setting.display.rival.{far}.short"), colors.OLS)]
    return ui.slider(visit, path, main=True, ends=ends, tick=tick)
