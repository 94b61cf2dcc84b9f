"""Damages good input for each parser. Anything but a result or its own error is a fault.

Run: python -m benchmarks.stress.fuzz --tries 20000
"""

import argparse
import gzip
import json
import random
import re
import tempfile
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

import pyhearts as ph
from pyhearts import bots, records, render
from pyhearts.arena import Engine
from pyhearts.arena.entrants import read_entrant
from pyhearts.records.rules_text import rules_from_text, rules_to_text
from pyhearts.records.settings import read_settings
from pyhearts.terminal.preferences import Preferences
from pyhearts.terminal.statistics import Statistics
from pyhearts.terminal.storage import from_json

SAMPLES = Path(__file__).parents[2] / "tests" / "records" / "samples"
STATE = records.load(SAMPLES / "game-1.json")
GAMES = [
    STATE,
    *(records.load(SAMPLES / f"game-{version}.json") for version in (2, 3, "3-gong-zhu")),
]
PIECES = [
    *[
        "0",
        "-1",
        "7",
        "1.5",
        "1e999",
        "NaN",
        "-Infinity",
        "99999999999999999999",
        "true",
        "null",
        "none",
        "[]",
        "{}",
        "[[]]",
        "[null]",
    ],
    *[
        '""',
        '"QS"',
        '"2c"',
        '{"a":1}',
        '["QS","QS"]',
        "[0,0,0,0]",
        '"\\ud800"',
        '"\\u0000"',
        '"add"',
        '"view"',
    ],
    *[
        "[",
        "]",
        "{",
        "}",
        '"',
        "'",
        ",",
        ":",
        "=",
        "/",
        "-",
        ".",
        "\\",
        "of",
        "の",
        "♠",
        "²",
        "٣",
        "½",
        "İ",
        "ß",
        "🂭",
        "年",
        "2月",
        "feb",
        "31st",
        "perfect",
        "victory",
    ],
    *[" ", "\n", "\r", "\t", "\0", "\x1b", "\ufeff", "\u202e", "\ud800", "9" * 5000, "[" * 2000],
]
TOKEN = re.compile(r'"[^"]*"|[\w-]+|\s+|.', re.DOTALL)
FLAT_VALUE = re.compile(r"\[[^][{}]*\]|\{[^][{}]*\}")


def damaged(text, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        # Whole tokens and values keep JSON well formed, so that the damage gets past its parser.
        spans = [m.span() for m in rng.choice([TOKEN, TOKEN, FLAT_VALUE]).finditer(text)]
        start, end = rng.choice(spans or [(0, 0)])
        other = text[slice(*rng.choice(spans or [(0, 0)]))]
        new = rng.choice([rng.choice(PIECES), other, other, "", chr(rng.randrange(0x3100))])
        text = text[:start] + new + text[rng.choice([start, end, end, end]) :]
    return text


def as_bytes(text, rng):
    data = text.encode(rng.choice(["utf-8"] * 4 + ["utf-16", "utf-32-be"]), "surrogatepass")
    return data[: rng.randrange(len(data) + 1)] if rng.random() < 0.05 else data


@contextmanager
def no_refusal():
    """What was read must be sound, so a refusal from here on is a fault like any other."""
    try:
        yield
    except ph.HeartsError as error:
        raise AssertionError("What was read cannot be used.") from error


def cards(rng, _):
    text = rng.choice(["QS", "10♥", "queen of spades", "スペードのＱ", "2c, 3d; 红桃 A 🂭"])
    rng.choice([ph.Card, ph.CardSet, ph.CardSet, ph.Rank, ph.Suit])(damaged(text, rng))


def hands(rng, _):
    text = rng.choice(
        [
            "♣ A K  ♦  ♥ 10 4",
            "Q98.J2..-",
            "S4.H.D9.CK",
            "A K♠, 2♦ 3♥",
            "S: A, K H: - ",
            "[ASKS, ♥Q]",
        ]
    )
    hand = ph.CardSet(damaged(text, rng))
    with no_refusal():
        assert ph.CardSet(repr(hand)) == hand


def saved_games(rng, _):
    saved = records.dumps(rng.choice(GAMES), info={"names": ["Ann", "Bob"], "odds": 0.5})
    text = as_bytes(damaged(saved, rng), rng)
    state = records.loads(text)
    info = records.loads_info(text)
    with no_refusal():
        assert records.loads(records.dumps(state)) == state
        assert records.loads_info(records.dumps(state, info=info)) == info
        assert list(render.transcript(state))


def many_games(rng, folder):
    data = (SAMPLES / "games-1.jsonl.gz").read_bytes()
    if rng.random() < 0.7:
        data = as_bytes(damaged(gzip.decompress(data).decode(), rng), rng)
        data = rng.choice([data, gzip.compress(data, 1)])
    else:
        at = rng.randrange(len(data))
        data = data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.randrange(3) :]
    (folder / "games.gz").write_bytes(data)
    for state in records.load_many(folder / "games.gz"):
        with no_refusal():
            assert records.loads(records.dumps(state)) == state


