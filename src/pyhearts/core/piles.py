"""The cards that each seat has taken, as masks: what every score is worked out from."""

from collections.abc import Sequence

from pyhearts.core.masks import mask_of
from pyhearts.core.rules import Rules
from pyhearts.core.tricks import Trick

Piles = tuple[int, ...]


def piles_of(tricks: Sequence[Trick], rules: Rules) -> Piles:
    piles = [0] * rules.players
    for trick in tricks:
        piles[trick.winner] |= mask_of(trick.cards)
    return tuple(piles)


def unknown_trick(seat: int) -> int:
    """Stands in a pile for tricks without points whose cards nobody wrote down."""
    return 1 << 52 + seat


def kitty_trick(tricks: Sequence[Trick], rules: Rules) -> Trick | None:
    """The trick with which the kitty goes, once it has been taken."""
    for number, trick in enumerate(tricks if rules.kitty else (), 1):
        has_points = mask_of(trick.cards) & rules.penalty_cards.mask
        is_early = rules.kitty == "first_trick" or (rules.kitty == "first_points" and has_points)
        if is_early or number == rules.hand_size:
            return trick
    return None


def with_kitty(piles: Piles, tricks: Sequence[Trick], rules: Rules) -> Piles:
    """The piles once the kitty counts, which is after the last trick. It is the cards in none."""
    if not (
        rules.kitty and len(tricks) == rules.hand_size and (trick := kitty_trick(tricks, rules))
    ):
        return piles
    kitty = rules.deck.mask & ~sum(piles)
    return tuple(pile | kitty if seat == trick.winner else pile for seat, pile in enumerate(piles))


def points_in(pile: int, rules: Rules) -> int:
    points = 0
    for worth, cards in rules._cards_by_worth:
        points += worth * (pile & cards).bit_count()
    return points


def by_side(piles: Piles, rules: Rules) -> Piles:
    """For each seat, all that its side has taken."""
    teams = rules.teams
    return (
        tuple(sum(piles[seat % teams :: teams]) for seat in range(rules.players))
        if teams
        else piles
    )
