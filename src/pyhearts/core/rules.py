"""A rule set: its options, their checks, and what follows from them."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal, get_args

import attrs
from attrs import field, frozen

from pyhearts._base.arguments import MAX_NUMBER, in_order, one_of, whole_number
from pyhearts._base.quoting import either, quote
from pyhearts.core.card_points import MAX_POINTS, read_card_points
from pyhearts.core.card_set import Cards, CardSet, card_set, distinct
from pyhearts.core.cards import ALL_CARDS, Card
from pyhearts.core.errors import HeartsError, RulesError
from pyhearts.core.masks import CLUBS, FULL_DECK, HEARTS, QUEEN, mask_of
from pyhearts.core.presets import PRESETS, WINDOWS_POINTS

Opening = Literal["lowest_club", "any_club", "left_of_dealer"]
Moon = Literal["add", "subtract", "choice", "none"]
Ties = Literal["share", "play_on"]

_USUALLY_REMOVED = {
    3: [Card.TWO_OF_DIAMONDS],
    4: [],
    5: [Card.TWO_OF_CLUBS, Card.TWO_OF_DIAMONDS],
    6: [Card.TWO_OF_CLUBS, Card.THREE_OF_CLUBS, Card.TWO_OF_DIAMONDS, Card.TWO_OF_SPADES],
}
_SEAT_NAMES = ("South", "West", "North", "East")
_LONGEST_CYCLE = 1000

_RANGES = {
    "players": (3, 6),
    "pass_count": (1, 17),
    "no_tricks_bonus": (-MAX_POINTS, MAX_POINTS),
    "target": (1, MAX_NUMBER),
    "reset_on_target": (-MAX_NUMBER, MAX_NUMBER),
    "max_hands": (1, MAX_NUMBER),
}
_MAY_BE_NONE = ("reset_on_target", "max_hands")
_CHOICES: dict[str, tuple[object, ...]] = {
    "opening": get_args(Opening),
    "points_on_first_trick": (True, False),
    "must_break_hearts": (True, False),
    "queen_breaks_hearts": (True, False),
    "hearts_instead_of_queen": (True, False),
    "moon": get_args(Moon),
    "sun": (True, False),
    "ties": get_args(Ties),
}


def _read_removed(cards: Cards | None) -> CardSet | None:
    return None if cards is None else CardSet(distinct(cards))


def _read_pass_cycle(offsets: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if offsets is None else in_order(offsets, "pass_cycle", _LONGEST_CYCLE, RulesError)


@frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """A rule set. `Rules()` is Windows Hearts, and each keyword changes one rule.

    Attributes:
        players: 3 to 6.
        removed: Cards out of the deck. `None` takes out the usual ones for the table's size.
        pass_cycle: Pass offsets, hand by hand: +1 is left, -1 right, 0 holds. `None` is +1, -1,
            +2, -2 and so on until every other seat has had a turn, then 0.
        pass_count: The number of cards in a pass.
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
        deck: The cards in play.
        hand_size: The number of cards that each seat is dealt.
        penalty_cards: The cards in the deck with points above 0: what a moon needs.
        moon_value: The sum of their points: 26 in Windows Hearts.
        pass_offsets: One whole cycle of what `pass_offset` gives: `(1, 3, 2, 0)` in Windows Hearts.
        PRESETS: The names that `Rules.preset` takes.

    Raises:
        RulesError: The rules cannot be played.
    """

    PRESETS: ClassVar[tuple[str, ...]] = tuple(PRESETS)

    players: int = 4
    removed: CardSet | None = field(default=None, converter=_read_removed)
    pass_cycle: tuple[int, ...] | None = field(default=None, converter=_read_pass_cycle)
    pass_count: int = 3
    opening: Opening = "lowest_club"
    points_on_first_trick: bool = False
    must_break_hearts: bool = True
    queen_breaks_hearts: bool = False
    hearts_instead_of_queen: bool = False
    card_points: Mapping[Card, int] = field(
        default=read_card_points(WINDOWS_POINTS), converter=read_card_points
    )
    no_tricks_bonus: int = 0
    moon: Moon = "add"
    sun: bool = False
    target: int = 100
    reset_on_target: int | None = None
    ties: Ties = "share"
    max_hands: int | None = None

    deck: CardSet = field(init=False, eq=False)
    hand_size: int = field(init=False, eq=False)
    penalty_cards: CardSet = field(init=False, eq=False)
    moon_value: int = field(init=False, eq=False)
    pass_offsets: tuple[int, ...] = field(init=False, eq=False)
    _points: tuple[int, ...] = field(init=False, eq=False)
    _heart_breakers: int = field(init=False, eq=False)

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> "Rules":
        """A named variant, with any further changes: `Rules.preset("omnibus", target=50)`."""
        name = one_of(name, "A preset", cls.PRESETS, RulesError)
        options = [option.name for option in attrs.fields(cls) if option.init]
        for option in changes:
            if option not in options:
                raise RulesError(f"{quote(option)} is not an option: use {either(options)}.")
        return cls(**{**PRESETS[name], **changes})

    def points(self, card: Card | str) -> int:
        """What a card is worth to whoever takes it."""
        return self._points[(card if type(card) is Card else Card(card)).index]

    def pass_offset(self, hand_index: int) -> int:
        """How many seats to the left the cards of this hand's pass go; 0 is no pass."""
        hand_index = whole_number(hand_index, "hand_index", 0, 2 * MAX_NUMBER)
        return self.pass_offsets[hand_index % len(self.pass_offsets)]

    def seat_name(self, seat: int) -> str:
        """What messages call a seat: South, West, North and East, or else `"seat 2"`."""
        seat = check_seat(seat, self)
        return _SEAT_NAMES[seat] if self.players == len(_SEAT_NAMES) else f"seat {seat}"

    def __attrs_post_init__(self) -> None:
        self._check_options()
        removed = _USUALLY_REMOVED[self.players] if self.removed is None else self.removed
        deck = card_set(FULL_DECK & ~mask_of(removed))
        points = tuple(self.card_points.get(card, 0) for card in ALL_CARDS)
        penalty_cards = CardSet(card for card in deck if points[card.index] > 0)
        cycle = self.pass_cycle or (*(1, -1, 2, -2, 3)[: self.players - 1], 0)
        self._set("pass_offsets", tuple(offset % self.players for offset in cycle))
        self._set("deck", deck)
        self._set("hand_size", len(deck) // self.players)
        self._set("penalty_cards", penalty_cards)
        self._set("_points", points)
        self._set("moon_value", sum(points[card.index] for card in penalty_cards))
        self._set("_heart_breakers", HEARTS | QUEEN if self.queen_breaks_hearts else HEARTS)
        self._check_playable()

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _check_options(self) -> None:
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if value is not None or name not in _MAY_BE_NONE:
                self._set(name, whole_number(value, name, low, high, RulesError))
        for name, choices in _CHOICES.items():
            self._set(name, one_of(getattr(self, name), name, choices, RulesError))
        if self.pass_cycle is not None:
            far, name = self.players - 1, f"With {self.players} players, an offset in pass_cycle"
            offsets = (whole_number(each, name, -far, far, RulesError) for each in self.pass_cycle)
            self._set("pass_cycle", tuple(offsets))

    def _check_playable(self) -> None:
        if not self.deck or len(self.deck) % self.players:
            raise RulesError(
                f"{len(self.deck)} cards cannot be dealt evenly to {self.players} players: "
                "change `removed`."
            )
        if self.pass_cycle == ():
            raise RulesError("pass_cycle is empty: use (0,) for a game without passing.")
        if self.pass_count > self.hand_size:
            raise RulesError(
                f"pass_count is {self.pass_count}, but a hand holds only {self.hand_size}."
            )
        if self.opening != "left_of_dealer" and not self.deck.mask & CLUBS:
            raise RulesError(f"opening={self.opening!r} needs a club, and the deck has none.")
        if not self.penalty_cards:
            raise RulesError("No card in the deck is worth more than 0: change `card_points`.")
        if self.reset_on_target is not None and self.reset_on_target >= self.target:
            raise RulesError(
                f"reset_on_target is {self.reset_on_target}, but must be below the target, "
                f"{self.target}."
            )

    def __repr__(self) -> str:
        changes = (
            f"{option.name}={getattr(self, option.name)!r}"
            for option in attrs.fields(Rules)
            if option.init and getattr(self, option.name) != option.default
        )
        return f"Rules({', '.join(changes)})"


WINDOWS = Rules()


def check_rules(rules: Rules) -> None:
    if not isinstance(rules, Rules):
        raise RulesError(
            f"rules must be a Rules, such as Rules.preset('omnibus'), not {quote(rules)}."
        )


def check_seat(seat: int, rules: Rules) -> int:
    """`seat` as a plain int, if it is at the table."""
    if type(seat) is int and 0 <= seat < rules.players:
        return seat
    return whole_number(seat, "A seat at this table", 0, rules.players - 1, HeartsError)
