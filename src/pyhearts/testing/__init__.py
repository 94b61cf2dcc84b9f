"""Hypothesis strategies that reach the corners of Hearts, and a checker for bots."""

from pyhearts.testing.bot_check import check_bot
from pyhearts.testing.strategies import deals, games, rule_sets, states

__all__ = ["check_bot", "deals", "games", "rule_sets", "states"]
