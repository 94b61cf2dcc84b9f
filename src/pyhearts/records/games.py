"""A saved game: the one writer, and the reader that plays a file through the rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pyhearts as ph
from pyhearts._base.text import a_kind, either, quote
from pyhearts.core.arguments import MAX_NUMBER, check_kind, check_seed, one_of, whole_number
from pyhearts.core.history import read_start
from pyhearts.core.positions import began_as_position
from pyhearts.core.state import log_of
from pyhearts.records.files import MEGABYTE, FilePath, as_path, read_file, write_file
from pyhearts.records.json_values import LARGEST_EXACT, lay_out, parse_json
from pyhearts.records.rules_json import (
    Scoring,
    beyond_format_1,
    needs_format_2,
    rules_from_dict,
    rules_to_dict,
)

FORMAT = "pyhearts-game"
NEWEST_VERSION = 2

MAX_HANDS = 10_000
MAX_BYTES = 32 * MEGABYTE

# No hand needs 250 commas and brackets. Counting them refuses a flood of values unparsed.
_MAX_MARKS = 250 * MAX_HANDS

# Looking a code up is quicker than `str`, and a table saves after every move.
_CODES = tuple(str(card) for card in ph.Card)


def dumps(state: ph.GameState) -> str:
    """The whole game up to `state`, as JSON. It holds every secret: all hands, and the seed.

    It is in format 1, which every release reads, unless the game needs format 2.

    Raises:
        RecordError: The game is longer than the 10,000 hands that `loads` takes, or its `scoring`
            function has no name, as a lambda has none.
    """
    return lay_out(checked_dict(state)) + "\n"


def loads(text: str | bytes, *, scoring: Scoring | None = None) -> ph.GameState:
    """The state that a saved game leads to, with every move checked by the rules.

    Args:
        text: The saved game.
        scoring: The game's `scoring` function, if it has one. The text holds only its name.

    Raises:
        RecordError: The text is no saved game, holds an illegal move, is in a newer format, or
            is past 10,000 hands or 32 MB. Or `scoring` is not the function that it names.
    """
    if not isinstance(text, str | bytes):
        raise ph.RecordError(f"This needs the text of a saved game, not {a_kind(type(text))}.")
    return game_from_dict(parse(text, "Saved game"), "Saved game", scoring)


def save(state: ph.GameState, path: FilePath) -> None:
    """Write the game to a file. If that fails or is cut off, the file stays as it was.

    Raises:
        RecordError: The file cannot be written, or `dumps` would refuse the game.
    """
    write_file(as_path(path), dumps(state).encode())


def load(path: FilePath, *, scoring: Scoring | None = None) -> ph.GameState:
    """The game in a file, which may be UTF-8, UTF-16 or UTF-32. `scoring` is as for `loads`.

    Raises:
        RecordError: The file cannot be read, or `loads` would refuse its text.
    """
    path = as_path(path)
    return game_from_dict(parse(read_file(path, MAX_BYTES), str(path)), str(path), scoring)


def checked_dict(state: ph.GameState) -> dict[str, Any]:
    """The JSON values of a game, if it is short enough to be read back."""
    check_kind(state, ph.GameState)
    check_length(len(state.sheet) + (not state.is_scored))
    return game_to_dict(state)


def parse(text: str | bytes, source: str) -> object:
    """The JSON value of a text that is within the limits of a saved game."""
    with located(source):
        if len(text) > MAX_BYTES:
            raise ph.RecordError(f"It is too large: the most is {MAX_BYTES // MEGABYTE} MB.")
        marks = map(text.count, ",[{") if isinstance(text, str) else map(text.count, b",[{")
        if sum(marks) > _MAX_MARKS:
            raise ph.RecordError(f"It holds too much: the most is {MAX_HANDS:,} hands.")
        return parse_json(text)


def game_to_dict(state: ph.GameState) -> dict[str, Any]:
    """The game in the oldest format that holds it, so that as many releases as can will read it."""
    first, is_position = next(ph.replay(state)), began_as_position(state)
    rows = [
        {"scores": row.scores, "totals": row.totals, "shooter": row.shooter} for row in first.sheet
    ]
    start: dict[str, Any] = {"hand_index": first.hand_index, "totals": first.totals, "sheet": rows}
    hands = list(_hands(state))
    if is_position:
        taken = [_codes(cards) for cards in first.taken]
        start["position"] = {"leader": first.leader, "table": _codes(first.table), "taken": taken}
        hands[0]["deal"] = [_codes(cards) for cards in first.hands]
    return {
        "format": FORMAT,
        "version": 2 if is_position or any(beyond_format_1(state.rules)) else 1,
        "rules": rules_to_dict(state.rules),
        "seed": None if state.seed is None else str(state.seed),
        "start": start,
        "hands": hands,
        "quit": state.was_quit,
    }


def _hands(state: ph.GameState) -> Iterator[dict[str, Any]]:
    for record in state.history:
        yield _hand(record.deal, record.passes, record.tricks, record.moon_choice)
    if not state.is_scored:
        log = log_of(state)  # Unlike `state.table`, it keeps a trick that quitting broke off.
        deal = map(ph.CardSet.from_mask, log.dealt)
        yield _hand(deal, log.passes if log.route else (), log.rounds(state.rules), None)


def _hand(
    deal: Iterable[ph.CardSet],
    passes: Sequence[Sequence[ph.Card]],
    tricks: Iterable[ph.Trick],
    moon_choice: ph.MoonChoice | None,
) -> dict[str, Any]:
    hand: dict[str, Any] = {"deal": [_codes(cards) for cards in deal]}
    if passes:
        hand["passes"] = [_codes(cards) or None for cards in passes]
    hand["tricks"] = [_codes(trick.cards) for trick in tricks]
    if moon_choice:
        hand["moon_choice"] = moon_choice
    return hand


def _codes(cards: Iterable[ph.Card]) -> list[str]:
    return [_CODES[card.index] for card in cards]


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


def game_from_dict(
    value: object, source: str, scoring: Scoring | None, rules: ph.Rules | None = None
) -> ph.GameState:
    """The state that `value` leads to. Errors call the file `source`.

    `rules` are those of `value`, if they have been read before.
    """
    with located(source):
        version = read_version(value, FORMAT, NEWEST_VERSION, "a saved game")
        optional = ("rules", "seed", "start", "quit", "$schema")
        data = _object(value, "A saved game", ("format", "version", "hands"), optional)
        seed = _seed(data.get("seed"))
        was_quit = one_of(data.get("quit", False), "quit", (True, False))
        hands = _list(data["hands"], "hands")
        if not hands:
            raise ph.RecordError("hands is empty, but a game has at least its first deal.")
    with located(f"{source}, rules"):
        rules = rules or rules_from_dict(data.get("rules", {}), scoring, format_1=version == 1)
    with located(f"{source}, start"):
        start, position = _start(data.get("start", {}), version)
    with located(source):
        check_length(len(start["sheet"]) + len(hands))
    with located(f"{source}, start"):
        read_start(rules, **start)  # Alone, so that its faults are not blamed on a hand.

    for number, given in enumerate(hands, 1):
        where = f"{source}, hand {start['hand_index'] + number}"
        if start["hand_index"]:
            where += f" (number {number} in the file)"
        with located(where):
            hand = _object(given, "A hand", ("deal",), ("passes", "tricks", "moon_choice"))
            deal = [_list(cards, "Each seat's deal") for cards in _list(hand["deal"], "deal")]
            if number == 1:
                state = _first_state(deal, rules, seed, start, position)
            else:
                state = ph.next_hand(state, deal)
        state = _play_hand(state, hand, where)
        if number < len(hands) and state.waiting_for:
            raise ph.RecordError(f"{where}, {_what_is_missing(state)}, yet another hand follows.")
    with located(source):
        return ph.quit_game(state) if was_quit else state


def read_version(value: object, format_name: str, newest: int, kind: str) -> int:
    """Comes before all else, since a newer format may differ in any other way."""
    if not isinstance(value, dict) or value.get("format") != format_name:
        raise ph.RecordError(f'This is not {kind}, which has "format": "{format_name}".')
    version = whole_number(value.get("version"), "version", 1, MAX_NUMBER)
    if version > newest:
        raise NewerFormatError(
            f"This is {kind} in format version {version}, which is newer than the {newest} that "
            f"pyhearts {ph.__version__} reads: upgrade pyhearts."
        )
    return version


def _seed(value: object) -> int | None:
    if isinstance(value, int | float) and value > LARGEST_EXACT:
        raise ph.RecordError("Put the seed in quotes: as a number, one this large gets rounded.")
    if isinstance(value, str) and re.fullmatch("[0-9]{1,39}", value):
        value = int(value)
    return None if value is None else check_seed(value)


def _start(value: object, version: int) -> tuple[dict[str, Any], dict[str, Any] | None]:
    """The keywords for `from_hands`, and those that only `from_position` takes, if it is one."""
    start = _object(value, "The start", (), ("hand_index", "totals", "sheet", "position"))
    if "position" in start and version == 1:
        raise needs_format_2("A position is not in format 1. It")
    rows = _list(start.get("sheet", []), "sheet")
    check_length(len(rows))
    sheet = []
    for number, given in enumerate(rows, 1):
        row = _object(given, f"Row {number} of the sheet", ("scores", "totals"), ("shooter",))
        sheet.append(ph.SheetRow(row["scores"], row["totals"], row.get("shooter")))
    scores = {
        "hand_index": whole_number(start.get("hand_index", 0), "hand_index", 0, MAX_NUMBER),
        "totals": _list(start["totals"], "totals") if "totals" in start else None,
        "sheet": sheet,
    }
    if "position" not in start:
        return scores, None
    if sheet:
        raise ph.RecordError("A position takes totals, but no rows of a sheet.")
    position = _object(start["position"], "The position", ("leader",), ("table", "taken"))
    _list(position.get("table", []), "table")
    for cards in _list(position.get("taken", []), "taken"):
        _list(cards, "Each seat's taken cards")
    return scores, position


def _first_state(
    deal: list[Any],
    rules: ph.Rules,
    seed: int | None,
    start: dict[str, Any],
    position: dict[str, Any] | None,
) -> ph.GameState:
    if position is None:
        return ph.from_hands(deal, rules, seed=seed, **start)
    hand_index, totals = start["hand_index"], start["totals"]
    return ph.from_position(
        deal, rules, hand_index=hand_index, totals=totals, seed=seed, **position
    )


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
        if not state.pass_route:
            why = "As a position" if rules.pass_route(state.hand_index) else "Under these rules"
            raise ph.RecordError(f"{why}, this hand has no pass.")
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
    given = state.table  # Only a position starts with any.
    if given and tuple(map(ph.Card, cards[: len(given)])) != given:
        table = " ".join(card.symbol for card in given)
        raise ph.RecordError(f"It must start with the cards on the position's table, {table}.")
    for card in map(ph.Card, cards[len(given) :]):
        try:
            state = ph.play_card(state, card)
        except ph.IllegalMoveError as error:
            if state.turn is None:
                raise
            played = f"{_seat(state, state.turn)} plays {card.symbol}"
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
