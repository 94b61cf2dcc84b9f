"""The web table without a browser: its messages, its words, its options and its files."""

import ast
import json
import random
import re
import shutil
import sys
from argparse import Namespace
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import pyhearts as ph
from pyhearts import bots, records, render
from tests.records.typescript import TYPES
from tests.support.programs import npm_tool
from tests.support.web_table import (
    FOLDER,
    PATIENCE,
    Client,
    Solo,
    Table,
    move_bots,
    server,
    serving,
    started,
)

SAMPLES = Path(__file__).parent / "samples"
SAMPLE_FACTS = (
    (2, 14, 2, 14),
    6,
    ph.CardSet("3C 4D 3H 5H 9H JH QH 2S 4S 6S JS KS"),
)  # As 1.1.0 gave them.


def dial(address, secret):
    return connect(f"{address.replace('http', 'ws', 1)}seat?secret={secret}", proxy=None)


def reply(line, wanted):
    while not wanted(message := json.loads(line.recv(PATIENCE))):
        pass
    return message


MALFORMED = [
    "",
    "{",
    "null",
    "[" * 5000,
    b"\xff\x00",
    '{"type": "deal"}',
    '{"type": "move"}',
    '{"type": "claim"}',
    *(
        json.dumps({"type": "move", "seat": 1, "choice": choice})
        for choice in (7, "2C", "2C 3C 4C", ["1C"], [], [["2C"], None, {}], ["add"], "add")
    ),
    '{"type": "move", "seat": 1, "choice": ' + "9" * 5000 + "}",
    '{"type": "name", "name": "\\u200b"}',
    '{"type": "name", "name": " "}',
    '{"type": "name", "name": "\\ud800"}',
    json.dumps({"type": "name", "name": "x" * 21}),
    '{"type": "ready"}',
    *(json.dumps({"type": "level", "level": level}) for level in (0, 9, True, "5", 5.0)),
]


def test_a_bad_message_gets_an_error_a_wrong_link_gets_nothing_and_the_game_goes_on():
    with serving(Table(ph.new_game(seed=1))) as address:
        with dial(address, "7") as stranger, pytest.raises(ConnectionClosed, match="4404"):
            stranger.recv(PATIENCE)
        with dial(address, "1&language=xx") as west:
            assert "language must be" in json.loads(west.recv(PATIENCE))["message"]
        with dial(address, "1") as west:
            west.send('{"type": "ready"}')
            hand = reply(west, lambda message: message["started"])["view"]["hand"]
            for text in MALFORMED:
                west.send(text)
                assert reply(west, lambda message: message["type"] != "update")["message"]
            west.send(json.dumps({"type": "move", "seat": 1, "choice": hand[:3]}))
            view = reply(west, lambda message: message["view"]["legal"])["view"]
            assert view["passed"] == hand[:3]
            west.send("ping")
            assert reply(west, lambda message: message["type"] != "update") == {"type": "pong"}


def tell(table, seat, kind, /, **fields):
    table.handle(seat, json.dumps({"type": kind, **fields}))


def test_nobody_moves_for_another_seat():
    rules = ph.Rules(pass_cycle=(0,), card_points={"QS": 13}, moon="choice")
    table = Table(ph.new_game(rules, seed=1))
    for seat in range(4):
        table.arrive(seat)
    with pytest.raises(ph.HeartsError, match="not started"):
        tell(table, table.state.turn, "move", seat=table.state.turn, choice="2C")
    for seat in range(4):
        tell(table, seat, "ready")
    while (before := table.state).waiting_for:
        [seat] = before.waiting_for
        choice = str(next(ph.available_moves(ph.view(before, seat))).choice)
        for other in {0, 1, 2, 3} - {seat}:
            with pytest.raises(ph.RecordError, match=f"this client has seat {other}"):
                tell(table, other, "move", seat=seat, choice=choice)
            with pytest.raises(ph.IllegalMoveError):
                tell(table, other, "move", seat=other, choice=choice)
            with pytest.raises(ph.HeartsError, match="claim on your lead"):
                tell(table, other, "claim")
            tell(table, other, "replace_absent")
        with pytest.raises(ph.HeartsError, match="spectator"):
            tell(table, None, "move", seat=seat, choice=choice)
        move_bots(table)
        assert table.state is before
        tell(table, seat, "move", seat=seat, choice=choice)
    assert choice == "add"


