"""The kitty, partners, the scatter, unpassable cards and the safe moon, at the table."""

import pytest

import pyhearts as ph
from pyhearts.terminal.preferences import Preferences
from pyhearts.terminal.scene import Wanted
from tests.terminal.player import SUITS, in_a_loop, leave, saved, sit_down


@in_a_loop
async def test_each_card_of_a_scatter_goes_where_the_player_put_it(folder):
    rules = ph.Rules(pass_cycle=["scatter"], unpassable="AC")
    leave(ph.from_hands(SUITS, rules, seed=1), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.sees("Choose 1 card to pass to West.")
        await player.click(ph.Card("AC"))
        await player.sees("South may not pass A♣ under these rules.")
        for card in "9C", "2C", "9C":
            await player.click(ph.Card(card))
        await player.sees("Choose 1 card to pass to West.")
        await player.click(ph.Card("KC"))
        await player.sees("Choose 1 card to pass to East.")
        await player.click(ph.Card("5C"))
        await player.click("press")
        await player.is_asked(Wanted.A_LOOK_AT_THE_PASS)
        await player.sees("♦ from West")
    assert ph.view(saved(folder), 0).passed_to == {
        ph.Card("KC"): 1,
        ph.Card("2C"): 2,
        ph.Card("5C"): 3,
    }


@pytest.mark.parametrize(("clubs", "shown"), [(0, "Kitty: A♣ A♦ A♥ A♠"), (1, "Kitty: West")])
@in_a_loop
async def test_only_its_taker_sees_the_kitty_until_the_sheet_shows_it(folder, clubs, shown):
    hands = [suit - "AC AD AH AS" for suit in SUITS]
    hands[0], hands[clubs] = hands[clubs], hands[0]
    leave(ph.from_hands(hands, ph.Rules(pass_cycle=(0,), kitty="first_trick"), seed=1), folder)
    async with sit_down("--pace", "slow") as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        assert "Kitty ▊▊▊▊ " in player.text()
        await player.press("enter")
        await player.is_asked(Wanted.A_LOOK_AT_THE_TRICK)
        await player.sees(shown)
        assert "the kitty" in player.text()
        assert ("A♠" in player.text()) == (clubs == 0)
        player.app.host.preferences = Preferences()
        await player.press("enter")
        await player.play_to_a_dialog()
        await player.sees("Kitty: A♣ A♦ A♥ A♠, taken by")


@in_a_loop
async def test_partners_share_a_column_and_a_safe_moon_says_why_it_is_subtracted(folder):
    rules = ph.Rules(pass_cycle=(0,), teams=2, moon="safe", max_hands=1)
    leave(ph.from_hands(SUITS, rules, totals=(40, 0, 40, 0), seed=1), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.sees("Partner: North")
        assert all(plate in player.text() for plate in (" A  South", " B  West", " A  North"))
        await player.press("question_mark")
        await player.sees("How to play")
        await player.press("right", "enter")
        await player.sees("Teams: South and North / West and East.")
        await player.press("escape", "escape", "c")
        await player.sees("It is subtracted")
        shown = " ".join(player.text().split())
        assert "West and East win with 0 points." in shown
        assert "South/North West/East" in shown
        assert "1 ☾ 14 ★ 0" in shown
