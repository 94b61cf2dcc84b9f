"""What `analysis` offers to the other packages of pyhearts. None of it is a promise to users."""

from pyhearts.analysis.review_page import review_page
from pyhearts.analysis.review_text import (
    grade_name,
    review_lines,
)

__all__ = [
    "grade_name",
    "review_lines",
    "review_page",
]
