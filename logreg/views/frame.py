"""What surrounds every page: the bar on top, the way onward, a dialog and a notice."""

from itertools import groupby

from logreg.text import Text
from logreg.views import nodes as ui
from logreg.views.dialogs import embed, share, upload
from logreg.views.pages import menu_of, pages
from logreg.views.session.state import Notice, Session
from logreg.views.visit import Visit

_DIALOGS = {"embed": embed.contents, "share": share.contents, "upload": upload.contents}


def framed(session: Session, visit: Visit, view: ui.View) -> list[ui.Node]:
    t, page = visit.t, visit.scene.page
    nodes: list[ui.Node]
    if session.figure is None:
        nodes = [_bar(visit, view), ui.row(f"page_{page}", f"page {page}", *view.nodes), _neighbours(t, page)]
    else:
        nodes = [ui.row(f"page_{page}", f"page {page} embedded", *view.nodes)]
    notice = [_notice(t, session.notice)] if session.notice else []
    if not (dialog := session.dialog):
        return [*nodes, *notice]
    # Files come one at a time, and the page's own comes first.
    contents = (
        _DIALOGS[dialog.name](visit, dialog.values, session.inbox) if session.has_upload else view.nodes
    )
    # A dialog shuts out the rest of the page, so a notice has to be inside it.
    box = {"kind": "dialog", "key": dialog.name, "title": t(f"{dialog.name}.open")}
    return [*nodes, box | {"children": [*contents, *notice]}]


def _bar(visit: Visit, view: ui.View) -> ui.Node:
    t = visit.t
    entries: list[ui.Node] = []
    for menu, names in groupby(pages(), menu_of):
        links = [ui.link(f"to_{name}", t(f"{name}.name"), name) for name in names]
        entries += (
            [{"kind": "menu", "key": menu, "title": t(f"shell.{menu}"), "children": links}] if menu else links
        )
    tools: list[ui.Node] = [
        ui.action("reset", t("shell.reset"), "reset"),
        {"kind": "share", "key": "share", "label": t("share.open")},
        ui.button(visit, "shell.other_language", {"language": "zh" if t.language == "en" else "en"}),
    ]
    if view.settings:
        drawer = {
            "kind": "drawer",
            "key": "settings",
            "title": t("shell.settings"),
            "children": view.settings,
        }
        tools.insert(0, drawer)
    navigation = {"kind": "navigation", "key": "pages", "title": t("shell.pages"), "children": entries}
    return ui.row("bar", "bar", navigation, ui.row("bar_tools", "tools", *tools))


def _neighbours(t: Text, page: str) -> ui.Node:
    names = list(pages())
    place = names.index(page)
    links = [
        ui.link(key, t(f"shell.{key}", title=t(f"{names[other]}.title")), names[other])
        for key, other in (("previous", place - 1), ("next", place + 1))
        if other in range(len(names))
    ]
    return ui.row("neighbours", "neighbours", *links)


def _notice(t: Text, notice: Notice) -> ui.Node:
    words = t(notice.key, **notice.values)
    return {"kind": "notice", "key": notice.key, "text": words, "undoable": notice.undoable}
