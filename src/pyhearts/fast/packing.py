"""From the core's values to the engine's."""

import pyhearts as ph
from pyhearts.core.arguments import check_kind
from pyhearts.core.cards import mask_of
from pyhearts.core.passing import exchange
from pyhearts.core.state import log_of
from pyhearts.fast.bits import SUIT
from pyhearts.fast.packed_rules import PackedRules, pack_rules
from pyhearts.fast.position import Position
from pyhearts.fast.seat_digits import NOBODY, digits_of

_SUIT_NUMBERS = {suit: number for number, suit in enumerate(ph.Suit)}


def pack(source: ph.GameState | ph.View, /) -> tuple[PackedRules, Position]:
    """The rules and the position of a hand in play, for the compiled blocks.

    For a view, the other seats' cards and an unseen kitty are placeholders, which follow from the
    view alone: deal them with `with_hands`.

    Raises:
        HeartsError: No card is to be played.
        RulesError: The rules have a `scoring` function.
    """
    check_kind(source, ph.GameState, ph.View)
    if source.phase is not ph.Phase.PLAYING:
        raise ph.HeartsError(f"Only a hand in play can be packed, and the phase is {source.phase}.")
    return pack_rules(source.rules).copy(), position_of(source)


def position_of(source: ph.GameState | ph.View) -> Position:
    """The position in any phase. During the pass, it has the hands as they were dealt."""
    if isinstance(source, ph.GameState):
        holders, kitty = [hand.mask for hand in source.hands], source.kitty.mask
    else:
        *holders, kitty = _placeholders(source)
    in_hands, gone, takers = sum(holders), source.gone.mask, [pile.mask for pile in source.taken]
    for seat, card in source.plays:
        holders[seat] |= 1 << card.index
    voids = enumerate(source.voids)
    return Position(
        source.waiting_for[0] if source.waiting_for else 0,
        mask_of(source.table),
        SUIT << 13 * _SUIT_NUMBERS[source.table[0].suit] if source.table else 0,
        in_hands,
        kitty,
        NOBODY if source.kitty_taker is None else source.kitty_taker,
        sum(1 << 4 * seat + _SUIT_NUMBERS[suit] for seat, suits in voids for suit in suits),
        *digits_of(holders, gone | kitty),
        *digits_of(takers, gone & ~sum(takers)),
    )


def sent_so_far(state: ph.GameState) -> tuple[int, ...]:
    """Each seat's cards for this hand, with the passes that have been chosen moved."""
    log = log_of(state)
    return exchange(log.dealt, log.passes, log.route)


def _placeholders(view: ph.View) -> list[int]:
    """Each seat's cards and then the kitty, with the unseen cards shared out in order."""
    unseen, sizes = list(view.outstanding), [*view.hand_sizes, view.rules.cards_in_kitty]
    seen = {view.seat: view.hand.mask, view.rules.players: view.kitty.mask}
    room = [size - seen.get(holder, 0).bit_count() for holder, size in enumerate(sizes)]
    if sum(room) != len(unseen) or room[view.seat] or min(room) < 0:
        raise ph.HeartsError("No deal fits this view: its hand sizes do not match the cards left.")
    return [seen.get(at, 0) | mask_of(unseen.pop() for _ in range(n)) for at, n in enumerate(room)]
