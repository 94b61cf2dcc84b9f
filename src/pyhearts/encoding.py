"""A seat's view as numbers, for learning: the one observation layout, and the actions.

Actions 0 to 51 are the cards by `Card.index`, and the last two are the choices after a moon. A pass
is made one card at a time. Seats are counted from the observer: 0 is itself, 1 is on its left.
"""

from collections.abc import Iterator
from math import prod

import pyhearts as ph
from pyhearts._base.arguments import check_kind
from pyhearts._base.extras import needs_extra

with needs_extra("fast", "pyhearts.encoding"):
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["ACTIONS", "ADD", "SUBTRACT", "VERSION", "action_mask", "encode", "layout", "size"]

VERSION = 1
"""The layout's version. Store it beside a trained model."""
ADD = 52
"""The action that adds a moon to the others' scores."""
SUBTRACT = 53
"""The action that subtracts a moon from the shooter's score."""
ACTIONS = 54
"""The number of actions."""

_PHASES = tuple(ph.Phase)


def layout(rules: ph.Rules = ph.Rules()) -> dict[str, slice]:
    """Where each part of an observation lies. It depends on the number of players alone."""
    parts, start = {}, 0
    for name, shape in _shapes(rules).items():
        parts[name] = slice(start, start := start + prod(shape))
    return parts


def size(rules: ph.Rules = ph.Rules()) -> int:
    """The length of an observation."""
    return sum(map(prod, _shapes(rules).values()))


def encode(view: ph.View, picked: ph.Cards = ()) -> NDArray[np.float32]:
    """The observation of a view.

    Args:
        view: What the seat knows.
        picked: The cards chosen so far, while the seat makes its pass one card at a time.
    """
    chosen = _picked(view, picked) | view.passed
    rules, shapes = view.rules, _shapes(view.rules)
    observation = np.zeros(size(rules), np.float32)
    part = {name: observation[at].reshape(shapes[name]) for name, at in layout(rules).items()}

    def near(seat: int) -> int:
        return (seat - view.seat) % rules.players

    cards = {"hand": view.hand, "passed": chosen, "received": view.received, "table": view.table}
    for name, held in cards.items():
        part[name][[card.index for card in held]] = 1
    for number, (leader, trick) in enumerate(_tricks_begun(view), 1):
        part["led"][trick[0].index] = 1
        for seat, card in enumerate(trick, leader):
            part["played_by"][near(seat), card.index] = 1
            part["trick_number"][card.index] = number / rules.hand_size
            if card.suit is not trick[0].suit:
                part["showed_out"][near(seat), trick[0].index // 13] = 1

    winners = [trick.winner for trick in view.tricks]
    for seat in range(rules.players):
        part["points"][near(seat)] = view.points[seat] / rules.moon_value
        part["tricks"][near(seat)] = winners.count(seat) / rules.hand_size
        part["totals"][near(seat)] = view.totals[seat] / rules.target
    if view.leader is not None:
        part["leader"][near(view.leader)] = 1
    part["pass_offset"][view.pass_offset] = 1
    part["phase"][_PHASES.index(view.phase)] = 1
    part["hearts_broken"][0] = view.hearts_broken
    return observation


def action_mask(view: ph.View, picked: ph.Cards = ()) -> NDArray[np.bool_]:
    """Which actions the view's seat may take now: none, unless it owes a move.

    Args:
        view: What the seat knows.
        picked: The cards chosen so far, while the seat makes its pass one card at a time.
    """
    chosen = _picked(view, picked)
    mask = np.zeros(ACTIONS, np.bool_)
    if view.seat in view.waiting_for:
        cards = view.hand - chosen if view.phase is ph.Phase.PASSING else ph.legal_moves(view)
        mask[[card.index for card in cards]] = True
        mask[[ADD, SUBTRACT]] = view.phase is ph.Phase.MOON_CHOICE
    return mask


def _shapes(rules: ph.Rules) -> dict[str, tuple[int, ...]]:
    check_kind(rules, ph.Rules, error=ph.RulesError)
    cards, seats = (52,), (rules.players,)
    return {
        "hand": cards,
        "passed": cards,
        "received": cards,
        "table": cards,
        "led": cards,
        "trick_number": cards,
        "played_by": (rules.players, 52),
        "showed_out": (rules.players, 4),
        "points": seats,
        "tricks": seats,
        "totals": seats,
        "leader": seats,
        "pass_offset": seats,
        "phase": (len(_PHASES),),
        "hearts_broken": (1,),
    }


def _tricks_begun(view: ph.View) -> Iterator[tuple[int, tuple[ph.Card, ...]]]:
    yield from ((trick.leader, trick.cards) for trick in view.tricks)
    if view.table and view.leader is not None:
        yield view.leader, view.table


def _picked(view: ph.View, picked: ph.Cards) -> ph.CardSet:
    check_kind(view, ph.View)
    cards = ph.CardSet(picked)
    owes_pass = view.phase is ph.Phase.PASSING and view.seat in view.waiting_for
    if cards and not (owes_pass and cards <= view.hand and len(cards) < view.rules.pass_count):
        raise ph.HeartsError("picked must be part of a pass that this seat has yet to finish.")
    return cards
