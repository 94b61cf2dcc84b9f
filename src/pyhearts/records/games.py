"""A saved game: the one writer, and the reader that plays a file through the rules."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

import pyhearts as ph
from pyhearts._base.text import function_name, quote
from pyhearts.core.arguments import MAX_NUMBER, MAX_PLAYERS, check_kind, check_seed
from pyhearts.core.cards import as_cards, codes, symbols
from pyhearts.core.custom_rules import Restrict
from pyhearts.core.history import read_start
from pyhearts.core.moves import checked_pass, play_tricks, with_passes
from pyhearts.core.positions import began_as_position
from pyhearts.core.state import log_of
from pyhearts.records.files import (
    MEGABYTE,
    FilePath,
    as_path,
    check_version,
    located,
    read_up_to,
    write_file,
)
from pyhearts.records.json_values import (
    LARGEST_EXACT,
    Json,
    any_flag,
    any_json,
    any_list,
    any_object,
    any_text,
    anything,
    lay_out,
    list_of,
    number_in,
    object_of,
    or_null,
    parse_json,
)
from pyhearts.records.rules_json import Functions, Scoring, rules_from_dict, rules_to_dict

FORMAT = "pyhearts-game"
VERSION = 3
FORMAT_OF_MANY = "pyhearts-games"
GZIP_MAGIC = b"\x1f\x8b"

MAX_HANDS = 10_000
MAX_BYTES = 32 * MEGABYTE
_MAX_INFO_BYTES = MEGABYTE
_MAX_INFO_DEPTH = 20

# No hand needs 250 commas and brackets. Counting them refuses a flood of values unparsed.
_MAX_MARKS = 250 * MAX_HANDS + _MAX_INFO_BYTES

# The rules check the cards, seats and scores as the game is played through them.
_ROW = object_of(required={"scores": any_list, "totals": any_list}, optional={"shooter": anything})
_POSITION = object_of(
    required={"leader": anything}, optional={"table": any_list, "taken": list_of(any_list)}
)
_START = object_of(
    required={},
    optional={
        "hand_index": number_in(0, MAX_NUMBER),
        "totals": any_list,
        "sheet": list_of(_ROW, most=MAX_HANDS),
        "opener": or_null(number_in(0, MAX_PLAYERS - 1)),
        "position": _POSITION,
    },
)
_HAND = object_of(
    required={"deal": list_of(any_list)},
    optional={
        "passes": list_of(or_null(any_list)),
        "exposed": list_of(or_null(any_list)),
        "tricks": any_list,
        "moon_choice": anything,
        "scores": list_of(number_in(-LARGEST_EXACT, LARGEST_EXACT)),
    },
)
_GAME = object_of(
    required={"format": anything, "version": anything, "hands": any_list},
    optional={
        "rules": any_object,
        "seed": anything,
        "info": any_object,
        "start": _START,
        "quit": any_flag,
        "$schema": anything,
    },
)


def dumps(state: ph.GameState, *, info: Mapping[str, object] | None = None) -> str:
    """The whole game up to `state`, as JSON. It holds every secret: all hands, and the seed.

    Args:
        state: The game.
        info: Any JSON mapping to keep with it. The commands use its `"names"`, one a seat.

    Raises:
        RecordError: The game is longer than the 10,000 hands that `loads` takes, or a function in
            its rules has no name, as a lambda has none. Or `info` holds what JSON cannot, or is
            past 1 MB or 20 levels of nesting.
    """
    return lay_out(game_to_dict(state, info)) + "\n"


def loads(
    text: str | bytes, *, scoring: Scoring | None = None, restrict: Restrict | None = None
) -> ph.GameState:
    """The state that a saved game leads to, with every move checked by the rules.

    Args:
        text: The saved game.
        scoring: The game's `scoring` function, if it has one of yours. The text holds its name.
        restrict: Likewise, its `restrict` function.

    Raises:
        RecordError: The text is no saved game, holds an illegal move, has scores that its cards
            do not give, is in a newer format, or is past 10,000 hands or 32 MB. Or the functions
            are not those that it names.
    """
    return _read_game(text, "Saved game", {"scoring": scoring, "restrict": restrict})


def loads_info(text: str | bytes) -> dict[str, Json]:
    """The `info` that was saved with a game, or `{}`. The game's moves are not read.

    Raises:
        RecordError: The text is no saved game, or `dumps` would refuse its `info`.
    """
    return _read_info(text, "Saved game")


def save(state: ph.GameState, path: FilePath, *, info: Mapping[str, object] | None = None) -> None:
    """Write the game to a file. If that fails or is cut off, the file stays as it was.

    A new file is for its owner alone. One that is already there keeps its mode. `info` is as for
    `dumps`.

    Raises:
        RecordError: The file cannot be written, or `dumps` would refuse the game.
    """
    write_file(as_path(path), dumps(state, info=info).encode(), private=True)


def load(
    path: FilePath, *, scoring: Scoring | None = None, restrict: Restrict | None = None
) -> ph.GameState:
    """The game in a file, which may be UTF-8, UTF-16 or UTF-32. The functions are as for `loads`.

    Raises:
        RecordError: The file cannot be read, or `loads` would refuse its text.
    """
    return _read_game(*_read_file(path), {"scoring": scoring, "restrict": restrict})


def load_info(path: FilePath) -> dict[str, Json]:
    """The `info` that was saved with the game in a file, or `{}`.

    Raises:
        RecordError: The file cannot be read, or `loads_info` would refuse its text.
    """
    return _read_info(*_read_file(path))


def load_with_names(path: FilePath) -> tuple[ph.GameState, tuple[str, ...] | None]:
    """The game in a file, and its players' names if its `info` has them."""
    text, source = _read_file(path)  # Only once, since it may be a pipe.
    state = _read_game(text, source, {})
    names = _read_info(text, source).get("names")
    players = state.rules.players
    with located(source):
        return state, or_null(list_of(any_text, players, players))(names, "info.names")


