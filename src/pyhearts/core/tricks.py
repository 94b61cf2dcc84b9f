"""Who takes a trick, and what it is worth."""

from attrs import frozen

from pyhearts._base.errors import HeartsError
from pyhearts.core.card_set import Cards, distinct_in_order
from pyhearts.core.cards import Card
from pyhearts.core.drafts import draft_of
from pyhearts.core.masks import mask_of, symbols
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat


@frozen(weakref_slot=False)
class Trick:
    """A finished trick.

    Attributes:
        leader: The seat that led.
        cards: The cards in the order played, so `cards[i]` is from seat `(leader + i) % players`.
        winner: The seat that took it.
        points: The sum of its cards' points.
    """

    leader: int
    cards: tuple[Card, ...]
    winner: int
    points: int


_TrickDraft = draft_of(Trick)


def resolve_trick(cards: Cards, leader: int = 0, rules: Rules = WINDOWS) -> Trick:
    """The trick that these cards make, played clockwise from `leader`. It needs no game.

    Raises:
        HeartsError: There is not one card of the deck from each player.
    """
    check_rules(rules)
    leader = check_seat(leader, rules)
    played = distinct_in_order(cards, "A trick's cards")
    if len(played) != rules.players:
        raise HeartsError(f"A trick has {rules.players} cards, not {len(played)}.")
    if strangers := mask_of(played) & ~rules.deck.mask:
        raise HeartsError(f"The deck under these rules has no {symbols(strangers)}.")
    return take_trick(played, leader, rules)


def winning_card(table: tuple[Card, ...], rules: Rules) -> Card | None:
    return table[take_trick(table, 0, rules).winner] if table else None


def take_trick(cards: tuple[Card, ...], leader: int, rules: Rules) -> Trick:
    """The highest card of the suit led takes the trick."""
    led, worth = cards[0].suit, rules._points
    seat, highest, points = leader, -1, 0
    for card in cards:
        if card.suit is led and card.index > highest:
            highest, winner = card.index, seat
        points += worth[card.index]
        seat += 1
    trick = _TrickDraft()
    trick.leader, trick.cards = leader, cards
    trick.winner, trick.points = winner % rules.players, points
    trick.__class__ = Trick
    return trick  # type: ignore[no-any-return]
