"""Moves as values, a game's history, undo, and what a seat can tell from the cards that are out."""

import pickle
import random
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts.core.moves import play_tricks
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.testing import games, states
from tests.support.random_games import plays_in, random_game, with_exposing, with_restrict
from tests.support.small_games import EAST, NORTH, SOUTH, WEST, play, refusal, table

HANDS = ("2C AD 2H", "3C 2D QS", "AC 3D 3H", "4D 5D 4H")
ANY_STATE = states(house_rules=True, positions=True)


def cards(text):
    return tuple(map(ph.Card, text.split()))


@pytest.mark.parametrize(
    ("given", "choice"),
    [
        ("q♠", ph.Card("QS")),
        (ph.Card("QS"), ph.Card("QS")),
        ("add", "add"),
        ("QS 2C", cards("QS 2C")),
        (["QS"], cards("QS")),
        ({"QS", "2C"}, cards("2C QS")),
    ],
)
def test_a_move_reads_its_choice_in_any_form(given, choice):
    move = ph.Move(1, given)
    assert (move.seat, move.choice) == (1, choice)
    assert {move} == {pickle.loads(pickle.dumps(move))}


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (ph.Move(WEST, "2C"), "IllegalMoveError: It is South's turn, not West's."),
        (ph.Move(SOUTH, "add"), "IllegalMoveError: There is no moon to choose for"),
        (ph.Move(SOUTH, ["2C"]), "IllegalMoveError: No cards can be passed now"),
        (ph.Move(5, "2C"), "HeartsError: A seat at this table must be"),
        ((SOUTH, "2C"), "HeartsError: This needs a Move, not a tuple."),
    ],
)
def test_apply_move_checks_the_move_and_its_seat(move, error):
    assert refusal(ph.apply_move, table(*HANDS), move).startswith(error)


def test_replay_moves_gives_passes_in_seat_order_and_sorted_unless_they_scatter():
    for cycle, expected in ((1,), "2C AD 2H"), (("scatter",), "2H 2C AD"):
        state = table(*HANDS, pass_cycle=cycle, pass_count=3)
        state = ph.apply_pass(ph.apply_pass(state, WEST, HANDS[1]), SOUTH, "2H 2C AD")
        moves = [move for _, move in ph.replay_moves(state)]
        assert moves == [ph.Move(SOUTH, expected), ph.Move(WEST, HANDS[1])]


@given(ANY_STATE)
def test_each_replayed_move_leads_to_the_next_state(last):
    history = list(ph.replay(last))
    steps = [pair for pair in zip(history, history[1:], strict=False) if pair[0].waiting_for]  # noqa: RUF007
    made = [(before, ph.apply_move(before, move)) for before, move in ph.replay_moves(last)]
    assert made == [(before, after) for before, after in steps if not after.was_quit]


@given(games(house_rules=True))
def test_the_history_plays_the_game_again(last):
    first = state = next(ph.replay(last))
    assert [record.row for record in last.history] == list(last.sheet)
    for number, record in enumerate(last.history):
        state = ph.next_hand(state, record.deal) if number else state
        assert (record.hand_index, record.deal) == (first.hand_index + number, state.hands)
        for seat, passed in enumerate(record.passes):
            state = ph.apply_pass(state, seat, passed)
        for card in (card for trick in record.tricks for card in trick.cards):
            state = ph.play_card(state, card)
        state = ph.choose_moon(state, record.moon_choice) if record.moon_choice else state
        assert (record.tricks, state.history) == (state.tricks, last.history[: number + 1])
    assert state == last or last.was_quit


def test_the_history_holds_nothing_of_a_hand_that_is_not_scored():
    moon = play(table("AC", "2C", "QS", moon="choice", hand_index=4), "2C QS AC")
    for state in table(*HANDS), moon, ph.quit_game(moon):
        assert (state.history, state.is_scored) == ((), False)
    scored = ph.quit_game(ph.choose_moon(moon, "subtract"))
    deal, row = tuple(map(ph.CardSet, ("AC", "2C", "QS"))), ph.SheetRow((-13, 0, 0), (-13, 0, 0), 0)
    assert scored.history == (ph.HandRecord(4, deal, (), moon.tricks, "subtract", row),)
    assert (scored.is_scored, scored.was_quit, moon.was_quit) == (True, True, False)


