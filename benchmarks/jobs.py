"""The work that `benchmarks.against` times, through the public names that every release has.

A job takes the number of a round, which seeds its cards, so that no round gains from the last. It
returns the CPU seconds for one piece of the work, and a result. That is `None` where two releases
may differ, as in the card that a bot chooses.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
import pyspiel
from numba import njit

import pyhearts as ph
from pyhearts import analysis, bots, encoding, fast, records

NO_PASS = ph.Rules(pass_cycle=(0,))


def seconds_each(work, count):
    start = time.process_time()
    result = work()
    return (time.process_time() - start) / count, result


def seconds_in_new_process(code, after="", **variables):
    timed = f"t = time.process_time(); {code}; print(time.process_time() - t)"
    command = [sys.executable, "-c", f"import time\n{after}\n{timed}"]
    return float(subprocess.check_output(command, env=os.environ | variables))


def random_hand(state, rng):
    """The state before each card, and the last."""
    while state.phase is ph.Phase.PASSING:
        seat = state.waiting_for[0]
        state = ph.apply_pass(state, seat, rng.sample(list(state.hands[seat]), 3))
    states = [state]
    while cards := ph.legal_moves(states[-1]):
        states.append(ph.play_card(states[-1], rng.choice(cards)))
    return states


def states_of(seed, rules=ph.Rules()):
    """The 52 states in which a card is to be played."""
    return random_hand(ph.new_game(rules, seed=seed), random.Random(seed))[:-1]


def views_of(seed):
    return [ph.view(state, state.turn) for state in states_of(seed)]


def choices_of(seed):
    """The views whose seats have a real choice."""
    return [view for view in views_of(seed) if len(ph.legal_moves(view)) > 2]


def open_spiel_action(card):
    return 4 * (card.index % 13) + card.index // 13


def in_open_spiel(state):
    """A state of a Windows game's first hand, before any pass or without one."""
    theirs = pyspiel.load_game("hearts", {"qs_breaks_hearts": False}).new_initial_state()
    theirs.apply_action(state.pass_offset)
    deal = zip(*next(ph.replay(state)).hands, strict=True)
    for cards in (*deal, *(trick.cards for trick in state.tricks), state.table):
        for card in cards:
            theirs.apply_action(open_spiel_action(card))
    return theirs


# The core and the records


def importing(module, _):
    return seconds_in_new_process(f"import {module}"), None


def playout(seed):
    choose = random.Random(seed).choice

    def play_out(state):
        while cards := ph.legal_moves(state):
            state = ph.play_card(state, choose(cards))
        return state.totals

    starts = [ph.new_game(NO_PASS, seed=seed)] * 50
    return seconds_each(lambda: list(map(play_out, starts)), len(starts))


def open_spiel_playout(seed):
    choose = random.Random(seed).choice

    def play_out(state):
        while actions := state.legal_actions():
            state = state.child(choose(actions))

    starts = [in_open_spiel(ph.new_game(NO_PASS, seed=seed))] * 50
    return seconds_each(lambda: list(map(play_out, starts)), len(starts))


def view(seed):
    turns = [(state, state.turn) for hand in range(5) for state in states_of(5 * seed + hand)]
    seconds, views = seconds_each(lambda: [ph.view(*turn) for turn in turns], len(turns))
    return seconds, [(each.hand, each.passed, each.received, each.points) for each in views]


def open_spiel_view(seed):
    states = list(map(in_open_spiel, states_of(seed, NO_PASS)))
    return seconds_each(lambda: [state.information_state_string() for state in states], len(states))


def sample_state(seed):
    rng = random.Random(seed)
    views = views_of(seed)[2::10]
    for each in views:
        ph.sample_state(each, rng)
    views = [each for each in views for _ in range(100)]
    seconds, states = seconds_each(lambda: [ph.sample_state(v, rng) for v in views], len(views))
    return seconds, [(state.seed, state.hands, next(ph.replay(state)).hands) for state in states]


