"""A rule set: its options, and what follows from them."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, final

import attrs
from attrs import field, frozen

from pyhearts._base.arguments import MAX_NUMBER, in_order, one_of, whole_number
from pyhearts._base.errors import HeartsError
from pyhearts._base.quoting import either, function_name, quote
from pyhearts.core.card_points import read_card_points
from pyhearts.core.card_set import Cards, CardSet, card_set, distinct
from pyhearts.core.cards import ALL_CARDS, Card
from pyhearts.core.errors import RulesError
from pyhearts.core.masks import FULL_DECK, HEARTS, QUEEN, mask_of
from pyhearts.core.presets import PRESETS, WINDOWS_POINTS
from pyhearts.core.rule_options import (
    Kitty,
    Moon,
    Opening,
    Pass,
    Ties,
    check_playable,
    checked_options,
)

if TYPE_CHECKING:
    from pyhearts.core.custom_scoring import HandResult

_USUALLY_REMOVED = {
    3: [Card.TWO_OF_DIAMONDS],
    4: [],
    5: [Card.TWO_OF_CLUBS, Card.TWO_OF_DIAMONDS],
    6: [Card.TWO_OF_CLUBS, Card.THREE_OF_CLUBS, Card.TWO_OF_DIAMONDS, Card.TWO_OF_SPADES],
}
_SEAT_NAMES = ("South", "West", "North", "East")
_LONGEST_CYCLE = 1000


def _read_removed(cards: Cards | None) -> CardSet | None:
    return None if cards is None else CardSet(distinct(cards))


def _read_unpassable(cards: Cards | None) -> CardSet:
    return _read_removed(cards) or CardSet()


def _read_pass_cycle(passes: Iterable[Pass] | None) -> tuple[Pass, ...] | None:
    return None if passes is None else in_order(passes, "pass_cycle", _LONGEST_CYCLE, RulesError)


@final
@frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """A rule set. `Rules()` is Windows Hearts, and each keyword changes one rule.

    The class is final. To add a rule of your own, give a `scoring` function.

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
        deck: The cards in play, the kitty's included.
        cards_in_kitty: The number of cards that go to the kitty: 0 without one.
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
    pass_cycle: tuple[Pass, ...] | None = field(default=None, converter=_read_pass_cycle)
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
    kitty: Kitty | None = None
    kitty_size: int | None = None
    teams: int | None = None
    team_moon: bool = True
    unpassable: CardSet = field(default=CardSet(), converter=_read_unpassable)
    scoring: "Callable[[HandResult], Iterable[int]] | None" = None

    deck: CardSet = field(init=False, eq=False)
    cards_in_kitty: int = field(init=False, eq=False)
    hand_size: int = field(init=False, eq=False)
    penalty_cards: CardSet = field(init=False, eq=False)
    moon_value: int = field(init=False, eq=False)
    pass_offsets: tuple[int, ...] = field(init=False, eq=False)
    _routes: tuple[tuple[int, ...], ...] = field(init=False, eq=False)
    _sides: tuple[tuple[int, ...], ...] = field(init=False, eq=False)  # Teams, or seats alone.
    _points: tuple[int, ...] = field(init=False, eq=False)
    _cards_by_worth: tuple[tuple[int, int], ...] = field(init=False, eq=False)
    _heart_breakers: int = field(init=False, eq=False)

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> "Rules":
        """A named variant, with any further changes: `Rules.preset("omnibus", target=50)`.

        The cards that a preset removes suit its own number of players. For another number, the
        usual ones are removed instead.
        """
        preset = dict(PRESETS[one_of(name, "A preset", cls.PRESETS, RulesError)])
        options = [option.name for option in attrs.fields(cls) if option.init]
        for option in changes:
            if option not in options:
                raise RulesError(f"{quote(option)} is not an option: use {either(options)}.")
        if "players" in changes and cls(players=changes["players"]).players != preset.get(
            "players"
        ):
            preset.pop("removed", None)
        return cls(**preset | changes)

    def points(self, card: Card | str) -> int:
        """What a card is worth to whoever takes it."""
        return self._points[(card if type(card) is Card else Card(card)).index]

    def pass_route(self, hand_index: int) -> tuple[int, ...]:
        """How many seats to the left each card of this hand's pass goes.

        It is `(1, 1, 1)` for three cards to the left, `(1, 2, 3)` for a scatter and `()` to hold.
        """
        hand_index = whole_number(hand_index, "hand_index", 0, 2 * MAX_NUMBER)
        return self._routes[hand_index % len(self._routes)]

    def pass_offset(self, hand_index: int) -> int:
        """How many seats to the left the first card of this hand's pass goes; 0 is no pass."""
        return offset_of(self.pass_route(hand_index))

    def team(self, seat: int) -> tuple[int, ...]:
        """The seats of this seat's team, itself included. Without teams, it is alone."""
        return self._sides[check_seat(seat, self) % len(self._sides)]

    def seat_name(self, seat: int) -> str:
        """What messages call a seat: South, West, North and East, or else `"seat 2"`."""
        seat = check_seat(seat, self)
        return _SEAT_NAMES[seat] if self.players == len(_SEAT_NAMES) else f"seat {seat}"

    def __attrs_post_init__(self) -> None:
        self._set(**checked_options(self))
        players, sides = self.players, self.teams or self.players
        usual = () if self.kitty else _USUALLY_REMOVED[players]
        deck = card_set(FULL_DECK & ~mask_of(usual if self.removed is None else self.removed))
        in_kitty = (self.kitty_size or len(deck) % players or players) if self.kitty else 0
        points = tuple(self.card_points.get(card, 0) for card in ALL_CARDS)
        by_worth: dict[int, int] = {}
        for card in deck & self.card_points:
            by_worth[points[card.index]] = by_worth.get(points[card.index], 0) | card._bit
        penalty_cards = CardSet(card for card in deck if points[card.index] > 0)
        routes = tuple(map(self._route, self.pass_cycle or (*(1, -1, 2, -2, 3)[: players - 1], 0)))
        self._set(
            deck=deck,
            cards_in_kitty=in_kitty,
            hand_size=(len(deck) - in_kitty) // players,
            penalty_cards=penalty_cards,
            moon_value=sum(points[card.index] for card in penalty_cards),
            pass_offsets=tuple(map(offset_of, routes)),
            _routes=routes,
            _sides=tuple(tuple(range(first, players, sides)) for first in range(sides)),
            _points=points,
            _cards_by_worth=tuple(by_worth.items()),
            _heart_breakers=HEARTS | QUEEN if self.queen_breaks_hearts else HEARTS,
        )
        check_playable(self)

    def _route(self, step: Pass) -> tuple[int, ...]:
        if step == "scatter":
            return tuple(range(1, self.players))
        return (step % self.players,) * self.pass_count if step else ()

    def _set(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __init_subclass__(cls) -> None:
        message = "Rules is final: games may ignore what you override. Use Rules(scoring=function)."
        warnings.warn(message, stacklevel=2)

    def __repr__(self) -> str:
        changes = (
            f"{option.name}={function_name(value) if callable(value) else repr(value)}"
            for option in attrs.fields(Rules)
            if option.init and (value := getattr(self, option.name)) != option.default
        )
        return f"Rules({', '.join(changes)})"


def offset_of(route: tuple[int, ...]) -> int:
    return route[0] if route else 0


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
