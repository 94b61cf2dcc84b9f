"""Puts messages into one language. The language is always an argument, never a global."""

import re
from collections.abc import Iterable
from functools import cache, reduce
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from attrs import field, frozen

import pyhearts as ph
from pyhearts._base.text import N_, either, quote

_FOLDER = files("pyhearts.render") / "languages"

LANGUAGES: tuple[str, ...] = (
    "en",
    *sorted(file.name[:-3] for file in _FOLDER.iterdir() if file.name.endswith(".mo")),
)
"""The languages that `language=` takes: `("en", "ja", "zh")`."""


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    with (_FOLDER / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def find_language(tag: str) -> str | None:
    """The language of ours that a tag such as `ja`, `zh-CN` or `ja_JP.UTF-8` names, if any."""
    parts = re.split("[-_.@]", tag.strip().lower())
    known = {language.lower(): language for language in LANGUAGES}
    return known.get("_".join(parts[:2])) or known.get(parts[0])


def check_language(tag: str) -> str:
    if not (isinstance(tag, str) and (language := find_language(tag))):
        raise ph.HeartsError(f"language must be {either(map(repr, LANGUAGES))}, not {quote(tag)}.")
    return language


@frozen
class Translator:
    """Translates messages by our catalogues: `tr = Translator("ja")`, then `tr("Score sheet")`.

    A message is its English text, with fields in braces that the keywords fill. One that the
    catalogue lacks stays in English. The wording of our own messages may change in any release.

    Attributes:
        language: One of `LANGUAGES`. A tag such as `"ja-JP"` is read as its language.
    """

    language: str = field(default="en", converter=check_language)

    def __call__(self, message: str, /, **fields: object) -> str:
        """The message in this language, with its fields filled in."""
        # To gettext, the empty message is the catalogue's header.
        form = message and _catalogue(self.language).gettext(message)
        return form.format(**fields) if fields else form

    def in_context(self, context: str, message: str, /, **fields: object) -> str:
        """The same, for English words whose translation depends on where they stand."""
        form = _catalogue(self.language).pgettext(context, message)
        return form.format(**fields) if fields else form

    def plural(self, one: str, many: str, n: int, /, **fields: object) -> str:
        """The form of the message that suits the number, which fills the field `{n}`."""
        form = _catalogue(self.language).ngettext(one, many, abs(n))
        return form.format(n=n, **fields)

    def listed(self, words: Iterable[str]) -> str:
        """One or more words as a list: "a, b and c"."""
        return self._joined(words, N_("{first} and {last}"))

    def either(self, words: Iterable[str]) -> str:
        """One or more alternatives: "a, b or c"."""
        return self._joined(words, N_("{first} or {last}"))

    def series(self, words: Iterable[str]) -> str:
        """One or more words with commas alone between them: "a, b, c"."""
        return self._joined(words, _COMMA)

    def sentences(self, *sentences: str) -> str:
        """Those that are not empty, one after another. Not every language spaces them."""
        gap = self.in_context("two sentences", "{first} {second}", first="", second="")
        return gap.join(filter(None, sentences))

    def _joined(self, words: Iterable[str], ending: str) -> str:
        *others, final = words
        if not others:
            return final
        start = reduce(lambda first, last: self(_COMMA, first=first, last=last), others)
        return self(ending, first=start, last=final)


_COMMA = N_("{first}, {last}")
