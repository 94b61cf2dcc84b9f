"""Real messages of every kind, and the schema that they must fit."""

import json
import random
from importlib import resources

import jsonschema

import pyhearts as ph
from pyhearts import records
from tests.support.records import move

SCHEMA = json.loads(resources.files(records).joinpath("messages.schema.json").read_bytes())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


def messages_from(state):
    """One message of each kind that a hand and the next deal give, in each phase."""
    rng = random.Random(0)
    found = {}
    last_hand = state.hand_index + 1
    while state.phase is not ph.Phase.GAME_OVER:
        for message in _sent(state):
            found[type(message), state.phase, getattr(message, "reason", None)] = message
        is_done = state.hand_index == last_hand and state.table
        state = ph.quit_game(state) if is_done else move(state, rng)
    for message in (state.rules, ph.view(state, 0), *state.history, *ph.events(state, 0)):
        found[type(message)] = message
    return [json.loads(json.dumps(records.to_dict(message))) for message in found.values()]


def _sent(state):
    yield ph.view(state, None)
    for seat in state.waiting_for[:1]:
        view = ph.view(state, seat)
        yield view
        yield next(ph.available_moves(view))
        for choice in (*view.hand, [max(view.hand or ph.Card)], "add"):
            try:
                ph.apply_move(state, ph.Move(seat, choice))
            except ph.IllegalMoveError as error:
                yield error
