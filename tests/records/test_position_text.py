import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts.records import position_from_text, position_to_text
from pyhearts.testing import states
from pyhearts.testing.corners import as_position
from tests.support.records import played_out
from tests.support.small_games import ONE_SUIT_EACH

HANDS = "A..3. ..4. Q.K.. ..A.5"
HEARTS = ".AQJT98765432.."
LINE = f"{HANDS} leader=west table=4C taken=west:{HEARTS}"
BY_NAME = "South: ♠ A ♦ 3\nWest: ♦ 4\nNorth: ♠ Q ♥ K\nEast: ♦ A ♣ 5\n"
ENDING = ph.from_position(
    ["AS 3D", "4D", "QS KH", "5C AD"], leader=1, table="4C", taken=["", HEARTS, "", ""]
)


@given(states(phases=[ph.Phase.PLAYING], house_rules=True, positions=True), st.booleans())
def test_any_hand_in_play_comes_back_as_its_position(state, shouted):
    assume(not state.rules.kitty)
    text = position_to_text(state)
    read = position_from_text(text.upper() if shouted else text, seed=state.seed)
    assert read == as_position(state)
    assert position_to_text(read) == text
    # No shell acts on these within quotes, and no command takes the line for an option.
    assert re.fullmatch(r"(?!-)[][\w .,:=-]+", text, re.ASCII)


def test_a_line_has_the_hands_and_then_only_what_needs_saying():
    assert position_to_text(ENDING) == LINE
    rules = ph.Rules.preset("black_maria", target=50)
    taken = [[], rules.deck - "2H 3H 4H", []]
    state = ph.from_position(
        ["2H", "3H", "4H"], rules, leader=1, taken=taken, totals=(-5, 0, 9), hand_index=2
    )
    assert position_to_text(state) == (
        ".2.. .3.. .4.. leader=1 taken=1:AKQJT98765432.AKQJT98765.AKQJT98765432.AKQJT9876543 "
        "totals=-5,0,9 hand_index=2 black_maria target=50"
    )


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        LINE.lower(),
        f"\ufeff  {LINE}\r\n".replace(" ", " \t"),
        LINE.replace("=", " = ").replace(":", " : ").replace(" table", ",\ntable"),
        f"'{LINE}'",
        f"\u200e{HANDS} table=4♣\ufe0f taken=we\xadst:rest",
        f"“{LINE}”",
        "".join(chr(ord(each) + 0xFEE0) if each != " " else "\u3000" for each in LINE),
        f"{HANDS} table=4C taken=west:rest",
        f"{HANDS} taken=W:REST; table=4♣; leader=1; totals=(0, 0, 0, 0); hand-index=0",
        f"windows {HANDS} players=4 table=4C taken=1:2H 3H, 4H 5H 6H 7H 8H 9H 10H JH QH AH",
        f"{HANDS} table=4C rules=Windows taken=south:... west:rest scoring=none",
        "A..3., ..4., Q.K.., ..A.5 table=4C taken=w:rest",
        "A.-.3.- / -.-.4.- / Q.K.. / ..A.5 / table=4C taken=w:rest",
        "A♠ 3♦ | 4♦ | Q♠, K♥ | ♦ A ♣ 5 table=4C taken=w:rest",
        '[Deal "N:Q.K.. ..A.5 A..3. ..4."] table=4C taken=w:rest',
        "SA.H.D3.C S.H.D4.C SQ.HK.D.C S.H.DA.C5 table=4C taken=w:rest",
        "N:Q.K.. ..A.5 A..3. ..4. table=4C taken=w:rest",
        "North: QS KH\nWest: 4D\nEast: AD 5C\nSouth: AS 3D\ntable=4C\ntaken=w:rest",
        f"{BY_NAME}Leader: West\nTable: 4♣\nTaken: West: the rest",
        f"{BY_NAME}West to lead.\ntable=4C taken=west:rest",
        "South: S: A D: 3\nWest: D: 4\nNorth: S: Q H: K\nEast: D: A C: 5 table=4C taken=w:rest",
        "S: A D: 3 / D: 4 / S: Q H: K / Diamonds: A Clubs: 5 table=4C taken=w:rest",
        "S: AS 3D W: D: 4 N: QS KH E: D: A C: 5 table=4C taken=w: H: A Q J 10 9 8 7 6 5 4 3 2",
    ],
)
def test_a_position_reads_the_same_however_it_is_typed(text):
    assert position_from_text(text) == ENDING


NORTH = "AKQJ.AKQ.AKQ.AKQ"
EAST = "T98.JT98.JT9.JT9"
SOUTH = "765.765.8765.876"
WEST = "432.432.432.5432"


@pytest.mark.parametrize(
    "text",
    [
        f'[Deal "N:{NORTH} {EAST} {SOUTH} {WEST}"]\r\n',
        f"[deal “W:{WEST} {NORTH} {EAST} {SOUTH}”]",
        f'[Deal "N:{NORTH} {EAST} {SOUTH} -"]',
        f"N:- {EAST} {SOUTH} {WEST}",
        f"{SOUTH} - {NORTH} {EAST}",
        f"North: {NORTH} East: - South: {SOUTH} West: {WEST}",
    ],
)
def test_a_pbn_deal_may_have_its_tag_and_a_dash_for_one_hand(text):
    assert position_from_text(text) == ph.from_position([SOUTH, WEST, NORTH, EAST], leader=1)


