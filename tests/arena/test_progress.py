"""A stopped league goes on only if it is the same league, and ends as it would have."""

import contextlib
import os
import shlex
import shutil
import sqlite3
import stat
import subprocess
import sys
import warnings
from pathlib import Path

import attrs
import pytest

import pyhearts as ph
from pyhearts.arena import League
from pyhearts.arena.progress import value_fingerprint
from tests.arena.cast import ENGINE, PAIRS, Low
from tests.support.small_games import refusal

BOT = """
import pyhearts as ph
import early

class Mine:
    def __init__(self, weights=None): ...
    def choose_pass(self, view): ...
    def choose_card(self, view):
        import late
        return ph.legal_moves(view)[early.INDEX + late.INDEX]
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def league(bots=("random", "random"), rules=PAIRS, **options):
    return League(bots, rules, **{"deals": 12, "folder": "kept", **options})


def stopped(contest):
    """After three of its four jobs, which is in the middle of its second block."""

    def stop(done, total):
        if done > 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        contest.play(on_progress=stop)
    return contest


def progress_file():
    (path,) = Path("kept").glob("*.progress")
    return path


def counting(hands):
    """Rules that write a dot for each hand that is scored."""

    def scoring(hand):
        with Path(hands).open("a") as file:
            file.write(".")
        return hand.scores

    return attrs.evolve(PAIRS, scoring=scoring)


@pytest.mark.filterwarnings("ignore:.*protocol 2")
def test_a_league_resumes_with_its_seed_and_plays_only_what_is_left():
    bots = [f"{fault}={shlex.join([*ENGINE, fault, '.'])}" for fault in ("none", "illegal")]
    rules = counting("hands")
    first = stopped(league(bots, rules))
    assert (first.resumes, first.result().deals, first.seed.bit_length() > 100) == (False, 10, True)
    again = league(bots, rules)
    result = again.play(hands_csv="again.csv")
    assert (again.resumes, len(Path("hands").read_text())) == (True, 12 * 2)
    assert not list(Path("kept").glob("*.progress*"))
    whole = league(bots, rules, seed=first.seed, folder=None).play(hands_csv="whole.csv")
    assert result == whole
    assert [each.log for each in result.standings] == [each.log for each in whole.standings]
    assert Path("again.csv").read_bytes() == Path("whole.csv").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_progress_is_for_its_owner_alone():
    modes = {}

    def look(done, total):
        modes.update(
            {path.suffix: stat.S_IMODE(path.stat().st_mode) for path in Path().glob("*/*")}
        )

    before = os.umask(0)
    try:
        league().play(on_progress=look)
    finally:
        os.umask(before)
    assert modes == {".progress": 0o600, ".progress-journal": 0o600}


def test_a_second_run_is_refused_whenever_it_was_made():
    early = league()
    heard = []

    def intrude(done, total):
        if done == 10:
            heard.extend([refusal(league), refusal(early.play)])

    assert league().play(on_progress=intrude).deals == 12
    assert ["is already being played in kept" in each for each in heard] == [True, True]


def test_a_run_does_not_overwrite_the_progress_that_another_has_made_since():
    early = league()
    first = stopped(league())
    assert "Another run has begun this league" in refusal(early.play)
    assert league().seed == first.seed


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM jobs WHERE rowid = 1",
        "UPDATE jobs SET rowid = 10 - rowid",
        "UPDATE jobs SET games = CAST(substr(games, 1, 50) AS BLOB) WHERE rowid = 2",
    ],
)
def test_a_job_is_known_by_what_it_is_and_one_that_is_lost_is_played_again(damage):
    first = stopped(league())
    with contextlib.closing(sqlite3.connect(progress_file())) as database, database:
        assert database.execute(damage).rowcount
    assert league().play() == league(seed=first.seed, folder=None).play()


@pytest.mark.parametrize("damage", [lambda data: data[:-5000], lambda data: b"rubbish" + data])
def test_a_file_that_is_damaged_is_said_to_be(damage):
    stopped(league())
    progress_file().write_bytes(damage(progress_file().read_bytes()))
    with pytest.warns(UserWarning, match="starts afresh: .* was damaged"):
        assert league().play().deals == 12


def test_another_league_in_the_same_folder_says_so_and_leaves_the_first_to_resume():
    stopped(league())
    with pytest.warns(UserWarning, match="starts afresh: .* other bots, rules or options"):
        league(deals=13).play()
    assert league().resumes


def test_another_version_starts_afresh(monkeypatch):
    stopped(league())
    monkeypatch.setattr(ph, "__version__", "99")
    with pytest.warns(UserWarning, match="the version of pyhearts has changed"):
        assert not league().resumes


@pytest.mark.parametrize("file", ["mine.py", "early.py", "late.py", "weights.txt"])
def test_an_edit_to_a_bot_or_to_what_it_imports_starts_afresh_and_says_why(file):
    Path("mine.py").write_text(BOT)
    for name in ("early.py", "late.py", "weights.txt"):
        Path(name).write_text("INDEX = 0")
    bots = ["mine.py,weights=weights.txt", "random"]
    stopped(league(bots, seed=1))
    assert league(bots, seed=1).resumes
    Path(file).write_text(Path(file).read_text().replace("= 0", "= -1") + "\n")
    with pytest.warns(UserWarning, match=f"starts afresh: .*{file} has changed"):
        again = league(bots, seed=1)
    assert (again.resumes, again.play()) == (False, league(bots, seed=1, folder=None).play())


@pytest.mark.filterwarnings("ignore:.*protocol 2")
def test_an_edit_to_a_script_beside_an_engine_starts_afresh():
    shutil.copy(ENGINE[-1], "engine.py")
    Path("helper.py").touch()
    bots = [shlex.join([*ENGINE[:-1], "engine.py", "none", "."]), "random"]
    stopped(league(bots))
    Path("helper.py").write_text("EDITED = True")
    with pytest.warns(UserWarning, match=r"helper\.py has changed"):
        assert not league(bots).resumes


def defined(source, name="scoring"):
    """As a notebook's cell defines it."""
    exec(source, names := {"__name__": "__main__", "Low": Low, "ph": ph})
    return names[name]