def messages(rng, _):
    state, seat = rng.choice(GAMES), rng.choice([0, 1, None])
    state = rng.choice([state, next(ph.replay(state))])
    message, read = rng.choice(
        [
            (ph.view(state, seat), records.view_from_dict),
            (rng.choice(ph.events(state, seat)), records.event_from_dict),
            (ph.Move(0, rng.choice(["QS", "add", "2C 3C 4C"])), records.move_from_dict),
        ]
    )
    data = None
    while data is None:
        with suppress(ValueError, RecursionError):  # From the caller's parser, not ours.
            data = json.loads(damaged(json.dumps(records.to_dict(message)), rng))
    read(data)


def positions(rng, _):
    text = rng.choice(
        [
            "A..3. ..4. Q.K.. ..A.5 leader=west table=4C taken=w:rest,e:.32.. totals=1,2,3,4 spot",
            '[Deal "N:AKQJ.AKQ.AKQ.AKQ ST98.HJT98.DJT9.CJT9 765.765.8765.876 -"] table=2C',
            "1: QS 2H / 3H 4H / AD 5H taken=0:rest hand_index=2 target=50 pass_cycle=scatter",
        ]
    )
    state = records.position_from_text(damaged(text, rng))
    with no_refusal():
        assert records.position_from_text(records.position_to_text(state)) == state


def record_logs(rng, folder):
    log = "Wins\n001 Victory 2004/06/05\n2. Perfect, Sun 6 June 2004 9:30\n3\tperfect\t2005年1月2日"
    (folder / "log.txt").write_bytes(as_bytes(damaged(log, rng), rng))
    book = records.RecordBook(folder / "book")
    book.path.unlink(missing_ok=True)
    added = book.import_log(folder / "log.txt", report=str.encode)
    with no_refusal():
        assert added == len(book.entries())


def engine_replies(rng, _):
    state, seat, move = rng.choice([(STATE, 1, "AC"), (ph.new_game(seed=7), 0, ["5C", "6C", "AS"])])
    reply = as_bytes(damaged(json.dumps({"id": 2, "move": move}), rng), rng)
    with mock.patch("pyhearts.arena.engine.Process") as process:
        process.run().ask.side_effect = [b'{"id": 1}\n', reply + b"\n"]
        with Engine(["engine"], seed=0) as engine:
            bots.act(state, seat, engine)


def bot_names(rng, _):
    text = rng.choice(["v2=random,seed=3", f"{__file__},depth=2", "a.b:C,x=1", "'python' e.py"])
    read_entrant(damaged(text, rng))


def house_rules(rng, _):
    text = rng.choice(
        [
            'sun=yes pass_cycle=[1, 0] removed=2C 2D 2H 2S card_points={"QS": 13} max_hands=none',
            "omnibus target=1,000 pass_cycle=left,across card_points=hearts:1,QS:13 ties=play-on",
            "kitty=first-trick kitty_size=4 teams=2 pass_cycle=scatter,hold unpassable=QS KS AS",
        ]
    )
    rules = rules_from_text(damaged(text, rng))
    with no_refusal():
        assert rules_from_text(rules_to_text(rules)) == rules


def bot_settings(rng, _):
    read_settings(damaged("playouts=1,000, name='x y',weights={'QS': [1, -1.5]},on=true", rng))


def terminal_files(rng, _):
    name, kind = rng.choice([("options-1.json", Preferences), ("statistics-1.json", Statistics)])
    text = (SAMPLES.parents[1] / "terminal" / "samples" / name).read_text(encoding="utf-8")
    from_json(as_bytes(damaged(text, rng), rng), kind)


PARSERS = [
    terminal_files,
    cards,
    hands,
    saved_games,
    many_games,
    messages,
    positions,
    record_logs,
    engine_replies,
    bot_names,
    house_rules,
    bot_settings,
]
# The errors that the manual names. Any other parser may raise any `HeartsError`.
ERRORS = {
    **dict.fromkeys([cards, hands], ph.CardError),
    **dict.fromkeys([saved_games, many_games, messages, positions, record_logs], ph.RecordError),
    house_rules: (ph.RulesError, ph.CardError),
}


def fuzz(parser, tries):
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(tries):
            try:
                parser(random.Random(seed), Path(folder))
                outcomes["read"] += 1
            except ERRORS.get(parser, ph.HeartsError) as error:
                str(error).encode()  # The message can be printed.
                outcomes["refused"] += 1
            except Exception as error:
                error.add_note(f"From {parser.__name__}, with seed {seed}.")
                raise
    return outcomes


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--tries", type=int, default=20_000)
    tries = arguments.parse_args().tries
    for each in PARSERS:
        print(each.__name__, dict(fuzz(each, tries)), flush=True)
