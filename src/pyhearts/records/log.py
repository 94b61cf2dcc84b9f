"""Reads a log kept by hand: its entries, and the other lines that may have been meant as one."""

import datetime
import io
import json
import re
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import pyhearts as ph
from pyhearts._base.text import cleaned, quote
from pyhearts.records.files import MEGABYTE, read_file

_MAX_BYTES = 4 * MEGABYTE
_LONGEST_ENTRY = 200
_MOST_FAULTS = 50
_EXAMPLE = "'004 Perfect 2004/06/06'"

_YEAR = "january february march april may june july august september october november december"
_MONTHS = {name[:3]: number for number, name in enumerate(_YEAR.split(), 1)}
_MONTH_NAME = f"(?:{'|'.join([*_YEAR.split(), 'sept', *_MONTHS])})"
_GAP = r"[-/.,年月년월\s]{1,4}"
_PART = r"[0-9]{1,4}(?:st|nd|rd|th)?"

# What looks like a date in lower-case text, whether or not it is one.
_DATE = (
    rf"(?<![0-9])(?:{_PART}{_GAP}{_PART}{_GAP}{_PART}|[0-9]{{8}}"
    rf"|{_PART}(?:{_GAP})?{_MONTH_NAME}(?:{_GAP})?{_PART}"
    rf"|\b{_MONTH_NAME}(?:{_GAP})?{_PART}{_GAP}{_PART})(?![0-9])(?:\s?[日일](?!曜))?"
)
# A date that lacks its year or its day, such as "june 6th" or "2004/06".
_PART_OF_A_DATE = (
    rf"[0-9]/[0-9]|[0-9][年月년월]|(?<![0-9])[12][0-9]{{3}}[-.][0-9]"
    rf"|\b{_MONTH_NAME}\W{{0,2}}[0-9]|[0-9](?:st|nd|rd|th)?\W?(?:of )?{_MONTH_NAME}\b"
)

_MARKS = r"[\W_]*"  # Spaces, bullets, commas, quotes, the bars of a table.
_NUMBER = (
    rf"(?:(?:no|number|game|entry|win|第){_MARKS})?"
    "(?<![0-9])(?<![0-9][-+./:])(?P<number>[0-9]{1,9})(?![-./]?[0-9])"  # No part of a date or time.
    "(?:st|nd|rd|th|回目?|局)?"
)
_KIND = "(?P<kind>victory|perfect)"
_WEEKDAY = (
    "(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?day)?|[月火水木金土日](?:曜日?)?"
)
_TIME = r"t?[0-9]{1,2}(?::[0-9]{2}){1,2}(?:\.[0-9]+)?(?: ?[ap]m|z|[+-][0-9]{2}:?[0-9]{2})?"
_WHEN = (
    rf"(?:on {_MARKS})?(?:(?:{_WEEKDAY})\b{_MARKS})?(?P<date>{_DATE})"
    rf"(?:{_MARKS}(?:{_WEEKDAY}))?(?:{_MARKS}(?:at )?{_TIME})?"
)
_LAYOUTS = [_MARKS.join(["", *parts, ""]) for parts in permutations([_NUMBER, _KIND, _WHEN])]
_KIND_OR_DATE = re.compile(f"victor|perfect|{_PART_OF_A_DATE}|{_DATE}")


class LogEntry(NamedTuple):
    number: int
    achievement: ph.Achievement
    date: datetime.date


def read_log(path: Path) -> tuple[list[LogEntry], list[str]]:
    """The log's entries, and a sentence for each other line that names a kind or holds a date."""
    entries: list[LogEntry] = []
    skipped: list[str] = []
    faults: list[str] = []
    for line_number, typed in enumerate(io.StringIO(_text(path), newline=None), 1):
        line = " ".join(typed.split())
        # A Japanese keyboard's hyphen key gives ー.
        text = cleaned(line).replace("ー", "-").lower()
        try:
            if entry := _read_entry(text):
                entries.append(entry)
            elif _KIND_OR_DATE.search(text):
                skipped.append(f"line {line_number}: {quote(line)}")
        except ph.RecordError as error:
            faults.append(f"line {line_number}: {quote(line)}: {error}")
    if faults:
        raise _refusal(
            f"Nothing was imported from {path}. Mend these lines, and import it again:", faults
        )
    if not entries:
        raise _refusal(f"{path} has no line such as {_EXAMPLE}.", skipped)
    return entries, [f"Skipped {line} is not an entry such as {_EXAMPLE}." for line in skipped]


def _text(path: Path) -> str:
    data = read_file(path, _MAX_BYTES)
    try:
        return data.decode(json.detect_encoding(data))  # The encodings of a saved game.
    except UnicodeDecodeError:
        raise ph.RecordError(f"{path} is not Unicode text: save it as UTF-8.") from None


def _read_entry(text: str) -> LogEntry | None:
    """The entry, if the line is a number, a kind and a date. A wrong date is an error."""
    if len(text) > _LONGEST_ENTRY or not re.search(_KIND, text):
        return None
    fault = None
    for layout in _LAYOUTS:
        if parts := re.fullmatch(layout, text):
            try:
                date = _read_date(parts["date"])
                return LogEntry(int(parts["number"]), ph.Achievement(parts["kind"]), date)
            except ph.RecordError as error:
                fault = fault or error
    if fault:
        raise fault
    return None


def _read_date(text: str) -> datetime.date:
    """The day that `text`, a match of `_DATE`, stands for."""
    parts = re.findall(f"[0-9]+|{_MONTH_NAME}", text)
    if len(parts) == 1:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    first, second, third = parts
    if _is_year(first):
        orders = [(first, second, third)]
    elif not _is_year(third):
        raise ph.RecordError(f"{quote(text)} needs its year in full, as in 2004/06/25.")
    else:
        orders = [(third, first, second), (third, second, first)]
    days = sorted({day for order in orders if (day := _day(*order))})
    if not days:
        raise ph.RecordError(f"{quote(text)} is not a date: write one as 2004/06/25.")
    if len(days) > 1:
        raise ph.RecordError(
            f"The day and month of {quote(text)} could be either: "
            f"write {days[0]:%Y/%m/%d} or {days[1]:%Y/%m/%d}."
        )
    return days[0]


def _is_year(part: str) -> bool:
    return re.fullmatch("[12][0-9]{3}", part) is not None


def _day(year: str, month: str, day: str) -> datetime.date | None:
    try:
        return datetime.date(int(year), _MONTHS.get(month[:3]) or int(month), int(day))
    except ValueError:
        return None


def _refusal(heading: str, lines: list[str]) -> ph.RecordError:
    more = [f"and {len(lines) - _MOST_FAULTS:,} more."] if len(lines) > _MOST_FAULTS else []
    return ph.RecordError("\n  ".join([heading, *lines[:_MOST_FAULTS], *more]))
