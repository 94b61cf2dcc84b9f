"""Shooting the moon, and stopping someone else's."""

from collections.abc import Sequence

import pyhearts as ph
from pyhearts.bots.heuristic.counting import Count
from pyhearts.bots.sides import can_shoot, moon_side


def losers(count: Count) -> list[ph.Card]:
    """The cards likely to be beaten, if each of our higher ones draws one that would beat them."""
    found = []
    for suit in ph.Suit:
        # The longest holding against us is seldom more than half of what is out.
        rounds_to_clear = len(count.out.of_suit(suit)) // 2 + 1
        drawn = 0
        for card in reversed(count.view.hand.of_suit(suit)):
            if count.above(card) > drawn and drawn < rounds_to_clear:
                found.append(card)
            else:
                drawn += 1
    return found


def is_worth_shooting(count: Count) -> bool:
    """Whether the moon is still open to us, and the hand wins nearly every trick that is left."""
    view = count.view
    if not (count.penalties and can_shoot(view.rules, view.seat, count.takers)):
        return False
    if view.kitty_taker not in (None, *moon_side(view.rules, view.seat)) and not count.takers:
        return False  # Their kitty may well hold a penalty card.
    weak = ph.CardSet(losers(count))
    if view.phase is ph.Phase.PASSING:
        return len(weak) <= len(view.pass_route) and not weak & view.rules.unpassable
    # An early trick can be lost before anyone is void, but no heart can be lost at all.
    spare = 2 if count.tricks_played < 4 else 1 if count.takers else 0
    return len(weak) <= spare and not weak & view.rules.penalty_cards


def choose_pass(count: Count) -> list[ph.Card]:
    """Every card of a shooter's hand, with those best passed first."""
    weak = losers(count)
    return sorted(count.view.hand, key=lambda card: (card not in weak, card.rank))


def shoot(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """Take every trick that may hold a penalty card, and lose the losers on the others."""
    view, weak = count.view, losers(count)
    penalties = view.rules.penalty_cards
    if (best := view.winning_card) is None:
        early = [card for card in cards if card in weak and not count.may_discard(card.suit)]
        if early:
            return min(early, key=count.height)
        # Hearts go last, so that the others see the danger as late as can be.
        return min(reversed(cards), key=lambda card: (count.above(card), card in penalties))
    if cards[0].suit is not best.suit or cards[-1] < best:
        return min(cards, key=lambda card: (card in penalties, card not in weak, card.rank))
    may_get_points = count.may_discard(best.suit) if count.tricks_played else count.kitty_points()
    if not (penalties & view.table or may_get_points) and cards[0] in weak:
        return cards[0]
    return cards[-1] if count.later else min(card for card in cards if card > best)


def shooter(count: Count) -> int | None:
    """A seat whose side has every penalty card so far, and enough of them to be near the moon."""
    rules, seat = count.view.rules, min(count.takers, default=None)
    if seat is None or not (count.penalties and can_shoot(rules, seat, count.takers)):
        return None
    if rules.teams == 2 and rules.team_moon:
        return seat  # Half the table shoots so easily that its first penalty card is a warning.
    # With the queen still to come, stopping a moon may cost 13, so it takes more to convince us.
    enough = len(rules.penalty_cards) * (0.4 if count.queens else 0.3)
    return seat if len(rules.penalty_cards - count.penalties) >= enough else None


def stop(cards: Sequence[ph.Card], count: Count, seat: int) -> ph.Card | None:
    """A card that spoils the moon of `seat` or saves our chance to, or `None` to play as usual."""
    view = count.view
    penalties = view.rules.penalty_cards
    small = [card for card in cards if card in penalties and card not in count.queens]
    if (best := view.winning_card) is None:
        return next((card for card in small if not count.above(card)), None)
    may_take_it = any(s == count.winner or s in count.later for s in moon_side(view.rules, seat))
    if cards[0].suit is best.suit:
        winners = [card for card in cards if card > best and card not in count.queens]
        if not may_take_it:
            return None
        if winners and penalties & view.table:
            return winners[-1]
        return next((card for card in cards if card < best), None)
    if not may_take_it:
        return min(small, default=None)
    # Our high cards are what may stop it, so the low ones go.
    return min(cards, key=lambda card: (count.height(card), card in penalties))
