"""A rule set: its options, the presets, and which combinations can be played."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, Literal, TypedDict, Unpack, cast, final, get_args

import attrs
from attrs import field, frozen

from pyhearts._base.text import N_, function_name, phrase, quote
from pyhearts.core.arguments import (
    MAX_NUMBER,
    MAX_PLAYERS,
    MIN_PLAYERS,
    check_kind,
    in_order,
    one_of,
    whole_number,
)
from pyhearts.core.cards import (
    ALL_CARDS,
    CLUBS,
    FULL_DECK,
    HEARTS,
    QUEEN,
    SUIT_MASK,
    Card,
    Cards,
    CardSet,
    NumberByCard,
    as_card,
    card_set,
    distinct,
    mask_of,
)
from pyhearts.core.custom_rules import HandResult, Restrict
from pyhearts.core.errors import HeartsError, RulesError
from pyhearts.core.passing import Pass, Route, offset_of, read_step, route_of, usual_cycle
from pyhearts.core.presets import PRESETS, WINDOWS_POINTS, gong_zhu

MAX_POINTS = 1_000_000


@frozen(eq=False, repr=False)
class CardPoints(NumberByCard):
    """The cards that are worth something, in index order, with their points."""

    by_index: tuple[int, ...]

    def __getitem__(self, card: Card | str) -> int:
        if isinstance(card, Card | str) and (points := self.by_index[as_card(card).index]):
            return points
        raise KeyError(card)

    def __iter__(self) -> Iterator[Card]:
        return (card for card in ALL_CARDS if self.by_index[card.index])

    def __len__(self) -> int:
        return 52 - self.by_index.count(0)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardPoints):
            return self.by_index == other.by_index
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.by_index)


# The keys are cards or their texts. No narrower type takes every mapping that mixes the two.
CardPointsGiven = Mapping[Any, int]


def read_card_points(points: CardPointsGiven) -> NumberByCard:
    """A caller's mapping, whose keys are cards or their texts, checked and frozen."""
    if not isinstance(points, Mapping):
        raise RulesError(
            phrase(
                "card_points must map cards to points, and {value} does not.", value=quote(points)
            )
        )
    worth: dict[int, int] = {}
    for name, value in points.items():
        card = as_card(name)
        if card.index in worth:
            raise RulesError(phrase("card_points names {card} twice.", card=card.symbol))
        what = phrase("The points for {card}", card=card.symbol)
        worth[card.index] = whole_number(value, what, -MAX_POINTS, MAX_POINTS, RulesError)
    return CardPoints(tuple([worth.get(index, 0) for index in range(52)]))


Opening = Literal["lowest_club", "any_club", "left_of_dealer", "last_queen"]
Moon = Literal["add", "subtract", "choice", "none", "safe"]
Ties = Literal["share", "play_on"]
Kitty = Literal["first_trick", "first_points", "last_trick"]

_RANGES = {
    "players": (MIN_PLAYERS, MAX_PLAYERS),
    "pass_count": (1, 17),
    "no_tricks_bonus": (-MAX_POINTS, MAX_POINTS),
    "target": (1, MAX_NUMBER),
    "reset_on_target": (-MAX_NUMBER, MAX_NUMBER),
    "max_hands": (1, MAX_NUMBER),
    "kitty_size": (1, 49),
    "teams": (2, 3),
}
_MAY_BE_NONE = ("reset_on_target", "max_hands", "kitty_size", "teams")
_CHOICES: dict[str, tuple[object, ...]] = {
    "opening": get_args(Opening),
    "points_on_first_trick": (True, False),
    "must_break_hearts": (True, False),
    "queen_breaks_hearts": (True, False),
    "hearts_instead_of_queen": (True, False),
    "moon": get_args(Moon),
    "sun": (True, False),
    "ties": get_args(Ties),
    "kitty": (*get_args(Kitty), None),
    "team_moon": (True, False),
}


