"""A bot that tries each move on many deals that fit its view."""

from pyhearts._base.extras import needs_extra

with needs_extra("fast", "SearchBot"):
    from pyhearts.bots.search.bot import SearchBot

__all__ = ["SearchBot"]
