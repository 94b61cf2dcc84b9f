"""Reads a log kept by hand: its entries, among titles and prose."""

import datetime
import io
import json
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import pyhearts as ph
from pyhearts._base.files import MEGABYTE, read_file
from pyhearts._base.quoting import quote
from pyhearts.records.log_dates import DATE, read_date

MAX_BYTES = 4 * MEGABYTE
_LONGEST_LINE = 200  # All that is looked at of a line: an entry is far shorter.
_MOST_FAULTS = 50

_KIND = "victory|perfect"
_MARKS = r"[\W_]*"  # Spaces, bullets, commas, quotes, the bars of a table.
_NUMBER = rf"{_MARKS}(?:no\.? ?)?(?P<number>[0-9]+){_MARKS}"
_WEEKDAY = (
    "(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?day)?|[月火水木金土日](?:曜日?)?"
)
_TIME = r"t?[0-9]{1,2}(?::[0-9]{2}){1,2}(?:\.[0-9]+)?(?: ?[ap]m|z|[+-][0-9]{2}:?[0-9]{2})?"

_ENTRY = re.compile(rf"{_NUMBER}(?P<kind>{_KIND}){_MARKS}(?:(?:{_WEEKDAY})\b{_MARKS})?")
_AFTER_DATE = re.compile(rf"{_MARKS}(?:(?:{_WEEKDAY}){_MARKS})?(?:{_TIME}{_MARKS})?")
_WORD = re.compile(r"[^\W\d_]+")
# Dashes and minus signs stand for hyphens; marks of direction and width ride along unseen.
_PLAIN = {
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0x30FC], "-"),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF]),
}


class LogEntry(NamedTuple):
    number: int
    achievement: ph.Achievement
    date: datetime.date


def read_log(path: Path) -> list[LogEntry]:
    """The log's entries, if it has some and all can be read."""
    entries: list[LogEntry] = []
    faults: list[str] = []
    for line_number, line in enumerate(io.StringIO(_text(path), newline=None), 1):
        try:
            if entry := _read_line(line):
                entries.append(entry)
        except ph.RecordError as error:
            if len(faults) == _MOST_FAULTS:
                faults.append(f"line {line_number} and on: not checked.")
                break
            faults.append(f"line {line_number}: {quote(' '.join(line.split()))}: {error}")
    if faults:
        heading = f"Nothing was imported from {path}. Mend these lines, and import it again:"
        raise ph.RecordError("\n  ".join([heading, *faults]))
    if not entries:
        raise ph.RecordError(f"{path} has no line such as '004 Perfect 2004/06/06'.")
    return entries


def _text(path: Path) -> str:
    data = read_file(path, MAX_BYTES)
    try:
        return data.decode(json.detect_encoding(data))  # The encodings of a saved game.
    except UnicodeDecodeError:
        raise ph.RecordError(f"{path} is not Unicode text: save it as UTF-8.") from None


def _read_line(line: str) -> LogEntry | None:
    """The line's entry, or `None` for a line that does not look like one."""
    text = unicodedata.normalize("NFKC", " ".join(line.split())[:_LONGEST_LINE])
    text = text.translate(_PLAIN).lower()
    head = _ENTRY.match(text)
    if head is None:
        if _is_garbled_entry(text):
            raise ph.RecordError("It needs a number, then Victory or Perfect, then a date.")
        return None
    date = DATE.match(text, head.end())
    if date is None:
        if "\t" not in line.strip() and _is_sentence(text, text[head.end() :]):
            return None
        raise ph.RecordError("It needs a date after its kind, such as 2004/06/25.")
    if not _AFTER_DATE.fullmatch(text, date.end()):
        raise ph.RecordError(f"{quote(text[date.end() :].strip())} follows the date.")
    if len(head["number"]) > 9:
        raise ph.RecordError("Its number has more than 9 digits.")
    return LogEntry(int(head["number"]), ph.Achievement(head["kind"]), read_date(date[0]))


def _is_sentence(text: str, after_kind: str) -> bool:
    """Whether a line that opens with a number and a kind is prose: "9 Perfect games so far"."""
    if not re.match(rf"{_MARKS}[1-9][0-9]* (?:{_KIND})", text) or DATE.search(after_kind):
        return False
    # A word or two beside a year may be a misspelt date.
    return len(_WORD.findall(after_kind)) > (2 if re.search("[0-9]{4}", after_kind) else 0)


def _is_garbled_entry(text: str) -> bool:
    """Whether a line is an entry with a part missing, misspelt or out of place."""
    rest, dates = DATE.subn(" ", text)
    if not dates:
        return re.match(rf"{_MARKS}[0-9]+[a-z]{{5,9}} [0-9]{{4}}\W[0-9]", text) is not None
    if re.search(_KIND, rest):
        # A lone letter may be a mistyped digit, as in O04.
        return all(len(word) == 1 for word in _WORD.findall(re.sub(_KIND, " ", rest)))
    return re.match(_NUMBER, rest) is not None and len(_WORD.findall(rest)) <= 1