_USUALLY_REMOVED = {
    3: [Card.TWO_OF_DIAMONDS],
    4: [],
    5: [Card.TWO_OF_CLUBS, Card.TWO_OF_DIAMONDS],
    6: [Card.TWO_OF_CLUBS, Card.THREE_OF_CLUBS, Card.TWO_OF_DIAMONDS, Card.TWO_OF_SPADES],
}
SEAT_NAMES = (N_("South"), N_("West"), N_("North"), N_("East"))
LONGEST_CYCLE = 1000


def _read_removed(cards: Cards | None) -> CardSet | None:
    return None if cards is None else CardSet(distinct(cards))


def _read_cards(cards: Cards | None) -> CardSet:
    return _read_removed(cards) or CardSet()


def _read_pass_cycle(passes: Iterable[Pass] | None) -> tuple[Pass, ...] | None:
    return None if passes is None else in_order(passes, "pass_cycle", LONGEST_CYCLE, RulesError)


class RuleOptions(TypedDict, total=False):
    """The keywords of `Rules`, so that a type checker knows those of `Rules.preset` too."""

    players: int
    removed: Cards | None
    pass_cycle: Iterable[Pass] | None
    pass_count: int
    opening: Opening
    points_on_first_trick: bool
    must_break_hearts: bool
    queen_breaks_hearts: bool
    hearts_instead_of_queen: bool
    card_points: CardPointsGiven
    no_tricks_bonus: int
    moon: Moon
    sun: bool
    target: int
    reset_on_target: int | None
    ties: Ties
    max_hands: int | None
    kitty: Kitty | None
    kitty_size: int | None
    teams: int | None
    team_moon: bool
    unpassable: Cards | None
    scoring: Callable[[HandResult], Iterable[int]] | None
    exposable: Cards | None
    restrict: Restrict | None


