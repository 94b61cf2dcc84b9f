"""Fills in the rows that `inputs` lays out, counting cards as a player would.

That saves a small network most of its training. `NeuralBot` runs this code as it stands, and
`rollouts` compiles it, so it keeps to what Numba accepts. Rows start as zeros.
"""

from math import comb
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pyhearts.core.cards import HEARTS, QUEEN
from pyhearts.network.information_set import NOBODY, SUIT_MASK, InfoSet, RuleFacts
from pyhearts.network.inputs import (
    CARD,
    HIDDEN,
    HIDDEN_HAND,
    OTHER_SEAT,
    RULES,
    SITUATION,
    SLOTS,
    SUIT,
    TABLE,
)

Row: TypeAlias = Any  # A row of an array, or a memoryview of one.

ABOVE_QUEEN = 3 << 50
BELOW_QUEEN = 0x3FF << 39
_ACE_OF_HEARTS = 1 << 38
_LOW_HEARTS = 0x7 << 26
_EVERY_SEAT = 0x11111  # One suit's bit of the voids, for each other seat.
_JACKS_AND_UP = sum(0xF << (9 + 13 * suit) for suit in range(4))


def count(mask: int) -> int:
    return mask.bit_count()


def length(mask: int) -> int:
    return mask.bit_length()


def _chances_to_take() -> Any:
    """By inclusion and exclusion, over the sets of seats that hold higher cards and no lower."""
    chances = np.zeros((SLOTS + 1, SLOTS + 1, 13, 13))
    cards = np.arange(13)
    chances[0] = 1
    for holders in range(1, SLOTS + 1):
        miss = [(1 - seats / holders) ** cards for seats in range(holders + 1)]
        for stuck in range(holders + 1):
            all_hold = sum((-1) ** n * comb(stuck, n) * miss[n] for n in range(stuck + 1))
            are_stuck = (-1) ** stuck * np.outer(all_hold, miss[stuck])
            for later in range(stuck, holders + 1):
                chances[holders, later] += comb(later, stuck) * are_stuck
    return chances


CHANCE_TO_TAKE = _chances_to_take()
"""That a card takes the trick, if every later seat ducks when it can.

Its axes are the seats that may hold the suit, those of them that have still to play, and the unseen
cards above and below this one. Each unseen card is as likely to be with one holder as with another.
"""


def losers(mine: int, theirs: int, longest: int) -> int:
    """The tricks lost by leading a suit from the top, if no other seat has over `longest` of it."""
    winners = count(mine >> length(theirs))
    return max(min(count(mine) - winners, longest - winners, count(theirs & -(mine & -mine))), 0)


