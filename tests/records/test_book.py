import datetime
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import attrs
import pytest

import pyhearts as ph
from pyhearts import records
from tests.support.records import NO_PASS, perfect, played_out, victory
from tests.support.small_games import ONE_SUIT_EACH

SAMPLE = Path(__file__).parent / "samples" / "book-1.sql"
DAY = datetime.date(2010, 5, 1)
NAMES = ("Ann", "Bo", "千代", "Di")


@pytest.fixture
def book(tmp_path):
    return records.RecordBook(tmp_path / "new folder" / "book.sqlite")


@pytest.fixture
def log(tmp_path):
    def log(*lines):
        (tmp_path / "log.txt").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "log.txt"

    return log


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def listed(book):
    return [str(entry) for entry in book.entries()]


def test_an_entry_keeps_its_game_its_seat_and_its_names(book):
    entry = book.add(perfect(), 0, names=NAMES, date=DAY)
    assert str(entry) == "001  Perfect  2010-05-01"
    assert (entry.game, entry.seat, entry.names, entry.log_number) == (perfect(), 0, NAMES, None)
    assert records.RecordBook(str(book.path)).entries() == [entry]


def test_an_entry_is_dated_today_unless_a_day_is_given(book):
    before = datetime.date.today()
    assert before <= book.add(victory(), 0).date <= datetime.date.today()
    assert book.add(perfect(), 0, date=datetime.datetime(2010, 5, 1, 23, 59)).date == DAY


def test_a_seat_that_earned_nothing_gets_no_entry_and_no_file_is_made(book):
    one_moon = played_out(ph.from_hands(ONE_SUIT_EACH, NO_PASS))
    for state, seat in [(perfect(), 1), (one_moon, 0), (ph.quit_game(one_moon), 0)]:
        assert book.add(state, seat) is None
    assert book.entries() == []
    assert not book.path.parent.exists()


def test_a_game_entered_again_after_a_resume_keeps_its_one_entry(book):
    first = book.add(victory(), 0, date=DAY)
    assert book.add(records.loads(records.dumps(victory())), 0, names=NAMES) == first
    assert listed(book) == ["001  Victory  2010-05-01"]


def test_seats_that_share_a_victory_each_get_an_entry(book):
    rules = ph.Rules(pass_cycle=(0,), moon="none", target=26)
    state = played_out(ph.from_hands(ONE_SUIT_EACH, rules))
    assert [book.add(state, seat).number for seat in (1, 2, 1)] == [1, 2, 1]


def test_the_book_numbers_all_its_entries_in_date_order(book, log):
    book.add(perfect(), 0, date=DAY)
    book.add(victory(), 0, date=DAY)
    book.import_log(log("9 Victory 2011/01/01", "8 Perfect 2010/05/01", "7 Victory 2010/05/01"))
    book.import_log(log("20 Victory 2003/01/01"))
    assert [(each.number, each.log_number, each.achievement) for each in book.entries()] == [
        (1, 20, "victory"),
        (2, 7, "victory"),
        (3, 8, "perfect"),
        (4, None, "perfect"),
        (5, None, "victory"),
        (6, 9, "victory"),
    ]


def test_an_imported_entry_is_known_by_its_number_its_kind_and_its_date(book, log):
    assert book.import_log(log("001Victory 2005/04/09", "002Victory 2005/04/09")) == 2
    assert book.import_log(log("1 victory 2005-4-9", "002Victory 2005/04/09")) == 0
    assert book.import_log(log("001Perfect 2005/04/09", "001Victory 2005/04/10")) == 2
    assert [entry.game for entry in book.entries()] == [None] * 4


def test_a_log_number_that_comes_again_with_another_date_or_kind_is_reported(book, log):
    told = []
    book.import_log(log("1 Victory 2005/04/09", "2 Victory 2005/04/10"), report=told.append)
    again = log("1 Victory 2005/04/09", "2 Perfect 2005/04/01")
    assert [book.import_log(again, report=told.append) for _ in range(2)] == [1, 0]
    assert told == [
        "Number 2 of the log is now entry 1 (Perfect, 2005-04-01) and "
        "entry 3 (Victory, 2005-04-10). Remove any that is wrong."
    ]


def test_what_an_import_has_to_say_is_logged_unless_a_function_takes_it(book, log, caplog):
    path = log("1 Victory 2005/04/09", "100%s Perfect")
    assert book.import_log(path) == 1
    assert [(each.levelname, each.getMessage()[:31]) for each in caplog.records] == [
        ("WARNING", "Skipped line 2: '100%s Perfect'")
    ]


def test_removing_takes_that_very_entry_even_if_its_number_has_moved(book, log):
    rules = ph.Rules(pass_cycle=(0,), moon="none", target=26)
    shared = played_out(ph.from_hands(ONE_SUIT_EACH, rules))
    wests, _ = (book.add(shared, seat, date=DAY) for seat in (1, 2))
    book.import_log(log("7 Victory 2010/05/01", "8 Victory 2010/05/01"))
    book.remove(wests)
    book.remove(book.entries()[1])
    left = [(each.number, each.log_number, each.seat) for each in book.entries()]
    assert left == [(1, 7, None), (2, None, 2)]


