import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

import pyhearts as ph
from benchmarks.ismcts import Ismcts
from pyhearts.arena import BotError, Match, OpenSpielBot
from pyhearts.bots import RandomBot, advance
from tests.support.small_games import refusal


def names(state, actions):
    return ph.CardSet(map(state.action_to_string, actions))


class Witness(pyspiel.Bot):
    """Plays its last legal action, and keeps what it was shown."""

    def __init__(self):
        super().__init__()
        self.told = []

    def restart(self):
        self.told.append("restart")

    def restart_at(self, state):
        self.told.append(state.history())

    def inform_action(self, state, player, action):
        self.told.append(action)

    def provides_force_action(self):
        return True

    def force_action(self, state, action):
        self.told.append(action)

    def step(self, state):
        self.state = state.clone()
        self.told.append(state.legal_actions()[-1])
        return self.told[-1]


class Checked(OpenSpielBot):
    def __init__(self, seed):
        super().__init__(self.make, seed=seed)

    def make(self, game, player, seed):
        self.witness = Witness()
        return self.witness

    def choose_card(self, view):
        card = super().choose_card(view)
        state = self.witness.state
        assert state.current_player() == view.seat
        assert names(state, state.legal_actions()) == ph.CardSet(ph.legal_moves(view))
        assert names(state, state.legal_actions()[-1:]) == {card}
        assert self.witness.told[:-1] == ["restart", [], *state.history()]
        return card


@pytest.mark.parametrize(
    "rules",
    [
        ph.Rules(),
        ph.Rules.preset("omnibus", no_tricks_bonus=-5, opening="any_club", must_break_hearts=False),
        ph.Rules(points_on_first_trick=True, queen_breaks_hearts=True),
    ],
)
@pytest.mark.parametrize("hand_index", range(4))
def test_open_spiel_sees_the_position_that_the_seat_does(rules, hand_index):
    state = ph.from_hands(ph.new_game(seed=hand_index).hands, rules, hand_index=hand_index)
    assert len(advance(state, [Checked(seat) for seat in range(4)]).tricks) == 13


def test_the_bot_is_not_shown_the_real_hands():
    state = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=1)
    bot = Checked(1)
    bot.choose_card(ph.view(state, state.turn))
    dealt = bot.witness.state.history()[1:53]
    shown = [
        ph.CardSet(ph.Card.from_index(a % 4 * 13 + a // 4) for a in dealt[s::4]) for s in range(4)
    ]
    assert [seat for seat in range(4) if shown[seat] == state.hands[seat]] == [state.turn]


@pytest.mark.parametrize(
    "change",
    [
        *[{"players": 3}, {"moon": "subtract"}, {"pass_count": 2}, {"card_points": {"QS": 1}}],
        *[{"kitty": "first_trick"}, {"teams": 2}, {"moon": "safe"}, {"unpassable": "QS"}],
        *[{"pass_cycle": ("scatter",)}, {"scoring": lambda hand: hand.scores}],
    ],
)
def test_rules_that_open_spiel_lacks_are_refused(change):
    view = ph.view(ph.new_game(ph.Rules(**change), seed=1), 0)
    expected = f"RulesError: OpenSpiel cannot play with {next(iter(change))}="
    assert refusal(Checked(1).choose_pass, view).startswith(expected)


def test_an_illegal_action_is_refused_before_it_can_crash_open_spiel():
    wild = type("Wild", (Witness,), {"step": lambda *_: 999})
    view = ph.view(ph.new_game(seed=1), 0)
    assert "action 999" in refusal(OpenSpielBot(lambda *_: wild()).choose_pass, view)


def test_ismcts_plays_hands_without_a_pass_and_says_so_of_the_others():
    bots = ["benchmarks.ismcts:Ismcts,simulations=5", RandomBot, RandomBot, RandomBot]
    assert Match(bots, ph.Rules(pass_cycle=(0,)), seed=1).play(1).standings[0].hands == 4
    with pytest.raises(BotError, match="--house-rules pass_cycle=0"):
        Match([Ismcts, RandomBot], seed=1).play(1)


def test_a_hand_that_began_as_a_position_is_refused():
    state = ph.from_position(
        ["6C", "3C", "4C", "5C"], leader=0, taken=[ph.Rules().penalty_cards - "2H", "2H", "", ""]
    )
    assert "began as a position" in refusal(Checked(1).choose_card, ph.view(state, 0))


class Follower(pyspiel.Bot):
    """Keeps a game of its own, and plays from that. It has no `force_action`."""

    def __init__(self, game, player, seed):
        super().__init__()
        self.game = game
        self.player = player

    def restart_at(self, state):
        self.own = state.clone()

    def inform_action(self, state, player, action):
        self.own.apply_action(action)

    def step(self, state):
        assert self.own.history() == state.history()
        self.own.apply_action(action := self.own.legal_actions()[0])
        return action


class Strict(Follower):
    """OpenSpiel promises never to inform a bot of its own move."""

    def inform_action(self, state, player, action):
        assert player != self.player
        super().inform_action(state, player, action)


class Forgetter(Follower):
    def restart_at(self, state):
        self.own = self.game.new_initial_state()


class FromTheStart(Follower):
    def restart_at(self, state):
        if state.history():
            raise NotImplementedError
        super().restart_at(state)


@pytest.mark.parametrize("kind", [Follower, Strict, Forgetter, FromTheStart])
def test_a_bot_with_a_memory_that_plays_in_open_spiels_loop_plays_in_ours(kind):
    game = pyspiel.load_game("hearts")
    theirs = [kind(game, player, 0) for player in range(4)]
    evaluate_bots(game.new_initial_state(), theirs, np.random.default_rng(1))
    ours = [OpenSpielBot(kind, seed=seat) for seat in range(4)]
    assert len(advance(ph.new_game(seed=1), ours).tricks) == 13
