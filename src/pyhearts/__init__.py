"""The rules of Hearts, as pure functions on immutable state."""

from pyhearts.core.cards import Card, Cards, CardSet, Rank, Suit
from pyhearts.core.custom_rules import HandResult, PlayContext, Restriction
from pyhearts.core.errors import (
    CardError,
    CardReason,
    DealError,
    HeartsError,
    Reason,
    RecordError,
    RulesError,
)
from pyhearts.core.game import (
    Achievement,
    achievement,
    from_hands,
    new_game,
    next_hand,
    quit_game,
    replay,
    replay_moves,
    undo,
)
from pyhearts.core.history import HandRecord
from pyhearts.core.moves import (
    Move,
    apply_move,
    apply_pass,
    available_moves,
    choose_moon,
    expose,
    legal_moves,
    legal_passes,
    play_card,
    why_illegal,
)
from pyhearts.core.positions import from_position
from pyhearts.core.refusals import IllegalMoveError
from pyhearts.core.rules import Rules
from pyhearts.core.scorekeeping import next_row, next_row_from_points, score_hand, winners
from pyhearts.core.scoring import MoonChoice, SheetRow
from pyhearts.core.state import GameState, Phase
from pyhearts.core.tricks import Trick, resolve_trick
from pyhearts.core.views import PublicView, View, view
from pyhearts.knowledge.claims import can_claim, claim_line
from pyhearts.knowledge.events import (
    CardPlayed,
    CardsExposed,
    Event,
    ExposureChosen,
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
    events,
)
from pyhearts.knowledge.inference import card_probabilities, count_deals, sample_state
from pyhearts.knowledge.view_from import view_from

__version__ = "2.0.0"

__all__ = [
    "Achievement",
    "Card",
    "CardError",
    "CardPlayed",
    "CardReason",
    "CardSet",
    "Cards",
    "CardsExposed",
    "DealError",
    "Event",
    "ExposureChosen",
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
    "PlayContext",
    "PositionGiven",
    "PublicView",
    "Rank",
    "Reason",
    "RecordError",
    "Restriction",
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
    "available_moves",
    "can_claim",
    "card_probabilities",
    "choose_moon",
    "claim_line",
    "count_deals",
    "events",
    "expose",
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
