import math
import random
from collections import Counter

import attrs
import pytest

import pyhearts as ph
from pyhearts.knowledge.deals import Deals
from tests.support.random_games import plays_in, random_game, splits, states_from, with_quits
from tests.support.small_games import play


def brute_force(view):
    """The hands that fit a view, found by playing the whole hand again with each guess."""
    rules, plays = view.rules, plays_in(view)
    rounds = [(trick.leader, trick.cards) for trick in view.tricks]
    rounds += [] if view.leader is None else [(view.leader, view.table)]
    gone = [[] for _ in range(rules.players)]
    for leader, cards in rounds:
        for place, card in enumerate(cards):
            gone[(leader + place) % rules.players].append(card)
    sizes = [0 if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)]
    without_pass = attrs.evolve(rules, pass_cycle=(0,))
    receiver = (view.seat + view.pass_offset) % rules.players
    for guess in splits(list(rules.deck - view.hand - plays), sizes):
        hands = (*guess[: view.seat], view.hand, *guess[view.seat + 1 :])
        held = [hand | cards for hand, cards in zip(hands, gone, strict=True)]
        if view.received and not view.passed <= held[receiver]:
            continue
        state = ph.from_hands(held, without_pass, hand_index=view.hand_index)
        try:
            if not rounds or state.leader == rounds[0][0]:
                play(state, plays)
                yield hands
        except ph.IllegalMoveError:
            pass


def ways_without_clues(view):
    sizes = [size for seat, size in enumerate(view.hand_sizes) if seat != view.seat]
    return math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))


def assert_matches_brute_force(view):
    deals = list(brute_force(view))
    assert ph.count_deals(view) == len(deals)
    holders = Counter((c, seat) for hands in deals for seat, hand in enumerate(hands) for c in hand)
    assert list(ph.card_probabilities(view).items()) == [
        (card, tuple(holders[card, seat] / len(deals) for seat in range(view.rules.players)))
        for card in view.rules.deck - plays_in(view)
    ]


@pytest.mark.parametrize("seed", range(40))
def test_counts_and_chances_equal_brute_force_with_a_small_deck(seed):
    rng = random.Random(seed)
    states = with_quits(random_game(seed, small=True))
    views = [ph.view(state, rng.randrange(state.rules.players)) for state in states]
    views = [view for view in views if 1 < ways_without_clues(view) <= 220]
    for view in rng.sample(views, 4):
        assert_matches_brute_force(view)


@pytest.mark.parametrize("seed", range(15))
def test_counts_and_chances_equal_brute_force_in_endgames(seed):
    views = [ph.view(state, seed % 3) for state in random_game(seed, hands=1)]
    assert_matches_brute_force(next(view for view in views if ways_without_clues(view) <= 220))


def test_before_the_pass_the_39_unseen_cards_lie_in_any_way():
    view = ph.view(ph.new_game(seed=1), 2)
    assert ph.count_deals(view) == math.comb(39, 13) * math.comb(26, 13)
    assert set(ph.card_probabilities(view).values()) == {(0, 0, 1, 0), (1 / 3, 1 / 3, 0, 1 / 3)}


def small_game(hands, **options):
    removed = ph.CardSet(ph.Card) - " ".join(hands)
    rules = ph.Rules(players=len(hands), removed=removed, pass_cycle=(0,), pass_count=1, **options)
    return ph.from_hands(hands, rules)


@pytest.mark.parametrize(
    ("hands", "options", "plays", "west_may_hold"),
    [
        # A discard shows a void.
        (["2C 3C 4C", "2D 3D 2H", "5C 6C 3H"], {}, "2C 2D", "3D 2H 3H"),
        # Points on the first trick show a hand of nothing else, unless the rules allow them.
        (["2C 3C 4C", "2H 3H QS", "5C 2D 4H"], {}, "2C 2H", "3H 4H QS"),
        (
            ["2C 3C 4C", "2H 3H QS", "5C 2D 4H"],
            {"points_on_first_trick": True},
            "2C 2H",
            "2D 3H 4H QS",
        ),
        # A penalty club on the first trick shows only that there was no other club.
        (["2C 3C 4C", "7C 2D 2H", "5C 3D 3H"], {"card_points": {"7C": 7}}, "2C 7C", "2D 3D 2H 3H"),
        # An early heart lead shows a hand of hearts, and perhaps the queen if that may be kept.
        (["2C 3C 4C", "AC 2H 3H", "5C 2D QS"], {}, "2C AC 5C 2H", "3H"),
        (
            ["2C 3C 4C", "AC 2H 3H", "5C 2D QS"],
            {"hearts_instead_of_queen": True},
            "2C AC 5C 2H",
            "3H QS",
        ),
        # Whoever opens with another club still holds the lowest.
        (["3C 4C", "2C AC", "2H 3H"], {"opening": "any_club"}, "AC", "2C"),
    ],
)
def test_what_a_play_shows_south_about_west(hands, options, plays, west_may_hold):
    view = ph.view(play(small_game(hands, **options), plays), 0)
    chances = ph.card_probabilities(view)
    assert {card for card in chances if chances[card][1]} == ph.CardSet(west_may_hold)


def test_passed_cards_are_with_the_receiver_only_after_the_exchange():
    state = ph.new_game(seed=3)
    passes = [list(hand)[:3] for hand in state.hands]
    for seat, cards in enumerate(passes):
        state = ph.apply_pass(state, seat, cards)
        chances = ph.card_probabilities(ph.view(state, 0))
        assert {chances[card] for card in passes[0]} == {
            (0, 1, 0, 0) if seat == 3 else (1, 0, 0, 0)
        }


