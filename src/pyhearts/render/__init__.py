"""Games as text and as pictures, in English, Japanese and Simplified Chinese."""

from pyhearts.render.catalogue import LANGUAGES
from pyhearts.render.names import card_name, seat_names
from pyhearts.render.plain_text import text, transcript
from pyhearts.render.refusals import message
from pyhearts.render.score_sheet import score_sheet_svg
from pyhearts.render.table import svg
from pyhearts.render.translating import Translator

__all__ = [
    "LANGUAGES",
    "Translator",
    "card_name",
    "message",
    "score_sheet_svg",
    "seat_names",
    "svg",
    "text",
    "transcript",
]
