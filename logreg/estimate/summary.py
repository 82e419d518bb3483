"""Lay out the report on a fit, as plain text and as HTML for a notebook."""

import math
from dataclasses import dataclass
from html import escape

from logreg.numerics.checks import Array


@dataclass(frozen=True, eq=False)
class Report:
    heading: list[str]  # lines
    rows: tuple[str, ...]  # the names of the k coefficients
    columns: tuple[str, ...]
    tables: dict[str, Array]  # by caption, each (k, columns)
    footing: str

    def text(self) -> str:
        lines, width = list(self.heading), max(map(len, self.rows))
        for caption, table in self.tables.items():
            lines += ["", caption, " " * width + "".join(f"{title:>13}" for title in self.columns)]
            for name, row in zip(self.rows, table, strict=True):
                lines.append(name.ljust(width) + "".join(f"{_number(cell, 6):>13}" for cell in row))
        return "\n".join([*lines, "", self.footing])

    def html(self) -> str:
        parts = ["<p>" + "<br>".join(map(escape, self.heading)) + "</p>"]
        header = "".join(_element("th", title) for title in ("", *self.columns))
        for caption, table in self.tables.items():
            parts.append(f"<table>{_element('caption', caption)}<thead><tr>{header}</tr></thead><tbody>")
            for name, row in zip(self.rows, table, strict=True):
                cells = "".join(_element("td", _number(cell, 4)) for cell in row)
                parts.append(f"<tr>{_element('th', name)}{cells}</tr>")
            parts.append("</tbody></table>")
        parts.append(_element("p", self.footing))
        # Without these classes, a notebook would typeset whatever stands between two dollar signs.
        return '<div class="tex2jax_ignore mathjax_ignore">' + "".join(parts) + "</div>"


class Summary(str):
    """The text of a report, which a notebook shows as a table."""

    report: Report

    def _repr_html_(self) -> str:
        return self.report.html()


def summary_of(report: Report) -> Summary:
    summary = Summary(report.text())
    summary.report = report
    return summary


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"


def _number(value: float, digits: int) -> str:
    return "-" if math.isnan(value) else f"{value:.{digits}g}"
