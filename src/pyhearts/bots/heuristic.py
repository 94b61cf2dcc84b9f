"""A bot that plays by rules of thumb: shoot the moon, stop one, or stay out of trouble."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from statistics import fmean

import pyhearts as ph
from pyhearts.bots.blunders import rule_out_blunders
from pyhearts.bots.counting import Count
from pyhearts.bots.protocol import (
    as_pass,
    check_owes_exposure,
    check_owes_moon_choice,
    check_owes_pass,
    playable,
)
from pyhearts.core.arguments import check_seed
from pyhearts.core.presets import DOUBLER, PIG, SHEEP, gong_zhu
from pyhearts.core.scoring import MOON_CHOICES, moon_side
from pyhearts.core.views import exposed_in
from pyhearts.search.goal import costs_of, goal_of


class HeuristicBot:
    """Plays by rules of thumb, in pure Python and without search.

    It passes high cards but keeps the ace of hearts, counts cards, ducks tricks with points, takes
    a forced trick with a high card and then leads low. It shoots the moon with the hand for it,
    and stops a seat that is shooting. It spares a partner, joins in a team's moon, and does not end
    the game while it is behind. Under a `scoring` function it values each card, and each trick,
    by what the function typically makes of it. At Gong Zhu it exposes with the hand for it, hunts
    the pig, keeps high diamonds for the sheep, and minds who gets 10♣.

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
        count = Count(view)
        if is_unlike_hearts(view.rules):
            for_opponents = sorted(view.hand, key=Prices(count).of_keeping, reverse=True)
            for_partners = pass_to_partner(count)
        elif is_worth_shooting(count):
            for_opponents = for_partners = pass_to_shoot(count)
        else:
            for_opponents = pass_to_duck(count)
            for_partners = pass_to_partner(count) if view.rules.teams else []
        chosen: list[ph.Card] = []
        # The worst card goes furthest round, to a seat that mostly has to play before we do.
        for distance in reversed(view.pass_route):
            is_partner = (view.seat + distance) % view.rules.players in count.team
            left = view.hand - view.rules.unpassable - chosen
            ranked = for_partners if is_partner else for_opponents
            chosen.insert(0, next(card for card in ranked if card in left))
        return as_pass(chosen, view)

    def choose_exposure(self, view: ph.View) -> ph.CardSet:
        """At Gong Zhu, the cards that are likely to go its way. Under other scoring, none."""
        check_owes_exposure(view)
        if view.rules.scoring is not gong_zhu:
            return ph.CardSet()
        count = Count(view)
        cards = view.hand & view.rules.exposable
        return ph.CardSet(card for card in cards if is_worth_exposing(card, count))

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that the first fitting rule of thumb gives."""
        cards: Sequence[ph.Card] = playable(view)
        if len(cards) == 1:
            return cards[0]
        count = Count(view)
        cards = rule_out_blunders(cards, count)
        if is_unlike_hearts(view.rules):
            prices = Prices(count)
            return min(cards, key=lambda card: prices.of_playing(card) - prices.of_keeping(card))
        if is_team_moon_on(count):
            return join_moon(cards, count)
        if is_worth_shooting(count):
            return shoot(cards, count)
        if (seat := likely_shooter(count)) is not None and seat != view.seat:
            if seat in count.team:
                card = clear_the_way(cards, count, seat)
            else:
                card = stop_moon(cards, count)
            if card:
                return card
        if (best := count.best) is None:
            return lead(cards, count)
        if count.winner in count.team:
            return spare_partner(cards, count, best)
        if cards[0].suit is best.suit:
            return follow(cards, count, best)
        return discard(cards, count)

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """Add, unless that would end the game with another seat ahead, or gain fewer points."""
        check_owes_moon_choice(view)
        # No card is left to guess at, so any state that fits the view tells what each choice does.
        state = ph.sample_state(view, random.Random(0))
        added = ph.choose_moon(state, "add")
        if added.winners and view.seat not in added.winners:
            return "subtract"

        def lead_after(choice: ph.MoonChoice) -> int:
            scores = ph.choose_moon(state, choice).sheet[-1].scores
            return sum(score - scores[view.seat] for score in scores)

        return max(MOON_CHOICES, key=lead_after)


# The usual plan: lose the tricks that have points, and shed danger on the others.

_ENOUGH_GUARDS = 4
_WORTH_PAYING = 0.25  # This share of a queen's points, to be rid of a card that may catch her.


def danger(card: ph.Card, count: Count) -> float:
    """How much a card is likely to cost if it is kept. High cards in short suits cost most."""
    points = count.rules.points(card)
    if points < 0:
        return points
    if card in count.queens:
        return 3 + points
    height = count.height(card)
    if count.catches_a_queen(card) and count.guards(card) < _ENOUGH_GUARDS:
        return 2 + height
    if not count.out_in(card.suit):
        return 0  # Nobody else can lead its suit.
    if count.catches_a_bonus(card):
        return -height
    if count.hunts_a_queen(card) or count.guards_a_queen(card):
        return height / 4
    return height - count.held_in(card.suit) / 12 + (0.1 if points else 0)


def pass_to_duck(count: Count) -> list[ph.Card]:
    """Every card of the hand, with those best passed to an opponent first."""
    queens = count.queens & count.view.hand
    unguarded = [queen for queen in queens if count.guards(queen) < _ENOUGH_GUARDS]
    catchers = [card for q in unguarded for card in count.view.hand.of_suit(q.suit) if q < card]

    def keenness(card: ph.Card) -> float:
        if card is ph.Card.ACE_OF_HEARTS and count.rules.moon != "none":
            return -1  # While we hold it, nobody else is likely to shoot the moon.
        if card in count.queens and count.guards(card) >= _ENOUGH_GUARDS:
            return 0  # It is safer here, where we choose when it falls.
        if card in catchers:
            return max(danger(card, count), 2)  # It could catch the queen that we pass.
        return danger(card, count)

    return sorted(count.view.hand, key=keenness, reverse=True)


def lead(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """A low card, to give the lead away; for choice one that flushes out the queen."""

    def risk(card: ph.Card) -> float:
        points = count.rules.points(card)
        height = count.height(card)
        if card in count.queens or count.catches_a_queen(card):
            return 2 * height + (1 if count.below(card) else 0)
        if points < 0:
            return 2 if count.above(card) else -1  # A bonus card is led only to win with it.
        if count.catches_a_bonus(card):
            return 1.2
        if height == 1:
            return (1.5 if not count.below(card) else 1) + points / 10
        if count.partner_has_a_queen(card.suit):
            return height + 0.7  # It would draw the guards from our partner's hand.
        if count.may_take_a_queen(card.suit):
            return height + 0.5  # Its low cards are the guards of a dangerous one.
        if count.hunts_a_queen(card):
            return height / 2 - 0.3
        return height * (1 if count.may_discard(card.suit) else 0.5) + count.held_in(card.suit) / 10

    return min(cards, key=risk)


def follow(cards: Sequence[ph.Card], count: Count, best: ph.Card) -> ph.Card:
    """The highest card that loses to `best`, or a high one if the trick is safe or forced."""
    view = count.view
    points = count.rules.points
    losers = [card for card in cards if card.rank < best.rank]
    winners = cards[len(losers) :]
    is_last = not count.later
    if queens := [card for card in losers if card in count.queens]:
        return max(queens, key=points)
    if winners and is_safe_to_unload(winners[-1], count):
        return winners[-1]
    if not is_last:
        winners = [card for card in winners if not count.catches_a_queen(card)] or winners
    if winners:
        # The cheapest way to win, and of those the highest, which would cost most later.
        high = min(reversed(winners), key=points)
        on_table = sum(map(points, view.table)) + count.kitty_points()
        protected = not count.tricks_played and not count.rules.points_on_first_trick
        no_surprise = is_last or (
            not count.catches_a_queen(high) and (protected or not count.may_discard(best.suit))
        )
        sure_to_win = is_last or not count.above(high)
        if on_table + points(high) < 0 and (sure_to_win or points(high) >= 0):
            return high
        spare = [card for card in cards if not count.catches_a_bonus(card)]
        if spare and high not in spare:
            return follow(spare, count, best)  # The high card waits for the bonus card.
        if on_table + points(high) <= 0 and no_surprise and (sure_to_win or points(high) == 0):
            return high
        if not losers:
            low = min(winners, key=lambda card: card in count.queens or points(card) < 0)
            return high if is_last or not count.above(low) else low
    return max(losers, key=lambda card: (points(card) >= 0, card.rank))


def is_safe_to_unload(card: ph.Card, count: Count) -> bool:
    """Whether a card that may catch a queen later cannot now, and takes a cheap trick."""
    if not count.catches_a_queen(card) or count.guards(card) >= _ENOUGH_GUARDS:
        return False
    points = count.rules.points
    queens = count.queens_under(card)
    cost = sum(map(points, count.view.table)) + points(card) + count.kitty_points()
    return cost <= _WORTH_PAYING * max(map(points, queens)) and not count.may_yet_fall(queens)


def discard(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """The most dangerous card, but not the ace of hearts while an opponent could shoot."""
    if any(seat not in count.team for seat in count.shooters):
        cards = [card for card in cards if card is not ph.Card.ACE_OF_HEARTS] or cards
    return max(cards, key=lambda card: danger(card, count))


# Shooting the moon, and stopping someone else's.


def likely_losers(count: Count) -> Iterator[ph.Card]:
    """The cards likely to be beaten, if each of our higher ones draws one that would beat them."""
    for suit, held in groupby(reversed(count.view.hand), attrgetter("suit")):
        # The longest holding against us is seldom more than half of what is out.
        rounds_to_clear = count.out_in(suit) // 2 + 1
        drawn = 0
        for card in held:
            if count.above(card) > drawn and drawn < rounds_to_clear:
                yield card
            else:
                drawn += 1


def is_worth_shooting(count: Count) -> bool:
    """Whether the moon is still open to us, and the hand wins nearly every trick that is left."""
    view = count.view
    rules = count.rules
    if view.seat not in count.shooters or not count.penalties:
        return False
    if view.phase is ph.Phase.PASSING:
        spare = len(view.pass_route)
        vital = rules.unpassable
    else:
        # An early trick can be lost before anyone is void, but no heart can be lost at all.
        spare = 2 if count.tricks_played < 4 else 1 if count.penalties_taken else 0
        vital = rules.penalty_cards
    for number, card in enumerate(likely_losers(count), 1):
        if number > spare or card in vital:
            return False
    # Another side's kitty may well hold a penalty card.
    return count.penalties_taken > 0 or view.kitty_taker in (None, *moon_side(view.seat, rules))


def pass_to_shoot(count: Count) -> list[ph.Card]:
    """Every card of a shooter's hand, with those best passed first."""
    weak = list(likely_losers(count))
    return sorted(count.view.hand, key=lambda card: (card not in weak, card.rank))


