"""Games as text and as pictures, in English, Japanese and Simplified Chinese."""

from pyhearts.render.plain_text import text, transcript
from pyhearts.render.score_sheet import score_sheet_svg
from pyhearts.render.sentences import describe_event, describe_rules, message
from pyhearts.render.table import svg
from pyhearts.render.translation import LANGUAGES, Translator
from pyhearts.render.wording import card_name, seat_names

__all__ = [
    "LANGUAGES",
    "Translator",
    "card_name",
    "describe_event",
    "describe_rules",
    "message",
    "score_sheet_svg",
    "seat_names",
    "svg",
    "text",
    "transcript",
]
