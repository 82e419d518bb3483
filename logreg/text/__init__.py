"""The catalogue: every text that a reader sees, in each language, from the TOML files in this folder."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh")


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Dotted key -> language -> template."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {key: entry for file in files for key, entry in _entries(tomllib.loads(file.read_text("utf-8")))}


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, str]]]:
    if texts := {name: value for name, value in table.items() if isinstance(value, str)}:
        yield prefix.removesuffix("."), texts
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, f"{prefix}{name}.")


@dataclass(frozen=True)
class Text:
    """Looks texts up in one language: `Text("zh")("lab.title")`."""

    language: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        template = catalogue()[key][self.language]
        return template.format(**values) if values else template  # prose may have braces of TeX

    def join(self, *sentences: str) -> str:
        """Chinese puts no space between sentences."""
        return ("" if self.language == "zh" else " ").join(filter(None, sentences))


class InputError(ValueError):
    """Bad input that a reader of the app can cause, so its message exists in every language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values
        super().__init__(self.message(Text()))

    def message(self, text: Text) -> str:
        return text(self.key, **self.values)
