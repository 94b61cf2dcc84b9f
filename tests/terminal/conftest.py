import pytest

import pyhearts as ph
from pyhearts.cli import play
from pyhearts.terminal import coach, dialogs, opponents
from pyhearts.terminal.preferences import PACES, Pace


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A data folder of the test's own."""
    monkeypatch.setattr(play, "data_folder", lambda: tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    """Nothing takes time, except at the slow pace, where a trick stays until it is hurried."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(dialogs, "GRACE", 0)
    monkeypatch.setattr(coach, "warm_up", lambda: None)
    monkeypatch.setattr(opponents.compiler, "wait", lambda: None)
    monkeypatch.setitem(PACES, "slow", Pace(0, 3600, 0.003))
    monkeypatch.setitem(PACES, "normal", Pace(0, 0, 0))
    monkeypatch.setattr(coach, "hint", highest_cards)


def highest_cards(view, tr):
    """A hint that needs no search."""
    cards = ph.legal_moves(view)[-1:] or tuple(view.hand)[-len(view.pass_route) :]
    return coach.Hint(cards, f"Hint: {' '.join(card.symbol for card in cards)}.")
