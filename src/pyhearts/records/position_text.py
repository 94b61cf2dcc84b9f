"""A position as one line of text, both ways. docs/cards.md has the grammar."""

import re
from collections.abc import Iterable
from functools import reduce
from operator import or_

import attrs

import pyhearts as ph
from pyhearts._base.text import cleaned, either, quote
from pyhearts.core.arguments import check_kind
from pyhearts.core.cards import codes, distinct
from pyhearts.core.custom_rules import Restrict
from pyhearts.core.limits import opener
from pyhearts.core.positions import cards_that_count
from pyhearts.records.files import located
from pyhearts.records.rules_json import (
    FUNCTION_OPTIONS,
    OPTIONS,
    Functions,
    Scoring,
    is_users,
    named_function,
    recorded_name,
)
from pyhearts.records.rules_text import (
    ANY_PRESET,
    TABLE_SIZES,
    as_keyword,
    rules_from_text,
    rules_to_text,
)
from pyhearts.records.settings import compass_names, read_number, read_seat, split_settings

_LONGEST = 12_000  # Room for the longest rules.
_PARTS = ("leader", "table", "taken", "totals", "hand_index")
_COMPASS = compass_names(4)
_PBN_SUITS = "SHDC"
_GAPS = " ,;/|"
_QUOTES = "'\"`‘’“”"
_EMPTY_HAND = "Write a hand's cards, or ... for none."
_PBN_TAG = re.compile(rf"\[ ?(\w+) ?[{_QUOTES}]([^][]*)[{_QUOTES}] ?\]")
_KEY = re.compile(r"(?<![\w-])[\w-]+ ?=")
_LABEL = re.compile(rf"(?:^|[{_GAPS}])(\w+) ?:")
_SUIT_LABELS = {word for suit in ph.Suit for word in (suit.name.lower(), suit.name[0].lower())}
# What people write for a part, and the part itself.
_PHRASES = {
    re.compile(rf"\b({'|'.join(_PARTS)}) ?:", re.IGNORECASE): r"\1=",
    re.compile(r"\b(\w+) to lead\b\.?", re.IGNORECASE): r"leader=\1",
    re.compile(r"\bthe rest\b", re.IGNORECASE): "rest",
}
_NOT_A_VALUE = "(?<!=)(?<!= )(?<!pyhearts:)"
_PRESET = re.compile(rf"(?:\brules ?= ?|{_NOT_A_VALUE})\b({ANY_PRESET})\b", re.IGNORECASE)


def position_to_text(state: ph.GameState) -> str:
    """A hand in play as one line, which shows every seat's cards. It holds no seed and no past.

    Raises:
        RecordError: No card is to be played, the rules have a kitty or cards to expose, or a
            function in them has no name.
    """
    check_kind(state, ph.GameState)
    rules = state.rules
    if rules.kitty:
        raise ph.RecordError("A position cannot have a kitty: save this game instead.")
    if rules.exposable:
        raise ph.RecordError("A position cannot have cards to expose: save this game instead.")
    for option in FUNCTION_OPTIONS:
        recorded_name(option, getattr(rules, option))  # Refuses a function without a name.
    if state.leader is None:
        raise ph.RecordError(
            f"A position is a hand in play, but this game's phase is {state.phase}: "
            "save the game instead."
        )
    seats = compass_names(rules.players) or range(rules.players)
    piles = zip(seats, state.taken, strict=True)
    parts = {
        "leader": str(seats[state.leader]),
        "table": ",".join(map(str, state.table)),
        "taken": ",".join(f"{seat}:{_pbn(cards)}" for seat, cards in piles if cards),
        "totals": ",".join(map(str, state.totals)) if any(state.totals) else "",
        "hand_index": state.hand_index,
    }
    words = [*map(_pbn, state.hands), *(f"{key}={text}" for key, text in parts.items() if text)]
    words += rules_to_text(rules).split()
    return " ".join(word for word in words if not word.startswith("players="))


