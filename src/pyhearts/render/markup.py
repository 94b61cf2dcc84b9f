"""SVG elements, labels that keep to their room, and the frame of an HTML page.

A picture has no ids, classes or style sheet, so any number of them can be inlined in one page.
"""

import unicodedata
from collections.abc import Iterable
from html import escape
from itertools import accumulate

_FONTS = "Helvetica, Arial, sans-serif"


def element(tag: str, children: Iterable[str] = (), /, **attributes: float | str) -> str:
    """An element whose children are already markup. `font_size=9` is written `font-size="9"`."""
    written = "".join(
        f' {name.replace("_", "-")}="{_value(value)}"' for name, value in attributes.items()
    )
    content = "".join(children)
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def picture(
    width: float,
    height: float,
    description: str,
    parts: Iterable[str],
    language: str,
    scale: float = 1,
) -> str:
    """A whole picture, which is both an XML file and a piece of HTML."""
    # The language picks the font: Japanese and Chinese draw many characters differently.
    spoken = {} if language == "en" else {"lang": language.replace("_", "-")}
    return element(
        "svg",
        ["\n", *(f"{part}\n" for part in parts)],
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_value(width)} {_value(height)}",
        width=width * scale,
        height=height * scale,
        role="img",
        aria_label=description,
        font_family=_FONTS,
        direction="ltr",
        style="max-width:100%;height:auto",
        **spoken,
    )


def placed(x: float, y: float, parts: Iterable[str], scale: float = 1) -> str:
    """Parts that are drawn around their own origin, moved to `x`, `y`."""
    scaled = "" if scale == 1 else f" scale({_value(scale)})"
    return element("g", parts, transform=f"translate({_value(x)} {_value(y)}){scaled}")


def tooltip(words: str) -> str:
    return element("title", [escape(words)])


def label(
    x: float,
    y: float,
    words: str,
    size: float,
    fill: str,
    *,
    anchor: str = "middle",
    bold: bool = False,
    room: float | None = None,
) -> str:
    """A line of text. If it would overrun `room`, it is cut short and is whole in a tooltip."""
    shown = words if room is None else shortened(words, size, room)
    content = [escape(shown)] if shown == words else [escape(shown), tooltip(words)]
    weight = "bold" if bold else "normal"
    return element(
        "text", content, x=x, y=y, font_size=size, font_weight=weight, fill=fill, text_anchor=anchor
    )


def shortened(words: str, size: float, room: float) -> str:
    if text_width(words, size) <= room:
        return words
    ends = accumulate(size * _advance(char) for char in words)
    return words[: sum(end <= room - size for end in ends)].rstrip() + "…"


def text_width(words: str, size: float) -> float:
    """A generous guess, since the font is the viewer's."""
    return size * sum(map(_advance, words))


def _advance(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(char) == "So" or char in "ЖШЩЮÆŒ":
        return 1.3
    if char in "MWmw@%…“”" or unicodedata.east_asian_width(char) in "WF":
        return 1.03
    if not char.isascii():
        return 1.03 if char.isupper() else 0.8
    if char in " .,:;'!|Iijlft":
        return 0.34
    return 0.78 if char.isupper() else 0.62


def _value(value: float | str) -> str:
    return escape(value) if isinstance(value, str) else f"{value:.2f}".rstrip("0").rstrip(".")


def html_page(title: str, style: str, language: str, *, header: str, body: str) -> str:
    """`title` is text. `header` follows it as a heading, and like `body` is HTML."""
    return f"""<!DOCTYPE html>
<html lang="{language.replace("_", "-")}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{escape(title)}</h1>
{header}
</header>
{body}
</body>
</html>
"""
