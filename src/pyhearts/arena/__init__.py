"""Matches among bots on duplicate deals, with honest error bars."""

from pyhearts._base.extras import needs_extra

with needs_extra("arena", "The arena"):
    from pyhearts.arena.engine import Engine, EngineError
    from pyhearts.arena.estimates import Estimate
    from pyhearts.arena.failures import BotError
    from pyhearts.arena.match import Match
    from pyhearts.arena.open_spiel import OpenSpielBot
    from pyhearts.arena.results import Result, Standing

__all__ = [
    "BotError",
    "Engine",
    "EngineError",
    "Estimate",
    "Match",
    "OpenSpielBot",
    "Result",
    "Standing",
]