def position_from_text(
    text: str,
    *,
    scoring: Scoring | None = None,
    restrict: Restrict | None = None,
    seed: int | None = None,
) -> ph.GameState:
    """The game that starts from a position, as `position_to_text` writes it or a person types it.

    Args:
        text: The position.
        scoring: Its `scoring` function, if it names one of yours.
        restrict: Likewise, its `restrict` function.
        seed: What later deals come from, as for `from_position`.

    Raises:
        RecordError: The text cannot be read, or no game reaches the position.
    """
    check_kind(text, str)
    with located("Position"):
        typed_hands, preset, parts = _split(text)
    with located("Position, hands"):
        given = _read_hands(typed_hands)
    with located("Position, rules"):
        rules = _read_rules(preset, parts, len(given), {"scoring": scoring, "restrict": restrict})
    with located("Position, table"):
        table = distinct(parts.get("table", ""))
    with located("Position, taken"):
        taken, takes_the_rest = _read_taken(parts.get("taken", ""), rules)
    with located("Position, hands"):
        placed = _together([*filter(None, given), *taken]) | table
        hands = _fill_in_hand(given, rules.deck - placed, len(table))
    for seat in takes_the_rest:
        taken[seat] = cards_that_count(rules) - placed - _together(hands)
    with located("Position, totals"):
        numbers = re.findall(rf"[^][(){_GAPS}]+", parts.get("totals", ""))
        totals = [_read_number(number) for number in numbers] or None
    with located("Position, hand_index"):
        hand_index = _read_number(parts.get("hand_index", "0"))
    with located("Position, leader"):
        if "leader" in parts:
            leader = read_seat(parts["leader"], len(hands))
        elif _together(hands) != rules.deck:
            leader = _first_to_have_played(hands)
        else:
            leader = opener(rules, hand_index, tuple(hand.mask for hand in hands))
    with located("Position"):
        return ph.from_position(
            hands,
            rules,
            leader=leader,
            table=table,
            taken=taken,
            hand_index=hand_index,
            totals=totals,
            seed=seed,
        )


def _pbn(cards: ph.CardSet) -> str:
    ranks = dict.fromkeys(_PBN_SUITS, "")
    for code in codes(reversed(cards)):
        ranks[code[1]] += code[0]
    return ".".join(ranks.values())


def _split(text: str) -> tuple[str, str, dict[str, str]]:
    """The text of the hands, the name of the preset, and the text of each other part by its key."""
    if len(text) > _LONGEST:
        raise ph.RecordError(f"It is too long: the most is {_LONGEST:,} characters.")
    text = " ".join(cleaned(text).split()).strip(_QUOTES + " ")
    text = _PBN_TAG.sub(_deal_in_tag, text)
    presets = _PRESET.findall(text)
    if len(presets) > 1:
        raise ph.RecordError(f"It names more than one preset: keep {either(presets)}.")
    text = _PRESET.sub(" ", text)
    for phrase, part in _PHRASES.items():
        text = phrase.sub(part, text)
    end = key.start() if (key := _KEY.search(text)) else len(text)
    parts = split_settings(text[end:], commas_only=False, as_key=as_keyword)
    parts = {name: part.strip(_GAPS) for name, part in parts.items()}
    for name, part in parts.items():
        if name == "rules":
            raise ph.RecordError(f"{quote(part)} is not a preset: use {either(ph.Rules.PRESETS)}.")
        if name not in (*_PARTS, *OPTIONS):
            known = either([*_PARTS, "a rule option such as target"])
            raise ph.RecordError(f"{quote(name)} is not a part of a position: use {known}.")
    return text[:end], "".join(presets), parts


def _deal_in_tag(tag: re.Match[str]) -> str:
    if tag[1].lower() != "deal":
        raise ph.RecordError(f"Of a PBN file, give one Deal line alone, without {quote(tag[0])}.")
    return f" {tag[2]} "


def _read_hands(text: str) -> list[ph.CardSet | None]:
    """Each seat's cards, or `None` for a hand that is given as a dash, as PBN has it."""
    unlabelled, labelled = _cut_at_seats(text)
    if unlabelled and labelled:
        raise ph.RecordError(
            f"{quote(unlabelled)} stands before the first seat. Leave out any title, and name the "
            "seat of every hand, of the first alone, or of none."
        )
    names = [name for name, _ in labelled]
    hands = [cards for _, cards in labelled]
    if len(hands) < 2:
        hands = _cut_into_hands(unlabelled or "".join(hands))
    elif any(name.lower() in _COMPASS for name in names):
        _check_the_compass(names)
    if (players := len(hands)) not in TABLE_SIZES:
        raise ph.RecordError(
            f"It needs a hand for each of 3 to 6 players, not {players}. Write a hand as "
            "spades.hearts.diamonds.clubs, as in Q98.J2..J73."
        )
    seats = _read_seats(names, players) or [0]
    if len(seats) == 1:  # As in PBN, the others follow clockwise.
        seats = [(seats[0] + step) % players for step in range(players)]
    by_seat = [hands[seats.index(seat)] for seat in range(players)]
    return [None if hand.strip() == "-" else ph.CardSet(hand) for hand in by_seat]


def _fill_in_hand(
    given: list[ph.CardSet | None], unplaced: ph.CardSet, on_table: int
) -> list[ph.CardSet]:
    """The hands, with the cards that are nowhere else for the one that is a dash."""
    known = [hand for hand in given if hand is not None]
    if len(known) == len(given):
        return known
    if len(known) < len(given) - 1:
        raise ph.RecordError(f"Only one hand can be left as '-'. {_EMPTY_HAND}")
    size, left_over = divmod(sum(map(len, known)) + len(unplaced) + on_table, len(given))
    if left_over or any(size - len(hand) not in (0, 1) for hand in known):
        raise ph.RecordError(
            f"The hand that is '-' does not follow from the others, which leave {len(unplaced)} "
            f"cards. {_EMPTY_HAND}"
        )
    return [unplaced if hand is None else hand for hand in given]


