"""Playing in a team: a partner's points are our own, and so is a partner's moon."""

from collections.abc import Sequence

import pyhearts as ph
from pyhearts.bots.heuristic import ducking, moon
from pyhearts.bots.heuristic.counting import Count
from pyhearts.bots.sides import can_shoot

# A team goes for the moon once no more than this share of the penalty points is left to take.
_WITHIN_REACH = 0.5


def choose_pass(count: Count) -> list[ph.Card]:
    """Every card of the hand, with those best passed to a partner first.

    A high card is as dangerous there as here, so we empty a short suit instead. A queen stays,
    with her guards.
    """
    hand = count.view.hand

    def reluctance(card: ph.Card) -> tuple[bool, int, int]:
        suit = hand.of_suit(card.suit)
        return bool(suit & count.queens), len(suit), -card.index

    return sorted(hand, key=reluctance)


def spare(cards: Sequence[ph.Card], count: Count, best: ph.Card) -> ph.Card:
    """A card for the trick that a partner is taking: of the cheapest, the most dangerous."""
    points = count.view.rules.points
    fewest = min(map(points, cards))
    cheapest = [card for card in cards if points(card) == fewest]
    if cards[0].suit is not best.suit:
        return ducking.discard(cheapest, count)
    if count.later and count.above(best):
        return ducking.follow(cheapest, count, best)  # An opponent may yet have to take it.
    return max(cheapest, key=lambda card: ducking.danger(card, count))


def is_team_moon_on(count: Count) -> bool:
    """Whether our team has every penalty card so far, and the rest are worth the risk."""
    view, rules = count.view, count.view.rules
    if not (rules.teams and rules.team_moon and count.takers and count.penalties):
        return False
    left = sum(map(rules.points, count.penalties))
    return can_shoot(rules, view.seat, count.takers) and left <= _WITHIN_REACH * rules.moon_value


def join_moon(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """Give a partner's sure trick our penalty cards, and else shoot as usual."""
    best, penalties = count.view.winning_card, count.penalties
    if best is not None and count.winner in count.team and not (count.later and count.above(best)):
        # The top card of a suit is kept to catch the lower ones that are still out.
        idle = [c for c in cards if c in penalties and (count.above(c) or not count.below(c))]
        return min(idle or cards, key=count.height)
    return moon.shoot(cards, count)


def clear_the_way(cards: Sequence[ph.Card], count: Count, seat: int) -> ph.Card | None:
    """A card that helps the partner in `seat` to a moon alone, or `None` to play as usual."""
    if (best := count.view.winning_card) is None or count.view.rules.team_moon:
        return None
    losers = [card for card in cards if card.suit is not best.suit or card < best]
    # Our high cards could stop the moon, so they go; but penalty cards go only to the shooter.
    to_shooter = count.winner == seat
    return max(
        losers,
        key=lambda card: ((card in count.penalties) == to_shooter, count.height(card)),
        default=cards[0],
    )
