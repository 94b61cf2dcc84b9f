"""Inference, `view_from` and secrecy with a kitty, a scatter, a position and a spectator."""

import math
import pickle
import random
from collections import Counter

import attrs
import pytest

import pyhearts as ph
from tests.support.random_games import game_from_a_position, random_game, splits, with_quits
from tests.support.small_games import play, refusal


def games(seed, small):
    if seed % 3 == 2:
        return game_from_a_position(seed, small)
    return random_game(seed, small, house_rules=True)


def unseen_sizes(view):
    own = getattr(view, "seat", None)
    sizes = [0 if seat == own else size for seat, size in enumerate(view.hand_sizes)]
    return [*sizes, view.rules.cards_in_kitty - len(view.kitty)]


def ways_without_clues(view):
    sizes = unseen_sizes(view)
    return math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))


def brute_force(view, is_position):
    """The hands that fit a view, found by playing the whole hand again with each guess."""
    rules, plays = attrs.evolve(view.rules, pass_cycle=(0,)), view.plays
    leader = view.tricks[0].leader if view.tricks else view.leader
    for *hands, _ in splits(list(view.outstanding), unseen_sizes(view)):
        if isinstance(view, ph.View):
            hands[view.seat] = view.hand
        held = [hand | [card for s, card in plays if s == seat] for seat, hand in enumerate(hands)]
        if getattr(view, "received", None) and any(
            c not in held[to] for c, to in view.passed_to.items()
        ):
            continue
        try:
            if is_position:
                taken = [pile & view.gone for pile in view.taken]
                state = ph.from_position(
                    held, rules, leader=leader, taken=taken, hand_index=view.hand_index
                )
            else:
                state = ph.from_hands(held, rules, hand_index=view.hand_index)
            if leader in (None, state.leader):
                play(state, [card for _, card in plays])
                yield hands
        except (ph.IllegalMoveError, ph.DealError):
            pass


def assert_exact(view, is_position=False):
    deals = list(brute_force(view, is_position))
    assert ph.count_deals(view) == len(deals)
    holders = Counter((c, seat) for hands in deals for seat, hand in enumerate(hands) for c in hand)
    chances = ph.card_probabilities(view)
    assert list(chances) == list(view.rules.deck - view.gone - [card for _, card in view.plays])
    for card, found in chances.items():
        expected = [holders[card, seat] / len(deals) for seat in range(view.rules.players)]
        assert found == pytest.approx(expected)
        assert [x in (0, 1) for x in found] == [x in (0, 1) for x in expected]
    return deals


@pytest.mark.parametrize("seed", range(45))
def test_counts_and_chances_equal_brute_force(seed):
    rng = random.Random(seed)
    states = [
        state for state in games(seed, small=True) if seed % 3 < 2 or state.hand_index == seed % 2
    ]
    views = [ph.view(state, seat) for state in states for seat in (rng.randrange(3), None)]
    views = [view for view in views if ways_without_clues(view) <= 250]
    for view in sorted(views, key=ways_without_clues)[-3:]:
        assert_exact(view, is_position=seed % 3 == 2)


KITTY = ph.Rules(
    players=3,
    removed=ph.CardSet(ph.Card) - "2C 3C 4C 5C 6C 2D 2H 3H",
    pass_cycle=(0,),
    kitty="first_trick",
)


@pytest.mark.parametrize(
    "hands", [("5C 2H", "3C 2D", "6C 4C"), ("3C 2H", "5C 2D", "6C 4C"), ("2D 2H", "6C 5C", "4C 3H")]
)
@pytest.mark.parametrize("seat", [0, None])
def test_before_the_opening_lead_the_opener_holds_the_lowest_club_outside_the_kitty(hands, seat):
    view = ph.view(ph.from_hands(hands, KITTY), seat)
    deals = assert_exact(view)
    if seat is not None:
        rng = random.Random(0)
        drawn = Counter(ph.sample_state(view, rng).hands for _ in range(30 * len(deals)))
        assert set(drawn) == set(map(tuple, deals))
        assert 10 < min(drawn.values()) <= max(drawn.values()) < 55


def test_the_opening_lead_shows_that_the_lower_clubs_are_in_the_kitty():
    chances = ph.card_probabilities(
        ph.view(play(ph.from_hands(("2D 2H", "6C 5C", "4C 3H"), KITTY), "4C"), 0)
    )
    assert chances[ph.Card("2C")] == chances[ph.Card("3C")] == (0, 0, 0)


@pytest.mark.parametrize("seed", range(45))
def test_a_sample_gives_the_view_and_replays_through_the_rules(seed):
    rng = random.Random(seed)
    states = list(with_quits(games(seed, small=seed >= 9)))
    for state in states[:10] + rng.sample(states, min(len(states), 15)):
        seat = rng.choice([None, *range(state.rules.players)])
        sample = ph.sample_state(ph.view(state, seat), rng)
        *_, last = ph.replay(sample)
        assert (ph.view(sample, seat), last) == (ph.view(state, seat), sample)
        assert ph.legal_moves(last) == ph.legal_moves(sample)