def started_table(state, seats=(0,)):
    table = Table(state)
    for seat in seats:
        table.arrive(seat)
    for seat in seats:
        tell(table, seat, "ready")
    return table


def cards_named(update):
    """Every card anywhere in an update, as a code or as a symbol, but for the rules' own."""
    text = json.dumps(
        json.loads(
            json.dumps(update),
            object_hook=lambda each: {k: each[k] for k in each.keys() - {"rules", "refusal"}},
        ),
        ensure_ascii=False,
    )
    card = r"(?<![0-9A-Za-z])(?:10|[2-9TJQKA])(?:[CDHS](?![A-Za-z])|[♣♦♥♠])"
    return set(map(ph.Card, re.findall(card, text)))


def answer(update, rng):
    """What a person may press, going by the update alone, as the page must."""
    view, text = update["view"], update["text"]
    move = {"type": "move", "seat": view.get("seat")}
    if "claim" in text["buttons"]:
        return {"type": "claim"}
    if view.get("legal"):
        return move | {"choice": rng.choice(view["legal"])}
    if selection := text.get("selection"):
        return move | {"choice": rng.sample(selection["cards"], len(selection["places"]))}
    if "add" in text["buttons"]:
        return move | {"choice": "add"}
    return {"type": "ready"} if view["phase"] == "hand_over" and text["buttons"] else None


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("windows", "en"),
        ("gong_zhu target=9000", "zh"),
        ("gong_zhu target=9000 teams=2 pass_cycle=left kitty=first_trick", "ja"),
        ("black_maria kitty=last_trick", "ja"),
        ("omnibus teams=2 moon=choice card_points=QS:13", "zh"),
        ("hooligan players=5 pass_cycle=scatter unpassable=QS", "en"),
        ("spot players=6 teams=3 kitty=first_points moon=safe pass_cycle=scatter,right", "ja"),
        ("teams=2 kitty=first_trick moon=safe pass_cycle=scatter unpassable=QS KS AS", "zh"),
    ],
)
def test_people_finish_a_game_under_any_rules_and_nobody_is_told_a_card_too_soon(typed, language):
    table = started_table(ph.new_game(records.rules_from_text(f"{typed} max_hands=2"), seed=2))
    rng, clients = random.Random(0), [Client(table, seat, language) for seat in (0, None)]
    told = {0: [], None: [], 1: []}
    while table.state.phase is not ph.Phase.GAME_OVER:
        if len(table.state.tricks) == 3 and 1 not in table.present:
            table.arrive(1)  # Somebody who comes late takes over from a bot.
            clients.append(Client(table, 1, language))
        assert not set(table.bots_to_move()) & set(table.present)
        move_bots(table)
        for client in clients:
            state, update = table.state, client.update()
            view = ph.view(state, client.seat)
            known = {card for _, card in state.plays}
            if state.phase is not ph.Phase.EXPOSING:
                known = known.union(*state.exposed)
            if client.seat is not None:
                known |= {*state.hands[client.seat], *view.passed}
            if state.kitty_taker is not None and (
                state.kitty_taker == client.seat or not any(state.hands)
            ):
                known |= set(state.kitty)
            assert cards_named(update) <= known
            assert not re.search("[a-z]{3}", words_in(update["text"])) or language == "en"
            told[client.seat] += update["events"]
            if message := answer(update, rng):
                assert client.ask(json.dumps(message)) is None
    for client in clients:
        update = client.update()
        events = map(records.event_from_dict, told[client.seat] + update["events"])
        assert tuple(events) == ph.events(table.state, client.seat)
        assert len(cards_named(update)) >= len(table.state.rules.deck)
        points = [int(re.match(r"-?\d+", each["points"])[0]) for each in update["text"]["plates"]]
        assert tuple(points) == table.state.sheet[-1].scores
        english = re.findall("[a-z]{3,}", json.dumps(words_in(update["text"]), ensure_ascii=False))
        assert bool(english) == (language == "en")


