"""What the compiled engine offers to the library's other packages. None of it is public."""

from pyhearts.fast.batch import copy_games

__all__ = ["copy_games"]
