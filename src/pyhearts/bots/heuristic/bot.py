"""Chooses a plan for each move: shoot the moon, stop one, or stay out of trouble."""

from typing import Literal

import pyhearts as ph
from pyhearts.bots.heuristic import ducking, moon
from pyhearts.bots.heuristic.counting import Count
from pyhearts.bots.protocol import check_owes_moon_choice, check_owes_pass, playable
from pyhearts.core.arguments import check_seed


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
        if not view.table:
            return ducking.lead(cards, count)
        if cards[0].suit is view.table[0].suit:
            return ducking.follow(cards, count)
        return ducking.discard(cards, count)

    def choose_moon(self, view: ph.View) -> Literal["add", "subtract"]:
        """Add, unless that would end the game with another seat ahead."""
        check_owes_moon_choice(view)
        rules = view.rules
        value = sum(map(rules.points, rules.penalty_cards))
        others = [total + value for seat, total in enumerate(view.totals) if seat != view.seat]
        loses = max(others) >= rules.target and min(others) < view.totals[view.seat]
        return "subtract" if loses else "add"
