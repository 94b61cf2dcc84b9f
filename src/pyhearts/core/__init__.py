"""The rules of Hearts: the names that `pyhearts` publishes, and those for its other packages."""

from pyhearts.core.card_set import Cards, CardSet, card_set, distinct, read
from pyhearts.core.cards import ALL_CARDS, Card, Rank, Suit
from pyhearts.core.dealing import read_deal
from pyhearts.core.errors import (
    CardError,
    CardReason,
    DealError,
    HeartsError,
    IllegalMoveError,
    Reason,
    RecordError,
    RulesError,
)
from pyhearts.core.flow import (
    Achievement,
    achievement,
    first_hand,
    from_hands,
    new_game,
    next_hand,
    quit_game,
    record_of,
)
from pyhearts.core.keeping_score import next_row, winners
from pyhearts.core.legality import legal_moves, why_illegal
from pyhearts.core.limits import limits, narrow, opener, opening_card
from pyhearts.core.masks import cards_in, mask_of, symbols
from pyhearts.core.passing import apply_pass, exchange, legal_passes
from pyhearts.core.playing import begin_play, choose_moon, play_card
from pyhearts.core.replaying import replay
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.scoring import MOON_CHOICES, MoonChoice, score_hand
from pyhearts.core.seeds import SEED_BYTES, check_seed
from pyhearts.core.sheet import SheetRow
from pyhearts.core.start import Start, read_start
from pyhearts.core.state import Game, GameState, HandRecord, Phase, check_state
from pyhearts.core.tricks import Trick, resolve_trick, take_trick
from pyhearts.core.views import View, check_view, view

__all__ = [
    "ALL_CARDS",
    "MOON_CHOICES",
    "SEED_BYTES",
    "WINDOWS",
    "Achievement",
    "Card",
    "CardError",
    "CardReason",
    "CardSet",
    "Cards",
    "DealError",
    "Game",
    "GameState",
    "HandRecord",
    "HeartsError",
    "IllegalMoveError",
    "MoonChoice",
    "Phase",
    "Rank",
    "Reason",
    "RecordError",
    "Rules",
    "RulesError",
    "SheetRow",
    "Start",
    "Suit",
    "Trick",
    "View",
    "achievement",
    "apply_pass",
    "begin_play",
    "card_set",
    "cards_in",
    "check_rules",
    "check_seat",
    "check_seed",
    "check_state",
    "check_view",
    "choose_moon",
    "distinct",
    "exchange",
    "first_hand",
    "from_hands",
    "legal_moves",
    "legal_passes",
    "limits",
    "mask_of",
    "narrow",
    "new_game",
    "next_hand",
    "next_row",
    "opener",
    "opening_card",
    "play_card",
    "quit_game",
    "read",
    "read_deal",
    "read_start",
    "record_of",
    "replay",
    "resolve_trick",
    "score_hand",
    "symbols",
    "take_trick",
    "view",
    "why_illegal",
    "winners",
]
