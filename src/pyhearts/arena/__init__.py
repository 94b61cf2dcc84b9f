"""Matches and leagues among bots on duplicate deals, with honest error bars."""

from pyhearts._base.extras import needs_extra

with needs_extra("arena", "The arena"):
    from pyhearts.arena.connection import EngineError
    from pyhearts.arena.engine import Engine
    from pyhearts.arena.estimates import Estimate
    from pyhearts.arena.failures import BotError
    from pyhearts.arena.league import League
    from pyhearts.arena.league_results import LeagueResult, LeagueStanding
    from pyhearts.arena.match import Match
    from pyhearts.arena.open_spiel import OpenSpielBot
    from pyhearts.arena.results import Result, Standing
    from pyhearts.arena.sequential import Sprt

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
