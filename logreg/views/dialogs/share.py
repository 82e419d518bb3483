"""The Share dialog: a link, files to save, and a file to open."""

from urllib.parse import urlsplit

from logreg.figures.panel import Json
from logreg.scene import Scene, codec
from logreg.scene.sharing import shareable
from logreg.text import Text
from logreg.views import exports
from logreg.views import nodes as ui
from logreg.views.dialogs import fields
from logreg.views.snippet import snippet_of
from logreg.views.uploads import Inbox
from logreg.views.visit import Visit


def contents(visit: Visit, values: Json, inbox: Inbox) -> list[ui.Node]:
    t, in_lab = visit.t, visit.scene.page == "lab"
    offered = exports.EXPORTS if in_lab else ["scene"]
    nodes = [
        *_link(visit, values),
        ui.text("save", t("share.save"), "heading"),
        ui.row("files", "line", *(ui.action(key, t(f"share.{key}"), "save", export=key) for key in offered)),
        ui.text("images", t("share.images")),
    ]
    if in_lab:
        snippet = fields.copyable("snippet", t("share.snippet"), snippet_of(visit))
        nodes.append(ui.group(visit, "share.snippet", snippet))
    return [
        *nodes,
        ui.text("load", t("share.load"), "heading"),
        fields.file_input(t, "open_scene_file", t("share.load"), inbox.limit),
    ]


def _link(visit: Visit, values: Json) -> list[ui.Node]:
    t, scene = visit.t, shareable(visit.scene)
    link = codec.to_link(scene, values["address"])
    if link is None:
        return [ui.text("too_large", t("share.too_large"), "prose")]
    shown: list[ui.Node] = [
        ui.text("about", t("share.link"), "prose"),
        fields.copyable("link", t("share.link"), link),
        *local_warning(t, link),
    ]
    return with_consent(t, scene, values, shown)


def local_warning(t: Text, address: str) -> list[ui.Node]:
    """For an app on the reader's own computer, and for a notebook, which has no address of its own."""
    parts = urlsplit(address)
    if parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        return []
    return [ui.text("local", t("share.local", app=f"{parts.scheme}://{parts.netloc}"))]


def with_consent(t: Text, scene: Scene, values: Json, shown: list[ui.Node]) -> list[ui.Node]:
    """An address that holds uploaded rows is shown only once the reader has agreed."""
    if not scene.upload:
        return shown
    consent = fields.checkbox("include", t("share.include"), bool(values.get("include")))
    return [consent, *shown] if consent["value"] else [consent]