def test_an_entry_that_is_not_in_the_book_cannot_be_removed(book, tmp_path):
    entry = book.add(perfect(), 0, date=DAY)
    book.remove(entry)
    absent = records.RecordBook(tmp_path / "absent.sqlite")
    for each in (book, absent):
        with pytest.raises(ph.RecordError, match="has no entry '001  Perfect  2010-05-01'"):
            each.remove(entry)
    with pytest.raises(TypeError, match="needs a RecordEntry"):
        book.remove(1)
    assert not absent.path.exists()


def test_a_game_with_an_undo_or_a_hint_is_marked_and_stays_so(book, tmp_path):
    assert not book.add(victory(), 0, date=DAY).assisted
    assert book.add(perfect(), 0, date=DAY, assisted=True).assisted
    assert book.add(perfect(), 0).assisted
    assert listed(book) == [
        "001  Victory  2010-05-01",
        "002  Perfect  2010-05-01  with an undo or a hint",
    ]
    book.export_html(tmp_path / "book.html")
    items = (tmp_path / "book.html").read_text(encoding="utf-8").split("<li")[1:]
    assert ["with an undo or a hint" in item for item in items] == [False, True]


def test_games_that_end_at_once_all_get_their_entry_even_in_a_new_book(book):
    games = [perfect(seed) for seed in range(6)]
    together = threading.Barrier(len(games))

    def enter(game):
        together.wait()
        return records.RecordBook(book.path).add(game, 0)

    with ThreadPoolExecutor(len(games)) as pool:
        assert sorted(entry.number for entry in pool.map(enter, games)) == [1, 2, 3, 4, 5, 6]
    assert {entry.game for entry in book.entries()} == set(games)


def test_a_kill_loses_no_entry_and_leaves_no_half_of_a_write(book):
    script = """
import sys
from pyhearts.records import RecordBook
from pyhearts.records.book import _writing
from tests.support.records import perfect
book = RecordBook(sys.argv[1])
book.add(perfect(), 0)
with _writing(book.path) as unfinished:
    unfinished.execute("PRAGMA cache_size = 1")  # So that the changes reach the file.
    unfinished.execute("UPDATE entries SET game = zeroblob(1000000)")
    print(flush=True)
    input()
"""
    command, root = [sys.executable, "-c", script, book.path], Path(__file__).parents[2]
    with subprocess.Popen(
        command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline()
        child.kill()
        child.wait()
    assert book.path.stat().st_size > 500_000
    assert [entry.game for entry in book.entries()] == [perfect()]
    assert book.add(victory(), 0).number == 2


def test_a_book_of_version_1_still_opens(tmp_path):
    run_sql(tmp_path / "old.sqlite", SAMPLE.read_text(encoding="utf-8"))
    book = records.RecordBook(tmp_path / "old.sqlite")
    imported, played = book.entries()
    assert (str(imported), imported.log_number) == ("001  Victory  2003-11-24", 7)
    assert (str(played), played.names) == ("002  Perfect  2010-05-01", NAMES)
    assert played.game.totals == (0, 26, 26, 26)
    assert book.add(played.game, 0) == played
    assert book.add(victory(), 0).number == 3


def test_a_mark_is_one_more_column_in_a_book_of_version_1(tmp_path):
    run_sql(tmp_path / "old.sqlite", SAMPLE.read_text(encoding="utf-8"))
    book = records.RecordBook(tmp_path / "old.sqlite")
    before = book.path.read_bytes()
    imported, played = book.entries()
    assert book.path.read_bytes() == before
    marked = book.add(played.game, 0, assisted=True)
    assert book.entries() == [imported, marked] == [imported, attrs.evolve(played, assisted=True)]
    with closing(sqlite3.connect(book.path)) as database:
        assert database.execute("PRAGMA user_version").fetchall() == [(1,)]
        marks = database.execute("SELECT assisted FROM entries ORDER BY date").fetchall()
    assert marks == [(0,), (1,)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "version 2, which is newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "not a record book"),
        (lambda path: shutil.copy(__file__, path), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "malformed"),
    ],
    ids=["newer", "another program's", "text", "cut short"],
)
def test_a_file_that_is_not_a_book_of_ours_is_refused_untouched(spoil, message, book):
    book.add(perfect(), 0)
    spoil(book.path)
    before = book.path.read_bytes()
    for call in (book.entries, lambda: book.add(victory(), 0)):
        with pytest.raises(ph.RecordError, match=message):
            call()
    assert book.path.read_bytes() == before


@pytest.mark.parametrize(
    "change", ["date = 'June'", "names = '[1, 2, 3, 4]'", "names = '\"Anne\"'"]
)
def test_a_damaged_entry_is_named(book, change):
    book.add(perfect(), 0)
    run_sql(book.path, f"UPDATE entries SET {change}")
    with pytest.raises(ph.RecordError, match="entry 1 is damaged"):
        book.entries()


@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        ({"seat": 4}, ph.HeartsError),
        ({"names": "Anne"}, ph.RecordError),
        ({"names": ["Ann"]}, ph.RecordError),
        ({"state": None}, TypeError),
        ({"date": "2010-05-01"}, TypeError),
    ],
    ids=str,
)
def test_a_wrong_argument_is_refused(wrong, error, book):
    with pytest.raises(error):
        book.add(**{"state": perfect(), "seat": 0, **wrong})
    assert book.entries() == []
