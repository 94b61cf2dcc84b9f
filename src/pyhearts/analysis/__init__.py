"""The exact solver, the value of every move, and the review of a game."""

from pyhearts._base.extras import needs_extra

with needs_extra("fast", "pyhearts.analysis"):
    import pyhearts.fast  # noqa: F401 (before any part of it, or two threads could deadlock)
    from pyhearts.analysis.causes import Cause
    from pyhearts.analysis.evaluation import Evaluation, evaluate
    from pyhearts.analysis.reviews import Decision, Grade, HandReview, Review, review, review_hand
    from pyhearts.analysis.solver import TimeLimitError, best_line, can_force_moon, solve

__all__ = [
    "Cause",
    "Decision",
    "Evaluation",
    "Grade",
    "HandReview",
    "Review",
    "TimeLimitError",
    "best_line",
    "can_force_moon",
    "evaluate",
    "review",
    "review_hand",
    "solve",
]