def words_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return " ".join(map(words_in, value))
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(("language", "others"), [("en", "West"), ("ja", "西"), ("zh", "西家")])
def test_a_refusal_names_the_players_in_the_language_of_the_browser(language, others):
    hands = ["3C QS", "2C 2S", "4C 3S", "5C 4S"]
    rules = ph.Rules(removed=ph.CardSet(ph.Card) - " ".join(hands), pass_cycle=(0,))
    table = started_table(ph.from_hands(hands, rules))
    tell(table, 0, "name", name="Ada")
    sent = Client(table, 0, language).ask('{"type": "move", "seat": 0, "choice": "3C"}')
    assert (sent["type"], sent["reason"], sent["turn"]) == ("illegal_move", "out_of_turn", 1)
    refusal = sent["message"]
    assert "Ada" in refusal
    assert others in refusal
    assert ("turn" in refusal) == (language == "en")


def names_shown(table):
    return tuple(plate["name"] for plate in Client(table, 1, "en").update()["text"]["plates"])


@pytest.mark.parametrize("name", ["Ada", " aDA ", "Ａｄａ", "A\u200bda", "north", "北", "东家"])
def test_no_two_seats_show_the_same_name_in_any_language(name):
    table = Table(ph.new_game(seed=1))
    tell(table, 0, "name", name="Ada")
    with pytest.raises(ph.HeartsError, match="Another seat has that name"):
        tell(table, 1, "name", name=name)
    assert names_shown(table) == ("Ada", "West", "North", "East")


def test_a_player_may_respell_their_own_name_and_take_one_that_was_given_up():
    table = Table(ph.new_game(seed=1))
    for seat, name in (0, "ada"), (0, "Ada"), (1, "South"), (2, "山田\u3000花子"):
        tell(table, seat, "name", name=name)
    assert names_shown(table) == ("Ada", "South", "山田 花子", "East")


def open_table(path, **given):
    defaults = {"rules": None, "players": None, "house_rules": "", "seed": 1, "save": path}
    storage = server.Storage(path)
    try:
        return server.open_table(Namespace(**defaults | given), storage)
    finally:
        storage.lock.release()


