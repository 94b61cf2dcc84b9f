"""What a teacher would name in two moves' playouts, and how many points each thing accounts for."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

import pyhearts as ph
from pyhearts.analysis.comparison import Flags, Sample
from pyhearts.core.moves import cards_of
from pyhearts.core.views import exposed_in
from pyhearts.search.goal import goal_of
from pyhearts.search.playouts import Outcomes

_BIG_CARD = 5  # A card that is worth this much, for good or ill, is a reason by itself.
_MOST_DEALS = 2000  # Whose tricks are gone through. They give a chance to within 1%.
_QUEEN = ph.Card("QS").index


class Cause(StrEnum):
    """What accounts for the gap between two moves. A "later" trick is one after that in play."""

    WIN_CHANCE = "win_chance"
    """The chance to win the game."""
    STOPPER = "stopper"
    """The worse move gives up, or bares, the card that would stop an opponent's moon."""
    RIVAL_MOON = "rival_moon"
    """An opponent shoots the moon, for another reason."""
    OWN_MOON = "own_moon"
    """The seat, or its team, shoots the moon."""
    QUEEN_FORCED = "queen_forced"
    """The seat runs out of other spades, and its own Q♠ wins a later trick."""
    BARE_HIGH_SPADE = "bare_high_spade"
    """A♠ or K♠, with no low spade beside it, wins the queen in a later trick."""
    NO_EXIT = "no_exit"
    """The seat is left on lead, and wins the last two tricks or more."""
    VOID = "void"
    """The better move shortens a suit, so that the seat can discard when that suit is led."""
    HIGH_CARD = "high_card"
    """A card that the worse move keeps, and the better one does not, later takes points."""
    BIG_CARD = "big_card"
    """The seat, or its team, takes a card that is worth five points or more, for good or ill."""
    THIS_TRICK = "this_trick"
    """The seat takes points in the trick that is in play."""
    CANNOT_DUCK = "cannot_duck"
    """Another seat later leads a suit in which this one has no card low enough."""
    OWN_LEAD = "own_lead"
    """The seat later has the lead, and the card that it leads takes points."""
    SCORE = "score"
    """The moves differ, but no one thing accounts for it."""
    LEVEL = "level"
    """The moves do not clearly differ."""


class Event(NamedTuple):
    """Something that happens on some deals, after each of the two moves."""

    cause: Cause
    worse: Flags
    better: Flags
    points: float  # How much of the worse move's cost it accounts for.
    subject: ph.Card | ph.Suit | None = None


class _Tricks:
    """The seat's part in each trick that is still to finish. Arrays are by deal, then by trick."""

    def __init__(self, move: Sample) -> None:
        view = move.view
        outcomes = Outcomes._make(array[:_MOST_DEALS] for array in move.outcomes)
        plays = outcomes.plays.astype(np.int64)
        is_card = isinstance(move.choice, ph.Card)
        if isinstance(move.choice, ph.Card):  # The playouts may have begun with an equivalent.
            plays = np.where(plays == move.choice.index, plays[:, :1], plays)
            plays[:, 0] = move.choice.index
        table = np.tile(np.array([card.index for card in view.table], np.int64), (len(plays), 1))
        cards = np.hstack([table, plays]).reshape(len(plays), -1, view.rules.players)
        is_own = ((outcomes.hands[:, None, None] >> cards) & 1) == 1
        values = np.array(list(map(goal_of(view.rules, exposed_in(view)).points, ph.Card)))

        self.cards = cards[is_own].reshape(cards.shape[:2])
        self.suits_led = cards[..., 0] // 13
        self.leads = is_own[..., 0]
        self.discards = self.cards // 13 != self.suits_led
        self.wins = ((outcomes.piles[:, view.seat, None] >> self.cards) & 1) == 1
        self.has_queen = (cards == _QUEEN).any(axis=2)
        self.is_later = np.arange(cards.shape[1]) >= is_card
        # In a moon, the points of a trick count for nothing.
        self.all_points = values[cards].sum(axis=2).clip(0)
        self.points = self.all_points * self.wins * (outcomes.shooters < 0)[:, None]
        bits = 1 << self.cards
        in_suit = 0x1FFF << (13 * self.suits_led)
        self.kept_in_suit = (outcomes.hands[:, None] - bits.cumsum(axis=1)) & in_suit
        is_best = cards // 13 == self.suits_led[..., None]
        highest_other = np.where(is_best & ~is_own, cards, -1).max(axis=2)
        self.could_duck = (self.kept_in_suit & ((1 << (highest_other + 1)) - 1)) != 0

    @property
    def queen_forced(self) -> Flags:
        is_last = (self.cards == _QUEEN) & (self.kept_in_suit % (1 << _QUEEN) == 0)
        return np.asarray(is_last & self.is_later & ~self.leads)

    @property
    def bare_high_spade(self) -> Flags:
        is_bare = (self.cards > _QUEEN) & (self.kept_in_suit % (1 << _QUEEN) == 0)
        return np.asarray(is_bare & self.has_queen & self.is_later)

    @property
    def no_exit(self) -> Flags:
        run = np.logical_and.accumulate((self.leads & self.wins)[:, ::-1], axis=1)[:, ::-1]
        return np.asarray(run & (run.sum(axis=1, keepdims=True) > 1))

    @property
    def this_trick(self) -> Flags:
        return np.asarray(~self.is_later)

    @property
    def own_lead(self) -> Flags:
        return np.asarray(self.leads & self.is_later)

    def later_with(self, card: ph.Card) -> Flags:
        return np.asarray((self.cards == card.index) & self.is_later)

    def later_in(self, suit: int) -> Flags:
        return np.asarray((self.suits_led == suit) & self.is_later)

    def cannot_duck(self, suit: int) -> Flags:
        return np.asarray(self.later_in(suit) & ~self.leads & ~self.could_duck)


