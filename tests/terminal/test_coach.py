"""Hints and the review, with the real search."""

import threading

import pytest

import pyhearts as ph
from pyhearts import analysis
from pyhearts.render import Translator
from pyhearts.terminal import coach, opponents
from pyhearts.terminal.coach import hint
from pyhearts.terminal.scene import Wanted
from tests.terminal.player import in_a_loop, leave, saved, sit_down


def with_the_queen_to_duck():
    """South plays last to a spade trick: Q♠ takes it, and 2♠ does not."""
    taken = ["", "♥ 2 3 4 5 6 7", "", "♥ 8 9 10 J Q K A"]
    hands = ["QS 2S", "3D", "4D", "5D"]
    return ph.from_position(hands, leader=1, table="5S 6S 7S", taken=taken, seed=1)


@pytest.fixture(autouse=True)
def _real_hints(monkeypatch):
    monkeypatch.setattr(coach, "hint", hint)


@in_a_loop
async def test_a_hint_says_why_and_the_review_shows_the_table_at_the_mistake(folder):
    leave(start := with_the_queen_to_duck(), folder)
    async with sit_down() as player:
        await player.answer("Resume")
        await player.is_asked(Wanted.CARD)
        await player.press("r")
        await player.sees("No hand has been scored yet.")
        await player.press("h")
        await player.sees("Hint: play 2♠. After 2♠ you take Q♠")
        await player.click(ph.Card("QS"))
        await player.play_to_a_dialog()
        await player.press("right", "enter")
        await player.sees("Blunder 1/1")
        assert player.app.screen.scene.view == ph.view(start, 0)
        assert all(words in player.text() for words in ("It cost", "After Q♠ you take Q♠ 100%"))
        assert "best you" in " ".join(player.text().split())
        await player.press("right", "escape")
        await player.sees("Next hand")
    assert saved(folder).phase is ph.Phase.HAND_OVER


def test_a_hand_that_was_played_well_has_no_mistake():
    state = ph.play_card(with_the_queen_to_duck(), "2S")
    for card in ["5D", "QS", "3D", "4D"]:
        state = ph.play_card(state, card)
    assert coach.mistakes(state, Translator()) == []


def test_a_hint_for_a_scatter_is_a_legal_pass_in_the_players_language():
    view = ph.view(ph.new_game(ph.Rules(pass_cycle=["scatter"], unpassable="QS"), seed=1), 0)
    cards, words = hint(view, Translator("zh"))
    assert cards in ph.legal_passes(view)
    assert words.startswith(f"提示：传{' '.join(card.symbol for card in cards)}。")
    assert not any(map(str.islower, words))


def test_the_search_is_compiled_in_another_process_which_quitting_stops(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    compiler = type(opponents.compiler)()
    waiting = threading.Thread(target=compiler.wait)
    waiting.start()
    while not any(tmp_path.rglob("*.nbc")):
        assert waiting.is_alive()
        waiting.join(0.1)
    compiler.stop()
    waiting.join(5)
    assert not waiting.is_alive()


@pytest.mark.parametrize(
    ("level", "preset", "waits"),
    [(5, "gong_zhu", False), (7, "windows", False), (7, "gong_zhu", True), (8, "windows", True)],
)
def test_only_opponents_that_search_wait_for_the_compiler(monkeypatch, level, preset, waits):
    waited = []
    monkeypatch.setattr(opponents.compiler, "wait", lambda: waited.append(True))
    opponents.moves(ph.new_game(ph.Rules.preset(preset), seed=1), level, [])
    assert bool(waited) == waits


def test_a_hint_has_a_time_limit_and_is_the_same_when_asked_again(monkeypatch):
    limits, evaluate = [], analysis.evaluate

    def timed(view, *, time_limit, **options):
        limits.append(time_limit)
        return evaluate(view, playouts=50)

    monkeypatch.setattr(analysis, "evaluate", timed)
    view, tr = ph.view(ph.new_game(seed=5), 0), Translator()
    assert hint(view, tr) == hint(view, tr)
    assert limits == [1]