def test_undo_takes_back_a_seats_last_card_and_all_that_followed():
    start = table(*HANDS)
    state = play(start, "2C 3C AC 4D 3D")
    assert ph.undo(state, NORTH) == play(start, "2C 3C AC 4D")
    assert ph.undo(state, WEST) == play(start, "2C")
    assert ph.undo(state, SOUTH) == start


def test_undoing_a_pass_leaves_the_others_standing():
    west = ph.apply_pass(table(*HANDS, pass_cycle=(1,)), WEST, "QS")
    assert ph.undo(ph.apply_pass(west, SOUTH, "2H"), SOUTH) == west


def test_nothing_is_undone_across_the_exchange_or_once_the_hand_is_played_out_or_quit():
    passing = exchanged = table(*HANDS, pass_cycle=(1,))
    for seat, hand in enumerate(HANDS):
        exchanged = ph.apply_pass(exchanged, seat, hand[-2:])
    moon, scored = (
        play(table("AC", "2C", "QS", moon=way), "2C QS AC") for way in ("choice", "add")
    )
    dealt_again = ph.next_hand(scored, ["AC", "2C", "QS"])
    for state in passing, exchanged, moon, scored, dealt_again, ph.quit_game(play(exchanged, "2C")):
        with pytest.raises(ph.IllegalMoveError, match="no move that can be taken back") as caught:
            ph.undo(state, SOUTH)
        assert caught.value.reason is ph.Reason.NOTHING_TO_UNDO


@given(states(phases=["playing", "passing"], house_rules=True, positions=True), st.randoms())
def test_undo_returns_to_the_state_before_any_move_that_leaves_the_phase_as_it_was(state, rng):
    seat = rng.choice(state.waiting_for)
    choices = ph.legal_moves(state) or [next(ph.legal_passes(ph.view(state, seat)))]
    after = ph.apply_move(state, ph.Move(seat, rng.choice(choices)))
    if after.phase is state.phase:
        assert ph.legal_moves(back := ph.undo(after, seat)) == ph.legal_moves(state)
        assert back == state


def test_states_and_every_view_tell_the_plays_the_tricks_taken_and_the_voids():
    state = play(table(*HANDS), "2C 3C AC 4D 3D")
    for source in state, ph.view(state, None), ph.view(state, WEST):
        assert source.plays == tuple(zip([0, 1, 2, 3, 2], cards("2C 3C AC 4D 3D"), strict=True))
        assert source.taken == tuple(map(ph.CardSet, ["", "", "2C 3C AC 4D", ""]))
        assert source.voids == (set(), set(), set(), {ph.Suit.CLUBS})
    assert ph.view(state, WEST).outstanding == ph.CardSet("AD 2H 3H 5D 4H")
    assert ph.view(state, None).outstanding == ph.CardSet("AD 2H 2D QS 3H 5D 4H")


def test_voids_keep_the_order_of_the_suits_in_every_process():
    state = play(table("2C AS 2D", "3C 2S 3D", "2H 3H 4H"), "2C 3C 2H 2S 3H AS 2D 3D 4H")
    assert repr(state.voids[1:]) == (
        "(frozenset(), frozenset({Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES}))"
    )


def test_a_spectator_has_a_seats_view_without_its_cards():
    state = ph.apply_pass(ph.new_game(seed=1), 0, list(ph.new_game(seed=1).hands[0])[:3])
    public = ph.view(state, None)
    assert (type(public), isinstance(ph.view(state, 0), ph.PublicView)) == (ph.PublicView, True)
    assert not any(hasattr(public, name) for name in ("hand", "passed", "hands", "seed"))
    assert (public.waiting_for, public.hand_sizes) == ((1, 2, 3), (13,) * 4)


@pytest.mark.parametrize(
    ("hands", "plays", "seat", "can"),
    [
        (("AC AD KD", "2C 2D QS", "3C 3D 2H"), "2C 3C AC", 0, True),
        (("AC AD 2H", "2C 2D QS", "3C 3D 4D"), "2C 3C AC", 0, True),  # The last heart is a winner.
        (("AC AD 3D", "2C 2D QS", "3C 4D 2H"), "2C 3C AC", 0, False),
        (("AC AD KD", "2C 2D QS", "3C 3D 2H"), "2C 3C", 0, False),  # It is not on lead.
        (("AC 2S 3S", "2C 2D QS", "3C AD KD"), "2C 3C AC", 2, False),
    ],
)
def test_a_leader_can_claim_when_every_card_it_holds_is_a_winner(hands, plays, seat, can):
    assert ph.can_claim(ph.view(play(table(*hands), plays), seat)) is can


