import gzip
import json
import random
import zlib

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.testing.variants import variant
from tests.support.records import SAMPLES, after, played_out

HEADER = b'{"format":"pyhearts-games","version":1}\n'
GAMES = [after(ph.new_game(seed=seed), 6, seed) for seed in range(3)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.jsonl.gz"


def until_refused(path):
    games = []
    with pytest.raises(ph.RecordError) as caught:
        games.extend(records.load_many(path))
    return games, str(caught.value)


def test_games_under_any_rules_come_back_in_order(path):
    rng = random.Random(0)
    rule_sets = [variant(rng.choice, rng, True) for _ in range(8)]
    games = [after(ph.new_game(rules, seed=n), 40 * n) for rules in rule_sets for n in range(3)]
    games += [ph.quit_game(GAMES[0]), records.load(SAMPLES / "game-2.json")]
    assert records.save_many(iter(games), path) == 26
    assert list(records.load_many(path)) == games


def test_no_games_make_a_file_with_none(path):
    assert records.save_many([], path) == 0
    assert list(records.load_many(path)) == []


def test_a_file_of_format_1_still_loads_and_each_line_written_is_a_saved_game(path):
    games = [records.load(SAMPLES / f"game-{version}.json") for version in (1, 2)]
    sample = SAMPLES / "games-1.jsonl.gz"
    assert list(records.load_many(sample)) == games
    records.save_many(games, path)
    header, *lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    assert (header, [*map(records.loads, lines)]) == (HEADER, games)


def test_a_file_cut_anywhere_gives_every_whole_game_and_then_says_so(path):
    records.save_many(GAMES, path)
    data = path.read_bytes()
    for size in [*range(2, len(data) - 20, 7), *range(len(data) - 20, len(data))]:
        path.write_bytes(data[:size])
        whole = max(zlib.decompressobj(31).decompress(data[:size]).count(b"\n") - 1, 0)
        games, message = until_refused(path)
        assert games == GAMES[:whole]
        assert f"is cut short, after {whole} whole game" in message


def test_a_new_file_holds_each_game_before_the_next_is_asked_for(path):
    def games():
        for count, state in enumerate(GAMES):
            assert until_refused(path)[0] == GAMES[:count]
            yield state
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        records.save_many(games(), path)
    assert until_refused(path) == (GAMES, f"{path} is cut short, after 3 whole games.")


def test_an_old_file_is_replaced_only_by_a_whole_one(path):
    records.save_many(GAMES, path)
    with pytest.raises(TypeError, match="This needs a GameState, not a str"):
        records.save_many([GAMES[0], "QS"], path)
    assert list(records.load_many(path)) == GAMES
    records.save_many((game for game in records.load_many(path) if game.seed != 1), path)
    assert list(records.load_many(path)) == GAMES[::2]
    assert list(path.parent.iterdir()) == [path]


def test_an_error_from_the_source_of_the_games_is_not_blamed_on_the_file(path):
    def games():
        yield GAMES[0]
        raise ConnectionError("The source failed.")

    with pytest.raises(ConnectionError):
        records.save_many(games(), path)


def test_a_hand_takes_under_250_bytes_even_as_a_game_of_its_own(path):
    rng = random.Random(0)
    games = (played_out(ph.new_game(seed=rng.getrandbits(128)), n) for n in range(200))
    records.save_many(games, path)
    assert path.stat().st_size < 250 * 200


def line_of(state, **changes):
    return json.dumps(json.loads(records.dumps(state)) | changes).encode() + b"\n"


ONE_GAME = gzip.compress(HEADER + line_of(GAMES[0]))


@pytest.mark.parametrize(
    ("data", "count", "message"),
    [
        (b"", 0, "is empty."),
        (line_of(GAMES[0]), 0, "is not a file from save_many"),
        (gzip.compress(line_of(GAMES[0])), 0, "This is not a file of many games"),
        (gzip.compress(HEADER.replace(b"1", b"2")), 0, "upgrade pyhearts"),
        (ONE_GAME + gzip.compress(line_of(GAMES[0], version=4)), 1, "upgrade pyhearts"),
        (ONE_GAME + gzip.compress(line_of(GAMES[0], hands=[])), 1, "game 2: hands is empty"),
        (ONE_GAME + gzip.compress(b"[]\n"), 1, "game 2: This is not a saved game"),
        (ONE_GAME[:-8] + bytes(8), 1, "is damaged (CRC check failed"),
        (ONE_GAME + gzip.compress(b" " * 2**20, 1) * 40, 1, "game 2: It is too large"),
    ],
    ids=range(9),
)
def test_a_fault_is_reported_after_the_games_before_it(path, data, count, message):
    path.write_bytes(data)
    games, refusal = until_refused(path)
    assert games == GAMES[:count]
    assert message in refusal


def test_a_wrong_argument_is_refused_at_the_call(path):
    with pytest.raises(ph.RecordError, match="cannot be read"):
        records.load_many(path)
    with pytest.raises(TypeError, match="not iterable"):
        records.save_many(GAMES[0], path)
    with pytest.raises(ph.RecordError, match="cannot be written"):
        records.save_many(GAMES, path / "no folder")
    assert not path.exists()
