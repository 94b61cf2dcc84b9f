"""A view from one player's own account of a hand."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from pyhearts._base.arguments import in_order
from pyhearts._base.quoting import either
from pyhearts.core import (
    WINDOWS,
    Card,
    CardError,
    Cards,
    DealError,
    Rules,
    View,
    check_rules,
    check_seat,
    distinct,
    is_scatter,
    mask_of,
    read,
    read_pass,
    read_position,
    read_start,
    symbols,
    view,
    why_illegal,
)
from pyhearts.core import opener as opener_of
from pyhearts.knowledge.clues import Clues, possible_openings
from pyhearts.knowledge.contradictions import not_held, nothing_fits
from pyhearts.knowledge.deals import Deals
from pyhearts.knowledge.reconstruction import KnownPasses, reconstruct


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
    kitty: Cards = (),
    gone: Cards | None = None,
    taken: Iterable[Cards] | None = None,
) -> View:
    """The view of a player at someone else's table, from what that player has seen of this hand.

    It has no earlier rows on its sheet, and until the exchange it waits for every other seat.

    Args:
        seat: The player's seat.
        dealt: Their cards before the pass or, for a position, before the first of `plays`.
        rules: Windows Hearts unless given.
        hand_index: The number of this hand, from 0, which sets the direction of the pass.
        totals: Each seat's total before this hand; 0 unless given.
        passed: The cards that they passed, once chosen. A scatter is given in order, as to
            `apply_pass`, or as a mapping from each card to its receiver.
        received: The cards that they were passed, once exchanged. A scatter is given as a mapping
            from each card to its giver.
        opener: The seat that leads to the first trick. It may be left out until the exchange,
            and where the rules and the player's own cards tell who it is.
        plays: Every card played so far, by anyone, in order.
        kitty: The kitty's cards, once this seat has taken it.
        gone: For a position, the cards that were missing at its start. The hand then has no pass,
            and `opener` is the position's leader.
        taken: For a position, who took those cards, as for `from_position`.

    Raises:
        DealError: No deal could have gone this way. The message names the first impossible step.
    """
    check_rules(rules)
    seat = check_seat(seat, rules)
    opener = None if opener is None else check_seat(opener, rules)
    start = read_start(rules, hand_index, totals, ())
    route = rules.pass_route(start.hand_index) if gone is None else ()
    gave, got = _read_transfers(seat, rules, route, passed, received)
    hand, seen_kitty, missing = (
        mask_of(distinct(cards)) for cards in (dealt, kitty, () if gone is None else gone)
    )
    _check_cards(rules, hand, mask_of(gave), mask_of(got), seen_kitty, missing)
    plays = plays if isinstance(plays, str) else in_order(plays, "plays", 52, CardError)
    cards = tuple(islice(read(plays), 53))  # By the 53rd, some card has come twice.
    if route and cards and not got:
        raise DealError("No card is played before the pass: give `passed` and `received`.")
    if gone is None and taken is not None:
        raise DealError("`taken` belongs to a position, so give `gone` as well.")
    if missing and opener is None:
        raise DealError("Give `opener`, the seat that leads in this position.")
    if gone is not None:
        start = start._replace(position=read_position(rules, missing, taken, opener or 0))
    passers = range(rules.players) if got else [seat] if gave else []
    passes = KnownPasses.seen_by(seat, rules, route, passers, gave, got)

    def clues_after(count: int, lead: tuple[int, Card | None]) -> Clues:
        clues = Clues(rules, missing)
        clues.see(hand ^ mask_of(gave) | mask_of(got) if got else hand, seat)
        if seen_kitty:
            clues.see(seen_kitty, clues.kitty)
        for card, receiver in gave.items() if got else ():
            clues.place(card._bit, receiver)
        clues.lead_from(*lead)
        for card in cards[:count]:
            clues.play(card)
        return clues

    def view_with(clues: Clues) -> View:
        hands = Deals(clues.possible, clues.sizes).deal(0)
        return view(reconstruct(start, passes, clues, hands), seat)

    lead: tuple[int, Card | None] = (opener or 0, None)
    if (got or not route) and not missing:
        leads = [
            (leader, card)
            for card in possible_openings(rules, 0, ())
            for leader in (
                range(rules.players) if card else [opener_of(rules, start.hand_index, ())]
            )
            if clues_after(0, (leader, card)).can_be_met()
        ]
        lead = _choose_lead(rules, leads, opener, cards)

    clues = clues_after(0, lead)
    for count, card in enumerate(cards):
        player = clues.turn
        may_hold = clues.possible[player] & card._bit
        shown = clues.play(card) if may_hold else []
        if may_hold and clues.can_be_met():
            continue
        if card in cards[:count]:
            why = f"It was played in trick {cards.index(card) // rules.players + 1}."
        elif player == seat:
            why = str(why_illegal(view_with(clues_after(count, lead)), card))
        elif may_hold:
            why = nothing_fits(shown)
        else:
            why = not_held((clues_after(step, lead) for step in range(count + 1)), player, card)
        raise DealError(
            f"In trick {count // rules.players + 1}, {rules.seat_name(player)} cannot play "
            f"{card.symbol}. {why}"
        )
    found = view_with(clues)
    if seen_kitty and not found.kitty:
        raise DealError(
            f"{rules.seat_name(seat).capitalize()} has not taken the kitty, so cannot have seen it."
        )
    if found.kitty and found.hand and not seen_kitty:
        raise DealError(
            f"{rules.seat_name(seat).capitalize()} has taken the kitty, so give `kitty`."
        )
    return found


def _read_transfers(
    seat: int, rules: Rules, route: tuple[int, ...], passed: Cards, received: Cards
) -> Iterator[dict[Card, int]]:
    """The cards passed, each with its receiver, and then those received, each with its giver."""
    for name, given, direction in ("passed", passed, 1), ("received", received, -1):
        cards = read_pass(given, route)
        if cards and not route:
            raise DealError("This hand has no pass: check `hand_index`, which counts from 0.")
        if cards and len(cards) != len(route):
            raise DealError(f"The size of a pass is {len(route)}, but `{name}` has {len(cards)}.")
        if isinstance(given, Mapping):
            yield {Card(card): check_seat(other, rules) for card, other in given.items()}
        elif cards and name == "received" and is_scatter(route):
            raise DealError("For a scatter, say who gave each card: received={'QS': 1, ...}.")
        else:
            others = ((seat + direction * distance) % rules.players for distance in route)
            yield dict(zip(cards, others, strict=False))


def _check_cards(
    rules: Rules, dealt: int, passed: int, received: int, kitty: int, gone: int
) -> None:
    if strangers := (dealt | passed | received | kitty | gone) & ~rules.deck.mask:
        raise DealError(f"The deck under these rules has no {symbols(strangers)}.")
    tricks_gone, odd_cards = divmod(gone.bit_count(), rules.players)
    if odd_cards or tricks_gone == rules.hand_size:
        raise DealError("`gone` must be the cards of whole tricks, and leave some to play.")
    if dealt.bit_count() != (size := rules.hand_size - tricks_gone):
        raise DealError(f"A seat is dealt {size} cards, not {dealt.bit_count()}.")
    if kitty and kitty.bit_count() != rules.cards_in_kitty:
        raise DealError(f"The kitty has {rules.cards_in_kitty} cards, not {kitty.bit_count()}.")
    if received and not passed:
        raise DealError("Nobody receives cards before choosing their own pass: give `passed`.")
    faults = {
        "passed without being dealt": passed & ~dealt,
        "passed under these rules": (passed | received) & rules.unpassable.mask,
        "both dealt and received": received & dealt,
        "both held and in the kitty": kitty & (dealt | received),
        "both held and gone": gone & dealt,
    }
    for fault, cards in faults.items():
        if cards:
            raise DealError(f"{symbols(cards)} cannot be {fault}.")


def _choose_lead(
    rules: Rules, leads: list[tuple[int, Card | None]], opener: int | None, plays: tuple[Card, ...]
) -> tuple[int, Card | None]:
    """Of the seats that may open, each with the card that lets it, the one that did."""
    likely = [lead for lead in leads if lead[1] in plays[:1]] or leads
    seats = sorted({seat for seat, _ in likely})
    names = either(map(rules.seat_name, seats))
    if opener is None and len(seats) > 1:
        raise DealError(f"Give `opener`, the seat that leads to the first trick: {names}.")
    for lead in (*likely, *leads):
        if opener in (None, lead[0]):
            return lead
    card = "the lowest club" if rules.kitty else leads[0][1] and leads[0][1].symbol
    why = f"it cannot hold {card}" if leads[0][1] else f"that falls to {names}"
    raise DealError(f"The opener cannot be {rules.seat_name(opener or 0)}: {why}.")
