"""What a server and its clients send each other, as plain JSON values.

messages.schema.json describes each message, and messages.d.ts is made from that.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import Any

import pyhearts as ph
from pyhearts._base.text import a_kind, quote
from pyhearts.core.arguments import MAX_NUMBER, MAX_PLAYERS, MIN_PLAYERS, whole_number
from pyhearts.core.cards import as_card, cards_in, codes
from pyhearts.core.custom_rules import Restrict
from pyhearts.core.passing import seat_by_card
from pyhearts.core.scoring import MOON_CHOICES
from pyhearts.core.tricks import piles_of
from pyhearts.records.files import located
from pyhearts.records.json_values import (
    LARGEST_EXACT,
    Check,
    Json,
    any_flag,
    any_object,
    choice_of,
    list_of,
    number_in,
    object_of,
    or_null,
)
from pyhearts.records.rules_json import Functions, Scoring, rules_from_dict, rules_to_dict


class Keys:
    """The keys of one kind of object. They are listed here, so that no class changes a message."""

    def __init__(self, required: str, added: str = "") -> None:
        self.required = required
        self.added = added  # A message from an older release lacks some of these.
        self.all = [*required.split(), *added.split()]


_PUBLIC = Keys(
    "hand_sizes rules phase hand_index pass_offset turn waiting_for leader table tricks "
    "hearts_broken points sheet totals winners",
    "was_quit is_scored pass_route taken kitty gone",
)
_VIEWS: dict[str, tuple[type, Keys]] = {
    "view": (
        ph.View,
        Keys(
            f"seat hand passed received {_PUBLIC.required}",
            f"{_PUBLIC.added} passed_to received_from exposed opener legal",
        ),
    ),
    "public_view": (ph.PublicView, Keys(" ".join(_PUBLIC.all), "exposed opener")),
}
_EVENTS: dict[str, tuple[type, Keys]] = {
    "game_started": (ph.GameStarted, Keys("rules totals sheet")),
    "hand_dealt": (ph.HandDealt, Keys("hand_index pass_offset hand", "scatter opener")),
    "position_given": (ph.PositionGiven, Keys("leader gone taken")),
    "pass_chosen": (ph.PassChosen, Keys("cards", "passed_to")),
    "passes_exchanged": (ph.PassesExchanged, Keys("passed received", "received_from")),
    "exposure_chosen": (ph.ExposureChosen, Keys("cards")),
    "cards_exposed": (ph.CardsExposed, Keys("exposed")),
    "card_played": (ph.CardPlayed, Keys("seat card")),
    "trick_taken": (ph.TrickTaken, Keys("trick")),
    "kitty_taken": (ph.KittyTaken, Keys("seat cards")),
    "kitty_shown": (ph.KittyShown, Keys("cards")),
    "hand_scored": (ph.HandScored, Keys("row")),
    "game_ended": (ph.GameEnded, Keys("winners was_quit")),
}
_MOVES: dict[str, tuple[type, Keys]] = {"move": (ph.Move, Keys("seat choice"))}
_ONLY_WRITTEN: dict[str, tuple[type, Keys]] = {
    "hand_record": (ph.HandRecord, Keys("hand_index deal passes exposed tricks moon_choice row")),
    "illegal_move": (
        ph.IllegalMoveError,
        Keys(
            "reason message phase players seat turn suit_led legal pass_size unpassable unexposable"
        ),
    ),
}
_MESSAGES = _VIEWS | _EVENTS | _MOVES | _ONLY_WRITTEN
KEYS: dict[type, Keys] = {
    ph.Trick: Keys("leader cards winner points"),
    ph.SheetRow: Keys("scores totals shooter"),
    **dict(_MESSAGES.values()),
}
_TYPES = {kind: name for name, (kind, _) in _MESSAGES.items()} | {ph.Rules: "rules"}
_AS_THEY_ARE = {int, bool, type(None)}
_DERIVED = {"legal", "message"}


def to_dict(
    message: ph.PublicView | ph.Event | ph.Move | ph.Rules | ph.HandRecord | ph.IllegalMoveError, /
) -> dict[str, Json]:
    """A message as values for `json.dumps`: a `"type"`, then each field by its name.

    A seat's view also has `legal`, the cards that it may play now. A refusal also has `message`,
    its sentence.

    Raises:
        TypeError: It is something else, such as a state, which holds every seat's secrets.
        RecordError: Its rules have a function with no name, such as a lambda.
    """
    if type(message) not in _TYPES:
        raise TypeError(
            "This needs a view, an event, a Move, Rules, a HandRecord or an IllegalMoveError, "
            f"not {a_kind(type(message))}."
        )
    return {"type": _TYPES[type(message)], **_write(message)}


def view_from_dict(
    data: object, *, scoring: Scoring | None = None, restrict: Restrict | None = None
) -> ph.View | ph.PublicView:
    """The `View` or the `PublicView` that `to_dict` wrote.

    Args:
        data: The message.
        scoring: The game's `scoring` function, if it has one of yours. The message holds its name.
        restrict: Likewise, its `restrict` function.

    Raises:
        RecordError: `data` is malformed, no game gives such a view, or the functions are not those
            that it names.
    """
    kind, fields = _read_message(data, _VIEWS, "view", {"scoring": scoring, "restrict": restrict})
    if any(trick.winner >= fields["rules"].players for trick in fields["tricks"]):
        raise ph.RecordError("view.tricks has a winner that is not at the table.")
    if fields["rules"].exposable and "exposed" not in fields:
        raise ph.RecordError("view needs the key 'exposed'.")
    route = fields.pop("pass_route", None)
    legal = fields.pop("legal", None)
    faults = []
    for reading in _readings(kind, fields):
        view: ph.PublicView = kind(**reading)
        if route not in (None, view.pass_route):
            raise ph.RecordError("view.pass_route does not follow from its rules and pass_offset.")
        try:
            ph.count_deals(view)  # It plays the hand through the rules, and so checks every field.
        except ph.HeartsError as error:
            faults.append(str(error))
            continue
        if isinstance(view, ph.View) and legal not in (None, ph.CardSet(ph.legal_moves(view))):
            raise ph.RecordError("view.legal does not follow from the rest of the view.")
        return view
    raise ph.RecordError(faults[0])


def event_from_dict(
    data: object, *, scoring: Scoring | None = None, restrict: Restrict | None = None
) -> ph.Event:
    """The event that `to_dict` wrote. Its form is checked; whether it happened cannot be.

    Args:
        data: The message.
        scoring: The game's `scoring` function, if it has one of yours. Only `GameStarted` names
            it, but it may be given with every event.
        restrict: Likewise, its `restrict` function.

    Raises:
        RecordError: `data` is malformed, or the functions are not those that it names.
    """
    kind, fields = _read_message(data, _EVENTS, "event", {"scoring": scoring, "restrict": restrict})
    event: ph.Event = kind(**fields)
    return event


def move_from_dict(data: object, *, seat: int | None = None) -> ph.Move:
    """A client's move, in the form that `to_dict` writes. `apply_move` says whether it is legal.

    Args:
        data: The message, such as `{"type": "move", "seat": 0, "choice": "QS"}`.
        seat: The client's own seat. A server gives this, to refuse a move for any other.

    Raises:
        RecordError: `data` is malformed, or is for another seat. The message names the key.
    """
    if seat is not None:
        seat = whole_number(seat, "The client's seat", 0, MAX_PLAYERS - 1, ph.HeartsError)
    _, fields = _read_message(data, _MOVES, "move", {})
    if seat not in (None, fields["seat"]):
        raise ph.RecordError(f"move.seat is {fields['seat']}, but this client has seat {seat}.")
    return ph.Move(**fields)


def view_without_rules(view: ph.View) -> dict[str, Any]:
    """As `to_dict`, for a writer that keeps the text of the rules from one view to the next."""
    names = [name for name in KEYS[ph.View].all if name != "rules"]
    return {"type": _TYPES[ph.View], **_write_keys(view, names)}


def write_fields(value: object, names: str) -> dict[str, Json]:
    """These attributes as JSON values, for a message that a higher layer puts together."""
    return _write_keys(value, names.split())


def _write(value: Any) -> Any:
    kind = type(value)
    if kind is tuple:
        if value and type(value[0]) is ph.Card:
            return codes(value)
        return [item if type(item) in _AS_THEY_ARE else _write(item) for item in value]
    if kind is ph.CardSet:
        return codes(cards_in(value.mask)) if value.mask else []
    if kind is ph.Trick:
        return _write_trick(value)
    if keys := KEYS.get(kind):
        return _write_keys(value, keys.all)
    if kind is ph.Rules:
        return rules_to_dict(value)
    if isinstance(value, (ph.Card, StrEnum)):
        return str(value)
    if isinstance(value, Mapping):
        return {card._value_: value[card] for card in value}
    return value


def _write_trick(trick: ph.Trick) -> dict[str, Any]:
    """Spelt out, since `_write_keys` would spend a third of a view's time on its tricks."""
    cards = codes(trick.cards)
    return {"leader": trick.leader, "cards": cards, "winner": trick.winner, "points": trick.points}