def test_a_corrected_scoring_function_gives_the_result_of_a_fresh_run():
    def rules(sign):
        source = f"def scoring(hand): return [{sign}score for score in hand.scores]"
        return attrs.evolve(PAIRS, scoring=defined(source))

    stopped(league(rules=rules("-"), seed=1))
    with warnings.catch_warnings(action="error"):
        assert league(rules=rules("-"), seed=1).resumes
    with pytest.warns(UserWarning, match="starts afresh: the scoring function has changed"):
        again = league(rules=rules("+"), seed=1)
    fresh = league(rules=rules("+"), seed=1, folder=None)
    assert again.play().standings == fresh.play().standings


def test_a_class_that_was_edited_in_a_notebook_starts_afresh(monkeypatch):
    monkeypatch.setattr("__main__.__file__", "site-packages/launcher.py", raising=False)

    def bots(index):
        method = f"def choose_card(self, view): return ph.legal_moves(view)[{index}]"
        return [defined(f"class Bot(Low):\n {method}", "Bot"), "random"]

    stopped(league(bots(0)))
    assert league(bots(0)).resumes
    with pytest.warns(UserWarning, match="the bot Bot has changed"):
        assert not league(bots(-1)).resumes


@pytest.mark.parametrize(
    "source",
    [
        "def scoring(hand): return X",
        "def scoring(hand, weight=X): return weight",
        "def scoring(hand, *, weight=X): return weight",
        "WEIGHTS = {'QS': [X]}\ndef scoring(hand): return [WEIGHTS for _ in hand]",
        "def helper(): return X\ndef scoring(hand): return helper()",
        "import functools\n@functools.cache\ndef helper(): return X\nscoring = lambda: helper()",
        "scoring = (lambda weight: lambda hand: weight)(X)",
        "import functools\nscoring = functools.partial(max, X)",
        "import numpy\nWEIGHTS = numpy.array([X])\ndef scoring(hand): return WEIGHTS",
        "class Base:\n weight = X\nclass Own(Base):\n def __call__(self): ...\nscoring = Own()",
        "class Own:\n @property\n def weight(self): return X\nscoring = Own().__repr__",
        "class Own:\n @staticmethod\n def weight(): return X\nscoring = Own",
        "class Own:\n @classmethod\n def weight(cls): return X\nscoring = Own",
        "import functools\nclass Own:\n @functools.cached_property\n def w(self): return X"
        "\nscoring = Own",
        "import threading\nLOCK = threading.Lock()\ndef scoring(hand): return LOCK, scoring, X",
    ],
)
def test_a_fingerprint_changes_with_all_that_a_function_leads_to_and_with_nothing_else(source):
    one, moved, two = (
        value_fingerprint(defined(text.replace("X", number)))
        for text, number in [(source, "1"), (f"# Moved down.\n{source}", "1"), (source, "2")]
    )
    assert one == moved != two


def test_a_fingerprint_is_the_same_in_every_process_until_an_imported_module_is_edited():
    Path("script.py").write_text(
        "import dataclasses, random, top\n"
        "from pyhearts.arena.progress import value_fingerprint\n"
        "RNG = random.Random()\n"
        "@dataclasses.dataclass\n"
        "class Bot:\n"
        "    depth: int = 2\n"
        "    def choose_card(self, card):\n"
        "        import late\n"
        "        return card in {'QS', 'KS', 'AS'} and RNG.choice(top.deep.CARDS)\n"
        "print(value_fingerprint(Bot))"
    )
    Path("top.py").write_text("import deep")

    def printed(deep, late):
        Path("deep.py").write_text(deep)
        Path("late.py").write_text(late)
        return subprocess.check_output([sys.executable, "script.py"])

    first = printed("", "")
    assert printed("", "") == first
    assert first not in (printed("CARDS = 1", ""), printed("", "CARDS = 1"))
