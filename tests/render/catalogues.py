"""Brings the gettext catalogues into line with the source, and compiles them, with Babel.

    python -m tests.render.catalogues       # adds the new messages, and drops those that are gone
    python -m tests.render.catalogues fr    # and starts a catalogue for another language

It lists the messages that still need a translation. A catalogue is sorted, and has no dates or line
numbers, so that it changes only when a message does.
"""

import io
import re
import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import generate_po, read_po

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "src/pyhearts/render/languages"
KEYWORDS = {"tr": None, "N_": None, "phrase": None, "plural": (1, 2), "in_context": ((1, "c"), 2)}
_EXTRACTORS = {".py": "python", ".js": "javascript"}


@cache
def sources():
    """The files that may have messages."""
    paths = (path for top in ("src", "docs/examples") for path in (ROOT / top).rglob("*"))
    code = (path for path in paths if path.suffix in _EXTRACTORS)
    return sorted(
        path for path in code if re.search(r"\b(tr|N_|phrase)[(.]", path.read_text("utf-8"))
    )


@cache
def template():
    """Every message in the source."""
    catalogue = Catalog()
    for path in sources():
        found = extract_from_file(
            _EXTRACTORS[path.suffix], path, KEYWORDS, ["Translators:"], {"template_string": True}
        )
        for _, message, comments, context in found:
            catalogue.add(message, auto_comments=comments, context=context)
    return catalogue


def read(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return list(text) if isinstance(text, list | tuple) else [text]


def update(language):
    path = FOLDER / f"{language}.po"
    catalogue = read(language) if path.exists() else Catalog(locale=language)
    catalogue.update(template(), no_fuzzy_matching=True)
    write(catalogue, path)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return [message for message in catalogue if message.id and not is_translated(message)]


def is_translated(message):
    return all(forms(message.string)) and not message.fuzzy


def compiled(catalogue):
    """The bytes of a `.mo` file. It leaves out fuzzy entries, which are a tool's guesses."""
    catalogue.creation_date = datetime(2000, 1, 1, tzinfo=UTC)  # Or each run would change the file.
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def write(catalogue, path):
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes any "%" for a field.
    header = (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {catalogue.locale_identifier}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    entries = generate_po(
        catalogue, width=0, omit_header=True, sort_by="message", ignore_obsolete=True
    )
    path.write_text(header + "".join(entries), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for language in sorted({*(path.stem for path in FOLDER.glob("*.po")), *sys.argv[1:]}):
        for message in update(language):
            print(f"{language}.po needs {forms(message.id)[0]!r}")
