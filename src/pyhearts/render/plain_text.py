"""A position, and a whole game, as plain text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from unicodedata import combining, east_asian_width

import pyhearts as ph
from pyhearts.render import wording
from pyhearts.render.wording import counted, seat_names, symbols

_LEAST_LABEL, _LEAST_COLUMN = 6, 7


def text(position: ph.GameState | ph.View, /, names: Iterable[str] | None = None) -> str:
    """A position in a few lines: every hand for a state, and only its own seat's for a view.

    Args:
        position: A state or a view.
        names: The players' names, seat by seat.
    """
    wording.check_position(position)
    names = seat_names(position.rules, names)
    hands = wording.known_hands(position)
    table = wording.seats_and_cards(position.leader, position.table, len(names))
    first = f"{wording.heading(position)}. {wording.status(position, names)}"
    if position.phase is ph.Phase.PLAYING:
        first += " Hearts are broken." if position.hearts_broken else " Hearts are not broken."
    lines = [first, f"{_label('', names)}{_columns(['Total', 'Points', 'Table'])}  Hand"]
    for seat, name in enumerate(names):
        played = _played(table[seat], seat == position.leader) if seat in table else ""
        if isinstance(position, ph.View) and seat not in hands:
            hand = counted(position.hand_sizes[seat], "card")
        else:
            hand = _by_suit(hands[seat])
        numbers = _columns([position.totals[seat], position.points[seat], played])
        lines.append(f"{_label(name, names)}{numbers}  {hand}".rstrip())
    if isinstance(position, ph.View) and position.passed:
        received = f", received {symbols(position.received)}" if position.received else ""
        lines.append(f"Passed {symbols(position.passed)}{received}.")
    if position.tricks:
        last = position.tricks[-1]
        lines.append(
            f"Last trick: {symbols(last.cards)}, led by {names[last.leader]}, "
            f"taken by {names[last.winner]}."
        )
    return "\n".join(lines)


def transcript(state: ph.GameState, /, names: Iterable[str] | None = None) -> Iterator[str]:
    """The lines that tell a game so far: each deal, pass and trick, then the sheet and the winner.

    It shows every hand. A trick has a column for each seat, and `>` marks the card that was led.

    Args:
        state: The game.
        names: The players' names, seat by seat.
    """
    return running_transcript(ph.replay(state), seat_names(state.rules, names))


def running_transcript(states: Iterator[ph.GameState], names: Sequence[str]) -> Iterator[str]:
    """The transcript of a game's states, each line as soon as its state has come."""
    first = last = next(states)
    yield from _deal(first, names)
    for before, after in pairwise(chain([first], states)):
        last = after
        if after.hand_index != before.hand_index:
            yield ""
            yield from _deal(after, names)
        else:
            yield from _move(before, after, names)
    yield from _unfinished_trick(last, names)
    if last.sheet:
        yield ""
        yield from _sheet(last, names)
    yield ""
    yield wording.status(last, names)
    for seat in last.winners:
        if earned := ph.achievement(last, seat):
            yield f"{names[seat]} earns a {earned.capitalize()}."


def _deal(state: ph.GameState, names: Sequence[str]) -> Iterator[str]:
    passing = f"pass {wording.pass_direction(state)}" if state.pass_offset else "no pass"
    yield f"Hand {state.hand_index + 1}, {passing}"
    for name, hand in zip(names, state.hands, strict=True):
        yield f"  {_label(name, names)}  {_by_suit(hand)}"


def _move(before: ph.GameState, after: ph.GameState, names: Sequence[str]) -> Iterator[str]:
    if before.phase is ph.Phase.PASSING and after.phase is not ph.Phase.GAME_OVER:
        seat = next(seat for seat in before.waiting_for if _has_passed(after, seat))
        receiver = names[(seat + after.pass_offset) % len(names)]
        yield f"  {names[seat]} passes {symbols(ph.view(after, seat).passed)} to {receiver}."
    elif len(after.tricks) > len(before.tricks):
        trick = after.tricks[-1]
        points = f" and {counted(trick.points, 'point')}" if trick.points else ""
        ending = f"{names[trick.winner]} takes it{points}"
        yield from _trick(len(after.tricks), trick.leader, trick.cards, ending, names)
    elif after.phase is ph.Phase.GAME_OVER and len(after.sheet) == len(before.sheet):
        yield from _unfinished_trick(before, names)
        yield "  The game is quit."
    if len(after.sheet) > len(before.sheet):
        row = after.sheet[-1]
        moon = "" if row.shooter is None else f"   {names[row.shooter]} shoots the moon"
        yield f"  Score{_columns(row.scores, names)}{moon}"


def _has_passed(state: ph.GameState, seat: int) -> bool:
    return state.phase is not ph.Phase.PASSING or seat not in state.waiting_for


def _unfinished_trick(state: ph.GameState, names: Sequence[str]) -> Iterator[str]:
    if state.table:
        yield from _trick(len(state.tricks) + 1, state.leader, state.table, "", names)


def _trick(
    number: int, leader: int | None, cards: Sequence[ph.Card], ending: str, names: Sequence[str]
) -> Iterator[str]:
    if number == 1:
        yield f"  Trick{_columns(names, names)}"
    played = wording.seats_and_cards(leader, cards, len(names))
    cells = (
        _played(played[seat], seat == leader) if seat in played else ""
        for seat in range(len(names))
    )
    yield f"  {number:>5}{_columns(cells, names)}   {ending}".rstrip()


def _sheet(state: ph.GameState, names: Sequence[str]) -> Iterator[str]:
    yield "Score sheet"
    yield f"   Hand{_columns(names, names)}"
    for number, row in wording.numbered_rows(state):
        moon = "" if row.shooter is None else f"   moon: {names[row.shooter]}"
        yield f"  {number:>5}{_columns(row.totals, names)}{moon}"


def _played(card: ph.Card, led: bool) -> str:
    return f">{card.symbol}" if led else card.symbol


def _by_suit(hand: ph.CardSet) -> str:
    suits = ((suit, hand.of_suit(suit)) for suit in ph.Suit)
    return "  ".join(
        " ".join([suit.symbol, *(card.rank.symbol for card in cards)])
        for suit, cards in suits
        if cards
    )


def _label(name: str, names: Sequence[str]) -> str:
    return name + " " * (max(_LEAST_LABEL, *map(_width, names)) - _width(name))


def _columns(cells: Iterable[object], headings: Sequence[str] = ()) -> str:
    room = max([_LEAST_COLUMN, *map(_width, headings)])
    return "".join(f" {' ' * (room - _width(cell))}{cell}" for cell in map(str, cells))


def _width(words: str) -> int:
    """In a terminal, where a Chinese character takes two cells and an accent none."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in words if not combining(char))