def shoot(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """Take every trick that may hold a penalty card, and lose the losers on the others."""
    view = count.view
    weak = list(likely_losers(count))
    penalties = count.rules.penalty_cards
    if (best := count.best) is None:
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


def likely_shooter(count: Count) -> int | None:
    """A seat whose side has every penalty card so far, and enough of them to be near the moon."""
    if not (count.penalties_taken and count.penalties and count.shooters):
        return None
    rules = count.rules
    seat = count.shooters[0]
    if rules.teams == 2 and rules.team_moon:
        return seat  # Half the table shoots so easily that its first penalty card is a warning.
    # With the queen still to come, stopping a moon may cost 13, so it takes more to convince us.
    enough = len(rules.penalty_cards) * (0.4 if count.queens else 0.3)
    return seat if count.penalties_taken >= enough else None


def stop_moon(cards: Sequence[ph.Card], count: Count) -> ph.Card | None:
    """A card that spoils an opponent's moon or saves our chance to, or `None` to play as usual."""
    view = count.view
    penalties = count.rules.penalty_cards
    small = [card for card in cards if card in penalties and card not in count.queens]
    if (best := count.best) is None:
        return next((card for card in small if not count.above(card)), None)
    may_take_it = any(s == count.winner or s in count.later for s in count.shooters)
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


# Playing in a team: a partner's points are our own, and so is a partner's moon.

# A team goes for the moon once no more than this share of the penalty points is left to take.
_WITHIN_REACH = 0.5


def pass_to_partner(count: Count) -> list[ph.Card]:
    """Every card of the hand, with those best passed to a partner first.

    A high card is as dangerous there as here, so we empty a short suit instead. A queen stays,
    with her guards.
    """
    hand = count.view.hand

    def reluctance(card: ph.Card) -> tuple[bool, int, int]:
        suit = hand.of_suit(card.suit)
        return bool(suit & count.queens), len(suit), -card.index

    return sorted(hand, key=reluctance)


def spare_partner(cards: Sequence[ph.Card], count: Count, best: ph.Card) -> ph.Card:
    """A card for the trick that a partner is taking: of the cheapest, the most dangerous."""
    points = count.rules.points
    fewest = min(map(points, cards))
    cheapest = [card for card in cards if points(card) == fewest]
    if cards[0].suit is not best.suit:
        return discard(cheapest, count)
    if count.later and count.above(best):
        return follow(cheapest, count, best)  # An opponent may yet have to take it.
    return max(cheapest, key=lambda card: danger(card, count))


def is_team_moon_on(count: Count) -> bool:
    """Whether our team has every penalty card so far, and the rest are worth the risk."""
    view = count.view
    rules = count.rules
    if not (rules.teams and rules.team_moon and count.penalties_taken and count.penalties):
        return False
    left = sum(map(rules.points, count.penalties))
    return view.seat in count.shooters and left <= _WITHIN_REACH * rules.moon_value


def join_moon(cards: Sequence[ph.Card], count: Count) -> ph.Card:
    """Give a partner's sure trick our penalty cards, and else shoot as usual."""
    best = count.best
    penalties = count.penalties
    if best is not None and count.winner in count.team and not (count.later and count.above(best)):
        # The top card of a suit is kept to catch the lower ones that are still out.
        idle = [c for c in cards if c in penalties and (count.above(c) or not count.below(c))]
        return min(idle or cards, key=count.height)
    return shoot(cards, count)


def clear_the_way(cards: Sequence[ph.Card], count: Count, seat: int) -> ph.Card | None:
    """A card that helps the partner in `seat` to a moon alone, or `None` to play as usual."""
    if (best := count.best) is None or count.rules.team_moon:
        return None
    losers = [card for card in cards if card.suit is not best.suit or card < best]
    # Our high cards could stop the moon, so they go; but penalty cards go only to the shooter.
    to_shooter = count.winner == seat
    return max(
        losers,
        key=lambda card: ((card in count.penalties) == to_shooter, count.height(card)),
        default=cards[0],
    )


# Gong Zhu is played by the same plans. The pig is a queen, the sheep a bonus card, and 10♣ either.
# Taking every heart is the moon.

# To expose one of these, a hand needs so many more guards for it than it has cards in its shortest
# other suit. It can then duck until it has a discard.
_GUARDS_TO_EXPOSE = {PIG: 3, ph.Card.ACE_OF_HEARTS: 3, DOUBLER: 2}


def is_worth_exposing(card: ph.Card, count: Count) -> bool:
    """Whether we are likely to take the sheep ourselves, or to lose a card that doubles a loss."""
    if card is SHEEP:
        return count.above(card) <= 1
    shortest = min(count.held_in(suit) for suit in ph.Suit if suit is not card.suit)
    return card in _GUARDS_TO_EXPOSE and count.guards(card) - shortest >= _GUARDS_TO_EXPOSE[card]


# Under a `scoring` function that is unlike Hearts, the plans above would aim at the wrong thing.

_MOST_QUEENS = 6  # The plans expect only a few penalty cards that are not hearts.


def is_unlike_hearts(rules: ph.Rules) -> bool:
    """Whether a function rewards taking, charges mostly for tricks, or penalises another suit."""
    if rules.scoring is None:
        return False
    penalties = goal_of(rules).penalty_cards
    queens = penalties - penalties.of_suit(ph.Suit.HEARTS)
    return not costs_of(rules).is_mostly_for_cards(rules) or len(queens) > _MOST_QUEENS


class Prices:
    """What playing a card now, or keeping it for a later trick, is likely to cost our side."""

    def __init__(self, count: Count) -> None:
        self._count = count
        costs = costs_of(count.view.rules, exposed_in(count.view))
        share_of_trick = costs.trick / count.rules.players
        self._costs = {card: cost + share_of_trick for card, cost in costs.cards.items()}

    def of_playing(self, card: ph.Card) -> float:
        count = self._count
        best = count.best
        if best is None or (card.suit is best.suit and card > best):
            best = card
            chance = count.height(card) ** len(count.later)
        else:
            chance = count.height(best) ** len(count.later) * (count.winner in count.team)
        return self._of_trick([*count.view.table, card], best.suit, chance)

    def of_keeping(self, card: ph.Card) -> float:
        chance = self._count.height(card) ** (self._count.rules.players - 1)
        return self._of_trick([card], card.suit, chance)

    def _of_trick(self, cards: Sequence[ph.Card], suit: ph.Suit, chance: float) -> float:
        """Of a trick in this suit that has these cards so far, given our chance to take it."""
        count = self._count
        # A seat that plays later may follow suit, or throw any card.
        to_come = [self._costs[card] for card in count.out]
        in_suit = [self._costs[card] for card in count.out.of_suit(suit)] or to_come
        usual = (fmean(in_suit) + fmean(to_come)) / 2 if to_come else 0
        points = sum(self._costs[card] for card in cards)
        points += usual * (count.rules.players - len(cards))
        rival_sides = len(count.rules._sides) - 1
        return points * (chance - (1 - chance) / rival_sides)
