"""What `render` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.render import wording
from pyhearts.render.wording import listed, printable, printable_lines, seat_names

__all__ = ["listed", "printable", "printable_lines", "seat_names", "wording"]
