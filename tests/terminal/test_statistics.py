from functools import reduce
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts.terminal.statistics import Statistics
from pyhearts.terminal.storage import from_json
from tests.support.pictures import moon, split

WON, LAST = moon(target=15), split(target=14)
GIVEN_UP_AHEAD = ph.quit_game(moon())


def after(*games):
    return reduce(
        lambda kept, each: kept.after(each[1], str(each[0])), enumerate(games), Statistics()
    )


def test_games_wins_streaks_places_and_moons_add_up_and_are_stored():
    kept = after(LAST, WON, WON, WON, LAST, GIVEN_UP_AHEAD)
    assert (kept.games, kept.wins, kept.moons, kept.places) == (6, 3, 4, (3, 0, 0, 2, 0, 0))
    assert (kept.streak, kept.longest_winning_streak, kept.longest_losing_streak) == (-2, 3, 2)
    sample = Path(__file__).parent / "samples" / "statistics-1.json"
    assert from_json(sample.read_bytes(), Statistics) == kept


def test_a_game_is_counted_once():
    assert after(WON).after(WON, "0") == after(WON)


def test_a_team_takes_one_place():
    kept = after(split(teams=2, moon="none", target=15))
    assert (kept.wins, kept.places[:2]) == (0, (0, 1))


@pytest.mark.parametrize(
    "text", ['{"games": -1}', '{"places": 3}', '{"wins": "1"}', '{"last_game": 5}', '{"x": 1}']
)
def test_what_is_no_count_is_refused(text):
    with pytest.raises(ph.RecordError):
        from_json(text, Statistics)