@pytest.mark.parametrize("seed", range(30))
def test_view_from_takes_the_same_facts(seed):
    rng, states = random.Random(seed), games(seed, small=seed >= 9)
    first = states[0]
    states = [
        s
        for s in states
        if s.hand_index == first.hand_index and s.phase != "passing" and s.waiting_for
    ]
    for state in [states[0], *rng.choices(states, k=4)]:
        seat = rng.randrange(state.rules.players)
        view = ph.view(state, seat)
        facts = {
            "hand_index": first.hand_index,
            "totals": first.totals,
            "passed": view.passed_to,
            "received": view.received_from,
            "opener": states[0].leader,
            "plays": [card for _, card in view.plays],
            "kitty": view.kitty,
        }
        facts |= {"gone": first.gone, "taken": first.taken} if seed % 3 == 2 else {}
        dealt = first.hands[seat] | [card for player, card in first.plays if player == seat]
        assert ph.view_from(seat, dealt, state.rules, **facts) == view


SCATTER = attrs.evolve(KITTY, pass_cycle=("scatter",), kitty="last_trick")
PLAIN = attrs.evolve(KITTY, kitty=None, removed=KITTY.removed | "2H 6C")


@pytest.mark.parametrize(
    ("rules", "facts", "cause"),
    [
        (KITTY, {"opener": 1, "plays": "2C 4C 5C"}, "Seat 0 has taken the kitty, so give `kitty`."),
        (KITTY, {"opener": 1, "kitty": "6C 2H"}, "Seat 0 has not taken the kitty"),
        (KITTY, {"opener": 1, "kitty": "6C"}, "The kitty has 2 cards, not 1."),
        (KITTY, {"opener": 1, "kitty": "6C 5C"}, "5♣ cannot be both held and in the kitty."),
        (KITTY, {"opener": 1, "kitty": "6C 2H", "plays": "2C 6C"}, "It is in the kitty."),
        (KITTY, {"opener": 0}, "The opener cannot be seat 0: it cannot hold the lowest club."),
        (SCATTER, {"passed": "5C 2D", "received": "2C 3C"}, "say who gave each card"),
        (
            SCATTER,
            {"passed": "5C 2D", "received": {"2C": 1, "3C": 1}},
            "do not fit this hand's pass",
        ),
        (PLAIN, {"taken": ["", "", ""]}, "`taken` belongs to a position"),
        (PLAIN, {"gone": "2C"}, "`gone` must be the cards of whole tricks"),
    ],
)
def test_an_account_that_no_deal_fits_is_refused_with_the_cause(rules, facts, cause):
    assert cause in refusal(ph.view_from, 0, "5C 2D", rules, **facts)


def shown_to(state, seat):
    values = [ph.view(state, seat), *ph.events(state, seat)]
    return values, repr(values), pickle.dumps(values)


def test_games_that_differ_only_in_an_unseen_kitty_look_the_same_to_the_byte():
    one, other = (ph.from_hands(("2C 4C", f"6C {card}", "3C 5C"), KITTY) for card in ("2D", "2H"))
    for card in "2C", "6C", "3C":
        one, other = ph.play_card(one, card), ph.play_card(other, card)
        for seat in 0, 2, None:
            assert shown_to(one, seat) == shown_to(other, seat)
    assert (ph.view(one, 1).kitty, ph.view(other, 1).kitty) == (
        ph.CardSet("2H 3H"),
        ph.CardSet("2D 3H"),
    )


def test_games_that_differ_only_in_a_scatter_between_two_other_seats_look_the_same_to_the_byte():
    def scattered(order):
        state = ph.new_game(ph.Rules(pass_cycle=("scatter",)), seed=5)
        for seat, hand in enumerate(state.hands):
            cards = list(hand)[-3:]
            state = ph.apply_pass(state, seat, [cards[n] for n in order] if seat == 1 else cards)
        return state

    # West's first two cards go to North and East, and its third to South.
    one, other = scattered((0, 1, 2)), scattered((1, 0, 2))
    assert [shown_to(one, seat) == shown_to(other, seat) for seat in (0, None, 2)] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("seed", range(12))
def test_since_leaves_out_that_many_events(seed):
    state = games(seed, small=True)[-1]
    for seat in None, seed % 3:
        every = ph.events(state, seat)
        for since in range(len(every) + 2):
            assert ph.events(state, seat, since) == every[since:]


def test_events_tell_of_the_kitty_when_it_is_taken_and_when_it_is_shown():
    state = play(ph.from_hands(("2C 4C", "6C 2D", "3C 5C"), KITTY), "2C 6C 3C 2D 5C 4C")
    kitty = ph.CardSet("2H 3H")
    for seat, seen in (1, kitty), (0, ph.CardSet()), (None, ph.CardSet()):
        told = ph.events(state, seat)
        assert (told[6], told[-2]) == (ph.KittyTaken(1, seen), ph.KittyShown(kitty))
