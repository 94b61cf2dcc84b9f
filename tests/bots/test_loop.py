import pytest
from hypothesis import given

import pyhearts as ph
from pyhearts.bots import RandomBot, act, advance, decide, play_game
from pyhearts.testing import rule_sets
from tests.support.small_games import EAST, NORTH, ONE_SUIT_EACH, SOUTH, WEST, refusal


class FirstCards:
    """Plays its first cards, as text, and keeps the views that it was shown."""

    def __init__(self):
        self.views = []

    def choose_pass(self, view):
        self.views.append(view)
        return " ".join(card.symbol for card in list(view.hand)[:3])

    def choose_card(self, view):
        self.views.append(view)
        return ph.legal_moves(view)[0].symbol


class Subtracts(FirstCards):
    def choose_moon(self, view):
        return "subtract"


def random_bots(players=4):
    return [RandomBot(seed=seat) for seat in range(players)]


def test_advance_stops_when_a_seat_without_a_bot_must_act():
    bots = {seat: FirstCards() for seat in (WEST, NORTH, EAST)}
    state = advance(ph.from_hands(ONE_SUIT_EACH), bots)
    assert (state.phase, state.waiting_for) == (ph.Phase.PASSING, (SOUTH,))
    assert advance(state, bots) is state
    state = advance(ph.apply_pass(state, SOUTH, "2C 3C 4C"), bots)
    assert (state.turn, [str(card) for card in state.table]) == (SOUTH, ["2C", "2D", "5S"])


def test_advance_stops_at_the_end_of_the_hand_having_shown_each_bot_only_its_own_view():
    bots = [FirstCards() for _ in range(4)]
    state = advance(ph.new_game(seed=1), bots)
    assert (state.phase, len(state.sheet)) == (ph.Phase.HAND_OVER, 1)
    for seat, bot in enumerate(bots):
        assert [(type(view), view.seat) for view in bot.views] == [(ph.View, seat)] * 14


@pytest.mark.parametrize(
    ("bot", "totals"), [(FirstCards, (0, 26, 26, 26)), (Subtracts, (-26, 0, 0, 0))]
)
def test_a_bot_without_choose_moon_adds(bot, totals):
    state = ph.from_hands(ONE_SUIT_EACH, ph.Rules(moon="choice"), hand_index=3)
    assert advance(state, [bot()] * 4).totals == totals


def test_nothing_is_played_in_place_of_an_illegal_move():
    bot = FirstCards()
    bot.choose_card = lambda view: "AC"
    assert refusal(advance, ph.from_hands(ONE_SUIT_EACH, hand_index=3), [bot]) == (
        "IllegalMoveError: South must open with 2♣."
    )


@given(rule_sets())
def test_play_game_plays_any_rules_to_the_end(rules):
    state = play_game(random_bots(rules.players), rules, seed=3)
    assert (state.phase, state.rules, state.seed) == (ph.Phase.GAME_OVER, rules, 3)
    assert max(state.totals) >= rules.target or len(state.sheet) == rules.max_hands


def test_the_seeds_fix_the_game_whether_bots_are_listed_or_mapped():
    game = play_game(random_bots(), seed=3)
    assert game == play_game(dict(enumerate(random_bots())), seed=3)
    assert game.sheet != play_game(random_bots(), seed=4).sheet


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        (random_bots(3), "These rules need 4 bots, not 3."),
        (random_bots(5), "A bot's seat must be a whole number from 0 to 3, not 4."),
        ({"South": RandomBot()}, "A bot's seat must be a whole number from 0 to 3, not 'South'."),
    ],
)
def test_a_bad_seating_is_refused_with_the_cause(bots, message):
    assert refusal(play_game, bots) == f"HeartsError: {message}"


def test_what_is_no_bot_is_a_type_error_that_names_its_seat():
    assert refusal(play_game, [RandomBot] * 4) == (
        "TypeError: The bot for South is a class: give an instance, RandomBot()."
    )
    assert refusal(play_game, [RandomBot(), 3]) == (
        "TypeError: The bot for West needs choose_pass and choose_card, but is 3."
    )


def test_advance_needs_a_state():
    assert refusal(advance, ph.view(ph.new_game(seed=1), SOUTH), random_bots()) == (
        "TypeError: This needs a GameState, not a View."
    )


def test_act_makes_one_move_and_only_for_a_seat_that_owes_it():
    state = act(ph.from_hands(ONE_SUIT_EACH), NORTH, FirstCards())
    assert state.waiting_for == (SOUTH, WEST, EAST)
    assert refusal(act, state, NORTH, FirstCards()) == "HeartsError: No move is owed by North."
    assert refusal(act, state, SOUTH, FirstCards).startswith("TypeError: The bot is a class")


def test_none_in_the_list_is_a_person():
    state = advance(ph.new_game(seed=1), [RandomBot(), None, RandomBot(), None])
    assert state.waiting_for == (1, 3)


def test_a_refused_move_names_the_bot_its_seat_and_what_it_returned():
    class Forgetful(RandomBot):
        def choose_card(self, view):
            super().choose_card(view)

    with pytest.raises(ph.CardError) as caught:
        play_game([RandomBot(), RandomBot(), Forgetful(), RandomBot()], seed=1)
    assert caught.value.__notes__ == ["Forgetful.choose_card returned None for North."]


class Answers:
    """Gives the same answer to every question that it can be asked."""

    def __init__(self, answer):
        self.choose_pass = self.choose_card = lambda view: answer


@pytest.mark.parametrize("rules", [ph.Rules(moon="choice"), ph.Rules.preset("gong_zhu")])
def test_decide_gives_an_available_move_from_the_view_alone_in_every_phase(rules):
    state, phases = ph.from_hands(ONE_SUIT_EACH, rules), set()
    while state.waiting_for:
        view = ph.view(state, state.waiting_for[0])
        answer = ph.legal_moves(view)[-1] if view.turn is not None else list(view.hand)[2::-1]
        move = decide(Answers(str(answer) if view.turn is not None else answer), view)
        assert move in ph.available_moves(view)
        state, phases = ph.apply_move(state, move), phases | {view.phase}
    assert phases >= {ph.Phase.PLAYING, ph.Phase.EXPOSING if rules.exposable else ph.Phase.PASSING}
    assert not any(state.exposed)


def test_decide_names_the_method_whose_answer_is_no_move():
    view = ph.view(ph.from_hands(ONE_SUIT_EACH, hand_index=3), 0)
    with pytest.raises(ph.CardError) as refused:
        decide(Answers(["2C"]), view)
    assert refused.value.__notes__ == ["Answers.choose_card returned ['2C'] for South."]