def prospects(mine: int, theirs: int, holders: int) -> tuple[int, int, float]:
    """A suit's losers at worst, its likely losers, and the chance that it cannot lose the lead."""
    if not (mine and theirs and holders):
        return 0, 0, 1.0
    unseen = count(theirs)
    below = count(theirs & ((mine & -mine) - 1))
    worst = losers(mine, theirs, unseen)
    likely = losers(mine, theirs, min(unseen // holders + 1, unseen)) if worst else 0
    return worst, likely, float(CHANCE_TO_TAKE[holders, holders, unseen - below, below])


class Overview(NamedTuple):
    """How the moon, the trick and the game stand: what the situation and every card draw on."""

    sides_with_points: int  # 2 if nobody can shoot.
    shooter: int  # The side that has every penalty card so far, or `NOBODY`.
    progress: float  # Its share of them.
    threat: float  # Above 0 if that side is a rival's.
    winner: int  # The seat that is taking the trick so far, or `NOBODY`.
    table_points: float
    lead: float  # Over the best rival, in the game as it would stand if the hand stopped now.
    suits: tuple[tuple[int, int, float], ...]  # The `prospects` of each.


def extra_points(rules: RuleFacts, cards: int) -> float:
    total = 0.0
    cards &= rules.extra_cards | rules.bonus_cards
    while cards:
        total += rules.extra_points[length(cards & -cards) - 1]
        cards &= cards - 1
    return total


def points(rules: RuleFacts, cards: int) -> float:
    return count(cards & HEARTS) + 13 * ((cards & QUEEN) != 0) + extra_points(rules, cards)


def running_total(rules: RuleFacts, info: InfoSet, seat: int) -> float:
    """The seat's total with its side's points in this hand, counted from the target."""
    cards = 0
    for member in range(seat % rules.sides, rules.players, rules.sides):
        cards |= info.taken[member]
    return rules.scale * (info.totals[seat] - rules.target) + points(rules, cards)


def nearness(running: float) -> float:
    """From 0, while the target is over two hands' points away, to 1 on reaching it."""
    return min(max(1 + running / 52, 0.0), 1.0)


def squashed(lead: float) -> float:
    return lead / (abs(lead) + 20)


def overview_of(rules: RuleFacts, info: InfoSet) -> Overview:
    taken = 0
    winner = NOBODY
    best_rival = 1e9
    for seat in range(rules.players):
        taken |= info.taken[seat]
        if info.played[seat] & info.winning:
            winner = seat
        if 0 < seat < rules.sides:
            best_rival = min(best_rival, running_total(rules, info, seat))
    penalties = taken & rules.penalty_cards
    sides = 0 if info.shooters else 2
    shooter = NOBODY
    progress = 0.0
    if info.shooters and penalties:
        sides = 1
        shooter = length(info.shooters & -info.shooters) - 1
        progress = count(penalties) / count(rules.penalty_cards)
    threat = 0.3 + progress if shooter > 0 and shooter % rules.sides else 0.0
    lead = best_rival - running_total(rules, info, 0)
    table_points = points(rules, info.table)
    suits = (
        suit_prospects(rules, info, 0, info.hand),
        suit_prospects(rules, info, 1, info.hand),
        suit_prospects(rules, info, 2, info.hand),
        suit_prospects(rules, info, 3, info.hand),
    )
    return Overview(sides, shooter, progress, threat, winner, table_points, lead, suits)


def suit_prospects(rules: RuleFacts, info: InfoSet, suit: int, hand: int) -> tuple[int, int, float]:
    holders = rules.players - 1 - count((info.voids >> (4 + suit)) & _EVERY_SEAT)
    return prospects(
        (hand >> (13 * suit)) & SUIT_MASK, (info.unseen >> (13 * suit)) & SUIT_MASK, holders
    )


def may_shoot(info: InfoSet, seat: int) -> bool:
    return seat != NOBODY and ((info.shooters >> seat) & 1) != 0


def describe_situation(rules: RuleFacts, info: InfoSet, overview: Overview, row: Row) -> None:
    cards = info.hand
    while cards:
        row[SITUATION.hand + length(cards & -cards) - 1] = 1.0
        cards &= cards - 1
    worst = 0
    likely = 0
    stuck = 1.0
    for suit in range(4):
        at = SITUATION.suits + SUIT.size * suit
        describe_suit(rules, info, suit, row, at)
        at_worst, lost, no_exit = overview.suits[suit]
        row[at + SUIT.likely_losers] = lost / 2
        row[at + SUIT.exit] = 1 - no_exit
        worst += at_worst
        likely += lost
        stuck *= no_exit
    nearest = own = nearness(running_total(rules, info, 0))
    for seat in range(1, rules.players):
        at = SITUATION.others + OTHER_SEAT.size * rules.slots[seat]
        describe_other_seat(rules, info, overview, seat, row, at)
        nearest = max(nearest, row[at + OTHER_SEAT.nearness_to_target])
    at = SITUATION.table
    row[at + TABLE.stuck] = stuck
    row[at + TABLE.sure_run] = 1 / (1 + worst)
    row[at + TABLE.likely_run] = 1 / (1 + likely)
    row[at + TABLE.moon_run] = may_shoot(info, 0) / (1 + likely)
    describe_pass(rules, info, row, at)
    describe_play(rules, info, overview, row, at)
    if rules.max_hands:
        nearest = max(nearest, 1 / (rules.max_hands - info.hand_index))
    row[at + TABLE.lead_over_best_rival] = squashed(overview.lead)
    row[at + TABLE.nearness_to_target] = own
    row[at + TABLE.nearness_to_game_end] = nearest
    row[at + TABLE.lead_near_game_end] = nearest * squashed(4 * overview.lead)
    for number in range(RULES.size):
        row[at + TABLE.rules + number] = rules.inputs[number]


def describe_pass(rules: RuleFacts, info: InfoSet, row: Row, at: int) -> None:
    if info.picks_left:
        row[at + TABLE.pick_of_the_pass + max(3 - info.picks_left, 0)] = 1.0
        row[at + TABLE.more_picks_than_three] = max(info.picks_left - 3, 0)
    if rules.slots[info.pass_seat] < 3:
        row[at + TABLE.pass_direction + 1 + rules.slots[info.pass_seat]] = 1.0
    row[at + TABLE.scatter] = info.scatter
    row[at + TABLE.received_queen] = (info.received & QUEEN) != 0
    row[at + TABLE.received_above_queen] = (info.received & ABOVE_QUEEN) != 0
    row[at + TABLE.passed_queen] = (info.passed & QUEEN) != 0


def describe_play(rules: RuleFacts, info: InfoSet, overview: Overview, row: Row, at: int) -> None:
    unseen = info.unseen
    own = info.taken[0]
    on_table = count(info.table)
    still_to_play = rules.players - 1 - on_table
    if not info.picks_left:
        row[at + TABLE.place_in_trick + (min(on_table, 2) if still_to_play else 3)] = 1.0
        row[at + TABLE.seats_still_to_play] = still_to_play / 4
    if info.winning:
        suit = (length(info.winning) - 1) // 13
        higher = (unseen & (SUIT_MASK << (13 * suit))) >> length(info.winning)
        row[at + TABLE.suit_led + suit] = 1.0
        row[at + TABLE.unseen_above_winning_card] = count(higher) / 4
        row[at + TABLE.hearts_on_table] = count(info.table & HEARTS) / 2
        row[at + TABLE.queen_on_table] = (info.table & QUEEN) != 0
        row[at + TABLE.extra_points_on_table] = extra_points(rules, info.table) / 8
        row[at + TABLE.partner_is_winning_trick] = overview.winner % rules.sides == 0
    row[at + TABLE.sides_with_points + overview.sides_with_points] = 1.0
    row[at + TABLE.hearts_taken] = count(own & HEARTS) / 4
    row[at + TABLE.queen_taken] = (own & QUEEN) != 0
    row[at + TABLE.extra_points_taken] = extra_points(rules, own) / 13
    if not own:
        row[at + TABLE.no_tricks_bonus_at_stake] = rules.inputs[RULES.no_tricks_bonus]
    if overview.shooter == 0:
        row[at + TABLE.has_all_points] = 1.0
        row[at + TABLE.own_moon_progress] = overview.progress
    if overview.threat:
        row[at + TABLE.threat] = overview.threat
        row[at + TABLE.threat_is_winning_trick] = overview.threat * may_shoot(info, overview.winner)
        later = overview.shooter <= still_to_play
        row[at + TABLE.threat_is_still_to_play] = overview.threat * later
    row[at + TABLE.hand_size] = count(info.hand) / 8
    row[at + TABLE.hand_is_whole] = count(info.hand) == rules.hand_size
    row[at + TABLE.may_lead_hearts] = info.may_lead_hearts
    row[at + TABLE.queen_is_unseen] = (unseen & QUEEN) != 0
    row[at + TABLE.unseen_above_queen] = count(unseen & ABOVE_QUEEN) / 2
    if (unseen | info.hand) & QUEEN:
        row[at + TABLE.queen_guards] = count(info.hand & BELOW_QUEEN) / 3
    if rules.has_kitty:
        row[at + TABLE.kitty_is_unclaimed] = info.kitty_taker == NOBODY
        row[at + TABLE.has_kitty] = info.kitty_taker == 0
    row[at + TABLE.past_is_unknown] = info.past_is_unknown
    row[at + TABLE.bold] = info.bold


def describe_suit(rules: RuleFacts, info: InfoSet, suit: int, row: Row, at: int) -> None:
    mine, theirs = (info.hand >> (13 * suit)) & SUIT_MASK, (info.unseen >> (13 * suit)) & SUIT_MASK
    row[at + SUIT.length + min(count(mine), 5)] = 1.0
    row[at + SUIT.unseen_length + min((count(theirs) + 1) // 2, 4)] = 1.0
    row[at + SUIT.length_as_number] = count(mine) / 4
    row[at + SUIT.unseen_length_as_number] = count(theirs) / 8
    from_low = from_high = mine | theirs
    places = min(count(from_low), 4) if mine else 0
    for place in range(places):
        high = 1 << (length(from_high) - 1)
        row[at + SUIT.holds_lowest_four + place] = (from_low & -from_low & mine) != 0
        row[at + SUIT.holds_highest_four + place] = (high & mine) != 0
        from_low &= from_low - 1
        from_high ^= high
    received = (info.received >> (13 * suit)) & SUIT_MASK
    row[at + SUIT.received] = count(received) / 2
    row[at + SUIT.lowest_received] = length(received & -received) / 13
    row[at + SUIT.passed] = count((info.passed >> (13 * suit)) & SUIT_MASK) / 2
    row[at + SUIT.sure_winners] = count(mine >> length(theirs)) / 3
    row[at + SUIT.times_led] = count((info.leads >> (13 * suit)) & SUIT_MASK) / 3
    extra = rules.extra_cards
    bonus = rules.bonus_cards
    if extra | bonus:
        mine, theirs = mine << (13 * suit), theirs << (13 * suit)
        row[at + SUIT.extra_points_held] = extra_points(rules, mine & extra) / 8
        row[at + SUIT.extra_points_unseen] = extra_points(rules, theirs & extra) / 8
        row[at + SUIT.bonus_held] = extra_points(rules, mine & bonus) / -8
        row[at + SUIT.bonus_unseen] = extra_points(rules, theirs & bonus) / -8


def describe_other_seat(
    rules: RuleFacts, info: InfoSet, overview: Overview, seat: int, row: Row, at: int
) -> None:
    played = info.played[seat]
    taken = info.taken[seat]
    known = info.passed_to[seat] & info.unseen
    for suit in range(4):
        cards = (played >> (13 * suit)) & SUIT_MASK
        if cards:
            discards, leads = (
                cards & (info.discards >> (13 * suit)),
                cards & (info.leads >> (13 * suit)),
            )
            row[at + OTHER_SEAT.highest_played + suit] = length(cards) / 13
            row[at + OTHER_SEAT.lowest_played + suit] = (14 - length(cards & -cards)) / 13
            row[at + OTHER_SEAT.highest_discard + suit] = length(discards) / 13
            row[at + OTHER_SEAT.leads + suit] = count(leads) / 2
            last = cards & (info.last_trick >> (13 * suit))
            if last:
                row[at + OTHER_SEAT.rank_in_last_trick + suit] = length(last) / 13
        if (info.voids >> (4 * seat + suit)) & 1:
            row[at + OTHER_SEAT.void + suit] = 1.0
        if known:
            held = count((known >> (13 * suit)) & SUIT_MASK)
            row[at + OTHER_SEAT.holds_passed_cards + suit] = held / 2
    if known:
        row[at + OTHER_SEAT.holds_passed_queen] = (known & QUEEN) != 0
        row[at + OTHER_SEAT.holds_passed_above_queen] = (known & ABOVE_QUEEN) != 0
        row[at + OTHER_SEAT.holds_passed_ace_of_hearts] = (known & _ACE_OF_HEARTS) != 0
    if taken:
        row[at + OTHER_SEAT.hearts_taken] = count(taken & HEARTS) / 4
        row[at + OTHER_SEAT.queen_taken] = (taken & QUEEN) != 0
        row[at + OTHER_SEAT.cards_taken] = count(taken) / 16
        row[at + OTHER_SEAT.extra_points_taken] = extra_points(rules, taken) / 13
    if overview.shooter != NOBODY:
        row[at + OTHER_SEAT.has_all_points] = may_shoot(info, seat)
    if played & info.table:
        row[at + OTHER_SEAT.is_winning_trick] = seat == overview.winner
        row[at + OTHER_SEAT.rank_on_table] = ((length(played & info.table) - 1) % 13 + 1) / 13
    row[at + OTHER_SEAT.hearts_discarded] = count(played & info.discards & HEARTS) / 2
    row[at + OTHER_SEAT.has_discarded] = (played & info.discards) != 0
    row[at + OTHER_SEAT.high_leads] = count(played & info.leads & _JACKS_AND_UP) / 2
    row[at + OTHER_SEAT.overtakes] = count(played & info.overtakes) / 3
    row[at + OTHER_SEAT.gets_the_pass] = seat == info.pass_seat
    row[at + OTHER_SEAT.is_partner] = seat % rules.sides == 0
    row[at + OTHER_SEAT.has_kitty] = seat == info.kitty_taker
    running = running_total(rules, info, seat)
    row[at + OTHER_SEAT.lead_over_it] = squashed(rules.scale * (info.totals[seat] - info.totals[0]))
    row[at + OTHER_SEAT.nearness_to_target] = nearness(running)
    live_queen = (info.unseen | info.hand | info.table) & QUEEN
    row[at + OTHER_SEAT.reaches_target_with_queen] = running + points(rules, live_queen) >= 0


def describe_card(
    rules: RuleFacts, info: InfoSet, overview: Overview, index: int, row: Row
) -> None:
    suit = index // 13
    card = 1 << index
    mine, theirs = info.hand & (SUIT_MASK << (13 * suit)), info.unseen & (SUIT_MASK << (13 * suit))
    above = count(theirs >> index)
    below = count(theirs & (card - 1))
    guards = count(mine & (card - 1))
    held = count(mine)
    row[CARD.suit + suit] = 1.0
    row[CARD.unseen_above + min(above, 3)] = 1.0
    row[CARD.unseen_below + min(below, 4)] = 1.0
    row[CARD.guards + min(guards, 3)] = 1.0
    row[CARD.suit_length + min(held - 1, 3)] = 1.0
    row[CARD.rank] = index % 13 / 6 - 1
    row[CARD.unseen_above_as_number] = above / 4
    row[CARD.unseen_below_as_number] = below / 4
    row[CARD.guards_as_number] = guards / 3
    row[CARD.suit_length_as_number] = held / 3
    row[CARD.is_highest_held] = (mine >> index) == 1
    kept = mine ^ card
    if kept:
        row[CARD.unseen_below_lowest_kept] = count(theirs & ((kept & -kept) - 1)) / 3
        second = kept & (kept - 1)
        if second:
            row[CARD.unseen_below_second_lowest_kept] = count(theirs & ((second & -second) - 1)) / 4
        row[CARD.unseen_above_highest_kept] = count(theirs >> length(kept)) / 4
    if card == QUEEN:
        row[CARD.is_queen] = 1.0
    elif suit == 3 and (theirs | mine | info.table) & QUEEN:
        row[CARD.beside_queen + (card > QUEEN) + (2 if mine & QUEEN else 0)] = 1.0
    voids = (info.voids >> (4 + suit)) & _EVERY_SEAT
    if voids:
        still_to_play = rules.players - 1 - count(info.table)
        row[CARD.voids_still_to_play] = count(voids & ((1 << (4 * still_to_play)) - 1))
        row[CARD.voids] = count(voids) / 2
    passed = theirs & info.passed
    if passed:
        row[CARD.passed_above] = count(passed & -card)
        row[CARD.passed_below] = count(passed & (card - 1))
    row[CARD.was_received] = (info.received & card) != 0

    extra = rules.extra_cards
    bonus = rules.bonus_cards
    if extra | bonus:
        lower = (theirs | info.table) & (SUIT_MASK << (13 * suit)) & (card - 1)
        higher = kept & -card
        row[CARD.bonus if card & bonus else CARD.extra_points] = extra_points(rules, card) / 8
        row[CARD.extra_points_unseen_below] = extra_points(rules, lower & extra) / 8
        row[CARD.extra_points_held_above] = extra_points(rules, higher & extra) / 8
        row[CARD.bonus_unseen_below] = extra_points(rules, lower & bonus) / -8
        row[CARD.bonus_held_above] = extra_points(rules, higher & bonus) / -8
    # A stopper is a suit's highest card, if it has guards enough to wait for those above it.
    spare = held - 1 - count(theirs >> length(mine))
    if overview.threat and theirs and spare >= 0:
        if (mine >> index) == 1:
            row[CARD.is_stopper] = overview.threat
        elif not spare:
            row[CARD.guards_stopper] = overview.threat
    worst, likely, stuck = suit_prospects(rules, info, suit, kept)
    for other in range(4):
        if other != suit:
            at_worst, lost, no_exit = overview.suits[other]
            worst += at_worst
            likely += lost
            stuck *= no_exit
    moon_run = may_shoot(info, 0) / (1 + likely)
    row[CARD.stuck_after] = stuck
    row[CARD.moon_run_after] = moon_run
    row[CARD.sure_run_after] = 1 / (1 + worst)
    row[CARD.likely_run_after] = 1 / (1 + likely)
    if info.picks_left:
        row[CARD.is_pass] = 1.0
        return
    describe_card_in_trick(rules, info, overview, index, row)
    if row[CARD.is_lead] or row[CARD.overtakes]:
        still_to_play = rules.players - 1 - count(info.table)
        discards = count(voids & ((1 << (4 * still_to_play)) - 1))
        holders = rules.players - 1 - count(voids)
        later = still_to_play - discards
        takes = float(CHANCE_TO_TAKE[holders, later, above, below])
        to_come = discards + (later * (1 - 1 / holders) ** (above + below) if later else 0.0)
        row[CARD.chance_to_take] = takes
        row[CARD.discards_to_come] = to_come
        row[CARD.takes_and_is_stuck] = takes * stuck
        if info.unseen & QUEEN:
            row[CARD.risks_queen] = takes * (1.0 if card > QUEEN and later else to_come)
        if not (above and later):
            row[CARD.takes_and_runs_moon] = moon_run
            row[CARD.makes_moon] = moon_run > 0 and not worst


def describe_card_in_trick(
    rules: RuleFacts, info: InfoSet, overview: Overview, index: int, row: Row
) -> None:
    card = 1 << index
    in_suit = SUIT_MASK << (index // 13 * 13)
    best = info.winning
    mine = info.hand & in_suit
    taker = overview.winner
    is_sure = (info.unseen & in_suit) < card or count(info.table) == rules.players - 1
    if not best:
        row[CARD.is_lead] = 1.0
        taker = 0
    elif not best & in_suit:
        row[CARD.is_discard] = 1.0
    elif card > best:
        row[CARD.overtakes] = 1.0
        row[CARD.surely_takes_trick] = is_sure
        row[CARD.is_lowest_overtake] = (mine & (card - 1) & -best) == 0
        row[CARD.overtakes_partner] = taker % rules.sides == 0
        taker = 0
    else:
        row[CARD.ducks] = 1.0
        row[CARD.is_highest_duck] = ((mine & (best - 1)) >> index) == 1

    added = points(rules, card)
    at_stake = overview.table_points + added
    if not taker:
        row[CARD.points_if_it_wins] = at_stake / 13
    elif taker % rules.sides == 0:
        row[CARD.points_to_partner] = added / 8
    if overview.threat and (info.table | card) & rules.penalty_cards:
        if not taker:
            row[CARD.stops_moon] = overview.threat * (1.0 if is_sure else 0.3)
        elif may_shoot(info, overview.winner):
            row[CARD.feeds_moon] = overview.threat
        else:
            row[CARD.spoils_moon] = overview.threat
    if at_stake > 0 and running_total(rules, info, taker) + at_stake >= 0:
        is_ahead = overview.lead > 0 and taker % rules.sides != 0
        row[CARD.ends_game_ahead if is_ahead else CARD.ends_game_behind] = 1.0


def describe_hidden(rules: RuleFacts, info: InfoSet, holders: Any, bold: int, row: Row) -> None:
    """Sketches the other hands, which only training and a search's own deals can show.

    `holders` has the cards in each slot and the kitty, and `bold` a bit for each bold seat.
    """
    in_hands = info.hand | (info.unseen & ~holders[SLOTS])
    row[HIDDEN.kitty_points] = points(rules, holders[SLOTS]) / 8
    for seat in range(rules.players):
        hand = holders[rules.slots[seat]] if seat else info.hand
        at = HIDDEN.hands + HIDDEN_HAND.size * rules.slots[seat]
        lost = 0
        for suit in range(4):
            in_suit = SUIT_MASK << (13 * suit)
            longest = count(info.hand & in_suit & ~hand)
            for slot in range(SLOTS):
                longest = max(longest, count(holders[slot] & in_suit & ~hand))
            tricks = losers(hand & in_suit, in_hands & in_suit & ~hand, longest)
            lost += tricks
            if seat:
                row[at + HIDDEN_HAND.losers + suit] = tricks / 2
        run = 1 / (1 + lost)
        moon_run = may_shoot(info, seat) / (1 + lost)
        if seat:
            row[at + HIDDEN_HAND.run] = run
            row[at + HIDDEN_HAND.moon_run] = moon_run
            row[at + HIDDEN_HAND.bold] = (bold >> seat) & 1
            winning = 0 if info.played[seat] & info.table else info.winning
            describe_hidden_hand(rules, hand, in_hands, winning, row, at)
        else:
            row[HIDDEN.own_run] = run
            row[HIDDEN.own_moon_run] = moon_run


def describe_hidden_hand(
    rules: RuleFacts, hand: int, in_hands: int, winning: int, row: Row, at: int
) -> None:
    """`winning` is the card that is taking the trick, if this seat has still to play to it."""
    for suit in range(4):
        cards = (hand >> (13 * suit)) & SUIT_MASK
        others = ((in_hands & ~hand) >> (13 * suit)) & SUIT_MASK
        if cards:
            lower = count(others & ((cards & -cards) - 1))
            row[at + HIDDEN_HAND.length + suit] = 0.5 + count(cards) / 3
            row[at + HIDDEN_HAND.others_below_lowest + suit] = lower / 3
            row[at + HIDDEN_HAND.height + suit] = 1 / (1 + count(others >> length(cards)))
        rest = cards & (cards - 1)
        if rest:
            lower = count(others & ((rest & -rest) - 1))
            row[at + HIDDEN_HAND.others_below_second_lowest + suit] = lower / 4
        best = (winning >> (13 * suit)) & SUIT_MASK
        if best:
            row[at + HIDDEN_HAND.must_overtake] = (cards & -cards) > best
            row[at + HIDDEN_HAND.can_overtake] = cards > best
            row[at + HIDDEN_HAND.must_discard] = cards == 0
    if in_hands & QUEEN:
        row[at + HIDDEN_HAND.queen] = (hand & QUEEN) != 0
        row[at + HIDDEN_HAND.above_queen] = count(hand & ABOVE_QUEEN)
        if hand & (QUEEN | ABOVE_QUEEN):
            row[at + HIDDEN_HAND.queen_danger] = 1 / (1 + count(hand & BELOW_QUEEN))
    row[at + HIDDEN_HAND.low_hearts] = count(hand & _LOW_HEARTS) / 2
    row[at + HIDDEN_HAND.extra_points] = extra_points(rules, hand & rules.extra_cards) / 8
    row[at + HIDDEN_HAND.bonus] = extra_points(rules, hand & rules.bonus_cards) / -8


COMPILED = (
    losers,
    prospects,
    extra_points,
    points,
    running_total,
    nearness,
    squashed,
    overview_of,
    suit_prospects,
    may_shoot,
    describe_situation,
    describe_pass,
    describe_play,
    describe_suit,
    describe_other_seat,
    describe_card,
    describe_card_in_trick,
    describe_hidden,
    describe_hidden_hand,
)
