"""Matches and leagues among bots on duplicate deals, with honest error bars."""

from pyhearts._base.extras import needs_extra

with needs_extra("arena", "The arena"):
    from pyhearts.arena.contests import League, Match
    from pyhearts.arena.engine import Engine, EngineError
    from pyhearts.arena.open_spiel import OpenSpielBot
    from pyhearts.arena.results import LeagueResult, LeagueStanding, Result, Standing
    from pyhearts.arena.seats import BotError
    from pyhearts.arena.statistics import Estimate, Sprt

__all__ = [
    "BotError",
    "Engine",
    "EngineError",
    "Estimate",
    "League",
    "LeagueResult",
    "LeagueStanding",
    "Match",
    "OpenSpielBot",
    "Result",
    "Sprt",
    "Standing",
]
