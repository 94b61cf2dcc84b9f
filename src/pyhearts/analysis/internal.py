"""What `analysis` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.analysis.reasons import move_name
from pyhearts.analysis.review_page import review_page
from pyhearts.analysis.review_text import (
    costliest,
    grade_name,
    luck_and_skill,
    review_lines,
    shares_note,
    stand_in_note,
    verdict,
)

__all__ = [
    "costliest",
    "grade_name",
    "luck_and_skill",
    "move_name",
    "review_lines",
    "review_page",
    "shares_note",
    "stand_in_note",
    "verdict",
]
