"""A bot that plays by rules of thumb."""

from pyhearts.bots.heuristic.bot import HeuristicBot

__all__ = ["HeuristicBot"]