def _check_the_compass(names: list[str]) -> None:
    """Those names mean a table of four, so a label too many or too few is a slip."""
    seats = _read_seats(names, len(_COMPASS))
    for seat, name in enumerate(_COMPASS):
        if seat not in seats:
            raise ph.RecordError(
                f"There is no hand for {name}. Write '{name}:' before its cards, or for another "
                "number of players, number the seats from 0."
            )


def _cut_into_hands(text: str) -> list[str]:
    if re.search("[/|]", text):
        return re.split("[/|]", text)
    hands = re.findall(f"[^{_GAPS}]+", text)
    for hand in hands:
        if "." not in hand and hand != "-":
            raise ph.RecordError(
                f"{quote(hand)} is not a hand such as Q98.J2..J73, or a preset. "
                "To write hands in another form, put / between them."
            )
    return hands


def _cut_at_seats(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before any label such as `west:`, and then each label with the text after it."""
    labels = {label.lower() for label in _LABEL.findall(text)}
    # A hand may have labels of its own, as in `S: A K H: 4`, where that `S` is no seat.
    surely_suits = _SUIT_LABELS - {"s"}
    has_seat_initials = bool(labels & {"w", "n", "e"})
    s_is_spades = bool(labels & {"south", *surely_suits}) and not has_seat_initials
    suits = _SUIT_LABELS if s_is_spades else surely_suits
    marks = [mark for mark in _LABEL.finditer(text) if mark[1].lower() not in suits]
    starts = [mark.start() for mark in marks] + [len(text)]
    spans = zip(marks, starts[1:], strict=True)
    labelled = [(mark[1], text[mark.end() : end].strip(_GAPS)) for mark, end in spans]
    return text[: starts[0]].strip(_GAPS), labelled


def _read_rules(preset: str, parts: dict[str, str], players: int, functions: Functions) -> ph.Rules:
    options = {"players": str(players)} | {key: parts[key] for key in parts if key in OPTIONS}
    users_own = {}
    for option in FUNCTION_OPTIONS:
        typed = options.get(option, "none").lower()
        if typed != "none" and is_users(typed):
            users_own[option] = options.pop(option)
    rules = rules_from_text(" ".join([preset, *map("=".join, options.items())]))
    if rules.players != players:
        raise ph.RecordError(
            f"They are for {rules.players} players, but there are {players} hands."
        )
    for option, given in functions.items():
        named = users_own.get(option, recorded_name(option, getattr(rules, option)))
        name = recorded_name(option, given, for_display=True)
        if named and name and as_keyword(named) == as_keyword(name):
            named = name  # As in all that is typed, letter case makes no difference.
        rules = attrs.evolve(rules, **{option: named_function(option, named, given)})
    return rules


def _read_taken(text: str, rules: ph.Rules) -> tuple[list[ph.CardSet], list[int]]:
    """The cards that are named for each seat, and the seat that took the rest, if one did."""
    unlabelled, labelled = _cut_at_seats(text)
    if unlabelled:
        example = "west" if compass_names(rules.players) else "1"
        raise ph.RecordError(
            f"Give a seat and then its cards, as in taken={example}:QS,2H, not {quote(unlabelled)}."
        )
    seats = _read_seats([name for name, _ in labelled], rules.players)
    taken = [ph.CardSet()] * rules.players
    takes_the_rest = []
    for seat, (_, cards) in zip(seats, labelled, strict=True):
        if cards.lower() == "rest":
            takes_the_rest.append(seat)
        else:
            taken[seat] = ph.CardSet(cards)
    if len(takes_the_rest) > 1:
        raise ph.RecordError("Only one seat can have taken the rest.")
    return taken, takes_the_rest


def _together(piles: Iterable[ph.CardSet]) -> ph.CardSet:
    return reduce(or_, piles, ph.CardSet())


def _read_seats(names: Iterable[str], players: int) -> list[int]:
    seats: list[int] = []
    for name in names:
        if (seat := read_seat(name, players)) in seats:
            raise ph.RecordError(f"The seat {quote(name)} comes twice.")
        seats.append(seat)
    return seats


def _read_number(text: str) -> int:
    if (number := read_number(text)) is None:
        raise ph.RecordError(f"{quote(text)} is not a whole number.")
    return number


def _first_to_have_played(hands: list[ph.CardSet]) -> int:
    """The seat that is a card short when the one before it is not. If none is, seat 0."""
    return next((seat for seat, hand in enumerate(hands) if len(hand) < len(hands[seat - 1])), 0)