def _write_keys(value: Any, names: list[str]) -> dict[str, Any]:
    written = {}
    for name in names:
        item = _derived(value, name) if name in _DERIVED else getattr(value, name)
        written[name] = item if type(item) in _AS_THEY_ARE else _write(item)
    return written


def _derived(value: Any, name: str) -> object:
    if name == "message":
        return str(value)
    return ph.legal_moves(value) if isinstance(value, ph.View) else value.legal


def _read_message(
    data: object, kinds: dict[str, tuple[type, Keys]], place: str, functions: Functions
) -> tuple[type, dict[str, Any]]:
    name = choice_of(*kinds)(any_object(data, f"The {place}").get("type"), f"{place}.type")
    kind, _ = kinds[name]
    fields = _shape(kind)(data, place)
    if "rules" in fields:
        with located(f"{place}.rules"):
            fields["rules"] = rules_from_dict(fields["rules"], functions)
    return kind, fields


def _readings(kind: type, fields: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """All the fields of each view that a message may mean, the likeliest first.

    A view from an older release lacks some. They follow from the others, but for how a game ended.
    """
    rules, phase, sheet = fields["rules"], fields["phase"], fields["sheet"]
    was_quit = fields.get("was_quit", False)
    implied = {
        "was_quit": was_quit,
        "is_scored": phase in (ph.Phase.HAND_OVER, ph.Phase.GAME_OVER) and not was_quit,
        "taken": tuple(map(ph.CardSet.from_mask, piles_of(fields["tricks"], rules))),
        "kitty": ph.CardSet(),
        "gone": ph.CardSet(),
        "exposed": (ph.CardSet(),) * rules.players,
        "opener": None,
    }
    if kind is ph.View:
        receiver = (fields["seat"] + fields["pass_offset"]) % rules.players
        giver = (fields["seat"] - fields["pass_offset"]) % rules.players
        implied["passed_to"] = seat_by_card((card, receiver) for card in fields["passed"])
        implied["received_from"] = seat_by_card((card, giver) for card in fields["received"])
    whole = implied | fields
    if phase is not ph.Phase.GAME_OVER or "was_quit" in fields or "is_scored" in fields:
        yield whole
        return

    quit_unscored = whole | {"was_quit": True, "is_scored": False}
    # A moon that was quit before its choice can look like the one before it, scored. But a sheet
    # with a row for each earlier hand, from totals of 0, has none for this one.
    from_zero = all(row.totals == row.scores for row in sheet[:1])
    if from_zero and len(sheet) == fields["hand_index"]:
        yield quit_unscored
    yield whole
    yield whole | {"was_quit": True}
    yield quit_unscored


@cache
def _shape(kind: type) -> Check:
    """Any key that the kind does not list is passed over, since a later release may add some."""
    checks = _FIELDS | _OWN_FIELDS.get(kind, {})
    required = {name: checks[name] for name in KEYS[kind].required.split()}
    optional = {name: checks[name] for name in KEYS[kind].added.split()}
    return object_of(required, optional, others_pass=True)


def _trick(value: Any, place: str) -> ph.Trick:
    return ph.Trick(**_shape(ph.Trick)(value, place))


def _row(value: Any, place: str) -> ph.SheetRow:
    return ph.SheetRow(**_shape(ph.SheetRow)(value, place))


def _phase(value: Any, place: str) -> ph.Phase:
    return ph.Phase(choice_of(*map(str, ph.Phase))(value, place))


def _card(value: Any, place: str) -> ph.Card:
    try:
        return as_card(value)
    except ph.CardError as error:  # Quicker than `located`, for the dozens of cards in a view.
        raise ph.RecordError(f"{place}: {error}") from None


def _distinct_cards(least: int, most: int) -> Check:
    def check(value: Any, place: str) -> tuple[ph.Card, ...]:
        cards: tuple[ph.Card, ...] = list_of(_card, least, most)(value, place)
        if len(set(cards)) < len(cards):
            raise ph.RecordError(f"{place} names a card twice.")
        return cards

    return check


def _card_set(value: Any, place: str) -> ph.CardSet:
    return ph.CardSet(_cards(value, place))


def _choice(value: Any, place: str) -> Any:
    if isinstance(value, list):
        return _cards(value, place)
    if not isinstance(value, str):
        raise ph.RecordError(
            f"{place} must be a card, a list of cards, 'add' or 'subtract', not {quote(value)}."
        )
    return value if value in MOON_CHOICES else _card(value, place)


def _seat_by_card(value: Any, place: str) -> Mapping[ph.Card, int]:
    cards = _cards(list(any_object(value, place)), place)
    pairs = zip(cards, value.values(), strict=True)
    return seat_by_card((card, _seat(seat, f"{place}.{card}")) for card, seat in pairs)


_cards = _distinct_cards(0, len(ph.Card))
_seat = number_in(0, MAX_PLAYERS - 1)
_score = number_in(-LARGEST_EXACT, LARGEST_EXACT)

# A name means the same in a view, a row of the sheet and every event, but for those below.
_FIELDS: dict[str, Check] = {
    **dict.fromkeys(["hand", "passed", "received", "cards", "kitty", "gone", "legal"], _card_set),
    **dict.fromkeys(["passed_to", "received_from"], _seat_by_card),
    **dict.fromkeys(
        ["hand_sizes", "points", "scores", "totals"], list_of(_score, MIN_PLAYERS, MAX_PLAYERS)
    ),
    **dict.fromkeys(["waiting_for", "winners"], list_of(_seat, 0, MAX_PLAYERS)),
    **dict.fromkeys(["turn", "leader", "shooter", "opener"], or_null(_seat)),
    **dict.fromkeys(["seat", "winner", "pass_offset"], _seat),
    **dict.fromkeys(["hearts_broken", "was_quit", "is_scored", "scatter"], any_flag),
    **dict.fromkeys(["taken", "exposed"], list_of(_card_set, MIN_PLAYERS, MAX_PLAYERS)),
    "rules": any_object,
    "pass_route": list_of(_seat, 0, len(ph.Card)),
    "phase": _phase,
    "hand_index": number_in(0, 2 * MAX_NUMBER),
    "card": _card,
    "choice": _choice,
    "table": _distinct_cards(0, MAX_PLAYERS - 1),
    "trick": _trick,
    "tricks": list_of(_trick, 0, len(ph.Card)),
    "row": _row,
    "sheet": list_of(_row),
}
_OWN_FIELDS: dict[type, dict[str, Check]] = {
    ph.Trick: {
        "leader": _seat,
        "cards": _distinct_cards(MIN_PLAYERS, MAX_PLAYERS),
        "points": _score,
    },
    ph.PositionGiven: {"leader": _seat},
}
