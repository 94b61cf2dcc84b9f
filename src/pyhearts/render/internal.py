"""What `render` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.render import wording
from pyhearts.render.cells import clipped, wrapped
from pyhearts.render.event_sentences import trick_taken
from pyhearts.render.html_page import html_page
from pyhearts.render.names import printable, printable_lines, seat_names, suit_name
from pyhearts.render.plain_text import kitty_line
from pyhearts.render.transcripts import running_transcript
from pyhearts.render.translating import N_, find_language

__all__ = [
    "N_",
    "clipped",
    "find_language",
    "html_page",
    "kitty_line",
    "printable",
    "printable_lines",
    "running_transcript",
    "seat_names",
    "suit_name",
    "trick_taken",
    "wording",
    "wrapped",
]
