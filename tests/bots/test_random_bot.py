from collections import Counter

import pyhearts as ph
from pyhearts.bots import Bot, RandomBot
from pyhearts.testing import check_bot
from tests.support.small_games import SOUTH, WEST, play, refusal, table

HANDS = ("2C 2D 3D 4D", "3C 4C 5C 2H", "6C 5D 6D 7D", "7C 8D 9D TD")
FOLLOWING = ph.view(play(table(*HANDS), "2C"), WEST)
PASSING = ph.view(table(*HANDS, pass_cycle=[1], pass_count=2), WEST)


def test_it_is_a_bot_that_plays_legally_under_every_option():
    assert isinstance(RandomBot(), Bot)
    check_bot(RandomBot(seed=1), house_rules=True)


def test_each_legal_card_and_each_pass_is_about_as_likely():
    bot = RandomBot(seed=1)
    cards = Counter(str(bot.choose_card(FOLLOWING)) for _ in range(3 * 400))
    passes = Counter(bot.choose_pass(PASSING) for _ in range(6 * 400))
    assert (set(cards), set(passes)) == ({"3C", "4C", "5C"}, set(ph.legal_passes(PASSING)))
    # About four standard deviations either way.
    assert all(330 < count < 470 for count in (cards + passes).values())


def test_the_seed_fixes_its_choices():
    def choices(seed):
        bot = RandomBot(seed=seed)
        return [bot.choose_card(FOLLOWING) for _ in range(40)]

    assert choices(0) == choices(0) != choices(1)
    assert choices(None) != choices(None)


def test_a_bad_seed_and_a_view_out_of_turn_are_refused():
    assert refusal(RandomBot, seed=-1).startswith("DealError: A seed must be a whole number")
    assert refusal(RandomBot().choose_card, ph.view(play(table(*HANDS), "2C"), SOUTH)) == (
        "HeartsError: It is not the turn of South to play a card."
    )
