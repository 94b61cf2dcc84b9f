"""A whole game: its deals, its beginning and its end, and playing it again."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import count, islice
from typing import Any

from attrs import evolve

from pyhearts._base.text import N_
from pyhearts.core.arguments import check_seed, in_order, seed_or_new
from pyhearts.core.cards import QUEEN, Cards, as_cards, cards_in, mask_of, read, symbols
from pyhearts.core.errors import DealError, Reason
from pyhearts.core.history import HandLog, Start, read_start
from pyhearts.core.limits import opens_by_last_queen
from pyhearts.core.moves import (
    Move,
    apply_move,
    await_exposures,
    await_passes,
    play_card,
    with_choice,
    with_passes,
)
from pyhearts.core.refusals import refusal, wrong_phase
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.scoring import SheetRow, ends_on_target, lowest
from pyhearts.core.state import GameState, Hand, Phase, check_state, log_of


class Achievement(StrEnum):
    """A win worth recording."""

    VICTORY = "victory"
    """Winning a whole game, played to its target, without scoring in any hand."""
    PERFECT = "perfect"
    """A Victory with a moon on every hand."""

    def __repr__(self) -> str:
        return f"Achievement.{self.name}"


def new_game(rules: Rules = WINDOWS, *, seed: int | None = None) -> GameState:
    """A game with its first hand dealt.

    Args:
        rules: Windows Hearts unless given.
        seed: From 0 to 2**128 - 1; it fixes every deal. `None` draws one from the system.
    """
    check_rules(rules)
    seed = seed_or_new(seed)
    return first_hand(rules, seed, Start(0, (0,) * rules.players), deal(rules, seed, 0))


def from_hands(
    hands: Iterable[Cards],
    rules: Rules = WINDOWS,
    *,
    hand_index: int = 0,
    totals: Iterable[int] | None = None,
    seed: int | None = None,
    sheet: Iterable[SheetRow] = (),
    opener: int | None = None,
) -> GameState:
    """A game that starts from a given deal, before its pass.

    Args:
        hands: Each seat's cards. Under rules with a kitty, it is what they leave out.
        rules: Windows Hearts unless given.
        hand_index: The number of this hand, from 0, which sets the direction of the pass.
        totals: The totals so far: unless given, those of the sheet's last row, or else 0.
        seed: What later deals come from. Without one, `next_hand` must be given each deal.
        sheet: The rows of the hands just before this one, to carry in.
        opener: Under `opening="last_queen"` after hand 0, who took Q♠ in the hand before. Unless
            given, the seat to the dealer's left opens.

    Raises:
        DealError: The hands do not share out the deck, or no game goes on from these scores.
    """
    check_rules(rules)
    start = read_start(rules, hand_index, totals, sheet, opener)
    seed = None if seed is None else check_seed(seed)
    return first_hand(rules, seed, start, read_deal(hands, rules))


def next_hand(state: GameState, hands: Iterable[Cards] | None = None) -> GameState:
    """The next hand, dealt from the seed or, for a real table, as `hands` gives it.

    Raises:
        IllegalMoveError: This hand is not over, or the game is.
        DealError: `hands` is no deal, or there is neither a deal nor a seed.
    """
    check_state(state)
    if state.phase is not Phase.HAND_OVER:
        raise wrong_phase(state, N_("The next hand cannot be dealt"))
    if hands is not None:
        return later_hand(state, read_deal(hands, state.rules))
    if state.seed is None:
        raise DealError("This game has no seed, so give the deal: next_hand(state, hands).")
    return later_hand(state, deal(state.rules, state.seed, state.hand_index + 1))


def quit_game(state: GameState) -> GameState:
    """End the game now. The lowest totals win; nobody does if no hand was finished or carried in.

    An unfinished hand is not scored, and the cards of an unfinished trick go back to their hands.

    Raises:
        IllegalMoveError: The game is already over.
    """
    check_state(state)
    if state.phase is Phase.GAME_OVER:
        raise wrong_phase(state, N_("There is nothing to quit"))
    stage = state._stage
    winners = lowest(state.totals) if state.sheet or stage.hand.start.carries_scores else ()
    status = stage.status._replace(phase=Phase.GAME_OVER, winners=winners, was_quit=True)
    return GameState(evolve(stage, status=status), state._table)


def achievement(state: GameState, seat: int) -> Achievement | None:
    """What `seat` earned in this game. One that was quit, or taken up part-way, earns nothing."""
    check_state(state)
    rules = state.rules
    start = state._stage.hand.start
    seat = check_seat(seat, rules)
    whole_game = not (state.was_quit or start.carries_scores or start.position)
    won = seat in state.winners and ends_on_target(state.totals, rules)
    if not (whole_game and won) or any(row.scores[seat] for row in state.sheet):
        return None
    every_moon = all(row.shooter in rules.team(seat) for row in state.sheet)
    return Achievement.PERFECT if every_moon else Achievement.VICTORY


def first_hand(rules: Rules, seed: int | None, start: Start, dealt: tuple[int, ...]) -> GameState:
    hand = Hand(
        rules=rules,
        seed=seed,
        start=start,
        past=(),
        index=start.hand_index,
        opener=start.opener,
        sheet_before=start.sheet,
        totals_before=start.totals,
        route=() if start.position else rules.pass_route(start.hand_index),
        **_as_dealt(dealt, rules),
    )
    return await_passes(hand)


def later_hand(state: GameState, dealt: tuple[int, ...]) -> GameState:
    last = state._stage.hand
    rules = last.rules
    hand = Hand(
        rules=rules,
        seed=last.seed,
        start=last.start,
        past=(*last.past, log_of(state)),
        index=last.index + 1,
        opener=_queens_taker(state) if opens_by_last_queen(rules, last.index + 1) else None,
        sheet_before=state.sheet,
        totals_before=state.totals,
        route=rules.pass_route(last.index + 1),
        **_as_dealt(dealt, rules),
    )
    return await_passes(hand)


def _as_dealt(dealt: tuple[int, ...], rules: Rules) -> dict[str, Any]:
    """The cards of a `Hand` in which nobody has chosen anything yet."""
    return {
        "dealt": dealt,
        "passes": ((),) * rules.players,
        "held": dealt,
        "exposures": (None,) * rules.players if rules.exposable else (),
    }


def _queens_taker(state: GameState) -> int:
    return next(seat for seat, pile in enumerate(state._stage.piles) if pile & QUEEN)


def deal(rules: Rules, seed: int, hand_index: int) -> tuple[int, ...]:
    """Each seat's cards. Users' seeds rely on every detail, which docs/cards.md specifies."""
    cards = list(rules.deck)
    stream = _random_bytes(seed, hand_index)
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        # Bytes past the last whole multiple would favour the first cards.
        while (byte := next(stream)) >= 256 - 256 % choices:
            pass
        chosen = byte % choices
        cards[last], cards[chosen] = cards[chosen], cards[last]
    dealt = cards[: rules.players * rules.hand_size]  # The rest is the kitty.
    return tuple(mask_of(dealt[seat :: rules.players]) for seat in range(rules.players))


def _random_bytes(seed: int, hand_index: int) -> Iterator[int]:
    import hashlib  # Here, since it loads OpenSSL, which only a deal from a seed needs.

    texts = (f"pyhearts:{seed}:{hand_index}:{block}" for block in count())
    return (byte for text in texts for byte in hashlib.sha256(text.encode()).digest())


def read_deal(hands: Iterable[Cards], rules: Rules) -> tuple[int, ...]:
    """Each seat's cards, if the hands share out evenly all of the deck but its kitty."""
    hands = in_order(hands, "The deal", 52, DealError)
    if len(hands) != rules.players:
        raise DealError(f"The deal has {len(hands)} hands, for {rules.players} players.")
    masks = read_piles(hands, rules, "The deal", 0 if rules.kitty else rules.deck.mask)
    for seat, mask in enumerate(masks):
        if mask.bit_count() != rules.hand_size:
            raise DealError(
                f"The deal gives {rules.seat_name(seat)} {mask.bit_count()} cards, "
                f"not {rules.hand_size}."
            )
    return masks


