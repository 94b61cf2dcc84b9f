import pytest

import pyhearts as ph
from pyhearts import records


@pytest.fixture
def read(tmp_path):
    """What a new book holds after importing a log."""

    def read(log, encoding="utf-8"):
        (tmp_path / "log.txt").write_bytes(log.encode(encoding))
        book = records.RecordBook(tmp_path / "book.sqlite")
        book.import_log(tmp_path / "log.txt")
        return [(each.log_number, each.achievement, str(each.date)) for each in book.entries()]

    return read


@pytest.mark.parametrize(
    "line",
    [
        "004Perfect\t\t2004/06/05",
        "  4   perfect 2004-6-5  ",
        "004PERFECT2004.06.05",
        "００４Ｐｅｒｆｅｃｔ\u3000２００４／０６／０５",
        "004\xa0Perfect\xa02004\u201306\u201305\u200b",
        "004Perfect 2004年6月5日",
        "004Perfect 2004 年 6 月 5 日（土）",
        "004Perfect 2004/06/05 日曜日",
        "004Perfect 2004. 6. 5.",
        "004Perfect 2004 / 06 / 05",
        "004Perfect 2004 06 05",
        "004Perfect 20040605",
        "004Perfect 2004-Jun-05",
        "004Perfect 5 June 2004",
        "004Perfect 05-Jun-2004",
        "004Perfect Saturday, June 5th, 2004",
        "004Perfect 2004-06-05 00:00:00",
        "004Perfect 2004-06-05T21:30:00Z",
        '"004","Perfect","2004/06/05",,',
        "• No. 4: Perfect; 2004/06/05",
        "| 004 | Perfect | 2004/06/05 |",
        "004Perfect" + " " * 1000 + "2004/06/05",
    ],
    ids=lambda line: ascii(line[:40]),
)
def test_an_entry_reads_the_same_however_it_is_spelt(line, read):
    assert read(line) == [(4, "perfect", "2004-06-05")]


@pytest.mark.parametrize(
    ("written", "date"),
    [("25/12/2004", "2004-12-25"), ("12/25/2004", "2004-12-25"), ("6.6.2004", "2004-06-06")],
)
def test_a_date_with_its_year_last_is_read_if_it_can_mean_only_one_day(written, date, read):
    assert read(f"1 Victory {written}") == [(1, "victory", date)]


def test_titles_prose_and_empty_lines_are_passed_over(read):
    prose = [
        "勝利の一覧",
        "",
        "Number\tResult\tDate",
        "* 001~",
        "001-010",
        "2004",
        "Perfect",
        "2004 Victory log",
        "2003/11/24 - 2011/08/19",
        "Updated 2011/08/19",
        "My first Perfect came on 2004/06/06.",
        "26 points go to the others. A Victory has none.",
        "9 Perfect games so far",
        "3 Perfect games were played in 2005.",
        "101 Victory, 9 Perfect",
        "110 entries as of 2011/08/19",
        "-" * 10_000,
    ]
    log = "\n".join([*prose, "001Victory\t\t2003/11/24", *prose])
    assert read(log) == [(1, "victory", "2003-11-24")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("002Victory 03/04/2005", "could be either: write 2005/03/04 or 2005/04/03"),
        ("002Victory 05/03/04", "needs its year in full"),
        ("002Victory 2005/02/29", "is not a date"),
        ("002Victory 2005/13/01", "is not a date"),
        ("002Victory 13/13/2005", "is not a date"),
        ("002Victory", "needs a date"),
        ("002Victory some day last spring", "needs a date"),
        ("102 Victory 2005/03", "needs a date"),
        ("102 Victory Mrach 4 2005", "needs a date"),
        ("102 Victory, won at last on 2005/03/04", "needs a date"),
        ("102\tVictory\tyesterday", "needs a date"),
        ("002Victory 2005/03/O4", "needs a date"),
        ("002Victory 2005/03/04 003Victory 2005/03/05", "follows the date"),
        ("002Victroy 2005/03/04", "needs a number, then Victory or Perfect"),
        ("002Victroy 2005/03/O4", "needs a number, then Victory or Perfect"),
        ("002 2005/03/04", "needs a number, then Victory or Perfect"),
        ("Victory 2005/03/04", "needs a number"),
        ("O02Victory 2005/03/04", "needs a number"),
        ("2005/03/04 002 Victory", "needs a number"),
        ("9" * 30 + "Victory 2005/03/04", "more than 9 digits"),
    ],
)
def test_a_line_that_looks_like_an_entry_is_named_and_nothing_is_added(line, cause, read, tmp_path):
    with pytest.raises(ph.RecordError, match=f"line 4: .*{cause}"):
        read(f"My log\n\n001Victory 2005/01/01\n{line}\n")
    assert records.RecordBook(tmp_path / "book.sqlite").entries() == []


def test_every_bad_line_is_named_at_once_up_to_fifty(read):
    with pytest.raises(ph.RecordError) as caught:
        read("001Victory \x1b[2J\n" * 60)
    assert str(caught.value).count("needs a date") == 50
    assert "line 51 and on: not checked" in str(caught.value)
    assert "\x1b" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_read_the_same(encoding, newline, read):
    log = newline.join(["001Victory 2005/01/01", "記録", "００２Perfect 2005/01/02"])
    assert read(log, encoding) == [(1, "victory", "2005-01-01"), (2, "perfect", "2005-01-02")]


@pytest.mark.parametrize(
    ("log", "encoding", "message"),
    [
        ("００１Victory 2005/01/01", "shift_jis", "save it as UTF-8"),
        ("A shopping list\n", "utf-8", "has no line such as"),
        (" " * (4 * 2**20 + 1), "utf-8", "the most is 4 MB"),
    ],
    ids=["shift-jis", "no entry", "too large"],
)
def test_a_file_that_is_no_log_is_refused(log, encoding, message, read):
    with pytest.raises(ph.RecordError, match=message):
        read(log, encoding)
