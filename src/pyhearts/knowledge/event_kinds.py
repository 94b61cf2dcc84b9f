"""The things that happen in a game, one class a kind."""

from attrs import asdict, astuple, frozen

from pyhearts.core import Card, CardSet, Rules, SheetRow, Trick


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
        values = (f"{name}={value!r}" for name, value in asdict(self, recurse=False).items())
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
    """

    hand_index: int
    pass_offset: int
    hand: CardSet


@frozen(eq=False, repr=False)
class PassChosen(Event):
    """This seat has chosen its pass, which stays in its hand for now. No other seat is told.

    Attributes:
        cards: The cards chosen.
    """

    cards: CardSet


@frozen(eq=False, repr=False)
class PassesExchanged(Event):
    """Every seat has chosen, and the cards change hands.

    Attributes:
        passed: The cards that leave this seat's hand. Empty for a spectator.
        received: The cards that join it. Empty for a spectator.
    """

    passed: CardSet
    received: CardSet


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
