"""A bot that plays by a network trained in self-play."""

from pyhearts._extras import needs_extra

with needs_extra("fast", "NeuralBot"):
    from pyhearts.bots.neural.bot import NeuralBot

__all__ = ["NeuralBot"]
