"""The web table in Chromium, served and static. It is one module, to share a browser."""

import json
import re
import signal
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import pyhearts as ph
from pyhearts import analysis, bots, records, render
from pyhearts.analysis.review_page import review_page
from tests.support.programs import lacking, program
from tests.support.web_table import (
    CORNER,
    FOLDER,
    PATIENCE,
    PHONE,
    Table,
    build_play_page,
    held,
    move_bots,
    play_a_card,
    play_on,
    press,
    serving,
    serving_files,
    shown,
    started,
)

SEED = 987_654_321_987
LIFTED = '#hand [aria-pressed="true"]'
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# One renderer, and none for the browser's own pop-ups, saves a third of these tests' CPU time.
THRIFTY = [
    "--disable-gpu",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--process-per-site",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="module")
def chromium():
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LOOPBACK_ONLY + THRIFTY)


@pytest.fixture(scope="module")
def devices(chromium):
    options = {"desktop": {"viewport": {"width": 1000, "height": 600}}, "phone": PHONE}
    common = {"locale": "en-GB", "ignore_https_errors": True, "reduced_motion": "reduce"}
    return {device: chromium.new_context(**common, **each) for device, each in options.items()}


@pytest.fixture
def visit(devices):
    """Opens a link in a tab. Its `frames_received` are all that it receives."""
    pages, faults = [], []

    def open_link(link, device="desktop"):
        pages.append(page := devices[device].new_page())
        page.frames_received = frames = []
        page.faults = faults
        page.set_default_timeout(PATIENCE * 1000)
        page.on("websocket", lambda line: line.on("framereceived", lambda it: frames.append(it)))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(link)
        return page

    yield open_link
    for page in pages:
        page.close()
    assert faults == []


def in_play(state, people=(0,)):
    """A table whose game has started, and at which the bots have made their moves."""
    table = Table(state)
    table.people, table.game = set(people), 1
    while table.bots_to_move():
        move_bots(table)
    return table


def two_tricks(hands, **options):
    removed = ph.CardSet(ph.Card) - " ".join(hands)
    return ph.from_hands(hands, ph.Rules(players=3, removed=removed, pass_cycle=(0,), **options))


def settle(page):
    """Waits until the server has answered all that the page has sent: it answers in order."""
    before = len(page.frames_received)
    while sum("pong" in frame for frame in page.frames_received[before:]) < 2:
        page.wait_for_timeout(100)


def test_two_people_play_a_hand_while_a_third_watches(visit):
    table = Table(ph.new_game(seed=SEED))
    with serving(table) as address:
        south, north, watcher = (visit(f"{address}#{seat}") for seat in (0, 2, None))
        markup = "<img src=x><b>Ada"
        south.get_by_placeholder("South").press_sequentially(f"{markup}\n")
        expect(watcher.locator(".seat bdi")).to_have_text([markup, "West", "North", "East"])
        north.fill("#name", markup)
        north.keyboard.press("Tab")
        expect(north.locator("#name_error")).to_have_text("Another seat has that name.")
        expect(south.locator(".seat:has(i:text-is('you')) bdi")).to_have_text([markup])
        assert (south.input_value("#name"), north.input_value("#name")) == (markup, "")
        assert [page.inner_text("#notes") for page in (watcher, north)] == ["You are watching.", ""]
        for page in south, north:
            page.click("#ready")

        expect(south.locator("#send")).to_be_disabled()
        first, *others = shown(south)[:4]
        press(south, first, first, *others)  # The second click puts the first card back.
        south.reload()
        expect(south.locator("#send:enabled")).to_be_visible()
        assert shown(south, LIFTED) == others

        play_on(north)
        play_on(south, until="#hand .illegal")
        press(south, shown(south, "#hand .illegal")[0])
        expect(south.locator("#error")).to_contain_text(f"{markup} must")
        parts = ("#felt", "#hand", "#log", "#sheet")
        before = [south.inner_text(part) for part in parts]
        south.reload()
        expect(south.locator("#status")).to_contain_text("Your")
        assert [south.inner_text(part) for part in parts] == before
        play_on(south, until="#ready:not([hidden])")

        totals = ["Total", *map(str, table.state.totals)]
        for page in south, north, watcher:
            expect(page.locator("#sheet tr:last-child th")).to_have_text(totals)
            assert page.locator("img, b").count() == 0
            assert str(SEED) not in "".join(page.frames_received)
        assert watcher.locator("button:visible, input:visible").count() == 0
        assert not re.search(r'"(hand|passed|received)":\["', "".join(watcher.frames_received))

        south.click("#ready")
        expect(south.locator("#status")).to_have_text("Waiting for North.")
        north.close()
        expect(south.locator("#replace_absent")).to_have_text("Let a bot play for North")
        # This button takes the place of the last, so a quick click would count as a double click.
        south.press("#replace_absent", "Enter")
        expect(south.locator("#send")).to_have_text("Pass to East")
        assert ph.CardSet(shown(south)) == table.state.hands[0]

        watcher.goto(f"{address}#mistyped")
        expect(watcher.locator("#status")).to_contain_text("not a seat at this table")


