"""One game of a batch, to and from a `GameState`, and a caller's array of deals."""

import numpy as np
from numpy.typing import ArrayLike

import pyhearts as ph
from pyhearts.core.cards import mask_of
from pyhearts.core.game import hand_steps
from pyhearts.core.rules import check_rules
from pyhearts.core.state import log_of
from pyhearts.fast import position
from pyhearts.fast.bits import Masks
from pyhearts.fast.games import FROM_A_DEAL, HAND_OVER, PHASES, Game
from pyhearts.fast.packed_rules import pack_for_play, pack_route
from pyhearts.fast.packing import position_of, sent_so_far
from pyhearts.fast.position import Position
from pyhearts.fast.seat_digits import NOBODY


def write_game(game: Game, state: ph.GameState) -> None:
    if state.was_quit:
        raise ph.HeartsError("A game that was quit cannot go into a batch.")
    players, log = state.rules.players, log_of(state)
    before = next(hand_steps(state))[0] if state.is_scored else state
    game["phase"] = PHASES.index(state.phase)
    game["turn"] = state.waiting_for[0] if state.waiting_for else NOBODY
    game["position"] = position_of(state)
    game["hand_index"], game["route"] = state.hand_index, pack_route(log.route)
    game["subtracted"] = log.moon_choice == "subtract"
    game["given_plays"] = log.position.on_table if log.position else FROM_A_DEAL
    game["totals"][:players], game["totals_before"][:players] = state.totals, before.totals
    game["plays"][: len(log.plays)] = list(log.plays)
    game["dealt"][:players], game["exchanged"][:players] = log.dealt, sent_so_far(state)
    game["passes"][:players] = list(map(mask_of, log.passes))


def read_game(game: Game, rules: ph.Rules) -> ph.GameState:
    at = Position(*game["position"].tolist())
    played = int(position.played(pack_for_play(rules), at)).bit_count()
    plays = list(map(ph.Card.from_index, game["plays"][:played].tolist()))
    state = _first_state(game, rules, at, plays)
    players, route, given = rules.players, state.pass_route, len(state.table)
    for seat, cards in enumerate(game["passes"][:players].tolist()):
        if route and cards.bit_count() == len(route):
            receivers = dict.fromkeys((seat + distance) % players for distance in route)
            parts = (ph.CardSet.from_mask(cards & game["exchanged"][to]) for to in receivers)
            state = ph.apply_pass(state, seat, [card for part in parts for card in part])
    for card in plays[given:]:
        state = ph.play_card(state, card)
    if state.phase is ph.Phase.MOON_CHOICE and game["phase"] >= HAND_OVER:
        state = ph.choose_moon(state, "subtract" if game["subtracted"] else "add")
    return state


def _first_state(game: Game, rules: ph.Rules, at: Position, plays: list[ph.Card]) -> ph.GameState:
    hands = list(map(ph.CardSet.from_mask, game["dealt"][: rules.players]))
    index, totals = game["hand_index"], game["totals_before"][: rules.players]
    seed = int(game["key"]) % 2**64
    if game["given_plays"] == FROM_A_DEAL:
        return ph.from_hands(hands, rules, hand_index=index, totals=totals, seed=seed)
    table = plays[: game["given_plays"]]
    piles = (position.taken(pack_for_play(rules), at, seat) for seat in range(rules.players))
    return ph.from_position(
        [hand - table for hand in hands],
        rules,
        leader=position.holder(at, 1 << plays[0].index) if plays else at.turn,
        table=table,
        taken=[ph.CardSet.from_mask(pile & position.gone(at)) for pile in piles],
        hand_index=index,
        totals=totals,
        seed=seed,
    )


def read_deals(deals: ArrayLike, rules: ph.Rules) -> Masks:
    """A caller's deals as masks, if every row is a deal under these rules."""
    check_rules(rules)
    needs = f"deals must be ints of shape (n, {rules.players}), a CardSet.mask for each seat"
    try:
        given = np.asarray(deals)
    except ValueError as error:
        raise ph.DealError(f"{needs}: {error}") from None
    if given.shape[1:] != (rules.players,) or given.dtype.kind not in "iu" or not given.size:
        raise ph.DealError(f"{needs}, not {given.dtype} of shape {given.shape}.")
    masks = given.astype(np.int64)
    dealt = np.bitwise_or.reduce(masks, axis=1)
    wrong_size = (np.bitwise_count(masks) != rules.hand_size).any(axis=1)
    dealt_twice, not_in_deck = masks.sum(axis=1) != dealt, dealt & ~rules.deck.mask != 0
    for row in np.flatnonzero(wrong_size | dealt_twice | not_in_deck)[:1]:
        try:  # The core says what is wrong with it.
            ph.from_hands(map(ph.CardSet.from_mask, given[row].tolist()), rules)
        except ph.HeartsError as error:
            raise ph.DealError(f"Game {row}: {error}") from None
    return masks
