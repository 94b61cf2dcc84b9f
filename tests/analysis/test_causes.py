"""What a reason names, in endings whose lesson can be worked out by hand."""

import json
import random
import re
from importlib.resources import files
from itertools import product

import attrs
import numpy as np
import pytest

import pyhearts as ph
from pyhearts import analysis
from pyhearts.analysis import Cause, Grade
from pyhearts.analysis.causes import events
from pyhearts.analysis.comparison import Sample
from pyhearts.analysis.reasons import reason
from pyhearts.analysis.review_text import verdict
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.weights import load_network
from pyhearts.render import Translator
from pyhearts.search.endings import ExactPlayouts
from pyhearts.search.network_playouts import NetworkPlayouts
from pyhearts.search.playouts import Outcomes
from pyhearts.search.quick_playouts import QuickPlayouts
from tests.support.random_games import with_cards_left
from tests.support.small_games import play


def sample(start, cards):
    """South's move, where every deal is this one and goes on with these cards."""
    end = play(start, cards)
    indexes = [ph.Card(card).index for card in cards.split()]
    row = end.sheet[-1]
    shooter = -1 if row.shooter is None else row.shooter
    parts = (
        0.0,
        row.scores,
        [pile.mask for pile in end.taken],
        shooter,
        start.hands[0].mask,
        indexes,
    )
    outcomes = Outcomes._make(np.array([part] * 4) for part in parts)
    loss = row.scores[0] - np.mean(row.scores)
    return Sample(
        ph.Card(cards.split()[0]), ph.view(start, 0), outcomes, None, row.scores[0], loss, None
    )


def ending(hands, table="", leader=0, shooter=False):
    """West has taken the points that are not in play, but for one heart unless it may shoot."""
    rest = ph.Rules().penalty_cards - " ".join([*hands, table])
    east = [] if shooter else [min(rest)]
    return ph.from_position(hands, leader=leader, table=table, taken=["", rest - east, "", east])


LESSONS = {
    Cause.NO_EXIT: (
        ending(["6C AC 9D", "5H 3S", "7H 4S", "8H 5S"], "KC 3C 4C", leader=1),
        "AC 9D 5H 7H 8H 6C 3S 4S 5S",
        "6C 3S 4S 5S AC 8H 9D 5H 7H",
        "After A♣ you are left on lead with no exit, and take the rest, 100% of the time; "
        "after 6♣, 0%.",
    ),
    Cause.BARE_HIGH_SPADE: (
        ending(["AS 2D", "QS", "3S", "4S"], "9C 3C 4C", leader=1),
        "2D QS 3S 4S AS",
        "AS QS 3S 4S 2D",
        "After 2♦ a bare A♠ or K♠ wins you the queen 100% of the time; after A♠, 0%.",
    ),
    Cause.QUEEN_FORCED: (
        ending(["QS 2D", "5S", "3S", "4S"], "9C 3C 4C", leader=1),
        "2D 5S 3S 4S QS",
        "QS 5S 3S 4S 2D",
        "After 2♦ spades force out your Q♠, and you take her, 100% of the time; after Q♠, 0%.",
    ),
    Cause.STOPPER: (
        ending(["AH 2D", "KH", "3D", "4D"], "9C 3C 4C", leader=1, shooter=True),
        "AH KH 3D 4D 2D",
        "2D KH 3D 4D AH",
        "A♥ is a stopper: after A♥ an opponent shoots the moon 100% of the time; after 2♦, 0%.",
    ),
    Cause.HIGH_CARD: (
        ending(["AD 2D", "5D", "7H", "8H"], "9C 3C 4C", leader=1),
        "2D 5D 7H 8H AD",
        "AD 5D 7H 8H 2D",
        "After 2♦ your A♦ wins a later trick with points in it 100% of the time; after A♦, 0%.",
    ),
    Cause.THIS_TRICK: (
        ending(["AD 2D", "5C", "7C", "8C"], "9D 7H 8H", leader=1),
        "AD 2D 5C 7C 8C",
        "2D 5C 7C 8C AD",
        "After A♦ you win this trick with points in it 100% of the time; after 2♦, 0%.",
    ),
    Cause.VOID: (
        ending(["2D 3S AH", "5D 9H", "6D 8H", "7H 3D"], "9C 3C 4C", leader=1),
        "3S 5D 6D 3D 2D 8H 7H AH 9H",
        "2D 5D 6D 3D AH 8H 7H 3S 9H",
        "After 3♠ you are void in diamonds in time to discard on them 0% of the time; "
        "after 2♦, 100%.",
    ),
    Cause.CANNOT_DUCK: (
        ending(["2D 9D AD", "5D 3S", "7H 4S", "8H 5S"], "KD 3D 4D", leader=1),
        "2D 5D 7H 8H 9D AD 3S 4S 5S",
        "AD 2D 5D 7H 8H 3S 4S 5S 9D",
        "After 2♦ you cannot duck a later lead of diamonds, and take points, 100% of the time; "
        "after A♦, 0%.",
    ),
    Cause.OWN_LEAD: (
        ending(["6C AC 9D", "5H 7C", "7H 4S", "8H 5S"], "KC 3C 4C", leader=1),
        "AC 9D 5H 7H 8H 6C 7C 4S 5S",
        "6C 5H 7H 8H 9D 5S AC 7C 4S",
        "After A♣ a later lead of your own wins you points 100% of the time; after 6♣, 0%.",
    ),
}


