"""What a seat sees and can work out, where cards are exposed or a user's rule limits the play."""

import pickle
import random
from collections import Counter

import attrs
import pytest

import pyhearts as ph
from tests.support.random_games import random_game, splits, with_exposing, with_quits, with_restrict
from tests.support.small_games import ONE_SUIT_EACH, refusal

GONG_ZHU = ph.Rules.preset("gong_zhu")
EXTENSIONS = pytest.mark.parametrize("extend", [with_exposing, with_restrict])


def twin(state, hands):
    """The same moves from another deal, or `None` if they cannot be made."""
    first = next(ph.replay(state))
    given = {"hand_index": first.hand_index, "totals": first.totals, "opener": first.opener}
    other = ph.from_hands(hands, state.rules, **given)
    try:
        for _, move in ph.replay_moves(state):
            other = ph.apply_move(other, move)
    except ph.IllegalMoveError:
        return None
    return other


@EXTENSIONS
@pytest.mark.parametrize("seed", range(10))
def test_inference_matches_a_plain_count_of_the_deals_that_allow_the_same_moves(seed, extend):
    def small_table(rules, rng):
        deck = "2C 7C KC 3D JD 2H AH QS AS"
        removed = ph.CardSet(ph.Card) - deck
        return extend(attrs.evolve(rules, players=3, removed=removed, pass_cycle=(0,)), rng)

    first, *later = random_game(seed, small=True, hands=1, extend=small_table)
    unseen = list(first.rules.deck - first.hands[0])
    for state in later:
        if state.phase is not ph.Phase.PLAYING or state.history:
            continue
        view = ph.view(state, 0)
        twins = (twin(state, [first.hands[0], *rest]) for rest in splits(unseen, [3, 3]))
        fitting = [other.hands for other in twins if other and ph.view(other, 0) == view]
        assert ph.count_deals(view) == len(fitting)
        holders = Counter(
            (card, seat) for hands in fitting for seat in range(3) for card in hands[seat]
        )
        for card, chances in ph.card_probabilities(view).items():
            assert chances == pytest.approx(
                [holders[card, seat] / len(fitting) for seat in range(3)]
            )


@EXTENSIONS
@pytest.mark.parametrize("seed", range(16))
def test_a_sample_gives_the_view_and_plays_again(seed, extend):
    rng = random.Random(seed)
    for state in with_quits(
        random_game(seed, small=seed >= 1, house_rules=seed % 3, extend=extend)
    ):
        seat = rng.choice([None, *range(state.rules.players)])
        sample = ph.sample_state(ph.view(state, seat), rng)
        assert ph.view(sample, seat) == ph.view(state, seat)
        *_, again = ph.replay(sample)
        assert (again.key, ph.legal_moves(again)) == (sample.key, ph.legal_moves(sample))


def test_an_exposed_card_is_placed_with_certainty_once_all_have_chosen():
    state = ph.expose(ph.from_hands(ONE_SUIT_EACH, GONG_ZHU, hand_index=1), 3, "QS")
    assert ph.card_probabilities(ph.view(state, 0))[ph.Card("QS")] == (0, 1 / 3, 1 / 3, 1 / 3)
    for seat in range(3):
        state = ph.expose(state, seat, "")
    for seat in 0, None:
        assert ph.card_probabilities(ph.view(state, seat))[ph.Card("QS")] == (0, 0, 0, 1)


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize("ending", [lambda state: state, ph.quit_game])
def test_twins_that_differ_in_another_seats_secret_choice_look_the_same_to_the_byte(seat, ending):
    start = ph.expose(ph.from_hands(ONE_SUIT_EACH, GONG_ZHU), 0, "TC")
    shown = set()
    for cards in "QS", "":
        state = ending(ph.expose(start, 3, cards))
        seen = ph.view(state, seat), ph.events(state, seat), state.history
        shown.add((repr(seen), pickle.dumps(seen), ph.sample_state(seen[0], random.Random(1))))
    assert len(shown) == 1


def test_the_events_tell_a_seat_its_own_choice_and_everybody_all_of_them():
    state = ph.from_hands(ONE_SUIT_EACH, GONG_ZHU)
    for seat, cards in enumerate(["TC", "", "", "QS"]):
        state = ph.expose(state, seat, cards)
    everybody = ph.CardsExposed(tuple(map(ph.CardSet, ["TC", "", "", "QS"])))
    assert ph.events(state, 1, since=2) == (ph.ExposureChosen(ph.CardSet()), everybody)
    assert ph.events(state, None, since=2) == (everybody,)


@pytest.mark.parametrize("seed", range(6))
def test_later_events_begin_with_the_earlier_ones_from_any_cursor(seed):
    states = random_game(seed, small=True, hands=3, extend=with_exposing)
    for seat in 0, None:
        whole = ph.events(states[-1], seat)
        for state in states:
            so_far = ph.events(state, seat)
            assert whole == so_far + ph.events(states[-1], seat, len(so_far))


@EXTENSIONS
@pytest.mark.parametrize("seed", range(16))
def test_a_seats_own_notes_give_its_view(seed, extend):
    first, *later = random_game(seed, small=True, hands=1, extend=extend)
    for state in later:
        if state.phase is ph.Phase.PLAYING and not state.history:
            view = ph.view(state, 0)
            notes = {
                name: getattr(view, name) for name in ("hand_index", "totals", "plays", "exposed")
            }
            notes |= {"passed": view.passed, "received": view.received}
            opener = state.tricks[0].leader if state.tricks else state.leader
            assert ph.view_from(0, first.hands[0], state.rules, opener=opener, **notes) == view


def test_notes_must_tell_who_took_the_queen_and_expose_cards_that_can_be_held():
    clubs = ONE_SUIT_EACH[0]
    assert ph.view_from(0, clubs, GONG_ZHU).phase is ph.Phase.EXPOSING
    assert ph.view_from(0, clubs, GONG_ZHU, plays="2C").exposed == (ph.CardSet(),) * 4
    assert "the seat that took Q♠" in refusal(ph.view_from, 0, clubs, GONG_ZHU, hand_index=1)
    for exposed, fault in (["", "TC"], "cannot hold it"), (["", "KS"], "K♠ cannot be exposed"):
        assert fault in refusal(ph.view_from, 0, clubs, GONG_ZHU, exposed=[*exposed, "", ""])
