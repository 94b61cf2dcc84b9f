"""Cards that we print can be pasted back."""

import re

import pytest

import pyhearts as ph
from pyhearts import bots, render


def test_every_hand_pass_and_trick_in_a_position_reads_back_the_same():
    game = bots.play_game([bots.RandomBot(seed=0)] * 4, ph.Rules(max_hands=2), seed=0)
    for state in ph.replay(game):
        lines = render.text(state).splitlines()
        column = lines[1].index("Hand")
        assert tuple(ph.CardSet(line[column:]) for line in lines[2:6]) == state.hands
        if state.tricks:
            trick = re.fullmatch("Last trick: (.*?), led.*", lines[-1])[1]
            assert ph.resolve_trick(trick).cards == state.tricks[-1].cards
        view = ph.view(state, 0)
        if passed := re.search("Passed ([^,.]*)", render.text(view)):
            assert ph.CardSet(passed[1]) == view.passed


def test_the_cards_that_a_refusal_offers_read_back_the_same():
    state = ph.play_card(ph.new_game(ph.Rules(pass_cycle=(0,)), seed=1), "2C")
    error = ph.why_illegal(state, max(state.hands[state.turn]))
    offered = re.search("led, and (.*) can be played", str(error))[1]
    assert ph.CardSet(offered) == set(ph.legal_moves(state))


@pytest.mark.parametrize("language", render.LANGUAGES)
def test_the_names_of_cards_read_back_in_every_language(language):
    names = [render.card_name(card, language=language) for card in ph.Card]
    assert list(map(ph.Card, names)) == list(ph.Card)
    tr = render.Translator(language)
    for join in (tr.listed, tr.either, tr.series):
        assert ph.CardSet(join(names[::9])) == set(list(ph.Card)[::9])