def read_piles(piles: Iterable[Cards], rules: Rules, name: str, needed: int = 0) -> tuple[int, ...]:
    """The mask of each pile, if they hold cards of the deck once each, and all those `needed`."""
    masks = []
    seen = 0
    doubled = 0
    for pile in piles:
        # By the 53rd, some card has come twice.
        cards = as_cards(pile[:53]) if type(pile) is list else tuple(islice(read(pile), 53))
        mask = mask_of(cards)
        if mask.bit_count() < len(cards):
            doubled |= mask_of(card for card in cards if cards.count(card) > 1)
        doubled |= seen & mask
        seen |= mask
        masks.append(mask)
    faults = {
        "dealt twice": doubled,
        "not in the deck under these rules": seen & ~rules.deck.mask,
        "missing": needed & ~seen,
    }
    if found := [f"{fault}: {symbols(cards)}" for fault, cards in faults.items() if cards]:
        raise DealError(f"{name} is wrong ({'; '.join(found)}).")
    return tuple(masks)


Step = tuple[GameState, Move | None]
"""A state and the move that was made from it, which is `None` for the last state of a hand."""


def replay(state: GameState) -> Iterator[GameState]:
    """Every state of the game, from its first to this one, with the passes in seat order."""
    check_state(state)
    return _states(state)