def open_spiel_samples(states):
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    turns = [(in_open_spiel(state), state.turn) for state in states] * (100 // len(states))
    return seconds_each(
        lambda: [state.resample_from_infostate(seat, sampler) for state, seat in turns], len(turns)
    )


def open_spiel_sample_state(seed):
    return open_spiel_samples(states_of(seed, NO_PASS)[2::10])


def play_text(seed):
    plays = [(state, str(card)) for state in states_of(seed) for card in ph.legal_moves(state)]
    seconds, states = seconds_each(lambda: [ph.play_card(*play) for play in plays], len(plays))
    return seconds, [state.hands for state in states]


def open_spiel_play_text(seed):
    states = map(in_open_spiel, states_of(seed, NO_PASS))
    plays = [(state, state.action_to_string(a)) for state in states for a in state.legal_actions()]
    return seconds_each(
        lambda: [state.child(state.string_to_action(text)) for state, text in plays], len(plays)
    )


def ten_hands(seed):
    rng = random.Random(seed)
    state = random_hand(ph.new_game(ph.Rules(target=1000, max_hands=10), seed=seed), rng)[-1]
    while state.phase is ph.Phase.HAND_OVER:
        state = random_hand(ph.next_hand(state), rng)[-1]
    return state


def loads(seed):
    seconds, state = seconds_each(partial(records.loads, records.dumps(ten_hands(seed))), 1)
    return seconds, state.totals


def dumps(seed):
    seconds, text = seconds_each(partial(records.dumps, ten_hands(seed)), 1)
    return seconds, records.loads(text).totals


def to_dict(seed):
    views = views_of(seed)
    seconds, messages = seconds_each(lambda: list(map(records.to_dict, views)), len(views))
    return seconds, [(each["hand"], each["tricks"], each["passed_to"]) for each in messages]


def position_to_text(seed):
    states = states_of(seed)[2::10]
    return seconds_each(lambda: list(map(records.position_to_text, states)), len(states))


# The compiled engine


def playouts(state, seed):
    return seconds_each(lambda: fast.playouts(state, 20_000, seed=seed), 20_000)


def open_spiel_quick_playouts(seed):
    """Its quickest way from Python, which keeps no earlier state."""
    choose = random.Random(seed).choice

    def play_out(state):
        while actions := state.legal_actions():
            state.apply_action(choose(actions))

    start = in_open_spiel(ph.new_game(NO_PASS, seed=seed))
    return seconds_each(lambda: [play_out(start.clone()) for _ in range(100)], 100)


@njit
def own_playouts(rules, start, n, rng):
    total = 0
    for _ in range(n):
        position = start
        while position.in_hands:
            card, rng = fast.random_card(fast.legal_mask(rules, position), rng)
            position = fast.play(rules, position, card)
        for seat in range(4):
            total += seat * fast.score(rules, position, seat)
    return total


def own_njit(seed):
    packed = fast.pack(ph.new_game(NO_PASS, seed=seed))
    return seconds_each(lambda: own_playouts(*packed, 10_000, seed), 10_000)


def sample_deals(seed):
    state = states_of(seed, NO_PASS)[22]
    draw = partial(fast.sample_deals, ph.view(state, state.turn), 20_000, seed=seed)
    return seconds_each(draw, 20_000)


def batch_step(seed):
    """A whole hand with its pass. The actions are chosen beforehand, as they are for OpenSpiel."""
    recorded = fast.Batch(512, seed=seed)
    actions = []
    while not recorded.hand_over.any():
        actions.append(recorded.action_mask().argmax(axis=1))
        recorded.step(actions[-1])
    batch = fast.Batch(512, seed=seed)
    out = np.zeros((512, encoding.size()), np.float32)

    def play():
        for chosen in actions:
            batch.action_mask()
            batch.observe(out=out)
            batch.step(chosen)
        return out

    return seconds_each(play, 512 * len(actions))


def open_spiel_step(seed):
    state = in_open_spiel(ph.new_game(seed=seed))
    recorded = state.clone()
    actions = []
    while legal := recorded.legal_actions():
        actions.append(legal[0])
        recorded.apply_action(legal[0])

    def play():
        for action in actions:
            state.legal_actions()
            state.information_state_tensor()
            state.apply_action(action)

    return seconds_each(play, len(actions))


# Bots and analysis. What they compile is loaded before the clock starts.


def heuristic_game(seed):
    """A move's time, since two releases' bots may play games of different lengths."""
    players = [bots.HeuristicBot() for _ in range(4)]
    seconds, state = seconds_each(lambda: bots.play_game(players, seed=seed), 1)
    return seconds / sum(52 + len(hand.passes) for hand in state.history), None


def expert_move(seed):
    bot = bots.ExpertBot(seed=seed)
    bot.choose_card(choices_of(seed + 1)[-1])
    views = choices_of(seed)[1::5]
    seconds, _ = seconds_each(lambda: list(map(bot.choose_card, views)), len(views))
    return seconds, None


def evaluate(seed):
    analysis.evaluate(choices_of(seed + 1)[-1], seed=seed, playouts=100)
    seconds, _ = seconds_each(partial(analysis.evaluate, choices_of(seed)[1], seed=seed), 1)
    return seconds, None


def solve(cards, seed):
    """A search that is cut off counts as finished, which understates the slower side's time."""
    states = states_of(seed)
    analysis.solve(states[-1])

    def values():
        with suppress(analysis.TimeLimitError):
            return analysis.solve(states[52 - 4 * cards], time_limit=15)

    return seconds_each(values, 1)


_BEFORE_FIRST_MOVE = """
import pyhearts as ph
from pyhearts import bots
state = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=1)
while not state.tricks:
    state = ph.play_card(state, ph.legal_moves(state)[0])
"""


def first_move(_):
    move = "bots.ExpertBot(seed=0).choose_card(ph.view(state, state.turn))"
    with tempfile.TemporaryDirectory() as cache:
        return seconds_in_new_process(move, _BEFORE_FIRST_MOVE, NUMBA_CACHE_DIR=cache), None


class Row(NamedTuple):
    what: str
    rounds: int
    job: Callable
    open_spiel: Callable | None = None


ROWS = {
    "import": Row(
        "import pyhearts", 30, partial(importing, "pyhearts"), partial(importing, "pyspiel")
    ),
    "playout": Row("a checked playout", 150, playout, open_spiel_playout),
    "view": Row("the view of the seat in turn", 90, view, open_spiel_view),
    "sample_state": Row("again from the same view", 15, sample_state, open_spiel_sample_state),
    "play_text": Row("play_card with a card as text", 90, play_text, open_spiel_play_text),
    "loads": Row("a game of ten hands", 60, loads),
    "dumps": Row("a game of ten hands", 60, dumps),
    "to_dict": Row("a view", 60, to_dict),
    "position_to_text": Row("a hand in play", 30, position_to_text),
    "playouts": Row(
        "compiled, of a dealt hand",
        90,
        lambda seed: playouts(ph.new_game(NO_PASS, seed=seed), seed),
        open_spiel_quick_playouts,
    ),
    "playouts_with_pass": Row("compiled", 60, lambda seed: playouts(ph.new_game(seed=seed), seed)),
    "playouts_late": Row("30 cards in", 60, lambda seed: playouts(states_of(seed)[30], seed)),
    "own_njit": Row("a playout in your own @njit", 60, own_njit, open_spiel_quick_playouts),
    "sample_deals": Row(
        "22 cards in",
        60,
        sample_deals,
        lambda seed: open_spiel_samples([states_of(seed, NO_PASS)[22]]),
    ),
    "batch": Row("a step, its mask and its observation", 45, batch_step, open_spiel_step),
    "heuristic": Row("a move in a game among HeuristicBots", 30, heuristic_game),
    "expert": Row("ExpertBot's card", 9, expert_move),
    "evaluate": Row("an early card", 5, evaluate),
    "solve_10": Row("10 cards a hand", 21, partial(solve, 10)),
    "solve_13": Row("a whole hand", 7, partial(solve, 13)),
    "compile": Row("ExpertBot's first move, with an empty cache", 1, first_move),
}
