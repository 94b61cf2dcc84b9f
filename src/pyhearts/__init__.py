"""The rules of Hearts, as pure functions on immutable state."""

from pyhearts._base.errors import HeartsError, RecordError
from pyhearts.core.card_counting import can_claim
from pyhearts.core.card_set import Cards, CardSet
from pyhearts.core.cards import Card, Rank, Suit
from pyhearts.core.custom_scoring import HandResult
from pyhearts.core.errors import (
    CardError,
    CardReason,
    DealError,
    IllegalMoveError,
    Reason,
    RulesError,
)
from pyhearts.core.flow import Achievement, achievement, from_hands, new_game, next_hand, quit_game
from pyhearts.core.history import HandRecord
from pyhearts.core.keeping_score import next_row, next_row_from_points, winners
from pyhearts.core.legality import legal_moves, why_illegal
from pyhearts.core.moves import Move, apply_move
from pyhearts.core.passing import apply_pass, legal_passes
from pyhearts.core.phases import Phase
from pyhearts.core.playing import choose_moon, play_card
from pyhearts.core.positions import from_position
from pyhearts.core.replaying import replay, replay_moves, undo
from pyhearts.core.rules import Rules
from pyhearts.core.scoring import MoonChoice
from pyhearts.core.sheet import SheetRow
from pyhearts.core.state import GameState
from pyhearts.core.tricks import Trick, resolve_trick
from pyhearts.core.views import PublicView, View, view
from pyhearts.core.whole_hand import score_hand
from pyhearts.knowledge.event_kinds import (
    CardPlayed,
    Event,
    GameEnded,
    GameStarted,
    HandDealt,
    HandScored,
    KittyShown,
    KittyTaken,
    PassChosen,
    PassesExchanged,
    PositionGiven,
    TrickTaken,
)
from pyhearts.knowledge.events import events
from pyhearts.knowledge.inference import card_probabilities, count_deals, sample_state
from pyhearts.knowledge.view_from import view_from

__version__ = "1.1.0"

__all__ = [
    "Achievement",
    "Card",
    "CardError",
    "CardPlayed",
    "CardReason",
    "CardSet",
    "Cards",
    "DealError",
    "Event",
    "GameEnded",
    "GameStarted",
    "GameState",
    "HandDealt",
    "HandRecord",
    "HandResult",
    "HandScored",
    "HeartsError",
    "IllegalMoveError",
    "KittyShown",
    "KittyTaken",
    "MoonChoice",
    "Move",
    "PassChosen",
    "PassesExchanged",
    "Phase",
    "PositionGiven",
    "PublicView",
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
    "apply_move",
    "apply_pass",
    "can_claim",
    "card_probabilities",
    "choose_moon",
    "count_deals",
    "events",
    "from_hands",
    "from_position",
    "legal_moves",
    "legal_passes",
    "new_game",
    "next_hand",
    "next_row",
    "next_row_from_points",
    "play_card",
    "quit_game",
    "replay",
    "replay_moves",
    "resolve_trick",
    "sample_state",
    "score_hand",
    "undo",
    "view",
    "view_from",
    "why_illegal",
    "winners",
]
