import random
import re

import attrs
import pytest

import pyhearts as ph
from tests.support.random_games import plays_in, random_game, splits
from tests.support.small_games import ONE_SUIT_EACH, play


def story_of(state, seat):
    view = ph.view(state, seat)
    first = next(past for past in ph.replay(state) if past.hand_index == state.hand_index)
    return {
        "seat": seat,
        "dealt": first.hands[seat],
        "rules": state.rules,
        "hand_index": state.hand_index,
        "totals": first.totals,
        "passed": view.passed,
        "received": view.received,
        "opener": state.tricks[0].leader if state.tricks else state.leader,
        "plays": plays_in(state),
    }


@pytest.mark.parametrize("seed", range(30))
def test_a_true_story_gives_the_view_but_for_earlier_rows_and_others_passes(seed):
    rng = random.Random(seed)
    for state in random_game(seed, small=seed >= 4):
        seat = rng.randrange(state.rules.players)
        view = ph.view(state, seat)
        if view.phase is ph.Phase.PASSING:
            waiting = [s for s in range(state.rules.players) if s != seat or not view.passed]
            view = attrs.evolve(view, waiting_for=tuple(waiting))
        if not view.waiting_for and state.rules.moon == "choice":
            continue  # A story cannot tell what the shooter chose.
        rows = () if view.waiting_for else view.sheet[-1:]
        assert ph.view_from(**story_of(state, seat)) == attrs.evolve(view, sheet=rows)


@pytest.mark.parametrize("seed", range(40))
def test_a_story_is_refused_exactly_when_no_deal_allows_its_last_card(seed):
    rng = random.Random(seed)
    deck = ph.CardSet("2C 7C KC 3D 9D 2H 5H AH QS")
    rules = attrs.evolve(
        random_game(seed, small=True)[0].rules,
        players=3,
        removed=ph.CardSet(ph.Card) - deck,
        pass_cycle=(0,),
    )
    hand = ph.CardSet(rng.sample(list(deck), 3))
    states = [ph.from_hands([hand, *rest], rules) for rest in splits(list(deck - hand), [3, 3])]
    opener, plays = rng.choice(states).leader, []
    states = [state for state in states if state.leader == opener]
    while len(plays) < len(deck):
        possible = {card for state in states for card in ph.legal_moves(state)}
        for card in deck:
            if card in possible:
                ph.view_from(0, hand, rules, opener=opener, plays=[*plays, card])
                continue
            step = (
                f"In trick {len(plays) // 3 + 1}, seat {states[0].turn} cannot play {card.symbol}"
            )
            with pytest.raises(ph.DealError, match=step):
                ph.view_from(0, hand, rules, opener=opener, plays=[*plays, card, "2C"])
        plays.append(card := rng.choice(sorted(possible)))
        states = [play(state, [card]) for state in states if card in ph.legal_moves(state)]


SOUTH = {
    "seat": 0,
    "dealt": "3C 4C 5C 2D 3D 4D 2H 3H 4H 2S 3S QS AS",
    "passed": "2H QS AS",
    "received": "6C 5D 4S",
    "opener": 1,
}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dealt": "3C 4C"}, "dealt 13 cards, not 2"),
        ({"rules": ph.Rules(players=3)}, "has no 2♦"),
        ({"hand_index": 3}, "This hand has no pass"),
        ({"totals": (100, 0, 0, 0)}, "already over"),
        ({"passed": "QS AS"}, "`passed` has 2"),
        ({"received": "6C"}, "`received` has 1"),
        ({"passed": "QS KS AS"}, "K♠ cannot be passed"),
        ({"passed": ()}, "give `passed`"),
        ({"received": "6C 5D QS"}, "Q♠ cannot be both dealt and received"),
        ({"received": (), "plays": "2C"}, "No card is exposed or played before the pass"),
        ({"opener": None}, "Give `opener`, the seat that leads to the first trick: West, North or"),
        ({"opener": 0}, "The opener cannot be South: it cannot hold 2♣"),
        ({"received": "2C 5D 4S"}, "The opener cannot be West"),
        ({"rules": ph.Rules(opening="left_of_dealer")}, "that falls to South"),
        ({"plays": "7C"}, "West cannot play 7♣. That shows a hand with no card with which"),
        ({"plays": "2C 2C"}, "North cannot play 2♣. It was played in trick 1."),
        ({"plays": "2C 3C"}, "North cannot play 3♣. It is in the hand of South."),
        ({"plays": "2C AS"}, "North cannot play A♠. It is in the hand of West."),
        ({"plays": "2C AH"}, "none of the suit led and nothing but points to play"),
        ({"plays": "2C 7C 8C 2D"}, "South cannot play 2♦. South must follow suit"),
        ({"plays": "2C 7C 8C 9C"}, "South chose a card that is not in their hand"),
        ({"plays": "2C AC 8C 3C AH"}, "In trick 2, North cannot play A♥. That shows a hand with"),
        ({"plays": "2C AD AC 3C KC 4C 7C 8C"}, "Their A♦ in trick 1 showed that they do not"),
    ],
)
def test_a_false_story_is_told_its_first_false_step(change, message):
    with pytest.raises(ph.DealError, match=re.escape(message)):
        ph.view_from(**SOUTH | change)


def test_the_opener_may_be_left_out_when_the_player_holds_or_passed_the_two_of_clubs():
    assert ph.view_from(**SOUTH | {"received": "2C 5D 4S", "opener": None}).turn == 0
    gave_it = {"dealt": SOUTH["dealt"].replace("2H", "2C"), "passed": "2C QS AS", "opener": None}
    assert ph.view_from(**SOUTH | gave_it, hand_index=1).turn == 3


@pytest.mark.parametrize(
    "change",
    [
        {"seat": 4},
        {"opener": -1},
        {"plays": {"2C", "7C"}},
        {"plays": None},
        {"plays": "2C 11H"},
        {"passed": ["QS", "QS", "AS", "2H"]},
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(change):
    with pytest.raises(ph.HeartsError):
        ph.view_from(**SOUTH | change)


@pytest.mark.parametrize("form", [tuple, lambda plays: [[seat, str(card)] for seat, card in plays]])
def test_the_plays_of_a_view_are_taken_with_their_seats_which_tell_who_opened(form):
    state = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=7)
    dealt = state.hands[1]
    for _ in range(7):
        state = ph.play_card(state, ph.legal_moves(state)[0])
    view = ph.view(state, 1)
    assert ph.view_from(1, dealt, state.rules, plays=form(view.plays)) == view


def test_a_play_from_the_wrong_seat_is_refused():
    with pytest.raises(ph.DealError, match=r"North cannot play 2♦\. It is West's turn"):
        ph.view_from(0, ONE_SUIT_EACH[0], hand_index=3, plays=[(0, "2C"), (2, "2D")])
