"""Plays the JSON values of a saved game through the rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyhearts as ph
from pyhearts._base.arguments import MAX_NUMBER, one_of, whole_number
from pyhearts._base.quoting import either, quote
from pyhearts.core import check_seed
from pyhearts.records.game_writer import FORMAT, VERSION
from pyhearts.records.json_text import LARGEST_EXACT
from pyhearts.records.rules_json import rules_from_dict

MAX_HANDS = 10_000


class NewerFormatError(ph.RecordError):
    """The file is sound, but a later release wrote it."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Turns any refusal into a `RecordError` that starts with its place in the file."""
    try:
        yield
    except ph.HeartsError as error:
        kind = NewerFormatError if isinstance(error, NewerFormatError) else ph.RecordError
        raise kind(f"{where}: {error}") from None


def check_length(hands: int) -> None:
    if hands > MAX_HANDS:
        raise ph.RecordError(f"A saved game holds at most {MAX_HANDS:,} hands, not {hands:,}.")


def game_from_dict(value: object, source: str) -> ph.GameState:
    """The state that `value` leads to. Errors call the file `source`."""
    with located(source):
        _check_format(value)
        optional = ("rules", "seed", "start", "quit", "$schema")
        data = _object(value, "A saved game", ("format", "version", "hands"), optional)
        seed = _seed(data.get("seed"))
        was_quit = one_of(data.get("quit", False), "quit", (True, False))
        hands = _list(data["hands"], "hands")
        if not hands:
            raise ph.RecordError("hands is empty, but a game has at least its first deal.")
    with located(f"{source}, rules"):
        rules = rules_from_dict(data.get("rules", {}))
    with located(f"{source}, start"):
        start = _start(data.get("start", {}))
    with located(source):
        check_length(len(start["sheet"]) + len(hands))
    with located(f"{source}, start"):
        # Any deal will do to try the start alone, so that its faults are not blamed on a hand.
        piles = [list(rules.deck)[seat :: rules.players] for seat in range(rules.players)]
        state = ph.from_hands(piles, rules, **start)

    for number, given in enumerate(hands, 1):
        where = f"{source}, hand {start['hand_index'] + number}"
        if start["hand_index"]:
            where += f" (number {number} in the file)"
        with located(where):
            hand = _object(given, "A hand", ("deal",), ("passes", "tricks", "moon_choice"))
            deal = [_list(cards, "Each seat's deal") for cards in _list(hand["deal"], "deal")]
            if number == 1:
                state = ph.from_hands(deal, rules, seed=seed, **start)
            else:
                state = ph.next_hand(state, deal)
        state = _play_hand(state, hand, where)
        if number < len(hands) and state.waiting_for:
            raise ph.RecordError(f"{where}, {_what_is_missing(state)}, yet another hand follows.")
    with located(source):
        return ph.quit_game(state) if was_quit else state


def _check_format(value: object) -> None:
    """Comes before all else, since a newer format may differ in any other way."""
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise ph.RecordError(f'This is not a saved game, which has "format": "{FORMAT}".')
    version = whole_number(value.get("version"), "version", 1, MAX_NUMBER)
    if version > VERSION:
        raise NewerFormatError(
            f"This game is in format version {version}, which is newer than the {VERSION} that "
            f"pyhearts {ph.__version__} reads: upgrade pyhearts."
        )


def _seed(value: object) -> int | None:
    if isinstance(value, int | float) and value > LARGEST_EXACT:
        raise ph.RecordError("Put the seed in quotes: as a number, one this large gets rounded.")
    if isinstance(value, str) and re.fullmatch("[0-9]{1,39}", value):
        value = int(value)
    return None if value is None else check_seed(value)


def _start(value: object) -> dict[str, Any]:
    """The keywords for `from_hands`."""
    start = _object(value, "The start", (), ("hand_index", "totals", "sheet"))
    rows = _list(start.get("sheet", []), "sheet")
    check_length(len(rows))
    sheet = []
    for number, given in enumerate(rows, 1):
        row = _object(given, f"Row {number} of the sheet", ("scores", "totals"), ("shooter",))
        sheet.append(ph.SheetRow(row["scores"], row["totals"], row.get("shooter")))
    return {
        "hand_index": whole_number(start.get("hand_index", 0), "hand_index", 0, MAX_NUMBER),
        "totals": _list(start["totals"], "totals") if "totals" in start else None,
        "sheet": sheet,
    }


def _play_hand(state: ph.GameState, hand: dict[str, Any], where: str) -> ph.GameState:
    if "passes" in hand:
        with located(f"{where}, passes"):
            state = _pass(state, _list(hand["passes"], "passes"))
    with located(where):
        tricks = _list(hand.get("tricks", []), "tricks")
    for number, cards in enumerate(tricks, 1):
        with located(f"{where}, trick {number}"):
            state = _play_trick(state, _list(cards, "A trick"), may_be_short=number == len(tricks))
    if "moon_choice" in hand:
        with located(f"{where}, moon_choice"):
            state = ph.choose_moon(state, hand["moon_choice"])
    return state


def _pass(state: ph.GameState, passes: list[Any]) -> ph.GameState:
    rules = state.rules
    if len(passes) != rules.players:
        raise ph.RecordError(f"There are {len(passes)} passes, for {rules.players} players.")
    for seat, cards in enumerate(passes):
        if cards is None:
            continue
        if not state.pass_offset:
            raise ph.RecordError("Under these rules, this hand has no pass.")
        try:
            state = ph.apply_pass(state, seat, _list(cards, "A pass"))
        except ph.IllegalMoveError as error:
            named = " ".join(card.symbol for card in ph.CardSet(cards)) or "nothing"
            raise ph.RecordError(f"{_seat(state, seat)} passes {named}. {error}") from None
    return state


def _play_trick(state: ph.GameState, cards: list[Any], *, may_be_short: bool) -> ph.GameState:
    players = state.rules.players
    if not (1 if may_be_short else players) <= len(cards) <= players:
        raise ph.RecordError(f"A trick has {players} cards, not {len(cards)}.")
    for card in cards:
        try:
            state = ph.play_card(state, card)
        except ph.IllegalMoveError as error:
            if state.turn is None:
                raise
            played = f"{_seat(state, state.turn)} plays {ph.Card(card).symbol}"
            raise ph.RecordError(f"{played}. {error}") from None
    return state


def _what_is_missing(state: ph.GameState) -> str:
    seat = _seat(state, state.waiting_for[0])
    if state.phase is ph.Phase.PASSING:
        return f"passes: {seat} has not passed"
    if state.phase is ph.Phase.MOON_CHOICE:
        return f"moon_choice: {seat} has not chosen"
    return f"trick {len(state.tricks) + 1}: {seat} has not played"


def _seat(state: ph.GameState, seat: int) -> str:
    return state.rules.seat_name(seat).capitalize()


def _object(
    value: object, name: str, required: tuple[str, ...], optional: tuple[str, ...]
) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ph.RecordError(f"{name} must be an object, not {quote(value)}.")
    for key in value:
        if key not in required and key not in optional:
            known = either((*required, *optional))
            raise ph.RecordError(f"{name} has the unknown key {quote(key)}: use {known}.")
    for key in required:
        if key not in value:
            raise ph.RecordError(f"{name} needs the key {key!r}.")
    return value


def _list(value: object, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise ph.RecordError(f"{name} must be a list, not {quote(value)}.")
    return value
