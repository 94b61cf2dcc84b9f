import gzip
import json
import os
import random
import zlib

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.testing.variants import variant
from tests.support.records import SAMPLES, after, played_out

HEADER = b'{"format":"pyhearts-games","version":1}\n'
GAMES = [after(ph.new_game(seed=seed), 6, seed) for seed in range(3)]


@pytest.fixture(params=["games.jsonl.gz", "games.jsonl"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.fixture
def zipped(tmp_path):
    return tmp_path / "games.jsonl.gz"


def then_failing(games):
    yield from games
    raise ConnectionError("The source failed.")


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


def test_a_file_of_format_1_still_loads_and_each_line_written_is_a_saved_game(zipped):
    games = [records.load(SAMPLES / f"game-{version}.json") for version in (1, 2)]
    sample = SAMPLES / "games-1.jsonl.gz"
    assert list(records.load_many(sample)) == games
    records.save_many(games, zipped)
    header, *lines = gzip.decompress(zipped.read_bytes()).splitlines(keepends=True)
    assert (header, [*map(records.loads, lines)]) == (HEADER, games)


def test_a_file_cut_anywhere_gives_every_whole_game_and_then_says_so(zipped):
    records.save_many(GAMES, zipped)
    data = zipped.read_bytes()
    for size in [*range(2, len(data) - 20, 7), *range(len(data) - 20, len(data))]:
        zipped.write_bytes(data[:size])
        whole = max(zlib.decompressobj(31).decompress(data[:size]).count(b"\n") - 1, 0)
        games, message = until_refused(zipped)
        assert games == GAMES[:whole]
        assert f"is cut short, after {whole} whole game" in message


def test_a_new_file_holds_each_game_before_the_next_is_asked_for(path):
    def games():
        for count, state in enumerate(GAMES, 1):
            yield state
            assert until_refused(path)[0] == GAMES[:count]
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


def test_a_run_that_fails_at_once_makes_no_file(path):
    with pytest.raises(ConnectionError):  # The source's own error, not blamed on the file.
        records.save_many(then_failing([]), path)
    assert list(path.parent.iterdir()) == []


@pytest.mark.parametrize(("first", "retry", "kept"), [(0, 2, 2), (1, 3, 3), (3, 1, 3)])
def test_of_two_failed_runs_the_one_that_got_further_is_kept(path, first, retry, kept):
    for count in first, retry:
        with pytest.raises(ConnectionError):
            records.save_many(then_failing(GAMES[:count]), path)
    assert until_refused(path) == (GAMES[:kept], f"{path} is cut short, after {kept} whole games.")
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_run_takes_the_place_of_an_empty_file_but_of_no_other_kind(path):
    for before in b"My notes", b"":
        path.write_bytes(before)
        with pytest.raises(ConnectionError):
            records.save_many(then_failing(GAMES), path)
        assert (path.read_bytes() == before) == bool(before)
    assert until_refused(path)[0] == GAMES


@pytest.mark.skipif(os.name != "posix", reason="Windows refuses to replace an open file")
@pytest.mark.parametrize("given_before", [0, 1, 3])
def test_of_two_calls_at_once_each_returns_with_its_own_games_in_the_file(path, given_before):
    others = [ph.new_game(seed=9)]

    def games():
        yield from GAMES[:given_before]
        assert records.save_many(others, path) == 1
        assert list(records.load_many(path)) == others
        yield from GAMES[given_before:]

    assert records.save_many(games(), path) == 3
    assert list(records.load_many(path)) == GAMES
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("name", ["x.jsonl", "x", "x.gz.txt"])
def test_only_a_name_that_ends_in_gz_is_compressed(zipped, name):
    plain = zipped.with_name(name)
    for each in plain, zipped:
        records.save_many(GAMES, each)
    assert plain.read_bytes() == gzip.decompress(zipped.read_bytes())


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
def test_a_pipe_is_given_whole_lines_alone(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        records.save_many(GAMES, pipe)
        header, *lines = reader.read().splitlines(keepends=True)
    assert (header, [*map(records.loads, lines)]) == (HEADER, GAMES)


SPELLINGS = {
    "as written": lambda text: text.encode(),
    "blank lines": lambda text: f"\n{text}\n \n".replace("}\n", "}\n\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_loads_the_same_unzipped_or_saved_again_whatever_its_name(path, spelling, pack):
    text = (HEADER + b"".join(map(line_of, GAMES))).decode()
    path.write_bytes(pack(SPELLINGS[spelling](text)))
    assert list(records.load_many(path)) == GAMES


def test_files_that_are_joined_end_to_end_load_as_one(path):
    parts = []
    for games in GAMES[:2], [], GAMES[2:]:
        records.save_many(games, path)
        parts.append(path.read_bytes())
    path.write_bytes(b"".join(parts))
    assert list(records.load_many(path)) == GAMES


def test_an_unzipped_file_that_is_cut_within_a_line_says_so(tmp_path):
    path = tmp_path / "games.jsonl"
    records.save_many(GAMES, path)
    path.write_bytes(path.read_bytes()[:-40])
    assert until_refused(path) == (GAMES[:2], f"{path} is cut short, after 2 whole games.")


@pytest.mark.parametrize("padding", [0, 33 * 2**20])
def test_load_says_that_a_file_of_many_games_is_for_load_many(path, padding):
    records.save_many(GAMES, path)
    os.truncate(path, path.stat().st_size + padding)
    with pytest.raises(ph.RecordError, match=r"file of many games.* with load_many"):
        records.load(path)


def test_a_hand_takes_under_250_bytes_even_as_a_game_of_its_own(zipped):
    rng = random.Random(0)
    games = (played_out(ph.new_game(seed=rng.getrandbits(128)), n) for n in range(200))
    records.save_many(games, zipped)
    assert zipped.stat().st_size < 250 * 200


def line_of(state, **changes):
    return json.dumps(json.loads(records.dumps(state)) | changes).encode() + b"\n"


ONE_GAME = gzip.compress(HEADER + line_of(GAMES[0]))


@pytest.mark.parametrize(
    ("data", "count", "message"),
    [
        (b"", 0, "is empty."),
        (line_of(GAMES[0]), 0, "is not a file from save_many"),
        (records.dumps(GAMES[0]).encode(), 0, "One saved game is for load"),
        (gzip.compress(line_of(GAMES[0])), 0, "is not a file from save_many"),
        (ONE_GAME + gzip.compress(HEADER.replace(b"1", b"2")), 1, "upgrade pyhearts"),
        (HEADER + line_of(GAMES[0]) + b"\n\xff\n", 1, "game 2: This is not JSON"),
        (gzip.compress(HEADER.replace(b"1", b"2")), 0, "upgrade pyhearts"),
        (ONE_GAME + gzip.compress(line_of(GAMES[0], version=4)), 1, "upgrade pyhearts"),
        (ONE_GAME + gzip.compress(line_of(GAMES[0], hands=[])), 1, "game 2: hands is empty"),
        (ONE_GAME + gzip.compress(b"[]\n"), 1, "game 2: This is not a saved game"),
        (ONE_GAME[:-8] + bytes(8), 1, "is damaged (CRC check failed"),
        (ONE_GAME + gzip.compress(b" " * 2**20, 1) * 40, 1, "game 2: It is too large"),
    ],
    ids=range(12),
)
def test_a_fault_is_reported_after_the_games_before_it(tmp_path, data, count, message):
    path = tmp_path / "games"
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
