"""The things that happen in a game, one class a kind."""

from collections.abc import Mapping

from attrs import astuple, fields, frozen

from pyhearts.core.card_set import CardSet
from pyhearts.core.cards import Card
from pyhearts.core.routes import seat_by_card
from pyhearts.core.rules import Rules
from pyhearts.core.sheet import SheetRow
from pyhearts.core.tricks import Trick

_NO_SEATS = seat_by_card(())


# Writing these methods once, in place of having attrs compile them for each kind, halves what
# events add to `import pyhearts`.
@frozen(eq=False, repr=False)
class Event:
    """Something that happened, as one seat saw it: the parent of the kinds that `events` gives."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Event) or type(other) is not type(self):
            return NotImplemented
        return astuple(self, recurse=False) == astuple(other, recurse=False)

    def __hash__(self) -> int:
        return hash(astuple(self, recurse=False))

    def __repr__(self) -> str:
        values = (
            f"{field.name}={value!r}"
            for field in fields(type(self))
            if (value := getattr(self, field.name)) != field.default
        )
        return f"{type(self).__name__}({', '.join(values)})"


@frozen(eq=False, repr=False)
class GameStarted(Event):
    """The first event of every game.

    Attributes:
        rules: The rules of the game.
        totals: Each seat's total: 0 unless the game was taken up part-way.
        sheet: The rows that were carried in.
    """

    rules: Rules
    totals: tuple[int, ...]
    sheet: tuple[SheetRow, ...]


@frozen(eq=False, repr=False)
class HandDealt(Event):
    """A hand begins.

    Attributes:
        hand_index: Its number, from 0.
        pass_offset: How many seats to the left its pass goes; 0 is no pass.
        hand: The cards dealt to this seat. Empty for a spectator.
        scatter: Whether the pass sends one card to each other seat. Its offset is then 1.
    """

    hand_index: int
    pass_offset: int
    hand: CardSet
    scatter: bool = False


@frozen(eq=False, repr=False)
class PositionGiven(Event):
    """The hand that was just dealt is a position, which starts at the lead to a trick.

    The cards on its table follow as `CardPlayed`, so the dealt hand still has this seat's.

    Attributes:
        leader: The seat that leads.
        gone: The cards that are missing.
        taken: Those of them that are known to be in each seat's tricks.
    """

    leader: int
    gone: CardSet
    taken: tuple[CardSet, ...]


@frozen(eq=False, repr=False)
class PassChosen(Event):
    """This seat has chosen its pass, which stays in its hand for now. No other seat is told.

    Attributes:
        cards: The cards chosen.
        passed_to: In a scatter, the seat to which each card goes. Empty for any other pass,
            whose cards all go `pass_offset` seats to the left.
    """

    cards: CardSet
    passed_to: Mapping[Card, int] = _NO_SEATS


@frozen(eq=False, repr=False)
class PassesExchanged(Event):
    """Every seat has chosen, and the cards change hands.

    Attributes:
        passed: The cards that leave this seat's hand. Empty for a spectator.
        received: The cards that join it. Empty for a spectator.
        received_from: In a scatter, the seat that gave each card. Empty for any other pass.
    """

    passed: CardSet
    received: CardSet
    received_from: Mapping[Card, int] = _NO_SEATS


@frozen(eq=False, repr=False)
class CardPlayed(Event):
    """A card is played to the trick.

    Attributes:
        seat: Who played it.
        card: The card.
    """

    seat: int
    card: Card


@frozen(eq=False, repr=False)
class TrickTaken(Event):
    """The cards on the table go to their winner.

    Attributes:
        trick: The finished trick.
    """

    trick: Trick


@frozen(eq=False, repr=False)
class KittyTaken(Event):
    """The kitty goes to the winner of the trick that was just taken.

    Attributes:
        seat: Who takes it.
        cards: Its cards, for that seat. Empty for every other.
    """

    seat: int
    cards: CardSet


@frozen(eq=False, repr=False)
class KittyShown(Event):
    """After the last trick everyone sees the kitty, and its points count for its taker.

    Attributes:
        cards: Its cards.
    """

    cards: CardSet


@frozen(eq=False, repr=False)
class HandScored(Event):
    """A hand is entered on the sheet, after the shooter's choice if the rules give one.

    Attributes:
        row: The hand's scores, the new totals and the shooter.
    """

    row: SheetRow


@frozen(eq=False, repr=False)
class GameEnded(Event):
    """The last event of a game. The cards of an unfinished trick go back to their hands.

    Attributes:
        winners: The seats that won.
        was_quit: Whether `quit_game` ended it.
    """

    winners: tuple[int, ...]
    was_quit: bool
