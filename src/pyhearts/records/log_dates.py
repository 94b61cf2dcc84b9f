"""Reads a date as people write one, and guesses nothing."""

import datetime
import re

import pyhearts as ph
from pyhearts._base.text import quote

_YEAR = "january february march april may june july august september october november december"
_MONTHS = {name[:3]: number for number, name in enumerate(_YEAR.split(), 1)}
_MONTH_NAME = f"(?:{'|'.join([*_YEAR.split(), 'sept', *_MONTHS])})"
_GAP = r"[-/.,年月년월\s]{1,4}"
_PART = r"[0-9]{1,4}(?:st|nd|rd|th)?"

DATE = re.compile(
    rf"(?<![0-9])(?:{_PART}{_GAP}{_PART}{_GAP}{_PART}|[0-9]{{8}}"
    rf"|{_PART}(?:{_GAP})?{_MONTH_NAME}(?:{_GAP})?{_PART}"
    rf"|\b{_MONTH_NAME}(?:{_GAP})?{_PART}{_GAP}{_PART})(?![0-9])(?:\s?[日일](?!曜))?"
)
"""What looks like a date in lower-case text, whether or not it is one."""

PART_OF_A_DATE = (
    rf"[0-9]/[0-9]|[0-9][年月년월]|(?<![0-9])[12][0-9]{{3}}[-.][0-9]"
    rf"|\b{_MONTH_NAME}\W{{0,2}}[0-9]|[0-9](?:st|nd|rd|th)?\W?(?:of )?{_MONTH_NAME}\b"
)
"""A pattern for a date that lacks its year or its day, such as "june 6th" or "2004/06"."""


def read_date(text: str) -> datetime.date:
    """The day that `text`, a match of `DATE`, stands for."""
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
