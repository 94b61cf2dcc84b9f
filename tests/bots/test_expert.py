from collections import Counter

import pytest

import pyhearts as ph
from pyhearts import testing
from pyhearts.bots import ExpertBot, advance
from pyhearts.search.network_playouts import NetworkPlayouts

DEALT = "4C 5C 7C 2D 3D 9D TD 2H 4H 8H 3S 9S AS"


@pytest.mark.filterwarnings("ignore:.*plays in the place of")
def test_it_plays_legally_under_its_own_rules_and_all_others():
    testing.check_bot(ExpertBot(seed=0, playouts=8), ph.Rules(), hands=6)
    testing.check_bot(ExpertBot(seed=0, playouts=8), hands=10, house_rules=True)


@pytest.mark.parametrize(("totals", "takes"), [((0, 0, 0, 0), False), ((45, 31, 87, 50), True)])
def test_it_takes_the_queen_only_to_keep_a_lost_game_from_ending(totals, takes):
    plays = "2C AC 3C 7C QS 4S"
    view = ph.view_from(
        0, DEALT.replace("8H", "KS"), hand_index=3, totals=totals, opener=1, plays=plays
    )
    chosen = str(ExpertBot(seed=0, playouts=900).choose_card(view))
    assert (chosen == "AS") == takes


def test_a_seed_fixes_its_play():
    def hand(seed):
        return advance(ph.new_game(seed=1), [ExpertBot(seed=seed, playouts=8)] * 4)

    assert hand(1) == hand(1) != hand(2)


def test_no_card_gets_more_playouts_than_it_was_given(monkeypatch):
    bot, play, used = ExpertBot(seed=0, playouts=100), NetworkPlayouts.play, Counter()

    def counted(search, moves, deals):
        used[search] += len(moves) * len(deals)
        return play(search, moves, deals)

    monkeypatch.setattr(NetworkPlayouts, "play", counted)
    advance(ph.new_game(seed=1), [bot] * 4)
    assert 50 < max(used.values()) <= 100
