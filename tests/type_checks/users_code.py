"""Code as the manual writes it, which `mypy --strict` and pyright must both accept.

Both report a `type: ignore` that silences nothing. So each line of `mistakes` must be an error.
"""

import json
import random
from collections.abc import Iterator
from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts import analysis, bots, encoding, envs, fast, records, render


class Lowest:
    def choose_pass(self, view: ph.View) -> list[ph.Card]:
        return list(view.hand - view.rules.unpassable)[: len(view.pass_route)]

    def choose_card(self, view: ph.View) -> ph.Card:
        return min(ph.legal_moves(view), key=lambda card: card.rank)

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        return "add"


def doubled(result: ph.HandResult) -> list[int]:
    return [2 * score for score in result.scores]


def queen_at_once(context: ph.PlayContext) -> ph.Restriction | None:
    return ph.Restriction("QS", "Discard the queen.") if context.table else None


def rules() -> None:
    windows = ph.Rules()
    ph.Rules(card_points={**windows.card_points, "JD": -10})
    ph.Rules(card_points={**windows.card_points, ph.Card("JD"): -10})
    ph.Rules(card_points={"QS": 13}, removed="2C 2D 2H 2S", pass_cycle=[1, "scatter", 0])
    ph.Rules(scoring=doubled, restrict=queen_at_once)
    ph.Rules.preset("omnibus", target=50, card_points={**windows.card_points, "7C": 7})
    assert_type(windows.card_points["QS"], int)
    assert_type(windows.card_points.get("2C", 0), int)
    assert_type(list(windows.card_points), list[ph.Card])
    assert "QS" in windows.card_points
    assert windows.card_points != {ph.Card("QS"): 13}


def a_game() -> None:
    state = ph.new_game(seed=7)
    view = ph.view(state, 0)
    assert "AS" in view.hand
    assert_type(view.hand - "AS", ph.CardSet)
    assert_type(view.hand.of_suit("S") | [ph.Card("2C")], ph.CardSet)
    assert_type(ph.legal_passes(view), Iterator[ph.CardSet | tuple[ph.Card, ...]])
    state = ph.apply_pass(state, 0, "9S TS AS")
    assert_type(ph.view(state, 0).passed_to["AS"], int)
    assert_type(ph.view(state, 0).received_from.get("QS"), int | None)
    assert_type(ph.view(state, None), ph.PublicView)
    assert_type(ph.card_probabilities(view)[ph.Card("QS")], tuple[float, ...])
    while state.waiting_for:
        moves = list(ph.available_moves(ph.view(state, state.waiting_for[0])))
        state = ph.apply_move(state, random.choice(moves))
    for event in ph.events(state, 0):
        match event:
            case ph.CardPlayed(seat, card):
                assert_type((seat, card), tuple[int, ph.Card])
            case _:
                pass
    assert_type(bots.play_game([Lowest(), *[bots.RandomBot()] * 3]), ph.GameState)


def a_server() -> None:
    state = records.loads(records.dumps(ph.new_game(), info={"names": ["A", "B", "C", "D"]}))
    try:
        state = ph.apply_move(state, records.move_from_dict(records.to_dict(ph.Move(0, "QS"))))
    except ph.IllegalMoveError as error:
        json.dumps(records.to_dict(error))
        assert_type(render.message(error, language="ja"), str)
    seen = records.view_from_dict(records.to_dict(ph.view(state, 0)))
    if isinstance(seen, ph.View):
        assert_type(seen.hand, ph.CardSet)


def learning(state: ph.GameState, view: ph.View) -> None:
    assert_type(encoding.encode(view), NDArray[np.float32])
    assert_type(bots.NeuralBot().choose_card(view), ph.Card)
    assert_type(analysis.evaluate(view), tuple[analysis.Evaluation, ...])
    packed, position = fast.pack(state)
    assert_type(fast.legal_mask(packed, position), int)
    table = envs.aec_env()
    table.step(table.action_space("player_0").sample())
    env = envs.gym_env(opponents=bots.HeuristicBot)
    observation, info = env.reset(seed=1)
    assert_type(observation, NDArray[np.float32])
    env.step(env.action_space.sample(info["action_mask"]))


def mistakes(state: ph.GameState, view: ph.View, message: object) -> None:
    print(records.view_from_dict(message).hand)  # type: ignore[attr-defined]
    print(ph.view(state, None).hand)  # type: ignore[attr-defined]
    print(state.hands[state.turn])  # type: ignore[index]
    print(view.passed_to[0])  # type: ignore[index]
    print(records.load_info("game.json")["round"] + 1)  # type: ignore[operator]
    print(bots.NueralBot)  # type: ignore[attr-defined]
    ph.Rules.preset("omnibus", taget=50)  # type: ignore[call-arg]
    ph.Rules.preset("omnibus", moon="shoot")  # type: ignore[arg-type]
    ph.Rules(opening="highest_club")  # type: ignore[arg-type]
    ph.Rules(card_points={"QS": "13"})  # type: ignore[dict-item]
    ph.Rules(scoring=queen_at_once)  # type: ignore[arg-type]
    ph.legal_passes(state)  # type: ignore[arg-type]
    ph.choose_moon(state, "both")  # type: ignore[arg-type]
    records.to_dict(state)  # type: ignore[arg-type]
    records.loads("{}", restrict=doubled)  # type: ignore[arg-type]
    fast.legal_mask(state.rules, fast.pack(state)[1])  # type: ignore[arg-type]
    view.seat = 1  # type: ignore[misc]
