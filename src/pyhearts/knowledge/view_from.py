"""A view from one player's own account of a hand, and the first false step of a false one."""

from collections.abc import Iterable
from itertools import islice

from pyhearts._base.arguments import in_order
from pyhearts._base.quoting import either
from pyhearts.core import (
    WINDOWS,
    Card,
    CardError,
    Cards,
    DealError,
    Reason,
    Rules,
    View,
    check_rules,
    check_seat,
    distinct,
    mask_of,
    opening_card,
    read,
    read_start,
    symbols,
    view,
    why_illegal,
)
from pyhearts.core import opener as first_opener
from pyhearts.knowledge.clues import Clues
from pyhearts.knowledge.deals import Deals
from pyhearts.knowledge.reconstruction import Passes, reenact

_SHOWS = {
    Reason.WRONG_OPENING_LEAD: "no card with which the rules open",
    Reason.MUST_FOLLOW_SUIT: "none of the suit led",
    Reason.POINTS_ON_FIRST_TRICK: "nothing but points to play on the first trick",
    Reason.HEARTS_NOT_BROKEN: "nothing but hearts to lead before they are broken",
}


def view_from(
    seat: int,
    dealt: Cards,
    rules: Rules = WINDOWS,
    *,
    hand_index: int = 0,
    totals: Iterable[int] | None = None,
    passed: Cards = (),
    received: Cards = (),
    opener: int | None = None,
    plays: Cards = (),
) -> View:
    """The view of a player at someone else's table, from what that player has seen of this hand.

    It has no earlier rows on its sheet, and until the exchange it waits for every other seat.

    Args:
        seat: The player's seat.
        dealt: Their cards before the pass.
        rules: Windows Hearts unless given.
        hand_index: The number of this hand, from 0, which sets the direction of the pass.
        totals: Each seat's total before this hand; 0 unless given.
        passed: The cards that they passed, once chosen.
        received: The cards that they were passed, once exchanged.
        opener: The seat that leads to the first trick. It may be left out until the exchange,
            and where the rules and the player's own cards tell who it is.
        plays: Every card played so far, by anyone, in order.

    Raises:
        DealError: No deal could have gone this way. The message names the first impossible step.
    """
    check_rules(rules)
    seat = check_seat(seat, rules)
    opener = None if opener is None else check_seat(opener, rules)
    start = read_start(rules, hand_index, totals, ())
    offset = rules.pass_offset(start.hand_index)
    hand, gave, got = (mask_of(distinct(cards)) for cards in (dealt, passed, received))
    _check_cards(rules, offset, hand, gave, got)
    plays = plays if isinstance(plays, str) else in_order(plays, "plays", 52, CardError)
    cards = tuple(islice(read(plays), 53))  # By the 53rd, some card has come twice.
    if offset and cards and not got:
        raise DealError("No card is played before the pass: give `passed` and `received`.")
    if got:
        passes = Passes.exchanged(rules.players, offset, seat, gave, got)
    else:
        passes = Passes(offset, tuple(gave if s == seat else 0 for s in range(rules.players)))

    def clues_after(count: int) -> Clues:
        clues = Clues(rules, seat, hand & ~gave | got if got else hand)
        if got:
            clues.place(gave, (seat + offset) % rules.players)
        if got or not offset:
            _open(clues, start.hand_index, opener)
        for card in cards[:count]:
            clues.play(card)
        return clues

    def view_with(clues: Clues) -> View:
        hands = Deals(clues.possible, clues.sizes).deal(0)
        return view(reenact(start, passes, clues, hands), seat)

    clues = clues_after(0)
    for count, card in enumerate(cards):
        player = clues.turn
        may_hold = clues.possible[player] & card._bit
        shown = clues.play(card) if may_hold else []
        if may_hold and clues.can_be_met():
            continue
        if card in cards[:count]:
            why = f"It was played in trick {cards.index(card) // rules.players + 1}."
        elif player == seat:
            why = str(why_illegal(view_with(clues_after(count)), card))
        elif may_hold:
            why = _nothing_fits(shown)
        else:
            why = _not_held(map(clues_after, range(count + 1)), player, card)
        raise DealError(
            f"In trick {count // rules.players + 1}, {rules.seat_name(player)} cannot play "
            f"{card.symbol}. {why}"
        )
    return view_with(clues)


def _check_cards(rules: Rules, offset: int, dealt: int, passed: int, received: int) -> None:
    if strangers := (dealt | passed | received) & ~rules.deck.mask:
        raise DealError(f"The deck under these rules has no {symbols(strangers)}.")
    if dealt.bit_count() != rules.hand_size:
        raise DealError(f"A seat is dealt {rules.hand_size} cards, not {dealt.bit_count()}.")
    if not offset and (passed or received):
        raise DealError("This hand has no pass: check `hand_index`, which counts from 0.")
    for name, cards in ("passed", passed), ("received", received):
        if cards and (size := cards.bit_count()) != rules.pass_count:
            raise DealError(f"The size of a pass is {rules.pass_count}, but `{name}` has {size}.")
    if passed & ~dealt:
        raise DealError(f"{symbols(passed & ~dealt)} cannot be passed without being dealt.")
    if received and not passed:
        raise DealError("Nobody receives cards before choosing their own pass: give `passed`.")
    if received & dealt:
        raise DealError(f"{symbols(received & dealt)} cannot be both dealt and received.")


def _open(clues: Clues, hand_index: int, opener: int | None) -> None:
    rules = clues.rules
    card = opening_card(rules)
    seats = [seat for seat, cards in enumerate(clues.possible) if cards & card]
    seats = seats or [first_opener(rules, hand_index, ())]
    names = either(map(rules.seat_name, seats))
    if opener is None and len(seats) > 1:
        raise DealError(f"Give `opener`, the seat that leads to the first trick: {names}.")
    opener = seats[0] if opener is None else opener
    clues.open(opener)
    if opener not in seats or not clues.can_be_met():
        why = f"it cannot hold {symbols(card)}" if card else f"that falls to {names}"
        raise DealError(f"The opener cannot be {rules.seat_name(opener)}: {why}.")


def _nothing_fits(shown: list[Reason]) -> str:
    if not shown:
        return "The other seats could not then hold the cards that are left."
    hand = " and ".join(_SHOWS[reason] for reason in shown)
    return f"That shows a hand with {hand}, and no deal allows one."


def _not_held(steps: Iterable[Clues], player: int, card: Card) -> str:
    """Why `player` cannot hold `card`: the step at which that became known."""
    clues = next(clues for clues in steps if not clues.possible[player] & card._bit)
    rules = clues.rules
    if clues.plays:
        trick = (len(clues.plays) - 1) // rules.players + 1
        return f"Their {clues.plays[-1].symbol} in trick {trick} showed that they do not hold it."
    holders = [seat for seat, cards in enumerate(clues.possible) if cards & card._bit]
    if not holders:
        return "The deck under these rules does not have it."
    return f"It is in the hand of {rules.seat_name(holders[0])}."