def double_click(page, target, position=None):
    """The second click waits until the page has changed, as a person's does with a near server."""
    expect(target).to_be_visible()
    before = page.inner_text("#hand")
    target.click(position=position)
    page.wait_for_function("before => hand.innerText !== before", arg=before)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_double_click_makes_one_move(visit):
    table = in_play(ph.apply_pass(ph.new_game(seed=13), 0, "9S KS 5H"))
    with serving(table) as address:
        page = visit(f"{address}#0")
        double_click(page, held(page, "AC"), CORNER)
        settle(page)
        expect(page.locator("#status")).to_have_text("Your lead.")
        assert len(table.state.hands[0]) == 12

        table.state = bots.advance(table.state, [bots.HeuristicBot()] * 4)
        page.reload()
        double_click(page, page.locator("#ready"))
        assert (shown(page, LIFTED), page.inner_text("#error")) == ([], "")

        table.state = bots.advance(table.state, [bots.HeuristicBot()] * 4)
        page.reload()
        page.dblclick("#ready")  # This second click is quicker than the server.
        settle(page)
        assert (table.state.hand_index, page.inner_text("#error")) == (2, "")
        held(page, card := shown(page)[0]).dblclick(position=CORNER)
        assert shown(page, LIFTED) == [card]


def test_after_a_moon_the_plates_agree_with_the_sheet_and_the_winner_starts_again(visit):
    table = in_play(two_tricks(["2C QS", "2D 2S", "3D 3S"], moon="choice", max_hands=1))
    with serving(table) as address:
        page = visit(f"{address}#0")
        play_on(page, until="#subtract:not([hidden])")
        page.click("#subtract")
        expect(page.locator("#status")).to_have_text("The game is over. Player 1 wins.")
        expect(page.locator("#sheet tr:last-child th")).to_have_text(["Total", "-13", "0", "0"])
        expect(page.locator(".seat span")).to_have_text(["-13 points", "0 points", "0 points"])
        page.press("#ready", "Enter")
        expect(page.locator("#sheet tr:last-child th")).to_have_text(["Total", "0", "0", "0"])
        expect(page.locator("#log li")).to_have_text(["Hand 1, no pass."])


def test_the_keyboard_alone_passes_plays_and_deals(visit):
    hands = ["2C AD QS", "3C 2D 2S", "4C 3D 3S"]
    removed = ph.CardSet(ph.Card) - " ".join(hands)
    rules = ph.Rules(players=3, removed=removed, pass_cycle=(1, 0), pass_count=1)
    table = Table(ph.apply_pass(ph.apply_pass(ph.from_hands(hands, rules), 1, "2D"), 2, "3D"))
    with serving(table) as address:
        page = visit(f"{address}#0")

        def keys(names, leave_focus_on):
            for name in names.split():
                page.keyboard.press(name)
            expect(page.locator(f"{leave_focus_on}:focus")).to_be_visible()

        expect(page.locator("#ready")).to_be_visible()
        keys("Tab Enter", "#hand:has(.card)")
        keys("End ArrowRight ArrowLeft Space", '[data-card="AD"][aria-pressed="true"]')
        keys("Tab", "#send")
        keys("Enter", "#hand:has(.illegal)")
        keys("Enter ArrowRight", '[data-card="2C"]:has(~ .illegal)')  # This Enter plays nothing.
        page.keyboard.down("Enter")
        expect(page.locator("#status")).to_have_text("Your turn.")
        page.keyboard.down("Enter")  # It is held down, and repeats.
        page.keyboard.up("Enter")
        settle(page)
        assert (table.state.hands[0], page.inner_text("#error")) == (ph.CardSet("3D QS"), "")
        for left in (1, 0):
            expect(page.locator("#status")).to_contain_text("Your")
            keys("ArrowLeft", "#hand .card:not(.illegal)")
            page.keyboard.press("Enter")
            expect(page.locator("#hand .card")).to_have_count(left)
        expect(page.locator("#ready")).to_be_visible()
        keys("Tab", "#ready")
        keys("Enter", "#hand:has(.card)")