def game_to_dict(state: ph.GameState, info: Mapping[str, object] | None = None) -> dict[str, Any]:
    """The JSON values of a game, if it is short enough to be read back."""
    check_kind(state, ph.GameState)
    _check_length(len(state.sheet) + (not state.is_scored))
    first = next(ph.replay(state))
    rows = [
        {"scores": row.scores, "totals": row.totals, "shooter": row.shooter} for row in first.sheet
    ]
    start: dict[str, Any] = {"hand_index": first.hand_index, "totals": first.totals, "sheet": rows}
    hands = list(_hands(state))
    if began_as_position(state):
        taken = [codes(cards) for cards in first.taken]
        start["position"] = {"leader": first.leader, "table": codes(first.table), "taken": taken}
        hands[0]["deal"] = [codes(cards) for cards in first.hands]
    elif first.opener is not None:
        start["opener"] = first.opener
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules_to_dict(state.rules),
        "seed": None if state.seed is None else str(state.seed),
        **({} if info is None else {"info": _checked_info(info)}),
        "start": start,
        "hands": hands,
        "quit": state.was_quit,
    }


def _hands(state: ph.GameState) -> Iterator[dict[str, Any]]:
    for record in state.history:
        hand = _hand(record.deal, record.passes, record.exposed, record.tricks)
        if record.moon_choice:
            hand["moon_choice"] = record.moon_choice
        yield {"scores": record.row.scores} | hand  # First, so that its line can just be deleted.
    if not state.is_scored:
        log = log_of(state)  # Unlike `state.table`, it keeps a trick that quitting broke off.
        deal = map(ph.CardSet.from_mask, log.dealt)
        exposed = [None if mask is None else ph.CardSet.from_mask(mask) for mask in log.exposures]
        yield _hand(deal, log.passes if log.route else (), exposed, log.rounds(state.rules))


def _hand(
    deal: Iterable[ph.CardSet],
    passes: Sequence[Sequence[ph.Card]],
    exposed: Sequence[ph.CardSet | None],
    tricks: Iterable[ph.Trick],
) -> dict[str, Any]:
    hand: dict[str, Any] = {"deal": [codes(cards) for cards in deal]}
    if passes:
        hand["passes"] = [codes(cards) or None for cards in passes]
    if exposed:
        hand["exposed"] = [None if cards is None else codes(cards) for cards in exposed]
    hand["tricks"] = [codes(trick.cards) for trick in tricks]
    return hand


def _check_length(hands: int) -> None:
    if hands > MAX_HANDS:
        raise ph.RecordError(f"A saved game holds at most {MAX_HANDS:,} hands, not {hands:,}.")


def _checked_info(info: Mapping[str, object]) -> dict[str, Json]:
    check_kind(info, Mapping)
    checked = cast(dict[str, Json], any_json(info, "info", _MAX_INFO_DEPTH))
    _check_info_size(checked)
    return checked


def _check_info_size(info: dict[str, Json]) -> None:
    if len(json.dumps(info)) > _MAX_INFO_BYTES:
        raise ph.RecordError(f"info is too large: the most is {_MAX_INFO_BYTES // MEGABYTE} MB.")


def _read_file(path: FilePath) -> tuple[bytes, str]:
    """A file's text, and what errors call it."""
    path = as_path(path)
    return read_up_to(path, MAX_BYTES + 1), str(path)