@final
@frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """A rule set. `Rules()` is Windows Hearts, and each keyword changes one rule.

    The class is final. To add a rule of your own, give a `scoring` or a `restrict` function.

    Attributes:
        players: 3 to 6.
        removed: Cards out of the deck. `None` takes out the usual ones for the table's size.
        pass_cycle: Pass offsets, hand by hand: +1 is left, -1 right, 0 holds, and `"scatter"`
            sends one card to each other seat. `None` is +1, -1, +2, -2 and so on until every other
            seat has had a turn, then 0.
        pass_count: The number of cards in a pass that is not a scatter.
        opening: Who leads to the first trick, and what.
        points_on_first_trick: Whether a penalty card may go on the first trick.
        must_break_hearts: Whether hearts must be broken before one is led.
        queen_breaks_hearts: Whether Q♠ breaks hearts as a heart does.
        hearts_instead_of_queen: Whether a leader with only hearts and Q♠ may lead a heart.
        card_points: The points of each card that has any. Keys may be given as text.
        no_tricks_bonus: Added to the score of a player who takes no trick, unless there is a moon.
        moon: What taking every penalty card does.
        sun: Whether a moon with every trick has twice the value.
        target: The total that ends the game.
        reset_on_target: What a total becomes when a hand brings it exactly to the target.
        ties: Whether a tie for the lowest total is shared or played on.
        max_hands: The number of hands after which the game ends, whatever the totals.
        kitty: The trick whose winner takes the cards that are dealt face down, if any are.
        kitty_size: How many those are. `None` is what an even deal leaves, or else one a player.
        teams: The number of teams. Seat `s` is in team `s % teams`.
        team_moon: Whether partners' cards count together for a moon.
        unpassable: Cards that may not be passed.
        scoring: A pure function from a `HandResult` to each seat's score for the hand.
        exposable: Cards that their holder may expose before the opening lead.
        restrict: A pure function from a `PlayContext` to a `Restriction`, `None`, or a list of
            those with the strongest first.
        deck: The cards in play, the kitty's included.
        cards_in_kitty: The number of cards that go to the kitty: 0 without one.
        hand_size: The number of cards that each seat is dealt.
        penalty_cards: The cards in the deck with points above 0: what a moon needs.
        moon_value: The sum of their points: 26 in Windows Hearts.
        PRESETS: The names that `Rules.preset` takes.

    Raises:
        RulesError: The rules cannot be played.
    """

    PRESETS: ClassVar[tuple[str, ...]] = tuple(PRESETS)

    players: int = 4
    removed: CardSet | None = field(default=None, converter=_read_removed)
    pass_cycle: tuple[Pass, ...] | None = field(default=None, converter=_read_pass_cycle)
    pass_count: int = 3
    opening: Opening = "lowest_club"
    points_on_first_trick: bool = False
    must_break_hearts: bool = True
    queen_breaks_hearts: bool = False
    hearts_instead_of_queen: bool = False
    card_points: NumberByCard = field(
        default=read_card_points(WINDOWS_POINTS), converter=read_card_points
    )
    no_tricks_bonus: int = 0
    moon: Moon = "add"
    sun: bool = False
    target: int = 100
    reset_on_target: int | None = None
    ties: Ties = "share"
    max_hands: int | None = None
    kitty: Kitty | None = None
    kitty_size: int | None = None
    teams: int | None = None
    team_moon: bool = True
    unpassable: CardSet = field(default=CardSet(), converter=_read_cards)
    scoring: Callable[[HandResult], Iterable[int]] | None = None
    exposable: CardSet = field(default=CardSet(), converter=_read_cards)
    restrict: Restrict | None = None

    deck: CardSet = field(init=False, eq=False)
    cards_in_kitty: int = field(init=False, eq=False)
    hand_size: int = field(init=False, eq=False)
    penalty_cards: CardSet = field(init=False, eq=False)
    moon_value: int = field(init=False, eq=False)
    _bonus_cards: CardSet = field(init=False, eq=False)  # Those of the deck worth less than 0.
    _routes: tuple[Route, ...] = field(init=False, eq=False)  # One whole cycle.
    _sides: tuple[tuple[int, ...], ...] = field(init=False, eq=False)  # Teams, or seats alone.
    _points: tuple[int, ...] = field(init=False, eq=False)
    _cards_by_worth: tuple[tuple[int, int], ...] = field(init=False, eq=False)
    _heart_breakers: int = field(init=False, eq=False)

    @classmethod
    def preset(cls, name: str, /, **changes: Unpack[RuleOptions]) -> "Rules":
        """A named variant, with any further changes: `Rules.preset("omnibus", target=50)`.

        The cards that a preset removes suit its own number of players. For another number, the
        usual ones are removed instead.
        """
        preset = dict(PRESETS[one_of(name, "A preset", cls.PRESETS, RulesError)])
        options = [option.name for option in attrs.fields(cls) if option.init]
        for option in changes:
            if option not in options:
                message = N_("{name} is not an option: use {options}.")
                raise RulesError(phrase(message, name=quote(option), options=options))
        if "players" in changes and changes["players"] != preset.get("players"):
            preset.pop("removed", None)
        preset.update(changes)
        return cls(**preset)

    def points(self, card: Card | str) -> int:
        """What a card is worth to whoever takes it."""
        return self._points[as_card(card).index]

    def pass_route(self, hand_index: int) -> tuple[int, ...]:
        """How many seats to the left each card of this hand's pass goes.

        It is `(1, 1, 1)` for three cards to the left, `(1, 2, 3)` for a scatter and `()` to hold.
        """
        hand_index = whole_number(hand_index, "hand_index", 0, 2 * MAX_NUMBER)
        return self._routes[hand_index % len(self._routes)]

    def pass_offset(self, hand_index: int) -> int:
        """How many seats to the left the first card of this hand's pass goes; 0 is no pass."""
        return offset_of(self.pass_route(hand_index))

    def dealer(self, hand_index: int) -> int | None:
        """The seat that deals this hand. Only `opening="left_of_dealer"` has a dealer."""
        hand_index = whole_number(hand_index, "hand_index", 0, 2 * MAX_NUMBER)
        return (hand_index - 1) % self.players if self.opening == "left_of_dealer" else None

    def team(self, seat: int) -> tuple[int, ...]:
        """The seats of this seat's team, itself included. Without teams, it is alone."""
        return self._sides[check_seat(seat, self) % len(self._sides)]

    def seat_name(self, seat: int) -> str:
        """What messages call a seat: South, West, North and East, or else `"seat 2"`."""
        seat = check_seat(seat, self)
        return SEAT_NAMES[seat] if self.players == len(SEAT_NAMES) else f"seat {seat}"

    def __attrs_post_init__(self) -> None:
        self._set(**_checked_options(self))
        players = self.players
        sides = self.teams or players
        usual = () if self.kitty else _USUALLY_REMOVED[players]
        deck = card_set(FULL_DECK & ~mask_of(usual if self.removed is None else self.removed))
        in_kitty = (self.kitty_size or len(deck) % players or players) if self.kitty else 0
        points = cast(CardPoints, self.card_points).by_index
        by_worth: dict[int, int] = {}
        for card in deck:
            if worth := points[card.index]:
                by_worth[worth] = by_worth.get(worth, 0) | card._bit
        penalty_cards = card_set(sum(cards for worth, cards in by_worth.items() if worth > 0))
        cycle = self.pass_cycle or usual_cycle(players)
        self._set(
            deck=deck,
            cards_in_kitty=in_kitty,
            hand_size=(len(deck) - in_kitty) // players,
            penalty_cards=penalty_cards,
            moon_value=sum(points[card.index] for card in penalty_cards),
            _bonus_cards=card_set(sum(by_worth.values()) ^ penalty_cards.mask),
            _routes=tuple(route_of(step, players, self.pass_count) for step in cycle),
            _sides=tuple(tuple(range(first, players, sides)) for first in range(sides)),
            _points=points,
            _cards_by_worth=tuple(by_worth.items()),
            _heart_breakers=(HEARTS | QUEEN) if self.queen_breaks_hearts else HEARTS,
        )
        _check_playable(self)

    def _set(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        changes = (
            f"{option.name}={function_name(value) if callable(value) else repr(value)}"
            for option in attrs.fields(Rules)
            if option.init and (value := getattr(self, option.name)) != option.default
        )
        return f"Rules({', '.join(changes)})"


def _checked_options(rules: Rules) -> dict[str, object]:
    """The options that are numbers and words, as plain values, if each is one that it may be."""
    numbers = {
        name: whole_number(getattr(rules, name), name, low, high, RulesError)
        for name, (low, high) in _RANGES.items()
        if getattr(rules, name) is not None or name not in _MAY_BE_NONE
    }
    options: dict[str, object] = dict(numbers)
    for name, choices in _CHOICES.items():
        options[name] = one_of(getattr(rules, name), name, choices, RulesError)
    if rules.pass_cycle is not None:
        options["pass_cycle"] = tuple(
            read_step(each, numbers["players"]) for each in rules.pass_cycle
        )
    for name, question in ("scoring", "HandResult"), ("restrict", "PlayContext"):
        function: object = getattr(rules, name)
        if function is not None and not (callable(function) and isinstance(function, Hashable)):
            raise RulesError(f"{name} must be a function of a {question}, not {quote(function)}.")
    return options


def _check_playable(rules: Rules) -> None:
    for faults in _deal_faults, _pass_faults, _play_faults, _scoring_faults:
        if fault := next(faults(rules), None):
            raise RulesError(fault)


def _deal_faults(rules: Rules) -> Iterator[str]:
    cards = len(rules.deck)
    in_kitty = rules.cards_in_kitty
    clubs = (rules.deck.mask & CLUBS).bit_count()
    if rules.kitty_size and not rules.kitty:
        yield phrase("kitty_size needs a kitty: say who takes it, as in kitty='first_trick'.")
    if rules.hand_size < 1 or (cards - in_kitty) % rules.players:
        message = N_("{cards} cards cannot be dealt evenly to {players} players: change `removed`.")
        if in_kitty:
            message = N_(
                "{cards} cards, less a kitty of {kitty}, cannot be dealt evenly to {players} "
                "players: change `kitty_size` or `removed`."
            )
        yield phrase(message, cards=cards, kitty=in_kitty, players=rules.players)
    if rules.opening != "left_of_dealer" and not clubs:
        yield phrase("opening='{name}' needs a club, and the deck has none.", name=rules.opening)
    if rules.kitty and rules.opening == "any_club":
        yield phrase(
            "A kitty does not go with opening='any_club', which would hide who should open."
        )
    if rules.opening == "last_queen" and not rules.deck.mask & QUEEN:
        yield phrase("opening='last_queen' needs Q♠ in the deck.")
    if rules.opening in ("lowest_club", "last_queen") and in_kitty >= clubs:
        message = N_("A kitty of {kitty} could hold every club, and leave none to open with.")
        yield phrase(message, kitty=in_kitty)


def _pass_faults(rules: Rules) -> Iterator[str]:
    hand_size = rules.hand_size
    size = max(map(len, rules._routes))
    if rules.pass_cycle == ():
        yield phrase("pass_cycle is empty: use (0,) for a game without passing.")
    if size > hand_size:
        message = N_("A scatter passes {size}, but a hand holds only {held}.")
        if size == rules.pass_count:
            message = N_("pass_count is {size}, but a hand holds only {held}.")
        yield phrase(message, size=size, held=hand_size)
    if size > (others := max(hand_size - len(rules.unpassable & rules.deck), 0)):
        message = N_(
            "A pass has {size} cards, but `unpassable` could leave a hand only {n} others."
        )
        yield phrase(message, size=size, n=others)


def _play_faults(rules: Rules) -> Iterator[str]:
    if rules.exposable and rules.scoring is None:
        yield phrase("exposable needs a `scoring` function, to say what exposing a card is worth.")
    if any((rules.exposable.mask & suit).bit_count() > 1 for suit in SUIT_MASK.values()):
        yield phrase("exposable may have at most one card of a suit.")
    for option, off in ("exposable", "''"), ("hearts_instead_of_queen", False):
        if rules.restrict is not None and getattr(rules, option):
            yield (
                f"`restrict` does not go with `{option}`, since the bots could no longer infer "
                f"exactly what a play reveals. To play without it, give {option}={off}."
            )


def _scoring_faults(rules: Rules) -> Iterator[str]:
    if not rules.penalty_cards:
        yield phrase("No card in the deck is worth more than 0: change `card_points`.")
    if (reset := rules.reset_on_target) is not None and reset >= rules.target:
        message = N_("reset_on_target is {reset}, but must be below the target, {target}.")
        yield phrase(message, reset=reset, target=rules.target)
    if rules.teams and (rules.players % rules.teams or rules.players == rules.teams):
        message = N_(
            "{players} players cannot form {teams} teams: four players form 2, and six form 2 or 3."
        )
        yield phrase(message, players=rules.players, teams=rules.teams)
    if not rules.team_moon and not rules.teams:
        yield phrase("team_moon=False needs `teams`.")
    if rules.scoring is not None and rules.moon == "safe":
        yield phrase("moon='safe' does not go with `scoring`, which decides the scores itself.")
    if rules.scoring is gong_zhu:
        points = read_card_points(PRESETS["gong_zhu"]["card_points"])
        fixed = {"card_points": points, "moon": "none", "sun": False, "no_tricks_bonus": 0}
        for option, value in fixed.items():
            if getattr(rules, option) != value:
                yield phrase(
                    "Gong Zhu's scoring would ignore `{option}`. Leave it as the preset has it, "
                    "or give a `scoring` function of your own.",
                    option=option,
                )


WINDOWS = Rules()


def check_rules(rules: Rules) -> None:
    check_kind(rules, Rules)


def check_seat(seat: int, rules: Rules) -> int:
    """`seat` as a plain int, if it is at the table."""
    if type(seat) is int and 0 <= seat < rules.players:
        return seat
    return whole_number(seat, "A seat at this table", 0, rules.players - 1, HeartsError)