def events(worse: Sample, better: Sample) -> Iterator[Event]:
    """The events that teach most come first."""
    rules = worse.view.rules
    ours = _Tricks(worse)
    theirs = _Tricks(better)
    given_up = ph.CardSet(cards_of(worse.choice))
    instead = ph.CardSet(cards_of(better.choice))
    if worse.view.phase is ph.Phase.EXPOSING:
        given_up = instead = ph.CardSet()
    kept = instead - given_up

    def chance(cause: Cause, one: Flags, other: Flags, points: float) -> Event:
        return Event(cause, one, other, points * (one.mean() - other.mean()))

    def tricks(cause: Cause, one: Flags, other: Flags) -> Event:
        """The taking of points in these tricks."""
        more, fewer = (ours.points * one).sum(axis=1), (theirs.points * other).sum(axis=1)
        is_more = (more > 0).mean() > (fewer > 0).mean()
        return Event(cause, more > 0, fewer > 0, is_more * (more.mean() - fewer.mean()))

    moon = chance(Cause.RIVAL_MOON, worse.rival_moons, better.rival_moons, rules.moon_value / 2)
    stopped = (worse.rival_moons & ~better.rival_moons)[:_MOST_DEALS]
    if stopper := _stopper(theirs, stopped, given_up):
        yield moon._replace(cause=Cause.STOPPER, subject=stopper)
    yield moon
    yield chance(Cause.OWN_MOON, worse.own_moons, better.own_moons, -rules.moon_value)
    yield tricks(Cause.QUEEN_FORCED, ours.queen_forced, theirs.queen_forced)
    yield tricks(Cause.BARE_HIGH_SPADE, ours.bare_high_spade, theirs.bare_high_spade)
    yield tricks(Cause.NO_EXIT, ours.no_exit, theirs.no_exit)
    for number, suit in enumerate(ph.Suit):
        if len(instead.of_suit(suit)) > len(given_up.of_suit(suit)):
            yield _void(ours, theirs, number)._replace(subject=suit)
    for card in kept:
        event = tricks(Cause.HIGH_CARD, ours.later_with(card), theirs.later_with(card))
        yield event._replace(subject=card)
    for card in rules.deck & rules.card_points:
        if abs(points := rules.points(card)) >= _BIG_CARD:
            event = chance(Cause.BIG_CARD, worse.takes(card), better.takes(card), points)
            yield event._replace(subject=card)
    yield tricks(Cause.THIS_TRICK, ours.this_trick, theirs.this_trick)
    for number, suit in enumerate(ph.Suit):
        event = tricks(Cause.CANNOT_DUCK, ours.cannot_duck(number), theirs.cannot_duck(number))
        yield event._replace(subject=suit)
    yield tricks(Cause.OWN_LEAD, ours.own_lead, theirs.own_lead)


def _stopper(better: _Tricks, stopped: Flags, given_up: ph.CardSet) -> ph.Card | None:
    """The card that mostly stops the moons that only the worse move lets through.

    It counts if that move gives it up, or a lower card of its suit.
    """
    stops = better.wins & (better.all_points > 0)
    deals = np.flatnonzero(stopped & stops.any(axis=1))
    tricks = stops[deals].argmax(axis=1)
    counts = np.bincount(better.cards[deals, tricks][better.is_later[tricks]], minlength=1)
    card = ph.Card.from_index(int(counts.argmax()))
    is_spoilt = any(other <= card for other in given_up.of_suit(card.suit))
    return card if is_spoilt and 2 * counts.max() > stopped.sum() else None


def _void(worse: _Tricks, better: _Tricks, suit: int) -> Event:
    """It accounts for the points of the cards that only the better move gets to discard."""
    without, with_void = (each.later_in(suit) & each.discards for each in (worse, better))
    shed = ((1 << better.cards) * with_void).sum(axis=1, keepdims=True)
    points = (worse.points * ((shed >> worse.cards) & 1)).sum(axis=1).mean()
    shed = ((1 << worse.cards) * without).sum(axis=1, keepdims=True)
    points -= (better.points * ((shed >> better.cards) & 1)).sum(axis=1).mean()
    one, other = without.any(axis=1), with_void.any(axis=1)
    return Event(Cause.VOID, one, other, points * (other.mean() > one.mean()))
