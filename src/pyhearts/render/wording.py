"""The words that text, pictures and the terminal game share."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import pyhearts as ph
from pyhearts._base.arguments import check_kind
from pyhearts.render.names import printable as printable
from pyhearts.render.names import seat_names as seat_names

Position: TypeAlias = ph.GameState | ph.View


def check_position(position: object) -> None:
    check_kind(position, ph.GameState, ph.View)


def symbols(cards: Iterable[ph.Card]) -> str:
    return " ".join(card.symbol for card in cards)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if abs(number) == 1 else f"{number} {thing}s"


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def pass_direction(position: Position) -> str:
    """Where this hand's pass goes: "left", "right", "across" or "2 seats left"."""
    left = position.pass_offset
    right = position.rules.players - left
    if left == right:
        return "across"
    side = "left" if left < right else "right"
    return side if 1 in (left, right) else f"{min(left, right)} seats {side}"


def heading(position: Position) -> str:
    """Where the game stands: "Hand 2, trick 5"."""
    hand = f"Hand {position.hand_index + 1}"
    if position.phase is ph.Phase.PASSING:
        return f"{hand}, pass {pass_direction(position)}"
    if position.phase is ph.Phase.PLAYING:
        return f"{hand}, trick {len(position.tricks) + 1}"
    return "Game over" if position.phase is ph.Phase.GAME_OVER else hand


def status(position: Position, names: Sequence[str]) -> str:
    """A sentence on who must act, or on how the hand or the game ended."""
    waiting = [names[seat] for seat in position.waiting_for]
    match position.phase:
        case ph.Phase.PASSING:
            return f"{listed(waiting)} to pass {counted(position.rules.pass_count, 'card')}."
        case ph.Phase.PLAYING:
            return f"{waiting[0]} to {'play' if position.table else 'lead'}."
        case ph.Phase.MOON_CHOICE:
            return f"{waiting[0]} shot the moon, and must choose to add or subtract."
        case ph.Phase.HAND_OVER:
            shooter = position.sheet[-1].shooter
            return "The hand is over." if shooter is None else f"{names[shooter]} shot the moon."
    if not position.winners:
        return "Nobody wins."
    verb = "wins" if len(position.winners) == 1 else "share the win"
    total = position.totals[position.winners[0]]
    winners = listed(names[seat] for seat in position.winners)
    return f"{winners} {verb} with {counted(total, 'point')}."


def numbered_rows(position: Position) -> list[tuple[int, ph.SheetRow]]:
    """The sheet's rows, each with the number of its hand, from 1."""
    sheet = position.sheet
    if isinstance(position, ph.GameState):
        first = next(ph.replay(position))
        return list(enumerate(sheet, first.hand_index - len(first.sheet) + 1))
    if len(sheet) > position.hand_index:
        return list(enumerate(sheet, 1))
    # The sheet may have been carried in part, so count back from this hand.
    return list(enumerate(sheet, position.hand_index + _is_scored(position) + 1 - len(sheet)))


def _is_scored(position: ph.View) -> bool:
    if position.phase is not ph.Phase.GAME_OVER:
        return position.phase is ph.Phase.HAND_OVER
    if not position.sheet or len(position.tricks) < position.rules.hand_size:
        return False
    # Every trick is played, but the game may have been quit before the shooter chose.
    # A view cannot tell that from a scored moon if the hand before scored just the same.
    return position.sheet[-1].scores in (
        ph.score_hand(position.tricks, position.rules, moon_choice="add"),
        ph.score_hand(position.tricks, position.rules, moon_choice="subtract"),
    )


def seats_and_cards(
    leader: int | None, cards: Sequence[ph.Card], players: int
) -> dict[int, ph.Card]:
    """Who played each card of a trick, in the order played."""
    if leader is None:
        return {}
    return {(leader + place) % players: card for place, card in enumerate(cards)}


def known_hands(position: Position) -> dict[int, ph.CardSet]:
    if isinstance(position, ph.View):
        return {position.seat: position.hand}
    return dict(enumerate(position.hands))
