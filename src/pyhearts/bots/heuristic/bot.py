"""Chooses a plan for each move: shoot the moon, stop one, or stay out of trouble."""

import random

import pyhearts as ph
from pyhearts.bots.heuristic import ducking, moon
from pyhearts.bots.heuristic.counting import Count
from pyhearts.bots.protocol import check_owes_moon_choice, check_owes_pass, playable
from pyhearts.core import check_seed


class HeuristicBot:
    """Plays by rules of thumb, in pure Python and without search.

    It passes high cards but keeps the ace of hearts, counts cards, ducks tricks with points, takes
    a forced trick with a high card and then leads low. It shoots the moon with the hand for it,
    and stops a seat that is shooting.

    Args:
        seed: Taken so that every bot is built alike. This one leaves nothing to chance.
    """

    def __init__(self, *, seed: int | None = None) -> None:
        if seed is not None:
            check_seed(seed)

    def choose_pass(self, view: ph.View) -> ph.CardSet:
        """The most dangerous cards or, from a hand that can shoot the moon, the weakest."""
        check_owes_pass(view)
        count = Count(view)
        plan = moon.choose_pass if moon.is_worth_shooting(count) else ducking.choose_pass
        return ph.CardSet(plan(count)[: view.rules.pass_count])

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that the first fitting rule of thumb gives."""
        cards = playable(view)
        if len(cards) == 1:
            return cards[0]
        count = Count(view)
        if moon.is_worth_shooting(count):
            return moon.shoot(cards, count)
        if (seat := moon.shooter(count)) is not None and (card := moon.stop(cards, count, seat)):
            return card
        if (best := view.winning_card) is None:
            return ducking.lead(cards, count)
        if cards[0].suit is best.suit:
            return ducking.follow(cards, count, best)
        return ducking.discard(cards, count)

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """Add, unless that would end the game with another seat ahead."""
        check_owes_moon_choice(view)
        # No card is left to guess at, so any state that fits the view tells what adding does.
        added = ph.choose_moon(ph.sample_state(view, random.Random(0)), "add")
        return "subtract" if added.winners and view.seat not in added.winners else "add"
