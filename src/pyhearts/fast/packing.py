"""From the core's values to the engine's."""

from collections.abc import Iterator, Sequence

import pyhearts as ph
from pyhearts._base.arguments import check_kind
from pyhearts.fast.bits import SUIT
from pyhearts.fast.packed_rules import PackedRules, pack_rules
from pyhearts.fast.position import Position


def pack(source: ph.GameState | ph.View, /) -> tuple[PackedRules, Position]:
    """The rules and the position of a hand in play, for the compiled blocks.

    For a view, the other seats' cards are placeholders: deal them with `with_hands`.

    Raises:
        HeartsError: No card is to be played.
    """
    check_kind(source, ph.GameState, ph.View)
    if source.phase is not ph.Phase.PLAYING:
        raise ph.HeartsError(f"Only a hand in play can be packed, and the phase is {source.phase}.")
    return pack_rules(source.rules).copy(), position_of(source)


def position_of(source: ph.GameState | ph.View) -> Position:
    holders = [0] * source.rules.players
    takers = holders.copy()
    for seat, card in plays_of(source):
        holders[seat] |= 1 << card.index
    for trick in source.tricks:
        takers[trick.winner] |= sum(1 << card.index for card in trick.cards)
    unplayed = source.rules.deck.mask & ~sum(holders)
    hands = source.hands if isinstance(source, ph.GameState) else _placeholders(source, unplayed)
    return Position(
        source.waiting_for[0] if source.waiting_for else 0,
        sum(1 << card.index for card in source.table),
        SUIT << source.table[0].index // 13 * 13 if source.table else 0,
        unplayed,
        *_digits([played | hand.mask for played, hand in zip(holders, hands, strict=True)]),
        *_digits(takers),
    )


def plays_of(source: ph.GameState | ph.View) -> Iterator[tuple[int, ph.Card]]:
    """Each card played in this hand, with its seat."""
    tricks = [(trick.leader, trick.cards) for trick in source.tricks]
    for leader, cards in [*tricks, (source.leader or 0, source.table)]:
        yield from ((seat % source.rules.players, card) for seat, card in enumerate(cards, leader))


def _placeholders(view: ph.View, unplayed: int) -> list[ph.CardSet]:
    unseen = list(ph.CardSet.from_mask(unplayed) - view.hand)
    sizes = [0 if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)]
    if sum(sizes) != len(unseen):
        raise ph.HeartsError("No deal fits this view: its hand sizes do not match the cards left.")
    hands = [ph.CardSet([unseen.pop() for _ in range(size)]) for size in sizes]
    hands[view.seat] = view.hand
    return hands


def _digits(masks: Sequence[int]) -> tuple[int, int, int]:
    ones, twos, fours = (
        sum(mask for seat, mask in enumerate(masks) if seat & digit) for digit in (1, 2, 4)
    )
    return ones, twos, fours
