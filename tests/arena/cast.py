"""Bots and small decks for the arena's tests."""

import os
import random
import sys
import time
from functools import partial
from pathlib import Path

import attrs
import psutil

import pyhearts as ph
from pyhearts.arena import Match
from tests.support.small_games import rules_for

SMALL = rules_for("2C 5C 2H", "3C 6C 3H", "4C 7C QS", "8C 9C 4H", points_on_first_trick=True)
# Teams make two seatings a deal, and so fewer processes.
PAIRS = attrs.evolve(SMALL, teams=2)
ENGINE = [sys.executable, "-S", str(Path(__file__).with_name("faulty_engine.py"))]
# For tests of figures and reports, which need not wait for processes.
QuickMatch = partial(Match, in_process=True)


class Low:
    def choose_pass(self, view):
        return list(view.hand - view.rules.unpassable)[: len(view.pass_route)]

    def choose_card(self, view):
        return ph.legal_moves(view)[0]


class High(Low):
    def choose_card(self, view):
        return ph.legal_moves(view)[-1]


class Unseeded(Low):
    def choose_card(self, view):
        return random.choice(ph.legal_moves(view))


class Revoker(Low):
    def choose_card(self, view):
        return max(view.hand) if view.table else super().choose_card(view)


class Raiser(Low):
    """Fails only on a hand without a pass, which is the fourth deal."""

    def choose_card(self, view):
        return ph.legal_moves(view)[0 // view.pass_offset]


class Forgetful(Low):
    def choose_card(self, view):
        ph.legal_moves(view)


class Misspeller(Low):
    def choose_card(self, view):
        return ph.Card("11H")


class Crasher(Low):
    def choose_card(self, view):
        os._exit(9)


def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass


def survivors(folder):
    """Of the processes that left their numbers in this folder, those still running."""

    def is_running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = [int(path.stem) for path in folder.glob("*.pid")]
    assert pids
    deadline = time.monotonic() + 10  # A kill takes a moment to land.
    while (left := list(filter(is_running, pids))) and time.monotonic() < deadline:
        time.sleep(0.02)
    return left
