"""A view from one player's own account of a hand, or the reason why no deal fits it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from pyhearts._base.text import either
from pyhearts.core.arguments import in_order
from pyhearts.core.cards import Card, Cards, distinct, mask_of, read, symbols
from pyhearts.core.errors import CardError, DealError, Reason
from pyhearts.core.game import read_piles
from pyhearts.core.history import Start, read_start
from pyhearts.core.limits import opener as opener_of
from pyhearts.core.moves import why_illegal
from pyhearts.core.passing import is_scatter, read_pass
from pyhearts.core.positions import per_seat, read_position
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.views import View, view
from pyhearts.knowledge.clues import Clues, possible_openings
from pyhearts.knowledge.deals import Deals
from pyhearts.knowledge.reconstruction import KnownPasses, reconstruct

Lead = tuple[int, Card | None]
"""The seat that leads first and, if the rules gave it the lead for a card, that card."""


class Account(NamedTuple):
    rules: Rules
    hand_index: int
    seat: int
    dealt: int
    passed_to: Mapping[Card, int]
    received_from: Mapping[Card, int]
    kitty: int
    gone: int
    exposures: Mapping[int, int]

    def clues(self, lead: Lead, plays: tuple[Card, ...] = ()) -> Clues:
        clues = Clues(self.rules, self.hand_index, self.gone)
        exchanged = mask_of((*self.passed_to, *self.received_from)) if self.received_from else 0
        clues.see(self.dealt ^ exchanged, self.seat)
        if self.kitty:
            clues.see(self.kitty, clues.kitty)
        if exchanged:
            for card, receiver in self.passed_to.items():
                clues.place(card._bit, receiver)
        clues.expose([self.exposures.get(seat, 0) for seat in range(self.rules.players)])
        clues.lead_from(*lead)
        for card in plays:
            clues.play(card)
        return clues

    def check(self) -> None:
        rules = self.rules
        dealt = self.dealt
        kitty = self.kitty
        gone = self.gone
        passed = mask_of(self.passed_to)
        received = mask_of(self.received_from)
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
        if self.exposures and not self.clues((0, None)).can_be_met():
            raise DealError("`exposed` has a card with a seat that cannot hold it.")


def read_transfers(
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
    plays: Cards | Iterable[tuple[int, Card | str]] = (),
    kitty: Cards = (),
    gone: Cards | None = None,
    taken: Iterable[Cards] | None = None,
    exposed: Iterable[Cards] | None = None,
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
        plays: Every card played so far, by anyone, in order. They may be `(seat, card)` pairs, as
            in `view.plays`. The seats are then checked, and the first stands for `opener`.
        kitty: The kitty's cards, once this seat has taken it.
        gone: For a position, the cards that were missing at its start. The hand then has no pass,
            and `opener` is the position's leader.
        taken: For a position, who took those cards, as for `from_position`.
        exposed: The cards that each seat exposed, once all have chosen. Unless it is given, the
            seats are still choosing until a card is played, and then have exposed nothing.

    Raises:
        DealError: No deal could have gone this way. The message names the first impossible step.
    """
    check_rules(rules)
    seat = check_seat(seat, rules)
    opener = None if opener is None else check_seat(opener, rules)
    start = read_start(rules, hand_index, totals, ())
    route = rules.pass_route(start.hand_index) if gone is None else ()
    gave, got = read_transfers(seat, rules, route, passed, received)
    hand = mask_of(distinct(dealt))
    seen = mask_of(distinct(kitty))
    missing = 0 if gone is None else mask_of(distinct(gone))
    cards, players = _read_plays(plays, rules)
    if opener is None:
        opener = players.get(0)
    if start.opener is not None:
        if opener is None:
            raise DealError("Give `opener`, the seat that took Q♠ in the hand before.")
        start = start._replace(opener=opener)
    exposures = _read_exposures(exposed, rules, has_begun=bool(cards))
    account = Account(rules, start.hand_index, seat, hand, gave, got, seen, missing, exposures)
    account.check()
    if route and (cards or exposures) and not got:
        raise DealError(
            "No card is exposed or played before the pass: give `passed` and `received`."
        )
    if missing and opener is None:
        raise DealError("Give `opener`, the seat that leads in this position.")
    if gone is not None:
        start = start._replace(
            position=read_position(rules, start.hand_index, missing, taken, opener or 0)
        )
    elif taken is not None:
        raise DealError("`taken` belongs to a position, so give `gone` as well.")

    passers = range(rules.players) if got else [seat] if gave else []
    passes = KnownPasses.seen_by(seat, rules, route, passers, gave, got)
    is_ready = (got or not route) and (exposures or not rules.exposable)
    is_opened = is_ready and not missing and start.opener is None
    lead = _opening(account, opener, cards) if is_opened else (opener or 0, None)
    found = _follow(account, start, passes, lead, cards, players)
    name = rules.seat_name(seat).capitalize()
    if seen and not found.kitty:
        raise DealError(f"{name} has not taken the kitty, so cannot have seen it.")
    if found.kitty and found.hand and not seen:
        raise DealError(f"{name} has taken the kitty, so give `kitty`.")
    return found


