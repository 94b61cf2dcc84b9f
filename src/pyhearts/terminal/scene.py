"""All that the table shows at one moment. It holds the player's view, and never the state."""

from enum import Enum, auto

from attrs import frozen

import pyhearts as ph
from pyhearts.core.passing import is_scatter
from pyhearts.render import Translator, wording
from pyhearts.render.cells import clipped

YOU = 0

_NAME_IN_A_SENTENCE = 16
# Black and red by turns, as Windows sorts a hand.
_SUIT_ORDER = (ph.Suit.CLUBS, ph.Suit.DIAMONDS, ph.Suit.SPADES, ph.Suit.HEARTS)


class Wanted(Enum):
    """What the table wants of the player."""

    NOTHING = auto()
    PASS = auto()
    A_LOOK_AT_THE_PASS = auto()
    EXPOSURE = auto()
    CARD = auto()
    A_LOOK_AT_THE_TRICK = auto()

    @property
    def is_a_selection(self) -> bool:
        """Whether cards are raised one by one, and then sent together."""
        return self in (Wanted.PASS, Wanted.EXPOSURE)

    @property
    def is_a_move(self) -> bool:
        return self.is_a_selection or self is Wanted.CARD


@frozen
class Glide:
    """Cards on their way: `progress` is 0 on the table, and 1 at the seat."""

    cards: tuple[ph.Card, ...]
    seat: int
    progress: float


@frozen
class Mistake:
    """A choice that the review would change, with its grade and its story in the player's words."""

    view: ph.View
    played: tuple[ph.Card, ...]
    best: tuple[ph.Card, ...]
    grade: str
    words: str


@frozen(kw_only=True)
class Scene:
    view: ph.View
    names: tuple[str, ...]
    tr: Translator
    wanted: Wanted = Wanted.NOTHING
    prompt: str = ""
    notice: str = ""  # The answer to what the player just tried; it covers the prompt.
    cursor: int = 0
    selected: tuple[ph.Card | None, ...] = ()  # In the order of the pass. `None` was put back.
    claim: tuple[ph.Card, ...] = ()  # The order in which the player's cards take the rest.
    finished: ph.Trick | None = None  # A trick that has not been swept away yet.
    recalling: bool = False
    glide: Glide | None = None
    review: str = ""  # The title of a review, if this is no table in play.
    mistake: Mistake | None = None

    @property
    def short_names(self) -> list[str]:
        return [clipped(name, _NAME_IN_A_SENTENCE) for name in self.names]

    @property
    def hand(self) -> list[ph.Card]:
        """The player's cards, from left to right."""
        held = self.view.hand - self.view.passed
        return [card for suit in _SUIT_ORDER for card in held.of_suit(suit)]

    @property
    def pointed_at(self) -> ph.Card | None:
        hand = self.hand
        return hand[min(self.cursor, len(hand) - 1)] if hand else None

    @property
    def choosable(self) -> ph.CardSet:
        """The cards that may be a part of the move that the player owes."""
        view = self.view
        if view.phase is ph.Phase.EXPOSING:
            return view.hand & view.rules.exposable
        return ph.CardSet(ph.legal_moves(view)) or view.hand - view.rules.unpassable

    @property
    def raised(self) -> tuple[ph.Card, ...]:
        if self.wanted is Wanted.A_LOOK_AT_THE_PASS:
            return tuple(card for card in self.hand if card in self.view.received)
        return tuple(filter(None, self.selected))

    @property
    def trick(self) -> ph.Trick | None:
        """The whole trick on show, if it is not the one in play."""
        return self.view.tricks[-1] if self.recalling and self.view.tricks else self.finished

    @property
    def is_scatter(self) -> bool:
        return is_scatter(self.view.pass_route)

    @property
    def receivers(self) -> list[int]:
        """The seat to which each card of the player's pass goes."""
        return [(YOU + distance) % len(self.names) for distance in self.view.pass_route]

    @property
    def next_in_pass(self) -> int:
        """The first place in the pass that has no card yet."""
        return (*self.selected, None).index(None)

    @property
    def pass_is_full(self) -> bool:
        return self.view.phase is ph.Phase.PASSING and self.next_in_pass == len(self.receivers)

    @property
    def is_ready_to_send(self) -> bool:
        return self.wanted is Wanted.EXPOSURE or (self.wanted is Wanted.PASS and self.pass_is_full)

    @property
    def selection_prompt(self) -> str:
        tr = self.tr
        if self.view.phase is ph.Phase.EXPOSING:
            opening = wording.opener_note(self.view, self.short_names, tr)
            if not self.choosable:
                return tr.sentences(opening, tr("You have no card to expose."), tr("Press Enter."))
            return tr.sentences(opening, tr("Space marks a card to expose. Then press Enter."))
        if self.pass_is_full:
            return tr("Press Enter or the button to pass.")
        name = self.short_names[self.receivers[self.next_in_pass]]
        cards = wording.card_count(1 if self.is_scatter else len(self.receivers), tr)
        choose = tr("Choose {cards} to pass to {name}.", cards=cards, name=name)
        return tr.sentences(choose, tr("Click, or use ← → and Space."))


def exposure_label(cards: tuple[ph.Card, ...], tr: Translator) -> str:
    return tr("expose {cards}", cards=wording.symbols(cards)) if cards else tr("expose nothing")
