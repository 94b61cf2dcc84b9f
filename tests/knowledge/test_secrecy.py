"""Change only what a seat cannot know, and nothing that it is shown may change."""

import itertools
import json
import pickle
import random
import re

import pytest

import pyhearts as ph
from pyhearts.records.messages import to_dict
from tests.support.random_games import random_game


def moves_of(states):
    """Each hand's deal, with the moves made in it, read from the states alone."""
    hands = [(states[0].hands, [])]
    for before, after in itertools.pairwise(states):
        if before.phase is ph.Phase.HAND_OVER:
            hands.append((after.hands, []))
        elif before.phase is ph.Phase.PASSING:
            left = set(after.waiting_for if after.phase is before.phase else ())
            [seat] = set(before.waiting_for) - left
            hands[-1][1].append(("pass", seat, ph.view(after, seat).passed))
        elif before.phase is ph.Phase.PLAYING:
            [card] = before.hands[before.turn] - after.hands[before.turn]
            hands[-1][1].append(("play", before.turn, card))
        else:
            choice = "add" if ph.choose_moon(before, "add") == after else "subtract"
            hands[-1][1].append(("moon", None, choice))
    return hands


def with_other_secrets(deal, moves, offset, seat, rng):
    """The same hand, but for a swap of unplayed cards, and other passes where `seat` sees none."""
    players = len(deal)
    passes = {who: cards for kind, who, cards in moves if kind == "pass"}
    moved = offset if len(passes) == players else 0
    held = list(deal)
    if moved:
        held = [deal[s] - passes[s] | passes[(s - moved) % players] for s in range(players)]
    seen = ph.CardSet(card for kind, _, card in moves if kind == "play") | passes.get(seat, ())
    one, other = rng.sample([s for s in range(players) if s != seat], 2)
    if held[one] - seen and held[other] - seen:
        swap = [rng.choice(list(held[s] - seen)) for s in (one, other)]
        held[one], held[other] = held[one] ^ swap, held[other] ^ swap
    for who, cards in passes.items():
        if seat not in (who, (who + moved) % players):
            passes[who] = ph.CardSet(rng.sample(list(held[(who + moved) % players]), len(cards)))
    if moved:
        held = [held[s] - passes[(s - moved) % players] | passes[s] for s in range(players)]
    order = rng.sample(list(passes), len(passes))
    return held, [("pass", who, passes[who]) for who in order] + moves[len(passes) :]


def game_of(hands, first, seed):
    state = None
    for deal, moves in hands:
        if state is None:
            start = {"hand_index": first.hand_index, "totals": first.totals}
            state = ph.from_hands(deal, first.rules, seed=seed, **start)
        else:
            state = ph.next_hand(state, deal)
        for kind, who, what in moves:
            if kind == "pass":
                state = ph.apply_pass(state, who, what)
            elif kind == "play":
                state = ph.play_card(state, what, seat=who)
            else:
                state = ph.choose_moon(state, what)
    return state


def twin_of(states, seat, rng):
    """A game that went the same way for `seat`, found by trial, without the library's inference."""
    first, hands = states[0], moves_of(states)
    for _ in range(4):
        for number, (deal, moves) in enumerate(hands):
            offset = first.rules.pass_offset(first.hand_index + number)
            changed = list(hands)
            changed[number] = with_other_secrets(deal, moves, offset, seat, rng)
            try:
                if game_of(changed, first, 0).turn == states[-1].turn:
                    hands = changed
            except ph.IllegalMoveError:
                pass  # A card that was played has ruled this swap out.
    return game_of(hands, first, rng.getrandbits(128))


def refusals(state, seat):
    """The sentence of each error that a server would pass on to `seat`."""
    view, cards = ph.view(state, seat), list(ph.Card)
    attempts = [lambda card=card: ph.play_card(state, card, seat=seat) for card in cards]
    for size in {1, state.rules.pass_count}:
        for chosen in (cards[at : at + size] for at in range(0, 52 - size, 5)):
            attempts.append(lambda chosen=chosen: ph.apply_pass(state, seat, chosen))
    attempts += [lambda: ph.next_hand(state), lambda: ph.choose_moon(state, "add")]
    sentences = [str(ph.why_illegal(view, card)) for card in cards]
    for attempt in attempts:
        try:
            attempt()
        except ph.HeartsError as error:
            sentences.append(str(error))
    return sentences


def all_shown(state, seat):
    values = [ph.view(state, seat), *ph.events(state, seat), *ph.events(state, None)]
    return {
        "values": values,
        "hashes": list(map(hash, values)),
        "json": json.dumps(list(map(to_dict, values))),
        "reprs": repr(values),
        "pickles": [pickle.dumps(values), *map(pickle.dumps, values)],
        "errors": refusals(state, seat),
    }


@pytest.mark.parametrize("seed", range(30))
def test_nothing_shown_to_a_seat_depends_on_what_it_cannot_know(seed):
    rng = random.Random(seed)
    states = random_game(seed, small=seed % 3 == 2)
    players, other_hands = states[0].rules.players, 0
    for length in [1, players - 1, players, players + 1, *rng.sample(range(1, len(states)), 3)]:
        seat = rng.randrange(players)
        state, twin = states[length - 1], twin_of(states[:length], seat, rng)
        other_hands += twin.hands != state.hands
        assert twin.seed != state.seed
        assert all_shown(twin, seat) == all_shown(state, seat)
        if state.phase is not ph.Phase.GAME_OVER:
            assert all_shown(ph.quit_game(twin), seat) == all_shown(ph.quit_game(state), seat)
    assert other_hands


@pytest.mark.parametrize("seed", range(6))
def test_no_error_shown_to_a_seat_names_a_card_outside_its_hand(seed):
    named = set()
    for number, state in enumerate(random_game(seed, hands=1)):
        seat = state.turn if number % 3 and state.turn is not None else 0
        cards = set(map(ph.Card, re.findall(r"\w+[♣♦♥♠]", " ".join(refusals(state, seat)))))
        assert cards <= set(state.hands[seat])
        named |= cards
    assert named


def test_a_spectator_is_told_no_card_that_was_not_played():
    for state in random_game(0, hands=1)[:30]:
        told = json.dumps([to_dict(event) for event in ph.events(state, None, 1)])
        assert not [card for hand in state.hands for card in hand if f'"{card}"' in told]
