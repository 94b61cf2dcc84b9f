"""What `arena` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.arena.report import printable

__all__ = ["printable"]
