"""Games as text and as pictures, in English, Japanese and Simplified Chinese."""

from pyhearts.render.catalogue import LANGUAGES
from pyhearts.render.event_sentences import describe_event
from pyhearts.render.names import card_name, seat_names
from pyhearts.render.plain_text import text
from pyhearts.render.refusals import message
from pyhearts.render.rule_sentences import describe_rules
from pyhearts.render.score_sheet import score_sheet_svg
from pyhearts.render.table import svg
from pyhearts.render.transcripts import transcript
from pyhearts.render.translating import Translator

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