def test_enter_pressed_twice_neither_leads_to_the_next_trick_nor_starts_a_new_game(visit):
    table = in_play(two_tricks(["AC QS", "2C 2S", "3C 3S"], moon="none", max_hands=1))
    with serving(table) as address:
        page = visit(f"{address}#0")
        for card, status in ("AC", "Your lead."), ("QS", "The game is over."):
            held(page, card).press("Enter")
            expect(page.locator("#status")).to_contain_text(status)
            before = table.state
            page.keyboard.press("Enter")
            settle(page)
            assert table.state is before


def test_a_click_on_the_table_takes_the_keys_from_the_fields(visit):
    with serving(in_play(ph.new_game(seed=13))) as address:
        page = visit(f"{address}#0")
        page.fill("#name", "Ann")
        page.click("#felt")
        expect(page.locator(".seat bdi").first).to_have_text("Ann")
        page.focus("#language")
        page.click("#felt")
        page.keyboard.press("ArrowRight")
        assert (shown(page, ":focus"), page.input_value("#language")) == (shown(page)[:1], "en")


def test_the_server_answers_while_a_bot_of_the_chosen_level_thinks(visit, monkeypatch):
    levels, may_answer = [], threading.Event()

    def slow_bot(level):
        levels.append(level)
        assert may_answer.wait(PATIENCE)
        return bots.HeuristicBot()

    monkeypatch.setattr("table._bot_at", slow_bot)
    table = Table(ph.new_game(seed=13))
    with serving(table) as address:
        south = visit(f"{address}#0")
        expect(south.locator("#level option")).to_have_text(list("12345678"))
        south.select_option("#level", "2")
        south.click("#ready")
        settle(south)
        west = visit(f"{address}#1")  # Its seat's pass is one that the bot is choosing.
        expect(west.locator("#send")).to_be_visible()
        assert (levels, west.input_value("#level")) == ([2], "2")
        mine = shown(south)[:3]
        press(south, *mine)
        south.click("#send")
        expect(south.locator("#status")).to_contain_text("Waiting")
        may_answer.set()
        expect(south.locator("#status")).to_have_text("Waiting for West.")
        assert ph.view(table.state, 0).passed == ph.CardSet(mine)


