"""Passing and playing, through Textual's pilot."""

import threading

import pytest

import pyhearts as ph
from pyhearts import bots, records
from pyhearts.terminal import dialogs
from pyhearts.terminal.scene import Wanted
from tests.terminal.player import all_clubs, in_a_loop, leave, saved, sit_down

DEAL = [
    "3C 4C 2D 3D 4D 5D 2H 3H 4H 2S 3S 4S 5S",
    "2C 5C 6C 6D 7D 8D 5H 6H 7H 6S 7S 8S 9S",
    "7C 8C 9C TC 9D TD JD 8H 9H TH TS JS QS",
    "JC QC KC AC QD KD AD JH QH KH AH KS AS",
]


def at_souths_first_card():
    state = ph.from_hands(DEAL, ph.Rules(pass_cycle=(0,)), seed=1)
    for card in ("2C", "7C", "AC"):
        state = ph.play_card(state, card)
    return state


class Gated(bots.RandomBot):
    """Thinks of each card until its gate is opened."""

    def __init__(self):
        super().__init__(seed=0)
        self.thinking, self.gate = threading.Event(), threading.Event()

    def choose_card(self, view):
        self.thinking.set()
        self.gate.wait(120)
        return super().choose_card(view)


@in_a_loop
async def test_a_click_selects_a_card_for_the_pass_and_another_puts_it_back(folder):
    async with sit_down("--seed", "7") as player:
        await player.is_asked(Wanted.PASS)
        first, second, third, fourth, fifth = player.scene.hand[:5]
        for card in (first, second, first):
            await player.click(card)
        await player.click("press")
        await player.sees("South must pass exactly 3 cards.")
        for card in (third, fourth, fifth):
            await player.click(card)
        await player.sees("put a card back first")
        await player.click("press")
        await player.is_asked(Wanted.A_LOOK_AT_THE_PASS)
    assert ph.view(saved(folder), 0).passed == {second, third, fourth}


@in_a_loop
async def test_the_cards_received_are_shown_before_anyone_plays(folder):
    async with sit_down("--seed", "7") as player:
        await player.is_asked(Wanted.PASS)
        await player.press("space", "end", "space", "left", "space", "enter")
        await player.sees("East passed you")
        state = saved(folder)
        assert all(card.symbol in player.text() for card in ph.view(state, 3).passed)
        assert state.turn != 0
        assert not state.table
        await player.press("enter")
        await player.sees("Your turn. Clubs were led.")


@in_a_loop
async def test_an_illegal_card_gets_the_librarys_reason_with_the_players_name(folder):
    leave(at_souths_first_card(), folder)
    async with sit_down("--names", "[b]Ann") as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        await player.click(ph.Card("2H"))
        await player.sees("[b]Ann must follow suit: clubs were led, and 3♣ or 4♣ can be played.")
    assert saved(folder) == at_souths_first_card()


@in_a_loop
async def test_a_finished_trick_stays_and_can_be_called_back(folder):
    leave(at_souths_first_card(), folder)
    async with sit_down("--pace", "slow") as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        await player.press("l")
        await player.sees("No trick has been taken in this hand yet.")
        await player.click(ph.Card("4C"))
        await player.sees("East takes the trick.")
        assert not saved(folder).table
        await player.press("space")
        await player.is_asked(Wanted.CARD)
        await player.click("recall")
        await player.sees("Last trick: West led 2♣, East won.")
        assert ph.CardSet(player.scene.trick.cards) == ph.CardSet("2C 7C AC 4C")
        await player.press("space")
        await player.sees("Your turn.")
    assert len(saved(folder).table) == 1, "The key that puts the trick away plays no card."


