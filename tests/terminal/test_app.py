"""What lasts between sittings: the saved game, the options and the record book."""

import json
import os
import threading

import pytest

import pyhearts as ph
from pyhearts import bots, records
from pyhearts.terminal import coach
from pyhearts.terminal.options_form import _HOUSE_RULES
from pyhearts.terminal.preferences import Preferences
from pyhearts.terminal.scene import Wanted
from pyhearts.terminal.statistics import Statistics
from pyhearts.terminal.storage import Storage
from tests.terminal.player import all_clubs, in_a_loop, leave, saved, sit_down


def before_the_last_trick(state):
    return list(ph.replay(state))[-5]


def perfect():
    return bots.advance(all_clubs(target=26), [bots.RandomBot(seed=0)] * 4)


def victory():
    """One hand to a target of 1, in which South takes no point."""
    games = (
        bots.play_game([bots.RandomBot(seed=seed)] * 4, ph.Rules(target=1), seed=seed)
        for seed in range(200)
    )
    return next(game for game in games if game.totals[0] == 0 and sum(game.totals) == 26)


def in_second_hand():
    return ph.next_hand(bots.advance(ph.new_game(seed=5), [bots.RandomBot(seed=0)] * 4))


@in_a_loop
async def test_a_resumed_game_has_its_names_and_options_and_goes_on_as_it_would_have(folder):
    options = ["--seed", "7", "--names", "Ann,,山田", "--strength", "easy", "--rules", "omnibus"]
    async with sit_down(*options) as player:
        await player.pass_and_receive()
        await player.is_asked(Wanted.CARD)
        interrupted = saved(folder)
        await player.press("enter")
        await player.until(lambda: player.scene.view.tricks and player.scene.wanted is Wanted.CARD)
        await player.press("q")
    uninterrupted = saved(folder)
    [path] = folder.glob("unfinished/*.json")
    records.save(interrupted, path)

    async with sit_down() as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        assert all(name in player.text() for name in ("Ann", "West", "山田", "East"))
        assert player.app.host.preferences.strength == 1
        await player.click(next(iter(interrupted.hands[0] - uninterrupted.hands[0])))
        await player.until(lambda: player.scene.view.tricks and player.scene.wanted is Wanted.CARD)
    assert saved(folder) == uninterrupted
    assert uninterrupted.rules == ph.Rules.preset("omnibus")


@in_a_loop
async def test_new_rules_wait_until_the_saved_game_is_given_up(folder):
    leave(in_second_hand(), folder)
    async with sit_down("--rules", "spot") as player:
        await player.sees("Your rules and seed wait for a new game.")
        await player.answer("Give it up for a new game")
        await player.sees("Hearts to 500")
    assert records.load(folder / "last-game.json") == ph.quit_game(in_second_hand())
    assert not list(folder.glob("unfinished/*"))


