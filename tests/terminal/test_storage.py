"""Two windows on one data folder."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pyhearts as ph
from pyhearts.terminal.scene import Wanted
from pyhearts.terminal.storage import Storage
from tests.support.pictures import moon
from tests.terminal.player import all_clubs, in_a_loop, leave, sit_down

HOLDER = """
import pathlib, sys
from pyhearts.terminal.storage import Storage
storage = Storage(pathlib.Path(sys.argv[1]))
print(storage.load_game().seed, flush=True)
input()
"""


def test_a_second_window_is_not_offered_a_live_game_and_both_results_count(folder):
    first = Storage(folder)
    first.save_game(ph.new_game(seed=1))
    second = Storage(folder)
    assert second.load_game() is None
    for storage, game in (second, ph.quit_game(ph.new_game(seed=2))), (first, moon(target=15)):
        storage.count(game)
        storage.put_away(game)
    kept = first.load_statistics()
    assert (kept.games, kept.wins) == (2, 1)
    assert list((folder / "unfinished").iterdir()) == []


def test_a_game_is_offered_again_once_its_window_is_killed(folder):
    leave(all_clubs(), folder)
    command = [sys.executable, "-c", HOLDER, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as window:
        assert window.stdout.readline().strip() == b"1"
        assert Storage(folder).load_game() is None
        window.kill()
    assert Storage(folder).load_game() == all_clubs()


def test_games_that_end_together_are_all_counted(folder):
    won = moon(target=15)
    with ThreadPoolExecutor(8) as windows:
        list(windows.map(lambda _: Storage(folder).count(won), range(16)))
    assert Storage(folder).load_statistics().wins == 16


@in_a_loop
async def test_a_window_holds_the_game_that_it_resumed_until_it_closes(folder):
    leave(all_clubs(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        assert Storage(folder).load_game() is None
    assert Storage(folder).load_game() == all_clubs()
