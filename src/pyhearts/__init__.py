"""The rules of Hearts, as pure functions on immutable state."""

from pyhearts.core.card_set import Cards, CardSet
from pyhearts.core.cards import Card, Rank, Suit
from pyhearts.core.errors import (
    CardError,
    DealError,
    HeartsError,
    IllegalMoveError,
    Reason,
    RecordError,
    RulesError,
)
from pyhearts.core.flow import Achievement, achievement, from_hands, new_game, next_hand, quit_game
from pyhearts.core.history import replay
from pyhearts.core.keeping_score import next_row, winners
from pyhearts.core.legality import legal_moves, why_illegal
from pyhearts.core.passing import apply_pass, legal_passes
from pyhearts.core.playing import choose_moon, play_card
from pyhearts.core.rules import Rules
from pyhearts.core.scoring import MoonChoice, score_hand
from pyhearts.core.sheet import SheetRow
from pyhearts.core.state import GameState, Phase
from pyhearts.core.tricks import Trick, resolve_trick
from pyhearts.core.views import View, view
from pyhearts.knowledge.event_kinds import (
    CardPlayed,
    Event,
    GameEnded,
    GameStarted,
    HandDealt,
    HandScored,
    PassChosen,
    PassesExchanged,
    TrickTaken,
)
from pyhearts.knowledge.events import events
from pyhearts.knowledge.inference import card_probabilities, count_deals, sample_state
from pyhearts.knowledge.own_story import view_from

__version__ = "1.0.0"

__all__ = [
    "Achievement",
    "Card",
    "CardError",
    "CardPlayed",
    "CardSet",
    "Cards",
    "DealError",
    "Event",
    "GameEnded",
    "GameStarted",
    "GameState",
    "HandDealt",
    "HandScored",
    "HeartsError",
    "IllegalMoveError",
    "MoonChoice",
    "PassChosen",
    "PassesExchanged",
    "Phase",
    "Rank",
    "Reason",
    "RecordError",
    "Rules",
    "RulesError",
    "SheetRow",
    "Suit",
    "Trick",
    "TrickTaken",
    "View",
    "achievement",
    "apply_pass",
    "card_probabilities",
    "choose_moon",
    "count_deals",
    "events",
    "from_hands",
    "legal_moves",
    "legal_passes",
    "new_game",
    "next_hand",
    "next_row",
    "play_card",
    "quit_game",
    "replay",
    "resolve_trick",
    "sample_state",
    "score_hand",
    "view",
    "view_from",
    "why_illegal",
    "winners",
]
