import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts import records
from tests.support.records import SAMPLES, after, played_out
from tests.support.small_games import ONE_SUIT_EACH

GONE = object()
POSITION = (SAMPLES / "game-2.json").read_text(encoding="utf-8")


def game():
    """Two hands in which South holds the clubs, West the diamonds, North the hearts."""
    deal = [[str(card) for card in hand] for hand in ONE_SUIT_EACH]
    tricks = [list(cards) for cards in zip(*deal, strict=True)]
    second = {
        "deal": deal,
        "passes": [cards[-3:] for cards in deal],
        "tricks": [["2C", "AC", "AD", "2S"], ["2D"]],
    }
    data = {
        "format": "pyhearts-game",
        "version": 3,
        "rules": {"pass_cycle": [0, 1]},
        "start": {},
        "hands": [{"deal": deal, "tricks": tricks, "scores": [0, 26, 26, 26]}, second],
    }
    return json.loads(json.dumps(data))


def edited(data, path, value):
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    holder = data
    for key in parents:
        holder = holder[key]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(data)


def refusal(text):
    with pytest.raises(ph.RecordError) as caught:
        records.loads(text)
    return str(caught.value)


def test_the_unedited_game_loads():
    state = records.loads(json.dumps(game()))
    assert (state.totals, state.turn) == ((0, 26, 26, 26), 2)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("hands.1.tricks.0.1", "2D", "hand 2, trick 1: West plays 2♦. West must follow suit"),
        ("hands.1.tricks.0.2", "2H", "hand 2, trick 1: North plays 2♥. North cannot play points"),
        ("hands.0.tricks.4.3", "2S", "hand 1, trick 5: East plays 2♠. East chose a card that is"),
        ("hands.0.tricks.4.3", "11S", "hand 1, trick 5: '11S' is not a card"),
        ("hands.0.tricks.4.3", GONE, "hand 1, trick 5: A trick has 4 cards, not 3."),
        ("hands.0.tricks.4", "6C 6D", "hand 1, trick 5: A trick must be a list"),
        ("hands.0.tricks.12", GONE, "hand 1, trick 13: South has not played, yet another hand"),
        ("hands.0.passes", [["2C"]] * 4, "hand 1, passes: Under these rules, this hand has no"),
        ("hands.0.moon_choice", "add", "hand 1, moon_choice: There is no moon to choose for"),
        ("hands.1.passes.2", None, "hand 2, trick 1: No card can be played"),
        ("hands.1.passes.2", GONE, "hand 2, passes: There are 3 passes, for 4 players."),
        ("hands.1.passes.2.0", "2C", "hand 2, passes: North passes 2♣ K♥ A♥. North chose a card"),
        ("hands.1.passes.2.0", GONE, "North passes K♥ A♥. North must pass exactly 3 cards."),
        ("hands.1.deal.0.0", "QS", "hand 2: The deal is wrong (dealt twice: Q♠; missing: 2♣)."),
        ("hands.1.deal", GONE, "hand 2: It needs the key 'deal'."),
        ("hands.1.trick", [], "hand 2: It has the unknown key 'trick'"),
        ("hands.1.deal.2", "2H 3H", "hand 2: deal[2] must be a list, not '2H 3H'."),
        ("hands.0.scores.0", 1, "hand 1: The saved scores are [1, 26, 26, 26], but the cards give"),
        ("hands.0.scores.0", False, "hand 1: scores[0] must be a whole number"),
        ("hands.0.scores.3", GONE, "hand 1: The saved scores are [0, 26, 26], but"),
        ("hands.1.scores", [0] * 4, "hand 2, trick 2: North has not played, yet the hand has"),
        ("rules.moon", "subtract", "but the cards give [-26, 0, 0, 0]. If that change is meant"),
        ("hands", [], "hands is empty"),
        ("rules.target", 26, "hand 2: The next hand cannot be dealt: the game is over."),
        ("rules.moon", "choice", "hand 1, moon_choice: South has not chosen"),
        ("rules.players", 9, "rules: players must be a whole number from 3 to 6"),
        ("rules.joker", 1, "rules: It has the unknown key 'joker': use players"),
        ("start.totals", [100, 0, 0, 0], "start: With totals of (100, 0, 0, 0)"),
        ("start.hand_index", 5, "hand 6 (number 1 in the file), trick 1: No card can be played"),
        ("start.sheet", [{"scores": []}], "start.sheet[0] needs the key 'totals'."),
        ("seed", str(2**128), "A seed must be a whole number from 0 to 2**128 - 1"),
        ("seed", 2**53, "Put the seed in quotes"),
        ("seed", 3.4e38, "Put the seed in quotes"),
        ("quit", "no", "quit must be true or false"),
        ("version", 4, "format version 4, which is newer"),
        ("version", "1", "version must be a whole number"),
        ("format", GONE, "This is not a saved game"),
    ],
)
def test_an_edit_is_refused_with_its_place_and_its_cause(path, value, message):
    assert message in refusal(edited(game(), path, value))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("start.position.leader", GONE, "start.position needs the key 'leader'."),
        ("start.position.leader", 4, "A seat at this table must be"),
        ("start.position.table", "4C", "start.position.table must be a list"),
        ("start.position.taken", GONE, "Say in `taken` who took"),
        ("start.sheet", [{"scores": [], "totals": []}], "takes totals, but no rows of a sheet"),
        ("hands.0.tricks.0.0", "KC", "trick 1: It must start with the cards on the position's"),
        ("hands.0.passes", [["AC"]] * 4, "passes: As a position, this hand has no pass."),
        ("rules.unpassable", "QS", "rules: unpassable must be a list"),
        ("rules.scoring", 1, "rules: scoring must be text, not 1."),
    ],
)
def test_an_edit_of_a_position_is_refused_with_its_place_and_its_cause(path, value, message):
    assert message in refusal(edited(json.loads(POSITION), path, value))


