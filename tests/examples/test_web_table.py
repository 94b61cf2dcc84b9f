import json
import os
import random
import re
import runpy
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import pyhearts as ph
from pyhearts import records
from tests.support.random_games import plays_in

FOLDER = Path(__file__).parents[2] / "docs" / "examples" / "web_table"
SEED = 987_654_321_987
CORNER = {"x": 8, "y": 30}  # The part of a card that its neighbour does not cover.
PATIENCE = 60

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    yield runpy.run_path(str(FOLDER / "server.py"))
    del sys.modules["table"]


@pytest.fixture
def links():
    """Each seat's link, from a server started as the guide says."""
    options = ["--port", "0", "--pace", "0", "--seed", str(SEED)]
    with subprocess.Popen(
        [sys.executable, FOLDER / "server.py", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield [server.stdout.readline().split()[-1] for _ in range(4)]
        finally:
            server.terminate()
        assert server.stderr.read() == ""


@contextmanager
def serving(example, state):
    """The link to seat 0 of a table that starts from `state`."""
    app = example["make_app"](example["Table"](state), {"secret": 0}, 0)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        link = f"http://127.0.0.1:{listener.getsockname()[1]}/#secret"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield link
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(chromium):
    """Opens a link in a browser of its own. Gives the page, and every frame that it receives."""
    pages, faults = [], []

    def open_link(link):
        page, frames = chromium.new_page(), []
        page.set_default_timeout(PATIENCE * 1000)
        page.on(
            "websocket", lambda line: line.on("framereceived", lambda text: frames.append(text))
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(link)
        pages.append(page)
        return page, frames

    yield open_link
    for page in pages:
        page.close()
    assert faults == []


def shown(page, selector="#hand .card"):
    return page.eval_on_selector_all(selector, "all => all.map(card => card.dataset.card)")


def click(page, card):
    page.click(f'#hand [data-card="{card}"]', position=CORNER)


def play_a_card(page):
    card = shown(page, "#hand .card:not(.illegal)")[0]
    click(page, card)
    expect(page.locator(f'#hand [data-card="{card}"]')).to_have_count(0)


def next_to_play(pages):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for page in pages:
            if page.inner_text("#status") in ("Your turn.", "Your lead."):
                return page
        pages[0].wait_for_timeout(20)
    pytest.fail("Nobody's turn came.")


def cards_named(message):
    """Every card anywhere in a message, as a code or as a symbol, but for the rules' own."""
    text = re.sub(r'"card_points": \{.*?\}', "", json.dumps(message, ensure_ascii=False))
    return {ph.Card(card) for card in re.findall(r"\b(?:10|[2-9TJQKA])(?:[CDHS]\b|[♣♦♥♠])", text)}


def true_hand(south, north):
    """The hand played again from the seed. Between them, these two saw all four passes."""
    state = ph.new_game(seed=SEED)
    for seat, cards in enumerate([south.passed, north.received, north.passed, south.received]):
        state = ph.apply_pass(state, seat, cards)
    states = [state]
    for card in plays_in(south):
        states.append(ph.play_card(states[-1], card))
    return states


def assert_no_frame_tells_too_much(frames, seat, states):
    dealt = ph.new_game(seed=SEED).hands[seat]
    known, everything = set(dealt), set()
    for frame in frames:
        message = json.loads(frame)
        if message["type"] == "update":
            view = records.view_from_dict(message["view"])
            assert view.seat == seat
            if view.phase is not ph.Phase.PASSING:
                state = states[len(plays_in(view))]
                assert view == ph.view(state, seat)
                known = {*dealt, *state.hands[seat], *plays_in(state)}
        assert cards_named(message) <= known
        assert str(SEED) not in frame
        everything |= cards_named(message)
    assert len(everything) == 52


def test_two_browsers_play_a_hand_and_each_is_told_only_what_its_seat_knows(links, visit):
    (south, south_frames), (north, north_frames) = visit(links[0]), visit(links[2])
    markup = "<img src=x><b>Ada"
    expect(south.locator("#name")).to_have_value("South")
    south.fill("#name", markup)
    expect(north.locator(".seat bdi")).to_have_text([markup, "West", "North", "East"])
    for page in south, north:
        page.click("#ready")
    for page in south, north:
        expect(page.locator("#pass")).to_be_visible()
        first, *others = shown(page)[:4]
        for card in (first, first, *others):  # The second click puts the first card back.
            click(page, card)
        page.click("#pass")

    refused = False
    for turn in range(26):
        page = next_to_play([south, north])
        if not refused and (illegal := shown(page, "#hand .illegal")) and turn > 3:
            click(page, illegal[0])
            refused = True
            expect(page.locator("#error")).to_contain_text(re.compile("follow suit|broken"))
        if turn == 10:
            before = [page.inner_html(part) for part in ("#hand", "#log", "#sheet")]
            page.reload()
            expect(page.locator("#status")).to_contain_text("Your")
            assert [page.inner_html(part) for part in ("#hand", "#log", "#sheet")] == before
        play_a_card(page)
    assert refused

    for page in south, north:
        expect(page.locator("#ready")).to_have_text("Next hand")
        assert page.locator("img, b").count() == 0
    last = [json.loads(frames[-1])["view"] for frames in (south_frames, north_frames)]
    states = true_hand(*map(records.view_from_dict, last))
    assert_no_frame_tells_too_much(south_frames, 0, states)
    assert_no_frame_tells_too_much(north_frames, 2, states)
    totals = ["Total", *map(str, states[-1].totals)]
    expect(north.locator("#sheet tr:last-child th")).to_have_text(totals)

    south.click("#ready")
    expect(south.locator("#status")).to_contain_text("Waiting for")
    north.close()
    south.click("#replace_absent")
    expect(south.locator("#pass")).to_contain_text("East")
    assert ph.CardSet(shown(south)) == ph.next_hand(states[-1]).hands[0]


def test_a_shooter_chooses_in_the_browser_wins_and_starts_a_new_game(example, visit):
    hands = ["2C QS", "2D 2S", "3D 3S"]
    removed = ph.CardSet(ph.Card) - " ".join(hands)
    rules = ph.Rules(
        players=3, removed=removed, pass_cycle=(0,), pass_count=1, moon="choice", max_hands=1
    )
    with serving(example, ph.from_hands(hands, rules)) as link:
        page, _ = visit(link)
        page.click("#ready")
        for _ in range(2):
            play_a_card(next_to_play([page]))
        page.click("#subtract")
        expect(page.locator("#status")).to_contain_text("won the game")
        expect(page.locator("#sheet tr:last-child th")).to_have_text(["Total", "-13", "0", "0"])
        page.click("#ready")
        expect(page.locator("#sheet tr:last-child th")).to_have_text(["Total", "0", "0", "0"])
        expect(page.locator("#log li")).to_have_count(0)
        page.goto(link + "-mistyped")
        expect(page.locator("#status")).to_contain_text("not a seat at this table")


def dial(link):
    return connect(link.replace("http", "ws", 1).replace("#", "seat?secret="), proxy=None)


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
    '{"type": "play"}',
    '{"type": "play", "card": 7}',
    '{"type": "play", "card": "2C", "seat": 1}',
    '{"type": "pass", "cards": "2C 3C 4C"}',
    '{"type": "pass", "cards": ["1C"]}',
    '{"type": "pass", "cards": []}',
    '{"type": "moon", "choice": "add"}',
    '{"type": "name", "name": " "}',
    '{"type": "name", "name": "\\ud800"}',
    json.dumps({"type": "name", "name": "x" * 21}),
    '{"type": "ready"}',
]


def test_a_bad_message_gets_an_error_a_wrong_link_gets_nothing_and_the_game_goes_on(links):
    assert len({link.split("#")[1] for link in links if len(link.split("#")[1]) >= 22}) == 4
    with dial(links[1][:-1]) as stranger, pytest.raises(ConnectionClosed, match="4404"):
        stranger.recv(PATIENCE)
    with dial(links[1]) as west:
        west.send('{"type": "ready"}')
        hand = reply(west, lambda message: message["started"])["view"]["hand"]
        for text in MALFORMED:
            west.send(text)
            assert reply(west, lambda message: message["type"] == "error")["message"]
        west.send(json.dumps({"type": "pass", "cards": hand[:3]}))
        assert reply(west, lambda message: message["legal"])["view"]["passed"] == hand[:3]


def tell(table, seat, kind, **fields):
    table.handle(seat, json.dumps({"type": kind, **fields}))


def test_nobody_moves_for_another_seat(example):
    rules = ph.Rules(pass_cycle=(0,), card_points={"QS": 13}, moon="choice")
    table = example["Table"](ph.new_game(rules, seed=1))
    for seat in range(4):
        table.arrive(seat)
    with pytest.raises(ph.HeartsError, match="not started"):
        tell(table, table.state.turn, "play", card="2C")
    for seat in range(4):
        tell(table, seat, "ready")
    while (before := table.state).waiting_for:
        [seat], cards = before.waiting_for, ph.legal_moves(before)
        kind, fields = ("play", {"card": str(cards[0])}) if cards else ("moon", {"choice": "add"})
        for other in {0, 1, 2, 3} - {seat}:
            with pytest.raises(ph.HeartsError):
                tell(table, other, kind, **fields)
            tell(table, other, "replace_absent")
        table.move_bots()
        assert table.state is before
        tell(table, seat, kind, **fields)
    assert kind == "moon"


@pytest.mark.parametrize("preset", ph.Rules.PRESETS)
def test_a_person_who_comes_late_takes_over_from_a_bot_and_finishes_the_game(example, preset):
    table = example["Table"](ph.new_game(ph.Rules.preset(preset, max_hands=2), seed=2))
    rng = random.Random(0)
    table.arrive(0)
    tell(table, 0, "ready")
    while table.state.phase is not ph.Phase.GAME_OVER:
        if len(table.state.tricks) == 3 and 1 not in table.present:
            table.arrive(1)
        table.move_bots()
        for seat in table.present:
            update = table.update(seat, 0)
            if update["legal"]:
                tell(table, seat, "play", card=rng.choice(update["legal"]))
            elif seat in update["view"]["waiting_for"]:
                tell(table, seat, "pass", cards=update["view"]["hand"][:3])
            elif update["view"]["phase"] == "hand_over":
                tell(table, seat, "ready")
        assert not set(table.bots_to_move()) & set(table.present)
    assert table.update(1, 0)["events"][-1]["type"] == "game_ended"