def _read_plays(
    plays: Cards | Iterable[tuple[int, Card | str]], rules: Rules
) -> tuple[tuple[Card, ...], dict[int, int]]:
    """The cards and, for each place in the order of play at which a seat is given, that seat."""
    if isinstance(plays, str):
        return tuple(islice(read(plays), 53)), {}  # By the 53rd, some card has come twice.
    cards = []
    players = {}
    given: tuple[Any, ...] = in_order(plays, "plays", 52, CardError)
    for place, play in enumerate(given):
        if isinstance(play, tuple | list) and len(play) == 2:
            players[place] = check_seat(play[0], rules)
            cards.append(Card(play[1]))
        else:
            cards.append(Card(play))
    return tuple(cards), players


def _read_exposures(
    exposed: Iterable[Cards] | None, rules: Rules, has_begun: bool
) -> dict[int, int]:
    """The cards of each seat that has chosen."""
    if exposed is None:
        return dict.fromkeys(range(rules.players), 0) if rules.exposable and has_begun else {}
    masks = read_piles(per_seat(exposed, "exposed", rules), rules, "`exposed`")
    if barred := sum(masks) & ~rules.exposable.mask:
        raise DealError(f"{symbols(barred)} cannot be exposed under these rules.")
    return dict(enumerate(masks)) if rules.exposable else {}


def _opening(account: Account, opener: int | None, plays: tuple[Card, ...]) -> Lead:
    """Who led to the first trick, as the rules and the account tell, or else as `opener` does."""
    rules = account.rules
    leads = [
        (seat, card)
        for card in possible_openings(rules, account.hand_index, 0, ())
        for seat in (range(rules.players) if card else [opener_of(rules, account.hand_index, ())])
        if account.clues((seat, card)).can_be_met()
    ]
    likely = [lead for lead in leads if lead[1] in plays[:1]] or leads
    seats = sorted({seat for seat, _ in likely})
    names = either(map(rules.seat_name, seats))
    if opener is None and len(seats) > 1:
        raise DealError(f"Give `opener`, the seat that leads to the first trick: {names}.")
    for lead in (*likely, *leads):
        if opener in (None, lead[0]):
            return lead
    why = f"that falls to {names}"
    if card := leads[0][1]:
        why = f"it cannot hold {'the lowest club' if rules.kitty else card.symbol}"
    raise DealError(f"The opener cannot be {rules.seat_name(opener or 0)}: {why}.")


def _follow(
    account: Account,
    start: Start,
    passes: KnownPasses,
    lead: Lead,
    plays: tuple[Card, ...],
    players: Mapping[int, int],
) -> View:
    """The view after the plays, or an error that names the first that no deal allows."""
    rules = account.rules
    clues = account.clues(lead)

    def view_with(clues: Clues) -> View:
        hands = Deals(clues.possible, clues.sizes).deal(0)
        return view(reconstruct(start, passes, account.exposures, clues, hands), account.seat)

    for count, card in enumerate(plays):
        player = clues.turn
        if players.get(count, player) != player:
            raise DealError(
                f"In trick {count // rules.players + 1}, {rules.seat_name(players[count])} cannot "
                f"play {card.symbol}. It is {rules.seat_name(player)}'s turn."
            )
        may_hold = clues.possible[player] & card._bit
        shown = clues.play(card) if may_hold else []
        if may_hold and clues.can_be_met():
            continue
        if card in plays[:count]:
            why = f"It was played in trick {plays.index(card) // rules.players + 1}."
        elif player == account.seat:
            why = str(why_illegal(view_with(account.clues(lead, plays[:count])), card))
        elif may_hold:
            why = nothing_fits(shown)
        else:
            why = not_held((account.clues(lead, plays[:n]) for n in range(count + 1)), player, card)
        raise DealError(
            f"In trick {count // rules.players + 1}, {rules.seat_name(player)} cannot play "
            f"{card.symbol}. {why}"
        )
    return view_with(clues)


_SHOWS = {
    Reason.WRONG_OPENING_LEAD: "no card with which the rules open",
    Reason.MUST_FOLLOW_SUIT: "none of the suit led",
    Reason.POINTS_ON_FIRST_TRICK: "nothing but points to play on the first trick",
    Reason.HEARTS_NOT_BROKEN: "nothing but hearts to lead before they are broken",
    Reason.EXPOSED_TOO_EARLY: "no other card to play in the suit of its exposed card",
    Reason.RESTRICTED: "no card to play that `restrict` allows",
}


def nothing_fits(shown: list[Reason]) -> str:
    if not shown:
        return "The other seats could not then hold the cards that are left."
    hand = " and ".join(_SHOWS[reason] for reason in dict.fromkeys(shown))
    return f"That shows a hand with {hand}, and no deal allows one."


def not_held(steps: Iterable[Clues], player: int, card: Card) -> str:
    """Why `player` cannot hold `card`: the step at which that became known."""
    clues = next(clues for clues in steps if not clues.possible[player] & card._bit)
    rules = clues.rules
    if clues.plays:
        trick = (len(clues.plays) - 1) // rules.players + 1
        return f"Their {clues.plays[-1].symbol} in trick {trick} showed that they do not hold it."
    holders = [seat for seat, cards in enumerate(clues.possible) if cards & card._bit]
    if not holders:
        return (
            "It is gone." if card in rules.deck else "The deck under these rules does not have it."
        )
    if holders == [clues.kitty]:
        return "It is in the kitty."
    return f"It is in the hand of {rules.seat_name(holders[0])}."
