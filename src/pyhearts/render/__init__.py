"""Games as text and as pictures, in English, Japanese and Simplified Chinese."""

from pyhearts.render.plain_text import text, transcript
from pyhearts.render.score_sheet import score_sheet_svg
from pyhearts.render.sentences import describe_event, describe_rules, describe_seat, message
from pyhearts.render.table import card_svg, svg
from pyhearts.render.translation import LANGUAGES, Translator
from pyhearts.render.wording import card_name, seat_names

__all__ = [
    "LANGUAGES",
    "Translator",
    "card_name",
    "card_svg",
    "describe_event",
    "describe_rules",
    "describe_seat",
    "message",
    "score_sheet_svg",
    "seat_names",
    "svg",
    "text",
    "transcript",
]
