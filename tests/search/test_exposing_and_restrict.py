"""Playouts go by exposing, `restrict`, the last queen and Gong Zhu's scores, as the core does."""

import random

import attrs
import numpy as np
import pytest

import pyhearts as ph
from pyhearts import fast
from pyhearts.core.presets import GONG_ZHU_CARDS
from pyhearts.core.scoring import score_row
from pyhearts.search.race import playouts_for
from pyhearts.search.utility import score_piles
from tests.support.random_games import random_game, with_exposing, with_restrict


def endings(state):
    """Each way in which the core lets the hand end, if nobody else exposes a card."""
    if state.phase is ph.Phase.EXPOSING:
        return endings(ph.expose(state, state.waiting_for[0], ()))
    if cards := ph.legal_moves(state):
        return set().union(*(endings(ph.play_card(state, card)) for card in cards))
    state = ph.choose_moon(state, "add") if state.phase is ph.Phase.MOON_CHOICE else state
    scores = state.sheet[-1].scores if state.rules.scoring else None
    return {(tuple(pile.mask for pile in state.taken), scores)}


@pytest.mark.parametrize("extend", [with_exposing, with_restrict])
def test_every_playout_is_a_way_in_which_the_core_lets_the_hand_end(extend):
    phases = set()
    for seed in range(40):
        states = random_game(seed, small=True, hands=1, house_rules=seed % 3 == 0, extend=extend)
        for state in states[seed % 2 :: 2]:
            if not (
                state.turn is not None or (state.phase == "exposing" and not any(state.exposed))
            ):
                continue
            phases.add(state.phase)
            view = ph.view(state, state.waiting_for[0])
            playouts = playouts_for(view, random.Random(seed))
            candidates = playouts.shortlist(ph.legal_moves(view))
            played = playouts.play(candidates, np.array([[hand.mask for hand in state.hands]] * 3))
            for candidate, rows, scores in zip(
                candidates, played.piles, played.scores, strict=True
            ):
                possible = endings(ph.apply_move(state, ph.Move(view.seat, candidate.choice)))
                for piles, row in zip(rows & ~state.kitty.mask, scores.tolist(), strict=True):
                    assert (tuple(piles), tuple(row) if state.rules.scoring else None) in possible
    assert len(phases) == (2 if extend is with_exposing else 1)


@pytest.mark.parametrize("options", [{}, {"teams": 2}, {"players": 6, "teams": 2}])
def test_the_compiled_scores_of_gong_zhu_are_the_cores(options):
    rules, rng = ph.Rules.preset("gong_zhu", **options), random.Random(0)
    view, seen = ph.view(ph.new_game(rules, seed=0), 0), set()
    for _ in range(600):
        greed, piles = rng.choice([0.1, 0.9, 0.98]), [0] * rules.players
        for card in rules.deck:
            piles[0 if rng.random() < greed else rng.randrange(rules.players)] |= 1 << card.index
        exposed = ph.CardSet(card for card in rules.exposable if rng.getrandbits(1)).mask
        [scores], _ = score_piles(view, np.array([piles]), exposed)
        row = score_row(tuple(piles), rules, view.totals, 0, None, None, exposed)
        assert tuple(scores) == row.scores
        seen.update(GONG_ZHU_CARDS & ph.CardSet.from_mask(pile) for pile in piles)
    assert {GONG_ZHU_CARDS, GONG_ZHU_CARDS - "JD", ph.CardSet("TC")} <= seen


@pytest.mark.parametrize("opener", range(3))
def test_after_the_pass_the_last_queens_taker_opens(opener):
    # Each card is of its own suit, so whoever leads takes the only trick.
    hands = ["2C", "2D", "QS"]
    rules = ph.Rules(
        players=3, removed=ph.CardSet(ph.Card) - hands, pass_cycle=(1,), pass_count=1, moon="none"
    )
    rules = attrs.evolve(rules, opening="last_queen")
    state = ph.from_hands(hands, rules, hand_index=1, opener=opener)
    playouts = playouts_for(ph.view(state, 0), random.Random(0))
    searched = playouts.play(playouts.shortlist(()), playouts.deals(1)).scores[0, 0]
    scores = [13 * (seat == opener) for seat in range(3)]
    assert searched.tolist() == fast.playouts(state, 1, seed=0)[0].tolist() == scores
