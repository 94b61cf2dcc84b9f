"""Exact values with all cards seen: one side against every other seat."""

from pyhearts.analysis.solver.solving import TimeLimitError, best_line, can_force_moon, solve

__all__ = ["TimeLimitError", "best_line", "can_force_moon", "solve"]
