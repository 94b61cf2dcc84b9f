"""`pyhearts play`: the game in a terminal."""

from pyhearts.cli.play.launch import add_to

__all__ = ["add_to"]
