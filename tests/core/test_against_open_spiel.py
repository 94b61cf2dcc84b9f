"""OpenSpiel's `hearts` plays the same hands, card by card, under each of its 256 option sets."""

import itertools
import random

import pytest

import pyhearts as ph
from pyhearts.testing.corners import SHAPES, script_for, stacked

pyspiel = pytest.importorskip("pyspiel")

OPTIONS = (
    "pass_cards",
    "no_pts_on_first_trick",
    "can_lead_any_club",
    "jd_bonus",
    "avoid_all_tricks_bonus",
    "must_break_hearts",
    "qs_breaks_hearts",
    "can_lead_hearts_instead_of_qs",
)
ACTION = {card: 4 * (card.rank - 2) + "CDHS".index(card.suit) for card in ph.Card}


def our_rules(theirs):
    return ph.Rules.preset(
        "omnibus" if theirs["jd_bonus"] else "windows",
        pass_cycle=None if theirs["pass_cards"] else (0,),
        points_on_first_trick=not theirs["no_pts_on_first_trick"],
        opening="any_club" if theirs["can_lead_any_club"] else "lowest_club",
        no_tricks_bonus=-5 if theirs["avoid_all_tricks_bonus"] else 0,
        must_break_hearts=theirs["must_break_hearts"],
        queen_breaks_hearts=theirs["qs_breaks_hearts"],
        hearts_instead_of_queen=theirs["can_lead_hearts_instead_of_qs"],
    )


def play_both(game, rules, shape, rng):
    hand_index = rng.randrange(4)
    script = script_for(rules, hand_index, stacked(rules, shape, rng.randrange(4), rng), rng)
    ours, theirs = (
        ph.from_hands(script.dealt, rules, hand_index=hand_index),
        game.new_initial_state(),
    )
    theirs.apply_action(ours.pass_offset)
    for card in itertools.chain(*zip(*script.dealt, strict=True)):
        theirs.apply_action(ACTION[card])
    for seat in range(4) if ours.pass_offset else ():
        ours = ph.apply_pass(ours, seat, script.passes[seat])
        for card in script.passes[seat]:
            theirs.apply_action(ACTION[card])
    while cards := ph.legal_moves(ours):
        assert ours.turn == theirs.current_player(), theirs
        assert sorted(ACTION[card] for card in cards) == theirs.legal_actions(), theirs
        card = rng.choice(cards)
        ours = ph.play_card(ours, card)
        theirs.apply_action(ACTION[card])
    assert theirs.is_terminal()
    assert list(ours.sheet[-1].scores) == [26 - reward for reward in theirs.returns()], theirs


@pytest.mark.parametrize("shape", SHAPES)
def test_turns_legal_cards_and_scores_match_under_every_option_set(shape):
    rng = random.Random(shape)
    for values in itertools.product((False, True), repeat=len(OPTIONS)):
        options = dict(zip(OPTIONS, values, strict=True))
        game, rules = pyspiel.load_game("hearts", options), our_rules(options)
        for _ in range(3):
            play_both(game, rules, shape, rng)
