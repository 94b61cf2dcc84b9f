"""What `render` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.render import wording
from pyhearts.render.wording import listed, seat_names

__all__ = ["listed", "seat_names", "wording"]
