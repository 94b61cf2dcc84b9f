"""Exposing, and Gong Zhu's open cards, at the table."""

import pytest

import pyhearts as ph
from pyhearts.terminal import coach
from pyhearts.terminal.scene import Wanted
from tests.terminal.player import in_a_loop, leave, saved, sit_down

HANDS = ["AS TC JD", "QS 3C 2H", "2C 2S AC", "AH 3S 2D"]
REMOVED = ph.CardSet(ph.Card) - " ".join(HANDS)


def dealt(**options):
    rules = ph.Rules.preset("gong_zhu", removed=REMOVED, pass_count=1, **options)
    state = ph.from_hands(HANDS, rules, hand_index=1, opener=0, seed=1)
    return state if state.pass_route else ph.expose(ph.expose(state, 1, "QS"), 3, "")


@in_a_loop
async def test_a_resumed_player_exposes_and_then_sees_what_each_seat_exposed_and_took(folder):
    leave(dealt(), folder)
    async with sit_down(size=(72, 23)) as player:
        await player.sees("Hand 2, exposing.")
        await player.answer("Resume")
        await player.sees("South will lead. Space marks a card to expose.")
        assert "Expose nothing" in player.text()
        assert "exposed" not in player.text()
        await player.click(ph.Card("AS"))
        await player.sees("South may not expose A♠ under these rules.")
        for card in "JD", "TC", "JD":
            await player.click(ph.Card(card))
        await player.sees("Expose 10♣")
        await player.press("enter")
        await player.is_asked(Wanted.CARD)
        assert all(words in player.text() for words in ("exposed 10♣", "exposed Q♠"))
        await player.click(ph.Card("AS"))
        await player.sees("trick 2")
        await player.is_asked(Wanted.CARD)
        assert "0 +200 Q♠" in " ".join(player.text().split())
        await player.press("s")
        await player.sees("Taken by South: Q♠.")
    assert saved(folder).exposed == tuple(map(ph.CardSet, ["TC", "QS", "", ""]))


@in_a_loop
async def test_the_cards_that_were_passed_are_shown_before_the_choice_of_what_to_expose(folder):
    leave(dealt(pass_cycle=(1,)), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.pass_and_receive()
        await player.is_asked(Wanted.EXPOSURE)
        await player.play_to_a_dialog()
        await player.sees("Taken by")
    assert saved(folder).exposed[0] == ph.CardSet()


@pytest.mark.parametrize(
    ("key", "asked", "words"), [("h", "hint", "no hint"), ("r", "mistakes", "no review")]
)
@in_a_loop
async def test_a_search_that_fails_says_why_and_the_game_goes_on(
    folder, monkeypatch, key, asked, words
):
    def fail(*_):
        raise ph.RulesError("Not under these rules.")

    monkeypatch.setattr(coach, asked, fail)
    state = dealt()
    while state.waiting_for:
        move = next(ph.available_moves(ph.view(state, state.waiting_for[0])))
        state = ph.apply_move(state, move)
    leave(ph.next_hand(state), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.EXPOSURE)
        await player.press(key)
        await player.sees(f"There is {words}: Not under these rules.")
        await player.press("escape", "enter")
        await player.is_asked(Wanted.CARD)
    assert not list(folder.glob("unfinished/*.assisted"))