def _read_info(text: str | bytes, source: str) -> dict[str, Json]:
    value = _parse_one_game(text, source)
    with located(source):
        check_format(value, FORMAT, VERSION, "a saved game")
        if not (info := _GAME(value, "").get("info")):
            return {}
        _check_info_size(info)  # At once, since the rest would take long over a flood of values.
        as_written: Any = parse_json(text, keep_floats=True)
        return _checked_info(as_written["info"])


def _read_game(text: str | bytes, source: str, functions: Functions) -> ph.GameState:
    return game_from_dict(_parse_one_game(text, source), source, functions)


def _parse_one_game(text: str | bytes, source: str) -> object:
    check_kind(text, str, bytes)
    start = text[:200]
    if isinstance(start, bytes):
        if start.startswith(GZIP_MAGIC):
            raise ph.RecordError(
                f"{source}: It is compressed with gzip. Read a file of many games with load_many, "
                "or unzip a single game."
            )
        start = start.decode(json.detect_encoding(start), "ignore")
    if f'"{FORMAT_OF_MANY}"' in start:
        raise ph.RecordError(f"{source}: It is a file of many games: read it with load_many.")
    return parse(text, source)


def parse(text: str | bytes, source: str) -> object:
    """The JSON value of a text that is within the limits of a saved game."""
    with located(source):
        if len(text) > MAX_BYTES:
            raise ph.RecordError(f"It is too large: the most is {MAX_BYTES // MEGABYTE} MB.")
        marks = map(text.count, ",[{") if isinstance(text, str) else map(text.count, b",[{")
        if len(text) > _MAX_MARKS and sum(marks) > _MAX_MARKS:
            raise ph.RecordError(f"It holds too much: the most is {MAX_HANDS:,} hands.")
        return parse_json(text)


def check_format(value: object, name: str, newest: int, kind: str) -> None:
    if not isinstance(value, dict) or value.get("format") != name:
        raise ph.RecordError(f'This is not {kind}, which has "format": "{name}".')
    check_version(value.get("version"), newest)


def game_from_dict(
    value: object, source: str, functions: Functions, rules: ph.Rules | None = None
) -> ph.GameState:
    """The state that `value` leads to. Errors call the file `source`.

    Each version of the format only adds keys to the one before, so all are read alike. `rules` are
    those of `value`, if they have been read before.
    """
    with located(source):
        check_format(value, FORMAT, VERSION, "a saved game")
        game = _GAME(value, "")
        seed = _read_seed(game.get("seed"))
        start = game.get("start", {})
        hands = game["hands"]
        if not hands:
            raise ph.RecordError("hands is empty, but a game has at least its first deal.")
        _check_length(len(start.get("sheet", ())) + len(hands))
    with located(f"{source}, rules"):
        rules = rules or rules_from_dict(game.get("rules", {}), functions)
    with located(f"{source}, start"):
        deal_first_hand = _read_start(start, rules, seed)

    hands_before = start.get("hand_index", 0)
    for number, given in enumerate(hands, 1):
        where = f"{source}, hand {hands_before + number}"
        if hands_before:
            where += f" (number {number} in the file)"
        with located(where):
            hand = _HAND(given, "")
            if number == 1:
                state = deal_first_hand(hand["deal"])
            else:
                state = ph.next_hand(state, hand["deal"])
        state = _play_hand(state, hand, where)
        if number < len(hands) and state.waiting_for:
            raise ph.RecordError(f"{where}, {_what_is_missing(state)}, yet another hand follows.")
        if "scores" in hand:
            _check_scores(state, hand["scores"], where)
    with located(source):
        return ph.quit_game(state) if game.get("quit") else state


def _read_seed(value: object) -> int | None:
    if isinstance(value, int | float) and value > LARGEST_EXACT:
        raise ph.RecordError("Put the seed in quotes: as a number, one this large gets rounded.")
    if isinstance(value, str) and re.fullmatch("[0-9]{1,39}", value):
        value = int(value)
    return None if value is None else check_seed(value)


def _read_start(
    start: dict[str, Any], rules: ph.Rules, seed: int | None
) -> Callable[[Any], ph.GameState]:
    """What makes the game's first state from its first deal."""
    rows = start.get("sheet", ())
    sheet = [ph.SheetRow(row["scores"], row["totals"], row.get("shooter")) for row in rows]
    opener = start.get("opener")
    if sheet and "position" in start:
        raise ph.RecordError("A position takes totals, but no rows of a sheet.")
    if opener is not None and "position" in start:
        raise ph.RecordError("A position takes a leader, but no opener.")
    so_far = {"hand_index": start.get("hand_index", 0), "totals": start.get("totals")}
    # Now, so that its faults are not blamed on a hand.
    read_start(rules, sheet=sheet, opener=opener, **so_far)
    if "position" in start:
        return partial(ph.from_position, rules=rules, seed=seed, **so_far, **start["position"])
    return partial(ph.from_hands, rules=rules, seed=seed, sheet=sheet, opener=opener, **so_far)