def test_house_rules_show_in_the_language_of_the_browser_and_a_scatter_keeps_its_order(visit):
    typed = "teams=2 kitty=first_trick pass_cycle=scatter moon=safe unpassable=QS KS AS"
    table = in_play(ph.new_game(records.rules_from_text(typed), seed=0))
    with serving(table) as address:
        page = visit(f"{address}?language=ja-JP#0")
        rules = render.describe_rules(table.state.rules, language="ja")
        expect(page.locator("#rules li")).to_have_text(list(rules))
        assert page.title() == "あなたの番 – ハーツ"
        assert not re.search("[a-z]{2}", page.inner_text("body").replace("English", ""))
        page.select_option("#language", "zh")
        expect(page.locator("#status")).to_have_text("请选择传给西家的牌。")
        page.reload()
        expect(page.locator("html")).to_have_attribute("lang", "zh")
        page.select_option("#language", "en")
        expect(page.locator("#notes")).to_have_text("Kitty: 4 cards, face down.")
        expect(page.locator(".seat", has_text="partner").locator("bdi")).to_have_text("North")

        barred = shown(page, ".illegal")
        assert ph.CardSet(barred) == table.state.hands[0] & "QS KS AS"
        press(page, barred[0])
        expect(page.locator("#error")).to_have_text("Q♠ K♠ A♠ may not be passed.")
        low, middle, high, other = shown(page, "#hand .card:not(.illegal)")[:4]
        press(page, high, other, middle, other)
        expect(page.locator("#status")).to_have_text("Choose a card for North.")
        press(page, low)
        assert ph.CardSet(shown(page, "#felt .card")) == ph.CardSet([high, low, middle])
        page.click("#send")
        play_on(page, until="#felt .winner, #hand:not(:has(:nth-child(12)))")
        passed_to = ph.view(table.state, 0).passed_to
        assert passed_to == {ph.Card(high): 1, ph.Card(low): 2, ph.Card(middle): 3}
        expect(page.locator("#notes")).to_contain_text("taken by")


def test_gong_zhu_is_exposed_in_secret_and_then_the_rest_is_claimed_in_order(visit):
    hands = ["AS KS 2S TC", "QS 3S 2H JD", "2D 3D 4D 5D"]
    removed = ph.CardSet(ph.Card) - " ".join(hands)
    rules = ph.Rules.preset("gong_zhu", players=3, removed=removed)
    table = in_play(ph.from_hands(hands, rules, hand_index=1, opener=0), people=(0, 1))
    table.names = ["Ann", "<b>Bob", "Cy"]
    with serving(table) as address:
        ann, bob = (visit(f"{address}#{seat}") for seat in (0, 1))
        expect(bob.locator("#send")).to_have_text("Expose nothing")
        press(bob, "2H")
        expect(bob.locator("#error")).to_have_text("Only 10♣ J♦ A♥ Q♠ may be exposed.")
        press(bob, "QS", "JD", "JD")
        bob.reload()
        expect(bob.locator("#send")).to_have_text("Expose")
        bob.click("#send")
        expect(bob.locator("#status")).to_have_text("Waiting for Ann.")
        assert shown(bob, "#hand .exposed") == ["QS"]
        settle(ann)
        expect(ann.locator("#notes li")).to_have_text(["Ann will lead."])
        ann.click("#send")
        expect(ann.locator("#notes li").last).to_have_text("<b>Bob: exposed Q♠")

        ann.press("#claim", "Enter")
        expect(ann.locator("#ready")).to_be_visible()
        ann.keyboard.press("Enter")
        settle(ann)
        assert table.ready == set()
        expect(bob.locator("#notes li").first).to_have_text("Ann: took 10♣ J♦ 2♥ Q♠")
        expect(bob.locator(".seat span")).to_have_text(["200 points", "0 points", "0 points"])


def test_the_sentence_of_a_users_rule_stays_text(visit):
    def no_queen(context):
        return ph.Restriction("2C", "<img src=x><b>Not {yet}.")

    state = two_tricks(
        ["2C QS", "2D 2S", "3D 3S"],
        restrict=no_queen,
        opening="left_of_dealer",
        points_on_first_trick=True,
    )
    with serving(in_play(state)) as address:
        page = visit(f"{address}?language=zh#0")
        press(page, "QS")
        expect(page.locator("#error")).to_have_text("<img src=x><b>Not {yet}.")


BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def overlap(one, other):
    width = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return width > 1 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1


