"""What one seat has seen and can work out. `pyhearts` publishes its public names."""

from pyhearts.knowledge.inference import deal_constraints

__all__ = ["deal_constraints"]
