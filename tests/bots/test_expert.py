import numpy as np
import pytest

import pyhearts as ph
from pyhearts import testing
from pyhearts.bots import ExpertBot, advance
from pyhearts.bots.neural import rate
from pyhearts.network.information_set import info_set_of

DEALT = "4C 5C 7C 2D 3D 9D TD 2H 4H 8H 3S 9S AS"


def test_it_plays_legally_under_its_own_rules_and_all_others():
    testing.check_bot(ExpertBot(seed=0, playouts=8), ph.Rules(), hands=25)
    testing.check_bot(ExpertBot(seed=0, playouts=8), hands=8)


@pytest.mark.parametrize(("totals", "takes"), [((0, 0, 0, 0), False), ((45, 31, 87, 50), True)])
def test_it_takes_the_queen_only_to_keep_a_lost_game_from_ending(totals, takes):
    plays = "2C AC 3C 7C QS 4S"
    view = ph.view_from(
        0, DEALT.replace("8H", "KS"), hand_index=3, totals=totals, opener=1, plays=plays
    )
    chosen = str(ExpertBot(seed=0, playouts=900).choose_card(view))
    assert (chosen == "AS") == takes


def test_its_deals_give_the_queen_to_the_seat_that_has_not_been_hunting_her():
    # West has led low spades twice, which the holder of the queen would seldom do.
    plays = "2C KC 3C 7C 8C 6C 5C AC JS 2S 4S 3S TS 5S 6S"
    view = ph.view_from(0, DEALT, hand_index=3, opener=1, plays=plays)
    bot = ExpertBot(seed=0)
    _, _, summary = rate(bot._network, info_set_of(view, ph.CardSet(ph.legal_moves(view)).mask))
    holds = bot._likely_deals(view, summary, 2000) >> ph.Card("QS").index & 1
    assert np.mean(holds[:, 1]) < ph.card_probabilities(view)[ph.Card("QS")][1] / 2


def test_a_seed_fixes_its_play():
    def hand(seed):
        return advance(ph.new_game(seed=1), [ExpertBot(seed=seed, playouts=8)] * 4)

    assert hand(1) == hand(1) != hand(2)
