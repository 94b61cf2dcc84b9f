"""Reads the gettext catalogues in `languages/`: one `.po` file for each language but English.

They are read as they are. So there is no compiled copy to build, or to fall behind.
"""

import gettext
import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_FOLDER = files("pyhearts.render") / "languages"

LANGUAGES: tuple[str, ...] = (
    "en",
    *sorted(file.name[:-3] for file in _FOLDER.iterdir() if file.name.endswith(".po")),
)
"""The languages that `language=` takes: `("en", "ja", "zh")`."""


class Catalogue(NamedTuple):
    """Each message's forms, by its context and its English, and which form a number takes."""

    messages: dict[tuple[str, str], list[str]]
    plural_form: Callable[[int], int]


@cache
def catalogue(language: str) -> Catalogue:
    if language == "en":
        return Catalogue({}, lambda number: number != 1)
    return read_catalogue((_FOLDER / f"{language}.po").read_text(encoding="utf-8"))


def read_catalogue(text: str) -> Catalogue:
    messages = dict(_entries(text))
    [header] = messages.pop(("", ""))
    [formula] = re.findall("plural=([^;\n]+)", header)
    return Catalogue(messages, gettext.c2py(formula))


def _entries(text: str) -> Iterator[tuple[tuple[str, str], list[str]]]:
    # A string may go on over several lines.
    whole_lines = re.sub(r'"\n"', "", text)
    entry = r'^(?:msgctxt (".*")\n)?msgid (".*")\n(?:msgid_plural .*\n)?((?:msgstr.*\n?)+)'
    for context, english, translation in re.findall(entry, whole_lines, re.MULTILINE):
        forms = [json.loads(form) for form in re.findall('".*"', translation)]
        if all(forms):
            yield (json.loads(context or '""'), json.loads(english)), forms