@pytest.mark.parametrize(
    "typed", ["windows", "players=3", "players=6 teams=3 kitty=last_trick", "gong_zhu"]
)
def test_on_a_phone_all_is_in_sight_nothing_overlaps_and_a_card_takes_two_taps(visit, typed):
    table = in_play(ph.new_game(records.rules_from_text(typed), seed=13))
    table.names[1] = "W" * 20

    def check_layout():
        for width, height in (320, 568), (667, 375), (390, 664):
            page.set_viewport_size({"width": width, "height": height})
            cards = page.eval_on_selector_all("#hand .card", BOXES)
            rest = page.eval_on_selector_all(".seat, #prompt > :not([hidden]), #notes li", BOXES)
            assert all(card["width"] >= (38 if len(cards) > 13 else 44) for card in cards)
            for box in cards + rest:
                assert 0 <= box["left"] <= box["right"] <= width
                assert 0 <= box["top"] <= box["bottom"] <= height
            assert not any(overlap(*pair) for pair in combinations(cards + rest, 2))
            trick = page.eval_on_selector_all("#felt .card", BOXES)
            assert not any(overlap(card, box) for card in trick for box in rest)

    with serving(table) as address:
        page = visit(f"{address}#0", "phone")
        expect(page.locator("#send")).to_be_visible()
        check_layout()
        if typed == "gong_zhu":
            play_on(page, until="#notes li:nth-child(4)")
        play_on(page, until="#hand .illegal")
        check_layout()
        card = shown(page, "#hand .card:not(.illegal)")[0]
        held(page, card).tap()
        expect(page.locator("#play")).to_be_visible()
        assert shown(page, LIFTED) == [card]
        (page.locator("#play") if typed == "windows" else held(page, card)).tap()
        expect(held(page, card)).to_have_count(0)

        table.state = bots.advance(table.state, [bots.HeuristicBot()] * table.state.rules.players)
        page.reload()
        totals = page.locator(".seat strong")
        expect(totals).to_have_text([f"Total {total}" for total in table.state.totals])
        check_layout()


CUT = """all => all.filter(each => {
  const words = document.createRange();
  words.selectNodeContents(each);
  const [first, ...others] = words.getClientRects();
  return others.length || first?.right > innerWidth || each.scrollWidth > each.clientWidth;
}).map(each => each.textContent)"""


