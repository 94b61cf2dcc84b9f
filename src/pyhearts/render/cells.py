"""Measures text in terminal cells, where a Chinese character takes two and an accent none."""

import re
from itertools import accumulate
from unicodedata import combining, east_asian_width

# A line may end after a space or a wide character, but not inside a word of katakana, after an
# opening bracket or before a closing mark.
_WIDE = "\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60"
_UNBROKEN = re.compile(f"[「（“]*(?:[ァ-ー]+|[{_WIDE}]|[^ {_WIDE}]+)[、。，：；！？」）”]* *")


def width(words: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in words if not combining(char))


def wrapped(paragraph: str, room: int) -> list[str]:
    """The paragraph in lines of at most `room` cells, in a script with spaces or without."""
    lines = [""]
    for word in _UNBROKEN.findall(paragraph):
        for piece in [word] if width(word.rstrip()) <= room else word:
            if width(lines[-1] + piece.rstrip()) > room:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]


def clipped(words: str, room: int) -> str:
    """The words in at most `room` cells."""
    if width(words) <= room:
        return words
    return words[: sum(end < room for end in accumulate(map(width, words)))].rstrip() + "…"
