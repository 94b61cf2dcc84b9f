"""What the piles of a hand score, side by side, and when the totals end a game."""

from typing import NamedTuple

from pyhearts.core.cards import HEARTS, QUEEN
from pyhearts.core.presets import DOUBLER, GONG_ZHU_CARDS, SHEEP
from pyhearts.fast.bits import NOBODY, Masks, cards_of, seat_of
from pyhearts.fast.jit import inlined, pick, set_bits
from pyhearts.fast.rules import MOON_IS_CHOSEN, MOON_IS_SAFE, MOON_SUBTRACTS, NO_MOON, PackedRules

_ABOVE_ANY_TOTAL = 1 << 62
_SHEEP = 1 << SHEEP.index
_DOUBLER = 1 << DOUBLER.index
_GONG_ZHU_CARDS = GONG_ZHU_CARDS.mask
_TWO_OF_HEARTS = HEARTS & -HEARTS
_ACE_OF_HEARTS = _TWO_OF_HEARTS << 12


class PackedPiles(NamedTuple):
    """The cards that have been taken, and the digits of each one's taker."""

    cards: int
    ones: int
    twos: int
    fours: int


@inlined
def pile_of(piles: PackedPiles, seat: int) -> int:
    return piles.cards & cards_of(seat, piles.ones, piles.twos, piles.fours)


@inlined
def are_partners(rules: PackedRules, seat: int, other: int) -> bool:
    """Whether two seats are on one side. A seat is on its own."""
    return bool(seat == other or (rules.team_size > 1 and (seat - other) % rules.sides == 0))


@inlined
def side_cards(rules: PackedRules, piles: PackedPiles, seat: int) -> int:
    """What a seat and its partners have taken."""
    cards = pile_of(piles, seat)
    if rules.team_size > 1:
        for step in (1, rules.team_size - 1):  # A team has two or three seats.
            other = seat + step * rules.sides
            cards |= pile_of(piles, pick(other < rules.players, other, other - rules.players))
    return cards


@inlined
def cards_for_moon(rules: PackedRules, piles: PackedPiles, seat: int) -> int:
    """The cards that count toward this seat's moon: its side's, or its own."""
    return side_cards(rules, piles, seat) if rules.team_moon else pile_of(piles, seat)


@inlined
def possible_shooters(rules: PackedRules, piles: PackedPiles) -> int:
    """A bit for each seat that can still shoot the moon."""
    if rules.moon == NO_MOON:
        return 0
    taken = piles.cards & rules.penalty_cards
    if not taken:
        return int((1 << rules.players) - 1)
    seat = seat_of(taken & -taken, piles.ones, piles.twos, piles.fours)
    if taken & ~cards_for_moon(rules, piles, seat):
        return 0
    seats = 1 << seat
    if rules.team_moon:
        for partner in range(seat % rules.sides, rules.players, rules.sides):
            seats |= 1 << partner
    return seats


@inlined
def moon_cards(rules: PackedRules, piles: PackedPiles) -> int:
    """All that was taken by the seat or team that has every penalty card, or 0 without a moon."""
    penalties = rules.penalty_cards
    seat = seat_of(penalties & -penalties, piles.ones, piles.twos, piles.fours)
    cards = cards_for_moon(rules, piles, seat)
    return pick((rules.moon != NO_MOON) & ((cards & penalties) == penalties), cards, 0)


@inlined
def shooter(rules: PackedRules, piles: PackedPiles) -> int:
    """The seat that shot the moon, or NOBODY: of partners, the one with more of its points."""
    if not moon_cards(rules, piles):
        return NOBODY
    best = NOBODY
    most = 0
    for seat in range(rules.players):
        points = points_in(rules, pile_of(piles, seat) & rules.penalty_cards)
        if points > most:
            best = seat
            most = points
    return best


@inlined
def points_in(rules: PackedRules, cards: int) -> int:
    # Most rules have two worths, and a loop would take longer to start than they take to count.
    points = _points_of(rules, cards, 0) + _points_of(rules, cards, 1)
    for group in range(2, min(rules.worth_count, 52)):
        points += _points_of(rules, cards, group)
    return points


@inlined
def _points_of(rules: PackedRules, cards: int, group: int) -> int:
    return rules.worths[group] * set_bits(cards & rules.cards_worth[group])  # type: ignore[no-any-return]


