"""Spectators, given positions and the house rules, in text, in pictures and in sentences."""

import re

import pytest

import pyhearts as ph
from pyhearts import render
from pyhearts.render.cells import width, wrapped
from tests.render.games import ENDING, HOUSE_RULES, cards_drawn, house_game, labels, tooltips
from tests.support.pictures import REMOVED, moon, split, tiny
from tests.support.small_games import play


def with_kitty(kitty="first_trick"):
    """4♥ is face down."""
    return tiny(kitty=kitty, removed=REMOVED - "4H")


def told(state):
    return [" ".join(line.split()) for line in render.transcript(state)]


def doubled(result):
    return [2 * score for score in result.scores]


def test_a_spectator_sees_no_hand():
    public = ph.view(play(tiny(), "2C 2H 3C 2D 4C"), None)
    assert [line.split()[-2:] for line in render.text(public).splitlines()[2:6]] == [
        [size, "card" if size == "1" else "cards"] for size in "1101"
    ]
    assert set(cards_drawn(public._repr_svg_())) == ph.CardSet("2C 2H 3C 2D 4C")


@pytest.mark.parametrize(
    ("cards", "viewers", "line"),
    [
        ("", [], "Kitty: 1 card, face down."),
        ("2C 2H 3C 2D", [2], "Kitty: 1 card, taken by North."),
        ("2C 2H 3C 2D 4C QS 5C 3H", [0, 1, 2, 3, None], ""),
    ],
)
def test_the_kitty_shows_to_its_taker_and_after_the_last_trick_to_all(cards, viewers, line):
    state = play(with_kitty(), cards)
    assert ph.Card("4H") in cards_drawn(render.svg(state))
    for seat in (0, 1, 2, 3, None):
        view, sees = ph.view(state, seat), seat in viewers
        assert ("Kitty: 4♥, taken by North." if sees else line) in render.text(view).splitlines()
        assert ("4♥" in render.text(view) + render.svg(view)) == sees


def test_a_transcript_deals_the_kitty_and_gives_it_with_its_trick():
    lines = told(play(with_kitty("last_trick"), "2C 2H 3C 2D 4C QS 5C 3H"))
    assert lines[5] == "Kitty ♥ 4"
    assert lines[9:11] == ["South takes the kitty: 4♥.", "Score 15 0 1 0"]


def test_a_team_has_one_column_one_moon_and_one_win():
    state = split(teams=2, target=15)
    assert told(state)[0] == "Teams: South and North / West and East."
    assert told(state)[-6:-2] == [
        "Hand South and North West and East",
        "1 0 15 moon: South and North",
        "",
        "South and North win with 0 points.",
    ]
    assert labels(render.score_sheet_svg(state))[2:] == [
        *["South and North", "West and East", "1", "0", "15"]
    ]
    assert tooltips(render.svg(state)).count("West and East") == 2


def test_a_scatter_says_who_gave_which_card():
    state = ph.new_game(ph.Rules(pass_cycle=["scatter"]), seed=0)
    suits = [ph.CardSet(ph.Card).of_suit(suit) for suit in ph.Suit]
    state = ph.from_hands(suits, state.rules)
    for seat, suit in enumerate(ph.Suit):
        state = ph.apply_pass(state, seat, [rank + suit for rank in "A27"])
    assert told(state)[0] == "Hand 1, scatter pass"
    assert "West passes 7♦ to South, A♦ to North, 2♦ to East." in told(state)
    assert render.text(ph.view(state, 0)).splitlines()[-2:] == [
        "Passed A♣ to West, 2♣ to North, 7♣ to East.",
        "Received 7♦ from West, 2♥ from North, A♠ from East.",
    ]
    assert " ".join(tooltips(render.svg(ph.view(state, 0)))[-6:]) == "A♣ 7♦ 2♣ 2♥ 7♣ A♠"


@pytest.mark.parametrize(("totals", "subtracted"), [((50, 90, 0, 0), True), ((0, 90, 0, 0), False)])
def test_a_safe_moon_says_when_it_is_subtracted(totals, subtracted):
    start = next(ph.replay(moon(moon="safe")))
    state = play(ph.from_hands(start.hands, start.rules, totals=totals), "2C 2D 4C 2H 5C 3H 3C QS")
    assert (state.sheet[-1].scores[0] == -15) == subtracted
    for words in render.text(state), " ".join(told(state)):
        assert ("It is subtracted" in words) == subtracted


@pytest.mark.parametrize("choice", ["add", "subtract"])
def test_a_transcript_tells_the_shooters_choice(choice):
    assert f"South chooses to {choice}." in told(ph.choose_moon(moon(moon="choice"), choice))