def replay_moves(state: GameState) -> Iterator[tuple[GameState, Move]]:
    """Every move of the game with the state before it, and the passes in seat order."""
    check_state(state)
    return ((before, move) for before, move in _game_steps(state) if move)


def undo(state: GameState, seat: int) -> GameState:
    """The state before this seat's last move in this hand, with all that followed taken back.

    Other seats' passes and exposures stand. The players have seen the cards that are taken back, so
    it is for the host to allow.

    Raises:
        IllegalMoveError: The seat has made no move, its pass has been exchanged or its exposure
            shown, or the hand is played out or quit.
    """
    check_state(state)
    hand = state._stage.hand
    seat = check_seat(seat, hand.rules)
    if state.phase is Phase.PASSING and hand.passes[seat]:
        return with_passes(hand, with_choice(hand.passes, seat, ()))
    if state.phase is Phase.EXPOSING and hand.exposures[seat] is not None:
        return await_exposures(evolve(hand, exposures=with_choice(hand.exposures, seat, None)))
    if state.phase is Phase.PLAYING:
        for before, move in reversed(list(hand_steps(state))):
            if move and before.turn == seat:
                return before
    raise refusal(Reason.NOTHING_TO_UNDO, state, seat)


def hand_steps(state: GameState) -> Iterator[Step]:
    """The steps of this hand alone, as it stood before any quit."""
    hand = state._stage.hand
    first = await_passes(evolve(hand, **_as_dealt(hand.dealt, hand.rules)))
    return _steps(first, log_of(state))


def _states(last: GameState) -> Iterator[GameState]:
    for state, _ in _game_steps(last):
        yield state
    if last.was_quit:
        yield quit_game(state)


def _game_steps(last: GameState) -> Iterator[Step]:
    hand = last._stage.hand
    state = None
    for log in (*hand.past, log_of(last)):
        if state is None:
            first = first_hand(hand.rules, hand.seed, hand.start, log.dealt)
        else:
            first = later_hand(state, log.dealt)
        for state, move in _steps(first, log):
            yield state, move


def _steps(state: GameState, log: HandLog) -> Iterator[Step]:
    cards = log.cards
    given = log.position.on_table if log.position else 0
    for card in cards[:given]:
        state = play_card(state, card)
    for seat, passed in enumerate(log.passes):
        if passed:
            yield state, (move := Move(seat, passed))
            state = apply_move(state, move)
    for seat, exposed in enumerate(log.exposures):
        if exposed is not None:
            yield state, (move := Move(seat, cards_in(exposed)))
            state = apply_move(state, move)
    moon_choices = [log.moon_choice] if log.moon_choice else []
    for choice in (*cards[given:], *moon_choices):
        yield state, (move := Move(state.waiting_for[0], choice))
        state = apply_move(state, move)
    yield state, None
