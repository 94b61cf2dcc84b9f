"""What `bots` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.bots.blunders import without_blunders
from pyhearts.bots.building import build_bot, check_is_bot, is_maker, takes_a_seed
from pyhearts.bots.loop import METHODS, act
from pyhearts.bots.protocol import Bot, check_owes_moon_choice, check_owes_pass, playable

__all__ = [
    "METHODS",
    "Bot",
    "act",
    "build_bot",
    "check_is_bot",
    "check_owes_moon_choice",
    "check_owes_pass",
    "is_maker",
    "playable",
    "takes_a_seed",
    "without_blunders",
]
