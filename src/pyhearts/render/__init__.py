"""Games as text and as pictures."""

from pyhearts.render.plain_text import text, transcript
from pyhearts.render.score_sheet import score_sheet_svg
from pyhearts.render.table import svg

__all__ = ["score_sheet_svg", "svg", "text", "transcript"]
