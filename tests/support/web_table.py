"""Starts the web table, and plays at it through Playwright."""

import functools
import http.server
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

import uvicorn
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

FOLDER = Path(__file__).parents[2] / "docs" / "examples" / "web_table"
PATIENCE = 120
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 664}}
CORNER = {"x": 8, "y": 30}  # The part of a card that its neighbour does not cover.

# The example is a folder of scripts, which import each other by name.
sys.path += [str(FOLDER), str(FOLDER / "standalone")]
import build_static  # noqa: E402
import server  # noqa: E402
from client import Client  # noqa: E402
from solo import Solo  # noqa: E402
from table import Table, after_bots  # noqa: E402

__all__ = ["Client", "Solo", "Table", "build_static", "server"]

expect.set_options(timeout=PATIENCE * 1000)


def move_bots(table):
    table.state = after_bots(table.state, table.bots_to_move(), table.level)


def build_play_page(folder):
    """The manual with its Play page alone. The table without a server is its folder `table`."""
    settings = {"nav": [], "plugins": [], "exclude_docs": "*.md\n!/play-now.md\n/examples/"}
    manual = str(FOLDER.parents[2] / "mkdocs.yml")
    build(load_config(manual, site_dir=str(folder), **settings))


@contextmanager
def serving(table):
    """The address of a server for `table`. A seat's secret is its number; a spectator's, None."""
    seats = {str(seat): seat for seat in [*range(table.state.rules.players), None]}
    config = uvicorn.Config(server.make_app(table, seats, 0), log_level="warning")
    running = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            yield address
        finally:
            running.should_exit = True
            thread.join()


@contextmanager
def started(*options):
    """The server's process, started as the guide says, and the links that it prints."""
    command = [sys.executable, FOLDER / "server.py", "--pace", "0", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            lines = takewhile(lambda line: "#" in line, process.stdout)
            yield process, [line.split()[-1] for line in lines]
        finally:
            process.kill()
        assert process.stderr.read() == ""


class _QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    handler = functools.partial(_QuietFiles, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{files.server_port}/"
        finally:
            files.shutdown()


def shown(page, selector="#hand .card"):
    return page.eval_on_selector_all(selector, "all => all.map(card => card.dataset.card)")


def held(page, card):
    return page.locator(f'#hand [data-card="{card}"]')


def press(page, *cards):
    """Clicks as a key does, which spares Playwright's costly wait for two still frames."""
    for card in cards:
        held(page, card).dispatch_event("click")


def play_a_card(page):
    card = shown(page, "#hand .card:not(.illegal)")[0]
    press(page, card)
    held(page, card).wait_for(state="detached")


_PLAY_ON = """([until, patience]) => new Promise((done, fail) => {
  setTimeout(fail, patience, `${until} never came.`);
  clearInterval(window.playing);
  const find = (selector) => document.querySelector(selector);
  window.playing = setInterval(() => {
    if (until && find(until)) return done(clearInterval(window.playing));
    const isMyMove = find(".seat.waiting")?.style.getPropertyValue("--angle") === "0turn";
    const card = isMyMove && find("#hand .card:not(.illegal, [aria-pressed=true])");
    const button = find("#send:enabled:not([hidden])") ?? (until && find("#ready:not([hidden])"));
    (button || card || null)?.click();
  }, 20);
  if (!until) done();
})"""


def play_on(page, until=None):
    """Makes the first move on offer, from inside the page, until that selector matches.

    With no selector it returns at once, and the page goes on to the end of the hand.
    """
    page.evaluate(_PLAY_ON, [until, PATIENCE * 1000])
