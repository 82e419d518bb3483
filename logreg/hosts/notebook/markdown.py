"""Markdown as HTML. Formulas become MathML, which browsers draw without a script or a font."""

from functools import lru_cache
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _formula(tex: str, options: dict[str, Any]) -> str:
    return convert(tex, display="block" if options["display_mode"] else "inline")


_PARSER = MarkdownIt("js-default").use(dollarmath_plugin, double_inline=True, renderer=_formula)


@lru_cache(300)
def to_html(source: str) -> str:
    return _PARSER.render(source)