@pytest.mark.parametrize("players", [5, 6])
def test_a_large_table_shows_every_name_the_dealer_and_the_cards_received(visit, players):
    state = ph.new_game(ph.Rules(players=players, opening="left_of_dealer"), seed=13)
    bot = bots.HeuristicBot(seed=0)
    state = bots.act(ph.next_hand(bots.advance(state, [bot] * players)), 0, bot)
    table = in_play(bots.advance(state, [None] + [bot] * (players - 1)))
    table.names[:4] = "", "Michael", "Alexandra", "Christopher"
    with serving(table) as address:
        page = visit(f"{address}#0")
        # Seat 1 opens the second hand, so seat 0 has dealt it.
        expect(page.locator(".seat", has_text="dealer").locator("bdi")).to_have_text("Player 1")
        for width in 1280, 320:
            page.set_viewport_size({"width": width, "height": 720})
            assert page.eval_on_selector_all("#sheet th", CUT) == []
        dimmed = page.locator("#hand .illegal")
        marks = dimmed.evaluate_all("all => all.map(card => getComputedStyle(card).borderBottom)")
        received = [card in ph.view(table.state, 0).received for card in shown(page, ".illegal")]
        assert len(set(zip(received, marks, strict=True))) == len(set(marks)) == 2
        assert len(set(received)) == 2


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_review_breaks_no_figure_on_a_narrow_phone(visit, language):
    figures = {"expected_score": 9.0, "deal": 39.3, "score": 26, "result": -139.3}
    hand = analysis.HandReview(hand_index=0, decisions=(), stand_in=None, **figures)
    review = analysis.Review(seat=0, seed=1, hands=(hand,))
    page = visit("about:blank")
    page.set_viewport_size({"width": 320, "height": 568})
    page.set_content(review_page(review, ph.Rules(), ["W" * 99] * 4, render.Translator(language)))
    assert "+39.3" in page.locator("dd").all_inner_texts()
    assert page.eval_on_selector_all("dd", CUT) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def reverse_proxy(folder, port, server_port):
    """nginx with HTTPS, set up as the guide says, both under its prefix and at the root."""
    guide = (FOLDER.parents[1] / "web-table.md").read_text(encoding="utf-8")
    location = re.search("```nginx\n(.*?)```", guide, re.DOTALL)[1]
    location = location.replace(":8000", f":{server_port}")
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
    command = [program("openssl"), *certify.split(), "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; error_log nginx.log; events {{}}
        http {{
            access_log nginx.log; {"".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
                {location} {location.replace("/hearts/", "/")}
            }}
        }}"""
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as nginx:
        try:
            while not (folder / "nginx.pid").exists():  # It is written once nginx is listening.
                assert nginx.poll() is None, nginx.stderr.read()
                time.sleep(0.02)
            yield
        finally:
            nginx.terminate()
        (folder / "nginx.err").write_text(nginx.stderr.read())


def test_behind_nginx_a_stall_shows_and_the_game_outlives_its_server(visit, tmp_path):
    port, server_port, path = free_port(), free_port(), tmp_path / "game.json"
    url = f"https://127.0.0.1:{port}/hearts"
    options = "--port", server_port, "--url", url, "--save", path, "--players", 5, "--seed", 1
    with reverse_proxy(tmp_path, port, server_port):
        with started(*options) as (process, links):
            assert [link.split("#")[0] for link in links] == [f"{url}/"] * 6
            page = visit(links[0])
            page.fill("#name", "Ada")
            page.click("#ready")
            page.select_option("#level", "3")
            play_on(page, until="#hand .illegal")
            expect(page.locator("#sheet")).to_contain_text("Ada")
            before = page.inner_text("main")
            page.fill("#name", "Too late")
            process.send_signal(signal.SIGSTOP)
            expect(page.locator("#status")).to_contain_text("not answering")
            press(page, shown(page, "#hand .card:not(.illegal)")[0])  # It must not be played late.
            with page.expect_websocket():  # In time it gives up on the old line.
                pass
            process.send_signal(signal.SIGCONT)
            expect(page.locator("#status")).to_contain_text("Your")
            settle(page)
            assert (page.inner_text("main"), page.input_value("#name")) == (before, "Ada")
        expect(page.locator("#status")).to_contain_text("not answering")
        assert ph.CardSet(shown(page)) == records.load(path).hands[0]

        with started(*options) as (_, same_links):
            assert same_links == links
            expect(page.locator("#status")).to_contain_text("Your")
            assert (page.inner_text("main"), page.input_value("#level")) == (before, "3")
            play_a_card(page)
            page.goto(links[-1].replace("/hearts/", "/"))
            expect(page.locator(".seat bdi").first).to_have_text("Ada")
    logs = (tmp_path / "nginx.log").read_text() + (tmp_path / "nginx.err").read_text()
    assert "secret" not in logs


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_play_page(folder)
    if not (folder / "table" / "index.html").exists():
        lacking("npm could not fetch Pyodide.")
    with serving_files(folder) as address:
        yield address


def with_storage(visit, manual, device, items):
    """A tab at the manual's address, whose local storage holds these items and no others."""
    page = visit(f"{manual}table/words.json", device)
    page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items); }", items)
    return page


