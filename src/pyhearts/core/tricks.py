"""Who takes a trick, and the pile of cards that each seat has taken."""

from collections.abc import Sequence

from attrs import frozen

from pyhearts._base.drafts import draft_of
from pyhearts.core.cards import Card, Cards, distinct_in_order, mask_of, symbols
from pyhearts.core.errors import HeartsError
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
    led = cards[0].suit
    worth = rules._points
    seat = leader
    highest = -1
    points = 0
    for card in cards:
        index = card.index
        if index > highest and card.suit is led:
            highest = index
            winner = seat
        points += worth[index]
        seat += 1
    trick = _TrickDraft()
    trick.leader = leader
    trick.cards = cards
    trick.winner = winner % rules.players
    trick.points = points
    trick.__class__ = Trick
    return trick  # type: ignore[no-any-return]


Piles = tuple[int, ...]


def piles_of(tricks: Sequence[Trick], rules: Rules) -> Piles:
    piles = [0] * rules.players
    for trick in tricks:
        piles[trick.winner] |= mask_of(trick.cards)
    return tuple(piles)


def unknown_trick(seat: int) -> int:
    """Stands in a pile for tricks without points whose cards nobody wrote down."""
    return 1 << (52 + seat)


def kitty_trick(tricks: Sequence[Trick], rules: Rules) -> Trick | None:
    """The trick with which the kitty goes, once it has been taken."""
    if not rules.kitty:
        return None
    for number, trick in enumerate(tricks, 1):
        has_points = mask_of(trick.cards) & rules.penalty_cards.mask
        is_early = rules.kitty == "first_trick" or (rules.kitty == "first_points" and has_points)
        if is_early or number == rules.hand_size:
            return trick
    return None


def with_kitty(piles: Piles, tricks: Sequence[Trick], rules: Rules) -> Piles:
    """The piles once the kitty counts, which is after the last trick. It is the cards in none."""
    trick = kitty_trick(tricks, rules) if len(tricks) == rules.hand_size else None
    if trick is None:
        return piles
    kitty = rules.deck.mask & ~sum(piles)
    return tuple(pile | kitty if seat == trick.winner else pile for seat, pile in enumerate(piles))


def points_in(pile: int, rules: Rules) -> int:
    points = 0
    for worth, cards in rules._cards_by_worth:
        points += worth * (pile & cards).bit_count()
    return points


def points_in_each(piles: Piles, rules: Rules) -> tuple[int, ...]:
    return tuple([points_in(pile, rules) for pile in piles])


def by_side(piles: Piles, rules: Rules) -> Piles:
    """For each seat, all that its side has taken."""
    teams = rules.teams
    if not teams:
        return piles
    return tuple(sum(piles[seat % teams :: teams]) for seat in range(rules.players))
