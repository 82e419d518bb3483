"""The dialog that gives a figure's address, and the HTML that puts it into another page."""

import html

from logreg.figures.panel import Json
from logreg.scene import codec
from logreg.scene.sharing import shareable
from logreg.views import embeds
from logreg.views import nodes as ui
from logreg.views.dialogs import fields
from logreg.views.dialogs.share import local_warning, with_consent
from logreg.views.uploads import Inbox
from logreg.views.visit import Visit

_WIDE = 560  # px, from which `web/embed.css` puts panels side by side


def contents(visit: Visit, values: Json, inbox: Inbox) -> list[ui.Node]:
    """`values` has the page's "address", the "figure", and its "heights" in a wide and a narrow iframe."""
    t, scene = visit.t, shareable(visit.scene)
    # `embed` is for Streamlit, which then leaves out its own frame.
    options = f"figure={values['figure']}&lang={scene.language}&embed=true"
    address = f"{values['address']}?{options}"
    if not embeds.is_as_it_opens(scene):
        link = codec.to_link(scene, values["address"])
        if link is None or len(address := f"{link}&{options}") > codec.MAX_LINK:
            return [ui.text("too_large", t("embed.too_large"), "prose")]
    code = iframe(address, t(f"{scene.page}.title"), *values["heights"])
    shown: list[ui.Node] = [
        ui.text("about", t("embed.about"), "prose"),
        fields.copyable("code", t("embed.code"), code) | {"button": t("embed.copy")},
        ui.text("alone", t("embed.address"), "prose"),
        fields.copyable("link", t("embed.address"), address),
        *local_warning(t, address),
    ]
    return with_consent(t, scene, values, shown)


def iframe(address: str, title: str, wide: int, narrow: int) -> str:
    """Blogs allow no script that could resize it, so its height follows its column's width by CSS alone."""
    height = f"clamp({wide}px, ({_WIDE}px - 100cqw) * 1000, {max(wide, narrow)}px)"
    return (
        '<div style="container-type: inline-size">\n'
        f'<iframe src="{html.escape(address)}"\n'
        f'  title="{html.escape(title)}" width="700" height="{wide}" loading="lazy" allow="fullscreen"\n'
        f'  style="max-width: 100%; height: {height}; border: 0"></iframe>\n'
        "</div>"
    )