def test_with_no_server_a_phone_plays_a_whole_game_that_outlives_a_reload(manual, visit):
    def kept(key="pyhearts-table"):
        return page.evaluate("key => localStorage.getItem(key)", key)

    damaged = {"pyhearts-table": "damaged", "pyhearts-table-unread": "damaged before"}
    page = with_storage(visit, manual, "phone", damaged)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{manual}table/?pace=0")
    expect(page.locator("#hand .card")).to_have_count(13)
    expect(page.locator(".seat.waiting")).to_have_count(1)  # The bots' moves leave the warning up.
    expect(page.locator("#error")).to_contain_text("cannot be opened")
    assert kept("pyhearts-table-unread") == "damaged before"
    assert kept("pyhearts-table-unread-2") == "damaged"

    expect(page.locator("#level option")).to_have_text(list("12345"))
    page.select_option("#level", "1")
    page.tap("#new_game summary")
    presets = page.eval_on_selector_all("[name=preset] option", "all => all.map(it => it.value)")
    assert tuple(presets) == ph.Rules.PRESETS
    page.select_option("[name=preset]", label="Omnibus: J♦ scores -10")
    page.select_option("[name=players]", "6")
    house_rules = "pass_cycle=scatter max_hands=2 kitty=first_trick teams=2"
    page.fill("[name=house_rules]", house_rules)
    page.keyboard.press("Enter")  # No move has been made, so it does not ask.
    expect(page.locator("#hand .card")).to_have_count(8)
    page.select_option("#language", "ja")
    expect(page.locator("#notes")).to_contain_text("キティ")

    play_on(page, until="#sheet td")
    play_on(page, until="#hand .illegal")
    before = page.inner_text("main")
    page.reload()
    expect(page.locator("#hand .illegal").first).to_be_visible()
    assert (page.inner_text("main"), page.input_value("#level")) == (before, "1")
    form = [page.input_value(f"[name={name}]") for name in ("preset", "players", "house_rules")]
    assert form == ["omnibus", "6", house_rules]
    play_on(page, until="#sheet tr:nth-child(4)")

    state = records.loads(json.loads(kept())["saved_game"])
    assert (state.phase, state.rules.points("JD")) == (ph.Phase.GAME_OVER, -10)
    expect(page.locator("#sheet tr:last-child th")).to_have_text(["合計", *map(str, state.totals)])
    assert [url for url in asked if not url.startswith(f"{manual}table/")] == []

    # A page gets no storage event for its own write, as it gets none while it is kept for Back.
    page.evaluate("localStorage['pyhearts-table'] = 'a newer game'")
    page.tap("#ready")
    expect(page.locator("#status")).to_contain_text("別のタブ")
    assert kept() == "a newer game"


def test_the_play_page_fits_a_phone_and_ends_no_game_without_asking(manual, visit):
    def is_in_sight(selector):
        top = page.locator("iframe").bounding_box()["y"]
        boxes = frame.eval_on_selector_all(selector, BOXES)
        return boxes and all(48 <= top + box["top"] < top + box["bottom"] <= 641 for box in boxes)

    sample = (Path(__file__).parent / "samples/browser-1.1.0.json").read_text(encoding="utf-8")
    page = with_storage(visit, manual, "phone", {"pyhearts-table": sample})
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{manual}play-now/")
    frame = page.frames[1]
    expect(frame.locator("#name")).to_have_value("Ann")
    assert is_in_sight("#hand .card, .seat")
    frame.tap("#new_game summary")
    frame.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")

    cards = shown(frame)
    frame.select_option("#language", "zh")
    frame.fill("[name=house_rules]", "removed=1C")
    page.keyboard.press("Enter")
    expect(frame.locator("#form_error")).to_contain_text("1c")
    assert not re.search("[a-z]{2}", frame.inner_text("#form_error"))
    frame.fill("[name=house_rules]", "teams=3")
    page.keyboard.press("Enter")
    expect(frame.locator("#form_error")).to_contain_text("不能分成3队")
    assert is_in_sight("#form_error")
    frame.fill("[name=house_rules]", "players=3")
    for _ in range(2):
        page.keyboard.press("Enter")
    frame.get_by_role("button", name="新游戏").tap()
    assert is_in_sight("#give_up")
    assert shown(frame) == cards
    frame.tap("#give_up")
    expect(frame.locator("#hand .card")).to_have_count(17)
    assert is_in_sight("#hand .card, .seat")

    # The other tab needs no Python to show its language.
    other = visit(f"{manual}table/words.json", "phone")
    other.route("**/pyodide/*", lambda route: route.abort())
    other.goto(page.get_by_text("whole screen").evaluate("link => link.href"))
    expect(other.locator("html")).to_have_attribute("lang", "zh")
    other.evaluate("localStorage['pyhearts-table'] = 'a newer game'")
    expect(frame.locator("#status")).to_contain_text("标签页")


@pytest.mark.parametrize(
    "file", ["words.json", "draw.js", "pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
)
def test_a_file_that_cannot_be_downloaded_is_reported(manual, visit, file):
    page = with_storage(visit, manual, "desktop", {})
    page.route(f"**/{file}", lambda route: route.fulfill(status=404))
    page.goto(f"{manual}table/")
    expect(page.locator("#status")).to_contain_text(re.compile("not (be )?loaded.*eload"))
    if file not in ("words.json", "draw.js"):
        expect(page.locator("#status")).to_contain_text("could not be loaded")
    page.faults.clear()
