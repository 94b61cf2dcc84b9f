"""One game of a batch, to and from a `GameState`."""

from collections import deque

import pyhearts as ph
from pyhearts.fast.games import HAND_OVER, NOBODY, PHASES, Game
from pyhearts.fast.packing import plays_of, position_of
from pyhearts.fast.position import Position


def write_game(game: Game, state: ph.GameState) -> None:
    players = state.rules.players
    views = [ph.view(state, seat) for seat in range(players)]
    plays = list(plays_of(state))
    totals_before, subtracted = (state.totals, False) if state.waiting_for else _scoring(state)
    game["phase"] = PHASES.index(state.phase)
    game["turn"] = state.waiting_for[0] if state.waiting_for else NOBODY
    game["position"] = position_of(state)
    game["hand_index"], game["pass_offset"] = state.hand_index, state.pass_offset
    game["subtracted"] = subtracted
    game["totals"][:players], game["totals_before"][:players] = state.totals, totals_before
    game["plays"][: len(plays)] = [card.index for _, card in plays]
    for view in views:
        held = view.hand | [card for seat, card in plays if seat == view.seat]
        game["dealt"][view.seat] = (held - view.received | view.passed).mask
        game["passes"][view.seat] = view.passed.mask


def _scoring(state: ph.GameState) -> tuple[tuple[int, ...], bool]:
    """A scored hand's totals before it, and whether its shooter chose to subtract."""
    before = deque(ph.replay(state), maxlen=2)[0]
    if before.sheet == state.sheet:
        raise ph.HeartsError("A game that was quit cannot go into a batch.")
    chosen = before.phase is ph.Phase.MOON_CHOICE
    return before.totals, chosen and ph.choose_moon(before, "subtract") == state


def read_game(game: Game, rules: ph.Rules) -> ph.GameState:
    players = rules.players
    state = ph.from_hands(
        map(ph.CardSet.from_mask, game["dealt"][:players]),
        rules,
        hand_index=game["hand_index"],
        totals=game["totals_before"][:players],
        seed=int(game["key"]) % 2**64,
    )
    for seat, cards in enumerate(map(ph.CardSet.from_mask, game["passes"][:players])):
        if len(cards) == rules.pass_count:
            state = ph.apply_pass(state, seat, cards)
    played = rules.deck.mask & ~Position(*game["position"].tolist()).in_hands
    for index in game["plays"][: played.bit_count()]:
        state = ph.play_card(state, ph.Card.from_index(index))
    if state.phase is ph.Phase.MOON_CHOICE and game["phase"] >= HAND_OVER:
        state = ph.choose_moon(state, "subtract" if game["subtracted"] else "add")
    return state