def test_edited_cards_that_give_other_scores_load_only_once_the_scores_are_out():
    state = ph.from_position(
        ["AC", "KC", "QS", "2H"], leader=0, taken=["", "♥3456789TJQKA", "", ""]
    )
    data = json.loads(records.dumps(played_out(state)))
    hand = data["hands"][0]
    hand["deal"][:2] = ["KC"], ["AC"]
    hand["tricks"][0][:2] = "KC", "AC"
    # South took the queen and a heart. Now West does, and has them all.
    assert "scores are [14, 12, 0, 0], but the cards give [26, 0, 26, 26]" in refusal(
        json.dumps(data)
    )
    del hand["scores"]
    assert records.loads(json.dumps(data)).totals == (26, 0, 26, 26)


def test_the_scores_can_be_taken_out_by_deleting_their_lines():
    state = after(ph.new_game(seed=1), 120)
    lines = records.dumps(state).splitlines()
    kept = [line for line in lines if '"scores"' not in line]
    assert len(lines) - len(kept) == len(state.sheet) == 2
    assert records.loads("\n".join(kept)) == state


def test_a_newer_format_says_so_whatever_else_it_holds():
    assert "upgrade pyhearts" in refusal('{"format": "pyhearts-game", "version": 4, "kitty": []}')


def test_an_error_names_the_file(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(edited(game(), "hands.1.tricks.1.0", "QS"), encoding="utf-8")
    with pytest.raises(ph.RecordError, match=r"game\.json, hand 2, trick 2: West plays Q♠"):
        records.load(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "It is empty."),
        ("[]", "not a saved game"),
        ('{"a": 1,\n "b" 2}', "not JSON, at line 2, column 6"),
        ('{"format": "pyhearts-game", ', "cut short"),
        ('{"a": [1, 2],\n}', "trailing comma"),
        ('{"seed": "1", "seed": "2"}', "The key 'seed' comes twice"),
        ('{"a": "é"}'.encode("latin-1"), "save it as UTF-8"),
        ("9" * 100_000, "too long"),
        ("[" * 200_000, "nested too deeply"),
        ('{"a":' * 200_000, "nested too deeply"),
        ("[" + "[]," * 2_000_000 + "0]", "the most is 10,000 hands"),
        (json.dumps({**game(), "hands": [0] * 10_001}), "at most 10,000 hands, not 10,001"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_text_that_is_no_saved_game_is_refused(text, message):
    assert message in refusal(text)


def test_32_megabytes_load_and_a_byte_more_does_not(tmp_path):
    state, path = ph.new_game(seed=1), tmp_path / "game.json"
    text = records.dumps(state).ljust(32 * 2**20)
    assert records.loads(text) == state
    assert "the most is 32 MB" in refusal(text + " ")
    path.write_bytes(text.encode() + b" ")
    with pytest.raises(ph.RecordError, match="the most is 32 MB"):
        records.load(path)


def paths(value, above=""):
    if isinstance(value, dict | list):
        # The first items of a list stand for the rest.
        for key, item in value.items() if isinstance(value, dict) else enumerate(value[:2]):
            yield f"{above}{key}"
            yield from paths(item, f"{above}{key}.")


ROW = ph.SheetRow((0, 26, 26, 26), (0, 26, 26, 26), 0)
WHOLE = records.dumps(after(ph.from_hands(ONE_SUIT_EACH, hand_index=1, sheet=[ROW], seed=1), 66))
ODD_VALUES = [
    GONE,
    None,
    True,
    -1,
    0.5,
    float("nan"),
    10**40,
    "",
    "QS",
    "\ud800",
    [],
    [[]],
    {"a": 1},
]


def loads_soundly_or_is_refused(text):
    try:
        state = records.loads(text)
    except ph.RecordError as error:
        return str(error).isprintable()
    return records.loads(records.dumps(state)) == state


@pytest.mark.parametrize("text", [WHOLE, POSITION], ids=["a deal", "a position"])
def test_an_odd_value_anywhere_gives_a_sound_game_or_a_record_error(text):
    for path in paths(json.loads(text)):
        for value in ODD_VALUES:
            assert loads_soundly_or_is_refused(edited(json.loads(text), path, value)), path


@settings(max_examples=200)
@given(st.integers(0, len(WHOLE)), st.integers(0, 30), st.binary(max_size=3))
def test_damaged_bytes_give_a_sound_game_or_a_record_error(at, lost, noise):
    assert loads_soundly_or_is_refused(WHOLE[:at].encode() + noise + WHOLE[at + lost :].encode())
