"""Eight levels of opponent. Most are a bot whose attention lapses, into a weaker bot's habits."""

import random

import pyhearts as ph
from pyhearts.bots.counting import winning_seat
from pyhearts.bots.heuristic import HeuristicBot
from pyhearts.bots.protocol import Bot, as_pass, check_owes_pass, playable
from pyhearts.core.arguments import check_time_limit, seed_or_new, whole_number
from pyhearts.core.rules import check_rules
from pyhearts.core.views import exposed_in
from pyhearts.search.goal import goal_of

LEVELS = range(1, 9)
FIRST_NETWORK_LEVEL = 6

# The share of its moves that each level makes by habit. They are tuned to give even steps.
_LAPSES = {1: 1.0, 2: 0.75, 3: 0.5, 4: 0.25, 6: 0.4}


def at_level(level: int, *, seed: int | None = None, time_limit: float | None = None) -> Bot:
    """A bot for a level, from 1 for a beginner to 8 for an expert.

    Level 5 is `HeuristicBot`, 7 is `NeuralBot` and 8 is `ExpertBot`. Levels 1 to 4 forget cards,
    miss moons and hold high cards too long, each less often than the one below.

    Args:
        level: Levels 1 to 5 need only attrs, 6 and 7 need NumPy, and 8 needs the `fast` extra.
        seed: Fixes its choices. `None` draws one from the system.
        time_limit: The most seconds for a move. The levels that do not search need only
            milliseconds.

    Raises:
        HeartsError: The level is not a whole number from 1 to 8.
        ModuleNotFoundError: The level needs a package that is not installed.
    """
    level = whole_number(level, "The level", LEVELS[0], LEVELS[-1], ph.HeartsError)
    check_time_limit(time_limit)
    if level < 5:
        return LapsingBot(HeuristicBot(), BeginnerBot(), _LAPSES[level], seed)
    if level == 5:
        return HeuristicBot(seed=seed)
    if level == 8:
        from pyhearts.bots.expert import ExpertBot

        return ExpertBot(seed=seed, time_limit=time_limit)
    from pyhearts.bots.neural import NeuralBot

    neural = NeuralBot(seed=seed, time_limit=time_limit)
    return neural if level == 7 else LapsingBot(neural, HeuristicBot(), _LAPSES[level], seed)


class LapsingBot:
    """Plays as `attentive` does, but for a share of its passes and cards, which `habit` chooses."""

    def __init__(self, attentive: Bot, habit: Bot, lapses: float, seed: int | None) -> None:
        self._attentive = attentive
        self._habit = habit
        self._lapses = lapses
        self._seed = seed_or_new(seed)

    def stand_in(self, rules: ph.Rules) -> str | None:
        """The name of the bot that plays in the network's place, or `None` if none does."""
        check_rules(rules)
        ask = getattr(self._attentive, "stand_in", None)
        return ask(rules) if ask else None

    def choose_pass(self, view: ph.View) -> ph.Cards:
        return self._chooser(view).choose_pass(view)

    def choose_card(self, view: ph.View) -> ph.Card:
        return ph.Card(self._chooser(view).choose_card(view))

    def choose_exposure(self, view: ph.View) -> ph.CardSet:
        return HeuristicBot().choose_exposure(view)

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        return HeuristicBot().choose_moon(view)

    def _chooser(self, view: ph.View) -> Bot:
        # Drawn from the hand, or a server that builds a bot for each move would always draw alike.
        draw = random.Random((self._seed << 52) | view.hand.mask).random()
        return self._habit if draw < self._lapses else self._attentive


class BeginnerBot:
    """Gets rid of points and plays low. It remembers no card, and never thinks of the moon."""

    def choose_pass(self, view: ph.View) -> ph.CardSet | tuple[ph.Card, ...]:
        """The cards with the most points, which leaves it any high spades."""
        check_owes_pass(view)
        points = goal_of(view.rules).points
        passable = view.hand - view.rules.unpassable
        ranked = sorted(passable, key=lambda card: (points(card), card.rank), reverse=True)
        return as_pass(ranked[: len(view.pass_route)], view)

    def choose_card(self, view: ph.View) -> ph.Card:
        """A low card, led from its longest suit, unless it can give points away or take a bonus."""
        cards = playable(view)
        points = goal_of(view.rules, exposed_in(view)).points
        best = view.winning_card
        # Even a beginner does not play the queen, or her like, to a trick that she may take.
        big = [card for card in cards if points(card) and card.suit is not ph.Suit.HEARTS]
        small = [card for card in cards if card not in big] or cards
        if best is None:
            return min(small, key=lambda card: (-len(view.hand.of_suit(card.suit)), card.rank))
        is_partners = winning_seat(view, best) in view.rules.team(view.seat)
        if cards[0].suit is not best.suit:
            gifts = [card for card in cards if points(card) > 0 and not is_partners]
            if gifts:
                return max(gifts, key=lambda card: (points(card), card.rank))
            return min(cards, key=lambda card: (abs(points(card)), card.rank))
        if is_partners:
            return small[0]
        if sum(map(points, view.table)) < 0 and cards[-1] > best:
            return cards[-1]
        return next((card for card in big if card < best and points(card) > 0), small[0])