@in_a_loop
async def test_giving_up_asks_first_and_ends_the_game_for_good(folder):
    leave(in_second_hand(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.press("g")
        await player.answer("Play on")
        assert saved(folder) == in_second_hand()
        await player.press("g")
        await player.answer("Give up")
        await player.sees("Given up.")
        await player.answer("New game")
        await player.is_asked(Wanted.PASS)
        await player.sees("Hand 1, pass left")
    assert records.load(folder / "last-game.json") == ph.quit_game(in_second_hand())
    assert not list(folder.glob("unfinished/*"))


@pytest.mark.parametrize(("game", "kind"), [(perfect, "Perfect"), (victory, "Victory")])
@in_a_loop
async def test_an_achievement_is_entered_in_the_record_book(folder, game, kind):
    leave(before_the_last_trick(game()), folder)
    async with sit_down("--names", "Ann") as player:
        await player.answer("Resume")
        await player.play_to_a_dialog()
        await player.sees(f"A {kind}! It is number 1 in your record book.")
    [entry] = records.RecordBook(folder / "records.sqlite").entries()
    assert (entry.achievement, entry.names) == (kind.lower(), ("Ann", "West", "North", "East"))
    assert not entry.assisted


@pytest.mark.parametrize("key", ["u", "h"])
@in_a_loop
async def test_an_undo_or_a_hint_marks_the_entry_even_after_a_restart(folder, key):
    leave(before_the_last_trick(perfect()), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        await player.press(key)
        await player.sees("trick 12" if key == "u" else "Hint: ")
    async with sit_down() as player:
        await player.answer("Resume")
        await player.play_to_a_dialog()
        await player.sees("It is marked as played")
        await player.answer("New game")
        assert not player.app._storage.assisted
    [entry] = records.RecordBook(folder / "records.sqlite").entries()
    assert entry.assisted
    assert not list(folder.glob("unfinished/*"))


@in_a_loop
async def test_statistics_count_a_finished_game_and_can_be_reset(folder):
    leave(perfect(), folder)
    async with sit_down() as player:
        await player.sees("New game")
        await player.press("right", "right", "enter")
        await player.sees("Moons shot")
        shown = " ".join(player.text().split())
        assert all(row in shown for row in ("Games won 1", "100%", "1 win", "Moons shot 1"))
        await player.answer("Reset")
        await player.sees("Every number goes back to 0.")
        assert Storage(folder).load_statistics().games == 1
        await player.answer("Reset")
        await player.until(lambda: Storage(folder).load_statistics() == Statistics())


@in_a_loop
async def test_a_new_language_shows_at_once_and_a_house_rule_can_be_picked_from_a_list(folder):
    leave(in_second_hand(), folder)
    async with sit_down("--house-rules", "kitty=last_trick sun=yes") as player:
        await player.answer("Resume")
        await player.press("o")
        await player.sees("House rules")
        player.app.screen.query_one("#language").value = "zh"
        player.app.screen.query_one("#house-rule").value = "kitty=first_trick"
        await player.sees("sun=yes kitty=first_trick")
        await player.answer("Save")
        await player.sees("请选择3张牌传给东家。")
    kept = Storage(folder).load_preferences()
    assert (kept.language, kept.rules()) == ("zh", ph.Rules(sun=True, kitty="first_trick"))


@pytest.mark.parametrize("setting", _HOUSE_RULES)
def test_every_house_rule_on_the_list_can_be_played(setting):
    assert (Preferences(house_rules=setting).rules() != ph.Rules()) == bool(setting)


@in_a_loop
async def test_compiling_starts_at_launch_and_the_table_does_not_wait_for_it(monkeypatch):
    started, done = [], threading.Event()
    monkeypatch.setattr(coach, "warm_up", lambda: (started.append(True), done.wait(120)))
    try:
        async with sit_down("--strength", "easy") as player:
            await player.until(lambda: started)
            await player.pass_and_receive()
    finally:
        done.set()


@in_a_loop
async def test_a_victory_that_the_book_refused_is_entered_at_the_next_start(folder):
    leave(victory(), folder)
    book = folder / "records.sqlite"
    book.write_text("This is no database, but it is long enough to be taken for one.")
    async with sit_down() as player:
        await player.sees("not in the record book yet")
        await player.sees("New game")
    book.unlink()
    async with sit_down() as player:
        await player.sees("A Victory!")
    assert len(records.RecordBook(book).entries()) == 1


@pytest.mark.parametrize("damaged", ["unfinished/new.json", "options.json"])
@in_a_loop
async def test_a_damaged_file_is_reported_and_kept(folder, damaged):
    leave(in_second_hand(), folder, "old.json")
    os.utime(folder / "unfinished/old.json", (0, 0))
    (folder / damaged).write_text('{"format": [/b]')
    async with sit_down() as player:
        await player.sees("A file cannot be read")
        await player.answer("OK")
        await player.sees("You have a game in play. Hand 2")
    [kept] = folder.glob(f"{damaged}.*.damaged")
    assert kept.read_text() == '{"format": [/b]'


@in_a_loop
async def test_a_game_that_cannot_be_saved_says_so_and_goes_on(folder):
    folder.mkdir()
    (folder / "unfinished").write_text("A file is in the folder's way.")
    async with sit_down("--seed", "7") as player:
        await player.pass_and_receive()
        await player.is_asked(Wanted.CARD)
        await player.sees("Not saved")
        assert player.text().count("Not saved") == 1


@in_a_loop
async def test_options_deal_an_untouched_game_anew_and_are_remembered(folder):
    async with sit_down() as player:
        await player.is_asked(Wanted.PASS)
        await player.press("o")
        await player.sees("House rules")
        await player.press(*"Jo", "tab", "enter", "up", "enter")
        await player.press("tab", "tab", "tab", "tab", "enter", "down", "enter")
        await player.press("tab", *"x=1", "enter")
        await player.sees("'x' is not an option")
        await player.press("ctrl+u", *"sun=yes", "tab", "tab", "9", "enter")
        await player.until(lambda: player.app.host.state.seed == 9)
        await player.is_asked(Wanted.PASS)
        assert player.scene.view == ph.view(ph.new_game(ph.Rules(players=3, sun=True), seed=9), 0)
        await player.sees("Jo")
    remembered = json.loads((folder / "options.json").read_text())
    assert (remembered["names"], remembered["strength"]) == (["Jo"], 4)


@in_a_loop
async def test_options_never_replace_a_game_that_has_begun(folder):
    leave(in_second_hand(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.press("o")
        await player.sees("House rules")
        await player.pilot.click("#seed")
        await player.press("9", "enter")
        await player.sees("Your rules and seed wait")
        assert player.scene.view == ph.view(in_second_hand(), 0)


@in_a_loop
async def test_the_player_is_told_when_weaker_opponents_stand_in(monkeypatch):
    monkeypatch.setattr(bots, "at_level", lambda level, seed: bots.HeuristicBot())
    async with sit_down("--strength", "expert", "--rules", "gong_zhu") as player:
        await player.sees("Level 8 was not trained")


@in_a_loop
async def test_an_opponent_whose_package_is_missing_ends_the_sitting_with_that_error(monkeypatch):
    missing = ModuleNotFoundError('SearchBot needs numba: pip install "numba>=0.61"')

    def build(level, seed):
        raise missing

    monkeypatch.setattr(bots, "at_level", build)
    async with sit_down() as player:
        await player.is_asked(Wanted.PASS)
        await player.press("space", "right", "space", "right", "space", "enter")
        await player.until(lambda: player.app.return_value is missing)
