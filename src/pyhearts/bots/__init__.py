"""Bots, and the loop that lets them play."""

from pyhearts.bots.loop import advance, play_game
from pyhearts.bots.protocol import Bot
from pyhearts.bots.random_bot import RandomBot

__all__ = ["Bot", "RandomBot", "advance", "play_game"]
