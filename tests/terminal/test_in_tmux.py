"""The installed command in a real terminal."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts import records

PATIENCE = 120
PLAY = ["-m", "pyhearts", "play"]


class Terminal:
    def __init__(self, home):
        self.home = home
        self.environment = {**os.environ, "HOME": str(home), "XDG_DATA_HOME": str(home / "data")}
        self.environment |= {"COLUMNS": "80", "LINES": "24"}  # As readline leaves them.
        self.environment |= {"LANGUAGE": "en"}
        self.environment.pop("TMUX", None)

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-S", self.home / "socket", "-f", os.devnull, *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=self.environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *arguments):
        self.tmux("respawn-pane", "-k", sys.executable, *arguments)

    def start_in_a_shell(self, *arguments):
        """The shell prints the exit code, which tmux 3.3 sometimes fails to collect."""
        script = '"$@"; echo "Exit code $?."; cat'
        self.tmux("respawn-pane", "-k", "sh", "-c", script, "sh", sys.executable, *arguments)

    def ask(self, variable):
        return self.tmux("display-message", "-p", f"#{{{variable}}}").strip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.tmux("capture-pane", "-p")
            time.sleep(0.1)

    def sees(self, pattern):
        self.until(lambda: re.search(pattern, self.tmux("capture-pane", "-p")))

    def saved(self):
        [path] = self.home.glob("**/unfinished/*.json")
        return records.load(path)


@pytest.fixture
def terminal():
    if not shutil.which("tmux"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("tmux is not installed.")
    # Not in pytest's folder, whose path may be too long for a socket.
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal(Path(home))
        terminal.tmux("new-session", "-d", "-x", "80", "-y", "24", "cat")
        try:
            terminal.tmux("set-option", "remain-on-exit", "on")
            yield terminal
        finally:
            terminal.tmux("kill-server")


STUCK_BOT = """
import sys, threading
from pyhearts import bots
from pyhearts.cli import main
bots.at_level = lambda level, seed: threading.Event().wait()
sys.exit(main(["play"]))
"""


def test_quitting_does_not_wait_for_a_bot(terminal):
    terminal.start_in_a_shell("-c", STUCK_BOT)
    terminal.sees("Choose 3 cards")
    terminal.tmux("send-keys", "C-c")
    terminal.sees("Exit code 0")
    assert terminal.ask("alternate_on") == terminal.ask("mouse_any_flag") == "0"


def test_a_game_that_is_killed_resumes_where_it_stood(terminal):
    terminal.start(*PLAY, "--seed", "7", "--names", "Ann, Bob", "--pace", "fast")
    terminal.sees("Choose 3 cards to pass to Bob")
    terminal.tmux("send-keys", "Space", "Right", "Space", "Right", "Space", "Enter")
    terminal.sees("East passed you")
    terminal.tmux("send-keys", "Enter")
    terminal.sees("Your turn. Clubs were led.")
    terminal.tmux("send-keys", "Enter")
    terminal.sees(r"(?s)trick 2.*Your (turn|lead)")
    before = terminal.saved()
    assert ph.view(before, 0).passed == ph.CardSet("5C 6C 9C")
    assert len(before.hands[0]) == 12

    os.kill(int(terminal.ask("pane_pid")), signal.SIGKILL)
    terminal.until(lambda: terminal.ask("pane_dead") == "1")
    terminal.start_in_a_shell(*PLAY)
    terminal.sees("You have a game in play. Hand 1, trick 2.")
    terminal.sees("Resume")
    terminal.tmux("send-keys", "Escape")
    terminal.sees(r"(?s)Bob.*Your (turn|lead).*Ann")
    assert terminal.saved() == before

    terminal.tmux("resize-window", "-x", "130", "-y", "40")
    terminal.sees(r"(?m)^.{110,}Hearts not broken")
    terminal.tmux("send-keys", "Enter")
    terminal.until(lambda: len(terminal.saved().hands[0]) == 11)
    terminal.tmux("send-keys", "q")
    terminal.sees("Exit code 0")