@in_a_loop
async def test_an_undo_takes_back_the_players_card_and_all_that_followed(folder):
    leave(at_souths_first_card(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        await player.press("u")
        await player.sees("South has no move that can be taken back.")
        assert not list(folder.glob("unfinished/*.assisted"))
        await player.click(ph.Card("4C"))
        await player.until(lambda: player.scene.view.tricks and player.scene.wanted is Wanted.CARD)
        await player.click("app.undo")
        await player.sees("trick 1")
        assert saved(folder) == at_souths_first_card()
        await player.is_asked(Wanted.CARD)
        await player.click(ph.Card("3C"))
        await player.until(lambda: "3C" not in saved(folder).hands[0])


@in_a_loop
async def test_the_rest_can_be_claimed_only_when_it_is_the_players(folder):
    leave(at_souths_first_card(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        await player.press("c")
        await player.sees("You can claim on your lead")
    assert saved(folder) == at_souths_first_card()
    leave(all_clubs(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.sees("The rest are yours")
        await player.press("c")
        await player.sees("You shot the moon!")
    assert saved(folder).totals == (0, 26, 26, 26)
    assert not list(folder.glob("unfinished/*.assisted"))


@in_a_loop
async def test_a_hint_selects_its_cards_and_makes_no_move(folder):
    async with sit_down("--seed", "7") as player:
        await player.is_asked(Wanted.PASS)
        await player.press("h")
        await player.sees("Hint: 9♠ 10♠ A♠.")
        assert not ph.view(saved(folder), 0).passed
        await player.press("enter")
        await player.is_asked(Wanted.A_LOOK_AT_THE_PASS)
        await player.press("enter")
        await player.is_asked(Wanted.CARD)
        await player.press("h")
        await player.sees("Hint: A♣.")
        await player.press("enter")
        await player.until(lambda: "AC" not in saved(folder).hands[0])
    assert ph.view(saved(folder), 0).passed == ph.CardSet("9S TS AS")


@in_a_loop
async def test_the_screen_answers_while_a_bot_thinks_and_the_game_waits_behind_a_dialog(
    folder, monkeypatch
):
    bot = Gated()
    monkeypatch.setattr(bots, "at_level", lambda level, seed: bot)
    leave(ph.from_hands(DEAL, ph.Rules(pass_cycle=(0,)), seed=1), folder)
    async with sit_down() as player:
        try:
            await player.answer("Resume")
            await player.until(bot.thinking.is_set)
            await player.press("space")
            await player.sees("It is West's turn, not South's.")
            await player.press("question_mark")
            await player.sees("Take back your last move")
        finally:
            bot.gate.set()
        await player.pilot.pause(0.1)
        assert not saved(folder).table
        await player.press("escape")
        await player.sees("Your turn.")


@pytest.mark.parametrize(
    ("label", "totals"),
    [("Add to theirs", (0, 26, 26, 26)), ("Subtract from mine", (-26, 0, 0, 0))],
)
@in_a_loop
async def test_the_player_chooses_how_their_moon_is_scored(folder, label, totals):
    leave(at_the_moons_choice(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.answer(label)
        await player.sees("Next hand")
        assert "You shot the moon!" in player.text()
    assert saved(folder).totals == totals


def at_the_moons_choice():
    state = all_clubs(moon="choice")
    while state.phase is ph.Phase.PLAYING:
        state = ph.play_card(state, ph.legal_moves(state)[0])
    return state


@in_a_loop
async def test_a_key_meant_for_the_last_trick_does_not_dismiss_the_sheet(folder, monkeypatch):
    monkeypatch.setattr(dialogs, "GRACE", 3600)
    leave(ph.choose_moon(at_the_moons_choice(), "add"), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.sees("Next hand")
        await player.press("space", "enter")
        assert "Next hand" in player.text()
    assert saved(folder).phase is ph.Phase.HAND_OVER


@in_a_loop
async def test_a_resize_keeps_the_selection_and_the_mouse_follows_the_cards():
    async with sit_down("--seed", "7") as player:
        await player.is_asked(Wanted.PASS)
        first, *_, last = player.scene.hand
        await player.click(first)
        await player.pilot.resize_terminal(40, 10)
        await player.sees("Enlarge the window")
        await player.pilot.resize_terminal(140, 45)
        await player.sees("Pass left")
        await player.click(last)
        await player.until(lambda: player.scene.selected == (first, last))


@pytest.mark.parametrize(
    ("options", "plain"),
    [
        (["--strength", "easy", "--house-rules", "target=27"], False),
        (["--rules", "black_maria", "--house-rules", "max_hands=1"], False),
        (["--players", "5", "--house-rules", "target=5 pass_count=1 kitty=first_points"], True),
        (
            [
                "--players",
                "6",
                "--rules",
                "omnibus",
                "--house-rules",
                "max_hands=2 pass_cycle=scatter,hold",
            ],
            False,
        ),
    ],
    ids=["windows", "three", "five-without-colour", "six"],
)
@in_a_loop
async def test_a_whole_game_has_a_sheet_after_each_hand_and_a_winner(
    folder, monkeypatch, options, plain
):
    if plain:
        monkeypatch.setenv("NO_COLOR", "1")
    sheets = []
    async with sit_down("--seed", "3", *options) as player:
        while not sheets or "Next hand" in sheets[-1]:
            await player.play_to_a_dialog()
            await player.until(lambda: "Next hand" in player.text() or "New game" in player.text())
            await player.pilot.pause()
            sheets.append(player.text())
            names, shown = player.scene.names, player.app.screen
            await player.press("enter")
            await player.until(lambda shown=shown: player.app.screen is not shown)
        await player.sees("Hand 1, ")
        assert player.app.host.state.seed != 3, "A seed serves for one game."

    state = records.load(folder / "last-game.json")
    assert state.phase is ph.Phase.GAME_OVER
    for number, (row, sheet) in enumerate(zip(state.sheet, sheets, strict=True), 1):
        cells = " ".join(sheet.replace("★", "").replace("☾", "").split())
        assert " ".join(map(str, ["│", number, *row.totals, "│"])) in cells
    winner = "You win" if state.winners == (0,) else names[state.winners[0]]
    assert winner in next(line for line in sheets[-1].splitlines() if " win" in line)
    assert not list(folder.glob("unfinished/*"))


@in_a_loop
async def test_a_claim_that_needs_an_order_is_played_in_that_order(folder):
    hands = ["AS KS 2S", "QS 3S 2H", "2D 3D 4D", "5D 6D 7D"]
    rules = ph.Rules(
        removed=ph.CardSet(ph.Card) - " ".join(hands), pass_cycle=(0,), opening="left_of_dealer"
    )
    leave(ph.from_hands(hands, rules, seed=1), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.sees("The rest are yours")
        await player.press("c")
        await player.sees("You shot the moon!")
    assert [trick.winner for trick in saved(folder).tricks] == [0, 0, 0]


@pytest.mark.parametrize(
    ("options", "names"),
    [([], ["Ann", "[b]Bob\x1b", "", ""]), (["--names", "Cy,,Di"], ["Cy", "", "Di", ""])],
)
@in_a_loop
async def test_a_game_keeps_its_own_names_and_details_unless_it_is_renamed(folder, options, names):
    info = {"names": ["Ann", "[b]Bob\x1b", "", ""], "club": "Tuesdays"}
    leave(all_clubs(), folder, info=info)
    async with sit_down(*options) as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        assert all(f" {name.strip(chr(27))} " in player.text() for name in [*names, "East"])
        await player.press("c")
        await player.sees("You shot the moon!")
    assert records.load_info(folder / "unfinished/left.json") == info | {"names": names}
