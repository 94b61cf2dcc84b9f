"""The environments' render modes."""

import pyhearts as ph
from pyhearts import render

_SUITS_AS_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def show(position: ph.GameState | ph.View, mode: str | None) -> str | None:
    """Renders as both ecosystems have it: returned for `ansi`, printed for `human`."""
    if mode == "human":
        text = render.text(position)
        try:
            print(text)
        except UnicodeEncodeError:  # A Windows code page. The stream is not ours to change.
            print(text.translate(_SUITS_AS_LETTERS).encode("ascii", "replace").decode())
    return render.text(position) if mode == "ansi" else None