def test_a_dash_leaves_out_the_cards_on_the_table_and_those_taken():
    led = position_from_text(f"{SOUTH} - {NORTH} {EAST} table=2C")
    assert (led.hands[1], led.turn) == (ph.CardSet("432.432.432.543"), 2)
    rest = ph.Rules().deck - "AC KC QC JC"
    ending = position_from_text(f"...A - ...Q ...J taken=s:{' '.join(map(str, rest))}")
    assert ending.hands[1] == ph.CardSet("KC")


def test_a_leader_that_is_left_out_follows_from_the_cards_or_else_is_south():
    assert position_from_text("...6 ...3 ...4 ...5 taken=s:rest leader=e").turn == 3
    assert position_from_text("...6 ...3 ...4 ...5 taken=e:rest").turn == 0
    assert position_from_text("... ...3 ...4 ... table=5C,6C taken=e:rest").leader == 3
    deal = " / ".join(map(str, reversed(ONE_SUIT_EACH)))
    assert position_from_text(deal).turn == 3
    assert position_from_text(f"{deal} opening=left_of_dealer hand_index=5").turn == 1


def test_the_rest_is_every_missing_card_with_points_that_no_other_seat_took():
    state = position_from_text(f"{HANDS} table=4C taken=north:rest,east:2H,3H,9C omnibus")
    assert state.points == (0, 0, 10 - 10, 2)
    assert state.taken[2] == ph.CardSet("JD 4H 5H 6H 7H 8H 9H TH JH QH AH")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" " * 12_001, "the most is 12,000 characters"),
        ("", "hands: It needs a hand for each of 3 to 6 players, not 0."),
        ("A... " * 7, "3 to 6 players, not 7."),
        ("AS 3D, 4D, QS KH, 5C AD", "hands: 'AS' is not a hand such as Q98.J2..J73"),
        (LINE.replace("A..3.", "A..3"), "hands: 'A..3' does not have four suits"),
        (LINE.replace("A..3.", "Q..3."), "dealt twice: Q♠"),
        (LINE.replace("A..3.", "A..32."), "The sizes of the hands do not fit"),
        (LINE.replace("..4.", "W:..4."), "name the seat of every hand"),
        (f"Puzzle 12\n{BY_NAME}", "hands: 'Puzzle 12' stands before the first seat."),
        (BY_NAME.replace("North:", "North"), "hands: There is no hand for north."),
        (f"{BY_NAME}Dealer: South", "or a number from 0 to 3, not 'Dealer'."),
        ("S:A... S:K... N:Q... E:J...", "hands: The seat 'S' comes twice."),
        (f"N:{NORTH} - {SOUTH} -", "hands: Only one hand can be left as '-'."),
        ("A..3. - Q.K.. ..A.5 table=4C taken=w:rest", "does not follow from the others"),
        (f'[Dealer "N"] [Deal "N:{NORTH} {EAST} {SOUTH} -"]', "give one Deal line alone"),
        (f"{LINE} turn=west", "'turn' is not a part of a position: use leader, table"),
        (f"{LINE} leader=east", "leader is set twice"),
        (LINE.replace("=west ", "=left "), "leader: With 4 players, a seat is south, west"),
        ("A... K... Q... leader=west", "With 3 players, a seat is a number from 0 to 2, not"),
        (LINE.replace("4C", "4X"), "Position, table: '4X' is not a card"),
        (LINE.replace("4C", "4C,4C"), "is named twice"),
        (f"{HANDS} table=4C", "Say in `taken` who took 2♥"),
        (f"{HANDS} table=4C taken=2H", "as in taken=west:QS,2H, not '2H'."),
        (f"{HANDS} table=4C taken=w:rest,e:rest", "Only one seat can have taken the rest."),
        (f"{LINE},east:QS", "Q♠ cannot be both taken and still in play."),
        (f"{LINE} totals=1,2,3", "totals must be 4 numbers"),
        (f"{LINE} totals=1,2,3,4.5", "totals: '4.5' is not a whole number."),
        (f"{LINE} hand_index=-1", "hand_index must be a whole number from 0"),
        (f"{LINE} omnibus spot", "more than one preset: keep omnibus or spot."),
        (f"{LINE} rules=omnibsu", "'omnibsu' is not a preset: use windows, omnibus"),
        (f"{LINE} target=lots", "Position, rules: target must be a whole number"),
        (f"{LINE} players=5", "They are for 5 players, but there are 4 hands."),
        (f"{LINE} kitty=last_trick", "A position cannot have a kitty"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_fault_is_named_with_its_part(text, message):
    with pytest.raises(ph.RecordError, match=re.escape(message)):
        position_from_text(text)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (ph.new_game(seed=1), "phase is passing"),
        (played_out(ENDING), "phase is hand_over"),
        (ph.quit_game(ENDING), "phase is game_over"),
        (ph.new_game(ph.Rules(kitty="last_trick", pass_cycle=(0,)), seed=1), "have a kitty"),
    ],
)
def test_what_is_no_position_is_not_written_as_one(state, message):
    with pytest.raises(ph.RecordError, match=message):
        position_to_text(state)


def test_the_rest_is_every_missing_card_where_every_card_counts():
    state = position_from_text("AK... Q2... 43... 65... leader=west taken=west:rest sun=yes")
    assert state.taken[1] == state.gone