def test_a_view_tells_a_moon_that_was_quit_from_the_same_moon_scored_before():
    first = ph.choose_moon(moon(moon="choice"), "add")
    second = play(ph.next_hand(first, next(ph.replay(first)).hands), "2C 2D 4C 2H 5C 3H 3C QS")
    assert labels(render.score_sheet_svg(ph.view(ph.quit_game(second), 0)))[6] == "1"


def test_the_sheet_goes_by_a_scoring_function_and_names_it():
    state, note = split(scoring=doubled), "Hands are scored by doubled."
    assert labels(render.score_sheet_svg(state))[-5:] == ["28", "0", "2", "0", note]
    assert {note, "Score 28 0 2 0"} <= set(told(state))
    assert note in render.text(state)


def test_a_position_counts_its_tricks_and_shows_what_was_taken_before():
    assert render.text(ENDING).startswith("Hand 1, trick 12. North to play.")
    assert "Taken before by East: 2♥ 3♥ Q♠." in render.text(ph.view(ENDING, None))
    assert ph.CardSet("2H 3H QS") <= set(cards_drawn(render.svg(ph.view(ENDING, None))))
    lines = told(play(ENDING, "4S 5S 6S"))
    assert lines[0] == "Hand 1, trick 12, from a given position"
    assert lines[7:10] == [
        "On the table: 3♠.",
        "Trick South West North East",
        "12 6♠ >3♠ 4♠ 5♠ South takes it",
    ]


@pytest.mark.parametrize("language", ["ja", "zh"])
@pytest.mark.parametrize("options", HOUSE_RULES)
def test_no_english_is_left_in_another_language(options, language):
    game = house_game(options)
    said = [
        *render.transcript(game, language=language),
        *render.describe_rules(game.rules, language=language),
    ]
    for state, seat in (game, 0), (game, None), (ph.quit_game(ENDING), 0):
        events = ph.events(state, seat)
        said += [render.describe_event(each, state.rules, language=language) for each in events]
    for view in (ph.view(state, 0) for state in [*ph.replay(game), game][::-9]):
        said.append(render.text(view, language=language))
        for draw in render.svg, render.score_sheet_svg:
            said += [*labels(picture := draw(view, language=language)), *tooltips(picture)]
            assert f'lang="{language}"' in picture
    assert not re.findall(".*[a-z].*", "\n".join(said))


def test_columns_line_up_in_wide_characters():
    lines = list(render.transcript(split(), ["千代", "Al", "", "山田太郎"], language="ja"))
    assert lines[5:9] == [
        "  トリック     千代       Al       北 山田太郎",
        "         1      >2♣       2♥       3♣       2♦   北が獲得（1点）",
        "         2       5♣       3♥      >4♣       Q♠   千代が獲得（14点）",
        "      得点       14        0        1        0",
    ]


@pytest.mark.parametrize("language", render.LANGUAGES)
@pytest.mark.parametrize("room", [8, 24, 58])
def test_a_wrapped_paragraph_fits_loses_nothing_and_starts_no_line_with_a_stop(language, room):
    paragraph = render.Translator(language).sentences(
        *render.describe_rules(ph.Rules(), language=language)
    )
    lines = wrapped(paragraph, room)
    assert max(map(width, lines)) <= room
    assert "".join(lines).replace(" ", "") == paragraph.replace(" ", "")
    assert room < 24 or not any(line[0] in "、。，：" for line in lines)


def test_events_are_told_as_their_seat_saw_them():
    state = play(with_kitty(), "2C 2H 3C 2D 4C QS 5C 3H")
    north, south = (
        [render.describe_event(event, state.rules) for event in ph.events(state, seat)]
        for seat in (2, 0)
    )
    assert north[:3] == ["A game to 100 points begins.", "Hand 1, no pass.", "South plays 2♣."]
    assert north[6:8] == ["North takes the trick and 1 point.", "North takes the kitty: 4♥."]
    assert south[7] == "North takes the kitty."
    assert south[-2:] == [
        "The kitty was 4♥.",
        "Scores for the hand: South 14, West 0, North 2, East 0.",
    ]


def test_an_event_from_a_larger_table_is_refused():
    with pytest.raises(ph.HeartsError, match="does not fit a table of 4"):
        render.describe_event(ph.CardPlayed(5, ph.Card("QS")), ph.Rules())


def test_a_numbered_seat_is_kept_apart_from_its_score():
    scored = ph.HandScored(ph.SheetRow((8, 18, 0), (8, 18, 0), None))
    assert "Seat 0: 8, Seat 1: 18" in render.describe_event(scored, ph.Rules(players=3))
