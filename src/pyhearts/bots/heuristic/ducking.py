"""The usual plan: lose the tricks that have points, and shed danger on the others."""

from collections.abc import Sequence

import pyhearts as ph
from pyhearts.bots.heuristic.counting import Count
from pyhearts.bots.sides import can_shoot

_ENOUGH_GUARDS = 4


def danger(card: ph.Card, count: Count) -> float:
    """How much a card is likely to cost if it is kept. High cards in short suits cost most."""
    points = count.view.rules.points(card)
    if points < 0:
        return points
    if card in count.queens:
        return 3 + points
    if count.catches_a_queen(card) and count.guards(card) < _ENOUGH_GUARDS:
        return 2 + count.height(card)
    if not count.above(card) and not count.below(card):
        return 0  # Nobody else can lead its suit.
    if count.hunts_a_queen(card) or _guards_a_queen(card, count):
        return count.height(card) / 4
    return (
        count.height(card) - len(count.view.hand.of_suit(card.suit)) / 12 + (0.1 if points else 0)
    )


def choose_pass(count: Count) -> list[ph.Card]:
    """Every card of the hand, with those best passed to an opponent first."""

    def keenness(card: ph.Card) -> float:
        if card is ph.Card.ACE_OF_HEARTS and count.view.rules.moon != "none":
            return -1  # While we hold it, nobody else is likely to shoot the moon.
        if card in count.queens and count.guards(card) >= _ENOUGH_GUARDS:
            return 0  # It is safer here, where we choose when it falls.
        queens = count.queens & count.view.hand.of_suit(card.suit)
        if any(q < card and count.guards(q) < _ENOUGH_GUARDS for q in queens):
            return max(danger(card, count), 2)  # It could catch the queen that we pass.
        return danger(card, count)

    return sorted(count.view.hand, key=keenness, reverse=True)


def lead(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """A low card, to give the lead away; for choice one that flushes out the queen."""

    def risk(card: ph.Card) -> float:
        held = count.view.hand.of_suit(card.suit)
        if card in count.queens or count.catches_a_queen(card):
            return 2 * count.height(card) + (1 if count.below(card) else 0)
        if not count.above(card):
            return (1.5 if not count.below(card) else 1) + abs(count.view.rules.points(card)) / 10
        if count.partner_has_a_queen(card.suit):
            return count.height(card) + 0.7  # It would draw the guards from our partner's hand.
        if held & count.queens or any(map(count.catches_a_queen, held)):
            return count.height(card) + 0.5  # Its low cards are the guards of a dangerous one.
        if count.view.rules.points(card) < 0:
            return 1
        if count.hunts_a_queen(card):
            return count.height(card) / 2 - 0.3
        return count.height(card) * (1 if count.may_discard(card.suit) else 0.5) + len(held) / 10

    return min(cards, key=risk)


def follow(cards: Sequence[ph.Card], count: Count, best: ph.Card) -> ph.Card:
    """The highest card that loses to `best`, or a high one if the trick is safe or forced."""
    view = count.view
    points = view.rules.points
    losers = [card for card in cards if card < best]
    winners = [card for card in cards if card > best]
    is_last = not count.later
    if queens := [card for card in losers if card in count.queens]:
        return max(queens, key=points)
    if not is_last:
        winners = [card for card in winners if not count.catches_a_queen(card)] or winners
    if winners:
        # The cheapest way to win, and of those the highest, which would cost most later.
        high = min(reversed(winners), key=points)
        on_table = sum(map(points, view.table)) + count.kitty_points()
        protected = not count.tricks_played and not view.rules.points_on_first_trick
        no_surprise = is_last or (
            not count.catches_a_queen(high) and (protected or not count.may_discard(best.suit))
        )
        sure_to_win = is_last or not count.above(high)
        if on_table + points(high) <= 0 and no_surprise and (sure_to_win or points(high) == 0):
            return high
        if not losers:
            low = min(winners, key=lambda card: card in count.queens or points(card) < 0)
            return high if is_last or not count.above(low) else low
    return max(losers, key=lambda card: (points(card) >= 0, card))


def discard(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """The most dangerous card, but not the ace of hearts while an opponent could shoot."""
    rules = count.view.rules
    opponents = (seat for seat in range(rules.players) if seat not in count.team)
    if any(can_shoot(rules, seat, count.takers) for seat in opponents):
        cards = [card for card in cards if card is not ph.Card.ACE_OF_HEARTS] or cards
    return max(cards, key=lambda card: danger(card, count))


def _guards_a_queen(card: ph.Card, count: Count) -> bool:
    return any(q > card for q in count.queens & count.view.hand.of_suit(card.suit))
