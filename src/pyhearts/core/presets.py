"""The named variants, each as its changes from Windows Hearts."""

from typing import Any

from pyhearts.core.cards import Card
from pyhearts.core.masks import HEARTS, cards_in

WINDOWS_POINTS = {**dict.fromkeys(cards_in(HEARTS), 1), Card.QUEEN_OF_SPADES: 13}

PRESETS: dict[str, dict[str, Any]] = {
    "windows": {},
    "omnibus": {"card_points": {**WINDOWS_POINTS, Card.JACK_OF_DIAMONDS: -10}},
    "hooligan": {"card_points": {**WINDOWS_POINTS, Card.SEVEN_OF_CLUBS: 7}},
    "spot": {
        "card_points": {**{card: card.rank for card in cards_in(HEARTS)}, Card.QUEEN_OF_SPADES: 25},
        "target": 500,
    },
    "black_maria": {
        "players": 3,
        "removed": "2C",
        "card_points": {**WINDOWS_POINTS, Card.KING_OF_SPADES: 10, Card.ACE_OF_SPADES: 7},
        "pass_cycle": (-1,),
        "opening": "left_of_dealer",
        "points_on_first_trick": True,
        "must_break_hearts": False,
        "moon": "none",
    },
}
