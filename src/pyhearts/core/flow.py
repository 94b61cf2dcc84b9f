"""A game's beginning, its next hand, its early end, and what it earned."""

import os
from collections.abc import Iterable
from enum import StrEnum

from attrs import evolve

from pyhearts.core.card_set import Cards
from pyhearts.core.dealing import deal, read_deal
from pyhearts.core.errors import DealError
from pyhearts.core.passing import await_passes
from pyhearts.core.phases import Phase
from pyhearts.core.refusals import wrong_phase
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.seeds import SEED_BYTES, check_seed
from pyhearts.core.sheet import SheetRow, ends_on_target, lowest
from pyhearts.core.start import Start, read_start
from pyhearts.core.state import GameState, Hand, check_state, log_of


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
    seed = int.from_bytes(os.urandom(SEED_BYTES)) if seed is None else check_seed(seed)
    return first_hand(rules, seed, Start(0, (0,) * rules.players), deal(rules, seed, 0))


def from_hands(
    hands: Iterable[Cards],
    rules: Rules = WINDOWS,
    *,
    hand_index: int = 0,
    totals: Iterable[int] | None = None,
    seed: int | None = None,
    sheet: Iterable[SheetRow] = (),
) -> GameState:
    """A game that starts from a given deal, before its pass.

    Args:
        hands: Each seat's cards. Under rules with a kitty, it is what they leave out.
        rules: Windows Hearts unless given.
        hand_index: The number of this hand, from 0, which sets the direction of the pass.
        totals: The totals so far: unless given, those of the sheet's last row, or else 0.
        seed: What later deals come from. Without one, `next_hand` must be given each deal.
        sheet: The rows of the hands just before this one, to carry in.

    Raises:
        DealError: The hands do not share out the deck, or no game goes on from these scores.
    """
    check_rules(rules)
    start = read_start(rules, hand_index, totals, sheet)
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
        raise wrong_phase(state, "The next hand cannot be dealt")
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
        raise wrong_phase(state, "There is nothing to quit")
    stage = state._stage
    winners = lowest(state.totals) if state.sheet or stage.hand.start.carries_scores else ()
    status = stage.status._replace(phase=Phase.GAME_OVER, winners=winners, was_quit=True)
    return GameState(evolve(stage, status=status), state._table, 0)


def achievement(state: GameState, seat: int) -> Achievement | None:
    """What `seat` earned in this game. One that was quit, or taken up part-way, earns nothing."""
    check_state(state)
    rules, start = state.rules, state._stage.hand.start
    seat = check_seat(seat, rules)
    whole_game = not (state.was_quit or start.carries_scores or start.position)
    won = seat in state.winners and ends_on_target(state.totals, rules)
    if not (whole_game and won) or any(row.scores[seat] for row in state.sheet):
        return None
    every_moon = all(row.shooter in rules.team(seat) for row in state.sheet)
    return Achievement.PERFECT if every_moon else Achievement.VICTORY


def first_hand(rules: Rules, seed: int | None, start: Start, dealt: tuple[int, ...]) -> GameState:
    route = () if start.position else rules.pass_route(start.hand_index)
    no_passes = ((),) * rules.players
    return await_passes(
        Hand(rules, seed, start, (), start.sheet, start.totals, route, dealt, no_passes, dealt)
    )


def later_hand(state: GameState, dealt: tuple[int, ...]) -> GameState:
    last = state._stage.hand
    hand = evolve(
        last,
        past=(*last.past, log_of(state)),
        sheet_before=state.sheet,
        totals_before=state.totals,
        route=last.rules.pass_route(last.index + 1),
        dealt=dealt,
        passes=((),) * last.rules.players,
        held=dealt,
    )
    return await_passes(hand)