@pytest.mark.parametrize("seed", range(60))
def test_a_sample_gives_the_view_and_replays_through_the_rules_in_every_phase(seed):
    rng = random.Random(seed)
    states = list(with_quits(random_game(seed, small=seed >= 6, hands=2 if seed < 6 else 3)))
    for state in states:
        if state.table and rng.random() < 0.8:
            continue
        view = ph.view(state, rng.randrange(state.rules.players))
        sample = ph.sample_state(view, rng)
        assert ph.view(sample, view.seat) == view
        history = list(ph.replay(sample))
        assert history[0].hand_index == view.hand_index
        assert history[-1] == sample
        assert ph.legal_moves(history[-1]) == ph.legal_moves(sample)


def test_a_sample_plays_on_into_hands_of_its_own():
    rng = random.Random(0)
    view = ph.view(play(ph.new_game(ph.Rules(pass_cycle=(0,)), seed=5), "2C"), 1)
    deals = set()
    for _ in range(3):
        states = states_from(ph.sample_state(view, rng), rng)
        over = next(state for state in states if state.phase is ph.Phase.HAND_OVER)
        deals.add(ph.next_hand(over).hands)
    assert len(deals) == 3


def test_a_total_that_was_reset_is_traced_back_even_when_the_plain_sum_would_end_the_game():
    # South and West tie on 19, so the game goes on although North is past the target.
    hands = ["AC", "2C", "QS"]
    options = {"target": 20, "reset_on_target": 10, "ties": "play_on", "moon": "none"}
    rules = small_game(hands, card_points={"QS": 1}, **options).rules
    state = play(ph.from_hands(hands, rules, hand_index=4, totals=(19, 19, 30)), "2C QS AC")
    assert state.totals == (10, 19, 30)
    view = ph.view(state, 1)
    assert ph.view(ph.sample_state(view, random.Random(0)), 1) == view


@pytest.mark.parametrize("seed", range(25))
def test_the_numbers_below_the_count_name_each_deal_once(seed):
    rng = random.Random(seed)
    sizes = [rng.randint(0, 2) for _ in range(rng.randint(3, 5))]
    cards = rng.sample(list(ph.Card), sum(sizes))
    every = list(splits(cards, sizes))
    possible = [hand | [c for c in cards if rng.random() < 0.7] for hand in rng.choice(every)]
    fitting = [
        [hand.mask for hand in hands]
        for hands in every
        if all(hand <= allowed for hand, allowed in zip(hands, possible, strict=True))
    ]
    deals = Deals([cards.mask for cards in possible], sizes)
    assert sorted(map(deals.deal, range(deals.count))) == sorted(fitting)


def test_samples_are_uniform():
    state = small_game(["2C 3C 4C", "2D 3D 2H", "5C 6C 3H", "7C 4D QS"])
    view = ph.view(play(state, "2C 2D 5C 7C"), 0)
    deals, rng, each = set(brute_force(view)), random.Random(0), 100
    drawn = Counter(ph.sample_state(view, rng).hands for _ in range(each * len(deals)))
    assert set(drawn) == deals
    assert len(deals) == 60
    chi_squared = sum((times - each) ** 2 / each for times in drawn.values())
    assert 31 < chi_squared < 99  # The 0.1% tails for 59 degrees of freedom.


def test_the_generator_alone_decides_a_sample():
    view = ph.view(random_game(4)[20], 0)
    first, again, other = (ph.sample_state(view, random.Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_caller_may_change_the_chances_that_it_was_given():
    view = ph.view(ph.new_game(seed=1), 0)
    ph.card_probabilities(view).clear()
    assert len(ph.card_probabilities(view)) == 52


def mid_hand_view():
    rng = random.Random(2)
    states = states_from(ph.new_game(seed=2), rng)
    return ph.view(next(s for s in states if s.hand_index and len(plays_in(s)) == 22), 0)


JUNK = [None, -1, 9, "QS", 1.5, (), (1,), (None,) * 4, [0], ph.CardSet(), ph.CardSet("2C 3C 4C 5C")]


@pytest.mark.parametrize("name", attrs.fields_dict(ph.View))
def test_a_damaged_view_is_refused(name):
    view = mid_hand_view()
    # With a sheet or without, a game may be taken up at any hand that passes the same way.
    harmless = [getattr(view, name), {"sheet": (), "hand_index": 9}.get(name, view)]
    for junk in (junk for junk in JUNK if junk not in harmless):
        damaged = attrs.evolve(view, **{name: junk})
        for infer in (ph.count_deals, ph.card_probabilities):
            with pytest.raises(ph.HeartsError):
                infer(damaged)
        with pytest.raises(ph.HeartsError):
            ph.sample_state(damaged, random.Random(0))


def test_a_view_in_which_nobody_can_hold_the_last_club_is_refused():
    view = ph.view(play(small_game(["2C 3D", "2D 4C", "4D 2H"]), "2C 4C 4D"), 0)
    trick = ph.resolve_trick("2C 2D 4D", 0, view.rules)
    with pytest.raises(ph.HeartsError, match="No deal fits"):
        ph.count_deals(attrs.evolve(view, tricks=(trick,), leader=0, turn=0, waiting_for=(0,)))


def test_a_state_or_a_seed_in_the_wrong_place_is_refused():
    state = ph.new_game(seed=1)
    with pytest.raises(TypeError, match="needs a View"):
        ph.count_deals(state)
    with pytest.raises(TypeError, match=r"random\.Random"):
        ph.sample_state(ph.view(state, 0), 7)