@pytest.mark.parametrize("cause", LESSONS)
def test_a_reason_names_what_the_points_came_from_whichever_move_is_first(cause):
    start, worse, better, sentence = LESSONS[cause]
    worse, better = sample(start, worse), sample(start, better)
    assert reason(worse, better, Translator()) == (cause, sentence)
    swapped = reason(better, worse, Translator())
    assert swapped.cause is cause
    if cause is Cause.HIGH_CARD:  # "After A♦ your A♦ wins a later trick" would be nonsense.
        assert swapped.sentence == sentence
    else:
        assert re.findall(r"\d+%", swapped.sentence) == re.findall(r"\d+%", sentence)[::-1]


def test_a_forced_card_is_called_so():
    state = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=7)
    [move] = analysis.evaluate(ph.view(state, state.turn), playouts=1)
    assert move.reason.startswith("2♣ is your only legal card: you score ")


def test_a_card_that_stood_for_an_equivalent_one_is_not_taken_for_it():
    start = ending(["AD KD 2D", "5D 3S", "7H 4S", "8H 5S"], "9C 3C 4C", leader=1)
    worse = sample(start, "2D 5D 7H 8H KD AD 3S 4S 5S")
    better = attrs.evolve(sample(start, "AD 5D 7H 8H 2D 3S 4S 5S KD"), choice=ph.Card("KD"))
    [event] = [each for each in events(worse, better) if each.cause is Cause.HIGH_CARD]
    assert (str(event.subject), event.points) == ("KD", 2)


@pytest.mark.parametrize(
    ("kind", "cards_left"),
    [
        (ExactPlayouts, 1),
        (ExactPlayouts, 3),
        (ExactPlayouts, 4),
        *product([QuickPlayouts, NetworkPlayouts], [1, 4, 9, None]),
    ],
)
def test_the_plays_of_a_playout_give_its_piles_in_the_core(kind, cards_left):
    state = ph.new_game(seed=2) if cards_left is None else with_cards_left(2, cards_left)
    if cards_left:
        state = ph.play_card(state, ph.legal_moves(state)[0])
    view = ph.view(state, state.waiting_for[0])
    network = [load_network(None)] * (kind is NetworkPlayouts)
    playouts = kind(view, random.Random(0), *network)
    moves, deals = playouts.shortlist(list(distinct_cards(view)))[:3], playouts.deals(4)
    played = playouts.play(moves, deals)
    for move, deal in np.ndindex(len(moves), 4):
        cards = list(map(ph.Card.from_index, played.plays[move, deal].tolist()))
        own = ph.CardSet.from_mask(played.hands[move, deal])
        if cards_left is None:
            assert view.hand - own == ph.CardSet(moves[move].cards)
            assert len(own) == 13
            assert all(len(own & cards[at : at + 4]) == 1 for at in range(0, 52, 4))
            continue
        assert (cards[0], own) == (moves[move].choice, view.hand)
        hands = map(ph.CardSet.from_mask, deals[deal].tolist())
        end = ph.from_position(hands, leader=view.leader, table=view.table, taken=view.taken)
        for card in cards:
            end = ph.play_card(end, card)
        assert [pile.mask for pile in end.taken] == played.piles[move, deal].tolist()


def test_a_review_and_its_message_have_the_tag_and_a_good_choice_names_no_best_move():
    start, worse, _, _ = LESSONS[Cause.THIS_TRICK]
    review = analysis.review(play(start, worse), 0, seed=1)
    [decision] = review.decisions
    assert review.to_dict()["hands"][0]["decisions"][0]["cause"] == decision.cause == "this_trick"
    assert "The best move was 2♦." in verdict(decision, Translator())
    assert verdict(attrs.evolve(decision, grade=Grade.GOOD), Translator()) == "Good: A♦."


def test_the_schema_lists_every_cause():
    schema = json.loads((files("pyhearts.records") / "messages.schema.json").read_text("utf-8"))
    assert schema["$defs"]["Cause"]["enum"] == list(Cause)
