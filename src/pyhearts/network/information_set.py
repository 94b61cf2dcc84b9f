"""What one seat knows, as a few masks: the form from which the network's inputs are made."""

from typing import NamedTuple

import pyhearts as ph

PLAYERS = 4


class InfoSet(NamedTuple):
    """Seats are counted from this one: 0 is itself, 1 is on its left."""

    hand: int  # Less the cards already picked for the pass.
    legal: int
    table: int
    winning: int  # The card that is taking the trick so far, or 0.
    played: tuple[int, int, int, int]
    taken: tuple[int, int, int, int]
    discards: int
    voids: int  # Bit 4 * seat + suit: that seat has failed to follow that suit.
    passed: int
    received: int
    pass_offset: int
    passing: bool
    bold: bool  # Plays as if a moon were worth far more than it is.


def info_set_of(view: ph.View, legal: int, picked: int = 0) -> InfoSet:
    played, taken, discards, voids = [0] * PLAYERS, [0] * PLAYERS, 0, 0
    tricks = [(trick.leader, trick.cards, trick.winner) for trick in view.tricks]
    table = 0
    for leader, cards, winner in [*tricks, (view.leader or 0, view.table, -1)]:
        table = 0
        for seat, card in enumerate(cards, leader - view.seat):
            bit = 1 << card.index
            table |= bit
            played[seat % PLAYERS] |= bit
            if card.suit is not cards[0].suit:
                discards |= bit
                voids |= 1 << 4 * (seat % PLAYERS) + cards[0].index // 13
        if winner >= 0:
            taken[(winner - view.seat) % PLAYERS] |= table
    return InfoSet(
        hand=view.hand.mask & ~picked,
        legal=legal,
        table=table,
        winning=1 << best.index if (best := view.winning_card) else 0,
        played=(played[0], played[1], played[2], played[3]),
        taken=(taken[0], taken[1], taken[2], taken[3]),
        discards=discards,
        voids=voids,
        passed=view.passed.mask | picked,
        received=view.received.mask,
        pass_offset=view.pass_offset,
        passing=view.phase is ph.Phase.PASSING,
        bold=False,
    )
