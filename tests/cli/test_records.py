import sys
from pathlib import Path

import pytest

from pyhearts.cli.command import main
from pyhearts.records import RecordBook
from tests.support.records import perfect

LISTED = "001  Victory  2003-11-24\n002  Perfect  2004-06-06\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs `pyhearts records` in a folder that holds a log, and stands for the data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: tmp_path / name)
    Path("log.txt").write_bytes(b"Wins\n\n003Victory\t\t2003/11/24\n004Perfect\t\t2004/06/06\n")

    def run(arguments):
        return main(["records", *arguments.split()]), *capsys.readouterr()

    return run


def test_importing_twice_adds_nothing(run):
    assert run("import log.txt") == (0, "Added 2 entries. The book has 2 entries.\n", "")
    assert run("import log.txt") == (0, "Added 0 entries. The book has 2 entries.\n", "")
    assert run("list") == run("") == (0, LISTED, "")
    assert len(RecordBook("pyhearts/records.sqlite").entries()) == 2


def test_another_book_is_named_before_or_after_the_action(run):
    run("import log.txt --book b.db")
    assert run("list --book b.db")[1] == run("--book b.db list")[1] == LISTED
    code, out, error = run("list")
    assert (code, out) == (0, "")
    assert "records.sqlite has no entries yet" in error


def test_a_bare_install_needs_only_the_books_path(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "platformdirs", None)
    assert run("import log.txt --book b.db")[0] == run("export b.html --book b.db")[0] == 0
    code, _, error = run("list")
    assert code == 1
    assert 'pip install "platformdirs>=4.0"' in error
    assert "--book" in error


def test_an_imported_entry_is_shown_with_its_number_in_the_log(run):
    run("import log.txt")
    assert run("show 002")[1].splitlines() == [
        "002  Perfect  2004-06-06",
        "Imported from a log, where it is number 4. It has no game.",
    ]


def test_a_played_entry_is_shown_with_its_game_and_its_names_as_text(run):
    RecordBook("b.db").add(perfect(), 0, names=["Ann\x1b[2J", "West", "Cy", "Di"])
    lines = run("show 1 --book b.db")[1].splitlines()
    assert lines[1] == "Earned by Ann[2J (South), against West, Cy (North) and Di (East)."
    assert ["4", "0", "104", "104", "104"] in [line.split()[:5] for line in lines]


@pytest.mark.parametrize("number", [0, 3, -1])
def test_a_number_that_is_not_in_the_book_is_refused(number, run):
    run("import log.txt --book b.db")
    error = f"pyhearts: There is no entry {number}: b.db has 2 entries.\n"
    assert run(f"show {number} --book b.db") == (1, "", error)


def test_a_corrected_line_is_noticed_and_the_wrong_entry_can_be_removed(run):
    run("import log.txt")
    Path("log.txt").write_bytes(b"004Perfect 2004/06/07\n7 Victory on June 6th\n")
    code, out, error = run("import log.txt")
    assert (code, out) == (0, "Added 1 entry. The book has 3 entries.\n")
    assert "Skipped line 2: '7 Victory on June 6th'" in error
    assert "entry 2 (Perfect, 2004-06-06) and entry 3 (Perfect, 2004-06-07)" in error
    assert run("remove 2")[1] == "Removed 002  Perfect  2004-06-06\nThe book has 2 entries.\n"
    assert run("list")[1] == LISTED.replace("06-06", "06-07")


def test_several_entries_are_removed_by_the_numbers_that_they_had_or_none_is(run):
    run("import log.txt")
    assert run("remove 1 3")[0] == 1
    assert run("list")[1] == LISTED
    assert run("remove 1 2 1")[1].endswith("The book has 0 entries.\n")


def test_export_writes_the_page(run):
    run("import log.txt")
    assert run("export book.html") == (0, "Wrote 2 entries to book.html.\n", "")
    assert "2004-06-06" in Path("book.html").read_text(encoding="utf-8")


def test_a_bad_line_fails_the_import_and_is_named(run):
    Path("log.txt").write_bytes(b"001Victory 2003/11/24\n002Victory 01/02/2004\n")
    code, _, error = run("import log.txt")
    assert code == 1
    assert "line 2: " in error
    assert run("list")[1] == ""


def test_the_book_is_listed_shown_and_exported_in_the_language_asked_for(tmp_path, capsys):
    path, page = tmp_path / "book.sqlite", tmp_path / "book.html"
    RecordBook(path).add(perfect(), 0, assisted=True)
    assert main(["records", "--book", str(path), "--language", "zh", "list"]) == 0
    assert main(["records", "--book", str(path), "show", "1", "--language", "zh"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("001  完美胜利")
    assert not any(map(str.islower, printed))
    assert main(["records", "--book", str(path), "export", str(page), "--language", "ja"]) == 0
    assert '<html lang="ja">' in page.read_text("utf-8")
    assert "<b>パーフェクト</b>" in page.read_text("utf-8")
