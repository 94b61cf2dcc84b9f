import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import ThreadpoolController

import pyhearts as ph
from pyhearts import testing
from pyhearts.bots import ExpertBot, advance
from pyhearts.network.rollouts import Rollouts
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


def test_two_threads_leave_blas_with_the_threads_that_it_had(monkeypatch):
    """The second thread starts to search while the first is searching, and finishes after it."""
    view = ph.view_from(0, DEALT, hand_index=3, opener=1, plays="2C AC 3C 7C QS 4S")
    first_bot, second_bot = ExpertBot(seed=0, playouts=8), ExpertBot(seed=1, playouts=8)
    first_is_in, second_is_in = threading.Event(), threading.Event()
    blas, describe, during = ThreadpoolController().select(user_api="blas"), Rollouts.describe, []
    if not blas.info():
        pytest.skip("This NumPy has no BLAS whose threads can be set.")

    def threads():
        return {library["num_threads"] for library in blas.info()}

    def in_step(*arguments, **keywords):
        if threading.current_thread() is threading.main_thread():
            second_is_in.set()
            first.result(60)
        else:
            first_is_in.set()
            assert second_is_in.wait(60)
            during.append(min(threads()))
        return describe(*arguments, **keywords)

    monkeypatch.setattr(Rollouts, "describe", in_step)
    with ThreadPoolExecutor(1) as setter:  # A thread that lives on would keep control of the limit.
        limit = setter.submit(blas.limit, limits=2).result()
    try:
        with ThreadPoolExecutor(1) as pool:
            first = pool.submit(first_bot.choose_card, view)
            assert first_is_in.wait(60)
            second_bot.choose_card(view)
        assert (set(during), threads()) == ({1}, {2})
    finally:
        limit.restore_original_limits()