def _play_hand(state: ph.GameState, hand: dict[str, Any], where: str) -> ph.GameState:
    if "passes" in hand:
        with located(f"{where}, passes"):
            state = _pass(state, hand["passes"])
    if "exposed" in hand:
        with located(f"{where}, exposed"):
            state = _expose(state, hand["exposed"])
    state = _play_tricks(state, hand.get("tricks", []), where)
    if "moon_choice" in hand:
        with located(f"{where}, moon_choice"):
            state = ph.choose_moon(state, hand["moon_choice"])
    return state


def _pass(state: ph.GameState, passes: Sequence[Any]) -> ph.GameState:
    rules = state.rules
    if len(passes) != rules.players:
        raise ph.RecordError(f"There are {len(passes)} passes, for {rules.players} players.")
    if not state.pass_route and any(cards is not None for cards in passes):
        why = "As a position" if rules.pass_route(state.hand_index) else "Under these rules"
        raise ph.RecordError(f"{why}, this hand has no pass.")
    chosen: list[tuple[ph.Card, ...]] = [()] * rules.players
    for seat, cards in enumerate(passes):
        if cards is not None:
            try:
                chosen[seat] = checked_pass(state, seat, cards)
            except ph.IllegalMoveError as error:
                raise _refused(state, seat, "passes", cards, error) from None
    return with_passes(state._stage.hand, tuple(chosen)) if any(chosen) else state


def _expose(state: ph.GameState, exposed: Sequence[Any]) -> ph.GameState:
    rules = state.rules
    if not rules.exposable:
        raise ph.RecordError("Under these rules, no card can be exposed.")
    if len(exposed) != rules.players:
        raise ph.RecordError(f"There are {len(exposed)} choices, for {rules.players} players.")
    for seat, cards in enumerate(exposed):
        if cards is not None:
            try:
                state = ph.expose(state, seat, cards)
            except ph.IllegalMoveError as error:
                raise _refused(state, seat, "exposes", cards, error) from None
    return state


def _refused(
    state: ph.GameState, seat: int, verb: str, cards: ph.Cards, error: ph.IllegalMoveError
) -> ph.RecordError:
    named = symbols(ph.CardSet(cards).mask) or "nothing"
    return ph.RecordError(f"{_seat(state, seat)} {verb} {named}. {error}")


def _play_tricks(state: ph.GameState, tricks: list[Any], where: str) -> ph.GameState:
    # The whole tricks go at once. If that fails, playing card by card tells where and why.
    if state.phase is ph.Phase.PLAYING and not state.table:
        players = state.rules.players
        plays: list[Any] = []
        for cards in tricks:
            if type(cards) is not list or len(cards) != players:
                break
            plays += cards
        with suppress(ph.HeartsError):
            state = play_tricks(state, as_cards(plays)) or state
    for number, cards in enumerate(tricks[len(state.tricks) :], len(state.tricks) + 1):
        with located(f"{where}, trick {number}"):
            state = _play_trick(state, any_list(cards, "A trick"), is_last=number == len(tricks))
    return state


def _play_trick(state: ph.GameState, cards: list[Any], *, is_last: bool) -> ph.GameState:
    players = state.rules.players
    fewest = 1 if is_last else players
    if not fewest <= len(cards) <= players:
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


def _check_scores(state: ph.GameState, saved: tuple[int, ...], where: str) -> None:
    if not state.is_scored:
        fault = f"{where}, {_what_is_missing(state)}, yet the hand has scores."
    elif (scores := state.sheet[-1].scores) != saved:
        scoring = state.rules.scoring
        scorer = "the cards give" if scoring is None else f"{function_name(scoring)} now gives"
        fault = f"{where}: The saved scores are {quote(list(saved))}, but {scorer} {list(scores)}."
    else:
        return
    advice = 'If that change is meant, take "scores" out of each hand that it touches.'
    raise ph.RecordError(f"{fault} {advice}")


def _what_is_missing(state: ph.GameState) -> str:
    seat = _seat(state, state.waiting_for[0])
    if state.phase is ph.Phase.PASSING:
        return f"passes: {seat} has not passed"
    if state.phase is ph.Phase.EXPOSING:
        return f"exposed: {seat} has not chosen"
    if state.phase is ph.Phase.MOON_CHOICE:
        return f"moon_choice: {seat} has not chosen"
    return f"trick {len(state.tricks) + 1}: {seat} has not played"


def _seat(state: ph.GameState, seat: int) -> str:
    return state.rules.seat_name(seat).capitalize()
