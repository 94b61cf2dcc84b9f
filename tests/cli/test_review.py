import json
import re
from html.parser import HTMLParser

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.cli.command import main
from tests.support.messages import VALIDATOR
from tests.support.small_games import play

HOSTILE = '<script>"&'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Reviews a game in which South overtakes the queen."""
    taken = ["", ph.Rules().penalty_cards - "QS 2H", "", "2H"]
    state = ph.from_position(["KS 2S", "3C", "4C", "5C"], leader=1, table="3S QS 4S", taken=taken)
    monkeypatch.chdir(tmp_path)
    records.save(play(state, "KS 2S 3C 4C 5C"), "game.json")

    def run(*arguments):
        code = main(["review", "game.json", "--playouts=1", *arguments])
        return code, *capsys.readouterr()

    return run


def tags_of(page):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    return tags


def test_a_blunder_is_printed_with_its_cost_and_its_reason(run):
    code, out, error = run()
    assert (code, error) == (0, "")
    assert "The deal -6.5 | Your choices +13.0 | Luck +0.0 | Result +6.5" in out
    assert out.splitlines()[-3:] == [
        "  Hand 1, trick 12",
        "    Blunder: K♠ cost 13.0 ± 0.0 points. The best move was 2♠.",
        "    After K♠ you take Q♠ 100% of the time; after 2♠, 0%.",
    ]


@pytest.mark.parametrize("seat", ["1", "west", " Bob"])
def test_a_seat_is_named_by_its_number_its_place_or_its_player(run, seat):
    assert run("--names=Ann, Bob", f"--seat={seat}")[1].startswith("Review for Bob\n")


def test_the_names_saved_with_the_game_are_used_unless_others_are_given(run):
    records.save(records.load("game.json"), "game.json", info={"names": ["Ann", "Bob", "", ""]})
    assert run()[1].startswith("Review for Ann\n")
    assert run("--seat=bob")[1].startswith("Review for Bob\n")
    assert run("--names=Zoe")[1].startswith("Review for Zoe\n")


def test_the_review_is_printed_as_json_that_fits_the_schema(run):
    code, out, error = run("--json", f"--seed={2**64}")
    assert (code, error) == (0, "")
    VALIDATOR.validate(review := json.loads(out))
    assert (review["seat"], review["seed"], review["cost"]) == (0, "18446744073709551616", 13)
    [hand] = review["hands"]
    assert [hand[key] for key in ("deal", "cost", "luck", "result")] == [-6.5, 13, 0, 6.5]
    [decision] = hand["decisions"]
    assert [decision[key] for key in ("played", "best", "grade")] == ["KS", "2S", "blunder"]
    assert decision["view"]["legal"] == ["2S", "KS"]


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_no_english_is_left_in_another_language(run, tmp_path, language):
    out = run(f"--language={language}")[1]
    run(f"--language={language}", "--html")
    page = re.sub("(?s)<style>.*</style>|<.*?>", "", (tmp_path / "game.html").read_text("utf-8"))
    assert "K♠" in out
    assert set(re.findall("[A-Za-z]{3,}", out + page)) <= {"SearchBot"}


def test_the_page_needs_no_other_file_and_names_stay_text(run, tmp_path):
    assert run("--html", "page.html", f"--names={HOSTILE},{HOSTILE}")[1] == "Wrote page.html.\n"
    page = (tmp_path / "page.html").read_text("utf-8")
    tags = tags_of(page)
    assert "Review for &lt;script&gt;" in page
    assert not {tag for tag, _ in tags} & {"script", "link", "img"}
    assert sum(tag == "svg" for tag, _ in tags) == 2  # The table and the chart.
    links = {attributes["href"] for _, attributes in tags if "href" in attributes}
    assert links == {"#" + attributes["id"] for _, attributes in tags if "id" in attributes}


def test_a_terminal_gets_a_progress_bar_that_is_then_wiped(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    drawn = run()[2]
    assert "1/1" in drawn
    assert drawn.endswith("\x1b[2K")  # Erases the line.


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--seat=4"], "a seat is South, West, North, East or a number from 0 to 3"),
        (["--seat=Al", "--names=Al,Al"], "Several seats are called"),
        (["--names=a,b,c,d,e"], "4 names"),
        (["--hand=2"], "--hand must be a whole number from 1 to 1"),
        (["--playouts=0", "--html"], "playouts must be"),
        (["--html=./game.json"], "would replace the game"),
        (["--html=nowhere/page.html"], "cannot be written"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(run, tmp_path, arguments, message):
    code, out, error = run(*arguments)
    assert (code, out) == (1, "")
    assert message in error
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]
    assert records.load("game.json").is_scored
