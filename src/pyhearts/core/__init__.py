"""The rules of Hearts. `pyhearts` publishes the public names; these are for its other packages."""

from pyhearts.core.card_counting import distinct_cards
from pyhearts.core.card_set import Cards, CardSet, distinct, read
from pyhearts.core.cards import Card
from pyhearts.core.dealing import read_piles
from pyhearts.core.errors import CardError, DealError, HeartsError, Reason
from pyhearts.core.flow import first_hand, quit_game
from pyhearts.core.history import HandLog, first_leader
from pyhearts.core.legality import why_illegal
from pyhearts.core.limits import limits_in_force, narrow, opener, opening_cards
from pyhearts.core.masks import SUIT_MASK, cards_in, mask_of, symbols
from pyhearts.core.passing import apply_pass, await_passes, read_pass
from pyhearts.core.phases import Phase
from pyhearts.core.piles import kitty_trick
from pyhearts.core.playing import choose_moon, play_card
from pyhearts.core.positions import began_as_position, cards_that_count, read_position
from pyhearts.core.replaying import hand_steps
from pyhearts.core.routes import exchange, is_scatter, seat_by_card, transfers
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat, offset_of
from pyhearts.core.scoring import MOON_CHOICES, score_row, shooter_of
from pyhearts.core.seeds import SEED_BYTES, check_seed
from pyhearts.core.sheet import SheetRow, add_scores, ends_game, lowest
from pyhearts.core.start import Start, read_start
from pyhearts.core.state import GameState, check_state, log_of
from pyhearts.core.tricks import Trick, take_trick
from pyhearts.core.views import PublicView, View, check_view, view

__all__ = [
    "MOON_CHOICES",
    "SEED_BYTES",
    "SUIT_MASK",
    "WINDOWS",
    "Card",
    "CardError",
    "CardSet",
    "Cards",
    "DealError",
    "GameState",
    "HandLog",
    "HeartsError",
    "Phase",
    "PublicView",
    "Reason",
    "Rules",
    "SheetRow",
    "Start",
    "Trick",
    "View",
    "add_scores",
    "apply_pass",
    "await_passes",
    "began_as_position",
    "cards_in",
    "cards_that_count",
    "check_rules",
    "check_seat",
    "check_seed",
    "check_state",
    "check_view",
    "choose_moon",
    "distinct",
    "distinct_cards",
    "ends_game",
    "exchange",
    "first_hand",
    "first_leader",
    "hand_steps",
    "is_scatter",
    "kitty_trick",
    "limits_in_force",
    "log_of",
    "lowest",
    "mask_of",
    "narrow",
    "offset_of",
    "opener",
    "opening_cards",
    "play_card",
    "quit_game",
    "read",
    "read_pass",
    "read_piles",
    "read_position",
    "read_start",
    "score_row",
    "seat_by_card",
    "shooter_of",
    "symbols",
    "take_trick",
    "transfers",
    "view",
    "why_illegal",
]
