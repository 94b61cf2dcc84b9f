"""Chooses a plan for each move: shoot the moon, stop one, or stay out of trouble."""

import random
import warnings
from collections.abc import Sequence

import pyhearts as ph
from pyhearts.bots.blunders import without_blunders
from pyhearts.bots.heuristic import ducking, moon, partners
from pyhearts.bots.heuristic.counting import Count
from pyhearts.bots.protocol import check_owes_moon_choice, check_owes_pass, playable
from pyhearts.core.arguments import check_seed
from pyhearts.core.passing import is_scatter


class HeuristicBot:
    """Plays by rules of thumb, in pure Python and without search.

    It passes high cards but keeps the ace of hearts, counts cards, ducks tricks with points, takes
    a forced trick with a high card and then leads low. It shoots the moon with the hand for it,
    and stops a seat that is shooting. It spares a partner, joins in a team's moon, and does not end
    the game while it is behind. Under a `scoring` function it warns, and values cards by
    `card_points` all the same.

    Args:
        seed: Taken so that every bot is built alike. This one leaves nothing to chance.
    """

    def __init__(self, *, seed: int | None = None) -> None:
        if seed is not None:
            check_seed(seed)

    def choose_pass(self, view: ph.View) -> ph.CardSet | tuple[ph.Card, ...]:
        """The most dangerous cards or, from a hand that can shoot the moon, the weakest.

        A scatter comes as a tuple, in the order of `view.pass_route`.
        """
        check_owes_pass(view)
        _warn_of_scoring(view.rules)
        count = Count(view)
        if moon.is_worth_shooting(count):
            for_opponents = for_partners = moon.choose_pass(count)
        else:
            for_opponents = ducking.choose_pass(count)
            for_partners = partners.choose_pass(count) if view.rules.teams else []
        chosen: list[ph.Card] = []
        # The worst card goes furthest round, to a seat that mostly has to play before we do.
        for distance in reversed(view.pass_route):
            is_partner = (view.seat + distance) % view.rules.players in count.team
            left = view.hand - view.rules.unpassable - chosen
            ranked = for_partners if is_partner else for_opponents
            chosen.insert(0, next(card for card in ranked if card in left))
        return tuple(chosen) if is_scatter(view.pass_route) else ph.CardSet(chosen)

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that the first fitting rule of thumb gives."""
        cards: Sequence[ph.Card] = playable(view)
        if len(cards) == 1:
            return cards[0]
        _warn_of_scoring(view.rules)
        cards, count = without_blunders(view, cards), Count(view)
        if partners.is_team_moon_on(count):
            return partners.join_moon(cards, count)
        if moon.is_worth_shooting(count):
            return moon.shoot(cards, count)
        if (seat := moon.shooter(count)) is not None and seat != view.seat:
            plan = partners.clear_the_way if seat in count.team else moon.stop
            if card := plan(cards, count, seat):
                return card
        if (best := view.winning_card) is None:
            return ducking.lead(cards, count)
        if count.winner in count.team:
            return partners.spare(cards, count, best)
        if cards[0].suit is best.suit:
            return ducking.follow(cards, count, best)
        return ducking.discard(cards, count)

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """Add, unless that would end the game with another seat ahead."""
        check_owes_moon_choice(view)
        # No card is left to guess at, so any state that fits the view tells what adding does.
        added = ph.choose_moon(ph.sample_state(view, random.Random(0)), "add")
        return "subtract" if added.winners and view.seat not in added.winners else "add"


def _warn_of_scoring(rules: ph.Rules) -> None:
    if rules.scoring is not None:
        message = "HeuristicBot goes by card_points, not by the `scoring` function. SearchBot can."
        warnings.warn(message, stacklevel=1)  # From one place, so that Python shows it once.