@inlined
def seat_score(rules: PackedRules, piles: PackedPiles, seat: int, subtract: bool) -> int:
    """`subtract` counts for a moon that is chosen or safe. For the latter, see `must_subtract`."""
    return side_score(rules, side_cards(rules, piles, seat), moon_cards(rules, piles), subtract)


@inlined
def side_score(rules: PackedRules, cards: int, moon: int, subtract: bool) -> int:
    """The score of a side that took these cards. `moon` is what `moon_cards` gives."""
    points = points_in(rules, cards)
    if not moon:
        return points + pick(cards == 0, rules.no_tricks_bonus, 0)
    moon_value: int = rules.moon_value
    value = moon_value * (2 if rules.sun and moon == rules.deck else 1)
    goes_either_way = (rules.moon == MOON_IS_CHOSEN) | (rules.moon == MOON_IS_SAFE)
    subtract = rules.moon == MOON_SUBTRACTS or (goes_either_way and subtract)
    if cards & moon:
        points -= moon_value
        return points - value if subtract else points
    return points if subtract else points + value


@inlined
def gong_zhu_score(rules: PackedRules, piles: PackedPiles, seat: int, exposed: int) -> int:
    """What the `scoring` function of that name gives a seat's side."""
    score = 0
    for member in range(seat % rules.sides, rules.players, rules.sides):
        score += _gong_zhu_pile(pile_of(piles, member) & _GONG_ZHU_CARDS, exposed)
    return score


@inlined
def _gong_zhu_pile(taken: int, exposed: int) -> int:
    doubling = _doubling(_DOUBLER, exposed)
    if taken == _DOUBLER:
        return -50 * doubling
    hearts = 0
    for steps in (3, 9, 10, 11, 12):  # The five is worth 10, and each honour 10 more than the last.
        hearts += 10 * set_bits(taken & HEARTS & -(_TWO_OF_HEARTS << steps))
    score = -hearts if (taken & HEARTS) == HEARTS else hearts
    score *= _doubling(_ACE_OF_HEARTS, exposed)
    if taken & QUEEN:
        score += (-100 if taken == _GONG_ZHU_CARDS else 100) * _doubling(QUEEN, exposed)
    if taken & _SHEEP:
        score -= 100 * _doubling(_SHEEP, exposed)
    return score * 2 * doubling if taken & _DOUBLER else score


@inlined
def _doubling(card: int, exposed: int) -> int:
    return 2 if card & exposed else 1


@inlined
def must_subtract(rules: PackedRules, piles: PackedPiles, totals: Masks, hand_index: int) -> bool:
    """Whether this is a safe moon that would lose the game by adding to the `totals` before it."""
    moon = moon_cards(rules, piles) if rules.moon == MOON_IS_SAFE else 0
    if not moon:
        return False
    standing = (_ABOVE_ANY_TOTAL, -_ABOVE_ANY_TOTAL, 0)
    shooters_total = 0
    for seat in range(rules.sides):
        cards = side_cards(rules, piles, seat)
        total = new_total(rules, totals[seat], side_score(rules, cards, moon, False))
        standing = _with(standing, total)
        if cards & moon:
            shooters_total = total
    return _is_final(rules, standing, hand_index + 1) and shooters_total > standing[0]


@inlined
def new_total(rules: PackedRules, total: int, score: int) -> int:
    return pick(score != 0 and total + score == rules.target, rules.on_target, total + score)


@inlined
def ends_game(rules: PackedRules, totals: Masks, hands_played: int) -> bool:
    standing = _ABOVE_ANY_TOTAL, -_ABOVE_ANY_TOTAL, 0
    for seat in range(rules.sides):  # The first seats are one of each side.
        standing = _with(standing, totals[seat])
    return _is_final(rules, standing, hands_played)


@inlined
def _with(standing: tuple[int, int, int], total: int) -> tuple[int, int, int]:
    """The lowest total, the highest, and how many sides share the lowest, with one more side."""
    least, most, lowest = standing
    return min(least, total), max(most, total), 1 if total < least else lowest + (total == least)


@inlined
def _is_final(rules: PackedRules, standing: tuple[int, int, int], hands_played: int) -> bool:
    _, most, lowest = standing
    on_target = most >= rules.target and not (lowest > 1 and rules.ties_play_on)
    return bool(on_target or hands_played >= rules.max_hands)
