"""What follows from the cards that everyone has seen: the same on a state and on any view."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyhearts.core.cards import Card, Suit
from pyhearts.core.piles import kitty_trick
from pyhearts.core.rules import Rules
from pyhearts.core.tricks import Trick, winning_card


class Suits(frozenset[Suit]):
    """A set of suits in their usual order, which a plain set would change in each process."""

    def __iter__(self) -> Iterator[Suit]:
        return (suit for suit in _SUITS if suit in self)

    def __repr__(self) -> str:
        return f"frozenset({{{', '.join(map(repr, self))}}})" if self else "frozenset()"


_SUITS = tuple(Suit)


class PublicFacts:
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def rules(self) -> Rules: ...
        @property
        def leader(self) -> int | None: ...
        @property
        def table(self) -> tuple[Card, ...]: ...
        @property
        def tricks(self) -> tuple[Trick, ...]: ...

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """This hand's cards so far, in the order played, each as `(seat, card)`."""
        players = self.rules.players
        rounds = [(trick.leader, trick.cards) for trick in self.tricks]
        rounds.append((self.leader or 0, self.table))
        return tuple(
            [
                (seat % players, card)
                for leader, cards in rounds
                for seat, card in enumerate(cards, leader)
            ]
        )

    @property
    def voids(self) -> tuple[frozenset[Suit], ...]:
        """For each seat, the suits that it has failed to follow in this hand."""
        players, plays = self.rules.players, self.plays
        voids: list[list[Suit]] = [[] for _ in range(players)]
        for number, (seat, card) in enumerate(plays):
            if card.suit is not (led := plays[number - number % players][1].suit):
                voids[seat].append(led)
        return tuple(map(Suits, voids))

    @property
    def winning_card(self) -> Card | None:
        """The card on the table that is taking the trick so far, or `None` if there is none."""
        return winning_card(self.table, self.rules)

    @property
    def kitty_taker(self) -> int | None:
        """The seat that has won this hand's kitty, or `None` if nobody has."""
        trick = kitty_trick(self.tricks, self.rules)
        return None if trick is None else trick.winner

    def _repr_svg_(self) -> str:
        from pyhearts import render

        return render.svg(self)  # type: ignore[arg-type]