def test_a_second_server_refuses_a_file_that_is_in_use_under_any_name(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    link.symlink_to(path)
    with started("--port", 0, "--save", path):
        for name in path, link:
            with pytest.raises(ph.HeartsError, match="Another server is using"):
                open_table(name)
    assert open_table(path)[0].state == records.load(path)  # The first one was killed.


def test_a_new_game_never_takes_the_place_of_a_finished_one(tmp_path):
    path = tmp_path / "game.json"
    finished = [ph.quit_game(ph.new_game(seed=seed)) for seed in (1, 2)]
    for game in finished:
        records.save(game, path)
        storage = server.Storage(path)
        options = Namespace(rules=None, players=None, house_rules="", seed=None, save=path)
        table, seats = server.open_table(options, storage)
        table.handle(0, '{"type": "ready"}')
        storage.save(table, seats)
        storage.lock.release()
        assert records.load(path).phase is ph.Phase.PASSING
    assert [records.load(kept) for kept in sorted(tmp_path.glob("game-*"))] == finished


def test_the_three_options_give_the_rules_and_a_kept_game_keeps_its_own(tmp_path):
    path, options = tmp_path / "game.json", {"rules": "omnibus", "players": 6}
    table, seats = open_table(path, **options, house_rules="Teams=3, pass_cycle=across")
    assert table.state.rules == ph.Rules.preset("omnibus", players=6, teams=3, pass_cycle=(3,))
    assert list(seats.values()) == [0, 1, 2, 3, 4, 5, None]
    assert min(map(len, seats)) >= 22
    again, same_seats = open_table(path, seed=2)
    assert (again.state, same_seats) == (table.state, seats)
    with pytest.raises(ph.HeartsError, match="has other rules"):
        open_table(path, **options)


@pytest.mark.parametrize("hand_is_over", [False, True])
def test_the_server_takes_up_any_saved_game(tmp_path, hand_is_over):
    state = ph.new_game(seed=3)
    state = bots.advance(state, dict.fromkeys(range(3 + hand_is_over), bots.RandomBot(seed=0)))
    records.save(state, tmp_path / "game.json")
    table, _ = open_table(tmp_path / "game.json")
    table.arrive(3)
    tell(table, 3, "ready")
    assert table.state == (ph.next_hand(state) if hand_is_over else state)
    assert "send" in Client(table, 3, "en").update()["text"]["buttons"]


def test_the_names_are_in_the_saved_game_and_its_other_details_stay_with_it(tmp_path):
    path = tmp_path / "game.json"
    info = {"names": ["Ann", "", "", "Di"], "club": "Tuesdays"}
    records.save(ph.quit_game(ph.new_game(seed=1)), path, info=info)
    storage = server.Storage(path)
    table, _ = storage.load(ph.new_game())
    for kind, fields in ("name", {"name": "Bob"}), ("ready", {}):
        tell(table, 1, kind, **fields)
        storage.save(table, {})
    names = ["Ann", "Bob", "", "Di"]
    assert records.load_info(tmp_path / "game-1.json") == info | {"names": names}
    assert records.load_info(path) == {"names": names}
    storage.lock.release()
    records.save(table.state, path, info={"names": ["Ann", 2, 3, 4]})
    with pytest.raises(ph.HeartsError, match="must be 4 strings"):
        open_table(path)


def assert_is_the_sample(table):
    assert (table.names, table.people, table.game) == (["Ann", "", "花子", ""], {0, 2}, 1)
    assert table.level == 5  # The only bot that 1.1.0 had here.
    state = table.state
    assert state.rules == ph.Rules.preset("omnibus", teams=2)
    assert (state.totals, len(state.plays), state.hands[0]) == SAMPLE_FACTS


def test_the_files_of_a_table_from_1_1_0_open_whole_and_are_kept_so(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    secrets = json.loads((SAMPLES / "game-1.1.0.json.seats").read_bytes())["secrets"]
    for _ in range(2):
        table, seats = open_table(tmp_path / "game-1.1.0.json")
        assert_is_the_sample(table)
        assert seats == dict(zip(secrets, [0, 1, 2, 3, None], strict=True))


def test_the_game_that_a_browser_kept_under_1_1_0_opens_whole_and_is_kept_so():
    kept = (SAMPLES / "browser-1.1.0.json").read_text(encoding="utf-8")
    for _ in range(2):
        solo = Solo()
        assert solo.load(kept) == ""
        assert_is_the_sample(solo.table)
        kept = solo.save()
    assert records.loads_info(json.loads(kept)["saved_game"]) == {"names": solo.table.names}


@pytest.mark.parametrize("connection", ["page", "standalone"])
def test_the_page_fits_the_types_that_are_shipped(tmp_path, connection):
    shutil.copytree(FOLDER / "page", tmp_path, dirs_exist_ok=True)
    shutil.copy(FOLDER / connection / "connection.js", tmp_path)
    shutil.copy(TYPES, tmp_path)
    (tmp_path / "pyodide").mkdir()
    (tmp_path / "pyodide/pyodide.d.mts").write_text("export function loadPyodide(): Promise<any>;")
    options = "--strict --noEmit --allowJs --checkJs --target es2023 --module es2022"
    done = npm_tool("tsc", *options.split(), "table.js", "types.d.ts", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


SEATING = {"people": [0], "game": 1, "secrets": list("abcde")}
DAMAGE = {"names": [""]}, {"people": [4]}, {"secrets": 7}, {"secrets": ["a"]}, {"level": 9}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("game.json", "{"),
        ("game.json.seats", ""),
        ("game.json.seats", "[]"),
        *(("game.json.seats", json.dumps(SEATING | damage)) for damage in DAMAGE),
    ],
)
def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, file, text):
    open_table(tmp_path / "game.json")
    (tmp_path / file).write_text(text)
    with pytest.raises(ph.HeartsError, match=file):
        open_table(tmp_path / "game.json")
    assert (tmp_path / file).read_text() == text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--house-rules", "teams=3"], "teams"),
        (["--save", f"{__file__}/game.json"], "test_web_table.py"),
    ],
)
def test_options_that_cannot_work_stop_the_server_with_the_cause(
    options, cause, monkeypatch, tmp_path, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["server.py", "--port", "0", *options])
    with pytest.raises(SystemExit):
        server.main()
    assert cause in capsys.readouterr().err.splitlines()[-1]


def test_the_example_uses_only_public_names():
    public = {"ph": ph, "bots": bots, "records": records, "render": render}
    used = set()
    for path in FOLDER.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert not re.search(r"(from|import) pyhearts\.", source)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in public:
                used.add((node.value.id, node.attr))
    assert {(at, name) for at, name in used if name not in public[at].__all__} == {
        ("ph", "__file__")
    }
