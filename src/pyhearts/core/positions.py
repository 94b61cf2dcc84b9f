"""A game that starts in the middle of a hand."""

from collections.abc import Iterable

from pyhearts.core.arguments import check_seed, in_order
from pyhearts.core.cards import (
    CLUBS,
    QUEEN,
    Cards,
    CardSet,
    card_set,
    distinct_in_order,
    mask_of,
    symbols,
)
from pyhearts.core.errors import DealError
from pyhearts.core.game import first_hand, read_piles
from pyhearts.core.history import GivenPosition, read_start
from pyhearts.core.limits import opening_cards
from pyhearts.core.moves import play_card, why_illegal
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.scoring import scoring_cards
from pyhearts.core.state import GameState


def from_position(
    hands: Iterable[Cards],
    rules: Rules = WINDOWS,
    *,
    leader: int,
    table: Cards = (),
    taken: Iterable[Cards] | None = None,
    hand_index: int = 0,
    totals: Iterable[int] | None = None,
    seed: int | None = None,
) -> GameState:
    """A game that starts in the middle of a hand, with no invented past.

    Whether hearts are broken, and whether this is the first trick, follow from the cards that are
    missing. The hand has no pass, and its `tricks` start empty.

    Args:
        hands: The cards that each seat holds now.
        rules: Windows Hearts unless given. They may not have a kitty, or cards to expose.
        leader: The seat that leads, or has led, to the trick in play.
        table: The cards of that trick so far, in the order played.
        taken: The cards in each seat's tricks. Those without points may be left out, except under
            `sun`, `no_tricks_bonus` or `scoring`.
        hand_index: The number of this hand, from 0.
        totals: Each seat's total before this hand; 0 unless given.
        seed: What later deals come from. Without one, `next_hand` must be given each deal.

    Raises:
        DealError: No game reaches this position. The message says why.
    """
    check_rules(rules)
    leader = check_seat(leader, rules)
    players = rules.players
    start = read_start(rules, hand_index, totals, ())
    if start.opener is not None:
        start = start._replace(opener=leader)
    seed = None if seed is None else check_seed(seed)
    played = distinct_in_order(table, "The table")
    if len(played) >= players:
        raise DealError(f"The table holds at most {players - 1} cards: a full trick is taken.")
    held = list(read_piles((*per_seat(hands, "hands", rules), played), rules, "The position")[:-1])
    for seat, card in enumerate(played, leader):
        held[seat % players] |= card._bit
    _check_sizes(held, mask_of(played), rules)

    position = read_position(rules, start.hand_index, rules.deck.mask & ~sum(held), taken, leader)
    start = start._replace(position=position._replace(on_table=len(played)))
    state = first_hand(rules, seed, start, tuple(held))
    if (opener := state.waiting_for[0]) != leader:
        raise DealError(
            f"No card is missing, so this is the first trick, and {rules.seat_name(opener)} leads "
            f"to it, not {rules.seat_name(leader)}."
        )
    for card in played:
        if error := why_illegal(state, card):
            raise DealError(f"{card.symbol} cannot be on the table. {error}")
        state = play_card(state, card)
    return state


def read_position(
    rules: Rules, hand_index: int, gone: int, taken: Iterable[Cards] | None, leader: int
) -> GivenPosition:
    """The public side of a position, if a game reaches it.

    Nothing here looks at who holds what, so that it tells a seat nothing about the other hands.
    """
    players = rules.players
    if rules.kitty:
        raise DealError(
            "A position cannot have a kitty, since nothing tells which cards were in it."
        )
    if rules.exposable:
        raise DealError(
            "A position cannot have cards to expose, since nothing tells which were exposed, or in "
            "which suits a trick has been led."
        )
    given = [()] * players if taken is None else per_seat(taken, "taken", rules)
    piles = read_piles(given, rules, "`taken`")
    if in_play := sum(piles) & ~gone:
        raise DealError(f"{symbols(in_play)} cannot be both taken and still in play.")
    if unplaced := gone & ~sum(piles) & (counted := cards_that_count(rules)).mask:
        why = "every card counts under these rules" if counted == rules.deck else "points count"
        raise DealError(f"Say in `taken` who took {symbols(unplaced)}, since {why}.")
    if not gone:
        return GivenPosition(0, piles, None)

    is_any_club = rules.opening == "any_club"
    openers = CLUBS if is_any_club else mask_of(opening_cards(rules, hand_index))
    if openers and not gone & openers:
        lead = "some club" if is_any_club else symbols(openers)
        raise DealError(f"This is not the first trick, so {lead} must be gone: it opens the hand.")
    tricks = gone.bit_count() // players
    needed = [-(-pile.bit_count() // players) for pile in piles]
    if sum(needed) > tricks:
        raise DealError(f"`taken` needs {sum(needed)} tricks, but the missing cards make {tricks}.")
    if sum(needed) == tricks and not needed[leader]:
        name = rules.seat_name(leader)
        raise DealError(f"The leader took the last trick, but `taken` leaves none for {name}.")
    return GivenPosition(gone, piles, leader)


def cards_that_count(rules: Rules) -> CardSet:
    """The cards whose takers the score, or the next opening lead, depends on."""
    if rules.sun or rules.no_tricks_bonus:
        return rules.deck
    counted = scoring_cards(rules)
    return counted | card_set(QUEEN) if rules.opening == "last_queen" else counted


def began_as_position(state: GameState) -> bool:
    """Whether `from_position` started this game."""
    return state._stage.hand.start.position is not None


def per_seat(piles: Iterable[Cards], name: str, rules: Rules) -> tuple[Cards, ...]:
    piles = in_order(piles, name, 52, DealError)
    if len(piles) != rules.players:
        raise DealError(f"{name} must list cards for {rules.players} seats, not {len(piles)}.")
    return piles


def _check_sizes(held: list[int], table: int, rules: Rules) -> None:
    if not any(held):
        raise DealError("A position needs cards to play, and every hand is empty.")
    if len({cards.bit_count() for cards in held}) > 1:
        sizes = (
            f"{rules.seat_name(s)} {(cards & ~table).bit_count()}" for s, cards in enumerate(held)
        )
        raise DealError(
            f"The sizes of the hands do not fit ({', '.join(sizes)}): they must be equal, but for "
            "one card less in each that has played to the table."
        )
