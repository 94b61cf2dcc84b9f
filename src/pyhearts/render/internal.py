"""What `render` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.render import wording
from pyhearts.render.names import printable, printable_lines, seat_names, suit_name
from pyhearts.render.plain_text import running_transcript
from pyhearts.render.translating import N_, find_language
from pyhearts.render.wording import listed

__all__ = [
    "N_",
    "find_language",
    "listed",
    "printable",
    "printable_lines",
    "running_transcript",
    "seat_names",
    "suit_name",
    "wording",
]