@pytest.mark.parametrize(
    ("options", "distinct"),
    [
        ({}, "5D 9D JS QS KS"),  # 4♦ was played, but 8♦ is still out.
        ({"card_points": {"3D": 1}}, "3D 5D 9D JS QS KS"),
        ({"scoring": sum}, "3D 5D 9D JS QS KS"),
    ],
)
def test_cards_are_equivalent_if_nothing_but_their_names_tells_them_apart(options, distinct):
    hands = ("AC 3D 5D 9D JS QS KS", "4D 8D 2H 3H 4H 5H 6H", "2C 3C 4C 5C 6C 7C 8C")
    state = play(table(*hands, **options), "2C AC 4D")
    assert distinct_cards(ph.view(state, SOUTH)) == ph.CardSet(distinct)


def test_a_refusal_carries_the_facts_of_its_sentence():
    def facts(error):
        error = type(error)(pickle.loads(pickle.dumps(error)))
        return {name: value for name, value in vars(error).items() if value and name[0] != "_"}

    state = play(table(*HANDS), "2C")
    playing = {"phase": ph.Phase.PLAYING, "players": 4}
    assert facts(ph.why_illegal(state, "2D")) == playing | {
        "reason": "must_follow_suit",
        "seat": WEST,
        "suit_led": ph.Suit.CLUBS,
        "legal": cards("3C"),
    }
    assert facts(ph.why_illegal(ph.view(state, EAST), "4D")) == playing | {
        "reason": "out_of_turn",
        "seat": EAST,
        "turn": WEST,
    }
    passing = table(*HANDS, pass_cycle=(1,), unpassable="QS")
    for chosen, fact in ("QS", {"unpassable": cards("QS")}), ("", {"pass_size": 1}):
        with pytest.raises(ph.IllegalMoveError) as caught:
            ph.apply_pass(passing, WEST, chosen)
        assert facts(caught.value).items() > fact.items()


def test_a_hand_has_no_rounds_to_tell_of_while_the_pass_is_half_made():
    state = ph.apply_pass(table(*HANDS, pass_cycle=(1,)), SOUTH, "2H")
    assert [type(event) for event in ph.events(state)] == [ph.GameStarted, ph.HandDealt]


@pytest.mark.parametrize("extend", [None, with_exposing, with_restrict])
def test_whole_tricks_at_once_give_what_one_card_after_another_does(extend):
    refused = []
    for seed in range(20):
        rng = random.Random(seed)
        game = random_game(seed, hands=1, house_rules=True, extend=extend)
        hand = [state for state in game if state.hand_index == game[0].hand_index]
        lead = rng.choice([state for state in hand if state.turn is not None and not state.table])
        rest = plays_in(hand[-1])[len(plays_in(lead)) :]
        players = lead.rules.players
        for swaps in 0, 1, 1, 1, 1, 1:
            plays = list(rest)
            for _ in range(swaps):  # Two cards change tricks, and often stay with one seat.
                one = rng.randrange(len(plays))
                other = (one + rng.choice([players, rng.randrange(len(plays))])) % len(plays)
                plays[one], plays[other] = plays[other], plays[one]
            plays = tuple(plays[: players * rng.randint(1, len(plays) // players)])
            try:
                expected = reduce(ph.play_card, plays, lead)
            except ph.IllegalMoveError as error:
                refused.append(error.reason)
                assert play_tricks(lead, plays) is None
            else:
                found = play_tricks(lead, plays)
                assert (found, ph.legal_moves(found)) == (expected, ph.legal_moves(expected))
    assert {ph.Reason.NOT_IN_HAND, ph.Reason.MUST_FOLLOW_SUIT} <= set(refused)


@pytest.mark.parametrize("text", ["QS", "qs", "Qs", "Q♠", "q♠", "queen of spades", "♠Q"])
def test_a_card_may_be_played_or_dealt_in_any_spelling(text):
    state = play(table("2C 2D", "3D QS", "3C 4D", points_on_first_trick=True), "2C")
    assert ph.play_card(state, text).table == cards("2C QS")
    deal = [["2C", "2D"], ["3D", text], ["3C", "4D"]]
    assert ph.from_hands(deal, state.rules).hands[1] == ph.CardSet("3D QS")
