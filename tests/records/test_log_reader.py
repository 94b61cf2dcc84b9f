import pytest

import pyhearts as ph
from pyhearts import records


@pytest.fixture
def told():
    return []


@pytest.fixture
def read(tmp_path, told):
    """What a new book holds after importing a log."""

    def read(log, encoding="utf-8"):
        (tmp_path / "log.txt").write_bytes(log.encode(encoding))
        book = records.RecordBook(tmp_path / "book.sqlite")
        book.import_log(tmp_path / "log.txt", report=told.append)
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
        "004Perfect ２００４ー０６ー０５",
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
        "4th Perfect 2004/06/05",
        "Game 4 Perfect 2004/06/05",
        "Win #4: Perfect on Saturday, June 5th 2004 at 9:30 pm",
        "第4回 Perfect 2004年6月5日",
        "2004/06/05 004 Perfect",
        "4,2004/06/05,Perfect",
        "2004-06-05,Perfect,4",
        "Perfect #4 2004/06/05",
        "4 June 5 2004 Perfect",
        "5 June 2004, no. 4, Perfect",
        "| 004 | Perfect | 2004/06/05 |",
        "004Perfect" + " " * 1000 + "2004/06/05",
    ],
    ids=lambda line: ascii(line[:40]),
)
def test_an_entry_reads_the_same_however_it_is_spelt(line, read, told):
    assert read(line) == [(4, "perfect", "2004-06-05")]
    assert told == []


@pytest.mark.parametrize(
    ("written", "date"),
    [("25/12/2004", "2004-12-25"), ("12/25/2004", "2004-12-25"), ("6.6.2004", "2004-06-06")],
)
def test_a_date_with_its_year_last_is_read_if_it_can_mean_only_one_day(written, date, read):
    assert read(f"1 Victory {written}") == [(1, "victory", date)]


def test_lines_with_no_kind_and_no_date_are_passed_over_in_silence(read, told):
    prose = ["勝利の一覧", "", "Number\tResult\tDate", "* 001~", "001-010", "2004", "-" * 10_000]
    log = "\n".join([*prose, "001Victory\t\t2003/11/24", *prose])
    assert read(log) == [(1, "victory", "2003-11-24")]
    assert told == []


def test_every_other_line_that_names_a_kind_or_holds_a_date_is_reported(read, told):
    others = [
        *("7 Victory on June 6th", "002Victory", "102 Victory 2005/03", "002Victory 2005/03/O4"),
        *("Victory 2005/03/04", "O02Victory 2005/03/04", "9" * 30 + "Victory 2005/03/04"),
        *("002Victroy 2005/03/04", "002Victroy 2005/03/O4", "002 20050304", "2005/03/04 Victory"),
        *(
            "8 won June 6th",
            "8 won on the 6th of June",
            "8 勝 6月6日",
            "8 won 6/6",
            "8 won 2005-03",
        ),
        *("002Victory 2005/03/04 003Victory 2005/03/05", "002Victory 2005/03/04 against Bo"),
        *("9 Perfect games as of 2011/08/19", "All my Victories", "x" * 300 + " Perfect"),
        "2005/03/04 21:30:15 Victory",
    ]
    assert read("\n".join(["001Victory 2003/11/24", *others])) == [(1, "victory", "2003-11-24")]
    for number, (line, sentence) in enumerate(zip(others, told, strict=True), 2):
        assert sentence.startswith(f"Skipped line {number}: '{line[:70]}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("002Victory 03/04/2005", "could be either: write 2005/03/04 or 2005/04/03"),
        ("002Victory 05/03/04", "needs its year in full"),
        ("002Victory 2005/02/29", "is not a date"),
        ("002Victory 2005/13/01", "is not a date"),
        ("002Victory 13/13/2005", "is not a date"),
    ],
)
def test_an_entry_with_a_wrong_date_is_named_and_nothing_is_added(line, cause, read, tmp_path):
    with pytest.raises(ph.RecordError, match=f"line 4: .*{cause}"):
        read(f"My log\n\n001Victory 2005/01/01\n{line}\n")
    assert records.RecordBook(tmp_path / "book.sqlite").entries() == []


def test_every_bad_line_is_named_at_once_up_to_fifty(read):
    with pytest.raises(ph.RecordError) as caught:
        read("001Victory \x1b 2005/02/30\n" * 60)
    assert str(caught.value).count("is not a date") == 50
    assert str(caught.value).endswith("and 10 more.")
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
        ("Victory 2005/03/04", "utf-8", "has no line such as .*\n  line 1: 'Victory 2005/03/04'"),
        (" " * (4 * 2**20 + 1), "utf-8", "the most is 4 MB"),
    ],
    ids=["shift-jis", "no entry", "near miss", "too large"],
)
def test_a_file_that_is_no_log_is_refused(log, encoding, message, read):
    with pytest.raises(ph.RecordError, match=message):
        read(log, encoding)
