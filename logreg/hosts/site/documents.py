"""The site's HTML: index.html for the Lab, and NAME/index.html for each lesson."""

import html
import json
import tomllib
from pathlib import Path
from string import Template

from logreg.hosts.site import notices
from logreg.installed import SCRIPTS
from logreg.text import LANGUAGES, Text, catalogue
from logreg.views.pages import pages

_TEMPLATE = Path(__file__).parent / "assets" / "page.html"
_PRELOADS = {".js": 'rel="modulepreload"', ".css": 'rel="preload" as="style"'}
# The site has Streamlit's colours, under the names that Streamlit gives them in CSS.
_COLORS = {"primary-color": "primaryColor", "text-color": "textColor", "background-color": "backgroundColor"}


def write(site: Path, assets: Path) -> None:
    template = Template(_TEMPLATE.read_text("utf-8"))
    themes = tomllib.loads((SCRIPTS / ".streamlit/config.toml").read_text("utf-8"))["theme"]
    colors = {
        theme: "".join(f"--st-{name}: {themes[theme][option]};" for name, option in _COLORS.items())
        for theme in ("light", "dark")
    }
    # Naming all of these at once spares a round trip for each level of imports.
    imported = [*sorted(assets.glob("web/*")), assets / "host/python.js"]
    for page in pages():
        folder, root = (site, "./") if page == "lab" else (site / page, "../")
        preloads = (
            f'<link {_PRELOADS[path.suffix]} href="{root}{path.relative_to(site).as_posix()}" />'
            for path in imported
            if path.suffix in _PRELOADS
        )
        document = template.substitute(
            colors,
            title=html.escape(Text()(f"{page}.title")),
            description=html.escape(Text()("site.description")),
            no_script=html.escape(" ".join(catalogue()["site.no_script"].values())),
            assets=root + assets.name,
            licences=root + notices.FILE,
            preloads="\n".join(preloads),
            facts=json.dumps(_facts(page, assets)).replace("<", "\\u003c"),
        )
        folder.mkdir(exist_ok=True)
        (folder / "index.html").write_text(document, "utf-8")


def _facts(page: str, assets: Path) -> dict[str, object]:
    """What the page's scripts must know before any view has arrived."""
    keys = [key for key in catalogue() if key.startswith("site.")]
    words = {
        language: {key.removeprefix("site."): Text(language)(key) for key in keys}
        | {"title": Text(language)(f"{page}.title")}
        for language in LANGUAGES
    }
    fetched = [path for path in (assets / "python").iterdir() if path.suffix != ".js"]
    return {
        "words": words,
        "views": sorted(path.stem for path in (assets / "views").iterdir()),
        "pythonBytes": sum(path.stat().st_size for path in fetched),
    }
