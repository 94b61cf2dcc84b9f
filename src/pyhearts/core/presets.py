"""The named variants, each as its changes from Windows Hearts, and the scoring of Gong Zhu."""

from typing import Any

from pyhearts.core.cards import HEARTS, Card, CardSet, card_set, cards_in
from pyhearts.core.custom_rules import HandResult

PIG = Card.QUEEN_OF_SPADES
SHEEP = Card.JACK_OF_DIAMONDS
DOUBLER = Card.TEN_OF_CLUBS
_ALL_HEARTS = card_set(HEARTS)
_HEART_POINTS = dict(zip(_ALL_HEARTS, (0, 0, 0, *[10] * 6, 20, 30, 40, 50), strict=True))

GONG_ZHU_CARDS = _ALL_HEARTS | [PIG, SHEEP, DOUBLER]
"""The 16 scoring cards. No other card makes any difference to a score."""


def gong_zhu(result: HandResult) -> list[int]:
    """Scores each seat's pile alone, and then adds the partners' scores."""
    alone = [gong_zhu_score(pile, result.exposed) for pile in result.piles]
    sides = result.teams or len(alone)
    return [sum(alone[seat % sides :: sides]) for seat in range(len(alone))]


def gong_zhu_score(pile: CardSet, exposed: CardSet) -> int:
    """What one pile scores, with the signs turned so that low is good."""

    def doubling(card: Card) -> int:
        return 2 if card in exposed else 1

    taken = pile & GONG_ZHU_CARDS
    if taken == {DOUBLER}:
        return -50 * doubling(DOUBLER)
    hearts = sum(_HEART_POINTS[card] for card in taken & _ALL_HEARTS)
    score = (-hearts if taken >= _ALL_HEARTS else hearts) * doubling(Card.ACE_OF_HEARTS)
    if PIG in taken:
        score += (-100 if taken == GONG_ZHU_CARDS else 100) * doubling(PIG)
    if SHEEP in taken:
        score -= 100 * doubling(SHEEP)
    return score * 2 * doubling(DOUBLER) if DOUBLER in taken else score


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
    "gong_zhu": {
        "card_points": {**_HEART_POINTS, PIG: 100, SHEEP: -100},
        "pass_cycle": (0,),
        "opening": "last_queen",
        "points_on_first_trick": True,
        "must_break_hearts": False,
        "moon": "none",
        "target": 1000,
        "exposable": [PIG, SHEEP, DOUBLER, Card.ACE_OF_HEARTS],
        "scoring": gong_zhu,
    },
}
